"""Pooling the boxes of each image into grids of bins."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ...._core import errors
from ...detection._bags import weighted_sums
from ...detection._boxes import check_shape, image_of_each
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


def _integrals(image: Tensor, down: Tensor, across: Tensor) -> Tensor:
    lines = (across @ image.flatten(0, 1).T).unflatten(2, image.shape[:2])
    return (lines.flatten(1, 2) @ down.mT).unflatten(1, lines.shape[1:3]).permute(0, 2, 3, 1)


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
    integrals = torch.cat([_integrals(*share) for share in shares])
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
    check_shape(boxes, "rois", "boxes", 4)
    if min(*shape[1:], samples) < 1:
        raise errors.invalid_argument(f"The pooled size {shape[1:]} and sample_per_part {samples} must be positive.")
    corners = round_halves_away(boxes.detach())[:, :, None, None, None]
    bins = [torch.arange(count, device=x.device) for count in shape[1:]]
    bins[0] = bins[0][:, None]
    part, group = ([bins[axis] * split[axis] // shape[1 + axis] for axis in (0, 1)] for split in (parts, groups))

    def along(axis: int) -> tuple[Tensor, Tensor, Tensor]:
        """`[boxes, kinds, height, width, 2 * samples]` pixels and their weights, and how many samples are inside."""
        near, last, count = corners[:, 1 - axis], x.shape[2 + axis] - 1, x.new_full((), shape[1 + axis])
        extent = ((corners[:, 3 - axis] + 1 - near) * scale).clamp(min=0.1)
        start = near * scale - 0.5 + bins[axis] * extent / count
        if shifts is not None:
            start = start + shifts[:, 1 - axis :: 2, part[0], part[1]] * shift_scale * extent
        steps = torch.arange(samples, device=x.device) * (extent / count / x.new_full((), samples))[..., None]
        points = start[..., None] + steps
        is_inside, points = (points >= -0.5) & (points <= last + 0.5), points.clamp(0, last)
        pixels, beyond = torch.cat([points.floor(), points.ceil()], -1).long(), points.frac()
        return pixels, torch.cat([(1 - beyond) * is_inside, beyond * is_inside], -1), is_inside.sum(-1)

    (down, down_shares, tall), (across, across_shares, wide) = along(0), along(1)
    # A row of the table has the channels that share an image, a kind, a group and a pixel.
    cells, width = groups[0] * groups[1], shape[0] // kinds
    table = x[:, : shape[0] * cells].unflatten(1, (kinds, width, cells)).movedim(2, -1).reshape(-1, width)
    planes = image_of_each(boxes, counts, len(x))[:, None] * kinds + torch.arange(kinds, device=x.device)
    planes = (planes[..., None, None] * cells + group[0] * groups[1] + group[1])[..., None]
    rows = ((planes * x.shape[2] + down) * x.shape[3])[..., None] + across[..., None, :]
    shares = down_shares[..., None] * across_shares[..., None, :]
    sums = weighted_sums(table.contiguous(), rows, shares, 4 * samples**2, shape[1:]).unflatten(0, (-1, kinds))
    taken = (tall * wide)[:, :, None].to(sums)
    return [(sums / taken.clamp(min=1)).flatten(1, 2), taken.expand_as(sums).flatten(1, 2)]
