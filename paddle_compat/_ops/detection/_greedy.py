"""Greedy non-maximum suppression, a block of boxes at a time."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from ._boxes import group_batches
from ._polygons import shape_overlaps

_WIDEST_BLOCK, _NARROWEST_BLOCK = 192, 32
_ABOVE_ALL = torch.finfo(torch.float32).max


def _thresholds(start: float, eta: float, most: int, like: Tensor) -> Tensor:
    """The threshold after 0, 1, 2... boxes are kept. It shrinks by `eta` while it is above a half."""
    if eta >= 1:
        return like.new_tensor([start])
    shrinking = like.new_tensor([start] + [eta] * most).cumprod(0)
    return shrinking[: int((shrinking > 0.5).sum()) + 1]


def _kept(boxes: Tensor, thresholds: Tensor, pixel: int, undefined: float, enough: float) -> Tensor:
    """For `[groups, boxes, size]`, 1 for each box that stays and otherwise 0. Bools would be far slower."""
    kept, counts = torch.zeros_like(boxes[..., 0]), boxes.new_ones(len(boxes), 1, dtype=torch.int64)
    kept[:, 0] = 1
    winners = boxes[:, :1].repeat(1, boxes.shape[1] + 1, 1)  # Copies of the first box, which stays, are the padding.
    width = max(int(_WIDEST_BLOCK / math.sqrt(len(boxes))), _NARROWEST_BLOCK)
    for start in range(1, boxes.shape[1], width):
        fewest, most = map(int, counts.aminmax())
        if fewest >= enough:
            break
        block = boxes[:, start : start + width]
        rivals = shape_overlaps(block, torch.cat([winners[:, :most], block], 1), pixel, undefined)
        settled, inner = rivals[..., :most].amax(2), rivals[..., most:].tril(-1)
        # A box's fate depends only on the boxes before it, so repeating the rule settles on the greedy answer.
        verdict, guess, limit = settled.clone().le_(thresholds[0]), None, thresholds
        while guess is None or not verdict.equal(guess):
            guess = verdict
            if len(thresholds) > 1:
                limit = thresholds[(counts + (guess.cumsum(1) - guess).long()).clamp(max=len(thresholds) - 1)]
            verdict = torch.maximum(settled, (inner * guess[:, None]).amax(2)).le_(limit)
        kept[:, start : start + width] = verdict
        places = counts - 1 + verdict.cumsum(1).long()
        winners.scatter_(1, places.where(verdict > 0, boxes.shape[1])[..., None].expand_as(block), block)
        counts = places[:, -1:] + 1
    return kept


def survivors(
    boxes: Tensor,
    groups: Tensor,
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
    thresholds, kept = _thresholds(threshold, eta, len(boxes), boxes), torch.empty_like(groups, dtype=torch.bool)
    for members, is_real in group_batches(groups):
        found = _kept(boxes[members], thresholds, pixel, undefined, enough if enough > 0 else math.inf)
        kept[members[is_real]] = found[is_real].bool()
    return kept
