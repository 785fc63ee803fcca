"""Reductions over axes."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._dispatch import Axes, op
from .._axes import reduced_axes

__all__ = ["mean", "sum"]


@op(out=True)
def sum(
    x: Tensor, axis: Axes = None, dtype: torch.dtype | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The sum over `axis`, or over everything."""
    return x.sum(reduced_axes(x, axis), keepdim, dtype=dtype)


@op(out=True)
def mean(x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The mean over `axis`, or over everything."""
    return x.mean(reduced_axes(x, axis), keepdim)
