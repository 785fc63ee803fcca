"""Op types of object detectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ... import tensor as ops
from ..._ops import detection
from ..._ops.detection import regions, suppression, yolo
from ..._ops.lod.detection.regions import boxes_per_image
from ..calls import Call, Tensor, call, evaluate
from ..op_type import PIR

PIR.same(detection, "yolo_box", results=2)
PIR.same(detection, "yolo_loss")
PIR.same(yolo, "yolo_loss=yolo_loss_and_matches", results=3)
PIR.same(suppression, "multiclass_nms3=multiclass_nms", results=3)
PIR.relay("nms", detection.nms, "x threshold")
PIR.relay(
    "deformable_conv", detection.deform_conv2d, "x offset filter", None,
    "strides paddings dilations deformable_groups groups mask", ignores="im2col_step",
)  # fmt: skip


def _counted_by_lod(x: Tensor, boxes: Tensor, function: Callable[..., Tensor], *settings: Any) -> Tensor:
    """Without counts, the boxes say themselves which image each belongs to."""
    return function(x, boxes, boxes_per_image(x, boxes), *settings)


def _over_boxes(function: Callable[..., Tensor], *others: str) -> Callable[..., Call]:
    def kernel(x: Tensor, boxes: Tensor, boxes_num: Tensor | None, RoisLod: Tensor | None, **fields: Any) -> Call:
        """`RoisLod` has Paddle 1's offsets, in the place of the counts."""
        size = fields["pooled_height"], fields["pooled_width"]
        settings = size, *(fields[name] for name in ("spatial_scale", *others))
        if boxes_num is None and RoisLod is None:
            return call(_counted_by_lod, x, boxes, function, *settings)
        counts = boxes_num if RoisLod is None else Call(ops.diff, (RoisLod,), {}, [-1])
        return call(function, x, boxes, counts, *settings)

    return kernel


PIR.kernel(names="roi_align")(_over_boxes(detection.roi_align, "sampling_ratio", "aligned"))
PIR.kernel(names="roi_pool")(_over_boxes(detection.roi_pool))
PIR.kernel(names="psroi_pool", ignores="output_channels")(_over_boxes(detection.psroi_pool))


@PIR.kernel("out", "arg_max", names="roi_pool")
def roi_pool_with_positions(
    x: Tensor, boxes: Tensor, boxes_num: Tensor | None, RoisLod: Tensor | None, **fields: Any
) -> list[Tensor]:
    kernels = map(_over_boxes, (detection.roi_pool, regions.roi_argmax))
    return [evaluate(kernel(x, boxes, boxes_num, RoisLod, **fields)) for kernel in kernels]


@PIR.kernel()
def prior_box(
    input: Tensor, image: Tensor, max_sizes: Any, variances: Any, step_w: float, step_h: float, **rest: Any
) -> Call:
    how = {"max_sizes": max_sizes or None, "variance": variances, "steps": [step_w, step_h]}
    return call(detection.prior_box, input, image, **how, **rest)


@PIR.kernel()
def box_coder(
    prior_box: Tensor, prior_box_var: Tensor | None, target_box: Tensor, variance: Sequence[float], **settings: Any
) -> Call:
    variances = list(variance or [1.0] * 4) if prior_box_var is None else prior_box_var
    return call(detection.box_coder, prior_box, variances, target_box, **settings)


@PIR.kernel("out", "roisnum", "index")
def matrix_nms(bboxes: Tensor, scores: Tensor, **settings: Any) -> Call:
    return call(detection.matrix_nms, bboxes, scores, **settings, return_index=True)


@PIR.kernel()
def generate_proposals(
    scores: Tensor, bbox_deltas: Tensor, im_shape: Tensor, anchors: Tensor, variances: Tensor, **settings: Any
) -> Call:
    tensors = scores, bbox_deltas, im_shape, anchors, variances
    return call(detection.generate_proposals, *tensors, **settings, return_rois_num=True)


@PIR.kernel("multi_fpn_rois", "restore_index", "multi_level_rois_num")
def distribute_fpn_proposals(fpn_rois: Tensor, rois_num: Tensor | None, **levels: Any) -> Call:
    return call(detection.distribute_fpn_proposals, fpn_rois, **levels, rois_num=rois_num)
