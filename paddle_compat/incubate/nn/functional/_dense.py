"""Products, biases, activations and dropout."""

from __future__ import annotations

from .... import tensor as ops
from ...._core import errors
from ...._core.tensor import Tensor
from ....nn import functional as F

__all__ = ["fused_bias_act", "fused_dropout_add", "fused_linear", "fused_linear_activation", "fused_matmul_bias"]


def biased(x: Tensor, bias: Tensor | None) -> Tensor:
    """`x + bias` in the dtype of `x`."""
    return x if bias is None else x + bias.astype(x.dtype)


def fused_matmul_bias(
    x: Tensor,
    y: Tensor,
    bias: Tensor | None = None,
    transpose_x: bool = False,
    transpose_y: bool = False,
    name: str | None = None,
) -> Tensor:
    """`x @ y + bias`."""
    return biased(ops.matmul(x, y, transpose_x, transpose_y), bias)


def fused_linear(
    x: Tensor, weight: Tensor, bias: Tensor | None = None, transpose_weight: bool = False, name: str | None = None
) -> Tensor:
    """`x @ weight + bias`."""
    return fused_matmul_bias(x, weight, bias, transpose_y=transpose_weight)


def fused_linear_activation(
    x: Tensor, y: Tensor, bias: Tensor, trans_x: bool = False, trans_y: bool = False, activation: str | None = None
) -> Tensor:
    """`x @ y + bias`, then "relu" or "gelu". This gelu is the tanh approximation, which cuBLASLt has."""
    if activation not in (None, "none", "relu", "gelu"):
        raise errors.invalid_argument(f"activation must be 'relu', 'gelu' or None, but received {activation!r}.")
    out = fused_matmul_bias(x, y, bias, trans_x, trans_y)
    return F.relu(out) if activation == "relu" else F.gelu(out, True) if activation == "gelu" else out


def fused_dropout_add(
    x: Tensor,
    y: Tensor,
    p: float = 0.5,
    training: bool = True,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """`dropout(x) + y`."""
    return F.dropout(x, p, training=training, mode=mode) + y


def fused_bias_act(
    x: Tensor,
    bias: Tensor | None = None,
    dequant_scales: Tensor | None = None,
    shift: Tensor | None = None,
    smooth: Tensor | None = None,
    act_method: str = "gelu",
    compute_dtype: str = "default",
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> Tensor:
    """`x + bias`, then "gelu", or "geglu" or "swiglu", which multiply the activated first half by the second."""
    if quant_scale > 0 or any(part is not None for part in (dequant_scales, shift, smooth)):
        raise errors.unimplemented("fused_bias_act cannot quantize or dequantize.")
    x = biased(x, bias)
    if act_method == "gelu":
        return F.gelu(x)
    if act_method == "swiglu":
        return F.swiglu(x)
    if act_method != "geglu":
        raise errors.unimplemented(f"act_method must be 'gelu', 'geglu' or 'swiglu', but received {act_method!r}.")
    gate, value = x.chunk(2, -1)
    return F.gelu(gate) * value
