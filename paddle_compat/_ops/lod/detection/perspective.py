"""Quadrilaterals of an image, straightened into rectangles."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ...detection._polygons import contains
from ...elementwise._shared import round_halves_away
from ..ragged import Ragged
from ..recording import Declared, lod_op

__all__ = ["roi_perspective_transform"]

# Paddle takes coordinates that are this near for equal.
_MARGIN = 1e-4


def _transforms(quads: Tensor, height: int, width: int) -> Tensor:
    """For each quadrilateral, the map from the result's pixels. It keeps its proportions as far as `width` allows."""
    corners = quads.view(-1, 4, 2)
    (first, second, third, fourth), sides = corners.unbind(1), (corners - corners.roll(-1, 1)).norm(dim=2)
    rows = max(height, 2) - 1
    columns = round_halves_away((sides[:, 0] + sides[:, 2]) * rows / (sides[:, 1] + sides[:, 3]))
    columns = columns.nan_to_num(0, 0, 0).clamp(1, max(width, 2) - 1)[:, None]

    def cross(one: Tensor, other: Tensor) -> Tensor:
        return one[:, :1] * other[:, 1:] - other[:, :1] * one[:, 1:]

    up, back, skew = second - third, fourth - third, first - second + third - fourth
    across, down = (cross(*pair) / (cross(up, back) + 1e-5) for pair in ((skew, back), (up, skew)))
    by_column = torch.cat([second - first + across * second, across], 1) / columns
    by_row = torch.cat([fourth - first + down * fourth, down], 1) / rows
    return torch.stack([by_column, by_row, torch.cat([first, torch.ones_like(down)], 1)], 2)


def _declared(x: Any, quads: Any, height: int, width: int, scale: float) -> tuple[Declared, ...]:
    count = quads.shape[0]
    return (
        Declared([count, x.shape[1], height, width], x.dtype, 1),
        Declared([count, 1, height, width], "int32"),
        Declared([count, 9], x.dtype),
    )


@lod_op(_declared)
def roi_perspective_transform(x: Tensor, quads: Ragged, height: int, width: int, scale: float) -> tuple[Any, ...]:
    """Bilinear samples of each quadrilateral, a mask of those that lie in it and in the image, and its 3 by 3 map."""
    outlines, last = quads.values.detach() * scale, x.new_tensor(x.shape[:1:-1]) - 1
    maps = _transforms(outlines, height, width)
    rows, columns = torch.cartesian_prod(*(torch.arange(size).to(x) for size in (height, width))).T
    mapped = torch.stack([columns, rows, torch.ones_like(rows)], 1) @ maps.mT
    points = mapped[..., :2] / mapped[..., 2:]
    is_seen = ((points >= _MARGIN - 0.5) & (points <= last + 0.5 - _MARGIN)).all(2)
    mask = is_seen & contains(outlines, points[..., 0], points[..., 1], _MARGIN)
    points = torch.minimum(points.where(mask[..., None], 0).clamp(min=0), last)
    (left, top), (right, bottom) = points.floor().long().unbind(2), points.ceil().long().unbind(2)
    across, down = (points - points.floor()).split(1, 2)
    pixels, images = x.movedim(1, 3), quads.owners[:, None]
    upper, lower = (pixels[images, row, left].lerp(pixels[images, row, right], across) for row in (top, bottom))
    samples = (upper.lerp(lower, down) * mask[..., None]).mT.unflatten(2, (height, width)).contiguous()
    return quads.holding(samples), mask.view(-1, 1, height, width).int(), maps.flatten(1)
