"""Paddle 1's detection op types. Where images have different numbers of boxes, each image's are one sequence."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .... import tensor as ops
from ...._ops.lod import detection
from ...calls import Call, Tensor, call, has_lod
from ...op_type import PROGRAM_DESC
from .. import detection as without_lod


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


PROGRAM_DESC.kernel("Out", "", names="multiclass_nms")(_multiclass_nms(marks_none=True))
PROGRAM_DESC.kernel("Out", "Index", names="multiclass_nms2")(_multiclass_nms(marks_none=False))


@PROGRAM_DESC.kernel("Anchors", "Variances")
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


@PROGRAM_DESC.kernel("Boxes", "Variances")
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


@PROGRAM_DESC.kernel("Output")
def box_clip(Input: Tensor, ImInfo: Tensor) -> Call:
    return call(detection.box_clip, Input, ImInfo)


@PROGRAM_DESC.kernel()
def iou_similarity(X: Tensor, Y: Tensor, *, box_normalized: bool = True) -> Call:
    return call(detection.iou_similarity, X, Y, box_normalized)


@PROGRAM_DESC.kernel("ColToRowMatchIndices", "ColToRowMatchDist")
def bipartite_match(DistMat: Tensor, *, match_type: str | None = None, dist_threshold: float | None = 0.5) -> Call:
    return call(detection.bipartite_match, DistMat, dist_threshold if match_type == "per_prediction" else None)


@PROGRAM_DESC.kernel("RpnRois", "RpnRoiProbs", "RpnRoisLod")
def generate_proposals(
    Scores: Tensor,
    BboxDeltas: Tensor,
    ImInfo: Tensor,
    Anchors: Tensor,
    Variances: Tensor,
    *,
    pre_nms_topN: int,
    post_nms_topN: int,
    nms_thresh: float,
    min_size: float,
    eta: float,
) -> Call:
    selection = (pre_nms_topN, post_nms_topN, nms_thresh)
    return call(
        detection.generate_proposals, Scores, BboxDeltas, ImInfo, (Anchors, Variances), selection, min_size, eta
    )


@PROGRAM_DESC.kernel("FpnRois")
def collect_fpn_proposals(
    MultiLevelRois: Sequence[Tensor], MultiLevelScores: Sequence[Tensor], *, post_nms_topN: int
) -> Call:
    return call(detection.collect_fpn_proposals, MultiLevelRois, MultiLevelScores, post_nms_topN)


# Paddle 2 also gives each image's count. These two serve an op without that output, and PIR's kernels the others.
@PROGRAM_DESC.kernel("MultiFpnRois", "RestoreIndex")
def distribute_fpn_proposals(
    FpnRois: Tensor, *, min_level: int, max_level: int, refer_level: int, refer_scale: int, pixel_offset: bool = True
) -> Call:
    levels = (min_level, max_level, refer_level, refer_scale)
    if pixel_offset and has_lod(FpnRois):
        return call(detection.distribute_fpn_proposals, FpnRois, *levels)
    return without_lod.distribute_fpn_proposals(FpnRois, None, *levels, pixel_offset)


@PROGRAM_DESC.kernel("Out", "Index")
def matrix_nms(
    BBoxes: Tensor,
    Scores: Tensor,
    *,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    post_threshold: float = 0.0,
    use_gaussian: bool = False,
    gaussian_sigma: float = 2.0,
    background_label: int = 0,
    normalized: bool = True,
) -> Call:
    limits = (score_threshold, post_threshold, nms_top_k, keep_top_k)
    return call(
        detection.matrix_nms, BBoxes, Scores, (*limits, use_gaussian, gaussian_sigma, background_label, normalized)
    )
