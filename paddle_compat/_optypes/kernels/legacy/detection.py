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
from ...calls import Call, Results, Tensor, call, has_lod
from ...op_type import PROGRAM_DESC
from .. import detection as without_lod

_relay = PROGRAM_DESC.relay
_relay("box_clip", detection.box_clip, "Input ImInfo")
_relay("iou_similarity", detection.iou_similarity, "X Y box_normalized")
_relay("polygon_box_transform", detection.polygon_box_transform, "Input")
_relay("anchor_generator", detection.anchor_generator, "Input anchor_sizes aspect_ratios variances stride offset")
_relay("box_decoder_and_assign", detection.box_decoder_and_assign, "PriorBox PriorBoxVar TargetBox BoxScore box_clip")
_relay("target_assign", detection.target_assign, "X MatchIndices NegIndices mismatch_value")
_MASKS = "Rois LabelsInt32 GtClasses IsCrowd GtSegms ImInfo num_classes resolution"
_relay("generate_mask_labels", detection.generate_mask_labels, _MASKS)
_QUADRILATERALS = "X ROIs transformed_height transformed_width spatial_scale"
_relay(
    "roi_perspective_transform",
    detection.roi_perspective_transform,
    _QUADRILATERALS,
    outputs="Out Mask TransformMatrix",
)

_NMS = "score_threshold nms_top_k keep_top_k nms_threshold normalized nms_eta background_label".split()
_relay("multiclass_nms", detection.multiclass_nms, "BBoxes Scores", _NMS, True, outputs="Out -")
_relay("multiclass_nms2", detection.multiclass_nms, "BBoxes Scores", _NMS, False, outputs="Out Index")
_relay("locality_aware_nms", detection.locality_aware_nms, "BBoxes Scores", _NMS)
_DECAY = "score_threshold post_threshold nms_top_k keep_top_k use_gaussian gaussian_sigma background_label normalized"
_relay("matrix_nms", detection.matrix_nms, "BBoxes Scores", _DECAY.split(), outputs="Out Index")
_LEVELS = "BBoxes Scores Anchors ImInfo score_threshold nms_top_k keep_top_k nms_threshold nms_eta"
_relay("retinanet_detection_output", detection.retinanet_detection_output, _LEVELS)


def prior_boxes_by_density(flatten_to_2d: bool, *arguments: Any) -> Results:
    """`density_prior_box`, whose results may be rows."""
    return tuple(ops.reshape(one, [-1, 4]) if flatten_to_2d else one for one in detection.density_prior_box(*arguments))


_DENSITIES = "flatten_to_2d Input Image densities fixed_sizes fixed_ratios variances clip"
_relay("density_prior_box", prior_boxes_by_density, _DENSITIES, ["step_w", "step_h"], "offset")


@PROGRAM_DESC.kernel("ColToRowMatchIndices", "ColToRowMatchDist")
def bipartite_match(DistMat: Tensor, *, match_type: str | None, dist_threshold: float | None) -> Call:
    return call(detection.bipartite_match, DistMat, dist_threshold if match_type == "per_prediction" else None)


# Paddle 2 can also give and take each image's count of boxes. Its ops keep the LoD too, and a model may use either.
@lod_op(lambda boxes: Declared([-1], "int32"), grad=False)
def _lengths(boxes: Ragged) -> torch.Tensor:
    return boxes.lengths.int()


@lod_op(lambda rows, counts: rows_of(rows, 1))
def _by_counts(rows: torch.Tensor, counts: torch.Tensor) -> Ragged:
    return Ragged.with_lengths(rows, counts)


def _counted_proposals(*arguments: Any) -> Results:
    boxes, chances, _ = detection.generate_proposals(*arguments)
    return boxes, chances, _lengths(boxes)


_SELECTION = ("pre_nms_topN", "post_nms_topN", "nms_thresh")
_PROPOSALS = "Scores BboxDeltas ImInfo", ("Anchors", "Variances"), _SELECTION, "min_size eta"
_relay("generate_proposals", detection.generate_proposals, *_PROPOSALS, outputs="RpnRois RpnRoiProbs RpnRoisLod")
_relay("generate_proposals", _counted_proposals, *_PROPOSALS, outputs="RpnRois RpnRoiProbs RpnRoisNum")


@PROGRAM_DESC.kernel("FpnRois", "RoisNum")
def collect_fpn_proposals(
    MultiLevelRois: Sequence[Tensor],
    MultiLevelScores: Sequence[Tensor],
    MultiLevelRoIsNum: Sequence[Tensor] | None,
    *,
    post_nms_topN: int,
) -> tuple[Tensor, Tensor]:
    levels = [
        list(map(_by_counts, rows, MultiLevelRoIsNum)) if MultiLevelRoIsNum else rows
        for rows in (MultiLevelRois, MultiLevelScores)
    ]
    boxes = detection.collect_fpn_proposals(*levels, post_nms_topN)
    return boxes, _lengths(boxes)


def _by_level(function: Callable[..., Any], boxes: Tensor, levels: dict[str, Any]) -> Call:
    order = ("min_level", "max_level", "refer_level", "refer_scale", "pixel_offset")
    return call(function, boxes, *(levels[name] for name in order))


@PROGRAM_DESC.kernel("MultiFpnRois", "RestoreIndex")
def distribute_fpn_proposals(FpnRois: Tensor, **levels: Any) -> Call:
    if has_lod(FpnRois):
        return _by_level(detection.distribute_fpn_proposals, FpnRois, levels)
    return without_lod.distribute_fpn_proposals(FpnRois, None, **levels)


def _distribute_and_count(boxes: Tensor, *levels: Any) -> Results:
    shares, restore = detection.distribute_fpn_proposals(boxes, *levels)
    return shares, restore, list(map(_lengths, shares))


@PROGRAM_DESC.kernel("MultiFpnRois", "RestoreIndex", "MultiLevelRoIsNum", names="distribute_fpn_proposals")
def _distribute_counted_proposals(FpnRois: Tensor, RoisNum: Tensor | None, **levels: Any) -> Call:
    if RoisNum is None and (has_lod(FpnRois) or isinstance(FpnRois, Variable)):  # It may get its LoD only in a run.
        return _by_level(_distribute_and_count, FpnRois, levels)
    return without_lod.distribute_fpn_proposals(FpnRois, RoisNum, **levels)


def _counts(x: Tensor, boxes: Tensor, given: Tensor | None = None) -> Tensor:
    return detection.boxes_per_image(x, boxes) if given is None else given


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


_TARGETS = "ScoreIndex LocationIndex TargetLabel TargetBBox BBoxInsideWeight"
_SAMPLING = "rpn_positive_overlap rpn_negative_overlap rpn_batch_size_per_im rpn_fg_fraction use_random"
_RPN = "Anchor GtBoxes", None, "IsCrowd ImInfo rpn_straddle_thresh", detection.Sampling._make(_SAMPLING.split())
_relay("rpn_target_assign", detection.anchor_targets, *_RPN, outputs=f"{_TARGETS} -")


@PROGRAM_DESC.kernel(*_TARGETS.split(), "ForegroundNumber")
def retinanet_target_assign(
    Anchor: Tensor, GtBoxes: Tensor, GtLabels: Tensor, IsCrowd: Tensor, ImInfo: Tensor, **overlaps: float
) -> Call:
    how = detection.Sampling(overlaps["positive_overlap"], overlaps["negative_overlap"])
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
