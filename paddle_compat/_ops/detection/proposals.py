"""Region proposals of two-stage detectors."""

from __future__ import annotations

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core.torch_versions import is_exporting
from ..._dispatch import op
from ..._ir.stand_ins import unknown_size
from .. import rules
from . import _exported
from ._boxes import area, best_of_rows, check_counts, check_shape, decode, sizes
from ._greedy import survivors

__all__ = ["distribute_fpn_proposals", "generate_proposals"]

_LARGEST_LOG_SCALE = math.log(1000 / 16)


@op(method=False, grad=False, shape=rules.signature("n _ _ _ -> _ 4, _ 1, n"))
def generate_proposals(
    scores: Tensor,
    bbox_deltas: Tensor,
    img_size: Tensor,
    anchors: Tensor,
    variances: Tensor,
    pre_nms_top_n: int = 6000,
    post_nms_top_n: int = 1000,
    nms_thresh: float = 0.5,
    min_size: float = 0.1,
    eta: float = 1.0,
    pixel_offset: bool = False,
    return_rois_num: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor | None]:
    """Move the best anchors, clip them and suppress overlaps. Gives boxes, scores and each image's count."""
    check_shape(scores, "scores", "images", "anchors", "height", "width")
    if scores.is_meta:
        rois = scores.new_empty(unknown_size(), 4)
        return rois, rois[:, :1], scores.new_empty(len(scores), dtype=torch.int32) if return_rois_num else None
    check_shape(bbox_deltas, "bbox_deltas", scores.shape[0], 4 * scores.shape[1], *scores.shape[2:])
    check_shape(img_size, "img_size", scores.shape[0], "2")
    pixel, most = int(pixel_offset), pre_nms_top_n if pre_nms_top_n > 0 else None
    scores, deltas = scores.permute(0, 2, 3, 1).flatten(1), bbox_deltas.permute(0, 2, 3, 1).contiguous()
    if exports := is_exporting():
        last, (scores, best) = scores.shape[1] - 1, _exported.best(scores, most or -1)
        best = best.clamp(max=last)
    else:
        scores = scores.gather(1, best := best_of_rows(scores, most))
    deltas = deltas.view(scores.shape[0], -1, 4).gather(1, best[..., None].expand(-1, -1, 4))
    priors, spreads = (one.reshape(-1, 4)[best] for one in (anchors, variances))
    boxes = decode(priors, deltas, pixel, spreads, _LARGEST_LOG_SCALE)
    boxes = torch.minimum(boxes, img_size[:, None, [1, 0, 1, 0]].to(boxes) - pixel).clamp(min=0)
    large_enough = (sizes(boxes, pixel) >= max(min_size, 1)).all(-1)
    if exports:
        scores = scores.masked_fill(~large_enough, -math.inf)
        rois, probabilities, counts = _exported.proposals(boxes, scores, nms_thresh, pixel, eta, post_nms_top_n)
        return rois, probabilities, counts if return_rois_num else None

    def propose(rows: Tensor) -> Tensor:
        if not len(rows):
            return rows.new_zeros(1, 5)  # Paddle gives every image at least one row.
        if nms_thresh <= 0:
            return rows
        rows = rows[survivors(rows[:, :4], None, nms_thresh, pixel=pixel, eta=eta, enough=post_nms_top_n)]
        return rows[:post_nms_top_n] if post_nms_top_n > 0 else rows

    found = [propose(rows[usable]) for rows, usable in zip(torch.cat([boxes, scores[..., None]], 2), large_enough)]
    rois, probabilities = torch.cat(found).split(4, 1)
    counts = rois.new_tensor([len(rows) for rows in found], dtype=torch.int32)
    return rois, probabilities, counts if return_rois_num else None


@op(method=False, grad=False, shape=rules.pyramid_levels)
def distribute_fpn_proposals(
    fpn_rois: Tensor,
    min_level: int,
    max_level: int,
    refer_level: int,
    refer_scale: int,
    pixel_offset: bool = False,
    rois_num: Tensor | None = None,
    name: str | None = None,
) -> tuple[list[Tensor], Tensor, list[Tensor] | None]:
    """Share boxes among pyramid levels by size. Gives each level's boxes, the order that undoes it, and the counts."""
    check_shape(fpn_rois, "fpn_rois", "boxes", 4)
    if not 0 < min_level < max_level < min_level + 100:
        raise AssertionError(f"There must be 2 to 100 positive levels, not those from {min_level} to {max_level}.")
    levels = range(min_level, max_level + 1)
    if fpn_rois.is_meta:
        shares = [fpn_rois.new_empty(unknown_size(), 4) for _ in levels]
        return shares, fpn_rois[:, :1].int(), None if rois_num is None else [rois_num.int().clone() for _ in levels]
    scales = area(fpn_rois, int(pixel_offset)).sqrt()
    chosen = ((scales / refer_scale + 1e-6).log2() + refer_level).floor().clamp(min_level, max_level)
    chosen, count = chosen.nan_to_num(min_level), fpn_rois.shape[0]
    members = torch.stack([chosen == level for level in levels])
    # A counting sort: how many boxes come before each place, if the levels' masks are laid end to end.
    before = F.pad(members.flatten().int(), (1, 0)).cumsum(0, dtype=torch.int32)
    places = (chosen.long() - min_level) * count + torch.arange(count, device=chosen.device)
    counts = None
    if rois_num is not None:
        check_counts(fpn_rois, rois_num)
        bounds = F.pad(rois_num.to(places).cumsum(0), (1, 0))
        counts = list(before[torch.arange(len(levels), device=chosen.device)[:, None] * count + bounds].diff())
    shares = [fpn_rois.index_select(0, member.nonzero().squeeze(1)) for member in members]
    return shares, before.index_select(0, places)[:, None], counts
