"""Op types of object detectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._ops import detection
from ..._ops.detection import regions, suppression, yolo
from ..._ops.lod.detection.regions import boxes_per_image
from ..calls import Call, Tensor, call, evaluate
from ..op_type import PIR

PIR.same(detection, "yolo_box", results=2)
PIR.same(detection, "yolo_loss")
PIR.same(yolo, "yolo_loss=yolo_loss_and_matches", results=3)
PIR.same(suppression, "multiclass_nms3=multiclass_nms", results=3)


def _counted_by_lod(x: Tensor, boxes: Tensor, function: Callable[..., Tensor], *settings: Any) -> Tensor:
    """Without counts, the boxes say themselves which image each belongs to."""
    return function(x, boxes, boxes_per_image(x, boxes), *settings)


def _over_boxes(
    function: Callable[..., Tensor], x: Tensor, boxes: Tensor, counts: Tensor | None, *settings: Any
) -> Call:
    if counts is None:
        return call(_counted_by_lod, x, boxes, function, *settings)
    return call(function, x, boxes, counts, *settings)


@PIR.kernel()
def roi_align(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor | None,
    pooled_height: int = 1,
    pooled_width: int = 1,
    spatial_scale: float = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = False,
) -> Call:
    size = (pooled_height, pooled_width)
    return _over_boxes(detection.roi_align, x, boxes, boxes_num, size, spatial_scale, sampling_ratio, aligned)


@PIR.kernel()
def roi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor | None,
    pooled_height: int = 1,
    pooled_width: int = 1,
    spatial_scale: float = 1.0,
) -> Call:
    return _over_boxes(detection.roi_pool, x, boxes, boxes_num, (pooled_height, pooled_width), spatial_scale)


@PIR.kernel(ignores="output_channels")
def psroi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor | None,
    pooled_height: int = 1,
    pooled_width: int = 1,
    spatial_scale: float = 1.0,
) -> Call:
    return _over_boxes(detection.psroi_pool, x, boxes, boxes_num, (pooled_height, pooled_width), spatial_scale)


@PIR.kernel(ignores="im2col_step")
def deformable_conv(
    x: Tensor,
    offset: Tensor,
    filter: Tensor,
    mask: Tensor | None,
    strides: Sequence[int] = (1, 1),
    paddings: Sequence[int] = (0, 0),
    dilations: Sequence[int] = (1, 1),
    deformable_groups: int = 1,
    groups: int = 1,
) -> Call:
    settings = (strides, paddings, dilations, deformable_groups, groups)
    return call(detection.deform_conv2d, x, offset, filter, None, *settings, mask)


@PIR.kernel()
def prior_box(
    input: Tensor,
    image: Tensor,
    min_sizes: Sequence[float],
    max_sizes: Sequence[float] = (),
    aspect_ratios: Sequence[float] = (),
    variances: Sequence[float] = (),
    flip: bool = True,
    clip: bool = True,
    step_w: float = 0.0,
    step_h: float = 0.0,
    offset: float = 0.5,
    min_max_aspect_ratios_order: bool = False,
) -> Call:
    settings = (aspect_ratios, variances, flip, clip, [step_w, step_h], offset, min_max_aspect_ratios_order)
    return call(detection.prior_box, input, image, min_sizes, max_sizes or None, *settings)


@PIR.kernel()
def box_coder(
    prior_box: Tensor,
    prior_box_var: Tensor | None,
    target_box: Tensor,
    code_type: str = "encode_center_size",
    box_normalized: bool = True,
    axis: int = 0,
    variance: Sequence[float] = (),
) -> Call:
    variances = list(variance or [1.0] * 4) if prior_box_var is None else prior_box_var
    return call(detection.box_coder, prior_box, variances, target_box, code_type, box_normalized, axis)


@PIR.kernel()
def nms(x: Tensor, threshold: float = 1.0) -> Call:
    return call(detection.nms, x, threshold)


@PIR.kernel("out", "roisnum", "index")
def matrix_nms(
    bboxes: Tensor,
    scores: Tensor,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    post_threshold: float = 0.0,
    use_gaussian: bool = False,
    gaussian_sigma: float = 2.0,
    background_label: int = 0,
    normalized: bool = True,
) -> Call:
    settings = (nms_top_k, keep_top_k, use_gaussian, gaussian_sigma, background_label, normalized)
    return call(detection.matrix_nms, bboxes, scores, score_threshold, post_threshold, *settings, return_index=True)


@PIR.kernel()
def generate_proposals(
    scores: Tensor,
    bbox_deltas: Tensor,
    im_shape: Tensor,
    anchors: Tensor,
    variances: Tensor,
    pre_nms_top_n: int,
    post_nms_top_n: int,
    nms_thresh: float,
    min_size: float,
    eta: float,
    pixel_offset: bool = True,
) -> Call:
    settings = (pre_nms_top_n, post_nms_top_n, nms_thresh, min_size, eta, pixel_offset)
    return call(detection.generate_proposals, scores, bbox_deltas, im_shape, anchors, variances, *settings, True)


@PIR.kernel("multi_fpn_rois", "restore_index", "multi_level_rois_num")
def distribute_fpn_proposals(
    fpn_rois: Tensor,
    rois_num: Tensor | None,
    min_level: int,
    max_level: int,
    refer_level: int,
    refer_scale: int,
    pixel_offset: bool = True,
) -> Call:
    settings = (min_level, max_level, refer_level, refer_scale, pixel_offset)
    return call(detection.distribute_fpn_proposals, fpn_rois, *settings, rois_num)


@PIR.kernel("out", "arg_max", names="roi_pool")
def roi_pool_with_positions(
    x: Tensor, boxes: Tensor, boxes_num: Tensor | None, pooled_height: int, pooled_width: int, spatial_scale: float
) -> list[Tensor]:
    arguments = (x, boxes, boxes_num, (pooled_height, pooled_width), spatial_scale)
    return [evaluate(_over_boxes(function, *arguments)) for function in (detection.roi_pool, regions.roi_argmax)]
