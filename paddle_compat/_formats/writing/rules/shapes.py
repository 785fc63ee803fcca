"""Rules for ops that move, join, split and repeat elements."""

from __future__ import annotations

import math
from operator import floordiv
from typing import Any

import torch

from .... import tensor as ops
from ...._ir.variable import Variable, holds_variable
from ...._ops.manipulation import repetition, splitting
from ...._optypes.kernels.legacy import tensors
from ..graph import Dialect, Refusal
from .arrays import concatenated_in_a_loop, joined
from .table import (
    END,
    Native,
    Size,
    Var,
    axes_of,
    axis_of,
    cast,
    constant,
    integer,
    integers,
    lowers,
    shape_of,
    size_of,
    wrapped,
)


@lowers(ops.shape)
def shape(input: Var, result: Var, dialect: Dialect) -> Any:
    if dialect is Dialect.PIR:
        return cast(Native("shape64", input).giving(result._sizes, torch.int64), result._dtype)
    return Native(
        "shape64", cast(input, torch.int32) if dialect is Dialect.FLUID and input._dtype is torch.bool else input
    )


lowers(ops.numel)(lambda x, result: ops.reshape(cast(math.prod(shape_of(x)), torch.int64), list(result._sizes)))
lowers(ops.rank)(lambda input: cast(input.ndim, torch.int32))
lowers(ops.is_empty)(lambda x: ops.numel(x) == 0)


def _moves(op_type: str, x: Var, result: Var, dialect: Dialect, *operands: Any, **attributes: Any) -> Any:
    """An op that only moves elements. Paddle 1.8 moves no bools."""
    if dialect is Dialect.FLUID and x._dtype is torch.bool:
        moved = Native(op_type, cast(x, torch.int32), *operands, **attributes).giving(result._sizes, torch.int32)
        return cast(moved, torch.bool)
    return Native(op_type, x, *operands, **attributes)


@lowers(ops.reshape)
def reshape(x: Var, shape: Any, result: Var, dialect: Dialect) -> Any:
    if x._sizes == result._sizes and -1 not in x._sizes and not holds_variable(shape):
        return x
    return _moves("reshape", x, result, dialect, integers(shape))


@lowers(ops.view)
def view(x: Var, shape_or_dtype: Any) -> Any:
    if not isinstance(shape_or_dtype, (list, tuple)):
        raise Refusal("a view as another dtype cannot be saved")
    return ops.reshape(x, shape_or_dtype)


lowers(ops.view_as)(lambda x, other: ops.reshape(x, shape_of(other)))
lowers(ops.ravel)(lambda input: ops.reshape(input, [-1]))


@lowers(ops.flatten)
def flatten(x: Var, start_axis: int, stop_axis: int, dialect: Dialect) -> Any:
    start, stop = axes_of(x, [start_axis, stop_axis])
    if dialect is not Dialect.FLUID and x.ndim:
        return Native("flatten", x, start_axis=start, stop_axis=stop)
    merged = x._sizes[start : stop + 1]
    rest = [size_of(x, at) for at in range(stop + 1, x.ndim)]
    return ops.reshape(x, [*[0] * start, -1 if -1 in merged else math.prod(merged), *rest])


@lowers(ops.unflatten)
def unflatten(x: Var, axis: int, shape: Any) -> Any:
    axis = axis_of(x, axis)
    return ops.reshape(x, [*[0] * axis, *integers(shape), *(size_of(x, at) for at in range(axis + 1, x.ndim))])


@lowers(ops.squeeze)
def squeeze(x: Var, axis: Any, result: Var, dialect: Dialect) -> Any:
    if x.ndim and any(x._sizes[at] < 0 for at in axes_of(x, axis)):
        raise Refusal("the rank of its result depends on an unknown size. Name only axes of size 1, or index with 0")
    axes = sorted({at for at in axes_of(x, axis) if x.ndim and x._sizes[at] == 1})
    return _moves("squeeze", x, result, dialect, axes) if axes and x.ndim != result.ndim else x


@lowers(ops.unsqueeze)
def unsqueeze(x: Var, axis: Any, result: Var, dialect: Dialect) -> Any:
    if holds_variable(axis):
        raise Refusal("its axis is a tensor")
    axes = [one % (x.ndim + count + 1) for count, one in enumerate(integers(axis))]
    return _moves("unsqueeze", x, result, dialect, axes) if axes else x


