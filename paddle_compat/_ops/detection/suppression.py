"""Non-maximum suppression."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..._core.torch_versions import is_exporting
from ..._dispatch import op
from ..._ir.stand_ins import unknown_size
from .. import rules
from . import _exported
from ._boxes import best_first, check_shape, finite_overlaps, group_batches, image_of_each, least_decay
from ._greedy import survivors
from ._polygons import SIZES

__all__ = ["matrix_nms", "multiclass_nms", "nms"]

_PAIRS_AT_ONCE = 1 << 18  # About what stays in a processor's cache.


@op(method=False, grad=False, shape=rules.signature("_ 4 -> _"))
def nms(
    boxes: Tensor,
    iou_threshold: float = 0.3,
    scores: Tensor | None = None,
    category_idxs: Tensor | None = None,
    categories: Sequence[int] | None = None,
    top_k: int | None = None,
) -> Tensor:
    """The positions of the boxes that no better one overlaps too much, the best first.

    As in Paddle, categories count only with `scores`, and `top_k` only with categories.
    """
    check_shape(boxes, "boxes", "boxes", 4)
    if boxes.is_meta:
        return boxes.new_empty(unknown_size(), dtype=torch.int64)
    groups = boxes.new_zeros(len(boxes), dtype=torch.int64)
    if scores is None:
        return survivors(boxes, groups, iou_threshold, undefined=0).nonzero().squeeze(1)
    check_shape(scores, "scores", len(boxes))
    if category_idxs is None:
        order = best_first(scores, groups)
        return order[survivors(boxes[order], groups, iou_threshold, undefined=0)]
    if top_k is not None and top_k > len(boxes):
        raise AssertionError(f"top_k is {top_k}, but there are only {len(boxes)} boxes.")
    if categories is None:
        raise AssertionError("With category_idxs, categories must list the categories to keep.")
    check_shape(category_idxs, "category_idxs", len(boxes))
    order = best_first(scores, category_idxs)
    order = order[torch.isin(category_idxs[order], category_idxs.new_tensor(categories))]
    kept = order[survivors(boxes[order], category_idxs[order], iou_threshold, undefined=0)].sort().values
    return kept[scores[kept].argsort(descending=True, stable=True)][:top_k]


class _Candidates(NamedTuple):
    """One entry for each pair of a box and a class."""

    images: Tensor
    labels: Tensor
    scores: Tensor
    boxes: Tensor
    positions: Tensor

    def take(self, which: Tensor) -> _Candidates:
        rows = which.nonzero().squeeze(1) if which.dtype is torch.bool else which
        return _Candidates(*(column.index_select(0, rows) for column in self))

    def groups(self, classes: int) -> Tensor:
        return self.images * classes + self.labels

    def results(self, images: int) -> tuple[Tensor, Tensor, Tensor]:
        rows = torch.cat([self.labels[:, None].to(self.boxes.dtype), self.scores[:, None], self.boxes], 1)
        return rows, self.positions[:, None].int(), torch.bincount(self.images, minlength=images).int()


def _candidates(
    bboxes: Tensor, scores: Tensor, rois_num: Tensor | None, threshold: float, background: int, most: int
) -> _Candidates:
    """The `most` best boxes above the threshold of each image and class, in that order."""
    width = bboxes.shape[-1] if bboxes.shape[-1] in SIZES else 4
    if scores.ndim == 2:
        check_shape(bboxes, "bboxes", *scores.shape, width)
        box, labels = (scores > threshold).nonzero(as_tuple=True)
        images = image_of_each(bboxes, rois_num)[box]
        found = _Candidates(images, labels, scores[box, labels], bboxes[box, labels], box * scores.shape[1] + labels)
    else:
        check_shape(scores, "scores", "images", "classes", "boxes")
        check_shape(bboxes, "bboxes", len(scores), scores.shape[2], width)
        images, labels, box = where = (scores > threshold).nonzero(as_tuple=True)
        found = _Candidates(images, labels, scores[where], bboxes[images, box], images * scores.shape[2] + box)
    found = found.take(found.labels != background)
    return found.take(best_first(found.scores, found.groups(scores.shape[1]), most))


def _unknown_results(bboxes: Tensor, images: int) -> tuple[Tensor, Tensor, Tensor]:
    rows = bboxes.new_empty(unknown_size(), bboxes.shape[-1] + 2)
    return rows, rows[:, :1].int(), rows.new_empty(images, dtype=torch.int32)


@op(method=False, grad=False, shape=rules.detections)
def multiclass_nms(
    bboxes: Tensor,
    scores: Tensor,
    rois_num: Tensor | None,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float = 0.3,
    normalized: bool = True,
    nms_eta: float = 1.0,
    background_label: int = 0,
) -> tuple[Tensor, Tensor, Tensor]:
    """Suppress in each image and class. Gives rows `(label, score, *box)`, their positions, and each image's count.

    Boxes are `[images, boxes, 4]` with scores `[images, classes, boxes]`, or `[boxes, classes, 4]` with scores
    `[boxes, classes]` and `rois_num`.
    """
    if is_exporting():
        limits, suppression = (nms_top_k, keep_top_k), (nms_threshold, int(not normalized), nms_eta)
        return _exported.multiclass_nms(
            bboxes, scores, rois_num, score_threshold, limits, suppression, background_label
        )
    images = len(scores) if scores.ndim == 3 else 1 if rois_num is None else len(rois_num)
    if scores.is_meta:
        return _unknown_results(bboxes, images)
    found = _candidates(bboxes, scores, rois_num, score_threshold, background_label, nms_top_k)
    classes = scores.shape[1]
    how: dict[str, Any] = {"pixel": int(not normalized), "eta": nms_eta, "enough": keep_top_k * (scores.ndim == 3)}
    found = found.take(survivors(found.boxes, found.groups(classes), nms_threshold, **how))
    if scores.ndim == 2:  # In this layout Paddle lists each class in the order of the input, not by score.
        found = found.take(best_first(-found.positions, found.groups(classes)))
    return found.take(best_first(found.scores, found.images, keep_top_k).sort().values).results(images)


def _decay(boxes: Tensor, pixel: int, sigma: float | None) -> Tensor:
    """The factor on each score of `[classes, boxes]`: lower as a better box overlaps it that is itself clear."""
    suffered, least, start = boxes.new_empty(boxes.shape[:2]), [], 0
    for block in boxes.split(max(_PAIRS_AT_ONCE // suffered.numel(), 16), 1):
        stop = start + block.shape[1]
        overlap = finite_overlaps(block, boxes[:, :stop], pixel).tril_(start - 1)
        suffered[:, start:stop] = overlap.amax(2)
        least.append(least_decay(overlap, suffered[:, None, :stop], sigma))
        start = stop
    return torch.cat(least, 1)


@op(method=False, grad=False, shape=rules.decayed_detections)
def matrix_nms(
    bboxes: Tensor,
    scores: Tensor,
    score_threshold: float,
    post_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    use_gaussian: bool = False,
    gaussian_sigma: float = 2.0,
    background_label: int = 0,
    normalized: bool = True,
    return_index: bool = False,
    return_rois_num: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None, Tensor | None]:
    """Lower the scores of overlapped boxes. Gives rows `(label, score, *box)`, each image's count, and positions."""
    check_shape(scores, "scores", "images", "classes", "boxes")
    check_shape(bboxes, "bboxes", "images", "boxes", 4)
    pixel, sigma = int(not normalized), gaussian_sigma if use_gaussian else None
    if is_exporting():
        limits = (score_threshold, post_threshold), (nms_top_k, keep_top_k)
        rows, positions, counts = _exported.matrix_nms(bboxes, scores, *limits, pixel, sigma, background_label)
    elif scores.is_meta:
        rows, positions, counts = _unknown_results(bboxes, len(scores))
    else:
        found = _candidates(bboxes, scores, None, score_threshold, background_label, nms_top_k)
        decay = torch.empty_like(found.boxes[:, 0])
        for members, is_real in group_batches(found.groups(scores.shape[1])):
            decay[members[is_real]] = _decay(found.boxes[members], pixel, sigma)[is_real]
        found = found._replace(scores=found.scores * decay)
        found = found.take(found.scores > post_threshold)
        rows, positions, counts = found.take(best_first(found.scores, found.images, keep_top_k)).results(len(scores))
    return rows, counts if return_rois_num else None, positions if return_index else None
