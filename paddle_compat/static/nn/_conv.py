"""Convolutions that make their own parameters."""

from __future__ import annotations

import math
from typing import Any

from ... import tensor as ops
from ..._ops.detection import deform_conv2d as deformable
from ..._ops.spatial._geometry import FORMATS, explicit_margins, per_axis
from ..._optypes import evaluate
from ..._optypes.kernels.legacy import sequences
from ...nn import functional as F
from ...nn.initializer import Normal
from ._building import Builder, building, known_size

__all__ = ["conv2d", "conv2d_transpose", "conv3d", "conv3d_transpose", "deform_conv2d", "deformable_conv", "row_conv"]


def _channels(rank: int, x: Any, data_format: str) -> int:
    if data_format not in FORMATS[rank]:
        raise ValueError(f"data_format must be one of {FORMATS[rank]}, but received {data_format!r}")
    if not hasattr(x, "ndim") or not ops.is_floating_point(x):
        raise TypeError(f"A convolution takes a floating-point Variable, but received {x!r}")
    if x.ndim != rank + 2:
        raise ValueError(f"The input must have {rank + 2} axes, but has shape {list(x.shape)}")
    return known_size(x, 1 if data_format[1] == "C" else -1)


def _per_group(count: int, groups: int | None) -> int:
    if groups is not None and (groups <= 0 or count % groups):
        raise ValueError(f"{count} channels cannot be divided into {groups} groups")
    return count // (groups or 1)


def _filters(layer: Builder, attr: Any, x: Any, channels: int, count: int, sizes: list[int], groups: int | None) -> Any:
    if min(channels, count, *sizes) <= 0:
        raise ValueError(f"There cannot be {count} filters of {channels} channels and the size {sizes}")
    _per_group(count, groups)
    # The spread counts all input channels, also those of other groups.
    initializer = Normal(0.0, math.sqrt(2 / (channels * math.prod(sizes))))
    return layer.create_parameter(attr, [count, _per_group(channels, groups), *sizes], x.dtype, False, initializer)


def _convolve(
    rank: int,
    input: Any,
    num_filters: int,
    filter_size: Any,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: int | None,
    param_attr: Any,
    bias_attr: Any,
    act: str | None,
    name: str | None,
    data_format: str,
    use_cudnn: bool,
) -> Any:
    channels = _channels(rank, input, data_format)
    # Without cuDNN, Paddle takes another op for a depthwise convolution, and names the parameters after it.
    is_depthwise = rank == 2 and channels == groups and num_filters % channels == 0 and not use_cudnn
    with building("depthwise_conv2d" if is_depthwise else f"conv{rank}d", name) as layer:
        weight = _filters(
            layer, param_attr, input, channels, num_filters, per_axis(filter_size, rank, "filter_size"), groups
        )
        bias = layer.create_parameter(bias_attr, [num_filters], input.dtype, is_bias=True)
        convolve = F.conv2d if rank == 2 else F.conv3d
        out = convolve(input, weight, bias, stride, padding, dilation, groups or 1, data_format)
        return layer.finish(out, act, bias is not None)


def conv2d(
    input: Any,
    num_filters: int,
    filter_size: Any,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int | None = None,
    param_attr: Any = None,
    bias_attr: Any = None,
    use_cudnn: bool = True,
    act: str | None = None,
    name: str | None = None,
    data_format: str = "NCHW",
) -> Any:
    """A convolution of images with `num_filters` new filters."""
    geometry = filter_size, stride, padding, dilation, groups
    return _convolve(2, input, num_filters, *geometry, param_attr, bias_attr, act, name, data_format, use_cudnn)


def conv3d(
    input: Any,
    num_filters: int,
    filter_size: Any,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int | None = None,
    param_attr: Any = None,
    bias_attr: Any = None,
    use_cudnn: bool = True,
    act: str | None = None,
    name: str | None = None,
    data_format: str = "NCDHW",
) -> Any:
    """A convolution of volumes with `num_filters` new filters."""
    geometry = filter_size, stride, padding, dilation, groups
    return _convolve(3, input, num_filters, *geometry, param_attr, bias_attr, act, name, data_format, use_cudnn)


