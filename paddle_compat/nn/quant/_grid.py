"""Rounding to a grid of integers, for the quantization layers and for the op types of quantized models.

A scale is the magnitude that the last step stands for. Each slice along `axis` has its own, unless that is -1.
"""

from __future__ import annotations

from ... import tensor as ops
from ..._core.tensor import Tensor

TO_EVEN, OUTWARDS = 0, 1  # Paddle's `round_type`.


def _along(scale: Tensor, x: Tensor, axis: int) -> Tensor:
    return ops.cast(scale if axis < 0 else ops.reshape(scale, [-1, *[1] * (x.ndim - axis - 1)]), "float32")


def _last_step(bit_length: int) -> int:
    return 2 ** (bit_length - 1) - 1


def largest_magnitude(x: Tensor, axis: int = -1) -> Tensor:
    """The scales under which nothing is clipped, as a vector."""
    others = [other for other in range(x.ndim) if other != axis]
    magnitudes = ops.abs(x.detach())
    return ops.reshape(ops.max(magnitudes, others) if others else magnitudes, [-1])


def quantized(x: Tensor, scale: Tensor, axis: int, bit_length: int, round_type: int = TO_EVEN) -> Tensor:
    """The number of the nearest step. Rounding to even may reach one step further down; the other is symmetric."""
    top, scale = _last_step(bit_length), ops.clip(_along(scale, x, axis), 1e-30)
    steps = ops.cast(x, "float32") * (top / scale)
    if round_type == TO_EVEN:
        return ops.clip(ops.round(steps), -top - 1, top)
    steps = ops.clip(steps, -top, top)
    whole = ops.trunc(steps)
    return whole + ops.trunc(2 * (steps - whole))


def dequantized(x: Tensor, scale: Tensor, axis: int, bit_length: int) -> Tensor:
    """What the numbers of steps stand for."""
    return ops.cast(x, "float32") * _along(scale, x, axis) / _last_step(bit_length)


def on_grid(x: Tensor, scale: Tensor, axis: int, bit_length: int, round_type: int = OUTWARDS) -> Tensor:
    """`x` at the nearest step. A gradient passes straight through."""
    fixed = x.detach()
    rounded = dequantized(quantized(fixed, scale, axis, bit_length, round_type), scale, axis, bit_length)
    return ops.cast(rounded.detach(), x.dtype) + ops.subtract(x, fixed)
