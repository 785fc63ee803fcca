"""Mask R-CNN's targets: the polygons of true objects, drawn into the proposals that match them."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ...._core import era, errors
from ..._positions import spans
from ...detection._boxes import overlaps
from ...elementwise._shared import round_halves_away
from ..ragged import Ragged
from ..recording import Declared, lod_op

__all__ = ["generate_mask_labels"]

_FINE = 5  # COCO traces an outline on a grid that is this much finer than the mask.


def _crossings(starts: Tensor, ends: Tensor, size: int) -> tuple[Tensor, Tensor]:
    """For each edge on the fine grid and each column of the mask: whether it is crossed, and from which row on."""
    extents = (ends - starts).abs()
    is_steep = extents[:, :1] < extents[:, 1:]
    is_backward = torch.where(is_steep, starts[:, 1:] > ends[:, 1:], starts[:, :1] > ends[:, :1])
    (x, y), (last_x, last_y) = (ends.where(is_end, starts).split(1, 1) for is_end in (is_backward, ~is_backward))
    middles = torch.arange(size, device=starts.device) * _FINE + _FINE // 2
    is_crossed = (x.minimum(last_x) <= middles) & (middles < x.maximum(last_x))
    rise, run = (last_y - y) / (last_x - x), (last_x - x) / (last_y - y)
    shallow = torch.minimum(*((y + rise * (middles + step - x) + 0.5).trunc() for step in (0, 1)))
    steps = ((middles + 0.5 - x) / run).round()
    has_crossed = ((x + run * steps + 0.5).floor() > middles) == (run > 0)
    heights = torch.where(is_steep, y + steps - has_crossed.int(), shallow).where(is_crossed, 0)
    return is_crossed, ((heights + 0.5) / _FINE - 0.5).clamp(0, size).ceil().long()


def _drawn(points: Tensor, first: Tensor, counts: Tensor, boxes: Tensor, size: int) -> Tensor:
    """`[polygons, size, size]`: each run of `points` as a filled polygon, seen through its own box."""
    owners = torch.repeat_interleave(counts)
    corners, extents = boxes[owners, :2], (boxes[:, 2:] - boxes[:, :2]).clamp(min=1)[owners]
    fine = ((points[spans(first, counts)[1]] - corners) * size / extents).double() * _FINE
    starts = round_halves_away(fine) if era.MASK_CORNERS_ROUND_AWAY else (fine + 0.5).trunc()
    following, ends = torch.arange(1, len(starts) + 1, device=points.device), counts.cumsum(0)
    following[ends - 1] = ends - counts
    is_crossed, rows = _crossings(starts, starts[following], size)
    flips = counts.new_zeros(len(counts), size + 1, size)
    flips.index_put_((owners[:, None], rows, torch.arange(size, device=points.device)), is_crossed.long(), True)
    return flips.cumsum(1)[:, :size] % 2


def _declared(rois: Any, *others: Any) -> tuple[Declared, ...]:
    classes, size = others[-2:]
    return (
        Declared([-1, 4], rois.dtype, 1),
        Declared([-1, 1], "int32", 1),
        Declared([-1, classes * size**2], "int32", 1),
    )


@lod_op(_declared, grad=False)
def generate_mask_labels(
    rois: Ragged,
    labels: Tensor,
    gt_classes: Ragged,
    is_crowd: Tensor,
    outlines: Ragged,
    im_info: Tensor,
    classes: int,
    size: int,
) -> tuple[Ragged, ...]:
    """The foreground proposals, their places in their images, and masks that are -1 for all classes but their own.

    `outlines` nests points in polygons, objects and images. An image with no foreground keeps its first proposal.
    """
    if len(outlines.lod) != 3:
        raise errors.invalid_argument(f"gt_segms must have 3 levels of LoD, but has {len(outlines.lod)}.")
    points, labels = outlines.values, labels.flatten().long()
    first_polygons, first_points = (labels.new_tensor(level) for level in outlines.lod[1:])
    objects = torch.repeat_interleave(first_points[first_polygons].diff())[:, None].expand(-1, 2)
    blank = points.new_zeros(len(first_polygons) - 1, 2)
    bounds = torch.hstack([blank.scatter_reduce(0, objects, points, to, include_self=False) for to in ("amin", "amax")])

    has_foreground = rois.owners[labels > 0].bincount(minlength=rois.count) > 0
    is_kept = (labels > 0) | ((rois.positions == 0) & ~has_foreground[rois.owners])
    images, labels = rois.owners[is_kept], labels[is_kept]
    boxes = rois.values[is_kept] / im_info[images, 2:3]
    is_object = (gt_classes.values.flatten() > 0) & (is_crowd.flatten() == 0)
    matches = overlaps(boxes, bounds, 1).where(is_object & (images[:, None] == gt_classes.owners), -1).argmax(1)

    counts = first_polygons.diff()[matches]
    owners, polygons = spans(first_polygons[matches], counts)
    drawn = _drawn(points, first_points[polygons], first_points.diff()[polygons], boxes[owners], size)
    masks = drawn.new_zeros(len(boxes), size, size).index_add(0, owners, drawn).clamp(max=1).flatten(1)
    is_own = (labels[:, None] == torch.arange(classes, device=labels.device)) & (labels[:, None] > 0)
    targets = masks.int()[:, None].where(is_own[..., None], -1).flatten(1)
    lengths = images.bincount(minlength=rois.count)
    results = boxes * im_info[images, 2:3], rois.positions[is_kept, None].int(), targets
    return tuple(Ragged.with_lengths(one, lengths) for one in results)
