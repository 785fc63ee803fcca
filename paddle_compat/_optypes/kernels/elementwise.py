"""Op types that work element by element."""

from __future__ import annotations

import torch

from ... import tensor as ops
from ..._core import era
from ..._core.dtype import is_inexact, to_torch
from ..._dispatch import op
from ..._ops import rules
from ...nn import functional as F
from ..calls import Call, Scalar, Tensor, call, layout
from ..op_type import PIR

PIR.same(ops, "abs ceil floor round trunc sign exp expm1 log log2 log10 log1p sqrt rsqrt square reciprocal logit")
PIR.same(ops, "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh stanh sigmoid")
PIR.same(ops, "erf erfinv lgamma gammaln digamma polygamma gammaincc i0 i0e i1 i1e isnan isinf isfinite")
PIR.same(ops, "add subtract multiply floor_divide remainder elementwise_pow=pow add_n lerp")
PIR.same(ops, "maximum minimum fmax fmin atan2 heaviside copysign nextafter")
PIR.same(ops, "equal not_equal less_than less_equal greater_than greater_equal equal_all isclose allclose")
PIR.same(ops, "logical_and logical_or logical_xor logical_not bitwise_and bitwise_or bitwise_xor bitwise_not")
PIR.same(ops, "bitwise_left_shift bitwise_right_shift complex real imag conj angle as_complex as_real")
PIR.same(F, "relu relu6 leaky_relu elu celu selu gelu silu swish hardswish hardshrink softshrink softplus softsign")
PIR.same(F, "thresholded_relu tanh_shrink=tanhshrink logsigmoid=log_sigmoid softmax log_softmax gumbel_softmax")
PIR.same(F, "maxout swiglu hardsigmoid")
PIR.same(ops, "cast divide")
PIR.relay("scale", ops.scale, "x scale bias bias_after_scale")
PIR.relay("trunc_divide", ops.divide, "x y", rounding_mode="trunc")
PIR.relay("increment", ops.scale, "x", 1.0, "value")
PIR.relay("hardtanh", F.hardtanh, "x t_min t_max")


def is_integer(x: Tensor) -> bool:
    """Whether the elements are integers or booleans."""
    return not is_inexact(to_torch(x.dtype))


@PIR.kernel()
@op(method=False, shape=rules.same)
def rint(x: Tensor) -> Tensor:
    return x.round()


@PIR.kernel()
def div_scale(x: Tensor, scale: Scalar) -> Tensor:
    return x / scale


@PIR.kernel()
def pow(x: Tensor, y: Scalar) -> Call:
    return call(ops.pow, x, int(y) if is_integer(x) and isinstance(y, float) and y.is_integer() else y)


def _clip_integers(x: Tensor, min: Scalar, max: Scalar) -> Tensor:
    """The bounds are saved as floats, and one that was left out as the largest float32 or int32."""
    limits = torch.iinfo(to_torch(x.dtype))
    low, high = (int(bound) if limits.min < float(bound) < limits.max else None for bound in (min, max))
    return ops.clip(x, low, high)


@PIR.kernel()
def clip(x: Tensor, min: Scalar, max: Scalar) -> Call:
    return call(_clip_integers if is_integer(x) else ops.clip, x, min, max)


@PIR.kernel()
def mish(x: Tensor, lambda_: float = 20.0) -> Call:
    # From 15 on, the shortcut that Paddle takes past this threshold is exact.
    return call(cut_mish, x, lambda_, era.MISH_OP_HAS_LOWER_THRESHOLD) if 0 < lambda_ < 15 else call(F.mish, x)


def cut_mish(x: Tensor, threshold: float, on_both_sides: bool) -> Tensor:
    """Above the threshold, softplus is taken to be `x`. Below its negative, it may be taken to be `exp(x)`."""
    soft = F.softplus(x, 1, threshold)
    return x * ops.tanh(ops.where(x < -threshold, ops.exp(ops.clip(x, max=0.0)), soft) if on_both_sides else soft)


def _prelu_by_element(x: Tensor, alpha: Tensor) -> Tensor:
    return ops.where(x > 0, x, x * alpha)


@PIR.kernel()
def prelu(x: Tensor, alpha: Tensor, data_format: str, mode: str) -> Call:
    if mode == "element":
        return call(_prelu_by_element, x, alpha)
    slopes = alpha if alpha.ndim == 1 else Call(ops.flatten, (alpha,), {}, [-1])
    return call(F.prelu, x, slopes, layout(data_format))


@PIR.kernel("out")
def rrelu(x: Tensor, lower: float = 1 / 8, upper: float = 1 / 3, is_test: bool = False) -> Call:
    return call(F.rrelu, x, lower, upper, training=not is_test)
