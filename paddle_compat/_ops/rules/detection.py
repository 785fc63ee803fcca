"""Rules for the ops of object detection that a signature cannot describe."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._ir.sizes import Outline, Size, Sizes, Unknown, alike, broadcast, equal, follows, pin

__all__ = ["box_codes", "decayed_detections", "detections", "pyramid_levels", "yolo_boxes", "yolo_losses"]


def box_codes(priors: Outline, variances: Any, targets: Outline, /, code_type: str, axis: int) -> Sizes:
    """A code for each target and prior."""
    count, _ = alike(priors, (priors[0], 4), *[variances] * isinstance(variances, Outline))
    pin(targets[-1], 4)
    if code_type == "encode_center_size":
        return targets[0], count, 4
    return (equal(targets[0], count), targets[1], 4) if axis else (targets[0], equal(targets[1], count), 4)


def pyramid_levels(rois: Outline, /, min_level: int, max_level: int, rois_num: Outline | None) -> list[Sizes | None]:
    """Each level's boxes, a position for each box, and each level's counts."""
    levels = range(min_level, max_level + 1)
    return [*((Unknown(), equal(rois[1], 4)) for _ in levels), (rois[0], 1), *(rois_num for _ in levels)]


def detections(scores: Outline, rois_num: Outline | None) -> list[Sizes]:
    """Any number of rows, their positions, and a count for each image."""
    rows = Unknown()
    return [(rows, 6), (rows, 1), scores[:1] if len(scores) == 3 else rois_num or (1,)]


def decayed_detections(scores: Outline, return_rois_num: bool) -> list[Sizes]:
    """`detections`, with the counts before the positions."""
    rows, positions, counts = detections(scores, None)
    return [rows, *[counts] * return_rois_num, positions]


def yolo_boxes(x: Outline, img_size: Outline, anchors: Sequence[int], class_num: Size, iou_aware: bool) -> list[Sizes]:
    """A box and scores for each anchor of each cell."""
    pin(x[1], len(anchors) // 2 * (5 + class_num + iou_aware))
    pin(img_size[1], 2)
    return [(*broadcast(x[:1], img_size[:1]), follows(x[2:]), 4), (x[0], follows(x[2:]), class_num)]


def yolo_losses(x: Outline, gt_box: Outline, anchor_mask: Sequence[int], class_num: Size) -> Sizes:
    """A loss for each image."""
    pin(class_num, x[1] // len(anchor_mask) - 5)
    pin(x[1], len(anchor_mask) * (5 + class_num))
    return (equal(x[0], gt_box[0]),)
