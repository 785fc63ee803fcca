"""Geometry of boxes `[..., (x1, y1, x2, y2)]`. With `pixel` 1, and not with 0, the far corner is in the box."""

from __future__ import annotations

import bisect
from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor

from ..._core import errors
from ..._core.torch_versions import is_exporting
from .._large import is_large

_BOXES_AT_ONCE = 8192
PAIRS_AT_ONCE = 1 << 17  # About what stays in a processor's cache.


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


def columns(boxes: Tensor, pixel: int) -> Tensor:
    """`[(x1, y1, x2, y2, area), ...]`, without a gradient. torch is quick along the boxes, and slow along one box."""
    boxes = boxes.detach()
    return torch.stack([*boxes.unbind(-1), area(boxes, pixel)])


def paired_overlaps(first: Tensor, second: Tensor, pixel: int, undefined: float = 0) -> Tensor:
    """Intersection over union of two `columns` that broadcast, with `undefined` for nan. Masks would be far slower."""
    left, top, right, bottom, own = first.unbind()
    other_left, other_top, other_right, other_bottom, other = second.unbind()
    width = torch.minimum(right, other_right).sub_(spare := torch.maximum(left, other_left))
    height = torch.minimum(bottom, other_bottom).sub_(torch.maximum(top, other_top, out=spare))
    apart = torch.minimum(width, height, out=spare).lt_(0) if undefined else None
    for side in (width, height):
        if pixel:  # Any gap, however narrow, leaves nothing in common.
            torch.threshold_(side, -torch.finfo(side.dtype).tiny, -pixel).add_(pixel)
        else:
            side.relu_()
    shared = width.mul_(height)
    ratios = shared.div_(torch.add(own, other, out=height).sub_(shared)).nan_to_num_(undefined)
    return ratios if apart is None else ratios.addcmul_(ratios, apart, value=-1)


def finite_overlaps(first: Tensor, second: Tensor, pixel: int, undefined: float = 0) -> Tensor:
    """`paired_overlaps` of each box with each other one, `[..., n, m]`."""
    return paired_overlaps(first.unsqueeze(-1), second.unsqueeze(-2), pixel, undefined)


def least_decay(overlap: Tensor, suffered: Tensor, sigma: float | None) -> Tensor:
    """Matrix NMS's factor on each row's score, made in `overlap`. A box counts less, the more it has `suffered`."""
    if sigma is None:
        return overlap.sub_(1).div_(suffered - 1).nan_to_num_(1, 1, 1).amin(-1).clamp(max=1)
    return overlap.square_().sub_(suffered.square()).mul_(-sigma).amin(-1).exp().clamp(max=1)


def decode(
    priors: Tensor, deltas: Tensor, pixel: int, variances: Tensor | None = None, largest: float | None = None
) -> Tensor:
    """The priors, moved by shares of their size and scaled. `largest` limits the logarithms of the scales."""
    codes, edges = deltas.unbind(-1), priors.unbind(-1)  # torch is slow along an axis of two.
    if variances is not None:
        codes = tuple(map(torch.mul, codes, variances.unbind(-1)))

    def along(near: Tensor, far: Tensor, shift: Tensor, log_scale: Tensor) -> tuple[Tensor, Tensor]:
        extent, log_scale = far - near + pixel, log_scale if largest is None else log_scale.clamp(max=largest)
        centre, half = (shift * extent).add_(near + extent / 2), log_scale.exp() * (extent / 2)
        return centre - half, centre.add_(half).sub_(pixel)

    (left, right), (top, bottom) = (along(*edges[axis::2], *codes[axis::2]) for axis in (0, 1))
    return torch.stack([left, top, right, bottom]).movedim(0, -1).contiguous()  # Quicker than stacking them last.


def on_grid(x: Tensor, boxes_at: Callable[[Tensor], Tensor], variance: Sequence[float]) -> tuple[Tensor, Tensor]:
    """Boxes for each cell of a feature map, and their variances: `[H, W, boxes, 4]`.

    `boxes_at` takes `[cells, 1, 1]` places on the diagonal. Those do, as x follows the column and y the row.
    """
    check_shape(x, "input", "N", "C", "H", "W")
    across, down = (torch.arange(size, device=x.device).to(x.dtype) for size in (x.shape[3], x.shape[2]))
    diagonal, is_y = boxes_at(torch.cat([across, down])[:, None, None]), torch.arange(4, device=x.device) % 2
    top_row, left_column = diagonal[: x.shape[3]] * (1 - is_y), diagonal[x.shape[3] :, None] * is_y
    boxes = top_row + left_column
    return boxes, x.new_tensor(variance).expand_as(top_row).contiguous().expand_as(boxes)


def check_counts(boxes: Tensor, counts: Tensor, images: int | None = None) -> None:
    """Refuse numbers of boxes for each image that do not fit the boxes."""
    if is_exporting():
        return
    check_shape(counts, "the numbers of boxes", "images" if images is None else images)
    if sum(numbers := counts.tolist()) != len(boxes):
        raise errors.invalid_argument(f"The numbers of boxes add up to {sum(numbers)}, but there are {len(boxes)}.")
    if min(numbers, default=0) < 0:
        raise errors.invalid_argument(f"The numbers of boxes cannot be negative, but one is {min(numbers)}.")


def image_of_each(boxes: Tensor, counts: Tensor | None, images: int | None = None) -> Tensor:
    """The number of each box's image, from how many boxes each image has. Without counts there is one image."""
    if is_exporting():
        numbers = torch.arange(boxes.shape[0], device=boxes.device)
        return torch.zeros_like(numbers) if counts is None else (numbers[:, None] >= counts.long().cumsum(0)).sum(1)
    if counts is None:
        if images not in (None, 1):
            raise AssertionError(f"boxes_num is needed to share the boxes among {images} images.")
        return boxes.new_zeros(len(boxes), dtype=torch.int64)
    check_counts(boxes, counts, images)
    return torch.repeat_interleave(counts.to(boxes.device, torch.int64), output_size=len(boxes))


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


def _falling(scores: Tensor) -> Tensor:
    """Integers that rise as float32 scores fall. A float's bits count up from zero, on either side of it."""
    bits = scores.detach().nan_to_num(torch.inf, torch.inf, -torch.inf).view(torch.int32)
    return ((bits & 0x7FFFFFFF) * -bits.sign()).long()


def best_of_rows(scores: Tensor, most: int | None) -> Tensor:
    """The positions of each row's `most` best scores, or of all, the best first and equal ones in their order."""
    if most and most < scores.shape[1] // 2 and scores.dtype is torch.float32 and is_large(scores, 1024):
        keys = (_falling(scores) << 32) + torch.arange(scores.shape[1], device=scores.device)
        return keys.topk(most, largest=False).indices
    return scores.argsort(dim=1, descending=True, stable=True)[:, :most]


def best_first(scores: Tensor, groups: Tensor, most: int = -1) -> Tensor:
    """Positions by group and then by falling score, with at most `most` of a group unless that is negative."""
    if scores.dtype is torch.float32 and groups.dtype is torch.int64 and is_large(scores, 1024):
        order = ((groups << 32) + _falling(scores)).argsort(stable=True)  # One sort of integers is far quicker.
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
