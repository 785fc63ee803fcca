"""Resizing. torch's kernels do it where they sample the same points as Paddle; otherwise it goes axis by axis."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import era, errors
from ..._core.tensor import describe
from ..._core.torch_private import surely
from ..._dispatch import op
from .. import rules
from .._large import is_large
from ._geometry import FORMATS, along, channels_first, in_format, per_axis
from .adaptive_pool import adaptive_average

__all__ = ["interpolate", "upsample"]

# The numbers of spatial axes that each mode takes.
_RANKS = {"nearest": (1, 2, 3), "area": (1, 2, 3), "linear": (1,), "bilinear": (2,), "bicubic": (2,), "trilinear": (3,)}
_CUBIC = -0.75


def _cubic_weight(distance: Tensor) -> Tensor:
    near = ((_CUBIC + 2) * distance - (_CUBIC + 3)) * distance * distance + 1
    far = (((distance - 5) * distance + 8) * distance - 4) * _CUBIC
    return torch.where(distance <= 1, near, far)


def _sample(x: Tensor, axis: int, points: Tensor, mode: str) -> Tensor:
    """`x` at fractional positions on one axis. Beyond the ends it repeats the edge."""
    below = points.floor()

    def neighbour(offset: int) -> Tensor:
        return x.index_select(axis, (below.long() + offset).clamp(0, x.shape[axis] - 1))

    if mode == "nearest":
        return neighbour(0)
    fraction = along(points - below, axis, x.ndim).to(x.dtype)
    if mode != "bicubic":
        return torch.lerp(neighbour(0), neighbour(1), fraction)
    first, *others = (neighbour(offset) * _cubic_weight((fraction - offset).abs()) for offset in range(-1, 3))
    return sum(others, first)


def resize(
    x: Tensor,
    sizes: list[int],
    scales: Sequence[float] | None,
    mode: str,
    align_corners: bool,
    align_mode: int,
    is_truncated: bool = False,
) -> Tensor:
    """Resize a channels-first tensor. `scales`, if given, space the samples in place of the ratio of the sizes."""
    old_sizes = list(x.shape[2:])
    fits_sizes = not scales or all(scale % 1 == 0 for scale in scales)
    if all(surely(new == old) if fits_sizes else new == old for new, old in zip(sizes, old_sizes)):
        return x
    if x.dtype is torch.uint8 and mode != "nearest":  # Paddle truncates, and torch rounds.
        return resize(x.float(), sizes, scales, mode, align_corners, align_mode, is_truncated=True).to(x.dtype)
    if align_corners and mode != "nearest":
        return F.interpolate(x, sizes, mode=mode, align_corners=True)
    if align_corners:
        steps = [(old - 1) / max(new - 1, 1) for old, new in zip(old_sizes, sizes)]
    else:
        steps = [1 / scale for scale in scales] if scales else [old / new for old, new in zip(old_sizes, sizes)]
    # In an image, a single sample lies at the start of the axis, where torch takes the middle.
    starts = len(sizes) == 2 or era.SINGLE_SAMPLE_LIES_AT_START
    steps = [step if new > 1 or not starts else 0.0 for step, new in zip(steps, sizes)]
    centred = mode == "bicubic" or (mode != "nearest" and align_mode == 0)
    evenly = all(
        (fits_sizes and new > 1) or old == 1 or step == old / new for step, old, new in zip(steps, old_sizes, sizes)
    )
    if evenly and not align_corners and (centred or (mode == "nearest" and x.is_floating_point())):
        return F.interpolate(x, sizes, mode=mode)
    # torch's sums can leave a flat area a little below its value, which truncating would make a whole step.
    is_plain = evenly and mode != "nearest" and not is_truncated and x.dtype is torch.float32
    if is_plain and is_large(x, 1 << 10) and min(sizes) > 1 and 4 * math.prod(sizes) >= math.prod(old_sizes):
        # With the edge repeated once and one more sample, these are the points of aligned corners.
        longer = F.pad(x, [0, 1] * len(sizes), "replicate")
        return F.pad(
            F.interpolate(longer, [new + 1 for new in sizes], mode=mode, align_corners=True), [0, -1] * len(sizes)
        )
    for axis, (new, step) in enumerate(zip(sizes, steps), start=2):
        points = torch.arange(new, dtype=torch.float32, device=x.device)
        points = (points + 0.5) * step - 0.5 if centred else points * step
        x = _sample(x, axis, points + 0.5 if align_corners else points, mode)
    return x


def _antialiased(x: Tensor, sizes: list[int], scales: list[float] | None, mode: str, align_corners: bool) -> Tensor:
    if sizes == list(x.shape[2:]):
        return x
    # torch skips an axis whose size stays, where Paddle still stretches it by the scale.
    if not align_corners and any(old == new > 1 != scale for old, new, scale in zip(x.shape[2:], sizes, scales or ())):
        raise errors.unimplemented(
            f"With antialias, scale_factor {scales} must change the size of each axis of {describe(x)}, or be 1.",
            "Give size instead.",
        )
    if sizes[1:] == [1] and sizes[0] > 1:  # For a single column, torch's CPU kernel repeats the first row.
        return _antialiased(x.mT, sizes[::-1], scales and scales[::-1], mode, align_corners).mT
    return F.interpolate(x, None if scales else sizes, scales, mode, align_corners, antialias=True)


def _target(x: Tensor, size: Any, scale_factor: Any) -> tuple[list[int], list[float] | None]:
    """The new size of each spatial axis, and its scale if that was given."""
    rank = x.ndim - 2
    if (size is None) == (scale_factor is None):
        raise ValueError("Exactly one of size and scale_factor must be given.")
    if size is not None:
        sizes, scales = [torch.sym_int(each) for each in per_axis(size, rank, "size")], None
    else:
        is_single = isinstance(scale_factor, list) and len(scale_factor) == 1
        scales = per_axis(scale_factor[0] if is_single else scale_factor, rank, "scale_factor")
        sizes = [torch.sym_int(old * (scale if scale % 1 else int(scale))) for old, scale in zip(x.shape[2:], scales)]
    if any(size < 1 for size in sizes):
        raise errors.invalid_argument(f"The new size must be positive, but it is {sizes} for {describe(x)}.")
    return sizes, scales


@op(method=False, shape=rules.resize)
def interpolate(
    x: Tensor,
    size: int | Sequence[int] | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: str = "nearest",
    align_corners: bool = False,
    align_mode: int = 0,
    data_format: str | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
    name: str | None = None,
) -> Tensor:
    """Resize the spatial axes. With `align_mode=1`, linear modes sample at pixel corners instead of centres."""
    mode, rank = mode.lower(), x.ndim - 2
    if rank not in _RANKS.get(mode, ()):
        raise ValueError(f"mode {mode!r} cannot resize {describe(x)}. The modes and their spatial axes: {_RANKS}.")
    if align_mode not in (0, 1):
        raise ValueError(f"align_mode must be 0 or 1, but received {align_mode}.")
    if align_corners and mode == "nearest":
        raise ValueError("align_corners cannot be set with mode 'nearest'.")
    if antialias and mode not in ("bilinear", "bicubic"):
        raise ValueError(f"antialias needs mode 'bilinear' or 'bicubic', but received {mode!r}.")
    if recompute_scale_factor and size is not None:
        raise ValueError("recompute_scale_factor cannot be set together with size.")
    data_format = (data_format or FORMATS[rank][0]).upper()
    data_format = {"NCW": "NCL", "NWC": "NLC"}.get(data_format, data_format)
    x = channels_first(x, data_format, rank)
    sizes, scales = _target(x, size, scale_factor)
    if recompute_scale_factor:
        scales = None
    if mode == "area":
        out = adaptive_average(rank, x, sizes, FORMATS[rank][0])
    elif antialias:
        out = _antialiased(x, sizes, scales, mode, align_corners)
    else:
        out = resize(x, sizes, scales, mode, align_corners, align_mode)
    return in_format(out, data_format)


@op(method=False, shape=rules.resize)
def upsample(
    x: Tensor,
    size: int | Sequence[int] | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: str = "nearest",
    align_corners: bool = False,
    align_mode: int = 0,
    data_format: str | None = None,
    name: str | None = None,
) -> Tensor:
    """The same as `interpolate`."""
    return interpolate.kernel(x, size, scale_factor, mode, align_corners, align_mode, data_format)
