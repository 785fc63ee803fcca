"""Greedy non-maximum suppression, a block of boxes at a time."""

from __future__ import annotations

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from ._polygons import shape_overlaps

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

    def threats(rivals: Tensor | slice, block: slice) -> Tensor:
        overlap = shape_overlaps(boxes[rivals], boxes[block], pixel).nan_to_num_(undefined)
        return overlap.masked_fill_(groups[rivals, None] != groups[block], -math.inf)

    boxes = boxes.detach().to(torch.promote_types(boxes.dtype, torch.float32))
    thresholds = _thresholds(threshold, eta, len(boxes), boxes)
    kept = torch.ones_like(groups, dtype=torch.bool)
    group_starts = torch.searchsorted(groups, groups)
    for start, first in zip(range(0, len(boxes), _BLOCK), group_starts[::_BLOCK].tolist()):
        block = slice(start, start + _BLOCK)
        # Only the block's first group can have kept boxes before the block.
        earlier = kept[first:start].nonzero().squeeze(1) + first
        settled = threats(earlier, block).amax(0) if len(earlier) else boxes.new_tensor(-math.inf)
        inner = threats(block, block)
        inner.masked_fill_(torch.ones_like(inner, dtype=torch.bool).tril(), -math.inf)
        # A box's fate depends only on the boxes before it, so repeating the rule settles on the greedy answer.
        while True:
            limit = thresholds
            if eta < 1:
                counts = F.pad(kept[first : block.stop].cumsum(0), (1, 0))
                before = counts[start - first : -1] - counts[group_starts[block] - first]
                limit = thresholds[before.clamp(max=len(thresholds) - 1)]
            worst = torch.maximum(settled, inner.masked_fill(~kept[block, None], -math.inf).amax(0))
            if torch.equal(verdict := worst <= limit, kept[block]):
                break
            kept[block] = verdict
    return kept
