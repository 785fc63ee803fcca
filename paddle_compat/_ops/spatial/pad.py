"""Padding with a constant, a reflection, the edge or the other end."""

from __future__ import annotations

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors, inplace
from ..._core.tensor import describe
from ..._dispatch import Number, op
from .. import rules
from ._geometry import FORMATS, channels_first, in_format, last_axis_first

__all__ = ["pad", "zeropad2d"]

_MODES = ("constant", "reflect", "replicate", "circular")


def _wrap_around(x: Tensor, sides: Sequence[int]) -> Tensor:
    """Circular padding that may go round more than once, which torch's cannot."""
    for axis, before, after in zip(range(x.ndim - 1, 1, -1), sides[::2], sides[1::2]):
        x = x.index_select(axis, torch.arange(-before, x.shape[axis] + after, device=x.device) % x.shape[axis])
    return x


def _pad_spatial(x: Tensor, sides: Sequence[int], mode: str, value: Number, data_format: str | None) -> Tensor:
    rank = x.ndim - 2
    formats = FORMATS.get(rank, ())
    data_format = data_format.upper() if data_format else next(iter(formats), "")
    if data_format not in formats:
        raise AssertionError(f"{mode} padding needs a 3-D to 5-D input and its format, not {describe(x)} {data_format}")
    if len(sides) != 2 * rank:
        raise errors.invalid_argument(f"pad must have {2 * rank} numbers for {describe(x)}, but is {sides}.")
    x = channels_first(x, data_format, rank)
    if mode == "circular":
        return in_format(_wrap_around(x, sides), data_format)
    if mode == "constant":
        return in_format(torch.constant_pad_nd(x, sides, value), data_format)
    return in_format(F.pad(inplace.defensive_copy(x), sides, mode), data_format)


@op(method=False, shape=rules.pad)
def pad(
    x: Tensor,
    pad: Sequence[int],
    mode: str = "constant",
    value: Number = 0.0,
    data_format: str | None = None,
    pad_from_left_axis: bool = True,
    name: str | None = None,
) -> Tensor:
    """Pad by `(before, after)` pairs that start at the last spatial axis.

    A constant padding with a pair for every axis starts at the first axis instead, unless `pad_from_left_axis` is off.
    """
    if mode not in _MODES:
        raise AssertionError(f"mode must be one of {', '.join(_MODES)}, but received {mode!r}.")
    if mode != "constant" or (len(pad) == 2 * (x.ndim - 2) and x.ndim - 2 in FORMATS):
        return _pad_spatial(x, pad, mode, value, data_format)
    if len(pad) == 2 * x.ndim and pad_from_left_axis:
        pad = last_axis_first(zip(pad[::2], pad[1::2]))
    return torch.constant_pad_nd(x, [*pad, 0] if len(pad) % 2 else pad, value)


@op(method=False, shape=rules.pad)
def zeropad2d(x: Tensor, padding: Sequence[int], data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """Pad images with zeros by `[left, right, top, bottom]`."""
    return pad.kernel(x, padding, data_format=data_format)
