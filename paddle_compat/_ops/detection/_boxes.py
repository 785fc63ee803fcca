"""Geometry of boxes `[..., (x1, y1, x2, y2)]`. With `pixel` 1, and not with 0, the far corner is in the box."""

from __future__ import annotations

import bisect
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

from ..._core import errors
from ..._core.torch_versions import is_exporting
from .._large import is_large

_BOXES_AT_ONCE = 8192


def check_shape(tensor: Tensor, what: str, *wanted: int | str) -> None:
    """Refuse another rank, or another size where `wanted` has a number."""
    if tensor.ndim != len(wanted) or any(type(size) is int and size != got for size, got in zip(wanted, tensor.shape)):
        layout = ", ".join(map(str, wanted))
        raise errors.invalid_argument(f"The shape of {what} must be [{layout}], but received {list(tensor.shape)}.")


def sizes(boxes: Tensor, pixel: int = 0) -> Tensor:
    return boxes[..., 2:] - boxes[..., :2] + pixel


def area(boxes: Tensor, pixel: int = 0) -> Tensor:
    """Zero for a box whose corners are the wrong way round."""
    left, top, right, bottom = boxes.unbind(-1)  # torch is slow along an axis of two.
    width, height = right - left, bottom - top
    return ((width + pixel) * (height + pixel)).masked_fill(torch.minimum(width, height) < 0, 0)


def corners(centres: Tensor, extents: Tensor, pixel: int = 0) -> Tensor:
    return torch.cat([centres - extents / 2, centres + extents / 2 - pixel], -1)


def common_extents(first: Tensor, second: Tensor) -> tuple[Tensor, Tensor]:
    """The width and height that each pair has in common, which are negative across a gap."""
    left, top, right, bottom = first.movedim(-1, 0).contiguous().unsqueeze(-1)
    other_left, other_top, other_right, other_bottom = second.movedim(-1, 0).contiguous().unsqueeze(-2)
    width = torch.minimum(right, other_right).sub_(torch.maximum(left, other_left))
    return width, torch.minimum(bottom, other_bottom).sub_(torch.maximum(top, other_top))


def overlaps(first: Tensor, second: Tensor, pixel: int = 0) -> Tensor:
    """Intersection over union of each pair, `[..., n, m]`. As in Paddle, it is nan for two empty boxes that touch."""
    width, height = common_extents(first, second)
    apart = torch.minimum(width, height) < 0
    shared = (width + pixel) * (height + pixel)
    union = area(first, pixel).unsqueeze(-1) + area(second, pixel).unsqueeze(-2) - shared
    return (shared / union).masked_fill(apart, 0)


def finite_overlaps(first: Tensor, second: Tensor, pixel: int, undefined: float = 0) -> Tensor:
    """`overlaps` with `undefined` for nan, and no gradient. It needs no mask, which torch applies one by one."""
    first, second = first.detach(), second.detach()
    width, height = common_extents(first, second)
    apart = torch.minimum(width, height).lt_(0)
    shared = width.add_(pixel).mul_(height.add_(pixel)) if pixel else width.mul_(height)
    union = torch.add(area(first, pixel).unsqueeze(-1), area(second, pixel).unsqueeze(-2), out=height).sub_(shared)
    ratios = shared.div_(union).nan_to_num_(undefined)
    return ratios.addcmul_(ratios, apart, value=-1)


def least_decay(overlap: Tensor, suffered: Tensor, sigma: float | None) -> Tensor:
    """Matrix NMS's factor on each row's score, made in `overlap`. A box counts less, the more it has `suffered`."""
    if sigma is None:
        return overlap.sub_(1).div_(suffered - 1).nan_to_num_(1, 1, 1).amin(-1).clamp(max=1)
    return overlap.square_().sub_(suffered.square()).mul_(-sigma).amin(-1).exp().clamp(max=1)


def decode(priors: Tensor, shifts: Tensor, log_scales: Tensor, pixel: int) -> Tensor:
    """The priors, moved by shares of their size and scaled."""
    extents = sizes(priors, pixel)
    return corners(shifts * extents + (priors[..., :2] + extents / 2), log_scales.exp() * extents, pixel)


def image_of_each(boxes: Tensor, counts: Tensor | None, images: int | None = None) -> Tensor:
    """The number of each box's image, from how many boxes each image has. Without counts there is one image."""
    if is_exporting():
        numbers = torch.arange(boxes.shape[0], device=boxes.device)
        return torch.zeros_like(numbers) if counts is None else (numbers[:, None] >= counts.long().cumsum(0)).sum(1)
    if counts is None:
        if images not in (None, 1):
            raise AssertionError(f"boxes_num is needed to share the boxes among {images} images.")
        return boxes.new_zeros(len(boxes), dtype=torch.int64)
    check_shape(counts, "the numbers of boxes", "images" if images is None else images)
    owners = torch.repeat_interleave(counts.to(boxes.device, torch.int64))
    if len(owners) != len(boxes):
        raise errors.invalid_argument(f"The numbers of boxes add up to {len(owners)}, but there are {len(boxes)}.")
    return owners


def group_batches(groups: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
    """Groups of like sizes side by side: their members' positions, and which are not padding. `groups` is sorted."""
    counts = groups.unique_consecutive(return_counts=True)[1]
    starts, (counts, order) = counts.cumsum(0) - counts, counts.sort()
    lengths, stop = counts.tolist(), len(counts)
    while stop:
        longest = lengths[stop - 1]
        shortest = min(longest * 2 // 3, longest - 16)
        start = max(bisect.bisect_left(lengths, shortest), stop - max(_BOXES_AT_ONCE // longest, 1))
        steps, own = torch.arange(longest, device=groups.device), counts[start:stop, None]
        yield starts[order[start:stop], None] + torch.minimum(steps, own - 1), steps < own
        stop = start


def best_first(scores: Tensor, groups: Tensor, most: int = -1) -> Tensor:
    """Positions by group and then by falling score, with at most `most` of a group unless that is negative."""
    if scores.dtype is torch.float32 and groups.dtype is torch.int64 and is_large(scores, 1024):
        # One sort of integers is several times quicker. A float's bits count up from zero, on either side of it.
        bits = scores.detach().nan_to_num(torch.inf, torch.inf, -torch.inf).view(torch.int32).long()
        order = ((groups << 32) - (bits & 0x7FFFFFFF) * bits.sign()).argsort(stable=True)
    else:
        order = scores.argsort(descending=True, stable=True)
        order = order[groups[order].argsort(stable=True)]
    if not 0 <= most < len(order):
        return order
    groups = groups.index_select(0, order)
    return torch.cat([order[:most], order[most:][groups[most:] != groups[: len(order) - most]]])


def pairs(numbers: Sequence[float], like: Tensor) -> Tensor:
    """A flat list of widths and heights, as `[n, 2]`."""
    if not numbers or len(numbers) % 2:
        raise errors.invalid_argument(f"anchors must be pairs of a width and a height, but received {numbers}.")
    return like.new_tensor(numbers).view(-1, 2)
