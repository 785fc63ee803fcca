"""Rules for fluid's detection layers, which keep each image's boxes as one sequence."""

from __future__ import annotations

from typing import Any

import torch

from .... import tensor as ops
from ...._ops.lod import detection
from ..graph import Dialect
from .table import Legacy, Var, lowers

_NMS = "score_threshold nms_top_k keep_top_k nms_threshold normalized nms_eta background_label".split()

# Only the pooling ops read these counts, and their rules use the boxes' LoD instead.
lowers(detection.boxes_per_image)(lambda x, boxes: ops.zeros([1], "int64"))


@lowers(detection.density_prior_box)
def density_prior_box(input: Var, image: Var, variance: list[float], steps: list[float], given: dict[str, Any]) -> Any:
    how = {name: given[name] for name in ("densities", "fixed_sizes", "fixed_ratios", "clip", "offset")}
    how.update(variances=variance, step_w=steps[0], step_h=steps[1], flatten_to_2d=False)
    return Legacy("density_prior_box", input, image, **how)


@lowers(detection.multiclass_nms)
def multiclass_nms(boxes: Var, scores: Var, options: list[Any], marks_none: bool, result: Var) -> Any:
    how = dict(zip(_NMS, options, strict=True))
    if not marks_none:
        return Legacy("multiclass_nms2", boxes, scores, **how)
    rows = Legacy("multiclass_nms", boxes, scores, **how).giving(result._sizes, result._dtype)
    rows.lod_level = 1
    return rows, ops.zeros([1, 1], "int32")  # This form offers no positions.


@lowers(detection.generate_proposals)
def generate_proposals(
    scores: Var,
    deltas: Var,
    info: Var,
    anchors: list[Var],
    selection: list[Any],
    min_size: float,
    eta: float,
    dialect: Dialect,
) -> Any:
    how = dict(zip(("pre_nms_topN", "post_nms_topN", "nms_thresh"), selection, strict=True))
    native = Legacy("generate_proposals", scores, deltas, info, *anchors, min_size=min_size, eta=eta, **how)
    if dialect is Dialect.FLUID:
        return native.into("RpnRois", "RpnRoiProbs", "RpnRoisLod")
    *found, counts = native.giving_all(((-1, 4), scores._dtype), ((-1, 1), scores._dtype), ((-1,), torch.int32))
    return *found, ops.cumsum(counts, dtype="int64")


@lowers(detection.distribute_fpn_proposals)
def distribute_fpn_proposals(x: Var, low: int, high: int, level: int, scale: int, pixel_offset: bool = True) -> Any:
    levels = {"min_level": low, "max_level": high, "refer_level": level, "refer_scale": scale}
    offset = {} if pixel_offset else {"pixel_offset": False}  # Paddle 1 has no such attribute.
    return Legacy("distribute_fpn_proposals", x, **levels, **offset).into("MultiFpnRois", "RestoreIndex")


@lowers(detection.collect_fpn_proposals)
def collect_fpn_proposals(boxes: list[Var], scores: list[Var], most: int) -> Any:
    return Legacy("collect_fpn_proposals", boxes, scores, post_nms_topN=most).into("FpnRois")


@lowers(detection.bipartite_match)
def bipartite_match(similarities: Var, threshold: float | None) -> Any:
    how = {} if threshold is None else {"match_type": "per_prediction", "dist_threshold": threshold}
    return Legacy("bipartite_match", similarities, **how)
