"""What a detector should have predicted, and the losses on that."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .... import tensor as ops
from ...._ops import detection
from ...._ops.lod import detection as lod
from ...._optypes.kernels.legacy import losses
from .._adapter import adapter

__all__ = [
    "bipartite_match",
    "generate_mask_labels",
    "generate_proposal_labels",
    "retinanet_target_assign",
    "rpn_target_assign",
    "sigmoid_focal_loss",
    "ssd_loss",
    "target_assign",
    "yolov3_loss",
]


def _second_chance(match_type: str | None, threshold: float | None) -> float | None:
    """The similarity from which a column that is left over takes its best row, if it may."""
    if match_type not in (None, "bipartite", "per_prediction"):
        raise ValueError(f"match_type must be 'bipartite' or 'per_prediction', but is {match_type!r}.")
    return None if match_type != "per_prediction" else 0.5 if threshold is None else threshold


@adapter
def bipartite_match(
    dist_matrix: Any, match_type: str | None = None, dist_threshold: float | None = None, name: str | None = None
) -> tuple[Any, Any]:
    """Pair rows with columns greedily, the most similar first. Gives each column's row or -1, and their similarity."""
    return lod.bipartite_match(dist_matrix, _second_chance(match_type, dist_threshold))


@adapter
def target_assign(
    input: Any,
    matched_indices: Any,
    negative_indices: Any = None,
    mismatch_value: float | None = None,
    name: str | None = None,
) -> tuple[Any, Any]:
    """Each prediction's matched row of `input`, and weights that are 1 for the matched and the negative ones."""
    return lod.target_assign(input, matched_indices, negative_indices, mismatch_value or 0)


@adapter
def ssd_loss(
    location: Any,
    confidence: Any,
    gt_box: Any,
    gt_label: Any,
    prior_box: Any,
    prior_box_var: Any = None,
    background_label: int = 0,
    overlap_threshold: float = 0.5,
    neg_pos_ratio: float = 3.0,
    neg_overlap: float = 0.5,
    loc_loss_weight: float = 1.0,
    conf_loss_weight: float = 1.0,
    match_type: str = "per_prediction",
    mining_type: str = "max_negative",
    normalize: bool = True,
    sample_size: int | None = None,
) -> Any:
    """SSD's loss for each image. `sample_size` belongs to a kind of mining that Paddle refuses too."""
    if mining_type != "max_negative":
        raise ValueError(f"mining_type can only be 'max_negative', but is {mining_type!r}.")
    matching = (background_label, _second_chance(match_type, overlap_threshold), neg_pos_ratio, neg_overlap)
    options = lod.SsdOptions(*matching, loc_loss_weight, conf_loss_weight, normalize)
    return lod.ssd_loss(location, confidence, gt_box, gt_label, prior_box, prior_box_var, options)


@adapter
def yolov3_loss(
    x: Any,
    gt_box: Any,
    gt_label: Any,
    anchors: Sequence[int],
    anchor_mask: Sequence[int],
    class_num: int,
    ignore_thresh: float,
    downsample_ratio: int,
    gt_score: Any = None,
    use_label_smooth: bool = True,
    name: str | None = None,
    scale_x_y: float = 1.0,
) -> Any:
    """YOLOv3's loss for each image. True boxes are (x, y, w, h) in shares of the image."""
    head = (anchors, anchor_mask, class_num, ignore_thresh, downsample_ratio)
    return detection.yolo_loss(x, gt_box, gt_label, *head, gt_score, use_label_smooth, None, scale_x_y)


@adapter
def sigmoid_focal_loss(x: Any, label: Any, fg_num: Any, gamma: float = 2.0, alpha: float = 0.25) -> Any:
    """RetinaNet's loss for each class, over `fg_num`. Labels count from 1: 0 is the background, and -1 is ignored."""
    return losses.sigmoid_focal_loss(x, label, fg_num, gamma=gamma, alpha=alpha)


