"""The geometry of polygons, each given as the x and y of one corner after another."""

from __future__ import annotations

import torch
from torch import Tensor

from ._boxes import common_extents, finite_overlaps, overlaps

SIZES = (8, 16, 24, 32)
_PAIRS_AT_ONCE = 4096


def _edges(polygons: Tensor) -> tuple[Tensor, ...]:
    """The x and y at which each edge starts, and those at which it ends."""
    corners = polygons.double().unflatten(-1, (-1, 2))
    return *corners.unbind(-1), *corners.roll(-1, -2).unbind(-1)


def _area(polygons: Tensor) -> Tensor:
    x0, y0, x1, y1 = _edges(polygons)
    return (x0 * y1 - x1 * y0).sum(-1).abs() / 2


def _shared_area(first: Tensor, second: Tensor) -> Tensor:
    """A polygon is the signed sum of the regions below its edges, and two such regions share the lower one.

    Of `min(a, b) = (a + b - |a - b|) / 2`, only the last term is left after that sum.
    """
    ours, theirs = [one[:, :, None] for one in _edges(first)], [one[:, None] for one in _edges(second)]
    left = torch.maximum(*(torch.minimum(x0, x1) for x0, _, x1, _ in (ours, theirs)))
    right = torch.minimum(*(torch.maximum(x0, x1) for x0, _, x1, _ in (ours, theirs)))

    def gap(x: Tensor) -> Tensor:
        return torch.sub(*(y0 + (x - x0) * (y1 - y0) / (x1 - x0) for x0, y0, x1, y1 in (ours, theirs)))

    start, end = gap(left), gap(right)
    spread = start.abs() + end.abs()
    mean_gap = torch.where(start * end < 0, (start.square() + end.square()) / spread, spread) / 2
    signs = (ours[2] - ours[0]).sign() * (theirs[2] - theirs[0]).sign()
    return torch.where(right > left, signs * mean_gap * (right - left), 0).sum((1, 2)).abs() / 2


def row_overlaps(first: Tensor, second: Tensor, pixel: int) -> Tensor:
    """Intersection over union of the two boxes in each row, or of the polygons, for which `pixel` does not count."""
    if first.shape[-1] == 4:
        return overlaps(first[:, None], second[:, None], pixel).flatten()
    shared = _shared_area(first, second)
    return (shared / (_area(first) + _area(second) - shared)).nan_to_num(0).to(first.dtype)


def shape_overlaps(first: Tensor, second: Tensor, pixel: int, undefined: float) -> Tensor:
    """`finite_overlaps` of `[batch, n, size]` and `[batch, m, size]`, which may be polygons."""
    if first.shape[-1] == 4:
        return finite_overlaps(first, second, pixel, undefined)
    bounds = (torch.cat(one.unflatten(-1, (-1, 2)).aminmax(dim=-2), -1) for one in (first, second))
    is_near = torch.minimum(*common_extents(*bounds)) > 0
    found = first.new_zeros(is_near.shape)
    for pairs in is_near.nonzero().split(_PAIRS_AT_ONCE):
        batch, ours, theirs = pairs.unbind(1)
        found[batch, ours, theirs] = row_overlaps(first[batch, ours], second[batch, theirs], pixel)
    return found


def contains(polygons: Tensor, x: Tensor, y: Tensor, margin: float) -> Tensor:
    """For each polygon, which of its row of points lie inside it or on its outline."""
    (x0, y0, x1, y1), x, y = (one[:, None].to(x) for one in _edges(polygons)), x[..., None], y[..., None]
    is_level, crossing = (y0 - y1).abs() < margin, (y - y0) * (x1 - x0) / (y1 - y0) + x0

    def between(value: Tensor, one: Tensor, other: Tensor) -> Tensor:
        return (value > torch.minimum(one, other) - margin) & (value < torch.maximum(one, other) + margin)

    on_edge = torch.where(is_level, between(x, x0, x1), (crossing - x).abs() < margin) & between(y, y0, y1)
    passes = ~is_level & between(y, y0, y1) & (y >= torch.minimum(y0, y1) + margin) & (crossing - x > margin)
    return on_edge.any(-1) | (passes.sum(-1) % 2 == 1)
