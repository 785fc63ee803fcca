"""Copies of a tensor with the slices that an index picks changed."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import Number, Shape, inplace, op
from .. import rules
from .._positions import positions
from .._writing import last_write_wins, scalar_for
from ..subscript import store
from ._operands import as_vector, axis_size, flat_positions, same_dtype
from ._spellings import axis_first, or_with_dim, out_at
from .along_axis import scatter_with_dim

__all__ = [
    "index_add", "index_add_", "index_fill", "index_fill_", "index_put", "index_put_", "scatter", "scatter_",
    "scatter_nd", "scatter_nd_add",
]  # fmt: skip


def _copy(x: Tensor) -> Tensor:
    return x.clone(memory_format=torch.contiguous_format)


def _scatter_into(x: Tensor, index: Tensor, updates: Tensor, overwrite: bool = True, name: str | None = None) -> Tensor:
    rows = positions(as_vector(index), x.size(0), errors.out_of_range)
    updates = updates[: rows.shape[0]] if index.ndim else updates.reshape(1, *x.shape[1:])
    if updates.shape != (rows.shape[0], *x.shape[1:]):
        raise errors.invalid_argument(f"{describe(updates)} does not hold {len(rows)} rows for {describe(x)}.")
    same_dtype(x, updates)  # Before anything is written.
    if not overwrite:
        return x.index_fill_(0, rows, 0).index_add_(0, rows, updates)
    with last_write_wins(x):
        return x.index_copy_(0, rows, updates)


@or_with_dim(scatter_with_dim)
@op(method=False, out=True, respell=out_at(5), shape=rules.update)
def scatter(
    x: Tensor,
    index: Tensor,
    updates: Tensor,
    overwrite: bool = True,
    name: str | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """Replace the rows at `index` by the last of their updates, or without `overwrite` by the sum of them.

    `scatter(x, dim, index, src)` is torch's instead.
    """
    return _scatter_into(_copy(x), index, updates, overwrite)


@op(shape=rules.update)
def scatter_nd_add(x: Tensor, index: Tensor, updates: Tensor, name: str | None = None) -> Tensor:
    """Add `updates` at the coordinates that lie along the last axis of `index`."""
    if updates.dtype is not x.dtype:
        raise TypeError(f"{describe(updates)} must have the dtype of {describe(x)}.")
    rows, flat = flat_positions(x, index, errors.out_of_range)
    if updates.shape != index.shape[:-1] + rows.shape[1:]:
        raise errors.invalid_argument(f"{describe(updates)} does not fit {describe(x)} at {describe(index)}.")
    return rows.index_add(0, flat, updates.reshape(len(flat), *rows.shape[1:])).reshape(x.shape)


@op(shape=rules.scatter_into_zeros)
def scatter_nd(index: Tensor, updates: Tensor, shape: Shape, name: str | None = None) -> Tensor:
    """`scatter_nd_add` into zeros."""
    return scatter_nd_add.kernel(updates.new_zeros(shape), index, updates)


def _index_add_into(
    x: Tensor, index: Tensor, axis: int, value: Tensor, alpha: Number = 1, name: str | None = None
) -> Tensor:
    return x.index_add_(axis, positions(index, axis_size(x, axis)), value if alpha == 1 else value * alpha)


@op(out=True, respell=axis_first("index", "value"), aliases={"source": "value"}, shape=rules.update)
def index_add(x: Tensor, index: Tensor, axis: int, value: Tensor, alpha: Number = 1, name: str | None = None) -> Tensor:
    """Add `alpha * value` to the slices at `index` along an axis."""
    return _index_add_into(_copy(x), index, axis, value, alpha)


@op(shape=rules.update)
def index_fill(x: Tensor, index: Tensor, axis: int, value: Tensor | Number, name: str | None = None) -> Tensor:
    """Set the slices at `index` along an axis to one value."""
    index = positions(index, axis_size(x, axis)).flatten()
    if not isinstance(value, Tensor):
        return x.index_fill(axis, index, scalar_for(x, value))
    if value.ndim:
        raise ValueError(f"The value must be a number or a 0-D tensor, but got {describe(value)}.")
    # Unlike index_fill, this gives the value a gradient for each time that a slice is named, as Paddle does.
    return x.movedim(axis, 0).index_put((index,), value.to(x.dtype)).movedim(0, axis)


def _index_put_into(
    x: Tensor, indices: Sequence[Tensor], value: Tensor, accumulate: bool = False, name: str | None = None
) -> Tensor:
    same_dtype(x, value)
    if not accumulate:
        store(x, tuple(indices), value)
        return x
    with last_write_wins(x):  # Which also fixes the order of the additions.
        return x.index_put_(tuple(indices), value, accumulate=True)


@op(shape=rules.update)
def index_put(
    x: Tensor, indices: Sequence[Tensor], value: Tensor, accumulate: bool = False, name: str | None = None
) -> Tensor:
    """A copy of `x` after `x[indices] = value`, or with `accumulate` after adding each value in turn."""
    return _index_put_into(_copy(x), indices, value, accumulate)


scatter_ = or_with_dim(inplace(scatter_with_dim))(inplace(scatter, into=_scatter_into))
index_add_ = inplace(index_add, into=_index_add_into)
index_fill_ = inplace(index_fill)
index_put_ = inplace(index_put, into=_index_put_into)
