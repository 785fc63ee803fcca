"""Counting elements into bins."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules

__all__ = ["bincount", "histogram", "histogram_bin_edges", "histogramdd"]


@op(grad=False, shape=rules.counts)
def bincount(x: Tensor, weights: Tensor | None = None, minlength: int = 0, name: str | None = None) -> Tensor:
    """How often each non-negative integer occurs in a vector, or the sum of its weights."""
    if x.dtype not in (torch.int32, torch.int64):
        raise TypeError(f"bincount counts int32 or int64, but received {describe(x)}")
    return x.bincount(None if weights is None else weights.detach(), minlength)


def _totals(bins: Tensor, count: int, weights: Tensor | None) -> Tensor:
    """The number or weight of the elements in each bin. Those in bin `count` lie outside the range."""
    amounts = bins.new_ones(()).expand(bins.shape) if weights is None else weights.reshape(bins.shape)
    return amounts.new_zeros(count + 1).scatter_add_(0, bins, amounts)[:count]


def _check_bins(bins: int, low: float, high: float) -> None:
    if bins < 1 or not low <= high or math.isinf(high - low):
        raise errors.invalid_argument(f"A histogram cannot have {bins} bins from {low} to {high}.")


@op(grad=False, shape=rules.histogram)
def histogram(
    input: Tensor,
    bins: int = 100,
    min: float = 0.0,
    max: float = 0.0,
    weight: Tensor | None = None,
    density: bool = False,
    name: str | None = None,
) -> Tensor:
    """The counts in equal bins from `min` to `max`, or over the data's range if those two are equal."""
    _check_bins(bins, min, max)
    if weight is not None and weight.shape != input.shape:
        raise errors.invalid_argument(f"weight is {describe(weight)}, which does not fit {describe(input)}.")
    values = input.detach().reshape(-1)
    low, high = torch.tensor([min, max], dtype=torch.float64).to(values.dtype)  # Integer data truncates its bounds.
    if low == high and len(values):
        low, high = values.aminmax()
    values, low, high = (
        part.to(values.device, torch.float32 if values.dtype is torch.float32 else torch.float64)
        for part in (values, low, high)
    )
    margin = (low == high).to(low.dtype)
    low, high = low - margin, high + margin
    positions = (values - low).mul_(bins).div_(high - low).clamp_(max=bins - 1)
    positions.masked_fill_(values.clamp(low, high) != values, bins)  # Also NaN.
    totals = _totals(positions.long(), bins, None if weight is None else weight.detach().float())
    return (totals / (totals.sum() * (high - low) / bins)).float() if density else totals


@op(grad=False, shape=rules.signature("... -> f()"))
def histogram_bin_edges(
    input: Tensor, bins: int = 100, min: float = 0.0, max: float = 0.0, name: str | None = None
) -> Tensor:
    """The float32 edges of equal bins from `min` to `max`, or over the data's range if both are zero."""
    _check_bins(bins, min, max)
    given = torch.tensor([min, max], dtype=torch.float32, device=input.device)
    low, high = input.detach().aminmax() if min == max == 0 else given
    margin = (low == high) * 0.5
    return torch.linspace(low - margin, high + margin, bins + 1, dtype=torch.float32, device=input.device)


def _edges_by_axis(
    points: Tensor, bins: int | Sequence[int] | Sequence[Tensor], ranges: Sequence[float] | None
) -> list[Tensor]:
    width = points.shape[1]
    wanted: list[Any] = [bins] * width if isinstance(bins, int) else list(bins)
    if len(wanted) != width or not (ranges is None or len(ranges) == 2 * width):
        raise AssertionError(f"Points of {width} coordinates need {width} bins and {2 * width} bounds in ranges.")
    if ranges is None:
        bounds = torch.stack(points.aminmax(dim=0), 1)
    else:
        bounds = torch.tensor(ranges, dtype=points.dtype, device=points.device).reshape(width, 2)
    return [
        given.to(points)
        if isinstance(given, Tensor)
        else torch.linspace(low, high, given + 1, dtype=points.dtype, device=points.device)
        for given, (low, high) in zip(wanted, bounds)
    ]


@op(grad=False, shape=rules.histograms)
def histogramdd(
    x: Tensor,
    bins: int | Sequence[int] | Sequence[Tensor] = 10,
    ranges: Sequence[float] | None = None,
    density: bool = False,
    weights: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, list[Tensor]]:
    """The histogram of points whose coordinates lie along the last axis, and its edges. `bins` may be the edges."""
    if x.ndim < 2 or not (weights is None or (weights.shape == x.shape[:-1] and weights.dtype is x.dtype)):
        raise AssertionError(f"histogramdd needs two or more axes, and one weight per point; x is {describe(x)}")
    points = x.detach().flatten(0, -2)  # torch.histogramdd runs on the CPU only.
    edges = _edges_by_axis(points, bins, ranges)
    shape = [len(edge) - 1 for edge in edges]
    cells = torch.zeros(len(points), dtype=torch.int64, device=x.device)
    inside = torch.ones_like(cells, dtype=torch.bool)
    for column, edge, size in zip(points.T.contiguous(), edges, shape):
        cells = cells * size + torch.bucketize(column, edge[1:-1], right=True)
        inside &= (column >= edge[0]) & (column <= edge[-1])
    count = math.prod(shape)
    totals = _totals(cells.where(inside, count), count, weights).to(x.dtype).reshape(shape)
    if density:
        volumes = functools.reduce(lambda product, edge: product[..., None] * edge.diff(), edges, x.new_ones(()))
        totals = totals / totals.sum() / volumes
    return totals, edges
