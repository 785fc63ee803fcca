"""Rules for the ops of detection models."""

from __future__ import annotations

from typing import Any

import torch

from .... import tensor as ops
from ...._core.nested import as_list
from ...._ir.variable import Variable
from ...._ops import detection
from ...._ops.spatial._geometry import per_axis
from ..graph import Refusal
from .layers import per_channel
from .table import Legacy, Native, Var, cast, known_size, lowers, size_of


def _options(given: dict[str, Any], *tensors: str) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name not in tensors}


@lowers(detection.roi_align, detection.roi_pool, detection.psroi_pool)
def over_boxes(x: Var, boxes: Var, boxes_num: Var, kernel: Any, result: Var, given: dict[str, Any]) -> Any:
    op_type, how = kernel.__name__, _options(given, "x", "boxes", "boxes_num", "output_size")
    how.update(pooled_height=known_size(result, 2), pooled_width=known_size(result, 3))
    how.update({"output_channels": known_size(result, 1)} if op_type == "psroi_pool" else {})
    if getattr(getattr(boxes_num, "_instruction", None), "type", None) != "boxes_per_image":
        return Native(op_type, x, boxes, _counts(boxes, boxes_num), **how)
    if how.pop("aligned", False):
        raise Refusal("aligned boxes need their counts as a tensor")
    return Legacy(op_type, x, boxes, **how)  # The boxes' LoD has the counts.


@lowers(detection.deform_conv2d)
def deform_conv2d(
    x: Var,
    offset: Var,
    weight: Var,
    bias: Var,
    stride: Any,
    padding: Any,
    dilation: Any,
    deformable_groups: int,
    groups: int,
    mask: Var,
    result: Var,
) -> Any:
    steps = {"strides": stride, "paddings": padding, "dilations": dilation}
    how: dict[str, Any] = {name: per_axis(value, 2, name) for name, value in steps.items()}
    how.update(deformable_groups=deformable_groups, groups=groups, im2col_step=1)
    native = Native("deformable_conv", x, offset, weight, mask, **how)
    return native if bias is None else native.giving(result._sizes, result._dtype) + per_channel(bias, result)


def _counts(boxes: Var, given: Var) -> Var:
    """Each image's number of boxes. Without them, there is one image."""
    return ops.reshape(cast(size_of(boxes, 0) if given is None else given, torch.int32), [-1])


@lowers(detection.prior_box)
def prior_box(input: Var, image: Var, variance: list[float], steps: list[float], given: dict[str, Any]) -> Any:
    lists = {name: as_list(given[name]) for name in ("min_sizes", "max_sizes", "aspect_ratios")}
    how = _options(given, "input", "image", "variance", "steps") | lists
    return Native("prior_box", input, image, variances=variance, step_w=steps[0], step_h=steps[1], **how)


@lowers(detection.box_coder)
def box_coder(
    prior_box: Var, prior_box_var: Any, target_box: Var, code_type: str, box_normalized: bool, axis: int
) -> Any:
    each, shared = (prior_box_var, []) if isinstance(prior_box_var, Variable) else (None, as_list(prior_box_var))
    how = {"code_type": code_type, "box_normalized": box_normalized, "axis": axis, "variance": shared}
    return Native("box_coder", prior_box, each, target_box, **how)


@lowers(detection.nms)
def nms(
    boxes: Var, iou_threshold: float, scores: Var, category_idxs: Var, categories: list[int], top_k: int | None
) -> Any:
    if scores is None:
        return Native("nms", boxes, threshold=iou_threshold)
    order = ops.argsort(scores, descending=True)
    if category_idxs is not None:
        wanted = ops.isin(ops.gather(category_idxs, order), ops.to_tensor(categories, category_idxs.dtype))
        order, boxes = ops.masked_select(order, wanted), cast(boxes, torch.float64)
        # Each category moves to where it overlaps no other.
        boxes = boxes + ops.unsqueeze(cast(category_idxs, torch.float64), 1) * (ops.max(boxes) - ops.min(boxes) + 1)
    kept = ops.gather(order, detection.nms(ops.gather(boxes, order), iou_threshold))
    return kept if category_idxs is None else kept[:top_k]


@lowers(detection.matrix_nms)
def matrix_nms(bboxes: Var, scores: Var, return_index: bool, return_rois_num: bool, given: dict[str, Any]) -> Any:
    native = Native(
        "matrix_nms", bboxes, scores, **_options(given, "bboxes", "scores", "return_index", "return_rois_num")
    )
    types = ((-1, 6), bboxes._dtype), ((-1, 1), torch.int32), (scores._sizes[:1], torch.int32)
    rows, positions, counts = native.giving_all(*types)
    return rows, counts if return_rois_num else None, positions if return_index else None


@lowers(detection.generate_proposals)
def generate_proposals(
    scores: Var,
    bbox_deltas: Var,
    img_size: Var,
    anchors: Var,
    variances: Var,
    return_rois_num: bool,
    given: dict[str, Any],
) -> Any:
    tensors = (scores, bbox_deltas, cast(img_size, scores._dtype), anchors, variances)
    how = _options(given, "scores", "bbox_deltas", "img_size", "anchors", "variances", "return_rois_num")
    types = ((-1, 4), scores._dtype), ((-1, 1), scores._dtype), (scores._sizes[:1], torch.int32)
    return Native("generate_proposals", *tensors, **how).giving_all(*types)[: 2 + bool(return_rois_num)]


@lowers(detection.distribute_fpn_proposals)
def distribute_fpn_proposals(
    fpn_rois: Var, min_level: int, max_level: int, rois_num: Var, given: dict[str, Any]
) -> Any:
    levels, counts = max_level - min_level + 1, _counts(fpn_rois, rois_num)
    native = Native("distribute_fpn_proposals", fpn_rois, counts, **_options(given, "fpn_rois", "rois_num"))
    types = [((-1, 4), fpn_rois._dtype)] * levels + [(counts._sizes, torch.int32)] * levels
    *shares, restore = native.giving_all(*types, ((fpn_rois._sizes[0], 1), torch.int32))
    return shares[:levels], restore, None if rois_num is None else shares[levels:]
