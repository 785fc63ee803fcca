"""Greedy non-maximum suppression, a block of boxes at a time."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable

import torch
from torch import Tensor

from ._boxes import PAIRS_AT_ONCE, columns, finite_overlaps, group_batches
from ._polygons import polygon_overlaps

_WIDEST_BLOCK, _NARROWEST_BLOCK = 256, 48
_ABOVE_ALL = torch.finfo(torch.float32).max


def _thresholds(start: float, eta: float, most: int, like: Tensor) -> Tensor:
    """The threshold after 0, 1, 2... boxes are kept. It shrinks by `eta` while it is above a half."""
    if eta >= 1:
        return like.new_tensor([start])
    shrinking = like.new_tensor([start] + [eta] * most).cumprod(0)
    return shrinking[: int((shrinking > 0.5).sum()) + 1]


def _verdict(overlap: Tensor, suffered: Tensor, thresholds: Tensor, counts: Tensor) -> Tensor:
    """`[groups, block, 1]`: 1 for each box of a block that stays, and otherwise 0. Bools would be far slower."""
    overlap, limit = overlap.triu(1), thresholds[:1]
    verdict, guess = suffered.clone().le_(limit), None
    # A box's fate depends only on the boxes before it, so repeating the rule settles on the greedy answer.
    while guess is None or not verdict.equal(guess):
        guess = verdict
        if thresholds.numel() > 1:
            limit = thresholds[(counts + guess.cumsum(1) - guess).long().clamp(max=len(thresholds) - 1)]
        verdict = (overlap * guess).amax(1).unsqueeze(2).clamp_min_(suffered).le_(limit)
    return verdict


def _kept(shapes: Tensor, overlaps: Callable[[Tensor, Tensor], Tensor], thresholds: Tensor, enough: float) -> Tensor:
    """Which of `[size, groups, boxes]` stay. Each round settles the first block, and drops all that it suppresses."""
    groups, count = shapes.shape[1:]
    kept, counts = shapes.new_zeros(groups, count + 1), shapes.new_zeros(groups, 1, 1)
    suffered, places = torch.zeros_like(shapes[0]), torch.arange(count, device=shapes.device).expand(groups, -1)
    while left := places.shape[1]:
        width = min(max(PAIRS_AT_ONCE // (groups * left), _NARROWEST_BLOCK), _WIDEST_BLOCK)
        overlap = overlaps(shapes[..., :width], shapes)
        verdict = _verdict(overlap[..., :width], suffered[:, :width, None], thresholds, counts)
        kept.scatter_(1, places[:, :width], verdict.squeeze(2))
        if left <= width or counts.add_(verdict.sum(1, keepdim=True)).min().item() >= enough:
            break
        suffered = overlap.mul_(verdict).amax(1).clamp_min_(suffered)
        is_open = suffered <= thresholds[0]
        is_open[:, :width] = False
        slots = is_open.cumsum(1).mul_(is_open)  # The others all go to a slot 0, which is cut off.
        room = groups, int(slots.max()) + 1
        shapes = shapes.new_zeros(len(shapes), *room).scatter_(2, slots.expand_as(shapes), shapes)[..., 1:]
        suffered = suffered.new_full(room, math.inf).scatter_(1, slots, suffered)[:, 1:]
        places = places.new_full(room, count).scatter_(1, slots, places)[:, 1:]
    kept[:, 0] = 1  # Even with a negative threshold.
    return kept[:, :count].bool()


def survivors(
    boxes: Tensor,
    groups: Tensor | None,
    threshold: float,
    *,
    pixel: int = 0,
    eta: float = 1.0,
    undefined: float = _ABOVE_ALL,
    enough: int = -1,
) -> Tensor:
    """A mask of the boxes that no kept box before them in their group overlaps by more than `threshold`.

    The boxes come sorted by group, the best first. `undefined` stands for the overlap of two empty boxes.
    Once a group has `enough`, if that is positive, its other boxes may be dropped unseen.
    """
    boxes = boxes.detach().to(torch.promote_types(boxes.dtype, torch.float32))
    thresholds, kept = _thresholds(threshold, eta, len(boxes), boxes), boxes.new_zeros(len(boxes), dtype=torch.bool)
    overlaps: Callable[[Tensor, Tensor], Tensor]
    if boxes.shape[1] == 4:
        shapes = columns(boxes, pixel)
        may_occur = undefined and (shapes[4] / shapes[4]).sum().isnan()  # Otherwise some passes can be saved.
        overlaps = functools.partial(finite_overlaps, pixel=pixel, undefined=undefined if may_occur else 0)
    else:
        shapes, overlaps = boxes.T, polygon_overlaps

    def judged(batch: Tensor) -> Tensor:
        if enough > 0 and batch.shape[2] > 4 * max(enough, _WIDEST_BLOCK):  # The best few may well hold enough.
            found = _kept(batch[..., : 2 * enough], overlaps, thresholds, enough)
            if found.sum(1).min() >= enough:
                return torch.nn.functional.pad(found, (0, batch.shape[2] - 2 * enough))
        return _kept(batch, overlaps, thresholds, enough if enough > 0 else math.inf)

    if groups is None:
        return judged(shapes[:, None])[0]
    for members, is_real in group_batches(groups):
        kept[members[is_real]] = judged(shapes[:, members])[is_real]
    return kept
