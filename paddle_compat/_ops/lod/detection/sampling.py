"""Choosing the anchors and proposals that a detector learns from, image by image."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from ...._core import stream
from ...detection._boxes import sizes
from ..layout import check_items
from ..ragged import Ragged
from ..recording import Declared, lod_op
from .geometry import similarity

__all__ = ["Sampling", "anchor_targets", "generate_proposal_labels"]


class Sampling(NamedTuple):
    """Which overlaps make an example positive or negative, and how many of an image are kept: all, for None."""

    positive: float
    negative: float
    per_image: int | None = None
    positive_share: float = 1.0
    is_random: bool = False

    def some(self, which: Tensor, positives: int | None = None) -> Tensor:
        """The positions of the kept positives, or of the negatives that fill the batch beside so many positives."""
        found = which.nonzero()[:, 0]
        if self.per_image is None:
            return found
        most = int(self.per_image * self.positive_share) if positives is None else self.per_image - positives
        if self.is_random and len(found) > most:
            stream.unmatched("the sampling of anchors and proposals", found.device)
            found = found[torch.randperm(len(found), device=found.device)]
        return found[:most].sort().values


def _each_image(info: Tensor, *columns: Ragged) -> Iterator[tuple[Tensor, ...]]:
    for column in columns:
        check_items(column, len(info))
    return zip(info, *(column.values.split(column.lengths.tolist()) for column in columns))


def _deltas(boxes: Tensor, targets: Tensor) -> Tensor:
    own, wanted = sizes(boxes, 1), sizes(targets, 1)
    return torch.cat([(targets[:, :2] + wanted / 2 - boxes[:, :2] - own / 2) / own, (wanted / own).log()], 1)


def _anchor_results(anchors: Any, *_: Any) -> list[Declared]:
    indices, column, boxes = Declared([-1], "int32"), Declared([-1, 1], "int32", 1), Declared([-1, 4], anchors.dtype, 1)
    return [indices, indices, column, boxes, boxes, column]


@lod_op(_anchor_results, grad=False)
def anchor_targets(
    anchors: Tensor, truth: Ragged, labels: Ragged | None, crowds: Ragged, info: Tensor, margin: float, how: Sampling
) -> list[Any]:
    """The anchors to score and to place, their labels, deltas and weights, and each image's positives plus one.

    Anchors more than `margin` outside the image are left out, unless that is negative.
    """
    anchors, found = anchors.reshape(-1, 4), []
    left, top, right, bottom = anchors.T.contiguous()
    is_clear = torch.minimum(left, top) >= -margin
    classes = crowds.holding(torch.ones_like(crowds.values)) if labels is None else labels
    for image, (size, boxes, kinds, crowd) in enumerate(_each_image(info, truth, classes, crowds)):
        inside = (is_clear & (right < size[1] + margin) & (bottom < size[0] + margin) | (margin < 0)).nonzero()[:, 0]
        own, numbers = anchors.index_select(0, inside), inside + image * len(anchors)
        boxes, kinds = boxes[crowd.flatten() == 0] * size[2], kinds.flatten()[crowd.flatten() == 0]
        overlaps = similarity(boxes, own, 1)  # With the many anchors last, where torch is quick.
        best = overlaps.amax(0)
        chosen = how.some(((overlaps - overlaps.amax(1, True)).amax(0) > -1e-5) | (best >= how.positive))
        negatives = how.some(best < how.negative, len(chosen))
        positives = chosen[~torch.isin(chosen, negatives)]
        # One that is also negative keeps a row without weight, which repeats the first.
        placed = torch.cat([chosen[:1].repeat(len(chosen) - len(positives)), positives])
        weights = F.pad(own.new_ones(len(positives), 4), (0, 0, len(chosen) - len(positives), 0))
        targets = F.pad(kinds[overlaps[:, positives].argmax(0)], (0, len(negatives))).int()[:, None]
        scored, deltas = torch.cat([positives, negatives]), _deltas(own[placed], boxes[overlaps[:, placed].argmax(0)])
        found.append(
            (numbers[scored], numbers[placed], targets, deltas, weights, targets.new_tensor([[len(placed) + 1]]))
        )
    scored_rows, placed_rows, *rest = map(Ragged.from_sequences, zip(*found))
    return [scored_rows.values.int(), placed_rows.values.int(), *rest]


def _proposal_results(proposals: Any, truth: Any, classes: int, *_: Any) -> tuple[Declared, ...]:
    by_class = Declared([-1, 4 * classes], proposals.dtype, 1)
    boxes, overlaps = Declared([-1, 4], proposals.dtype, 1), Declared([-1], proposals.dtype, 1)
    return boxes, Declared([-1, 1], "int32", 1), by_class, by_class, by_class, overlaps


@lod_op(_proposal_results, grad=False)
def generate_proposal_labels(
    proposals: Ragged,
    truth: Sequence[Ragged],
    classes: int,
    info: Tensor,
    how: Sampling,
    least_overlap: float,
    spread: Sequence[float],
    is_class_agnostic: bool,
    is_cascade: bool,
    earlier_overlaps: Tensor | None,
) -> tuple[Ragged, ...]:
    """Boxes, their classes, their deltas with two copies of their weights, and their overlaps with the truth.

    `truth` is boxes, classes and crowds. From 2.0 on, a cascade passes on its overlaps, which mark the true boxes.
    """
    found, columns = [], [proposals, *truth]
    if is_cascade and earlier_overlaps is not None:
        columns.append(Ragged(earlier_overlaps.flatten(), proposals.lod))
    for size, proposed, boxes, kinds, crowd, *earlier in _each_image(info, *columns):
        if earlier:
            proposed = proposed[(sizes(proposed / size[2], 1) > 0).all(1) & (earlier[0] < 1)]
            proposed = torch.cat([boxes, proposed if len(proposed) else boxes.new_zeros(1, 4)])
        # The true boxes lead the candidates. In a cascade, an earlier stage has put them there.
        first, rest = (proposed[: len(boxes)], proposed[len(boxes) :]) if is_cascade else (boxes, proposed)
        own = torch.cat([first, rest / size[2]])
        overlaps = similarity(boxes, own, 1)
        best = overlaps.amax(0)
        best[: len(first)].masked_fill_(crowd.flatten()[: len(first)] != 0, -1)
        if is_cascade:
            best = best.where((sizes(own, 1) > 0).all(1), torch.nan)  # Neither positive nor negative.
        positives = how.some(best >= how.positive)
        negatives = how.some((best >= least_overlap) & (best < min(how.negative, how.positive)), len(positives))
        kept, nearest = torch.cat([positives, negatives]), overlaps.index_select(1, positives).argmax(0)
        labels = F.pad(kinds.take(nearest), (0, len(negatives)))
        found.append((own.index_select(0, kept), best.take(kept), labels, boxes[F.pad(nearest, (0, len(negatives)))]))
    chosen = Ragged.from_sequences([parts[0] for parts in found])
    best, labels, truths = map(torch.cat, list(zip(*found))[1:])
    rows = (labels > 0).nonzero()[:, 0]
    slots = rows, (labels[rows].clamp(max=1) if is_class_agnostic else labels[rows]).long()
    deltas = _deltas(chosen.values[rows], truths[rows]) / best.new_tensor(spread)
    by_class = (
        best.new_zeros(len(labels), classes, 4).index_put_(slots, one).flatten(1) for one in (deltas, *best.new_ones(2))
    )
    scaled = chosen.values * info[chosen.owners, 2:]
    return tuple(map(chosen.holding, (scaled, labels.int()[:, None], *by_class, best)))
