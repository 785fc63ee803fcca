"""Index tensors in the form that torch's fast kernels take."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from .._core import errors
from .._core.tensor import describe

Refusal = Callable[[str], Exception]

_FEW = 64  # Python scans this many numbers faster than torch starts a reduction.


def _extremes(index: Tensor) -> tuple[int, int]:
    if index.numel() > _FEW:
        low, high = index.aminmax()
        return int(low), int(high)
    values = index.flatten().tolist()
    return min(values), max(values)


def are_within(index: Tensor, size: int) -> bool:
    """Whether all of an index that is not empty lies in `[0, size)`."""
    low, high = _extremes(index)
    return low >= 0 and high < size


def positions(index: Tensor, size: int, refusal: Refusal = errors.invalid_argument) -> Tensor:
    """The index as int64, counted from the front of an axis: most of torch's kernels refuse negative positions."""
    if index.dtype is not torch.int64:
        if index.dtype is not torch.int32:
            raise errors.invalid_argument(f"An index must be int32 or int64, but got {describe(index)}.")
        index = index.long()
    # Reading values would stall a GPU or break a compiled graph. There, torch's kernels check the range.
    if index.is_cpu and not torch.compiler.is_compiling() and index.numel():
        low, high = _extremes(index)
        if low < -size or high >= size:
            raise refusal(f"An index must be in [{-size}, {size}), but got {low if low < -size else high}.")
        if low >= 0:
            return index
    return torch.where(index < 0, index + size, index)


def merged_positions(sizes: Sequence[int], indices: Sequence[Tensor], refusal: Refusal) -> Tensor:
    """Positions on several axes, as positions on the one axis that these merge into."""
    merged = positions(indices[0], sizes[0], refusal)
    for size, index in zip(sizes[1:], indices[1:]):
        inner = positions(index, size, refusal)
        merged = inner.add(merged, alpha=size)
        if not (inner.is_cpu or inner.is_meta):  # Unchecked, it would spill into the next row. Past the end, it fails.
            merged = merged.masked_fill((inner < 0) | (inner >= size), math.prod(sizes))
    return merged


def spans(starts: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """Every position in the ranges that begin at `starts`: the number of its range, and the position."""
    owners = torch.repeat_interleave(lengths)
    shifts = (starts + lengths - lengths.cumsum(0)).index_select(0, owners)
    return owners, shifts.add_(torch.arange(owners.shape[0], device=owners.device))
