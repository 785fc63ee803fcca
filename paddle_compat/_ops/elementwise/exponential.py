"""Powers, roots, exponentials and logarithms. Integers give float32, except in `square` and `pow`."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import errors
from ..._core.dtype import is_inexact
from ..._core.inplace import defensive_copy
from ..._dispatch import Number, inplace, op
from .. import rules
from ._shared import filled, floating

__all__ = [
    "exp",
    "exp_",
    "expm1",
    "expm1_",
    "frexp",
    "ldexp",
    "ldexp_",
    "log",
    "log1p",
    "log1p_",
    "log2",
    "log2_",
    "log10",
    "log10_",
    "log_",
    "logaddexp",
    "logit",
    "logit_",
    "pow",
    "pow_",
    "reciprocal",
    "reciprocal_",
    "rsqrt",
    "rsqrt_",
    "sigmoid",
    "sigmoid_",
    "sqrt",
    "sqrt_",
    "square",
    "square_",
]  # fmt: skip


@op(out=True, shape=rules.same)
def exp(x: Tensor, name: str | None = None) -> Tensor:
    """`e**x`."""
    return x.exp()


@op(out=True, shape=rules.same)
def expm1(x: Tensor, name: str | None = None) -> Tensor:
    """`exp(x) - 1`, accurate near zero."""
    return x.expm1()


@op(out=True, shape=rules.same)
def log(x: Tensor, name: str | None = None) -> Tensor:
    """The natural logarithm."""
    return x.log()


@op(out=True, shape=rules.same)
def log2(x: Tensor, name: str | None = None) -> Tensor:
    """The logarithm to base 2."""
    return x.log2()


@op(out=True, shape=rules.same)
def log10(x: Tensor, name: str | None = None) -> Tensor:
    """The logarithm to base 10."""
    return x.log10()


@op(out=True, shape=rules.same)
def log1p(x: Tensor, name: str | None = None) -> Tensor:
    """`log(1 + x)`, accurate near zero."""
    return x.log1p()


@op(out=True, shape=rules.same)
def sqrt(x: Tensor, name: str | None = None) -> Tensor:
    """The square root."""
    return x.sqrt()


@op(out=True, shape=rules.same)
def rsqrt(x: Tensor, name: str | None = None) -> Tensor:
    """`1 / sqrt(x)`."""
    return x.rsqrt()


@op(shape=rules.same)
def square(x: Tensor, name: str | None = None) -> Tensor:
    """`x * x`."""
    return x.square()


@op(shape=rules.same)
def reciprocal(x: Tensor, name: str | None = None) -> Tensor:
    """`1 / x`."""
    return x.reciprocal()


@op(out=True, shape=rules.same)
def sigmoid(x: Tensor, name: str | None = None) -> Tensor:
    """`1 / (1 + exp(-x))`."""
    return x.sigmoid()


@op(shape=rules.same)
def logit(x: Tensor, eps: float | None = None, name: str | None = None) -> Tensor:
    """The inverse of `sigmoid`. With `eps`, `x` is first clipped to `[eps, 1 - eps]`."""
    return x.logit(eps or None)


@op(promote=True, out=True, aliases={"exponent": "y"}, shape=rules.broadcast)
def pow(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x` to the power `y`."""
    if isinstance(y, Tensor):
        return defensive_copy(x.pow(y))
    if not isinstance(y, (int, float, complex)):
        raise errors.invalid_type(f"pow: y must be a number or a Tensor, but is {type(y).__name__}.")
    if is_inexact(x.dtype) or isinstance(y, complex) or not float(y).is_integer():
        return x.pow(y)
    return x.pow(int(y) if y >= 0 else filled(x, y))  # torch refuses a negative number, but not a negative tensor.


@op(promote=True, shape=rules.broadcast)
def logaddexp(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`log(exp(x) + exp(y))`, without overflow."""
    return floating(x).logaddexp(floating(y))


@op(shape=rules.broadcast)
def ldexp(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x * 2**y`, as float64 if either is, and as float32 otherwise."""
    kind = torch.float64 if torch.float64 in (x.dtype, y.dtype) else torch.float32
    return x.real.to(kind, copy=x.requires_grad) * y.real.to(kind).exp2()


@op(shape=rules.same)
def frexp(x: Tensor, name: str | None = None) -> tuple[Tensor, Tensor]:
    """The mantissa and exponent, both in the dtype of `x`, with `x = mantissa * 2**exponent`."""
    if not x.is_floating_point():
        raise TypeError(f"frexp takes a floating tensor, but got {x.dtype}".replace("torch.", ""))
    mantissa, exponent = x.frexp()
    if x.requires_grad:
        mantissa = mantissa.masked_fill(x == 0, 0)
    return mantissa, exponent.to(x.dtype).masked_fill_(x.isinf(), 1).masked_fill_(x.isnan(), torch.nan)


exp_ = inplace(exp, native=Tensor.exp_)
expm1_ = inplace(expm1, native=Tensor.expm1_)
log_ = inplace(log, native=Tensor.log_)
log2_ = inplace(log2, native=Tensor.log2_)
log10_ = inplace(log10, native=Tensor.log10_)
log1p_ = inplace(log1p, native=Tensor.log1p_)
sqrt_ = inplace(sqrt, native=Tensor.sqrt_)
rsqrt_ = inplace(rsqrt, native=Tensor.rsqrt_)
square_ = inplace(square, native=Tensor.square_)
reciprocal_ = inplace(reciprocal, native=Tensor.reciprocal_)
sigmoid_ = inplace(sigmoid, native=Tensor.sigmoid_)
logit_ = inplace(logit)
pow_ = inplace(pow)
ldexp_ = inplace(ldexp)
