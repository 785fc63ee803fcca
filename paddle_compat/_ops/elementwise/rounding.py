"""Signs and rounding. The dtype stays, except that `abs` of a complex number is real."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.dtype import is_inexact, to_torch
from ..._core.inplace import defensive_copy
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import Number, inplace, op
from .. import rules
from .._large import is_large
from ._shared import check_same_dtype, filled, round_halves_away

__all__ = [
    "abs", "abs_", "ceil", "ceil_", "copysign", "copysign_", "floor", "floor_", "frac", "frac_", "heaviside", "neg",
    "neg_", "negative", "nextafter", "positive", "round", "round_", "sgn", "sign", "signbit", "trunc", "trunc_",
]  # fmt: skip


@op(out=True, shape=rules.same)
def abs(x: Tensor, name: str | None = None) -> Tensor:
    """The absolute value."""
    return x.abs()


@op(shape=rules.same)
def neg(x: Tensor, name: str | None = None) -> Tensor:
    """`-x`. A bool stays as it is."""
    return x if x.dtype is torch.bool else x.neg()


@op(shape=rules.same)
def negative(x: Tensor, name: str | None = None) -> Tensor:
    """`-x`, for numbers only."""
    if x.dtype is torch.bool:
        raise errors.invalid_type("A bool tensor cannot be negated.", "Use logical_not.")
    return x.neg()


def positive(x: PaddleTensor, name: str | None = None) -> PaddleTensor:
    """`+x`, which is `x` itself."""
    if to_torch(x.dtype) is torch.bool:
        raise errors.invalid_type("A bool tensor has no unary plus.")
    return x


@op(out=True, shape=rules.same)
def sign(x: Tensor, name: str | None = None) -> Tensor:
    """-1, 0 or 1; nan for nan; and `x / abs(x)` for a complex number."""
    if x.is_complex() and x.requires_grad:
        return x.clone().copy_(x.detach().sgn())  # Stays in the graph with a zero gradient, unlike `sgn`.
    if not x.is_floating_point():
        return x.sgn()
    # torch's sign of nan is 0, while its clamp passes nan on.
    return x.sign().add_(x.detach().clamp(0, 0))


@op(shape=rules.same)
def sgn(x: Tensor, name: str | None = None) -> Tensor:
    """`sign`, for floating and complex numbers only."""
    if not is_inexact(x.dtype):
        raise errors.invalid_type("sgn takes a floating or complex tensor.", "Use sign.")
    return defensive_copy(defensive_copy(x).sgn()) if x.is_complex() else sign.kernel(x)


@op(grad=False, shape=rules.same)
def signbit(x: Tensor, name: str | None = None) -> Tensor:
    """Whether the sign bit is set, as it is in -0.0."""
    return x.signbit()


@op(promote=True, shape=rules.broadcast)
def copysign(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """The magnitude of `x` with the sign of `y`."""
    y = filled(x, y)
    if x.is_floating_point():
        return defensive_copy(x.copysign(y))
    return x & (y | True) if x.dtype is torch.bool else x.abs().where(y >= 0, -x.abs())


@op(shape=rules.broadcast)
def heaviside(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """0 where `x` is negative, `y` where it is zero, and 1 where it is positive."""
    check_same_dtype("heaviside", x, y)
    if not (x.requires_grad or y.requires_grad):
        if x.is_floating_point() and x.shape == y.shape and is_large(x) and (steps := x.abs()).amin() > 0:
            return torch.gt(x, 0, out=steps)  # With no zero, nothing of `y` is chosen one element at a time.
        return x.heaviside(y)
    return torch.where(x == 0, y, x.sign().clamp(min=0))  # torch's own has no gradient.


@op(promote=True, grad=False, shape=rules.broadcast)
def nextafter(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The floating number next to `x` in the direction of `y`."""
    return x.nextafter(y)


@op(out=True, shape=rules.same)
def ceil(x: Tensor, name: str | None = None) -> Tensor:
    """Rounded up."""
    return x.ceil()


@op(out=True, shape=rules.same)
def floor(x: Tensor, name: str | None = None) -> Tensor:
    """Rounded down."""
    return x.floor()


@op(out=True, shape=rules.same)
def round(x: Tensor, decimals: int = 0, name: str | None = None) -> Tensor:
    """Rounded to `decimals` places, with halves going to the even neighbour. Integers stay as they are."""
    if era.ROUND_HALVES_AWAY and not (decimals or x.is_complex()):
        return round_halves_away(x)
    if x.is_complex():
        return torch.complex(x.real.round(decimals=decimals), x.imag.round(decimals=decimals))
    return x.round(decimals=decimals) if decimals and x.is_floating_point() else x.round()


@op(shape=rules.same)
def trunc(input: Tensor, name: str | None = None) -> Tensor:
    """Rounded towards zero."""
    return input.trunc()


@op(out=True, shape=rules.same)
def frac(x: Tensor, name: str | None = None) -> Tensor:
    """`x - trunc(x)`."""
    if not (x.is_floating_point() or x.dtype in (torch.int32, torch.int64)):
        raise errors.invalid_type("frac takes a tensor of floats, int32 or int64.")
    return x.frac() if x.is_floating_point() else torch.zeros_like(x)


abs_ = inplace(abs, native=Tensor.abs_)
neg_ = inplace(neg, native=Tensor.neg_)
ceil_ = inplace(ceil, native=Tensor.ceil_)
floor_ = inplace(floor, native=Tensor.floor_)
trunc_ = inplace(trunc, native=Tensor.trunc_)
frac_ = inplace(frac, native=Tensor.frac_)
round_ = inplace(round)
copysign_ = inplace(copysign)
