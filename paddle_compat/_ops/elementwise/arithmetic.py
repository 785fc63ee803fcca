"""Arithmetic on two tensors."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import era
from ..._core.dtype import is_inexact
from ..._core.inplace import spare
from ..._dispatch import Number, Operand, alias, inplace, op

__all__ = [
    "add", "add_", "divide", "divide_", "floor_divide", "floor_divide_", "maximum", "mod", "multiply", "multiply_",
    "pow", "pow_", "remainder", "remainder_", "scale", "scale_", "subtract", "subtract_",
]  # fmt: skip


@op(promote=True, out=True)
def add(x: Tensor, y: Operand, name: str | None = None, *, alpha: Number = 1) -> Tensor:
    """`x + alpha * y`."""
    return x.add(y) if alpha == 1 else x.add(y, alpha=alpha)


@op(promote=True, out=True)
def subtract(x: Tensor, y: Operand, name: str | None = None, *, alpha: Number = 1) -> Tensor:
    """`x - alpha * y`."""
    return x.sub(y) if alpha == 1 else x.sub(y, alpha=alpha)


@op(promote=True, out=True)
def multiply(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x * y`."""
    return x.mul(y)


@op(promote=True, out=True)
def divide(x: Tensor, y: Operand, name: str | None = None, *, rounding_mode: str | None = None) -> Tensor:
    """`x / y`. Integers give float32."""
    if era.DIVIDE_KEEPS_INTEGERS and not is_inexact(x.dtype):
        rounding_mode = "trunc"
    return x.div(y, rounding_mode=rounding_mode)


@op(promote=True, out=True, grad=False)
def floor_divide(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x / y`, rounded down."""
    return x.div(y, rounding_mode="floor")


@op(promote=True, out=True)
def remainder(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """What `floor_divide` leaves over, with the sign of `y`."""
    return x.remainder(y)


@op(promote=True, out=True)
def pow(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x` to the power `y`."""
    # For a number as the exponent torch saves only x, as Paddle does.
    return spare(x.pow(y)) if isinstance(y, Tensor) else x.pow(y)


@op(promote=True, out=True)
def maximum(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The larger of each pair."""
    return torch.maximum(x, y)


@op
def scale(
    x: Tensor,
    scale: float = 1.0,
    bias: float = 0.0,
    bias_after_scale: bool = True,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """`scale * x + bias`, or `scale * (x + bias)`, in the dtype of `x`."""
    if not is_inexact(x.dtype):
        scale, bias = int(scale), int(bias)
    return x * scale + bias if bias_after_scale else (x + bias) * scale


add_ = inplace(add, native=Tensor.add_)
subtract_ = inplace(subtract, native=Tensor.sub_)
multiply_ = inplace(multiply, native=Tensor.mul_)
divide_ = inplace(divide, native=Tensor.div_)
floor_divide_ = inplace(floor_divide)
remainder_ = inplace(remainder)
pow_ = inplace(pow)
scale_ = inplace(scale)
mod = alias(remainder, "mod")
