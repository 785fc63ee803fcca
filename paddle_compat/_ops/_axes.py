"""Paddle's conventions for axes."""

from __future__ import annotations

import math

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


def reduced_count(x: Tensor, axis: Axes) -> int:
    """How many elements a reduction combines into each result."""
    return math.prod(x.shape[check_axis(one, x.ndim)] for one in reduced_axes(x, axis)) if x.ndim else 1


def as_rows(x: Tensor, axis: Axes, keepdim: bool) -> tuple[Tensor, list[int]]:
    """`x` with the reduced axes merged into one last axis, and the reduction's shape: for one-axis kernels."""
    axes = [check_axis(one, x.ndim) for one in reduced_axes(x, axis)]
    if len(set(axes)) != len(axes):
        raise errors.invalid_argument(f"An axis is given twice in {axis}.")
    if x.ndim == 0:
        return x.reshape(1), []
    kept = [one for one in range(x.ndim) if one not in axes]
    sizes = [x.shape[one] for one in kept]
    rows = x.permute(*kept, *axes).reshape(*sizes, reduced_count(x, axes))
    return rows, [1 if one in axes else size for one, size in enumerate(x.shape)] if keepdim else sizes
