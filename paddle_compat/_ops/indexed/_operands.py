"""Paddle's rules for indices and for the values that they place."""

from __future__ import annotations

from collections.abc import Callable

import torch
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe

Refusal = Callable[[str], Exception]

_FEW = 64  # Python scans this many numbers faster than torch starts a reduction.


def _extremes(index: Tensor) -> tuple[int, int]:
    if index.numel() > _FEW:
        low, high = index.aminmax()
        return int(low), int(high)
    values = index.flatten().tolist()
    return min(values), max(values)


def positions(index: Tensor, size: int, refusal: Refusal = errors.invalid_argument) -> Tensor:
    """The index as int64, counted from the front of an axis: most of torch's kernels refuse negative positions."""
    if index.dtype is not torch.int64:
        if index.dtype is not torch.int32:
            raise errors.invalid_argument(f"An index must be int32 or int64, but got {describe(index)}.")
        index = index.long()
    # Reading values would stall a GPU or break a compiled graph. There, torch's kernels check the range.
    if index.is_cpu and index.numel() and not torch.compiler.is_compiling():
        low, high = _extremes(index)
        if low < -size or high >= size:
            raise refusal(f"An index must be in [{-size}, {size}), but got {low if low < -size else high}.")
        if low >= 0:
            return index
    return torch.where(index < 0, index + size, index)


def axis_size(x: Tensor, axis: int) -> int:
    """The size of the axis that an index runs along."""
    if not -x.ndim <= axis < x.ndim:
        raise errors.out_of_range(f"The axis {axis} is out of range for {describe(x)}.")
    return x.shape[axis]


def as_vector(index: Tensor) -> Tensor:
    """An index of slices, which may also come as a scalar or a column."""
    if index.ndim == 1:
        return index
    if index.shape[1:] not in ((), (1,)) and index.numel():
        raise errors.invalid_argument(f"The index must be a scalar, a vector or a column, but got {describe(index)}.")
    return index.reshape(-1)


def flat_positions(x: Tensor, coordinates: Tensor, refusal: Refusal) -> tuple[Tensor, Tensor]:
    """`x` with the axes that the coordinates address merged into one, and each one's position on that axis."""
    if not coordinates.ndim or coordinates.shape[-1] > x.ndim:
        raise errors.invalid_argument(f"{describe(coordinates)} does not hold coordinates in {describe(x)}.")
    columns = [positions(column, size, refusal) for size, column in zip(x.shape, coordinates.unbind(-1))]
    if not columns:
        return x[None], coordinates.new_zeros(coordinates.shape[:-1].numel(), dtype=torch.int64)
    flat = columns[0]
    for size, column in zip(x.shape[1:], columns[1:]):
        flat = column.add(flat, alpha=size)
    return x.flatten(0, len(columns) - 1), flat.flatten()


def same_dtype(x: Tensor, values: Tensor) -> Tensor:
    """`values`, which torch might convert and Paddle refuses to."""
    if values.dtype is not x.dtype:
        raise errors.invalid_argument(f"{describe(values)} cannot be written into {describe(x)}.", "Use astype.")
    return values