def _with_predictions(cls_logits: Any, classes: int, bbox_pred: Any, found: Sequence[Any]) -> tuple[Any, ...]:
    scored, placed, *targets = found
    scores, boxes = ops.reshape(cls_logits, [-1, classes]), ops.reshape(bbox_pred, [-1, 4])
    return ops.gather(scores, scored), ops.gather(boxes, placed), *targets


@adapter
def rpn_target_assign(
    bbox_pred: Any,
    cls_logits: Any,
    anchor_box: Any,
    anchor_var: Any,
    gt_boxes: Any,
    is_crowd: Any,
    im_info: Any,
    rpn_batch_size_per_im: int = 256,
    rpn_straddle_thresh: float = 0.0,
    rpn_fg_fraction: float = 0.5,
    rpn_positive_overlap: float = 0.7,
    rpn_negative_overlap: float = 0.3,
    use_random: bool = True,
) -> tuple[Any, ...]:
    """The predicted scores and locations of sampled anchors, then their labels, true deltas and their weights."""
    how = lod.Sampling(rpn_positive_overlap, rpn_negative_overlap, rpn_batch_size_per_im, rpn_fg_fraction, use_random)
    found = lod.anchor_targets(anchor_box, gt_boxes, None, is_crowd, im_info, rpn_straddle_thresh, how)
    return _with_predictions(cls_logits, 1, bbox_pred, found[:-1])


@adapter
def retinanet_target_assign(
    bbox_pred: Any,
    cls_logits: Any,
    anchor_box: Any,
    anchor_var: Any,
    gt_boxes: Any,
    gt_labels: Any,
    is_crowd: Any,
    im_info: Any,
    num_classes: int = 1,
    positive_overlap: float = 0.5,
    negative_overlap: float = 0.4,
) -> tuple[Any, ...]:
    """`rpn_target_assign` with classes and without sampling. It also gives each image's positives, plus one."""
    how = lod.Sampling(positive_overlap, negative_overlap)
    found = lod.anchor_targets(anchor_box, gt_boxes, gt_labels, is_crowd, im_info, -1, how)
    return _with_predictions(cls_logits, num_classes, bbox_pred, found)


@adapter
def generate_proposal_labels(
    rpn_rois: Any,
    gt_classes: Any,
    is_crowd: Any,
    gt_boxes: Any,
    im_info: Any,
    batch_size_per_im: int = 256,
    fg_fraction: float = 0.25,
    fg_thresh: float = 0.25,
    bg_thresh_hi: float = 0.5,
    bg_thresh_lo: float = 0.0,
    bbox_reg_weights: Sequence[float] = [0.1, 0.1, 0.2, 0.2],
    class_nums: int | None = None,
    use_random: bool = True,
    is_cls_agnostic: bool = False,
    is_cascade_rcnn: bool = False,
) -> tuple[Any, ...]:
    """Sampled proposals and their classes, then their true deltas for each class, with inside and outside weights."""
    if class_nums is None:
        raise ValueError("generate_proposal_labels needs class_nums.")
    how = lod.Sampling(fg_thresh, bg_thresh_hi, None if is_cascade_rcnn else batch_size_per_im, fg_fraction, use_random)
    options = (how, bg_thresh_lo, bbox_reg_weights, is_cls_agnostic, is_cascade_rcnn)
    return lod.generate_proposal_labels(
        rpn_rois, (gt_boxes, gt_classes, is_crowd), class_nums, im_info, *options, None
    )[:5]


@adapter
def generate_mask_labels(
    im_info: Any,
    gt_classes: Any,
    is_crowd: Any,
    gt_segms: Any,
    rois: Any,
    labels_int32: Any,
    num_classes: int,
    resolution: int,
) -> tuple[Any, ...]:
    """The foreground proposals, their places among `rois`, and a mask for each class, which is -1 but for their own."""
    return lod.generate_mask_labels(
        rois, labels_int32, gt_classes, is_crowd, gt_segms, im_info, num_classes, resolution
    )
