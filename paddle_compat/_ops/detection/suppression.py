"""Non-maximum suppression."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core.torch_versions import is_exporting
from ..._dispatch import op
from ..._ir.stand_ins import unknown_size
from .. import rules
from . import _exported
from ._boxes import PAIRS_AT_ONCE, best_first, check_shape, columns, finite_overlaps, group_batches, least_decay
from ._candidates import Candidates, above
from ._greedy import survivors

__all__ = ["matrix_nms", "multiclass_nms", "nms"]

_WIDEST_BLOCK = 200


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
    if scores is None:
        return survivors(boxes, None, iou_threshold, undefined=0).nonzero().squeeze(1)
    check_shape(scores, "scores", len(boxes))
    if category_idxs is None:
        order = scores.argsort(descending=True, stable=True)
        return order[survivors(boxes.index_select(0, order), None, iou_threshold, undefined=0)]
    if top_k is not None and top_k > len(boxes):
        raise AssertionError(f"top_k is {top_k}, but there are only {len(boxes)} boxes.")
    if categories is None:
        raise AssertionError("With category_idxs, categories must list the categories to keep.")
    check_shape(category_idxs, "category_idxs", len(boxes))
    order = best_first(scores, category_idxs)
    order = order[torch.isin(category_idxs[order], category_idxs.new_tensor(categories))]
    kept = order[survivors(boxes[order], category_idxs[order], iou_threshold, undefined=0)].sort().values
    return kept[scores[kept].argsort(descending=True, stable=True)][:top_k]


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
    classes = scores.shape[1]
    how: dict[str, Any] = {"pixel": int(not normalized), "eta": nms_eta, "enough": keep_top_k * (scores.ndim == 3)}
    found = above(bboxes, scores, rois_num, score_threshold, background_label, nms_top_k).judged(
        lambda some: some.take(survivors(some.boxes, some.groups(classes), nms_threshold, **how)), keep_top_k
    )
    if scores.ndim == 2:  # In this layout Paddle lists each class in the order of the input, not by score.
        found = found.take(best_first(-found.positions, found.groups(classes)))
    return found.take(best_first(found.scores, found.images, keep_top_k).sort().values).results(images)


def _decay(boxes: Tensor, pixel: int, sigma: float | None) -> Tensor:
    """The factor on each score of `[classes, boxes]`: lower as a better box overlaps it that is itself clear."""
    suffered, least, start = torch.empty_like(boxes[0]), [], 0
    for block in boxes.split(min(max(PAIRS_AT_ONCE // suffered.numel(), 16), _WIDEST_BLOCK), 2):
        stop = start + block.shape[2]
        overlap = finite_overlaps(block, boxes[..., :stop], pixel).tril_(start - 1)
        suffered[:, start:stop] = overlap.amax(2)
        least.append(least_decay(overlap, suffered[:, None, :stop], sigma))
        start = stop
    return torch.cat(least, 1)


def _decayed(found: Candidates, classes: int, pixel: int, sigma: float | None, threshold: float) -> Candidates:
    boxes = columns(found.boxes, pixel)
    decay = torch.empty_like(boxes[0])
    for members, is_real in group_batches(found.groups(classes)):
        decay[members[is_real]] = _decay(boxes[:, members], pixel, sigma)[is_real]
    found = found._replace(scores=found.scores * decay)
    return found.take(found.scores > threshold)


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
        found = above(bboxes, scores, None, score_threshold, background_label, nms_top_k)
        found = found.judged(lambda some: _decayed(some, scores.shape[1], pixel, sigma, post_threshold), keep_top_k)
        rows, positions, counts = found.take(best_first(found.scores, found.images, keep_top_k)).results(len(scores))
    return rows, counts if return_rois_num else None, positions if return_index else None
