"""Op types that read and write parts of a tensor."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ... import tensor as ops
from ..._dispatch import op
from ..._ops import rules
from ..._ops.subscript import getitem, setitem
from ..calls import Call, IntArray, Scalar, Tensor, call, is_plain
from ..op_type import PIR

PIR.same(ops, "gather_nd index_select index_sample scatter scatter_nd_add masked_select masked_fill where")
PIR.same(ops, "multiplex shard_index")

_ALL = builtins.slice(None)


def _subscript(
    rank: int,
    axes: Sequence[int],
    starts: Sequence[int],
    ends: Sequence[int],
    steps: Sequence[int],
    dropped: Sequence[int],
    new_axes: Sequence[int],
    stops_at_front: bool,
) -> tuple[Any, ...]:
    """What goes between `[]`. Before Paddle 3, a backward range to -1 ran up to the front."""
    items: dict[int, Any] = {}
    for axis, start, end, step in zip(axes, starts, ends, steps, strict=True):
        last = None if stops_at_front and step < 0 and end == -1 else end
        item = start if axis in dropped else builtins.slice(start, last, None if step == 1 else step)
        items[axis + rank if axis < 0 else axis] = item
    subscript = [items.get(axis, _ALL) for axis in range(rank if new_axes else max(items, default=-1) + 1)]
    for axis in sorted(new_axes, reverse=True):
        subscript.insert(axis, None)
    return tuple(subscript)


def _traced_position(x: Any, axes: Any, starts: Sequence[int], dropped: Any) -> tuple[int, Any, list[int]] | None:
    """A dropped axis whose position torch traces, such as a loop's counter: the axis, an index, and new starts."""
    for at, (axis, start) in enumerate(zip(axes, starts)):
        if isinstance(start, torch.SymInt) and axis in dropped:
            index = torch.full([1], start, dtype=torch.int64, device=x.device)
            return axis, torch.where(index < 0, index + x.shape[axis], index), [*starts[:at], 0, *starts[at + 1 :]]
    return None


def _shape_of_ranges(x: Any, axes: Any, starts: Any, ends: Any, steps: Any, settings: Any) -> Any:
    return rules.subscript(x, _subscript(len(x), axes, starts, ends, steps, *settings))


@op(method=False, view=True, shape=_shape_of_ranges, moves=True)
def _read_ranges(
    x: Tensor, axes: Any, starts: Sequence[int], ends: Sequence[int], steps: Sequence[int], *settings: Any
) -> Tensor:
    while traced := _traced_position(x, axes, starts, settings[0]):
        axis, index, starts = traced
        x = x.index_select(axis, index)
    return getitem.kernel(x, _subscript(x.ndim, axes, starts, ends, steps, *settings))


@op(method=False, shape=rules.update)
def _write_ranges(
    x: Tensor, value: Any, axes: Any, starts: Sequence[int], ends: Sequence[int], steps: Sequence[int], *settings: Any
) -> Tensor:
    if traced := _traced_position(x, axes, starts, settings[0]):
        axis, index, starts = traced
        part = _write_ranges.kernel(x.index_select(axis, index), value, axes, starts, ends, steps, *settings)
        return x.index_copy(axis, index, part)
    return setitem.kernel(x, _subscript(x.ndim, axes, starts, ends, steps, *settings), value)


def read_ranges(
    x: Tensor, axes: Sequence[int], bounds: Sequence[IntArray], dropped: Sequence[int], stops_at_front: bool = False
) -> Call:
    """`x[...]`. The bounds are the starts, ends and steps. A dropped axis is taken at its start."""
    arguments: Any = (axes, *bounds, dropped, (), stops_at_front)
    return call(getitem, x, _subscript(x.ndim, *arguments)) if is_plain(bounds) else call(_read_ranges, x, *arguments)


def write_ranges(
    x: Tensor,
    value: Any,
    axes: Sequence[int],
    bounds: Sequence[IntArray],
    dropped: Sequence[int],
    new_axes: Sequence[int],
    stops_at_front: bool = False,
) -> Call:
    """A copy of `x` after `x[...] = value`."""
    arguments: Any = (axes, *bounds, dropped, new_axes, stops_at_front)
    if is_plain(bounds):
        return call(setitem, x, _subscript(x.ndim, *arguments), value)
    return call(_write_ranges, x, value, *arguments)


def listed_value(values: Sequence[Any], shape: Sequence[int]) -> Any:
    """The value of a `set_value` that has it in attributes."""
    return values[0] if len(values) == 1 else np.array(values).reshape(shape)


@PIR.kernel(ignores="infer_flags")
def slice(
    input: Tensor,
    axes: Sequence[int],
    starts: IntArray,
    ends: IntArray,
    decrease_axis: Sequence[int] = (),
) -> Call:
    if not decrease_axis:
        return call(ops.slice, input, axes, starts, ends)
    return read_ranges(input, axes, (starts, ends, [1] * len(axes)), decrease_axis)


@PIR.kernel()
def strided_slice(x: Tensor, axes: Sequence[int], starts: IntArray, ends: IntArray, strides: IntArray) -> Call:
    return read_ranges(x, axes, (starts, ends, strides), ())


@PIR.kernel()
def set_value(
    x: Tensor,
    starts: IntArray,
    ends: IntArray,
    steps: IntArray,
    axes: Sequence[int],
    decrease_axes: Sequence[int],
    none_axes: Sequence[int],
    shape: Sequence[int],
    values: Sequence[Any],
) -> Call:
    return write_ranges(x, listed_value(values, shape), axes, (starts, ends, steps), decrease_axes, none_axes)


@PIR.kernel()
def set_value_with_tensor(
    x: Tensor,
    values: Tensor,
    starts: IntArray,
    ends: IntArray,
    steps: IntArray,
    axes: Sequence[int],
    decrease_axes: Sequence[int],
    none_axes: Sequence[int],
) -> Call:
    return write_ranges(x, values, axes, (starts, ends, steps), decrease_axes, none_axes)


@PIR.kernel(ignores="overwrite")
def gather(x: Tensor, index: Tensor, axis: Scalar = 0) -> Call:
    return call(ops.gather, x, index, axis)


@PIR.kernel()
def take_along_axis(arr: Tensor, indices: Tensor, axis: int) -> Call:
    return call(ops.take_along_axis, arr, indices, axis, broadcast=False)


@PIR.kernel()
def put_along_axis(
    arr: Tensor, indices: Tensor, values: Tensor, axis: int, reduce: str = "assign", include_self: bool = True
) -> Call:
    return call(ops.put_along_axis, arr, indices, values, axis, reduce, include_self, broadcast=False)


@PIR.kernel()
def index_add(x: Tensor, index: Tensor, add_value: Tensor, axis: int = 0) -> Call:
    return call(ops.index_add, x, index, axis, add_value)


@PIR.kernel()
def index_put(x: Tensor, indices: Sequence[Tensor], value: Tensor, accumulate: bool = False) -> Call:
    return call(ops.index_put, x, indices, value, accumulate)


@PIR.kernel()
def nonzero(condition: Tensor) -> Call:
    return call(ops.nonzero, condition)
