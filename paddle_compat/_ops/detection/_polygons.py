"""The geometry of polygons, each given as the x and y of one corner after another."""

from __future__ import annotations

import torch
from torch import Tensor

from ._boxes import columns, common_extents, paired_overlaps

SIZES = (8, 16, 24, 32)
_PAIRS_AT_ONCE = 1024


def _edges(polygons: Tensor) -> tuple[Tensor, ...]:
    """The x and y at which each edge starts, and those at which it ends: `[edges, ...]` from `[size, ...]`."""
    corners = polygons.to(torch.float64, memory_format=torch.contiguous_format).unflatten(0, (-1, 2))
    return *corners.unbind(1), *corners.roll(-1, 0).unbind(1)


def _overlaps(first: Tensor, second: Tensor) -> Tensor:
    """Intersection over union of the two polygons in each column.

    A polygon is the signed sum of the regions below its edges, and two such regions share the lower one.
    Of `min(a, b) = (a + b - |a - b|) / 2`, only the last term is left after that sum.
    """
    x0, y0, x1, y1 = _edges(torch.stack([first, second], 1))
    runs, areas = x1 - x0, (x0 * y1 - x1 * y0).sum(0).abs_().sum(0)
    lines = torch.minimum(x0, x1), torch.maximum(x0, x1), x0, y0, ((y1 - y0) / runs).nan_to_num_(0, 0, 0), runs.sign()
    ours, theirs = torch.stack(lines).unbind(2)
    low, high, x, y, slope, sign = ours.unsqueeze(2).unbind()
    other_low, other_high, other_x, other_y, other_slope, other_sign = theirs.unsqueeze(1).unbind()
    left = torch.maximum(low, other_low)
    width = torch.minimum(high, other_high).sub_(left).relu_()
    start = (left - x).mul_(slope).add_(y).sub_(left.sub_(other_x).mul_(other_slope).add_(other_y))
    end = (slope - other_slope).mul_(width).add_(start)
    crossing, spread = (start * end).clamp_(max=0), start.abs_().add_(end.abs_())
    gaps = spread.add_(crossing.div_(spread).nan_to_num_(0), alpha=2)  # Twice the mean distance of the two edges.
    shared = gaps.mul_(width).mul_(sign).mul_(other_sign).sum((0, 1)).abs_() / 2
    return (shared / (areas - shared)).nan_to_num_(0).to(first.dtype)


def row_overlaps(first: Tensor, second: Tensor, pixel: int) -> Tensor:
    """Intersection over union of the two boxes in each row, or of the polygons, for which `pixel` does not count."""
    if first.shape[1] == 4:
        return paired_overlaps(columns(first, pixel), columns(second, pixel), pixel)
    return torch.cat([_overlaps(a.T, b.T) for a, b in zip(first.split(_PAIRS_AT_ONCE), second.split(_PAIRS_AT_ONCE))])


def polygon_overlaps(first: Tensor, second: Tensor) -> Tensor:
    """`[batch, n, m]`: the overlap of each pair from `[size, batch, n]` and `[size, batch, m]`."""
    bounds = (torch.cat(one.unflatten(0, (-1, 2)).aminmax(dim=0)).movedim(0, -1) for one in (first, second))
    is_near = torch.minimum(*common_extents(*bounds)) > 0
    found = first.new_zeros(is_near.shape)
    for pairs in is_near.nonzero().split(_PAIRS_AT_ONCE):
        batch, ours, theirs = pairs.unbind(1)
        found[batch, ours, theirs] = _overlaps(first[:, batch, ours], second[:, batch, theirs])
    return found


def contains(polygons: Tensor, x: Tensor, y: Tensor, margin: float) -> Tensor:
    """For each polygon, which of its row of points lie inside it or on its outline."""
    x0, y0, x1, y1 = (one[..., None].to(x) for one in _edges(polygons.T))
    is_level, crossing = (y0 - y1).abs() < margin, (y - y0) * (x1 - x0) / (y1 - y0) + x0

    def between(value: Tensor, one: Tensor, other: Tensor) -> Tensor:
        return (value > torch.minimum(one, other) - margin) & (value < torch.maximum(one, other) + margin)

    on_edge = torch.where(is_level, between(x, x0, x1), (crossing - x).abs() < margin) & between(y, y0, y1)
    passes = ~is_level & between(y, y0, y1) & (y >= torch.minimum(y0, y1) + margin) & (crossing - x > margin)
    return on_edge.any(0) | (passes.sum(0) % 2 == 1)
