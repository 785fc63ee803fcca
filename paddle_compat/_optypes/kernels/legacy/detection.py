"""Paddle 1's detection op types. Where images have different numbers of boxes, each image's are one sequence."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch

from .... import tensor as ops
from ...._core.tensor import wrap
from ...._ir.variable import Variable
from ...._ops.lod import detection
from ...._ops.lod.ragged import Ragged
from ...._ops.lod.recording import Declared, lod_op, rows_of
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


@PROGRAM_DESC.kernel()
def locality_aware_nms(
    BBoxes: Tensor,
    Scores: Tensor,
    *,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float,
    normalized: bool,
    nms_eta: float,
    background_label: int,
) -> Call:
    options = (score_threshold, nms_top_k, keep_top_k, nms_threshold, normalized, nms_eta, background_label)
    return call(detection.locality_aware_nms, BBoxes, Scores, options)


@PROGRAM_DESC.kernel("Out", "Mask", "TransformMatrix")
def roi_perspective_transform(
    X: Tensor, ROIs: Tensor, *, transformed_height: int, transformed_width: int, spatial_scale: float
) -> Call:
    return call(detection.roi_perspective_transform, X, ROIs, transformed_height, transformed_width, spatial_scale)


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


# Paddle 2 can also give and take each image's count of boxes. Its ops keep the LoD too, and a model may use either.
@lod_op(lambda boxes: Declared([-1], "int32"), grad=False)
def _lengths(boxes: Ragged) -> torch.Tensor:
    return boxes.lengths.int()


@lod_op(lambda rows, counts: rows_of(rows, 1))
def _by_counts(rows: torch.Tensor, counts: torch.Tensor) -> Ragged:
    return Ragged.with_lengths(rows, counts)


@PROGRAM_DESC.kernel("RpnRois", "RpnRoiProbs", "RpnRoisNum", names="generate_proposals")
def _generate_counted_proposals(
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
) -> tuple[Tensor, Tensor, Tensor]:
    selection = (pre_nms_topN, post_nms_topN, nms_thresh)
    boxes, chances, _ = detection.generate_proposals(
        Scores, BboxDeltas, ImInfo, (Anchors, Variances), selection, min_size, eta
    )
    return boxes, chances, _lengths(boxes)


@PROGRAM_DESC.kernel("FpnRois", "RoisNum")
def collect_fpn_proposals(
    MultiLevelRois: Sequence[Tensor],
    MultiLevelScores: Sequence[Tensor],
    MultiLevelRoIsNum: Sequence[Tensor] | None = None,
    *,
    post_nms_topN: int,
) -> tuple[Tensor, Tensor]:
    levels = [
        list(map(_by_counts, rows, MultiLevelRoIsNum)) if MultiLevelRoIsNum else rows
        for rows in (MultiLevelRois, MultiLevelScores)
    ]
    boxes = detection.collect_fpn_proposals(*levels, post_nms_topN)
    return boxes, _lengths(boxes)


@PROGRAM_DESC.kernel("MultiFpnRois", "RestoreIndex")
def distribute_fpn_proposals(
    FpnRois: Tensor, *, min_level: int, max_level: int, refer_level: int, refer_scale: int, pixel_offset: bool = True
) -> Call:
    levels = (min_level, max_level, refer_level, refer_scale, pixel_offset)
    if has_lod(FpnRois):
        return call(detection.distribute_fpn_proposals, FpnRois, *levels)
    return without_lod.distribute_fpn_proposals(FpnRois, None, *levels)


def _distribute_and_count(boxes: Tensor, *levels: Any) -> tuple[list[Tensor], Tensor, list[Tensor]]:
    shares, restore = detection.distribute_fpn_proposals(boxes, *levels)
    return shares, restore, list(map(_lengths, shares))


@PROGRAM_DESC.kernel("MultiFpnRois", "RestoreIndex", "MultiLevelRoIsNum", names="distribute_fpn_proposals")
def _distribute_counted_proposals(
    FpnRois: Tensor,
    RoisNum: Tensor | None = None,
    *,
    min_level: int,
    max_level: int,
    refer_level: int,
    refer_scale: int,
    pixel_offset: bool = True,
) -> Call:
    levels = (min_level, max_level, refer_level, refer_scale, pixel_offset)
    if RoisNum is None and (has_lod(FpnRois) or isinstance(FpnRois, Variable)):  # It may get its LoD only in a run.
        return call(_distribute_and_count, FpnRois, *levels)
    return without_lod.distribute_fpn_proposals(FpnRois, RoisNum, *levels)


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


def _counts(x: Tensor, boxes: Tensor, given: Tensor | None = None) -> Tensor:
    return detection.boxes_per_image(x, boxes) if given is None else given


def _given_counts(counts: Tensor | None, offsets: Tensor | None) -> Tensor | None:
    return counts if offsets is None else ops.diff(offsets)


@PROGRAM_DESC.kernel()
def roi_align(
    X: Tensor,
    ROIs: Tensor,
    RoisNum: Tensor | None,
    RoisLod: Tensor | None,
    *,
    pooled_height: int,
    pooled_width: int,
    spatial_scale: float,
    sampling_ratio: int,
    aligned: bool = False,
) -> Call:
    settings = pooled_height, pooled_width, spatial_scale, sampling_ratio, aligned
    return without_lod.roi_align(X, ROIs, _given_counts(RoisNum, RoisLod), *settings)


@PROGRAM_DESC.kernel("Out")
def roi_pool(
    X: Tensor,
    ROIs: Tensor,
    RoisNum: Tensor | None,
    RoisLod: Tensor | None,
    *,
    pooled_height: int,
    pooled_width: int,
    spatial_scale: float,
) -> Call:
    return without_lod.roi_pool(X, ROIs, _given_counts(RoisNum, RoisLod), pooled_height, pooled_width, spatial_scale)


@PROGRAM_DESC.kernel("Out", "Argmax", names="roi_pool")
def roi_pool_with_positions(
    X: Tensor,
    ROIs: Tensor,
    RoisNum: Tensor | None,
    RoisLod: Tensor | None,
    *,
    pooled_height: int,
    pooled_width: int,
    spatial_scale: float,
) -> list[Tensor]:
    settings = pooled_height, pooled_width, spatial_scale
    return without_lod.roi_pool_with_positions(X, ROIs, _given_counts(RoisNum, RoisLod), *settings)


@PROGRAM_DESC.kernel()
def prroi_pool(
    X: Tensor, ROIs: Tensor, BatchRoINums: Tensor | None, *, spatial_scale: float, pooled_height: int, pooled_width: int
) -> Tensor:
    return detection.prroi_pool(X, ROIs, _counts(X, ROIs, BatchRoINums), [pooled_height, pooled_width], spatial_scale)


@PROGRAM_DESC.kernel("Output", "TopCount")
def deformable_psroi_pooling(
    Input: Tensor,
    ROIs: Tensor,
    Trans: Tensor,
    *,
    no_trans: bool,
    spatial_scale: float,
    output_dim: int,
    group_size: Sequence[int],
    pooled_height: int,
    pooled_width: int,
    part_size: Sequence[int],
    sample_per_part: int,
    trans_std: float,
) -> Tensor:
    options = (
        [output_dim, pooled_height, pooled_width],
        spatial_scale,
        group_size,
        part_size,
        sample_per_part,
        trans_std,
    )
    return detection.deformable_roi_pooling(Input, ROIs, _counts(Input, ROIs), None if no_trans else Trans, *options)


@PROGRAM_DESC.kernel()
def polygon_box_transform(Input: Tensor) -> Call:
    return call(detection.polygon_box_transform, Input)


@PROGRAM_DESC.kernel()
def box_decoder_and_assign(
    PriorBox: Tensor, PriorBoxVar: Tensor, TargetBox: Tensor, BoxScore: Tensor, *, box_clip: float
) -> Call:
    return call(detection.box_decoder_and_assign, PriorBox, PriorBoxVar, TargetBox, BoxScore, box_clip)


@PROGRAM_DESC.kernel()
def target_assign(X: Tensor, MatchIndices: Tensor, NegIndices: Tensor | None, *, mismatch_value: int) -> Call:
    return call(detection.target_assign, X, MatchIndices, NegIndices, mismatch_value)


@PROGRAM_DESC.kernel()
def mine_hard_examples(
    ClsLoss: Tensor,
    LocLoss: Tensor | None,
    MatchIndices: Tensor,
    MatchDist: Tensor,
    *,
    neg_pos_ratio: float,
    neg_dist_threshold: float,
    sample_size: int,
    mining_type: str,
) -> tuple[Tensor, Tensor]:
    """Each image's unmatched priors of the highest loss. For "hard_example", matched ones compete with them."""
    matches, losses = MatchIndices._t, ClsLoss._t
    if mining_type == "max_negative":
        eligible = (matches == -1) & (MatchDist._t < neg_dist_threshold)
        most = ((matches != -1).sum(1, keepdim=True) * neg_pos_ratio).long()
    else:
        eligible, most = torch.ones_like(matches, dtype=torch.bool), sample_size
        losses = losses if LocLoss is None else losses + LocLoss._t
    ranks = losses.masked_fill(~eligible, -torch.inf).argsort(dim=1, descending=True, stable=True).argsort(1)
    chosen = eligible & (ranks < most)
    negatives = chosen & (matches == -1)
    updated = matches.clone() if mining_type == "max_negative" else matches.masked_fill(~chosen, -1)
    return Ragged.with_lengths(negatives.nonzero()[:, 1:].int(), negatives.sum(1)).wrapped(), wrap(updated)


