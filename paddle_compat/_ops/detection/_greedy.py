"""Greedy non-maximum suppression, a block of boxes at a time."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from ._boxes import overlaps

_BLOCK = 256


def _thresholds(start: float, eta: float, most: int, like: Tensor) -> Tensor:
    """The threshold after 0, 1, 2... boxes are kept. It shrinks by `eta` while it is above a half."""
    if eta >= 1:
        return like.new_tensor([start])
    shrinking = like.new_tensor([start] + [eta] * most).cumprod(0)
    return shrinking[: int((shrinking > 0.5).sum()) + 1]


def survivors(
    boxes: Tensor, groups: Tensor, threshold: float, *, pixel: int = 0, eta: float = 1.0, undefined: float = math.inf
) -> Tensor:
    """A mask of the boxes that no kept box before them in their group overlaps by more than `threshold`.

    The boxes come sorted by group, the best first. `undefined` stands for the overlap of two empty boxes.
    """
    thresholds = _thresholds(threshold, eta, len(boxes), boxes)
    kept = torch.ones_like(groups, dtype=torch.bool)
    group_starts = torch.searchsorted(groups, groups)
    for start, first in zip(range(0, len(boxes), _BLOCK), group_starts[::_BLOCK].tolist()):
        block = slice(start, start + _BLOCK)
        rivals = kept[first : block.stop].nonzero().squeeze(1) + first
        mine = rivals[rivals >= start]
        threatens = (rivals[:, None] < mine) & (groups[rivals, None] == groups[block])
        overlap = overlaps(boxes[rivals], boxes[block], pixel).nan_to_num(undefined)
        # A box's fate depends only on the boxes before it, so repeating the rule settles on the greedy answer.
        while True:
            standing = threatens & kept[rivals, None]
            limit = thresholds[standing.sum(0).clamp(max=len(thresholds) - 1)] if eta < 1 else thresholds
            verdict = ~(standing & (overlap > limit)).any(0)
            if torch.equal(verdict, kept[block]):
                break
            kept[block] = verdict
    return kept
