"""Regular parts of a tensor. All but `crop` share its memory."""

from __future__ import annotations

import builtins
from collections.abc import Sequence

from torch import Tensor

from ..._core import era, errors
from ..._dispatch import Shape, op
from .. import rules
from .._axes import check_axis
from ..subscript import getitem

__all__ = ["as_strided", "crop", "diagonal", "narrow", "slice", "strided_slice", "unfold"]


def as_subscript(
    x: Tensor, axes: Sequence[int], starts: Sequence[int], ends: Sequence[int], strides: Sequence[int]
) -> tuple[builtins.slice, ...]:
    """What goes between `[]` to take these ranges."""
    if not len(axes) == len(starts) == len(ends) == len(strides):
        raise errors.invalid_argument(f"Each of the axes {axes} needs one start, end and stride.")
    subscript = [builtins.slice(None)] * x.ndim
    for axis, start, end, stride in zip(axes, starts, ends, strides):
        to_front = era.BACKWARD_SLICE_ENDS_AT_MINUS_ONE and end == -1 and stride < 0
        subscript[check_axis(axis, x.ndim)] = builtins.slice(start, None if to_front else end, stride)
    return tuple(subscript)


@op(view=True, shape=rules.ranges, moves=True)
def slice(input: Tensor, axes: Sequence[int], starts: Sequence[int], ends: Sequence[int]) -> Tensor:
    """The range from each start to before each end, on the given axes."""
    return input[as_subscript(input, axes, starts, ends, [1] * len(axes))]


@op(view=True, shape=rules.ranges, moves=True)
def strided_slice(
    x: Tensor,
    axes: Sequence[int],
    starts: Sequence[int],
    ends: Sequence[int],
    strides: Sequence[int],
    name: str | None = None,
) -> Tensor:
    """`slice` with steps, which may be negative."""
    return getitem.kernel(x, as_subscript(x, axes, starts, ends, strides))


@op(view=True, shape=rules.narrow)
def narrow(input: Tensor, dim: int, start: int, length: int) -> Tensor:
    """`length` slices along an axis, from `start` on."""
    size = input.size(dim)
    first = start + size if start < 0 else start
    if not 0 <= first <= first + length <= size:
        raise AssertionError(f"narrow cannot take {length} slices from {start} on an axis of size {size}.")
    return input.narrow(dim, first, length)


@op(method=False, shape=rules.crop)
def crop(x: Tensor, shape: Shape | None = None, offsets: Shape | None = None, name: str | None = None) -> Tensor:
    """A copy of the box of `shape` that begins at `offsets`. A size of -1 reaches to the end."""
    shape, offsets = shape or list(x.shape), offsets or [0] * x.ndim
    if not len(shape) == len(offsets) == x.ndim or min(offsets, default=0) < 0:
        raise errors.invalid_argument(f"crop needs {x.ndim} sizes and offsets from 0 on, but got {shape}, {offsets}.")
    for axis, (size, offset) in enumerate(zip(shape, offsets)):
        x = x.narrow(axis, offset, x.shape[axis] - offset if size == -1 else size)
    return x


@op(view=True, needs_strides=False, shape=rules.given)
def as_strided(x: Tensor, shape: Shape, stride: Shape, offset: int = 0, name: str | None = None) -> Tensor:
    """Any view of the memory behind `x`. `stride` counts elements, and `offset` bytes from that memory's start."""
    if offset % x.itemsize:
        raise errors.invalid_argument(f"offset counts bytes and must be a multiple of {x.itemsize}, but is {offset}.")
    return x.as_strided(shape, stride, offset // x.itemsize)


@op(view=True, aliases={"dimension": "axis"}, shape=rules.sliding)
def unfold(x: Tensor, axis: int, size: int, step: int, name: str | None = None) -> Tensor:
    """The windows of `size` along an axis, `step` apart. Each window lies along a new last axis."""
    return x.unfold(axis, size, step)


@op(view=True, aliases={"dim1": "axis1", "dim2": "axis2"}, shape=rules.diagonal)
def diagonal(x: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None) -> Tensor:
    """The diagonals of the planes that two axes span, along a new last axis."""
    return x.diagonal(offset, axis1, axis2)
