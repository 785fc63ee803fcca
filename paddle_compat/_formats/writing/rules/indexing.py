"""Rules for ops that read and write at the positions that a tensor holds."""

from __future__ import annotations

import itertools
from typing import Any

import torch

from .... import tensor as ops
from ...._core import era
from ...._ops.indexed import regions
from ...._ops.subscript import setitem
from ...._optypes.kernels.legacy import rows
from ...._optypes.kernels.reductions import unique_in_order
from ..graph import Dialect
from .subscript import from_front, places_in, written_at
from .table import Native, Var, axis_of, cast, integer, lowers, shape_of, size_of, wrapped


@lowers(ops.gather, ops.index_select)
def gather(x: Var, index: Var, axis: int | None, result: Var, dialect: Dialect, kernel: Any) -> Any:
    axis = axis_of(x, axis or 0)
    if result.ndim < x.ndim:
        return ops.squeeze(ops.gather(x, ops.reshape(index, [1]), axis), axis)
    if x._dtype is torch.bool:
        return cast(ops.gather(cast(x, torch.int32), index, axis), torch.bool)
    if kernel is ops.index_select.kernel and dialect is Dialect.PROGRAM_DESC:
        return Native("index_select", x, index, axis=axis)  # It adds up a repeated index's gradients.
    if axis and dialect is Dialect.FLUID:
        return ops.moveaxis(ops.gather(ops.moveaxis(x, axis, 0), index), 0, axis)
    return _gather(x, index, axis, dialect, overwrite=False)


@lowers(rows.gather)
def gather_rows(input: Var, index: Var, overwrite: bool, dialect: Dialect) -> Any:
    return _gather(input, index, 0, dialect, overwrite) if dialect is Dialect.FLUID else ops.gather(input, index)


def _gather(x: Var, index: Var, axis: int, dialect: Dialect, overwrite: bool) -> Native:
    gradient = {"overwrite": overwrite} if dialect is Dialect.FLUID else {}
    return Native("gather", x, index if index.ndim == 1 else ops.reshape(index, [-1]), axis, **gradient)


lowers(ops.scatter_nd)(
    lambda index, updates, shape: ops.scatter_nd_add(ops.zeros(shape, updates.dtype), index, updates)
)


@lowers(ops.scatter)
def scatter(x: Var, index: Var, updates: Var, overwrite: bool) -> Any:
    if x._dtype is torch.bool:
        return cast(ops.scatter(cast(x, torch.int32), index, cast(updates, torch.int32), overwrite), torch.bool)
    updates = updates if index.ndim else ops.unsqueeze(updates, 0)
    return Native("scatter", x, ops.reshape(index, [-1]), updates, overwrite=overwrite)


@lowers(ops.take_along_axis)
def take_along_axis(arr: Var, indices: Var, axis: int, broadcast: bool) -> Any:
    axis = axis_of(arr, axis)
    indices = from_front(indices, size_of(arr, axis))
    if broadcast:
        edge = (*[slice(None)] * axis, slice(1))
        common = shape_of(ops.broadcast_tensors([ops.zeros_like(arr[edge], "int64"), indices[edge]])[0])
        arr, indices = (ops.expand(x, [*common[:axis], size_of(x, axis), *common[axis + 1 :]]) for x in (arr, indices))
    else:
        arr = arr[tuple(slice(None if at == axis else size) for at, size in enumerate(shape_of(indices)))]
    return Native("take_along_axis", arr, indices, axis=axis)


@lowers(ops.nonzero)
def nonzero(x: Var, as_tuple: bool) -> Any:
    if as_tuple:
        points = ops.nonzero(x)
        return [points[:, at : at + 1] if era.NONZERO_TUPLE_IS_2D else points[:, at] for at in range(x.ndim)]
    return Native("nonzero", cast(x, torch.bool))


@lowers(ops.masked_select)
def masked_select(x: Var, mask: Var) -> Any:
    x, mask = ops.broadcast_tensors([x, cast(mask, x._dtype)])
    return ops.gather_nd(x, ops.nonzero(mask))


lowers(ops.argwhere)(lambda input: ops.nonzero(input))


@lowers(ops.put_along_axis)
def put_along_axis(
    arr: Var, indices: Var, values: Any, axis: int, reduce: str, include_self: bool, broadcast: bool
) -> Any:
    axis = axis_of(arr, axis)
    indices, values = from_front(indices, size_of(arr, axis)), cast(values, arr._dtype)
    if broadcast:
        indices = ops.expand(indices, [size_of(indices if at == axis else arr, at) for at in range(arr.ndim)])
    is_cut = values.ndim and not broadcast
    values = values[tuple(map(slice, shape_of(indices)))] if is_cut else ops.expand_as(values, indices)
    return Native("put_along_axis", arr, indices, values, axis=axis, reduce=reduce, include_self=include_self)


