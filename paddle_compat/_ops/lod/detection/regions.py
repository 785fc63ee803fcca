"""Pooling the boxes of each image into grids of bins."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ...detection._boxes import check_shape, image_of_each
from ...detection.regions import _bins
from ...elementwise._shared import round_halves_away
from ..ragged import Ragged
from ..recording import Declared, lod_op

__all__ = ["boxes_per_image", "deformable_roi_pooling", "prroi_pool"]


@lod_op(lambda x, _: Declared([x.shape[0]], "int64"), grad=False)
def boxes_per_image(x: Tensor, boxes: Ragged) -> Tensor:
    """The lengths of the boxes' sequences, as the ops of `paddle.vision` take them."""
    return boxes.lengths


def _tent_areas(edges: Tensor, pixels: int) -> Tensor:
    """`[boxes, bins, pixels]`: the integral over each bin of each pixel's weight in a linear interpolation."""
    distances = (edges[..., None] - torch.arange(pixels, device=edges.device)).clamp(-1, 1)
    return (distances - distances * distances.abs() / 2).diff(dim=1)


@lod_op(lambda x, boxes, counts, size, _: Declared([boxes.shape[0], x.shape[1], *size], x.dtype))
def prroi_pool(x: Tensor, boxes: Tensor, counts: Tensor, size: Sequence[int], scale: float) -> Tensor:
    """The exact mean over each bin of the bilinear interpolation of `x`. The boxes get a gradient too."""
    check_shape(boxes, "rois", "boxes", 4)
    image_of_each(boxes, counts, len(x))
    near = boxes[:, :2].flip(1) * scale
    pitch = (boxes[:, 2:].flip(1) * scale - near).clamp(min=0) / near.new_tensor(size)
    down, across = (
        _tent_areas(near[:, axis, None] + pitch[:, axis, None] * torch.arange(size[axis] + 1).to(x), x.shape[2 + axis])
        for axis in (0, 1)
    )
    # One product for each image, since indexing `x` by box would copy it for each.
    shares = zip(x, down.split(counts.tolist()), across.split(counts.tolist()))
    integrals = torch.cat([torch.einsum("chw,rih,rjw->rcij", *share) for share in shares])
    areas = pitch.prod(1)[:, None, None, None]
    return integrals / torch.where(areas > 0, areas, 1)


def _pooled(x: Any, boxes: Any, counts: Any, shifts: Any, shape: Sequence[int], *_: Any) -> list[Declared]:
    return [Declared([boxes.shape[0], *shape], x.dtype)] * 2


@lod_op(_pooled)
def deformable_roi_pooling(
    x: Tensor,
    boxes: Tensor,
    counts: Tensor,
    shifts: Tensor | None,
    shape: Sequence[int],
    scale: float,
    groups: Sequence[int],
    parts: Sequence[int],
    samples: int,
    shift_scale: float,
) -> list[Tensor]:
    """The mean of bilinear samples in each bin, moved by its part's shift, and their number. Pairs are (y, x)."""
    kinds = 1 if shifts is None else shifts.shape[1] // 2  # Each kind of channel has its own shifts.
    bins, grid = _bins(shape[1:], x), torch.tensor(shape[1:], device=x.device)
    near, far = round_halves_away(boxes.detach()).view(-1, 2, 2).flip(2)[:, None, None, None].unbind(-2)
    extents = ((far + 1 - near) * scale).clamp(min=0.1)
    starts = near * scale - 0.5 + bins * extents / grid  # [boxes, kinds, height, width, 2]
    if shifts is not None:
        part = bins * grid.new_tensor(parts) // grid
        moves = shifts[:, :, part[..., 0], part[..., 1]].unflatten(1, (-1, 2)).movedim(2, -1).flip(-1)
        starts = starts + moves * shift_scale * extents
    points = starts[..., None, :] + _bins(samples, x).view(-1, 2) * (extents / grid / samples)[..., None, :]
    last = x.new_tensor(x.shape[2:]) - 1
    counts_in = ((points >= -0.5) & (points <= last + 0.5)).all(-1)
    points = torch.minimum(points.clamp(min=0), last)
    group = bins * grid.new_tensor(groups) // grid
    # A row of the table has the channels that share an image, a kind, a group and a pixel.
    cells, width = groups[0] * groups[1], shape[0] // kinds
    table = x[:, : shape[0] * cells].unflatten(1, (kinds, width, cells)).movedim(2, -1).reshape(-1, width)
    planes = image_of_each(boxes, counts, len(x))[:, None] * kinds + torch.arange(kinds, device=x.device)
    planes = (planes[..., None, None] * cells + group[..., 0] * groups[1] + group[..., 1])[..., None]
    downs, acrosses = (
        [(along.floor().long(), 1 - along.frac()), (along.ceil().long(), along.frac())] for along in points.unbind(-1)
    )
    corners = [
        ((planes * x.shape[2] + row) * x.shape[3] + column, down * across * counts_in)
        for (row, down), (column, across) in itertools.product(downs, acrosses)
    ]
    rows, shares = (torch.cat(parts, -1).flatten(0, 3) for parts in zip(*corners))
    bags = F.embedding_bag(rows, table.contiguous(), mode="sum", per_sample_weights=shares.to(x.dtype))
    sums = bags.view(len(boxes), kinds, *shape[1:], width).movedim(-1, 2)
    taken = counts_in.sum(-1)[:, :, None].to(sums).expand_as(sums)
    return [(sums / taken.clamp(min=1)).flatten(1, 2), taken.flatten(1, 2)]
