"""Arithmetic on two or more tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.dtype import is_inexact
from ..._core.tensor import describe
from ..._dispatch import Number, Operand, alias, attach, inplace, op
from ..._dispatch.promotion import promote
from .. import rules
from ._shared import check_same_dtype, filled, round_halves_away

__all__ = [
    "add", "add_", "add_n", "div", "div_", "divide", "divide_", "floor_divide", "floor_divide_", "floor_mod",
    "floor_mod_", "gcd", "gcd_", "lcm", "lcm_", "lerp", "lerp_", "mod", "mod_", "mul", "mul_", "multiply", "multiply_",
    "remainder", "remainder_", "sub", "sub_", "subtract", "subtract_", "true_divide",
]  # fmt: skip


def _times(x: Tensor, y: Tensor, alpha: Number) -> tuple[Tensor, Tensor]:
    """`x` and `alpha * y` in one dtype."""
    return promote(x, y.mul(alpha))


@op(promote=True, out=True, shape=rules.broadcast)
def add(x: Tensor, y: Operand, name: str | None = None, *, alpha: Number = 1) -> Tensor:
    """`x + alpha * y`."""
    if alpha == 1:
        return x.add(y)
    return x.add(y, alpha=alpha) if is_inexact(x.dtype) else torch.add(*_times(x, y, alpha))


@op(promote=True, out=True, shape=rules.broadcast)
def subtract(x: Tensor, y: Operand, name: str | None = None, *, alpha: Number = 1) -> Tensor:
    """`x - alpha * y`."""
    if alpha == 1:
        return x.sub(y)
    return x.sub(y, alpha=alpha) if is_inexact(x.dtype) else torch.sub(*_times(x, y, alpha))


@op(promote=True, out=True, rows="stored", shape=rules.broadcast)
def multiply(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x * y`."""
    return x.mul(y)


@op(promote=True, out=True, shape=rules.broadcast)
def divide(
    x: Tensor, y: Operand, name: str | None = None, *, rounding_mode: Literal["trunc", "floor"] | None = None
) -> Tensor:
    """`x / y`. Integers give float32, unless the quotient is rounded."""
    if rounding_mode is None:
        if is_inexact(x.dtype) or not era.DIVIDE_KEEPS_INTEGERS:
            return x.div(y)
        rounding_mode = "trunc"
    if rounding_mode not in ("trunc", "floor"):
        raise ValueError(f"divide: rounding_mode must be None, 'trunc' or 'floor', but is {rounding_mode!r}.")
    return x.detach().div(y.detach(), rounding_mode=rounding_mode)


@op(promote=True, out=True, shape=rules.broadcast)
def true_divide(input: Tensor, other: Operand) -> Tensor:
    """`input / other`. Integers give float32."""
    return input.div(other)


@op(promote=True, out=True, grad=False, shape=rules.broadcast)
def floor_divide(x: Tensor, y: Tensor | float, name: str | None = None) -> Tensor:
    """`x / y`, rounded down."""
    return x.div(y, rounding_mode="trunc" if era.FLOOR_DIVIDE_TRUNCATES else "floor")


@op(promote=True, out=True, shape=rules.broadcast)
def remainder(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """What `floor_divide` leaves over, with the sign of `y`. A number is converted to the dtype of `x`."""
    y = filled(x, y)
    if era.INTEGER_OPERATORS_TRUNCATE and not is_inexact(x.dtype):
        return x.fmod(y)
    if not x.is_complex():
        return x.remainder(y)
    quotient = (x / y).detach()
    return x - y * torch.complex(round_halves_away(quotient.real), round_halves_away(quotient.imag))


@op(promote=True, shape=rules.broadcast)
def gcd(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The greatest common divisor, which is never negative."""
    return x.gcd(y)


@op(promote=True, grad=False, shape=rules.broadcast)
def lcm(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The least common multiple, which is never negative."""
    return x.lcm(y)


@op(rows="summed", shape=rules.alike)
def add_n(inputs: Tensor | Sequence[Tensor], name: str | None = None) -> Tensor:
    """The sum of tensors of one shape and dtype. A 0-D one goes with any shape."""
    terms = [inputs] if isinstance(inputs, Tensor) else inputs
    if not terms:
        raise errors.invalid_argument("add_n needs at least one tensor.")
    first, *others = sorted(terms, key=lambda term: term.ndim == 0)
    if any(term.dtype != first.dtype or (term.ndim and term.shape != first.shape) for term in others):
        found = ", ".join(map(describe, terms))
        raise errors.invalid_argument(f"add_n: all tensors must have the same shape and dtype, but are {found}.")
    total = first + others[0] if others else first.clone()
    for term in others[1:]:
        total.add_(term)
    return total


@op(shape=rules.broadcast)
def lerp(x: Tensor, y: Tensor, weight: Tensor | float, name: str | None = None) -> Tensor:
    """`x + weight * (y - x)`. The weight gets no gradient."""
    if isinstance(weight, Tensor):
        check_same_dtype("lerp", x, weight)
        weight = weight.detach()
    check_same_dtype("lerp", x, y)
    return x.lerp(y, weight)


add_ = inplace(add, native=Tensor.add_)
subtract_ = inplace(subtract, native=Tensor.sub_)
multiply_ = inplace(multiply, native=Tensor.mul_)
divide_ = inplace(divide, native=Tensor.div_)
floor_divide_ = inplace(floor_divide)
remainder_ = inplace(remainder)
gcd_ = inplace(gcd)
lcm_ = inplace(lcm)
lerp_ = inplace(lerp)

sub = alias(subtract, "sub")
sub_ = alias(subtract_, "sub_")
mul = alias(multiply, "mul")
mul_ = alias(multiply_, "mul_")
div = alias(divide, "div")
div_ = alias(divide_, "div_")
mod = alias(remainder, "mod")
mod_ = alias(remainder_, "mod_")
floor_mod = alias(remainder, "floor_mod")
floor_mod_ = alias(remainder_, "floor_mod_")
attach("add_n", add_n)
