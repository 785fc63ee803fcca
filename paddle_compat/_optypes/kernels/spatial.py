"""Op types for images and volumes: convolutions, pools, resizing and padding."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ... import tensor as ops
from ..._core import era, errors
from ..._dispatch import op
from ..._ops import rules
from ..._ops.spatial._geometry import (
    channels_first,
    explicit_margins,
    in_format,
    last_axis_first,
    padding_algorithm,
    per_axis,
)
from ..._ops.spatial._windows import Windows
from ..._ops.spatial.interpolate import resize
from ...nn import functional as F
from ..calls import Call, IntArray, Scalar, Tensor, call, is_plain, layout, or_none
from ..op_type import PIR

PIR.same(F, "pixel_shuffle pixel_unshuffle channel_shuffle temporal_shift unfold fold grid_sample")
PIR.relay("affine_grid", F.affine_grid, "input output_shape align_corners")
PIR.relay("shuffle_channel", F.channel_shuffle, "x group")


def _padding(paddings: Sequence[int], algorithm: str) -> Any:
    return {"SAME": "SAME", "VALID": 0}.get(algorithm, paddings)


@PIR.kernel(names="conv2d depthwise_conv2d conv3d")
def conv(
    input: Tensor,
    filter: Tensor,
    strides: Sequence[int],
    paddings: Sequence[int],
    padding_algorithm: str,
    groups: int,
    dilations: Any,
    data_format: str,
) -> Call:
    function, padding = {4: F.conv2d, 5: F.conv3d}[filter.ndim], _padding(paddings, padding_algorithm)
    return call(function, input, filter, None, strides, padding, dilations, groups, layout(data_format, len(strides)))


@PIR.kernel(names="conv2d_transpose depthwise_conv2d_transpose conv3d_transpose")
def conv_transpose(
    x: Tensor,
    filter: Tensor,
    strides: Sequence[int],
    paddings: Sequence[int],
    output_padding: Sequence[int],
    output_size: IntArray,
    padding_algorithm: str,
    groups: int,
    dilations: Any,
    data_format: str,
) -> Call:
    size = or_none(output_size)
    return call(
        {4: F.conv2d_transpose, 5: F.conv3d_transpose}[filter.ndim],
        x,
        filter,
        stride=strides,
        padding=_padding(paddings, padding_algorithm),
        output_padding=output_padding if output_padding and size is None else 0,
        dilation=dilations,
        groups=groups,
        output_size=size,
        data_format=layout(data_format, len(strides)),
    )


def _pooling(name: str, rank: int) -> Callable[..., Any]:
    return getattr(F, f"{name}_pool{rank}d")


@PIR.kernel(names="pool2d pool3d")
def pool(
    x: Tensor,
    kernel_size: IntArray,
    strides: Sequence[int] = (1, 1),
    paddings: Sequence[int] = (0, 0),
    ceil_mode: bool = False,
    exclusive: bool = True,
    data_format: str = "NCHW",
    pooling_type: str = "max",
    global_pooling: bool = False,
    adaptive: bool = False,
    padding_algorithm: str = "EXPLICIT",
) -> Call:
    rank = x.ndim - 2
    data_format, padding = layout(data_format, rank), _padding(paddings, padding_algorithm)
    if not (adaptive or global_pooling):
        if era.POOL_OP_COUNTS_OVERHANG and pooling_type == "avg" and not exclusive:
            return mean_of_whole_windows(x, kernel_size, strides, padding, ceil_mode, data_format)
        settings = {"ceil_mode": ceil_mode, "data_format": data_format}
        settings.update({"exclusive": exclusive} if pooling_type == "avg" else {})
        return call(_pooling(pooling_type, rank), x, kernel_size, strides, padding, **settings)
    size = 1 if global_pooling else kernel_size
    if pooling_type == "avg":
        return call(_pooling("adaptive_avg", rank), x, size, data_format)
    if data_format[1] == "C":
        return call(_pooling("adaptive_max", rank), x, size)
    return call(_adaptive_max_channels_last, x, size)


@op(method=False, shape=rules.pool)
def mean_of_same_windows(x: Tensor, size: Sequence[int], stride: Sequence[int], data_format: str) -> Tensor:
    """`mean_of_whole_windows` with the padding "SAME"."""
    x = channels_first(x, data_format, len(size))
    return in_format(Windows.over(x, size, stride, "SAME", False, data_format).sum(x) / math.prod(size), data_format)


def _mean_after_padding(x: Tensor, size: Any, stride: Any, sides: Sequence[int], data_format: str) -> Tensor:
    return _pooling("avg", x.ndim - 2)(F.pad(x, sides, data_format=data_format), size, stride, data_format=data_format)


def mean_of_whole_windows(x: Tensor, size: Any, stride: Any, padding: Any, ceil_mode: bool, data_format: str) -> Call:
    """Paddle 1's average pool that is not exclusive. Later, a window's count ends at the padding that the start has."""
    rank = x.ndim - 2
    size, stride = per_axis(size, rank, "pool_size"), per_axis(stride, rank, "pool_stride")
    if padding_algorithm(padding) == "SAME":
        return call(mean_of_same_windows, x, size, stride, data_format)
    margins = [(0, 0)] * rank if isinstance(padding, str) else explicit_margins(padding, rank, data_format)
    if not ceil_mode and all(before >= after for before, after in margins):
        return call(_pooling("avg", rank), x, size, stride, padding, exclusive=False, data_format=data_format)
    sides = last_axis_first((before, after + (step - 1) * ceil_mode) for (before, after), step in zip(margins, stride))
    return call(_mean_after_padding, x, size, stride, sides, data_format)


def _adaptive_max_channels_last(x: Tensor, size: IntArray) -> Tensor:
    return ops.moveaxis(_pooling("adaptive_max", x.ndim - 2)(ops.moveaxis(x, -1, 1), size), 1, -1)


@PIR.kernel(names="max_pool2d_with_index max_pool3d_with_index")
def max_pool_with_index(
    x: Tensor,
    kernel_size: Sequence[int],
    strides: Any,
    paddings: Any,
    global_pooling: bool,
    adaptive: bool,
    ceil_mode: bool,
) -> Call:
    if adaptive or global_pooling:
        # Global pooling sets the kernel's size to the input's, which adaptive pooling then takes for the result's.
        size = kernel_size if not global_pooling else [None] * (x.ndim - 2) if adaptive else 1
        return call(_pooling("adaptive_max", x.ndim - 2), x, size, True)
    return call(_pooling("max", x.ndim - 2), x, kernel_size, strides, paddings, True, ceil_mode)


@PIR.kernel(ignores="exclusive pooling_type")
def lp_pool2d(
    x: Tensor,
    kernel_size: IntArray,
    strides: Sequence[int],
    paddings: Sequence[int],
    ceil_mode: bool,
    data_format: str,
    global_pooling: bool,
    adaptive: bool,
    padding_algorithm: str,
    norm_type: float,
) -> Call:
    if global_pooling or adaptive:
        raise errors.unimplemented("The op type lp_pool2d takes only windows of a fixed size here.")
    padding = _padding(paddings, padding_algorithm)
    return call(F.lp_pool2d, x, norm_type, kernel_size, strides, padding, ceil_mode, layout(data_format))


@PIR.kernel(names="unpool unpool3d", ignores="unpooling_type")
def unpool(x: Tensor, indices: Tensor, ksize: Any, strides: Any, output_size: IntArray, **how: Any) -> Call:
    """The two types differ in what they call their padding."""
    size, rank = output_size if not is_plain(output_size) or min(output_size) > 0 else None, len(ksize)
    settings = ksize, strides, how.get("padding", how.get("paddings")), layout(how["data_format"], rank), size
    return call({2: F.max_unpool2d, 3: F.max_unpool3d}[rank], x, indices, *settings)


@op(method=False, shape=rules.resize)
def resize_as_op(
    x: Tensor,
    sizes: Sequence[int] | None,
    scales: Sequence[float] | None,
    scales_space_samples: bool,
    mode: str,
    align_corners: bool,
    align_mode: int,
    data_format: str,
) -> Tensor:
    """What `interpolate` cannot be asked for: float32 sizes, nearest with aligned corners, and Paddle 1's scales."""
    x = channels_first(x, data_format, x.ndim - 2)
    if scales is not None:
        scales = list(np.broadcast_to(scales, x.ndim - 2).tolist())
        # A scale that was saved as float32 is also multiplied as one, which may round up to the next size.
        exact = np.float32 if all(float(np.float32(scale)) == scale for scale in scales) else np.float64
        sizes = sizes or [int(exact(old) * exact(scale)) for old, scale in zip(x.shape[2:], scales)]
    if len(sizes or ()) != x.ndim - 2 or min(sizes or ()) < 1:
        raise errors.invalid_argument(f"The new size must be {x.ndim - 2} positive numbers, but is {sizes}.")
    spacing = scales if scales_space_samples else None
    return in_format(resize(x, list(sizes or ()), spacing, mode, align_corners, align_mode), data_format)


