"""One index for each element: the index has the tensor's rank, and holds positions along one axis."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core import arrays, errors
from ..._core.tensor import describe
from ..._dispatch import Number, alias, inplace, op
from .. import rules
from .._axes import check_axis
from .._positions import positions

__all__ = [
    "index_sample", "put_along_axis", "put_along_axis_", "scatter_add", "scatter_add_", "scatter_reduce",
    "take_along_axis", "take_along_dim",
]  # fmt: skip

_REDUCTIONS = {"add": "sum", "mul": "prod", "multiply": "prod", "mean": "mean", "amax": "amax", "amin": "amin"}


def _checked_axis(x: Tensor, index: Tensor, axis: int) -> int:
    if index.ndim != x.ndim:
        raise ValueError(f"The index must have the rank of {describe(x)}, but got {describe(index)}.")
    if index.dtype not in (torch.int32, torch.int64):
        raise TypeError(f"The index must be int32 or int64, but got {describe(index)}.")
    if not -max(x.ndim, 1) <= axis < max(x.ndim, 1):
        raise AssertionError(f"The axis must be in [{-x.ndim}, {x.ndim}), but received {axis}.")
    return check_axis(axis, x.ndim)


def _overhangs(index: Tensor, x: Tensor, axis: int | None) -> bool:
    return any(own > size for one, (own, size) in enumerate(zip(index.shape, x.shape)) if one != axis)


def _check_fits(index: Tensor, x: Tensor, axis: int | None) -> None:
    if _overhangs(index, x, axis):
        raise RuntimeError(f"Size does not match: the index {describe(index)} is larger than {describe(x)}.")


def _across(tensor: Tensor, model: Tensor, axis: int) -> Tensor:
    """`tensor` broadcast to the sizes of `model` on all other axes."""
    sizes = [
        own if one == axis or size == 1 else size for one, (own, size) in enumerate(zip(tensor.shape, model.shape))
    ]
    return tensor if tensor.shape == tuple(sizes) else tensor.expand(sizes)


def _gather(x: Tensor, axis: int, index: Tensor) -> Tensor:
    # torch saves x for its shape alone, and would then refuse a later in-place change that Paddle allows.
    if x.requires_grad and x.ndim and x.numel():
        (x,) = x.unsafe_chunk(1)
    return x.gather(axis, index)


@op(out=True, aliases={"input": "arr"}, shape=rules.gather_along)
def take_along_axis(arr: Tensor, indices: Tensor, axis: int, broadcast: bool = True) -> Tensor:
    """The elements at `indices` along an axis. With `broadcast`, the two are broadcast on the other axes."""
    axis = _checked_axis(arr, indices, axis)
    indices = positions(indices, arr.shape[axis] if arr.ndim else 1, errors.out_of_range)
    if broadcast:
        indices = _across(indices, arr, axis)
        arr = _across(arr, indices, axis)
    else:
        _check_fits(indices, arr, axis)
    return _gather(arr, axis, indices)


@op(shape=rules.signature("n _, n k -> n k"))
def index_sample(x: Tensor, index: Tensor) -> Tensor:
    """From each row of a matrix, the elements that the same row of `index` names."""
    if not (x.ndim == index.ndim == 2 and x.shape[0] == index.shape[0]):
        raise errors.invalid_argument(f"{describe(x)} and {describe(index)} must be matrices with equally many rows.")
    return _gather(x, 1, index.long() if index.dtype is torch.int32 else index)


def _last_keeps_gradient(arr: Tensor, axis: int, indices: Tensor, values: Tensor) -> Tensor:
    """`values`, with no gradient for those that a later one overwrites. torch would give it to all."""
    order = torch.arange(indices.numel(), device=arr.device).reshape(indices.shape)
    last = order.new_empty(arr.shape).scatter_reduce_(axis, indices, order, "amax", include_self=False)
    return torch.where(last.gather(axis, indices) == order, values, values.detach())


@op(shape=rules.update)
def put_along_axis(
    arr: Tensor,
    indices: Tensor,
    values: Any,
    axis: int,
    reduce: str = "assign",
    include_self: bool = True,
    broadcast: bool = True,
) -> Tensor:
    """A copy of `arr` with `values` assigned, or combined by `reduce`, at `indices` along an axis."""
    axis = _checked_axis(arr, indices, axis)
    if reduce != "assign" and reduce not in _REDUCTIONS:
        raise errors.invalid_argument(f"reduce must be assign or one of {', '.join(_REDUCTIONS)}, but is {reduce!r}.")
    indices = positions(indices, arr.shape[axis] if arr.ndim else 1, errors.out_of_range if broadcast else RuntimeError)
    # Paddle does not broadcast an index that is larger than arr anywhere, even along the axis.
    if broadcast and not _overhangs(indices, arr, None):
        indices = _across(indices, arr, axis)
    _check_fits(indices, arr, axis)
    if not isinstance(values, Tensor):
        values = arrays.from_data(values, None, arr.device).to(arr.dtype).expand(indices.shape)
    elif broadcast:
        values = values.expand(indices.shape)
    elif values.ndim != indices.ndim:
        raise ValueError(f"The values must have the rank of the index {describe(indices)}, but got {describe(values)}.")
    else:
        _check_fits(indices, values, None)
        values = values[tuple(map(slice, indices.shape))]  # torch's backward needs the exact shape.
    if reduce != "assign":
        return arr.scatter_reduce(axis, indices, values, _REDUCTIONS[reduce], include_self=include_self)
    if values.requires_grad and torch.is_grad_enabled():
        values = _last_keeps_gradient(arr, axis, indices, values)
    return arr.scatter(axis, indices, values)


@op(shape=rules.update)
def scatter_reduce(
    input: Tensor, dim: int, index: Tensor, src: Tensor | Number, reduce: str, *, include_self: bool = True
) -> Tensor:
    """`put_along_axis` in torch's words: no broadcasting, and "sum" and "prod" as reductions."""
    reduce = {"sum": "add", "prod": "mul"}.get(reduce, reduce)
    return put_along_axis.kernel(input, index, src, dim, reduce, include_self, broadcast=False)


@op(shape=rules.update)
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor | Number) -> Tensor:
    """A copy of `input` with `src` added at `index` along an axis."""
    return put_along_axis.kernel(input, index, src, dim, "add", broadcast=False)


@op(method=False, out=True, shape=lambda index: index)
def gather_with_dim(input: Tensor, dim: int, index: Tensor) -> Tensor:
    """torch's `gather`."""
    return take_along_axis.kernel(input, index, dim, broadcast=False)


@op(method=False, out=True, aliases={"value": "src"}, shape=rules.update)
def scatter_with_dim(input: Tensor, dim: int, index: Tensor, src: Tensor | Number, reduce: str | None = None) -> Tensor:
    """torch's `scatter`."""
    return put_along_axis.kernel(input, index, src, dim, reduce or "assign", broadcast=False)


take_along_dim = alias(take_along_axis, "take_along_dim")
put_along_axis_ = inplace(put_along_axis)
scatter_add_ = inplace(scatter_add)
