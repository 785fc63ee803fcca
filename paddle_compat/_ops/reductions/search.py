"""Finding elements: in a sorted sequence, in a set, where they are not zero, and once each."""

from __future__ import annotations

from typing import Literal

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .extremes import index_dtype

__all__ = ["argwhere", "bucketize", "isin", "nonzero", "searchsorted", "unique", "unique_consecutive"]


@op(method=False, out=True, grad=False, aliases={"input": "values"}, shape=rules.insertions)
def searchsorted(
    sorted_sequence: Tensor,
    values: Tensor,
    out_int32: bool = False,
    right: bool = False,
    name: str | None = None,
    *,
    side: Literal["left", "right"] | None = None,
    sorter: Tensor | None = None,
) -> Tensor:
    """Where each value would be inserted to keep the last axis of `sorted_sequence` in order."""
    if sorted_sequence.ndim > 1 and sorted_sequence.shape[:-1] != values.shape[:-1]:
        raise errors.unavailable(
            f"{describe(sorted_sequence)} is no vector, and differs from {describe(values)} before the last axis."
        )
    if sorter is not None:
        sorted_sequence = sorted_sequence.take_along_dim(sorter.long(), -1)
    right = right or side == "right"
    return torch.searchsorted(sorted_sequence.contiguous(), values.contiguous(), out_int32=out_int32, right=right)


@op(out=True, grad=False, aliases={"boundaries": "sorted_sequence"}, shape=rules.same)
def bucketize(
    x: Tensor, sorted_sequence: Tensor, out_int32: bool = False, right: bool = False, name: str | None = None
) -> Tensor:
    """The bucket of each element, between the boundaries in a sorted vector."""
    if sorted_sequence.ndim != 1:
        raise ValueError(f"sorted_sequence must be a vector, but has shape {list(sorted_sequence.shape)}")
    return searchsorted.kernel(sorted_sequence, x, out_int32, right)


@op(grad=False, aliases={"elements": "x", "test_elements": "test_x"}, shape=rules.same)
def isin(
    x: Tensor, test_x: Tensor, assume_unique: bool = False, invert: bool = False, name: str | None = None
) -> Tensor:
    """Whether each element of `x` occurs in `test_x`."""
    return torch.isin(x, test_x, assume_unique=assume_unique, invert=invert)


@op(out=True, grad=False, shape=rules.nonzero)
def nonzero(x: Tensor, as_tuple: bool = False) -> Tensor | tuple[Tensor, ...]:
    """The coordinates of the elements that are not zero: one row each, or with `as_tuple` one tensor per axis."""
    if x.ndim == 0:
        raise errors.invalid_argument("nonzero needs a tensor with at least one axis.")
    coordinates = x.nonzero()
    if not as_tuple:
        return coordinates.contiguous()
    columns = coordinates.split(1, 1) if era.NONZERO_TUPLE_IS_2D else coordinates.unbind(1)
    return tuple(column.contiguous() for column in columns)


@op(grad=False, shape=rules.nonzero)
def argwhere(input: Tensor) -> Tensor:
    """The coordinates of the elements that are not zero, one row each."""
    return nonzero.kernel(input)


def _with_extras(values: Tensor, extras: list[Tensor], dtype: torch.dtype) -> Tensor | tuple[Tensor, ...]:
    return (values, *(extra.to(dtype) for extra in extras)) if extras else values


def _slices(x: Tensor, axis: int | None) -> tuple[Tensor, int | None]:
    """The tensor and axis to give torch, whose kernel for a vector is much faster without an axis."""
    if axis is None:
        return x.detach().reshape(-1), None
    x = x.detach().transpose(0, axis)  # Slices are compared in the order that this swap gives their elements.
    return (x.reshape(-1), None) if x.ndim <= 1 else (x, 0)


@op(grad=False, shape=rules.unique)
def unique(
    x: Tensor,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    dtype: torch.dtype = "int64",  # type: ignore[assignment]
    sorted: bool = True,
    name: str | None = None,
) -> Tensor | tuple[Tensor, ...]:
    """The distinct elements or slices in ascending order, then as asked: first indices, flat inverse and counts."""
    x, dim = _slices(x, axis)
    needs_inverse = return_index or return_inverse
    found = torch.unique(x, return_inverse=needs_inverse, return_counts=return_counts, dim=dim)
    values, *extras = found if isinstance(found, tuple) else (found,)
    if return_index:
        inverse = extras[0] if return_inverse else extras.pop(0)
        positions = torch.arange(len(inverse), device=x.device)
        first = inverse.new_empty(len(values))
        extras.insert(0, first.scatter_reduce_(0, inverse, positions, "amin", include_self=False))
    return _with_extras(values.transpose(0, axis or 0).contiguous(), extras, index_dtype(dtype))


@op(grad=False, shape=rules.unique)
def unique_consecutive(
    x: Tensor,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    dtype: torch.dtype = "int64",  # type: ignore[assignment]
    name: str | None = None,
) -> Tensor | tuple[Tensor, ...]:
    """The first of each run of equal elements or slices, then as asked: the flat inverse and the runs' lengths."""
    x, dim = _slices(x, axis)
    found = torch.unique_consecutive(x, return_inverse=return_inverse, return_counts=return_counts, dim=dim)
    values, *extras = found if isinstance(found, tuple) else (found,)
    return _with_extras(values.transpose(0, axis or 0).contiguous(), extras, index_dtype(dtype))
