"""Paddle's rules for indices and for the values that they place."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from .._positions import Refusal, merged_positions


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
    columns = coordinates.unbind(-1)
    if not columns:
        return x[None], coordinates.new_zeros(coordinates.shape[:-1].numel(), dtype=torch.int64)
    return x.flatten(0, len(columns) - 1), merged_positions(x.shape, columns, refusal).flatten()


def same_dtype(x: Tensor, values: Tensor) -> Tensor:
    """`values`, which torch might convert and Paddle refuses to."""
    if values.dtype is not x.dtype:
        raise errors.invalid_argument(f"{describe(values)} cannot be written into {describe(x)}.", "Use astype.")
    return values
