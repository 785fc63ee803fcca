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
from ..calls import Call, IntArray, Tensor, call, is_array, is_plain, or_none
from ..op_type import PIR, PROGRAM_DESC

PIR.same(ops, "gather_nd index_select index_sample scatter scatter_nd_add masked_select masked_fill where")
PIR.same(ops, "multiplex shard_index index_put")
PIR.relay("nonzero", ops.nonzero, "condition")
PIR.relay("gather", ops.gather, "x index axis", ignores="overwrite")
PIR.relay("index_add", ops.index_add, "x index axis add_value")
PIR.relay("take_along_axis", ops.take_along_axis, "arr indices axis", broadcast=False)
PIR.relay("put_along_axis", ops.put_along_axis, "arr indices values axis reduce include_self", broadcast=False)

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


def _slice_array(array: list[Tensor], starts: IntArray, ends: IntArray, is_item: bool) -> Any:
    start = int(starts[0])
    return array[start] if is_item else type(array)(array[start : int(ends[0])])


@PIR.kernel(ignores="infer_flags")
def slice(input: Tensor, axes: Any, starts: IntArray, ends: IntArray, decrease_axis: Any = ()) -> Call:
    if is_array(input):
        return call(_slice_array, input, starts, ends, bool(decrease_axis))
    if not decrease_axis:
        return call(ops.slice, input, axes, starts, ends)
    return _ranges(input, axes, starts, ends, [1] * len(axes), decrease_axis, (), False)


def _ranges(x: Tensor, *ranges: Any) -> Call:
    """`x[...]`, from the arguments of `_subscript`. A dropped axis is taken at its start."""
    return call(getitem, x, _subscript(x.ndim, *ranges)) if is_plain(ranges) else call(_read_ranges, x, *ranges)


@PIR.kernel()
def strided_slice(x: Tensor, axes: Sequence[int], starts: IntArray, ends: IntArray, strides: IntArray) -> Call:
    return _ranges(x, axes, starts, ends, strides, (), (), False)


@PROGRAM_DESC.kernel(names="strided_slice", ignores="infer_flags")
def old_strided_slice(
    Input: Tensor, axes: Any, starts: IntArray, ends: IntArray, strides: IntArray, decrease_axis: Any
) -> Call:
    return _ranges(Input, axes, starts, ends, strides, decrease_axis, (), True)


def _written(x: Tensor, value: Any, stops_at_front: bool, steps: IntArray, axes: Sequence[int], **rest: Any) -> Call:
    """A copy of `x` after `x[...] = value`."""
    bounds = rest["starts"], rest["ends"], [1] * len(axes) if or_none(steps) is None else steps
    ranges: Any = axes, *bounds, rest["decrease_axes"], rest["none_axes"], stops_at_front
    if is_plain(bounds):
        return call(setitem, x, _subscript(x.ndim, *ranges), value)
    return call(_write_ranges, x, value, *ranges)


def _listed(values: Sequence[Any], shape: Sequence[int]) -> Any:
    return values[0] if len(values) == 1 else np.array(values).reshape(shape)


@PIR.kernel()
def set_value(x: Tensor, shape: Sequence[int], values: Sequence[Any], **ranges: Any) -> Call:
    return _written(x, _listed(values, shape), False, **ranges)


@PIR.kernel()
def set_value_with_tensor(x: Tensor, values: Tensor, **ranges: Any) -> Call:
    return _written(x, values, False, **ranges)


@PROGRAM_DESC.kernel(names="set_value", ignores="dtype")
def old_set_value(Input: Tensor, ValueTensor: Tensor | None, shape: Sequence[int], **rest: Any) -> Call:
    """Each dtype has a list of its own for the values, as in `fp32_values`."""
    values = [value for name in rest if name.endswith("values") for value in rest[name]]
    return _written(Input, _listed(values, shape) if ValueTensor is None else ValueTensor, True, **rest)
