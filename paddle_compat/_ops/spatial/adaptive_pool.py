"""Pools whose windows follow from the size of the result."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors, inplace, stream
from ..._dispatch import op
from .. import rules
from .._large import is_large
from ._geometry import FORMATS, channels_first, in_format, per_axis

__all__ = [
    "adaptive_avg_pool1d",
    "adaptive_avg_pool2d",
    "adaptive_avg_pool3d",
    "adaptive_max_pool1d",
    "adaptive_max_pool2d",
    "adaptive_max_pool3d",
    "fractional_max_pool2d",
    "fractional_max_pool3d",
]

_op = op(method=False, shape=rules.pool)
_max_op = op(method=False, aliases={"return_indices": "return_mask"}, shape=rules.pool)
_AVERAGE: dict[int, Callable[..., Tensor]] = {
    1: F.adaptive_avg_pool1d,
    2: F.adaptive_avg_pool2d,
    3: F.adaptive_avg_pool3d,
}
_MAX = {1: F.adaptive_max_pool1d, 2: F.adaptive_max_pool2d, 3: F.adaptive_max_pool3d}
_LEAST_FOR_A_STEP = 8192  # For fewer elements, torch's own loop takes less time than a round of calls.


def _output_sizes(x: Tensor, output_size: Any) -> list[int]:
    """None keeps the size of an axis."""
    wanted = per_axis(output_size, x.ndim - 2, "output_size")
    return [size if count is None else count for size, count in zip(x.shape[2:], wanted)]


def adaptive_average(rank: int, x: Tensor, output_size: Any, data_format: str) -> Tensor:
    """The adaptive mean over `rank` spatial axes."""
    x = channels_first(x, data_format, rank)
    sizes = _output_sizes(x, output_size)
    # torch saves the input for backward, except for the usual mean of everything.
    return in_format(_AVERAGE[rank](x if max(sizes) == 1 else inplace.defensive_copy(x), sizes), data_format)


def _positions_in(starts: np.ndarray, ends: np.ndarray) -> Tensor:
    """`[widest, windows]`: the positions in each window of one axis, the last repeated in short ones."""
    return torch.from_numpy(np.minimum(starts + np.arange((ends - starts).max())[:, None], ends - 1).astype(np.int64))


def _at(x: Tensor, axis: int, positions: Tensor) -> Tensor:
    """`index_select`, which on a CPU is quickest along the second axis."""
    picked = x.flatten(0, axis - 1).index_select(1, positions)
    return picked.unflatten(0, x.shape[:axis])


def _maxima(x: Tensor, windows: Sequence[Tensor]) -> Tensor:
    """The maxima of windows, axis by axis. Without positions to track, torch uses vectors."""
    for axis, positions in enumerate(windows, 2):
        x = functools.reduce(Tensor.clamp_min_, (_at(x, axis, step) for step in positions))
    return x


def _maxima_and_mask(x: Tensor, windows: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """`_maxima`, and the flat position of the first element that has each. Floats count them, for the vectors."""
    sizes = x.shape[2:]
    x = x.to(torch.promote_types(x.dtype, torch.float32 if sizes.numel() <= 2**24 else torch.float64))
    places = torch.arange(sizes.numel(), dtype=x.dtype, device=x.device).view(1, 1, *sizes)
    for axis, (first, *others) in reversed(list(enumerate(windows, 2))):
        best = _at(x, axis, first)
        found = _at(places, axis, first).expand_as(best).contiguous()
        for step in others:
            values = _at(x, axis, step).clamp_min_(best)
            found.clamp_min_(best.lt_(values).mul_(_at(places, axis, step)))  # A later place is a greater one.
            best = values
        x, places = best, found
    return x, places.long()


def _needs_positions(x: Tensor, return_mask: bool) -> bool:
    return return_mask or (x.requires_grad and torch.is_grad_enabled())


def _maximum(rank: int, x: Tensor, output_size: Any, return_mask: bool) -> Any:
    x = channels_first(x, FORMATS[rank][0], rank)
    counts = _output_sizes(x, output_size)
    if is_large(x) and min(counts) > 0 and not _needs_positions(x, return_mask):
        if max(counts) == 1:
            return x.amax(tuple(range(2, x.ndim)), True)
        edges = [np.arange(count + 1) * size / count for size, count in zip(x.shape[2:], counts)]
        windows = [_positions_in(np.floor(one[:-1]), np.ceil(one[1:])) for one in edges]
        if sum(map(len, windows)) * _LEAST_FOR_A_STEP <= x.numel():
            return _maxima(x, windows)
    out, mask = _MAX[rank](x, counts, return_indices=True)
    return (out, mask.int()) if return_mask else out


def _fractional_windows(size: int, count: int, width: int, u: np.float32) -> Tensor:
    """The positions in each window of one axis. Paddle rounds in float32."""
    alpha = np.float32((size - width) / max(count - (width > 0), 1))
    if not width:
        base = size // count
        u *= min(
            np.float32(base + 2) / alpha - np.float32(1), np.float32(size + 1 - base) / alpha - np.float32(count - 1)
        )
    edges = ((np.arange(count + 1, dtype=np.float32) + u) * alpha).astype(np.int64) - int(u * alpha)
    starts = edges[:-1]
    return _positions_in(starts, np.minimum(starts + width if width else edges[1:], size))


def _fractional(rank: int, x: Tensor, output_size: Any, kernel_size: Any, u: float | None, return_mask: bool) -> Any:
    x = channels_first(x, FORMATS[rank][0], rank)
    if u is None:
        stream.unmatched("fractional pooling", x.device)
        u = torch.rand((), device="cpu").item()
    elif not 0 < u < 1:
        raise ValueError(f"random_u must be between 0 and 1, but received {u}.")
    sizes, counts, kernel = x.shape[2:], _output_sizes(x, output_size), per_axis(kernel_size or 0, rank, "kernel_size")
    if not all(0 < count <= size - max(width - 1, 0) for size, count, width in zip(sizes, counts, kernel)):
        raise errors.invalid_argument(f"{counts} windows of size {kernel_size} do not fit in {list(sizes)}.")
    windows = [_fractional_windows(*one, np.float32(u)).to(x.device) for one in zip(sizes, counts, kernel)]
    numbers = x.detach().nan_to_num(-torch.inf, torch.inf, -torch.inf)  # Paddle passes over a NaN.
    if not _needs_positions(x, return_mask):
        return _maxima(numbers, windows)
    maxima, mask = _maxima_and_mask(numbers, windows)
    out = x.flatten(2).gather(2, mask.flatten(2)).view_as(mask)
    inplace.unseen(out).copy_(maxima)
    return (out, mask.int()) if return_mask else out


@_op
def adaptive_avg_pool1d(x: Tensor, output_size: int | Sequence[int], name: str | None = None) -> Tensor:
    """The means of `output_size` windows that cover a sequence."""
    return adaptive_average(1, x, output_size, "NCL")


@_op
def adaptive_avg_pool2d(
    x: Tensor, output_size: int | Sequence[int], data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """The means of `output_size` windows that cover an image."""
    return adaptive_average(2, x, output_size, data_format)


@_op
def adaptive_avg_pool3d(
    x: Tensor, output_size: int | Sequence[int], data_format: str = "NCDHW", name: str | None = None
) -> Tensor:
    """The means of `output_size` windows that cover a volume."""
    return adaptive_average(3, x, output_size, data_format)


@_max_op
def adaptive_max_pool1d(
    x: Tensor, output_size: int | Sequence[int], return_mask: bool = False, name: str | None = None
) -> Tensor | tuple[Tensor, Tensor]:
    """The maxima of `output_size` windows that cover a sequence, and with `return_mask` their flat positions."""
    return _maximum(1, x, output_size, return_mask)


@_max_op
def adaptive_max_pool2d(
    x: Tensor, output_size: int | Sequence[int], return_mask: bool = False, name: str | None = None
) -> Tensor | tuple[Tensor, Tensor]:
    """The maxima of `output_size` windows that cover an image, and with `return_mask` their flat positions."""
    return _maximum(2, x, output_size, return_mask)


@_max_op
def adaptive_max_pool3d(
    x: Tensor, output_size: int | Sequence[int], return_mask: bool = False, name: str | None = None
) -> Tensor | tuple[Tensor, Tensor]:
    """The maxima of `output_size` windows that cover a volume, and with `return_mask` their flat positions."""
    return _maximum(3, x, output_size, return_mask)


@_op
def fractional_max_pool2d(
    x: Tensor,
    output_size: int | Sequence[int],
    kernel_size: int | Sequence[int] | None = None,
    random_u: float | None = None,
    return_mask: bool = False,
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """The maxima of unevenly spaced windows of an image. They are disjoint unless `kernel_size` is given."""
    return _fractional(2, x, output_size, kernel_size, random_u, return_mask)


@_op
def fractional_max_pool3d(
    x: Tensor,
    output_size: int | Sequence[int],
    kernel_size: int | Sequence[int] | None = None,
    random_u: float | None = None,
    return_mask: bool = False,
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """The maxima of unevenly spaced windows of a volume. They are disjoint unless `kernel_size` is given."""
    return _fractional(3, x, output_size, kernel_size, random_u, return_mask)