@PIR.kernel(names="nearest_interp linear_interp bilinear_interp bicubic_interp trilinear_interp")
def interp(
    x: Tensor,
    out_size: IntArray | None,
    size_tensor: IntArray | None,
    scale_tensor: Tensor | None,
    data_format: str,
    out_d: int,
    out_h: int,
    out_w: int,
    scale: Any,
    interp_method: str,
    align_corners: bool,
    align_mode: int,
) -> Call:
    """A list of sizes comes first, then a tensor of them, then the scale, and last the sizes in the attributes."""
    rank = x.ndim - 2
    is_old = isinstance(scale, (int, float))  # Paddle 1 has one scale, which gives the size and nothing else.
    scales: Any = [scale] if is_old else list(scale)
    scales = scale_tensor if scale_tensor is not None else scales if scales and min(scales) > 0 else None
    sizes, scales = (out_size, scales) if size_tensor is None else (size_tensor, None)
    if sizes is None and scales is None:
        sizes = [out_d, out_h, out_w][-rank:]
    settings = (interp_method, align_corners, align_mode, layout(data_format, rank))
    if not (interp_method == "nearest" and align_corners):
        if scales is None or (is_old and sizes is not None):
            return call(F.interpolate, x, sizes, None, *settings)
        if sizes is None and is_plain(scales) and all(float(one).is_integer() for one in scales):
            return call(F.interpolate, x, None, scales, *settings)
    return call(resize_as_op, x, sizes, scales, not is_old, *settings)


