"""Convolutions and their transposes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..._core.torch_private import surely
from ..._dispatch import op
from .. import rules
from .._empty import refuse_empty
from . import _unrolled
from ._geometry import (
    Margins,
    along,
    channels_first,
    in_format,
    last_axis_first,
    margins_for,
    padding_algorithm,
    per_axis,
)

__all__ = ["conv1d", "conv1d_transpose", "conv2d", "conv2d_transpose", "conv3d", "conv3d_transpose"]

_CONVOLVE: dict[int, Callable[..., Tensor]] = {1: torch.conv1d, 2: _unrolled.convolve, 3: torch.conv3d}
_TRANSPOSE = {1: torch.conv_transpose1d, 2: torch.conv_transpose2d, 3: torch.conv_transpose3d}


def _steps(
    x: Tensor, weight: Tensor, stride: Any, padding: Any, dilation: Any, data_format: str
) -> tuple[list[int], Margins, list[int]]:
    """The stride, margins and dilation of each spatial axis."""
    rank = x.ndim - 2
    stride, dilation = per_axis(stride, rank, "stride"), per_axis(dilation, rank, "dilation")
    margins = margins_for(padding, x.shape[2:], weight.shape[2:], stride, data_format)
    if any(before < 0 or after < 0 for before, after in margins):
        raise ValueError(f"padding cannot be negative, but received {padding}.")
    # Paddle drops the dilation under SAME, and weights trained there depend on it.
    return stride, margins, [1] * rank if padding_algorithm(padding) == "SAME" else dilation


def _fuses(bias: Tensor | None, x: Tensor, channels: int) -> bool:
    """Whether torch's kernel takes this bias. Paddle adds it afterwards, so it may broadcast or be promoted."""
    return bias is None or (bias.dtype is x.dtype and bias.shape == (channels,))


def _are_torchs_own(rank: int, stride: Any, padding: Any, dilation: Any) -> bool:
    """Whether each option has one number for each axis, as a layer's have. A compiler's trace cannot try and fail."""
    are_lists = type(stride) is type(padding) is type(dilation) is list
    return are_lists and len(stride) == len(padding) == len(dilation) == rank and not torch.compiler.is_compiling()


def _add_bias(out: Tensor, bias: Tensor | None) -> Tensor:
    return out if bias is None else out + along(bias, 1, out.ndim)


def _convolve(
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: int,
    data_format: str,
) -> Tensor:
    x = channels_first(x, data_format, rank)
    if x.is_meta and groups > 0 and weight.shape[0] % groups:  # torch finds this only when it computes.
        raise ValueError(f"{weight.shape[0]} filters cannot be divided into {groups} groups.")
    if not weight.numel():
        refuse_empty("a convolution", weight)
    if _are_torchs_own(rank, stride, padding, dilation) and _fuses(bias, x, weight.shape[0]):
        try:
            return in_format(_CONVOLVE[rank](x, weight, bias, stride, padding, dilation, groups), data_format)
        except RuntimeError:
            pass  # What follows mends it, or words the error.
    stride, margins, dilation = _steps(x, weight, stride, padding, dilation, data_format)
    for axis, (step, gap, (start, end)) in enumerate(zip(stride, dilation, margins), start=2):
        # Paddle's division rounds towards zero, which leaves one window where the kernel is a little too large.
        if step > 1 and 0 < (missing := (weight.shape[axis] - 1) * gap + 1 - x.shape[axis] - start - end) < step:
            margins[axis - 2] = (start, end + missing)
    before = tuple(start for start, _ in margins)
    if not all(surely(start == end) for start, end in margins):
        x, before = F.pad(x, last_axis_first(margins)), (0,) * rank
    fused = _fuses(bias, x, weight.shape[0])
    out = _CONVOLVE[rank](x, weight, bias if fused else None, stride, list(before), dilation, groups)
    return in_format(out if fused else _add_bias(out, bias), data_format)


