"""Making, comparing and clipping boxes."""

from __future__ import annotations

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from ...._core import errors
from ...._dispatch import op
from ... import rules
from ...detection._boxes import check_shape, common_extents, corners, decode, on_grid
from ..ragged import Ragged, per_row
from ..recording import Declared, level_of, lod_op, same_as

__all__ = [
    "anchor_generator",
    "box_clip",
    "box_decoder_and_assign",
    "density_prior_box",
    "iou_similarity",
    "polygon_box_transform",
]


@op(method=False, grad=False, shape=rules.signature("_ _ h w -> h w f() 4, h w f() 4"))
def anchor_generator(
    input: Tensor,
    anchor_sizes: Sequence[float],
    aspect_ratios: Sequence[float],
    variance: Sequence[float],
    stride: Sequence[float],
    offset: float,
) -> tuple[Tensor, Tensor]:
    """Faster R-CNN's anchors in pixels, and their variances: `[H, W, ratios * sizes, 4]`."""
    extents = []
    for ratio in aspect_ratios:
        width = math.floor(math.sqrt(stride[0] * stride[1] / ratio) + 0.5)
        height = math.floor(width * ratio + 0.5)
        extents += [(size / stride[0] * width - 1, size / stride[1] * height - 1) for size in anchor_sizes]
    pitch, shapes = input.new_tensor(stride), input.new_tensor(extents)
    return on_grid(input, lambda cells: corners(cells * pitch + offset * (pitch - 1), shapes), variance)


@op(method=False, grad=False, shape=rules.signature("_ _ h w -> h w f() 4, h w f() 4"))
def density_prior_box(
    input: Tensor,
    image: Tensor,
    densities: Sequence[int],
    fixed_sizes: Sequence[float],
    fixed_ratios: Sequence[float],
    variance: Sequence[float],
    clip: bool,
    steps: Sequence[float],
    offset: float,
) -> tuple[Tensor, Tensor]:
    """Prior boxes on a grid of `density` by `density` places in each cell, in shares of the image."""
    check_shape(input, "input", "N", "C", "H", "W")
    height, width = image.shape[2:]
    strides = steps if all(steps) else (width / input.shape[3], height / input.shape[2])
    span, layout = int(sum(strides) / 2), []
    for size, density in zip(fixed_sizes, densities):
        shifts = [(place + 0.5) * (span // density) - span / 2 for place in range(density)]
        for root in map(math.sqrt, fixed_ratios):
            layout += [(across, down, size * root, size / root) for down in shifts for across in shifts]
    moves, extents = input.new_tensor(layout).split(2, 1)

    def boxes_at(cells: Tensor) -> Tensor:
        boxes = corners((cells + offset) * input.new_tensor(strides) + moves, extents)
        near, far = (boxes / input.new_tensor([width, height] * 2)).split(2, -1)
        return torch.cat([near.clamp(0, 1 if clip else None), far.clamp(0 if clip else None, 1)], -1)

    return on_grid(input, boxes_at, variance)


@op(method=False, grad=False, shape=rules.same)
def polygon_box_transform(input: Tensor) -> Tensor:
    """EAST's offsets as coordinates: channels alternate between x and y, and a cell is 4 pixels wide."""
    check_shape(input, "input", "N", "C", "H", "W")
    if input.shape[1] % 2:
        raise errors.invalid_argument(f"The channels must be pairs of x and y, but there are {input.shape[1]}.")
    along = [4 * torch.arange(count, device=input.device).to(input) for count in (input.shape[3], input.shape[2])]
    return (torch.stack(torch.meshgrid(along, indexing="xy")) - input.unflatten(1, (-1, 2))).flatten(1, 2)


def similarity(first: Tensor, second: Tensor, pixel: int) -> Tensor:
    """Intersection over union of each pair. Unlike in suppression, boxes less than a pixel apart may overlap."""
    first, second = first.detach(), second.detach()
    width, height = (side.add_(pixel).clamp_(min=0) for side in common_extents(first, second))
    own, other = ((x2 - x1 + pixel) * (y2 - y1 + pixel) for x1, y1, x2, y2 in (first.unbind(1), second.unbind(1)))
    shared = width.mul_(height)
    union = torch.add(own[:, None], other, out=height).sub_(shared)
    return shared.div_(union).nan_to_num_(0, torch.inf, -torch.inf).add_(0)  # The sum turns -0 into 0.


@lod_op(lambda x, y, _: Declared([x.shape[0], y.shape[0]], x.dtype, level_of(x)), grad=False)
def iou_similarity(x: Ragged, y: Tensor, normalized: bool) -> Ragged:
    """The overlap of each box of `x` with each of `y`."""
    check_shape(x.values, "x", "boxes", 4)
    check_shape(y, "y", "boxes", 4)
    return x.holding(similarity(x.values, y, int(not normalized)))


def by_image(x: Ragged) -> Ragged:
    """Rows without LoD belong to one image."""
    return x if x.lod else Ragged.with_lengths(x.values, [len(x.values)])


def clipped(boxes: Tensor, images: Tensor, info: Tensor) -> Tensor:
    """`[rows, boxes, 4]` within their original images. `info` has the height and width after scaling, and the scale."""
    last = (info[:, [1, 0, 1, 0]] / info[:, 2:] + 0.5).floor() - 1
    return torch.minimum(boxes, last.index_select(0, images)[:, None]).clamp_(min=0)


@lod_op(same_as, grad=False)
def box_clip(boxes: Ragged, info: Tensor) -> Ragged:
    """Each image's boxes, within that image at its original scale."""
    rows = boxes.values.flatten(1).unflatten(1, (-1, 4))
    return boxes.holding(clipped(rows, by_image(boxes).owners, info).view_as(boxes.values))


@op(method=False, grad=False, shape=lambda prior_box, target_box: [(prior_box[0], target_box[1]), prior_box])
def box_decoder_and_assign(
    prior_box: Tensor, prior_box_var: Tensor, target_box: Tensor, box_score: Tensor, box_clip: float
) -> tuple[Tensor, Tensor]:
    """Each prior decoded for every class, and the box of its best class other than the background."""
    boxes = decode(prior_box[:, None], target_box.unflatten(1, (-1, 4)), 1, prior_box_var.flatten()[:4], box_clip)
    if box_score.shape[1] == 1:
        return boxes.flatten(1), prior_box.clone()
    return boxes.flatten(1), boxes.take_along_dim(per_row(box_score[:, 1:].argmax(1) + 1, boxes), 1)[:, 0]