@lowers(ops.transpose)
def transpose(x: Var, perm: list[int], result: Var, dialect: Dialect) -> Any:
    perm = axes_of(x, perm)
    return x if perm == sorted(perm) else _moves("transpose", x, result, dialect, perm=perm)


lowers(ops.permute)(lambda input, dims: ops.transpose(input, dims))
lowers(ops.t)(lambda input: ops.transpose(input, [1, 0]) if input.ndim == 2 else input)
lowers(ops.matrix_transpose)(lambda x: ops.moveaxis(x, -1, -2))


@lowers(ops.moveaxis)
def moveaxis(x: Var, source: Any, destination: Any) -> Any:
    sources = axes_of(x, source)
    perm = [axis for axis in range(x.ndim) if axis not in sources]
    for target, axis in sorted(zip(axes_of(x, destination), sources)):
        perm.insert(target, axis)
    return ops.transpose(x, perm)


lowers(ops.flip)(lambda x, axis: Native("flip", x, axis=axes_of(x, axis)) if axis != [] else x)


@lowers(ops.roll)
def roll(x: Var, shifts: Any, axis: Any) -> Any:
    if axis is None:
        return ops.reshape(ops.roll(ops.flatten(x), shifts, 0), shape_of(x))
    if not holds_variable(shifts):
        return Native("roll", x, integers(shifts), axis=axes_of(x, axis))
    for shift, at in zip(integers(shifts), axes_of(x, axis)):
        x = ops.gather(x, wrapped(ops.arange(size_of(x, at)) - shift, size_of(x, at)), at)
    return x


@lowers(ops.concat)
def concat(x: Any, axis: int, result: Var, dialect: Dialect) -> Any:
    if isinstance(x, Variable):
        if dialect is Dialect.PIR and x.ndim and x._sizes[axis] < 0:
            return concatenated_in_a_loop(x, axis % x.ndim, result)
        return joined(x, axis, False, result)
    return Native(
        "concat", [cast(one, result._dtype) for one in x if 0 not in one._sizes] or x[:1], axis_of(result, axis)
    )


@lowers(ops.stack)
def stack(x: Any, axis: int, result: Var) -> Any:
    if isinstance(x, Variable):
        return joined(x, axis, True, result)
    return Native("stack", [cast(one, result._dtype) for one in x], axis=axis_of(result, axis))


lowers(ops.hstack)(lambda x: ops.concat([ops.atleast_1d(one) for one in x], int(x[0].ndim > 1)))
lowers(ops.vstack)(lambda x: ops.concat([ops.atleast_2d(one) for one in x], 0))


@lowers(ops.split)
def split(x: Var, num_or_sections: Any, axis: int) -> Any:
    if isinstance(num_or_sections, int):
        return Native("split_with_num", x, axis_of(x, axis), num=num_or_sections)
    return Native("split", x, integers(num_or_sections), axis_of(x, axis))


lowers(ops.chunk)(lambda x, chunks, axis: ops.split(x, chunks, axis))


@lowers(ops.unbind, ops.unstack)
def unbind(axis: int, x: Var = None, input: Var = None, num: int | None = None) -> Any:
    x = input if x is None else x
    before = [slice(None)] * axis_of(x, axis)
    return [x[(*before, at)] for at in range(num or x._sizes[axis])]


@lowers(ops.tile)
def tile(x: Var, repeat_times: Any, result: Var, dialect: Dialect) -> Any:
    times = integers(repeat_times)
    if x.ndim < len(times):
        x = ops.unsqueeze(x, [0] * (len(times) - x.ndim))
    return _moves("tile", x, result, dialect, [1] * (x.ndim - len(times)) + times) if times else x


lowers(repetition.repeat)(lambda input, repeats: ops.tile(input, repeats))


