"""Each of these rearranges its arguments for the function of `paddle.nn.functional`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .... import tensor as ops
from ...._core.tensor import Tensor
from ....nn import functional as F
from ..._keywords import refuses

__all__ = ["linear", "pad", "scaled_dot_product_attention", "softmax", "unfold"]


@refuses("x name data_format pad_from_left_axis", "nn.functional.pad")
def pad(input: Tensor, pad: Sequence[int] | Tensor, mode: str = "constant", value: float = 0.0) -> Tensor:
    """Pad by `(before, after)` pairs that start at the last axis."""
    axes, odd = divmod(pad.shape[0] if isinstance(pad, Tensor) else len(pad), 2)
    if odd or axes > input.ndim:
        raise ValueError(f"pad needs a pair of sizes for each of at most {input.ndim} axes, but received {pad}.")
    if mode == "constant":
        return F.pad(input, pad, mode, value, pad_from_left_axis=False)
    if axes > min(3, input.ndim - 1) or not 2 <= input.ndim <= 5:
        raise ValueError(f"Mode {mode!r} pads up to 3 axes of 2 to 5, never the first, not {axes} of {input.ndim}.")
    if axes < input.ndim - 2:
        return F.pad(input, [*pad, *[0, 0] * (input.ndim - 2 - axes)], mode)
    missing = list(range(axes + 2 - input.ndim))
    return F.pad(input.unsqueeze(missing), pad, mode).squeeze(missing) if missing else F.pad(input, pad, mode)


@refuses("x axis name", "nn.functional.softmax")
def softmax(input: Tensor, dim: int | None = None, dtype: Any = None, *, out: Tensor | None = None) -> Tensor:
    """`exp(input)`, scaled to sum to 1 along `dim`. The default is 0 for ranks 0, 1 and 3, and otherwise 1."""
    return ops.softmax(input, dim, dtype, out=out)


@refuses("x name", "nn.functional.linear")
def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input @ weight.T + bias`: the weight is `[out, in]`."""
    product = ops.matmul(input, weight, transpose_y=True)
    return product if bias is None else product + bias.astype(product.dtype)


@refuses("x kernel_sizes dilations paddings strides", "nn.functional.unfold")
def unfold(
    input: Tensor,
    kernel_size: int | Sequence[int],
    dilation: int | Sequence[int] = 1,
    padding: int | Sequence[int] = 0,
    stride: int | Sequence[int] = 1,
) -> Tensor:
    """The sliding patches of images, as columns."""
    return F.unfold(input, kernel_size, stride, padding, dilation)


def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """Attention on `[batch, heads, length, size]`. A True in a bool mask lets a query see a key."""
    if is_causal and attn_mask is not None:
        raise RuntimeError("Explicit attn_mask should not be set when is_causal=True.")
    query, key, value = (part.swapaxes(-3, -2) for part in (query, key, value))
    attended = F.scaled_dot_product_attention(
        query, key, value, attn_mask, dropout_p, is_causal, scale=scale, enable_gqa=enable_gqa
    )
    return attended.swapaxes(-3, -2)
