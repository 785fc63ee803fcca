"""Matching prior boxes with true ones, and SSD's loss on that."""

from __future__ import annotations

from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from ...detection.anchors import box_coder
from ..layout import check_items
from ..ragged import Ragged
from ..recording import Declared, lod_op
from .geometry import by_image, similarity

__all__ = ["SsdOptions", "bipartite_match", "ssd_loss", "target_assign"]

_NO_OVERLAP = 1e-6


def _match(similarities: Ragged, threshold: float | None) -> tuple[Tensor, Tensor]:
    table = similarities.padded(0, max(similarities.longest, 1))
    left, images = table.clone(), torch.arange(len(table), device=table.device)
    matches = torch.full_like(table[:, 0], -1, dtype=torch.int64)
    for _ in range(min(table.shape[1:])):  # Each round pairs the best row and column that are left, in every image.
        best, column = left.amax(1).max(1)
        row = left[images, :, column].argmax(1)
        matches[images, column] = torch.where(best >= _NO_OVERLAP, row, matches[images, column])
        left[images, row] = left[images, :, column] = 0
    if threshold is not None:
        best, rows = table.max(1)
        matches = torch.where((matches < 0) & (best >= max(threshold, _NO_OVERLAP)), rows, matches)
    return matches, table.gather(1, matches.clamp(min=0)[:, None])[:, 0] * (matches >= 0)


@lod_op(lambda x, _: (Declared([-1, x.shape[1]], "int32"), Declared([-1, x.shape[1]], x.dtype)), grad=False)
def bipartite_match(similarities: Ragged, threshold: float | None) -> tuple[Tensor, Tensor]:
    """For each image and column, its row or -1, and their similarity. With a threshold, leftovers take their best."""
    matches, values = _match(by_image(similarities), threshold)
    return matches.int(), values


def _assigned(x: Any, matches: Any, *_: Any) -> tuple[Declared, Declared]:
    return Declared([*matches.shape, x.shape[-1]], x.dtype), Declared([*matches.shape, 1], "float32")


@lod_op(_assigned, grad=False)
def target_assign(x: Ragged, matches: Tensor, negatives: Ragged | None, mismatch: float) -> tuple[Tensor, Tensor]:
    """Each column's matched row of `[rows, columns or 1, K]`, and weights that are 1 for those and the negatives."""
    check_items(x, len(matches))
    is_matched = matches >= 0
    weights = is_matched.float()
    if negatives is not None:
        where = negatives.owners, negatives.values.flatten().long()
        is_matched[where], weights[where] = False, 1
    images, columns = is_matched.nonzero(as_tuple=True)
    targets = x.values.new_full((*matches.shape, x.values.shape[2]), mismatch)
    targets[is_matched] = x.values[x.starts[images] + matches[is_matched], columns % x.values.shape[1]]
    return targets, weights[..., None]


class SsdOptions(NamedTuple):
    """The numbers that `ssd_loss` is tuned with."""

    background: int
    threshold: float | None
    negatives_per_positive: float
    negative_overlap: float
    location_weight: float
    confidence_weight: float
    normalize: bool


@lod_op(lambda location, *_: Declared([location.shape[0], 1], location.dtype))
def ssd_loss(
    location: Tensor, confidence: Tensor, truth: Ragged, labels: Tensor, priors: Tensor, spread: Any, how: SsdOptions
) -> Tensor:
    """Each image's loss: smooth L1 on the matched priors, and cross entropy on those and the hardest others."""
    with torch.no_grad():
        truth = by_image(truth)
        check_items(truth, len(location))
        matches, overlaps = _match(truth.holding(similarity(truth.values, priors, 0)), how.threshold)
        is_positive = matches >= 0
        images, columns = is_positive.nonzero(as_tuple=True)
        rows = truth.starts[images] + matches[is_positive]
        classes = torch.full_like(matches, how.background).masked_scatter(is_positive, labels.flatten().long()[rows])
        targets = box_coder.kernel(priors, spread, truth.values)[rows, columns]
    entropies = F.cross_entropy(confidence.flatten(0, 1), classes.flatten(), reduction="none").view_as(classes)
    is_eligible = ~is_positive & (overlaps < how.negative_overlap)
    ranks = entropies.detach().masked_fill(~is_eligible, -1).argsort(dim=1, descending=True, stable=True).argsort(1)
    is_hard = is_eligible & (ranks < (is_positive.sum(1, keepdim=True) * how.negatives_per_positive).long())
    misplaced = F.smooth_l1_loss(location[is_positive], targets, reduction="none").sum(1)
    losses = how.confidence_weight * (entropies * (is_positive | is_hard)).sum(1)
    losses = losses.index_add(0, images, how.location_weight * misplaced)[:, None]
    return losses / len(rows) if how.normalize else losses