def _written(x: Var, index: tuple[Any, ...], values: Any, adds: bool) -> Var:
    return written_at(x, places_in(x)[index], values, adds=True) if adds else setitem(x, index, values)


def _at(x: Var, index: Var, axis: int) -> tuple[Any, ...]:
    return (*[slice(None)] * axis_of(x, axis), index)


lowers(ops.index_put)(lambda x, indices, value, accumulate: _written(x, tuple(indices), value, accumulate))
lowers(ops.index_add)(lambda x, index, axis, value, alpha: _written(x, _at(x, index, axis), value * alpha, True))
lowers(ops.index_fill)(lambda x, index, axis, value: _written(x, _at(x, index, axis), value, False))


@lowers(ops.searchsorted)
def searchsorted(sorted_sequence: Var, values: Var, out_int32: bool, right: bool, side: str | None, sorter: Var) -> Any:
    if sorter is not None:
        sorted_sequence = ops.take_along_axis(sorted_sequence, sorter, -1, broadcast=False)
    return Native("searchsorted", sorted_sequence, values, out_int32=out_int32, right=right or side == "right")


lowers(ops.bucketize)(
    lambda x, sorted_sequence, out_int32, right: ops.searchsorted(sorted_sequence, x, out_int32, right)
)
lowers(ops.isin)(
    lambda x, test_x, assume_unique, invert: ops.any(ops.unsqueeze(x, -1) == ops.flatten(test_x), -1) != invert
)


@lowers(ops.unique)
def unique(
    x: Var,
    return_index: bool,
    return_inverse: bool,
    return_counts: bool,
    axis: int | None,
    dtype: Any,
    sorted: bool,
    result: Var,
) -> Any:
    asked = {"return_index": True, "return_inverse": True, "return_counts": True}
    native = Native("unique", x, axis=[] if axis is None else [axis_of(x, axis)], dtype=dtype, is_sorted=True, **asked)
    found = native.giving_all((result._sizes, x._dtype), *[((-1,), dtype)] * 3)
    return list(itertools.compress(found, [True, return_index, return_inverse, return_counts]))


@lowers(unique_in_order)
def unique_by_first_place(x: Var, dtype: Any) -> Any:
    values, firsts, places, counts = ops.unique(x, True, True, True)
    order = ops.argsort(firsts)
    return values[order], ops.cast(ops.argsort(order)[places], dtype), ops.cast(counts[order], dtype)


lowers(ops.select_scatter)(lambda x, values, axis, index: setitem(x, _at(x, index, axis), values))
lowers(ops.scatter_add)(
    lambda input, dim, index, src: ops.put_along_axis(input, index, src, dim, "add", broadcast=False)
)


@lowers(ops.scatter_reduce)
def scatter_reduce(input: Var, dim: int, index: Var, src: Var, reduce: str, include_self: bool) -> Any:
    how = {"sum": "add", "prod": "mul"}.get(reduce, reduce)
    return ops.put_along_axis(input, index, src, dim, how, include_self, broadcast=False)


@lowers(ops.slice_scatter)
def slice_scatter(x: Var, value: Var, axes: list[int], starts: Any, ends: Any, strides: Any) -> Any:
    ranges = {axis_of(x, axis): slice(*bounds) for axis, *bounds in zip(axes, starts, ends, strides)}
    return setitem(x, tuple(ranges.get(axis, slice(None)) for axis in range(x.ndim)), value)


@lowers(ops.masked_scatter)
def masked_scatter(x: Var, mask: Var, value: Var) -> Any:
    mask = ops.expand_as(cast(cast(mask, torch.bool), torch.int64), x)
    places = ops.clip(ops.cumsum(ops.flatten(mask)) - 1, 0)
    return ops.where(cast(mask, torch.bool), ops.reshape(ops.gather(ops.flatten(value), places), shape_of(x)), x)


@lowers(ops.take)
def take(x: Var, index: Var, mode: str) -> Any:
    count, places = integer(ops.numel(x)), cast(index, torch.int64)
    within = {"wrap": wrapped, "raise": from_front}.get(mode)
    places = within(places, count) if within else ops.clip(places, 0, count - 1)
    return ops.gather_nd(ops.flatten(x), ops.unsqueeze(places, -1))


@lowers(ops.diagonal_scatter)
def diagonal_scatter(x: Var, y: Var, offset: int, axis1: int, axis2: int) -> Any:
    return written_at(x, ops.diagonal(places_in(x), offset, axis1, axis2), cast(y, x._dtype))


lowers(regions.fill_diagonal_tensor)(lambda x, y, offset, dim1, dim2: ops.diagonal_scatter(x, y, offset, dim1, dim2))
