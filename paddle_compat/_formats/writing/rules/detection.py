"""Rules for the ops of detection models."""

from __future__ import annotations

from typing import Any

from ...._ops import detection
from ...._ops.spatial._geometry import per_axis
from .layers import per_channel
from .table import Native, Refusal, Var, lowers


def _options(given: dict[str, Any], *tensors: str) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name not in (*tensors, "name")}


@lowers(detection.yolo_box)
def yolo_box(x: Var, img_size: Var, given: dict[str, Any]) -> Any:
    return Native("yolo_box", x, img_size, **_options(given, "x", "img_size"))


@lowers(detection.multiclass_nms)
def multiclass_nms(bboxes: Var, scores: Var, rois_num: Var, given: dict[str, Any]) -> Any:
    return Native("multiclass_nms3", bboxes, scores, rois_num, **_options(given, "bboxes", "scores", "rois_num"))


@lowers(detection.roi_align)
def roi_align(
    x: Var, boxes: Var, boxes_num: Var, output_size: Any, spatial_scale: float, sampling_ratio: int, aligned: bool
) -> Any:
    height, width = per_axis(output_size, 2, "output_size")
    how = {"spatial_scale": spatial_scale, "sampling_ratio": sampling_ratio, "aligned": aligned}
    return Native("roi_align", x, boxes, boxes_num, pooled_height=height, pooled_width=width, **how)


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
    if mask is None:
        raise Refusal("only the modulated kind, which has a mask, can be saved")
    steps = {"strides": stride, "paddings": padding, "dilations": dilation}
    how = {name: per_axis(value, 2, name) for name, value in steps.items()}
    native = Native(
        "deformable_conv",
        x,
        offset,
        weight,
        mask,
        deformable_groups=deformable_groups,
        groups=groups,
        im2col_step=1,
        **how,
    )
    return native if bias is None else native.giving(result._sizes, result._dtype) + per_channel(bias, result)