@lowers(ops.expand, ops.broadcast_to)
def expand(x: Var, shape: Any, result: Var, dialect: Dialect) -> Any:
    sizes = integers(shape)
    if not sizes:
        return x
    if dialect is not Dialect.FLUID:
        return Native("expand", x, sizes)
    x = ops.unsqueeze(x, [0] * (len(sizes) - x.ndim))
    times = [1 if isinstance(size, int) and size == -1 else size // size_of(x, at) for at, size in enumerate(sizes)]
    return _moves("tile", x, result, dialect, integers(times))


lowers(ops.expand_as)(lambda x, y: ops.expand(x, shape_of(y)))
lowers(tensors.expand_as)(
    lambda x, target_tensor: ops.tile(x, list(map(floordiv, shape_of(target_tensor), shape_of(x))))
)


@lowers(ops.broadcast_tensors)
def broadcast_tensors(input: list[Var], result: Var) -> Any:
    def size(axis: int) -> Size:
        if result._sizes[axis] >= 0:
            return result._sizes[axis]
        first, *others = (integer(size_of(x, axis)) for x in input if x.ndim >= -axis and x._sizes[axis] != 1)
        for other in others:  # Not the larger: a size of 0 wins against 1.
            first = first + (other - 1) * cast(first == 1, torch.int64)
        return first

    sizes = [size(axis) for axis in range(-result.ndim, 0)]
    return [ops.expand(x, sizes) for x in input]


@lowers(ops.repeat_interleave)
def repeat_interleave(x: Var, repeats: Size, axis: int | None) -> Any:
    if isinstance(repeats, Variable) and not set(repeats._sizes) <= {1}:
        raise Refusal("a count for each element cannot be saved")
    x, axis = (ops.flatten(x), 0) if axis is None else (x, axis_of(x, axis))
    times = [integer(repeats) if at == axis + 1 else 1 for at in range(x.ndim + 1)]
    return ops.flatten(ops.tile(ops.unsqueeze(x, axis + 1), times), axis, axis + 1)


@lowers(ops.rot90)
def rot90(x: Var, k: int, axes: list[int]) -> Any:
    first, second = axes_of(x, axes)
    for _ in range(k % 4):
        x = ops.moveaxis(ops.flip(x, [second]), [first, second], [second, first])
    return x


@lowers(ops.unfold)
def unfold(x: Var, axis: int, size: int, step: int) -> Any:
    axis = axis_of(x, axis)
    starts = ops.arange(0, integer(size_of(x, axis) - size + 1), step)
    taken = ops.gather(x, ops.flatten(ops.unsqueeze(starts, 1) + ops.arange(size)), axis)
    return ops.moveaxis(ops.unflatten(taken, axis, [size_of(starts, 0), size]), axis + 1, -1)


@lowers(ops.diag)
def diag(x: Var, offset: int, padding_value: float) -> Any:
    if x.ndim == 2:
        return ops.diagonal(x, offset)
    steps = ops.arange(integer(size_of(x, 0) + abs(offset)))
    rows, padded = ops.unsqueeze(steps, 1), ops.concat([x, ops.zeros([abs(offset)], x.dtype)])
    return ops.where(
        steps - rows == offset, ops.unsqueeze(padded, 1) if offset >= 0 else padded, cast(padding_value, x._dtype)
    )


lowers(ops.dstack)(lambda x: ops.concat([ops.atleast_3d(one) for one in x], 2))
lowers(ops.column_stack)(lambda x: ops.concat([one if one.ndim > 1 else ops.reshape(one, [-1, 1]) for one in x], 1))
lowers(ops.hsplit)(lambda x, num_or_indices: ops.tensor_split(x, num_or_indices, int(x.ndim > 1)))
lowers(ops.vsplit)(lambda x, num_or_indices: ops.tensor_split(x, num_or_indices, 0))
lowers(ops.dsplit)(lambda x, num_or_indices: ops.tensor_split(x, num_or_indices, 2))
lowers(splitting.split_with_sizes)(lambda self, split_sizes, dim: ops.split(self, split_sizes, dim))


@lowers(ops.tensor_split)
def tensor_split(x: Var, num_or_indices: Any, axis: int) -> Any:
    cuts = num_or_indices
    if isinstance(cuts, int):  # The first parts get one element more.
        share, rest = integer(size_of(x, axis)) // cuts, integer(size_of(x, axis)) % cuts
        cuts = [
            at * share + (min(at, rest) if isinstance(rest, int) else ops.clip(rest, None, at)) for at in range(1, cuts)
        ]
    return [ops.slice(x, [axis], [start], [end]) for start, end in zip([0, *cuts], [*cuts, END])]


@lowers(ops.as_strided)
def as_strided(x: Var, shape: list[int], stride: list[int], offset: int) -> Any:
    places = torch.arange(sum((size - 1) * step for size, step in zip(shape, stride)) + 1).as_strided(shape, stride)
    return ops.gather_nd(ops.flatten(x), constant(places.unsqueeze(-1) + offset // x._dtype.itemsize))
