"""Rules for ops that read and write at the positions that a tensor holds."""

from __future__ import annotations

from typing import Any

import torch

from .... import tensor as ops
from ...._core import era
from ..graph import Dialect
from .subscript import from_front
from .table import Native, Var, axis_of, cast, lowers, shape_of, size_of


@lowers(ops.gather, ops.index_select)
def gather(x: Var, index: Var, axis: int | None, result: Var, dialect: Dialect) -> Any:
    axis = axis_of(x, axis or 0)
    if result.ndim < x.ndim:
        return ops.squeeze(ops.gather(x, ops.reshape(index, [1]), axis), axis)
    if x._dtype is torch.bool:
        return cast(ops.gather(cast(x, torch.int32), index, axis), torch.bool)
    if axis and dialect is Dialect.FLUID:
        return ops.moveaxis(ops.gather(ops.moveaxis(x, axis, 0), index), 0, axis)
    return Native("gather", x, index if index.ndim == 1 else ops.reshape(index, [-1]), axis)


lowers(ops.gather_nd)(lambda x, index: Native("gather_nd", x, index))
lowers(ops.index_sample)(lambda x, index: Native("index_sample", x, index))
lowers(ops.scatter_nd_add)(lambda x, index, updates: Native("scatter_nd_add", x, index, updates))
lowers(ops.scatter_nd)(
    lambda index, updates, shape: ops.scatter_nd_add(ops.zeros(shape, updates.dtype), index, updates)
)


@lowers(ops.scatter)
def scatter(x: Var, index: Var, updates: Var, overwrite: bool) -> Any:
    if x._dtype is torch.bool:
        return cast(ops.scatter(cast(x, torch.int32), index, cast(updates, torch.int32), overwrite), torch.bool)
    return Native(
        "scatter",
        x,
        ops.reshape(index, [-1]),
        updates if index.ndim else ops.unsqueeze(updates, 0),
        overwrite=overwrite,
    )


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
