"""Paddle 1's detection op types. Where images have different numbers of boxes, each image's are one sequence."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ... import tensor as ops
from ..._ops.lod import detection
from ..calls import Call, Tensor, call, composed
from ..table import PROGRAM_DESC, OpType


def _multiclass_nms(marks_none: bool) -> Callable[..., Call]:
    def multiclass_nms(
        BBoxes: Tensor,
        Scores: Tensor,
        *,
        score_threshold: float,
        nms_top_k: int,
        keep_top_k: int,
        nms_threshold: float = 0.3,
        normalized: bool = True,
        nms_eta: float = 1.0,
        background_label: int = 0,
    ) -> Call:
        options = (score_threshold, nms_top_k, keep_top_k, nms_threshold, normalized, nms_eta, background_label)
        return call(detection.multiclass_nms, BBoxes, Scores, options, marks_none)

    return multiclass_nms


PROGRAM_DESC.add(OpType("multiclass_nms", _multiclass_nms(marks_none=True), ["Out", "Index"]))
PROGRAM_DESC.add(OpType("multiclass_nms2", _multiclass_nms(marks_none=False), ["Out", "Index"]))


@PROGRAM_DESC.define("Anchors", "Variances")
def anchor_generator(
    Input: Tensor,
    *,
    anchor_sizes: Sequence[float],
    aspect_ratios: Sequence[float],
    variances: Sequence[float],
    stride: Sequence[float] = (16.0, 16.0),
    offset: float = 0.5,
) -> Call:
    return call(detection.anchor_generator, Input, anchor_sizes, aspect_ratios, variances, stride, offset)


@PROGRAM_DESC.define("Boxes", "Variances")
@composed
def density_prior_box(
    Input: Tensor,
    Image: Tensor,
    *,
    variances: Sequence[float],
    densities: Sequence[int],
    fixed_sizes: Sequence[float],
    fixed_ratios: Sequence[float],
    clip: bool = True,
    flatten_to_2d: bool = False,
    step_w: float = 0.0,
    step_h: float = 0.0,
    offset: float = 0.5,
) -> Sequence[Tensor]:
    settings = (densities, fixed_sizes, fixed_ratios, variances, clip, [step_w, step_h], offset)
    results = detection.density_prior_box(Input, Image, *settings)
    return [ops.reshape(result, [-1, 4]) for result in results] if flatten_to_2d else results


@PROGRAM_DESC.define("Output")
def box_clip(Input: Tensor, ImInfo: Tensor) -> Call:
    return call(detection.box_clip, Input, ImInfo)
