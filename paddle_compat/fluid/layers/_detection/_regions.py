"""Pooling of boxes. Their LoD says which image each belongs to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...._core import errors
from ...._core.positions import ordered_in_paddle_2
from ...._ir.variable import Variable
from ...._ops import detection
from ...._ops.lod import detection as lod
from ....static.nn._building import known_size
from .._adapter import adapter

__all__ = ["deformable_roi_pooling", "prroi_pool", "psroi_pool", "roi_align", "roi_perspective_transform", "roi_pool"]

_POOLED = "input rois pooled_height pooled_width spatial_scale"


def _counts(input: Any, rois: Any, offsets: Any = None, counts: Any = None) -> Any:
    if counts is not None:
        return counts
    return lod.boxes_per_image(input, rois) if offsets is None else offsets[1:] - offsets[:-1]


def _without_lod(pooled: Any) -> Any:
    if isinstance(pooled, Variable):
        pooled.lod_level = 0  # Paddle does not pass on that of the boxes.
    return pooled


@ordered_in_paddle_2(f"{_POOLED} rois_num name")
@adapter
def roi_pool(
    input: Any,
    rois: Any,
    pooled_height: int = 1,
    pooled_width: int = 1,
    spatial_scale: float = 1.0,
    rois_lod: Any = None,
    name: str | None = None,
    *,
    rois_num: Any = None,
) -> Any:
    """The largest value in each bin of each box. Instead of the LoD, `rois_lod` has offsets, or `rois_num` counts."""
    counts, size = _counts(input, rois, rois_lod, rois_num), [pooled_height, pooled_width]
    return _without_lod(detection.roi_pool(input, rois, counts, size, spatial_scale))


@ordered_in_paddle_2(f"{_POOLED} sampling_ratio rois_num name")
@adapter
def roi_align(
    input: Any,
    rois: Any,
    pooled_height: int = 1,
    pooled_width: int = 1,
    spatial_scale: float = 1.0,
    sampling_ratio: int = -1,
    name: str | None = None,
    rois_lod: Any = None,
    *,
    rois_num: Any = None,
) -> Any:
    """The mean of bilinear samples in each bin of each box, without the half-pixel shift of later releases."""
    counts, size = _counts(input, rois, rois_lod, rois_num), [pooled_height, pooled_width]
    return _without_lod(detection.roi_align(input, rois, counts, size, spatial_scale, sampling_ratio, False))


@adapter
def psroi_pool(
    input: Any,
    rois: Any,
    output_channels: int,
    spatial_scale: float,
    pooled_height: int,
    pooled_width: int,
    name: str | None = None,
) -> Any:
    """The mean in each bin of each box, where each bin reads `output_channels` channels of its own."""
    if known_size(input, 1) != (needed := output_channels * pooled_height * pooled_width):
        raise errors.invalid_argument(f"The input must have {needed} channels, but has {input.shape[1]}.")
    size = [pooled_height, pooled_width]
    return _without_lod(detection.psroi_pool(input, rois, _counts(input, rois), size, spatial_scale))


@adapter
def prroi_pool(
    input: Any,
    rois: Any,
    spatial_scale: float = 1.0,
    pooled_height: int = 1,
    pooled_width: int = 1,
    batch_roi_nums: Any = None,
    name: str | None = None,
) -> Any:
    """The exact mean over each bin of the interpolated input. `batch_roi_nums` has counts to use instead of the LoD."""
    counts = _counts(input, rois) if batch_roi_nums is None else batch_roi_nums
    return lod.prroi_pool(input, rois, counts, [pooled_height, pooled_width], spatial_scale)


@adapter
def deformable_roi_pooling(
    input: Any,
    rois: Any,
    trans: Any,
    no_trans: bool = False,
    spatial_scale: float = 1.0,
    group_size: Sequence[int] = [1, 1],
    pooled_height: int = 1,
    pooled_width: int = 1,
    part_size: Sequence[int] | None = None,
    sample_per_part: int = 1,
    trans_std: float = 0.1,
    position_sensitive: bool = False,
    name: str | None = None,
) -> Any:
    """The mean of samples in each bin of each box, after moving the bin by `trans` times the box's size."""
    size = [pooled_height, pooled_width]
    channels = known_size(input, 1) // (pooled_height * pooled_width if position_sensitive else 1)
    groups, parts = ([one] * 2 if isinstance(one, int) else one for one in (group_size, part_size or size))
    options = (spatial_scale, groups, parts, sample_per_part, trans_std)
    shifts = None if no_trans else trans
    return lod.deformable_roi_pooling(input, rois, _counts(input, rois), shifts, [channels, *size], *options)[0]


@adapter
def roi_perspective_transform(
    input: Any,
    rois: Any,
    transformed_height: int,
    transformed_width: int,
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> tuple[Any, ...]:
    """Each quadrilateral straightened into a rectangle, a mask of the pixels that it fills, and its 3 by 3 map."""
    return lod.roi_perspective_transform(input, rois, transformed_height, transformed_width, spatial_scale)
