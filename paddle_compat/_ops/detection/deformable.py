"""Convolution whose taps are moved by learned offsets."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..._dispatch import op
from .. import rules
from .._large import InPieces, is_large
from ..spatial._geometry import per_axis
from ._boxes import check_shape

__all__ = ["deform_conv2d"]

_SAMPLES_AT_ONCE = 1 << 19


def _neighbours(points: Tensor, size: int) -> tuple[Tensor, Tensor]:
    """Along one axis, the two pixels around each point and their weights. Pixels outside weigh nothing."""
    low = points.detach().floor()
    pixels = torch.stack([low, low + 1], -1)
    inside = (pixels >= 0) & (pixels < size) & (points > -1)[..., None]
    return pixels.masked_fill(~inside, 0).long(), torch.stack([1 - (points - low), points - low], -1) * inside


def _convolved(
    resting: Tensor, kinds: int, groups: int, weight: Tensor, x: Tensor, offset: Tensor, mask: Tensor | None = None
) -> Tensor:
    """`resting` has each tap's place before it moves, and `kinds` is the number of deformable groups."""
    (count, channels, height, width), taps = x.shape, resting.shape[3]
    # Sampled by hand: grid_sample's rescaling would round whole positions to either side, and change their gradient.
    points = resting + offset.movedim(1, -1).unflatten(-1, (kinds, taps, 2))
    (down, down_shares), (across, across_shares) = map(_neighbours, points.unbind(-1), (height, width))
    shares = down_shares[..., None] * across_shares[..., None, :]
    if mask is not None:
        shares = shares * mask.movedim(1, -1).unflatten(-1, (kinds, taps, 1, 1))
    planes = torch.arange(count * kinds, device=x.device).view(count, 1, 1, kinds, 1, 1, 1)
    rows = (planes * height + down[..., None]) * width + across[..., None, :]
    table = x.unflatten(1, (kinds, -1)).movedim(2, -1).flatten(0, -2).contiguous()
    rows, shares = (part.transpose(3, 4).reshape(-1, 4) for part in (rows, shares.to(x.dtype)))
    columns = F.embedding_bag(rows, table, mode="sum", per_sample_weights=shares)
    columns = columns.view(count, *resting.shape[:2], taps, groups, channels // groups)
    return torch.einsum("nhwtgc,gfct->ngfhw", columns, weight.flatten(2).unflatten(0, (groups, -1))).flatten(1, 2)


@op(method=False, shape=rules.deformable_convolution)
def deform_conv2d(
    x: Tensor,
    offset: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] = 0,
    dilation: int | Sequence[int] = 1,
    deformable_groups: int = 1,
    groups: int = 1,
    mask: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """Convolve with each tap moved by its (y, x) in `offset`, and scaled by `mask` if there is one."""
    check_shape(x, "x", "N", "C", "H", "W")
    count, channels, height, width = x.shape
    if channels % groups or channels % deformable_groups or len(weight) % groups:
        raise errors.invalid_argument(
            f"{channels} channels and {len(weight)} filters do not suit {groups} groups "
            f"and {deformable_groups} deformable groups."
        )
    check_shape(weight, "weight", "filters", channels // groups, "height", "width")
    if x.is_meta:
        return x.new_empty(count, len(weight), *offset.shape[2:])
    strides, margins, gaps = (
        per_axis(stride, 2, "stride"),
        per_axis(padding, 2, "padding"),
        per_axis(dilation, 2, "dilation"),
    )
    precise = torch.promote_types(x.dtype, torch.float32)
    origins, taps = [], []
    for size, kernel, step, margin, gap in zip((height, width), weight.shape[2:], strides, margins, gaps):
        windows = max((size + 2 * margin - gap * (kernel - 1) - 1) // step + 1, 0)
        origins.append(torch.arange(windows, device=x.device, dtype=precise) * step - margin)
        taps.append(torch.arange(kernel, device=x.device, dtype=precise) * gap)
    grid, taps_count = [along.shape[0] for along in origins], weight.shape[2] * weight.shape[3]
    check_shape(offset, "offset", count, deformable_groups * taps_count * 2, *grid)
    if mask is not None:
        check_shape(mask, "mask", count, deformable_groups * taps_count, *grid)
    resting = torch.cartesian_prod(*origins).view(*grid, 1, 1, 2) + torch.cartesian_prod(*taps)
    convolve = functools.partial(_convolved, resting, deformable_groups, groups)
    batches = (x, offset) if mask is None else (x, offset, mask)
    if is_large(x) and count > (size := max(_SAMPLES_AT_ONCE // (channels * resting.numel() // 2 + 1), 1)):
        out = InPieces.apply(convolve, size, weight, *batches)  # The samples are many times the size of `x`.
    else:
        out = convolve(weight, *batches)
    return out if bias is None else out + bias.view(-1, 1, 1)
