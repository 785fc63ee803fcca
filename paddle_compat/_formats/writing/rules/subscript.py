"""Rules for `x[index]` and the slicing functions. A mixed index is taken apart into simpler ones."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import torch

from .... import tensor as ops
from ...._core import era
from ...._core.dtype import VarType
from ...._ir.variable import Variable
from ...._ops.subscript import getitem, setitem
from ..graph import Dialect, Refusal
from .table import (
    END,
    Native,
    Size,
    Var,
    axes_of,
    cast,
    constant,
    integer,
    integers,
    lowers,
    shape_of,
    size_of,
    wrapped,
)

Index: TypeAlias = list[Any]
_ALL = slice(None)


def _is_mask(item: Any) -> bool:
    return isinstance(item, Variable) and item._dtype is torch.bool


def _is_array(item: Any) -> bool:
    return isinstance(item, Variable) and (item.ndim > 0 or _is_mask(item))


def _is_all(item: Any) -> bool:
    return isinstance(item, slice) and item.start is None and item.stop is None and not _has_step(item)


def _has_step(item: Any) -> bool:
    return isinstance(item, slice) and (isinstance(item.step, Variable) or item.step not in (None, 1))


def _normalized(x: Var, index: Any) -> Index:
    """The index as a list without `...`, with Variables for its arrays."""
    items = [
        constant(list(item) if isinstance(item, range) else item)
        if isinstance(item, (list, tuple, range, np.ndarray))
        else item
        for item in (index if isinstance(index, tuple) else [index])
    ]
    if any(isinstance(item, bool) or (_is_mask(item) and not item.ndim) for item in items):
        raise Refusal("a single bool as an index cannot be saved")
    taken = sum(item.ndim if _is_mask(item) else item is not None and item is not ... for item in items)
    at = next((at for at, item in enumerate(items) if item is ...), len(items))
    return [*items[:at], *[_ALL] * (x.ndim - taken), *items[at + 1 :]]


def _bound(value: Size, default: int) -> Size:
    return default if value is None else integer(value) if isinstance(value, Variable) else max(-END, min(value, END))


def _window(index: Index) -> tuple[list[int], list[Size], list[Size], list[int]]:
    """The axes that slices and integers cut, the starts and ends, and the axes that integers drop."""
    axes, starts, ends = [axis for axis, item in enumerate(index) if not _is_all(item)], [], []
    for item in (index[axis] for axis in axes):
        if isinstance(item, slice):
            starts.append(_bound(item.start, 0))
            ends.append(_bound(item.stop, END))
        else:
            starts.append(start := integer(item))
            ends.append(
                start + 1 or END if isinstance(start, int) else start + 1 + cast(start == -1, torch.int64) * END
            )
    return axes, starts, ends, [axis for axis in axes if not isinstance(index[axis], slice)]


def _only(index: Index, keeps: Callable[[Any], bool]) -> tuple[Any, ...]:
    return tuple(item if keeps(item) else _ALL for item in index)


def _with_steps(x: Var, index: Index) -> Any:
    axes = [axis for axis, item in enumerate(index) if _has_step(item)]
    if any(isinstance(index[axis].step, Variable) for axis in axes):
        raise Refusal("a step that is a tensor cannot be saved")
    if backward := [axis for axis in axes if index[axis].step < 0]:
        for axis in backward:  # Position i of an axis is position -1 - i of its mirror image.
            start, stop = (None if bound is None else -1 - bound for bound in (index[axis].start, index[axis].stop))
            index[axis] = slice(start, stop, -index[axis].step)
        return getitem(ops.flip(x, backward), tuple(index))
    steps = [index[axis].step for axis in axes]
    rest = [slice(item.start, item.stop) if isinstance(item, slice) else item for item in index]
    if all(map(_is_all, rest)):
        return Native(
            "strided_slice", x, [0] * len(axes), [END] * len(axes), steps, axes=axes, infer_flags=[1] * len(axes)
        )
    left = [slice(None, None, item.step) for item in index if isinstance(item, slice)]
    return getitem(getitem(x, tuple(rest)), tuple(left))


def from_front(positions: Var, size: Size) -> Var:
    """Positions as int64, with the negative ones counted from the end of an axis of this size."""
    positions = cast(positions, torch.int64)
    return positions + cast(positions < 0, torch.int64) * integer(size)


def _with_arrays(x: Var, index: Index) -> Any:
    arrays = {axis: item for axis, item in enumerate(index) if _is_array(item)}
    axes = list(arrays)
    positions = [from_front(item, size_of(x, axis)) for axis, item in arrays.items()]
    if len(axes) == 1 and positions[0].ndim == 1:
        return ops.gather(x, positions[0], axes[0])
    points = ops.stack(ops.broadcast_tensors(positions) if len(axes) > 1 else positions, -1)
    picked = ops.gather_nd(ops.moveaxis(x, axes, list(range(len(axes)))), points)
    if axes != list(range(axes[0], axes[-1] + 1)):
        return picked
    return ops.moveaxis(picked, list(range(points.ndim - 1)), list(range(axes[0], axes[0] + points.ndim - 1)))


@lowers(getitem)
def read(x: Var, index: Any, dialect: Dialect) -> Any:
    if x.type is VarType.DENSE_TENSOR_ARRAY:
        if isinstance(index, slice):
            raise Refusal("a slice of a list of unknown length cannot be saved")
        return ops.array_read(x, index)
    if dialect is Dialect.FLUID and x._dtype is torch.bool:
        return cast(getitem(cast(x, torch.int32), index), torch.bool)
    items = _normalized(x, index)
    if any(map(_is_mask, items)):
        columns = [ops.unbind(ops.nonzero(item), 1) if _is_mask(item) else [item] for item in items]
        return getitem(x, tuple(column for group in columns for column in group))
    if new := [axis for axis, item in enumerate(items) if item is None]:
        return getitem(ops.unsqueeze(x, new), _only(items, lambda item: item is not None))
    if all(_is_all(item) or _is_array(item) for item in items):
        return _with_arrays(x, items) if any(map(_is_array, items)) else x
    if any(map(_is_array, items)):
        left = [item for item in items if isinstance(item, slice) or _is_array(item)]
        return getitem(getitem(x, _only(items, lambda item: not _is_array(item))), _only(left, _is_array))
    if any(map(_has_step, items)):
        return _with_steps(x, items)
    axes, starts, ends, dropped = _window(items)
    flags = [-1 if isinstance(start, Variable) or isinstance(end, Variable) else 1 for start, end in zip(starts, ends)]
    return Native("slice", x, starts, ends, axes=axes, infer_flags=flags, decrease_axis=dropped)


@lowers(setitem)
def write(x: Var, index: Any, values: Any, dialect: Dialect) -> Any:
    items, values = (
        _normalized(x, index),
        cast(constant(values) if isinstance(values, np.ndarray) else values, x._dtype),
    )
    if _is_mask(items[0]) and all(map(_is_all, items[1:])) and all(size == 1 for size in values._sizes):
        return ops.where(ops.unsqueeze(items[0], [-1] * (len(items) - 1)), ops.reshape(values, []), x)
    if all(map(_is_all, items)) and values.ndim <= x.ndim:
        return ops.expand_as(values, x)
    if dialect is not Dialect.FLUID and not any(item is None or _is_array(item) or _has_step(item) for item in items):
        axes, starts, ends, dropped = _window(items)
        how = {"axes": axes, "decrease_axes": dropped, "none_axes": [], "dtype": x._dtype}
        return Native("set_value_with_tensor", x, values, starts, ends, [1] * len(axes), **how)
    # Any other index: read the elements' own numbers through it, and write to those.
    places = getitem(places_in(x), tuple(items))
    while values.ndim > places.ndim:
        values = ops.reshape(values, shape_of(values)[1:])
    return written_at(x, places, values)


def places_in(x: Var) -> Var:
    """Each element's position in the flattened `x`."""
    return ops.reshape(ops.arange(integer(ops.numel(x))), shape_of(x))


