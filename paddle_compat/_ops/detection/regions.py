"""Pooling of boxes into grids of bins.

Each bin is a bag of pixels of its own length, so `embedding_bag` on a table with one row for each pixel reduces them
without a copy of the features for each sample.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import era, errors
from ..._core.torch_versions import is_exporting
from ..._dispatch import op
from .. import rules
from ..elementwise._shared import round_halves_away
from . import _exported
from ._boxes import check_shape, image_of_each

__all__ = ["psroi_pool", "roi_align", "roi_pool"]


class _Samples(NamedTuple):
    """Every sample of every bin. Pairs are (y, x)."""

    box: Tensor
    bin: Tensor  # [samples, 2]: which bin of its box.
    step: Tensor  # [samples, 2]: which sample of its bin.
    starts: Tensor  # [bins]: the first sample of each bin.


def _bins(output_size: int | Sequence[int], like: Tensor) -> Tensor:
    """The (y, x) of each bin, `[height, width, 2]`."""
    shape = output_size if isinstance(output_size, Sequence) else (output_size, output_size)
    if min(shape) < 1:
        raise errors.invalid_argument(f"output_size must be positive, but received {output_size}.")
    height, width = (torch.arange(size, device=like.device) for size in shape)
    return torch.stack(torch.meshgrid(height, width, indexing="ij"), -1)


def _samples(bins: Tensor, counts: Tensor) -> _Samples:
    """`counts` is `[boxes, height, width, 2]`: how many samples each bin has down and across."""
    per_box, counts = bins.numel() // 2, counts.reshape(-1, 2).long().clamp(min=0)
    totals = counts.prod(1)
    starts, owner = totals.cumsum(0) - totals, torch.repeat_interleave(totals)
    rank, across = torch.arange(owner.shape[0], device=owner.device) - starts[owner], counts[owner, 1]
    step = torch.stack([rank // across, rank % across], 1)
    return _Samples(owner // per_box, bins.view(-1, 2)[owner % per_box], step, starts)


def _corners(x: Tensor, boxes: Tensor, spatial_scale: float) -> tuple[Tensor, Tensor, Tensor]:
    """The (y, x) of both corners of each box, and the scale, which is a float32 in Paddle."""
    check_shape(x, "x", "N", "C", "H", "W")
    check_shape(boxes, "boxes", "boxes", 4)
    if spatial_scale <= 0:
        raise errors.invalid_argument(f"spatial_scale must be positive, but received {spatial_scale}.")
    boxes = boxes.detach().to(torch.promote_types(x.dtype, torch.float32))
    return boxes[:, :2].flip(1), boxes[:, 2:].flip(1), boxes.new_tensor(spatial_scale, dtype=torch.float32)


def _rows(x: Tensor, images: Tensor, down: Tensor, across: Tensor) -> Tensor:
    return (images * x.shape[2] + down) * x.shape[3] + across


def _table(x: Tensor, columns: int) -> Tensor:
    return x.movedim(1, -1).reshape(-1, columns).contiguous()


def _as_grids(bags: Tensor, bins: Tensor) -> Tensor:
    return bags.unflatten(0, (-1, *bins.shape[:2])).movedim(-1, 1)


def _covered(x: Tensor, images: Tensor, bins: Tensor, first: Tensor, last: Tensor) -> tuple[Tensor, _Samples]:
    """The table's row of each pixel that a bin covers from `first` to before `last`."""
    bounds = first.new_tensor(x.shape[2:])
    first, last = (torch.minimum(edge.clamp(min=0), bounds).long() for edge in (first, last))
    samples = _samples(bins, last - first)
    pixels = first[samples.box, samples.bin[:, 0], samples.bin[:, 1]] + samples.step
    return _rows(x, images[samples.box], *pixels.unbind(1)), samples


def _bin_means(
    x: Tensor, boxes: Tensor, boxes_num: Tensor | None, near: Tensor, extent: Tensor, bins: Tensor, sampling_ratio: int
) -> Tensor:
    pitch = extent / near.new_tensor(bins.shape[:2])
    counts = torch.full_like(pitch, sampling_ratio) if sampling_ratio > 0 else pitch.ceil()
    box, bin, step, starts = _samples(bins, counts[:, None, None].expand(-1, *bins.shape))
    points = near[box] + pitch[box] * (bin + (step.to(near) + 0.5) / counts[box])
    bounds = torch.stack([points.new_full((), size) for size in x.shape[2:]])
    weight = ((points >= -1) & (points <= bounds)).all(1) / counts[box].prod(1)
    points = torch.minimum(points.clamp(min=0), bounds - 1)
    low = points.floor()
    pixels = torch.stack([low, torch.minimum(low + 1, bounds - 1)], -1).long()
    shares = torch.stack([1 - (points - low), points - low], -1)
    images = image_of_each(boxes, boxes_num, x.shape[0])[box, None, None]
    rows = _rows(x, images, pixels[:, 0, :, None], pixels[:, 1, None, :])
    weights = (shares[:, 0, :, None] * shares[:, 1, None, :] * weight[:, None, None]).to(x.dtype).flatten()
    bags = F.embedding_bag(rows.flatten(), _table(x, x.shape[1]), starts * 4, mode="sum", per_sample_weights=weights)
    return _as_grids(bags, bins)


