"""The mean average precision of detections."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ...detection._boxes import PAIRS_AT_ONCE, best_first, columns, finite_overlaps
from ..layout import check_items
from ..ragged import Items, Ragged
from ..recording import Declared, lod_op

__all__ = ["add_judged", "judge_detections", "judged_by_class", "mean_average_precision"]


def _judged(detections: Any, truths: Any, classes: int, *_: Any) -> tuple[Declared, Declared]:
    return Declared([-1, 3], detections.dtype), Declared([classes], "int64")


def _side_by_side(x: Ragged, boxes: Tensor) -> tuple[Tensor, Tensor]:
    """The `columns` of each image's boxes, and their classes. The last row of an image is repeated as padding."""
    steps = torch.arange(x.longest, device=boxes.device)
    rows = torch.minimum(x.starts[:, None] + steps, x.offsets[1:, None] - 1).clamp_(min=0)
    classes = x.values[:, 0].trunc().take(rows).masked_fill_(x.lengths[:, None] == 0, -1)
    return columns(boxes, 0).index_select(1, rows.flatten()).unflatten(1, rows.shape), classes


def _closest(found: Ragged, truths: Ragged) -> tuple[Tensor, Tensor]:
    """Each detection's best overlap with a true box of its image and class, or less than 0, and that box's row."""
    boxes, classes = _side_by_side(found, found.values[:, 2:].contiguous().clamp(0, 1))
    true_boxes, true_classes = _side_by_side(truths, truths.values[:, 2:])
    step, parts = PAIRS_AT_ONCE // (classes.shape[1] * true_classes.shape[1] + 1) + 1, []
    for some in (slice(start, start + step) for start in range(0, found.count, step)):
        is_foreign = (true_classes[some, :, None] - classes[some, None]).ne_(0)
        parts.append(finite_overlaps(true_boxes[:, some], boxes[:, some], 0).sub_(is_foreign, alpha=2).max(1))
    best, places = map(torch.cat, zip(*parts))
    own = found.owners * classes.shape[1] + found.positions
    return best.take(own), (places + truths.starts[:, None]).take(own).clamp_(max=len(truths.values) - 1)


@lod_op(_judged, grad=False)
def judge_detections(
    detections: Ragged, truths: Ragged, classes: int, threshold: float, counts_difficult: bool
) -> tuple[Tensor, Tensor]:
    """Rows of (class, score, whether it is a hit), and each class's number of true boxes.

    A row of `detections` is (class, score, box), and one of `truths` is (class, whether it is difficult, box).
    """
    labels = truths.values[:, 0].long()
    is_counted = (truths.values[:, 1] == 0) | counts_difficult
    counts = labels[is_counted].bincount(minlength=classes)
    if detections.values.shape[-1] != 6 or not len(labels):  # Suppression says "nothing found" with a lone -1.
        found = detections.values.view(-1, 6) if detections.values.shape[-1] == 6 else truths.values[:0]
        return torch.cat([found[:, :2], found[:, :1] * 0], 1), counts
    check_items(detections, truths.count)
    order = best_first(detections.values[:, 1], detections.owners)
    found = detections.values.index_select(0, order)
    best, matches = _closest(detections.holding(found), truths)
    is_close, ranks = best > threshold, torch.arange(len(found), device=found.device)
    first = torch.full_like(labels, len(found)).scatter_reduce_(0, matches, ranks.where(is_close, len(found)), "amin")
    rows = torch.stack([found[:, 0], found[:, 1], first.index_select(0, matches) == ranks], 1)
    return rows if counts_difficult else rows[~is_close | is_counted[matches]], counts


@lod_op(lambda rows, counts, *_: (Declared([-1, 3], rows.dtype), Declared(counts.shape, "int64")), grad=False)
def add_judged(rows: Tensor, counts: Tensor, has_state: Tensor, earlier: Tensor, hits: Items) -> tuple[Tensor, Tensor]:
    """The results of `judge_detections`, after those of earlier batches in the form of `judged_by_class`."""
    if not has_state.any():
        return rows, counts
    return torch.cat([torch.cat([hits.owners[:, None], hits.values], 1), rows]), counts + earlier.flatten()


@lod_op(lambda rows, _: (Declared([-1, 1], "int32"), *[Declared([-1, 2], rows.dtype, 1)] * 2), grad=False)
def judged_by_class(rows: Tensor, counts: Tensor) -> tuple[Tensor, Ragged, Ragged]:
    """The counts, and for each class a sequence of (score, whether it is a hit) and one of (score, whether a miss)."""
    labels, order = rows[:, 0].long().sort(stable=True)
    hits = Ragged.with_lengths(rows[:, 1:].contiguous().index_select(0, order), labels.bincount(minlength=len(counts)))
    return counts[:, None].int(), hits, hits.holding(torch.stack([hits.values[:, 0], 1 - hits.values[:, 1]], 1))


@lod_op(lambda rows, *_: Declared([1], rows.dtype), grad=False)
def mean_average_precision(rows: Tensor, counts: Tensor, background_label: int, has_11_points: bool) -> Tensor:
    """The mean over the classes that have true boxes, from the results of `judge_detections`."""
    order = best_first(rows[:, 1], labels := rows[:, 0].long())
    bounds = torch.searchsorted(labels.take(order), torch.arange(len(counts) + 1, device=rows.device)).tolist()
    ranked, averages = rows[:, 2].take(order), []
    levels = torch.arange(11, device=rows.device, dtype=torch.float64)[:, None] / 10
    for label, count in enumerate(counts.tolist()):
        if count in (0, background_label):  # Paddle holds the background's label against the count.
            continue
        hits = ranked[bounds[label] : bounds[label + 1]]
        precisions = hits.cumsum(0) / torch.ones_like(hits).cumsum(0)
        if has_11_points and len(hits):
            averages.append((precisions * (hits.cumsum(0) / count >= levels)).amax(1).mean())
        else:
            averages.append((precisions * hits).sum() / count)
    return torch.stack(averages).mean(0, keepdim=True) if averages else rows.new_zeros(1)
