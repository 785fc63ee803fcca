"""Matching prior boxes with true ones, and SSD's loss on that."""

from __future__ import annotations

from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._large import is_large
from ...detection.anchors import box_coder
from ..layout import check_items
from ..ragged import Ragged
from ..recording import Declared, lod_op
from .geometry import by_image, similarity

__all__ = ["SsdOptions", "bipartite_match", "ssd_loss", "target_assign"]

_NO_OVERLAP = 1e-6


def greedy_pairs(left: Tensor, least: float) -> Tensor:
    """Each column's row or -1, if the best row and column of `[batch, rows, columns]` pair off until below `least`.

    A row and a column that are each other's best will pair off, so each round takes all of those. `left` is used up.
    """
    batch, rows, columns = left.shape
    numbers = torch.arange(rows, device=left.device).expand(batch, -1)
    matches = numbers.new_full((batch, columns), -1)
    for _ in range(min(rows, columns)):
        best, wanted = left.max(2)
        is_open = best >= least
        if is_large(is_open, 0) and not is_open.any():  # A GPU would have to wait for that.
            break
        if rows < columns:  # Only the columns that are wanted need to choose.
            chosen = left.gather(2, wanted[:, None].expand(-1, rows, -1)).max(1).indices
        else:
            chosen = left.max(1).indices.gather(1, wanted)
        is_mutual = (chosen == numbers) & is_open
        matches.scatter_reduce_(1, wanted, numbers.where(is_mutual, -1), "amax")
        for is_taken in (is_mutual[..., None], matches[:, None] >= 0):
            left.clamp_max_(torch.where(is_taken, -torch.inf, torch.inf).to(left.dtype))
    return matches


def _match(similarities: Ragged, threshold: float | None) -> tuple[Tensor, Tensor]:
    table = similarities.padded(0, max(similarities.longest, 1))
    matches = greedy_pairs(table.nan_to_num(0), _NO_OVERLAP)
    if threshold is not None:
        best, nearest = table.max(1)
        matches = torch.where((matches < 0) & (best >= max(threshold, _NO_OVERLAP)), nearest, matches)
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