@PIR.kernel()
def pad(x: Tensor, paddings: Sequence[int], pad_value: Scalar = 0.0) -> Call:
    if len(paddings) != 2 * x.ndim:
        raise errors.invalid_argument(f"pad needs two numbers for each of {x.ndim} axes, but received {paddings}.")
    return call(F.pad, x, paddings, "constant", pad_value)


@PIR.kernel()
def pad3d(x: Tensor, paddings: IntArray, mode: str, pad_value: float, data_format: str) -> Call:
    return call(F.pad, x, paddings, mode, pad_value, layout(data_format, 3))


@PIR.kernel(names="fractional_max_pool2d fractional_max_pool3d", ignores="return_mask")
def fractional_max_pool(x: Tensor, output_size: Sequence[int], kernel_size: Sequence[int], random_u: float) -> Call:
    window = kernel_size if any(kernel_size) else None
    return call(_pooling("fractional_max", x.ndim - 2), x, output_size, window, random_u or None, True)


@PIR.kernel(ignores="out_d")
def interp_antialias(
    x: Tensor,
    out_size: IntArray | None,
    size_tensor: IntArray | None,
    scale_tensor: Tensor | None,
    data_format: str,
    out_h: int,
    out_w: int,
    scale: Sequence[float],
    interp_method: str,
    align_corners: bool,
    align_mode: int,
) -> Call:
    scales = or_none(scale) if scale_tensor is None else scale_tensor
    sizes = next((one for one in (size_tensor, out_size) if one is not None), None)
    given = (
        (None, scales) if sizes is None and scales is not None else ([out_h, out_w] if sizes is None else sizes, None)
    )
    return call(F.interpolate, x, *given, interp_method, align_corners, align_mode, data_format, antialias=True)