@PROGRAM_DESC.kernel()
def retinanet_detection_output(
    BBoxes: Sequence[Tensor],
    Scores: Sequence[Tensor],
    Anchors: Sequence[Tensor],
    ImInfo: Tensor,
    *,
    score_threshold: float,
    nms_top_k: int,
    nms_threshold: float,
    nms_eta: float,
    keep_top_k: int,
) -> Call:
    options = (score_threshold, nms_top_k, keep_top_k, nms_threshold, nms_eta)
    return call(detection.retinanet_detection_output, BBoxes, Scores, Anchors, ImInfo, *options)


_TARGETS = ("ScoreIndex", "LocationIndex", "TargetLabel", "TargetBBox", "BBoxInsideWeight")


@PROGRAM_DESC.kernel(*_TARGETS, "")
def rpn_target_assign(
    Anchor: Tensor,
    GtBoxes: Tensor,
    IsCrowd: Tensor,
    ImInfo: Tensor,
    *,
    rpn_batch_size_per_im: int,
    rpn_straddle_thresh: float,
    rpn_positive_overlap: float,
    rpn_negative_overlap: float,
    rpn_fg_fraction: float,
    use_random: bool,
) -> Call:
    how = detection.Sampling(
        rpn_positive_overlap, rpn_negative_overlap, rpn_batch_size_per_im, rpn_fg_fraction, use_random
    )
    return call(detection.anchor_targets, Anchor, GtBoxes, None, IsCrowd, ImInfo, rpn_straddle_thresh, how)