def _extra_size(smallest: list[int], output_padding: Any, output_size: Any, stride: list[int]) -> list[int]:
    """How far each axis of a transpose's result goes beyond the smallest size that fits its input."""
    extra = per_axis(output_padding, len(smallest), "output_padding")
    if output_size is None:
        return extra
    if any(extra):
        raise ValueError("output_padding option is mutually exclusive with output_size")
    extra = [size - least for size, least in zip(per_axis(output_size, len(smallest), "output_size"), smallest)]
    if not all(0 <= more < step for more, step in zip(extra, stride)):
        raise errors.invalid_argument(
            f"output_size must be at least {smallest} and exceed it by less than the stride {stride}, "
            f"but received {output_size}."
        )
    return extra


def _transpose(
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    output_padding: Any,
    dilation: Any,
    groups: int,
    output_size: Any,
    data_format: str,
) -> Tensor:
    x = channels_first(x, data_format, rank)
    stride, margins, dilation = _steps(x, weight, stride, padding, dilation, data_format)
    if x.is_meta and output_size is not None:  # In a static graph the input's sizes may be made up.
        sizes = per_axis(output_size, rank, "output_size")
        return in_format(x.new_empty(x.shape[0], weight.shape[1] * groups, *sizes), data_format)
    smallest = [
        (size - 1) * step + (width - 1) * gap + 1 - sum(pair)
        for size, width, step, gap, pair in zip(x.shape[2:], weight.shape[2:], stride, dilation, margins)
    ]
    extra = _extra_size(smallest, output_padding, output_size, stride)
    if not all(0 <= more < max(step, gap) for more, step, gap in zip(extra, stride, dilation)):
        raise errors.invalid_argument(f"output_padding {extra} must be less than the stride or the dilation.")
    before, after = zip(*margins)
    weight = weight.contiguous()  # torch's float64 backward fails on some other layouts.
    if before == after and _fuses(bias, x, weight.shape[1] * groups):
        return in_format(_TRANSPOSE[rank](x, weight, bias, stride, before, extra, groups, dilation), data_format)
    whole = _TRANSPOSE[rank](x, weight, None, stride, 0, 0, groups, dilation)
    cropped = F.pad(whole, last_axis_first((-start, more - end) for (start, end), more in zip(margins, extra)))
    return in_format(_add_bias(cropped, bias), data_format)


@op(method=False, shape=rules.convolution)
def conv1d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] | str = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """Cross-correlate sequences with filters of shape `[out, in / groups, *kernel]`."""
    return _convolve(1, x, weight, bias, stride, padding, dilation, groups, data_format)


@op(method=False, shape=rules.convolution)
def conv2d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] | str = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Cross-correlate images with filters of shape `[out, in / groups, *kernel]`."""
    return _convolve(2, x, weight, bias, stride, padding, dilation, groups, data_format)


@op(method=False, shape=rules.convolution)
def conv3d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] | str = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """Cross-correlate volumes with filters of shape `[out, in / groups, *kernel]`."""
    return _convolve(3, x, weight, bias, stride, padding, dilation, groups, data_format)


@op(method=False, shape=rules.transposed_convolution)
def conv1d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] | str = 0,
    output_padding: int | Sequence[int] = 0,
    groups: int = 1,
    dilation: int | Sequence[int] = 1,
    output_size: int | Sequence[int] | None = None,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv1d`, with filters of shape `[in, out / groups, *kernel]`."""
    return _transpose(1, x, weight, bias, stride, padding, output_padding, dilation, groups, output_size, data_format)


@op(method=False, shape=rules.transposed_convolution)
def conv2d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] | str = 0,
    output_padding: int | Sequence[int] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    output_size: int | Sequence[int] | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv2d`, with filters of shape `[in, out / groups, *kernel]`."""
    return _transpose(2, x, weight, bias, stride, padding, output_padding, dilation, groups, output_size, data_format)


@op(method=False, shape=rules.transposed_convolution)
def conv3d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] | str = 0,
    output_padding: int | Sequence[int] = 0,
    groups: int = 1,
    dilation: int | Sequence[int] = 1,
    output_size: int | Sequence[int] | None = None,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv3d`, with filters of shape `[in, out / groups, *kernel]`."""
    return _transpose(3, x, weight, bias, stride, padding, output_padding, dilation, groups, output_size, data_format)
