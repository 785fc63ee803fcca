"""Circular and hyperbolic functions, and angles. Integers give float32 unless a docstring says otherwise."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from ..._core.dtype import is_inexact
from ..._core.inplace import defensive_copy
from ..._dispatch import inplace, op
from .. import rules
from ._large_tanh import hyperbolic_tangent
from ._shared import floating

__all__ = [
    "acos", "acos_", "acosh", "acosh_", "asin", "asin_", "asinh", "asinh_", "atan", "atan2", "atan_", "atanh", "atanh_",
    "cos", "cos_", "cosh", "cosh_", "deg2rad", "hypot", "hypot_", "rad2deg", "sin", "sin_", "sinc", "sinc_", "sinh",
    "sinh_", "stanh", "tan", "tan_", "tanh", "tanh_",
]  # fmt: skip


@op(out=True, shape=rules.same)
def sin(x: Tensor, name: str | None = None) -> Tensor:
    """The sine of an angle in radians."""
    return x.sin()


@op(out=True, shape=rules.same)
def cos(x: Tensor, name: str | None = None) -> Tensor:
    """The cosine of an angle in radians."""
    return x.cos()


@op(shape=rules.same)
def tan(x: Tensor, name: str | None = None) -> Tensor:
    """The tangent of an angle in radians."""
    return defensive_copy(x.tan())


@op(shape=rules.same)
def asin(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse sine, in radians."""
    return x.asin()


@op(out=True, shape=rules.same)
def acos(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse cosine, in radians."""
    return x.acos()


@op(shape=rules.same)
def atan(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse tangent, in radians."""
    return x.atan()


@op(out=True, shape=rules.same)
def sinh(x: Tensor, name: str | None = None) -> Tensor:
    """The hyperbolic sine."""
    return x.sinh()


@op(out=True, shape=rules.same)
def cosh(x: Tensor, name: str | None = None) -> Tensor:
    """The hyperbolic cosine."""
    return x.cosh()


@op(out=True, shape=rules.same)
def tanh(x: Tensor, name: str | None = None) -> Tensor:
    """The hyperbolic tangent."""
    return hyperbolic_tangent(x)


@op(shape=rules.same)
def asinh(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse hyperbolic sine."""
    return x.asinh()


@op(out=True, shape=rules.same)
def acosh(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse hyperbolic cosine."""
    return x.acosh()


@op(out=True, shape=rules.same)
def atanh(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse hyperbolic tangent."""
    return x.atanh()


@op(shape=rules.same)
def deg2rad(x: Tensor, name: str | None = None) -> Tensor:
    """Degrees as radians."""
    return x.mul(math.pi / 180)


@op(shape=rules.same)
def rad2deg(x: Tensor, name: str | None = None) -> Tensor:
    """Radians as degrees."""
    return x.mul(180 / math.pi)


@op(shape=rules.same)
def stanh(x: Tensor, scale_a: float = 0.67, scale_b: float = 1.7159, name: str | None = None) -> Tensor:
    """`scale_b * tanh(scale_a * x)`."""
    return hyperbolic_tangent(floating(x).mul(scale_a)).mul(scale_b)


@op(shape=rules.same)
def sinc(x: Tensor, name: str | None = None) -> Tensor:
    """`sin(pi * x) / (pi * x)`, and 1 wherever that is not a number: at zero, but also at nan and infinity."""
    result = defensive_copy(x).sinc()
    return torch.where(result.isnan(), 1, result) if x.is_complex() else result.nan_to_num(1.0)


@op(promote=True, shape=rules.broadcast)
def atan2(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The angle of the point whose ordinate is `x` and abscissa is `y`. Integers give float64."""
    if not is_inexact(x.dtype):
        return x.double().atan2(y.double())
    return x.atan2(y) if x.shape == y.shape else defensive_copy(x).atan2(defensive_copy(y))


@op(promote=True, shape=rules.broadcast)
def hypot(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`sqrt(x**2 + y**2)`."""
    if x.is_complex():
        return (x.square() + y.square()).sqrt()
    return floating(x).hypot(floating(y))


sin_ = inplace(sin, native=Tensor.sin_)
cos_ = inplace(cos, native=Tensor.cos_)
asin_ = inplace(asin, native=Tensor.asin_)
acos_ = inplace(acos, native=Tensor.acos_)
atan_ = inplace(atan, native=Tensor.atan_)
sinh_ = inplace(sinh, native=Tensor.sinh_)
cosh_ = inplace(cosh, native=Tensor.cosh_)
tanh_ = inplace(tanh, native=Tensor.tanh_)
asinh_ = inplace(asinh)
acosh_ = inplace(acosh)
atanh_ = inplace(atanh)
tan_ = inplace(tan)
sinc_ = inplace(sinc)
hypot_ = inplace(hypot)