@PROGRAM_DESC.kernel(*_TARGETS, "ForegroundNumber")
def retinanet_target_assign(
    Anchor: Tensor,
    GtBoxes: Tensor,
    GtLabels: Tensor,
    IsCrowd: Tensor,
    ImInfo: Tensor,
    *,
    positive_overlap: float,
    negative_overlap: float,
) -> Call:
    how = detection.Sampling(positive_overlap, negative_overlap)
    return call(detection.anchor_targets, Anchor, GtBoxes, GtLabels, IsCrowd, ImInfo, -1, how)


@PROGRAM_DESC.kernel(
    "Rois", "LabelsInt32", "BboxTargets", "BboxInsideWeights", "BboxOutsideWeights", "MaxOverlapWithGT"
)
def generate_proposal_labels(
    RpnRois: Tensor,
    GtClasses: Tensor,
    IsCrowd: Tensor,
    GtBoxes: Tensor,
    ImInfo: Tensor,
    MaxOverlap: Tensor | None,
    *,
    batch_size_per_im: int,
    fg_fraction: float,
    fg_thresh: float,
    bg_thresh_hi: float,
    bg_thresh_lo: float,
    bbox_reg_weights: Sequence[float],
    class_nums: int,
    use_random: bool,
    is_cascade_rcnn: bool,
    is_cls_agnostic: bool,
) -> Call:
    how = detection.Sampling(
        fg_thresh, bg_thresh_hi, None if is_cascade_rcnn else batch_size_per_im, fg_fraction, use_random
    )
    options = (how, bg_thresh_lo, bbox_reg_weights, is_cls_agnostic, is_cascade_rcnn, MaxOverlap)
    return call(
        detection.generate_proposal_labels, RpnRois, (GtBoxes, GtClasses, IsCrowd), class_nums, ImInfo, *options
    )


@PROGRAM_DESC.kernel()
def generate_mask_labels(
    ImInfo: Tensor,
    GtClasses: Tensor,
    IsCrowd: Tensor,
    GtSegms: Tensor,
    Rois: Tensor,
    LabelsInt32: Tensor,
    *,
    num_classes: int,
    resolution: int,
) -> Call:
    truth = (GtClasses, IsCrowd, GtSegms)
    return call(detection.generate_mask_labels, Rois, LabelsInt32, *truth, ImInfo, num_classes, resolution)
