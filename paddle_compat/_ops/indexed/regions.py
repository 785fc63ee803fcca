"""Copies of a tensor with one slice, range or diagonal replaced."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from ..._core.tensor import describe
from ..._dispatch import Number, inplace, op
from .. import rules
from .._writing import scalar_for
from ..manipulation.windows import as_subscript
from ..subscript import setitem
from ._operands import same_dtype

__all__ = ["diagonal_scatter", "select_scatter", "slice_scatter"]


@op(shape=rules.update)
def select_scatter(x: Tensor, values: Tensor, axis: int, index: int, name: str | None = None) -> Tensor:
    """Replace the slice at one position along an axis."""
    if values.shape != x.select(axis, index).shape:
        raise RuntimeError(f"{describe(values)} is not the shape of a slice of {describe(x)} along axis {axis}.")
    result = x.clone()
    result.select(axis, index).copy_(values)
    return result


@op(shape=rules.update)
def slice_scatter(
    x: Tensor,
    value: Tensor,
    axes: Sequence[int],
    starts: Sequence[int],
    ends: Sequence[int],
    strides: Sequence[int],
    name: str | None = None,
) -> Tensor:
    """Replace what `strided_slice` would take by `value`, which is broadcast."""
    return setitem.kernel(x, as_subscript(x, axes, starts, ends, strides), value)


@op(shape=rules.update)
def diagonal_scatter(
    x: Tensor, y: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None
) -> Tensor:
    """Replace what `diagonal` would take by `y`, which gets no gradient."""
    result = x.clone()
    diagonal = result.diagonal(offset, axis1, axis2)
    if y.shape != diagonal.shape:
        raise AssertionError(f"y must have the diagonal's shape {list(diagonal.shape)}, but got {describe(y)}.")
    diagonal.copy_(same_dtype(x, y.detach()))
    return result


@op(shape=rules.update)
def fill_diagonal_tensor(
    x: Tensor, y: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1, name: str | None = None
) -> Tensor:
    """`diagonal_scatter`, with other names for the axes."""
    return diagonal_scatter.kernel(x, y, offset, dim1, dim2)


@op(method=False, shape=rules.same)
def fill_diagonal(x: Tensor, value: Number, offset: int = 0, wrap: bool = False, name: str | None = None) -> Tensor:
    """Set the main diagonal, moved `offset` along the last axis. With `wrap` it starts again in a tall matrix."""
    if x.ndim < 2:
        raise AssertionError(f"A diagonal needs two or more axes, but got {describe(x)}.")
    result = x.clone(memory_format=torch.contiguous_format)
    width = x.shape[1]
    end = x.numel() if wrap or x.ndim > 2 else min(x.numel(), width * width)
    flat = torch.arange(0, end, sum(result.stride()), device="cpu")
    column = flat % max(width, 1) + offset
    flat = flat[(column >= 0) & (column < width)] + offset
    return result.view(-1).index_put_((flat.to(x.device),), scalar_for(x, value)).view(x.shape)


fill_diagonal_ = inplace(fill_diagonal, "fill_diagonal_")
fill_diagonal_tensor_ = inplace(fill_diagonal_tensor)
