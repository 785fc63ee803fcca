"""Quantized weights and products with them. A product restores the weight first: it saves memory, not time."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core import dtype as dtypes
from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from ..._ir.sizes import Outline, Sizes, at_least
from ..._ops import rules
from ..._ops.elementwise._shared import round_halves_away
from ._packing import pack, unpack

__all__ = ["llm_int8_linear", "weight_dequantize", "weight_only_linear", "weight_quantize"]

_BITS = {"weight_only_int8": 8, "weight_only_int4": 4, "llm.int8": 8}


def _get_arch_info() -> int:
    """The GPU's compute capability, such as 80, or 0 without one."""
    major, minor = torch.cuda.get_device_capability() if torch.cuda.is_available() else (0, 0)
    return major * 10 + minor


def _bits(algo: str, group_size: int) -> int:
    if algo not in _BITS:
        raise errors.invalid_argument(f"algo must be one of {list(_BITS)}, but is {algo!r}.")
    if group_size not in (-1, 64, 128):
        raise AssertionError(f"group_size must be -1, 64 or 128, but is {group_size}.")
    if algo == "llm.int8" and group_size != -1:
        raise errors.unimplemented("llm.int8 has one scale for each column, so group_size must be -1.")
    return _BITS[algo]


def _levels(x: Tensor, scale: Tensor, top: int) -> Tensor:
    """`x / scale` as whole numbers up to `top`, with halves rounded away from zero."""
    ratio = torch.where(scale == 0, 0, x / scale)
    return round_halves_away(ratio).clamp(-top, top)


def _for_each_row(scale: Tensor, rows: int, group_size: int) -> Tensor:
    return scale.float() if group_size == -1 else scale.float().repeat_interleave(group_size, 0)[:rows]


def _restored(weight: Tensor, scale: Tensor | None, algo: str, arch: int | None, group_size: int) -> Tensor:
    bits = _bits(algo, group_size)
    if weight.dtype is not torch.int8 or weight.ndim != 2 or scale is None:
        raise errors.invalid_argument(
            f"A quantized weight is an int8 matrix and comes with its scale, but received {describe(weight)}"
            f"{' and no scale' if scale is None else ''}."
        )
    levels = weight.T.float() if algo == "llm.int8" else unpack(weight, bits, arch or _get_arch_info())
    return levels * _for_each_row(scale, len(levels), group_size)


def _quantized_sizes(x: Outline, /, **options: Any) -> list[Sizes]:
    for size in x:
        at_least(size, 64)  # The weight is packed in tiles.
    return rules.signature("m n -> f(m+n) f(m+n), n")(x, **options)


@op(method=False, grad=False, shape=_quantized_sizes)
def weight_quantize(
    x: Tensor, algo: str = "weight_only_int8", arch: int | None = None, group_size: int = -1
) -> tuple[Tensor, Tensor]:
    """A weight [in, out] in Paddle's packed form, and a scale for each column, or each `group_size` rows of one."""
    bits = _bits(algo, group_size)
    if x.ndim != 2:
        raise errors.invalid_argument(f"weight_quantize takes a matrix, but received {describe(x)}.")
    top, weight = 2 ** (bits - 1) - 1, x.detach().float()
    if group_size == -1:
        largest = weight.abs().amax(0)
    else:
        padded = torch.nn.functional.pad(weight, (0, 0, 0, -len(weight) % group_size))
        largest = padded.abs().unflatten(0, (-1, group_size)).amax(1)
    scale = (largest / top).to(torch.float32 if algo == "llm.int8" else x.dtype)
    levels = _levels(weight, _for_each_row(scale, len(weight), group_size), top)
    return levels.T.to(torch.int8) if algo == "llm.int8" else pack(levels, bits, arch or _get_arch_info()), scale


@op(method=False, shape=rules.signature("m n -> f(m+n) f(m+n)"))
def weight_dequantize(
    x: Tensor,
    scale: Tensor,
    algo: str = "weight_only_int8",
    out_dtype: torch.dtype = "float16",  # type: ignore[assignment]
    group_size: int = -1,
) -> Tensor:
    """The weight [in, out] that the results of `weight_quantize` stand for."""
    return _restored(x, scale, algo, None, group_size).to(dtypes.to_torch(out_dtype))


@op(method=False, shape=rules.signature("... _, k _ -> ... f(k)"))
def weight_only_linear(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    weight_scale: Tensor | None = None,
    weight_dtype: str = "int8",
    arch: int | None = None,
    group_size: int = -1,
) -> Tensor:
    """`x @ weight + bias`, for a weight that was quantized to "int8" or "int4"."""
    matrix = _restored(weight, weight_scale, f"weight_only_{weight_dtype}", arch, group_size)
    return torch.nn.functional.linear(x, matrix.to(x.dtype).T, bias)


@op(method=False, grad=False, shape=rules.signature("... _, k _ -> ... f(k)"))
def llm_int8_linear(
    x: Tensor, weight: Tensor, bias: Tensor | None = None, weight_scale: Tensor | None = None, threshold: float = 6.0
) -> Tensor:
    """`x @ weight + bias` with each row of `x` quantized too, but for features that exceed `threshold` in some row."""
    rows = x.reshape(-1, x.shape[-1]).float()
    is_outlier = (rows.abs() > threshold).any(0)
    scale = rows.masked_fill(is_outlier, 0).abs().amax(1, keepdim=True) / 127
    rounded = torch.where(is_outlier, rows, _levels(rows, scale, 127) * scale).view(x.shape)
    out = rounded @ _restored(weight, weight_scale, "llm.int8", None, -1)
    return (out if bias is None else out + bias).to(x.dtype)
