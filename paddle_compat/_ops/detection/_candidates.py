"""The pairs of a box and a class that suppression chooses among."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from ._boxes import best_first, check_shape, image_of_each
from ._polygons import SIZES


class Candidates(NamedTuple):
    """One entry for each pair, by image, by class and then by falling score."""

    images: Tensor
    labels: Tensor
    scores: Tensor
    boxes: Tensor
    positions: Tensor

    def take(self, which: Tensor) -> Candidates:
        rows = which.nonzero().squeeze(1) if which.dtype is torch.bool else which
        return Candidates(*(column.index_select(0, rows) for column in self))

    def groups(self, classes: int) -> Tensor:
        return self.images * classes + self.labels

    def judged(self, judge: Callable[[Candidates], Candidates], most: int) -> Candidates:
        """What `judge` leaves, or a part of that which holds each image's `most` best, unless that is negative.

        `judge` drops entries or shrinks their scores, by the better ones alone. So it need not see the worse ones if
        the better ones leave enough that none of those can beat.
        """
        counts, reach = self.images.bincount(), 3 * most
        if not 0 < 2 * reach * len(counts) < len(self.scores):
            return judge(self)
        order, starts = best_first(self.scores, self.images), counts.cumsum(0) - counts
        while 2 * reach * len(counts) < len(order):
            steps = torch.arange(reach, device=order.device)
            found = judge(self.take(order[(starts[:, None] + steps)[steps < counts[:, None]]].sort().values))
            unseen = self.scores[order[(starts + reach).clamp(max=len(order) - 1)]].clamp(min=0)
            safe = found.images[found.scores > unseen[found.images]].bincount(minlength=len(counts))
            if ((safe >= most) | (counts <= reach)).all():
                return found
            reach *= 6
        return judge(self)

    def results(self, images: int) -> tuple[Tensor, Tensor, Tensor]:
        rows = torch.cat([self.labels[:, None].to(self.boxes.dtype), self.scores[:, None], self.boxes], 1)
        return rows, self.positions[:, None].int(), torch.bincount(self.images, minlength=images).int()


def above(
    bboxes: Tensor, scores: Tensor, rois_num: Tensor | None, threshold: float, background: int, most: int
) -> Candidates:
    """The `most` best boxes above the threshold of each image and class."""
    width = bboxes.shape[-1] if bboxes.shape[-1] in SIZES else 4
    if by_box := scores.ndim == 2:
        check_shape(bboxes, "bboxes", *scores.shape, width)
    else:
        check_shape(scores, "scores", "images", "classes", "boxes")
        check_shape(bboxes, "bboxes", len(scores), scores.shape[2], width)
    classes, count, passes = scores.shape[1], scores.shape[-1], scores > threshold
    if 0 <= background < classes:
        passes[:, background] = False
    spots = passes.flatten().nonzero().squeeze(1)
    groups = image_of_each(bboxes, rois_num)[spots // count] * classes + spots % count if by_box else spots // count
    order = best_first(chances := scores.flatten().index_select(0, spots), groups, most)
    spots, groups, chances = (column.index_select(0, order) for column in (spots, groups, chances))
    images = groups // classes
    positions = spots if by_box else spots + (images - groups) * count
    boxes = bboxes.flatten(0, 1).index_select(0, positions)
    return Candidates(images, groups - images * classes, chances, boxes, positions)
