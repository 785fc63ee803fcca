"""Paddle's conventions for axes."""

from __future__ import annotations

from torch import Tensor

from .._core import errors
from .._dispatch import Axes


def check_axis(axis: int, rank: int) -> int:
    """The axis counted from the front. A 0-D tensor takes 0 and -1."""
    span = max(rank, 1)
    if not -span <= axis < span:
        raise errors.invalid_argument(f"The axis must be in [{-span}, {span}), but received {axis}.")
    return axis % span


def reduced_axes(x: Tensor, axis: Axes) -> list[int]:
    """The axes that a reduction runs over: None and an empty list both mean all."""
    if isinstance(axis, int):
        return [axis]
    return list(axis or range(x.ndim))