@op(method=False, shape=rules.signature("_ c _ _, r 4 -> r c f() f()"))
def roi_align(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor | None,
    output_size: int | Sequence[int],
    spatial_scale: float = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = True,
    name: str | None = None,
) -> Tensor:
    """The mean of bilinear samples in each bin of each box."""
    (near, far, scale), bins = _corners(x, boxes, spatial_scale), _bins(output_size, x)
    if x.is_meta:
        return x.new_empty(len(boxes), x.shape[1], *bins.shape[:2])
    if _exported.for_onnx.get() and is_exporting():
        return _exported.roi_align_of_onnx(x, boxes, boxes_num, bins.shape[:2], spatial_scale, sampling_ratio, aligned)
    near, far = (corner * scale - 0.5 * aligned for corner in (near, far))
    extent, widened = far - near, (far - near).clamp(min=1)
    out = _bin_means(x, boxes, boxes_num, near, extent if aligned else widened, bins, sampling_ratio)
    if era.ROI_GRADIENT_WIDENS_SMALL_BOXES and aligned and out.requires_grad and x.is_cpu and (extent < 1).any():
        other = _bin_means(x, boxes, boxes_num, near, widened, bins, sampling_ratio)
        return out.detach() + (other - other.detach())
    return out


@op(method=False, shape=rules.signature("_ c _ _, r 4 -> r c f() f()"))
def roi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor | None,
    output_size: int | Sequence[int],
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Tensor:
    """The largest value in each bin of each box, whose corners are rounded to pixels. An empty bin gives zero."""
    bins = _bins(output_size, x)
    corners = _corners(x, boxes, spatial_scale)
    if x.is_meta:
        return x.new_empty(len(boxes), x.shape[1], *bins.shape[:2])
    rows, samples = _pooled_pixels(x, image_of_each(boxes, boxes_num, len(x)), bins, *corners)
    return _as_grids(F.embedding_bag(rows, _table(x, x.shape[1]), samples.starts, mode="max"), bins)


def _pooled_pixels(
    x: Tensor, images: Tensor, bins: Tensor, near: Tensor, far: Tensor, scale: Any
) -> tuple[Tensor, _Samples]:
    near, far = (round_halves_away(corner * scale)[:, None, None] for corner in (near, far))
    pitch = (far - near + 1).clamp(min=1) / near.new_tensor(bins.shape[:2])
    return _covered(x, images, bins, (bins * pitch).floor() + near, ((bins + 1) * pitch).ceil() + near)


@op(method=False, grad=False, shape=rules.signature("_ c _ _, r 4 -> r c f() f()"))
def roi_argmax(
    x: Tensor, boxes: Tensor, boxes_num: Tensor | None, output_size: int | Sequence[int], spatial_scale: float = 1.0
) -> Tensor:
    """Where in its image each value of `roi_pool` lies, as `row * width + column`. An empty bin gives -1."""
    bins = _bins(output_size, x)
    if x.is_meta:
        return x.new_empty(len(boxes), x.shape[1], *bins.shape[:2], dtype=torch.int64)
    rows, samples = _pooled_pixels(x, image_of_each(boxes, boxes_num, len(x)), bins, *_corners(x, boxes, spatial_scale))
    *_, counts, found = torch.embedding_bag(_table(x.detach(), x.shape[1]), rows, samples.starts, mode=2)  # 2 is "max".
    return _as_grids(found.remainder(x.shape[2] * x.shape[3]).masked_fill(counts[:, None] == 0, -1), bins)


@op(method=False, shape=rules.signature("_ c _ _, r 4 -> r f(c) f() f()"))
def psroi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor | None,
    output_size: int | Sequence[int],
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Tensor:
    """The mean in each bin of each box, where each bin reads channels of its own."""
    (near, far, scale), bins = _corners(x, boxes, spatial_scale), _bins(output_size, x)
    height, width = bins.shape[:2]
    channels, left_over = divmod(x.shape[1], height * width)
    if left_over:
        raise errors.invalid_argument(f"The {x.shape[1]} channels cannot be shared among {height} x {width} bins.")
    if x.is_meta:
        return x.new_empty(len(boxes), channels, height, width)
    near, far = round_halves_away(near)[:, None, None] * scale, (round_halves_away(far)[:, None, None] + 1) * scale
    pitch = (far - near).clamp(min=0.1) / near.new_tensor([height, width])
    first, last = (bins * pitch + near).floor(), ((bins + 1) * pitch + near).ceil()
    rows, samples = _covered(x, image_of_each(boxes, boxes_num, len(x)), bins, first, last)
    rows = (rows * height + samples.bin[:, 0]) * width + samples.bin[:, 1]
    table = _table(x.unflatten(1, (channels, -1)).movedim(2, -1), channels)
    return _as_grids(F.embedding_bag(rows, table, samples.starts, mode="mean"), bins)
