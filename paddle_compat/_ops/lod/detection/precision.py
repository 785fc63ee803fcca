"""The mean average precision of detections."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ...detection._boxes import best_first
from ...detection._polygons import row_overlaps
from ...graph.rows import spans
from ..layout import check_items
from ..ragged import Items, Ragged
from ..recording import Declared, lod_op

__all__ = ["add_judged", "judge_detections", "judged_by_class", "mean_average_precision"]


def _judged(detections: Any, truths: Any, classes: int, *_: Any) -> tuple[Declared, Declared]:
    return Declared([-1, 3], detections.dtype), Declared([classes], "int64")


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
    found, images = detections.values[order], detections.owners[order]
    # Each detection meets the true boxes of its own image and class.
    keys, rivals = (labels * truths.count + truths.owners).sort(stable=True)
    own = found[:, 0].long() * truths.count + images
    starts = torch.searchsorted(keys, own)
    owners, places = spans(starts, torch.searchsorted(keys, own, right=True) - starts)
    rivals = rivals[places]
    overlap = row_overlaps(found[:, 2:].clamp(0, 1)[owners], truths.values[rivals, 2:], 0)
    best = found.new_full([len(found)], -1).scatter_reduce_(0, owners, overlap, "amax")
    rivals.masked_fill_(overlap < best[owners], len(labels))
    matches = torch.zeros_like(images).scatter_reduce_(0, owners, rivals, "amin", include_self=False)
    is_close, ranks = best > threshold, torch.arange(len(found), device=found.device)
    first = labels.new_full(labels.shape, len(found)).scatter_reduce(0, matches[is_close], ranks[is_close], "amin")
    rows = torch.cat([found[:, :2], (first[matches] == ranks)[:, None]], 1)
    return rows[~is_close | is_counted[matches]], counts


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
    hits = Ragged.with_lengths(rows[order, 1:], labels.bincount(minlength=len(counts)))
    return counts[:, None].int(), hits, hits.holding(torch.stack([hits.values[:, 0], 1 - hits.values[:, 1]], 1))


@lod_op(lambda rows, *_: Declared([1], rows.dtype), grad=False)
def mean_average_precision(rows: Tensor, counts: Tensor, background_label: int, has_11_points: bool) -> Tensor:
    """The mean over the classes that have true boxes, from the results of `judge_detections`."""
    rows, averages = rows[rows[:, 1].argsort(descending=True, stable=True)], []
    levels = torch.arange(11, device=rows.device, dtype=torch.float64)[:, None] / 10
    for label, count in enumerate(counts.tolist()):
        if count in (0, background_label):  # Paddle holds the background's label against the count.
            continue
        hits = rows[rows[:, 0] == label, 2]
        precisions = hits.cumsum(0) / torch.ones_like(hits).cumsum(0)
        if has_11_points and len(hits):
            averages.append((precisions * (hits.cumsum(0) / count >= levels)).amax(1).mean())
        else:
            averages.append((precisions * hits).sum() / count)
    return torch.stack(averages).mean(0, keepdim=True) if averages else rows.new_zeros(1)
