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
from ._bags import weighted_sums
from ._boxes import check_shape

__all__ = ["deform_conv2d"]

_SAMPLES_AT_ONCE = 1 << 19
_MARGIN = 2  # Zeros around the image, in which a point outside it finds all its four pixels.


def _neighbours(points: Tensor, size: int) -> tuple[Tensor, Tensor]:
    """Along one axis, the pixel before each point in the image with its margin, and the weight of the one after it."""
    low = points.detach().floor()
    return (low.where(points > -1, -_MARGIN).clamp(max=size) + _MARGIN).long(), points - low


def _convolved(
    resting: Tensor, kinds: int, groups: int, weight: Tensor, x: Tensor, offset: Tensor, mask: Tensor | None = None
) -> Tensor:
    """`resting` has each tap's place before it moves, and `kinds` is the number of deformable groups."""
    (count, channels, height, width), taps = x.shape, resting.shape[3]
    # Sampled by hand: grid_sample's rescaling would round whole positions to either side, and change their gradient.
    moves = offset.unflatten(1, (kinds, taps, 2)).permute(3, 0, 4, 5, 2, 1).contiguous()
    points = (rest[..., None] + move for rest, move in zip(resting.unbind(), moves.unbind()))
    (down, lower), (across, right) = map(_neighbours, points, (height, width))
    upper, left = 1 - lower, 1 - right
    if mask is not None:
        mask = mask.unflatten(1, (kinds, taps)).permute(0, 3, 4, 2, 1).contiguous()
        upper, lower = upper * mask, lower * mask
    shares = torch.stack([upper * left, upper * right, lower * left, lower * right], -1)
    planes = F.pad(x, [_MARGIN] * 4).unflatten(1, (kinds, -1)).movedim(2, -1).contiguous()
    numbers, line = torch.arange(count * kinds, device=x.device).view(count, 1, 1, 1, kinds), planes.shape[3]
    first = down.add_(numbers * planes.shape[2]).mul_(line).add_(across)
    rows = torch.stack([first, first + 1, first + line, first + (line + 1)], -1)
    columns = weighted_sums(planes.flatten(0, -2), rows, shares, 4)
    columns = columns.view(count, *resting.shape[1:], groups, channels // groups)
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
    resting = torch.cartesian_prod(*origins).T.reshape(2, *grid, 1) + torch.cartesian_prod(*taps).T[:, None, None]
    convolve = functools.partial(_convolved, resting, deformable_groups, groups)
    batches = (x, offset) if mask is None else (x, offset, mask)
    held = channels + 16 * deformable_groups  # For each tap. Its places and weights take as much as 16 channels.
    if is_large(x) and count > (size := max(_SAMPLES_AT_ONCE // (held * resting.numel() // 2 + 1), 1)):
        out = InPieces.apply(convolve, size, weight, *batches)  # The samples are many times the size of `x`.
    else:
        out = convolve(weight, *batches)
    return out if bias is None else out + bias.view(-1, 1, 1)