def written_at(x: Var, places: Var, values: Var, adds: bool = False) -> Var:
    """`x` with `values` at some of `places_in(x)`."""
    flat, index, updates = map(ops.flatten, (x, places, ops.expand_as(values, places)))
    found = (
        ops.scatter_nd_add(flat, ops.reshape(index, [-1, 1]), updates) if adds else ops.scatter(flat, index, updates)
    )
    return ops.reshape(found, shape_of(x))


@lowers(ops.strided_slice)
def strided_slice(x: Var, axes: list[int], starts: Any, ends: Any, strides: Any) -> Any:
    index = [_ALL] * x.ndim
    for axis, start, end, step in zip(axes_of(x, axes), integers(starts), integers(ends), integers(strides)):
        to_front = era.BACKWARD_SLICE_ENDS_AT_MINUS_ONE and step < 0 and end == -1
        index[axis] = slice(start, None if to_front else end, step)
    return getitem(x, tuple(index))


lowers(ops.slice)(lambda input, axes, starts, ends: strided_slice(input, axes, starts, ends, [1] * len(axes)))


@lowers(ops.narrow)
def narrow(input: Var, dim: int, start: Size, length: Size) -> Any:
    start = wrapped(start, size_of(input, dim)) if not isinstance(start, int) or start < 0 else start
    return ops.slice(input, [dim], [start], [start + length])


@lowers(ops.crop)
def crop(x: Var, shape: Any, offsets: Any) -> Any:
    starts = [0] * x.ndim if offsets is None else integers(offsets)
    sizes = [-1] * x.ndim if shape is None else integers(shape)
    ends = [END if isinstance(size, int) and size == -1 else start + size for start, size in zip(starts, sizes)]
    return ops.slice(x, list(range(x.ndim)), starts, ends)
