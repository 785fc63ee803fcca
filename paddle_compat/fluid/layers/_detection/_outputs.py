"""From predictions to detections and proposals. A detection is a row (label, score, x1, y1, x2, y2)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .... import tensor as ops
from ...._core import errors
from ...._ops import detection
from ...._ops.lod import detection as lod
from ....nn import functional as F
from .._adapter import adapter

__all__ = [
    "collect_fpn_proposals",
    "detection_output",
    "distribute_fpn_proposals",
    "generate_proposals",
    "locality_aware_nms",
    "matrix_nms",
    "multiclass_nms",
    "retinanet_detection_output",
    "yolo_box",
]


@adapter
def multiclass_nms(
    bboxes: Any,
    scores: Any,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float = 0.3,
    normalized: bool = True,
    nms_eta: float = 1.0,
    background_label: int = 0,
    name: str | None = None,
) -> Any:
    """The detections that survive suppression in each image and class. If there are none, a single -1."""
    options = (score_threshold, nms_top_k, keep_top_k, nms_threshold, normalized, nms_eta, background_label)
    return lod.multiclass_nms(bboxes, scores, options, True)[0]


@adapter
def locality_aware_nms(
    bboxes: Any,
    scores: Any,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float = 0.3,
    normalized: bool = True,
    nms_eta: float = 1.0,
    background_label: int = -1,
    name: str | None = None,
) -> Any:
    """`multiclass_nms` for one class, after boxes or polygons that follow each other and overlap are merged."""
    if scores.ndim != 3 or scores.shape[1] != 1:
        raise AssertionError(f"scores must be [images, 1, boxes], but is {list(scores.shape)}")
    options = (score_threshold, nms_top_k, keep_top_k, nms_threshold, normalized, nms_eta, background_label)
    return lod.locality_aware_nms(bboxes, scores, options)


@adapter
def matrix_nms(
    bboxes: Any,
    scores: Any,
    score_threshold: float,
    post_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    use_gaussian: bool = False,
    gaussian_sigma: float = 2.0,
    background_label: int = 0,
    normalized: bool = True,
    return_index: bool = False,
    name: str | None = None,
) -> Any:
    """The detections whose scores stay high enough after they are lowered for overlapping better ones."""
    limits = (score_threshold, post_threshold, nms_top_k, keep_top_k)
    found = lod.matrix_nms(bboxes, scores, (*limits, use_gaussian, gaussian_sigma, background_label, normalized))
    return found if return_index else found[0]


@adapter
def detection_output(
    loc: Any,
    scores: Any,
    prior_box: Any,
    prior_box_var: Any,
    background_label: int = 0,
    nms_threshold: float = 0.3,
    nms_top_k: int = 400,
    keep_top_k: int = 200,
    score_threshold: float = 0.01,
    nms_eta: float = 1.0,
    return_index: bool = False,
) -> Any:
    """SSD's detections: the decoded boxes, suppressed by the softmax of their scores."""
    if nms_eta != 1:
        errors.warn("As in Paddle 1.8, detection_output ignores nms_eta. multiclass_nms honours it.")
    boxes = detection.box_coder(prior_box, prior_box_var, loc, "decode_center_size")
    options = (score_threshold, nms_top_k, keep_top_k, nms_threshold, True, 1.0, background_label)
    found = lod.multiclass_nms(boxes, ops.transpose(F.softmax(scores), [0, 2, 1]), options, not return_index)
    return found if return_index else found[0]


@adapter
def retinanet_detection_output(
    bboxes: Sequence[Any],
    scores: Sequence[Any],
    anchors: Sequence[Any],
    im_info: Any,
    score_threshold: float = 0.05,
    nms_top_k: int = 1000,
    keep_top_k: int = 100,
    nms_threshold: float = 0.3,
    nms_eta: float = 1.0,
) -> Any:
    """RetinaNet's detections in the original images, from the predictions of each pyramid level."""
    options = (score_threshold, nms_top_k, keep_top_k, nms_threshold, nms_eta)
    return lod.retinanet_detection_output(bboxes, scores, anchors, im_info, *options)


@adapter
def yolo_box(
    x: Any,
    img_size: Any,
    anchors: Sequence[int],
    class_num: int,
    conf_thresh: float,
    downsample_ratio: int,
    clip_bbox: bool = True,
    name: str | None = None,
    scale_x_y: float = 1.0,
    iou_aware: bool = False,
    iou_aware_factor: float = 0.5,
) -> tuple[Any, Any]:
    """YOLOv3's boxes in pixels of each image, and their scores for each class."""
    options = clip_bbox, None, scale_x_y, iou_aware, iou_aware_factor
    return detection.yolo_box(x, img_size, anchors, class_num, conf_thresh, downsample_ratio, *options)


@adapter
def generate_proposals(
    scores: Any,
    bbox_deltas: Any,
    im_info: Any,
    anchors: Any,
    variances: Any,
    pre_nms_top_n: int = 6000,
    post_nms_top_n: int = 1000,
    nms_thresh: float = 0.5,
    min_size: float = 0.1,
    eta: float = 1.0,
    name: str | None = None,
    return_rois_num: bool = False,
) -> tuple[Any, ...]:
    """The best moved anchors of each image and their scores, and if asked the row at which each image's end."""
    selection = (pre_nms_top_n, post_nms_top_n, nms_thresh)
    found = lod.generate_proposals(scores, bbox_deltas, im_info, (anchors, variances), selection, min_size, eta)
    return found if return_rois_num else found[:2]


@adapter
def distribute_fpn_proposals(
    fpn_rois: Any, min_level: int, max_level: int, refer_level: int, refer_scale: int, name: str | None = None
) -> tuple[list[Any], Any]:
    """The boxes of each pyramid level, chosen by size, and the order that restores their concatenation."""
    return lod.distribute_fpn_proposals(fpn_rois, min_level, max_level, refer_level, refer_scale)


@adapter
def collect_fpn_proposals(
    multi_rois: Sequence[Any],
    multi_scores: Sequence[Any],
    min_level: int,
    max_level: int,
    post_nms_top_n: int,
    name: str | None = None,
) -> Any:
    """The `post_nms_top_n` best boxes of all levels and of the whole batch."""
    levels = max_level - min_level + 1
    return lod.collect_fpn_proposals(multi_rois[:levels], multi_scores[:levels], post_nms_top_n)
