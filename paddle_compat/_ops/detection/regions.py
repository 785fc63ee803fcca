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
from .._large import is_large
from .._positions import spans
from ..elementwise._shared import round_halves_away
from . import _exported
from ._bags import as_grids, weighted_sums
from ._boxes import check_shape, image_of_each

__all__ = ["psroi_pool", "roi_align", "roi_pool"]

_Bins = tuple[int, int]  # How many there are down and across.
_MAX = 2  # A mode of `torch.embedding_bag`.


def _bins(output_size: int | Sequence[int]) -> _Bins:
    height, width = output_size if isinstance(output_size, Sequence) else (output_size, output_size)
    if min(height, width) < 1:
        raise errors.invalid_argument(f"output_size must be positive, but received {output_size}.")
    return height, width


def _windows(top: Tensor, height: Tensor, left: Tensor, width: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The row and the column of every place in each bin's window, and where each bin's places start.

    The arguments broadcast to `[boxes, bins down, bins across]`.
    """
    top, height, left, width = (part.flatten() for part in torch.broadcast_tensors(top, height, left, width))
    areas, width = height * width, width * height.clamp(max=1)
    bins, down = spans(top, height.clamp(min=1))  # An empty bin gets an empty line: ONNX needs at least one run.
    lines, across = spans(left.index_select(0, bins), width.index_select(0, bins))
    return down.index_select(0, lines), across, areas.cumsum(0) - areas


def _corners(x: Tensor, boxes: Tensor, spatial_scale: float) -> tuple[Tensor, Tensor, Tensor]:
    """The (y, x) of both corners of each box, and the scale, which is a float32 in Paddle."""
    check_shape(x, "x", "N", "C", "H", "W")
    check_shape(boxes, "boxes", "boxes", 4)
    if spatial_scale <= 0:
        raise errors.invalid_argument(f"spatial_scale must be positive, but received {spatial_scale}.")
    boxes = boxes.detach().to(torch.promote_types(x.dtype, torch.float32))
    return boxes[:, :2].flip(1), boxes[:, 2:].flip(1), boxes.new_tensor(spatial_scale, dtype=torch.float32)


def _table(x: Tensor) -> Tensor:
    return x.movedim(1, -1).contiguous().flatten(0, -2)


def _covered(x: Tensor, planes: Tensor, edges: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """The pixels that the bins cover, counted through all their `planes`, and where each bin's pixels start.

    `edges` has each bin's first row, the one after its last, and the same for columns.
    """
    top, bottom, left, right = (edge.clamp(0, x.shape[2 + at // 2]).long() for at, edge in enumerate(edges))
    height, width = (bottom - top).clamp(min=0), (right - left).clamp(min=0)
    top = planes * x.shape[2] + top[..., None]
    down, across, starts = _windows(top, height[..., None], left[:, None], width[:, None])
    return across.add_(down.mul_(x.shape[3])), starts


class _Samples(NamedTuple):
    """The samples of all bins along one axis."""

    box: Tensor
    pixels: Sequence[Tensor]  # The two around each sample.
    shares: Sequence[Tensor]
    starts: Tensor  # [boxes, bins]: the first sample of each bin.
    lengths: Tensor


def _samples(near: Tensor, pitch: Tensor, counts: Tensor, bins: int, size: int) -> _Samples:
    lengths = counts.long().clamp(min=0)[:, None].expand(-1, bins).flatten()
    owners, step = spans(torch.zeros_like(lengths), lengths)
    box = owners // bins
    near, pitch, counts = (one.index_select(0, box) for one in (near, pitch, counts))
    points = near + pitch * (owners - box * bins + (step.to(near.dtype) + 0.5) / counts)
    is_inside, points = (points >= -1) & (points <= size), points.clamp(0, size - 1)
    low, beyond = points.long(), points.frac()
    pixels, shares = (low, (low + 1).clamp(max=size - 1)), ((1 - beyond) * is_inside, beyond * is_inside)
    return _Samples(box, pixels, shares, (lengths.cumsum(0) - lengths).view(-1, bins), lengths.view(-1, bins))


def _bin_means(
    x: Tensor, boxes: Tensor, boxes_num: Tensor | None, near: Tensor, extent: Tensor, bins: _Bins, sampling_ratio: int
) -> Tensor:
    pitch = extent / near.new_tensor(bins)
    counts = torch.full_like(pitch, sampling_ratio) if sampling_ratio > 0 else pitch.ceil()
    vertical, horizontal = (
        _samples(near[:, axis], pitch[:, axis], counts[:, axis], bins[axis], x.shape[2 + axis]) for axis in (0, 1)
    )
    down, across, starts = _windows(
        vertical.starts[..., None], vertical.lengths[..., None], horizontal.starts[:, None], horizontal.lengths[:, None]
    )
    first_row = image_of_each(boxes, boxes_num, x.shape[0]).index_select(0, vertical.box) * x.shape[2]
    upper, lower = ((first_row + pixels) * x.shape[3] for pixels in vertical.pixels)

    def corners(ys: Sequence[Tensor], xs: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """Of each sample's four pixels, what comes from its row and what from its column."""
        by_row, by_column = torch.stack([ys[0], ys[0], ys[1], ys[1]], 1), torch.stack([*xs, *xs], 1)
        return by_row.index_select(0, down), by_column.index_select(0, across)

    rows = Tensor.add_(*corners((upper, lower), horizontal.pixels))
    totals = counts.prod(1).index_select(0, vertical.box)
    shares = Tensor.mul_(*corners([share / totals for share in vertical.shares], horizontal.shares))
    return weighted_sums(_table(x), rows, shares, starts * 4, bins)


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
    (near, far, scale), bins = _corners(x, boxes, spatial_scale), _bins(output_size)
    if x.is_meta:
        return x.new_empty(len(boxes), x.shape[1], *bins)
    if _exported.for_onnx.get() and is_exporting():
        return _exported.roi_align_of_onnx(x, boxes, boxes_num, bins, spatial_scale, sampling_ratio, aligned)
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
    bins = _bins(output_size)
    corners = _corners(x, boxes, spatial_scale)
    if x.is_meta:
        return x.new_empty(len(boxes), x.shape[1], *bins)
    rows, starts = _pooled_pixels(x, image_of_each(boxes, boxes_num, len(x)), bins, *corners)
    if x.requires_grad and torch.is_grad_enabled() and is_large(x):  # torch's backward takes a channel at a time.
        counts, found = torch.embedding_bag((table := _table(x)).detach(), rows, starts, mode=_MAX)[2:]
        return as_grids(table.gather(0, found).index_fill_(0, (counts == 0).nonzero()[:, 0], 0), bins)
    return as_grids(F.embedding_bag(rows, _table(x), starts, mode="max"), bins)


def _pooled_pixels(
    x: Tensor, images: Tensor, bins: _Bins, near: Tensor, far: Tensor, scale: Any
) -> tuple[Tensor, Tensor]:
    near, far = (round_halves_away(corner * scale) for corner in (near, far))
    pitch, edges = (far - near + 1).clamp(min=1) / near.new_tensor(bins), []
    for axis in (0, 1):
        cuts = torch.arange(bins[axis] + 1, device=x.device) * pitch[:, axis, None]
        edges += [cuts[:, :-1].floor() + near[:, axis, None], cuts[:, 1:].ceil() + near[:, axis, None]]
    return _covered(x, images[:, None, None], edges)


@op(method=False, grad=False, shape=rules.signature("_ c _ _, r 4 -> r c f() f()"))
def roi_argmax(
    x: Tensor, boxes: Tensor, boxes_num: Tensor | None, output_size: int | Sequence[int], spatial_scale: float = 1.0
) -> Tensor:
    """Where in its image each value of `roi_pool` lies, as `row * width + column`. An empty bin gives -1."""
    bins = _bins(output_size)
    if x.is_meta:
        return x.new_empty(len(boxes), x.shape[1], *bins, dtype=torch.int64)
    rows, starts = _pooled_pixels(x, image_of_each(boxes, boxes_num, len(x)), bins, *_corners(x, boxes, spatial_scale))
    *_, counts, found = torch.embedding_bag(_table(x.detach()), rows, starts, mode=_MAX)
    return as_grids(found.remainder(x.shape[2] * x.shape[3]).masked_fill(counts[:, None] == 0, -1), bins)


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
    (near, far, scale), bins = _corners(x, boxes, spatial_scale), _bins(output_size)
    height, width = bins
    channels, left_over = divmod(x.shape[1], height * width)
    if left_over:
        raise errors.invalid_argument(f"The {x.shape[1]} channels cannot be shared among {height} x {width} bins.")
    if x.is_meta:
        return x.new_empty(len(boxes), channels, height, width)
    near, far = round_halves_away(near) * scale, (round_halves_away(far) + 1) * scale
    pitch, edges = (far - near).clamp(min=0.1) / near.new_tensor(bins), []
    for axis in (0, 1):
        cuts = torch.arange(bins[axis] + 1, device=x.device) * pitch[:, axis, None] + near[:, axis, None]
        edges += [cuts[:, :-1].floor(), cuts[:, 1:].ceil()]
    planes = image_of_each(boxes, boxes_num, len(x))[:, None] * (height * width)
    planes = (planes + torch.arange(height * width, device=x.device)).view(-1, height, width)
    (rows, starts), x = _covered(x, planes, edges), x.unflatten(1, (channels, -1))
    if is_large(x) and len(rows) * channels < x.numel() // 2:  # To make the table would cost more than all the rest.
        lengths = F.pad(starts, (0, 1), value=len(rows)).diff()
        values = x.transpose(0, 1).flatten(1).gather(1, rows.expand(channels, -1))
        owners = torch.repeat_interleave(lengths).expand_as(values)
        sums = values.new_zeros(channels, len(lengths)).scatter_add_(1, owners, values)
        return as_grids((sums / lengths.clamp(min=1)).T, bins)
    return as_grids(F.embedding_bag(rows, _table(x), starts, mode="mean"), bins)