def _transpose(
    rank: int,
    input: Any,
    num_filters: int,
    output_size: Any,
    filter_size: Any,
    padding: Any,
    stride: Any,
    dilation: Any,
    groups: int | None,
    param_attr: Any,
    bias_attr: Any,
    act: str | None,
    name: str | None,
    data_format: str,
    use_cudnn: bool,
) -> Any:
    channels = _channels(rank, input, data_format)
    if filter_size is None:
        if output_size is None:
            raise ValueError("A transposed convolution needs filter_size or output_size.")
        sizes = [known_size(input, axis + (2 if data_format[1] == "C" else 1)) for axis in range(rank)]
        wanted, steps, gaps = (per_axis(value, rank, "A size") for value in (output_size, stride, dilation))
        margins = explicit_margins(0 if isinstance(padding, str) else padding, rank, data_format)
        filter_size = [
            (out - (size - 1) * step + sum(margin) - 1) // gap + 1
            for out, size, step, margin, gap in zip(wanted, sizes, steps, margins, gaps)
        ]
    is_depthwise = rank == 2 and channels == groups == num_filters and not use_cudnn
    with building("depthwise_conv2d_transpose" if is_depthwise else f"conv{rank}d_transpose", name) as layer:
        shape = [channels, _per_group(num_filters, groups), *per_axis(filter_size, rank, "filter_size")]
        weight = layer.create_parameter(param_attr, shape, input.dtype)
        bias = layer.create_parameter(bias_attr, [num_filters], input.dtype, is_bias=True)
        convolve = F.conv2d_transpose if rank == 2 else F.conv3d_transpose
        options = {"dilation": dilation, "groups": groups or 1, "output_size": output_size, "data_format": data_format}
        return layer.finish(convolve(input, weight, bias, stride, padding, **options), act, bias is not None)


def conv2d_transpose(
    input: Any,
    num_filters: int,
    output_size: Any = None,
    filter_size: Any = None,
    padding: Any = 0,
    stride: Any = 1,
    dilation: Any = 1,
    groups: int | None = None,
    param_attr: Any = None,
    bias_attr: Any = None,
    use_cudnn: bool = True,
    act: str | None = None,
    name: str | None = None,
    data_format: str = "NCHW",
) -> Any:
    """A transposed convolution of images. With no `filter_size`, the filters are as large as `output_size` needs."""
    geometry = output_size, filter_size, padding, stride, dilation, groups
    return _transpose(2, input, num_filters, *geometry, param_attr, bias_attr, act, name, data_format, use_cudnn)


def conv3d_transpose(
    input: Any,
    num_filters: int,
    output_size: Any = None,
    filter_size: Any = None,
    padding: Any = 0,
    stride: Any = 1,
    dilation: Any = 1,
    groups: int | None = None,
    param_attr: Any = None,
    bias_attr: Any = None,
    use_cudnn: bool = True,
    act: str | None = None,
    name: str | None = None,
    data_format: str = "NCDHW",
) -> Any:
    """A transposed convolution of volumes. With no `filter_size`, the filters are as large as `output_size` needs."""
    geometry = output_size, filter_size, padding, stride, dilation, groups
    return _transpose(3, input, num_filters, *geometry, param_attr, bias_attr, act, name, data_format, use_cudnn)


def deform_conv2d(
    x: Any,
    offset: Any,
    mask: Any,
    num_filters: int,
    filter_size: Any,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    deformable_groups: int = 1,
    im2col_step: int = 1,
    weight_attr: Any = None,
    bias_attr: Any = None,
    name: str | None = None,
) -> Any:
    """A convolution whose taps are moved by `offset`, and weighed by `mask` unless that is None."""
    channels = _channels(2, x, "NCHW")
    with building("deformable_conv", name) as layer:
        weight = _filters(layer, weight_attr, x, channels, num_filters, per_axis(filter_size, 2, "filter_size"), groups)
        bias = layer.create_parameter(bias_attr, [num_filters], x.dtype, is_bias=True)
        out = deformable(x, offset, weight, bias, stride, padding, dilation, deformable_groups, groups, mask)
        return layer.finish(out, None, bias is not None)


def row_conv(input: Any, future_context_size: int, param_attr: Any = None, act: str | None = None) -> Any:
    """For sequences or [batch, time, width]: each step and the next ones, summed with weights for each column."""
    with building("row_conv") as layer:
        width = known_size(input, -1)
        weight = layer.create_parameter(param_attr, [future_context_size + 1, width], input.dtype)
        return layer.finish(evaluate(sequences.row_conv(input, weight)), act)


def deformable_conv(
    input: Any,
    offset: Any,
    mask: Any,
    num_filters: int,
    filter_size: Any,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int | None = None,
    deformable_groups: int | None = None,
    im2col_step: int | None = None,
    param_attr: Any = None,
    bias_attr: Any = None,
    modulated: bool = True,
    name: str | None = None,
) -> Any:
    """A convolution whose taps are moved by `offset` and, if it is `modulated`, weighed by `mask`."""
    if modulated and mask is None:
        raise ValueError("A modulated deformable convolution needs a mask.")
    geometry = filter_size, stride, padding, dilation, groups or 1, deformable_groups or 1
    options = {"weight_attr": param_attr, "bias_attr": bias_attr, "name": name}
    return deform_conv2d(input, offset, mask if modulated else None, num_filters, *geometry, **options)
