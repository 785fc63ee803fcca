"""Rules for convolution, pooling, resizing and padding. Paddle runs the 1-D kinds as 2-D ones."""

from __future__ import annotations

import itertools
import math
from typing import Any

import numpy as np
import torch

from .... import tensor as ops
from ...._core import nested
from ...._ir.variable import Variable, holds_variable
from ...._ops.spatial._geometry import FORMATS, explicit_margins, padding_algorithm, per_axis
from ...._optypes.kernels.spatial import mean_of_same_windows, resize_as_op
from ....nn import functional as F
from ..graph import Dialect, Refusal
from .layers import per_channel
from .table import Legacy, Native, Size, Var, cast, integers, known_size, lowers, shape_of, size_of

_NO_SIZES: dict[str, Any] = {"out_d": -1, "out_h": -1, "out_w": -1, "scale": []}


def _is_last(data_format: str) -> bool:
    return data_format[-1] == "C"


def _padding(padding: Any, rank: int, data_format: str) -> dict[str, Any]:
    algorithm = padding_algorithm(padding)
    margins = explicit_margins(padding if algorithm == "EXPLICIT" else 0, rank, data_format)
    is_even = all(before == after for before, after in margins)
    sides = [side for pair in margins for side in pair[: 1 if is_even else 2]]
    return {"paddings": sides, "padding_algorithm": algorithm, "data_format": data_format}


def _of_rows(function: Any, x: Var, data_format: str, padding: Any, *tensors: Var, **sizes: Any) -> Any:
    """A 1-D op as its 2-D `function`, on images of one row."""
    axis = 1 if _is_last(data_format) else 2
    if not isinstance(padding, str):
        padding = [0, 0, *explicit_margins(padding, 1, data_format)[0]]
    flat = {"output_padding": 0, "kernel_size": 1, "stride": 1, "dilation": 1, "output_size": 1}
    options = {
        name: [flat[name], *per_axis(value, 1, name)] if name in flat and value is not None else value
        for name, value in sizes.items()
    }
    data_format = FORMATS[2][_is_last(data_format)]
    results = function(ops.unsqueeze(x, axis), *tensors, padding=padding, data_format=data_format, **options)
    return nested.replace(Variable, lambda one: ops.squeeze(one, axis), results)


def _with_bias(native: Native, bias: Var, result: Var, data_format: str, dialect: Dialect) -> Any:
    if bias is None:
        return native
    if dialect is Dialect.FLUID:
        axis = 1 if data_format[1] == "C" else result.ndim - 1
        return Native("add", native.giving(result._sizes, result._dtype), bias, axis=axis)
    return native.giving(result._sizes, result._dtype) + per_channel(bias, result, data_format)


def _steps(stride: Any, dilation: Any, rank: int) -> dict[str, Any]:
    return {"strides": per_axis(stride, rank, "stride"), "dilations": per_axis(dilation, rank, "dilation")}


@lowers(F.conv1d, F.conv2d, F.conv3d)
def conv(
    x: Var,
    weight: Var,
    bias: Var,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: int,
    data_format: str,
    result: Var,
    dialect: Dialect,
) -> Any:
    if (rank := x.ndim - 2) == 1:
        options = {"stride": stride, "dilation": dilation, "groups": groups}
        return _of_rows(F.conv2d, x, data_format, padding, ops.unsqueeze(weight, 2), bias, **options)
    op_type = "depthwise_conv2d" if rank == 2 and groups > 1 and weight._sizes[1] == 1 else f"conv{rank}d"
    how = {**_steps(stride, dilation, rank), **_padding(padding, rank, data_format)}
    return _with_bias(Native(op_type, x, weight, groups=groups, **how), bias, result, data_format, dialect)


@lowers(F.conv1d_transpose, F.conv2d_transpose, F.conv3d_transpose)
def conv_transpose(
    x: Var,
    weight: Var,
    bias: Var,
    stride: Any,
    padding: Any,
    output_padding: Any,
    dilation: Any,
    groups: int,
    output_size: Any,
    data_format: str,
    result: Var,
    dialect: Dialect,
) -> Any:
    if (rank := x.ndim - 2) == 1:
        options = {"stride": stride, "dilation": dilation, "groups": groups, "output_padding": output_padding}
        tensors = ops.unsqueeze(weight, 2), bias
        return _of_rows(F.conv2d_transpose, x, data_format, padding, *tensors, output_size=output_size, **options)
    if rank == 3 and _is_last(data_format):  # Paddle's op misreads that format.
        sides = padding if isinstance(padding, str) else [*itertools.chain(*explicit_margins(padding, 3, data_format))]
        first = (ops.moveaxis(x, -1, 1), weight, bias, stride, sides, output_padding, groups, dilation, output_size)
        return ops.moveaxis(F.conv3d_transpose(*first), 1, -1)
    if holds_variable(output_size) and not isinstance(padding, str):  # Make the largest result, and cut it.
        most = [step - 1 for step in per_axis(stride, rank, "stride")]
        options = {"groups": groups, "dilation": dilation, "data_format": data_format}
        largest = getattr(F, f"conv{rank}d_transpose")(x, weight, bias, stride, padding, most, **options)
        start = 1 if _is_last(data_format) else 2
        return ops.slice(largest, [*range(start, start + rank)], [0] * rank, integers(output_size))
    extra = per_axis(output_padding, rank, "output_padding")
    sizes = [] if output_size is None else per_axis(output_size, rank, "output_size")
    how = {**_steps(stride, dilation, rank), **_padding(padding, rank, data_format)}
    how.update(groups=groups, output_padding=extra if any(extra) else [], output_size=sizes)
    native = Native(f"conv{rank}d_transpose", x, weight, **how)
    return _with_bias(native, bias, result, data_format, dialect)


def _pooling(x: Var, kernel: list[int], **how: Any) -> Native:
    rank = x.ndim - 2
    return Native(f"pool{rank}d", x, kernel_size=kernel, global_pooling=False, **how)


@lowers(mean_of_same_windows)
def whole_windows(x: Var, size: list[int], stride: list[int], data_format: str, dialect: Dialect) -> Any:
    if dialect is not Dialect.FLUID:
        raise Refusal("only Paddle 1 counts all of a window that lies in the padding 'SAME'")
    options = {"ksize": size, "strides": stride, "paddings": [0] * len(size), "padding_algorithm": "SAME"}
    return Legacy(f"pool{len(size)}d", x, pooling_type="avg", exclusive=False, data_format=data_format, **options)


@lowers(F.avg_pool1d, F.avg_pool2d, F.avg_pool3d, F.max_pool1d, F.max_pool2d, F.max_pool3d)
def pool(
    x: Var,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    ceil_mode: bool,
    kernel: Any,
    result: Var,
    exclusive: bool = True,
    divisor_override: float | None = None,
    data_format: str = "NCL",
    return_mask: bool = False,
) -> Any:
    kind, rank = kernel.__name__[:3], x.ndim - 2
    if return_mask and isinstance(padding, str):
        raise Refusal("return_mask can be saved only with numbers for padding")
    if rank == 1:
        options = {"kernel_size": kernel_size, "stride": stride, "ceil_mode": ceil_mode}
        if kind == "max":
            return _of_rows(F.max_pool2d, x, data_format, padding, return_mask=return_mask, **options)
        return _of_rows(F.avg_pool2d, x, data_format, padding, exclusive=exclusive, **options)
    window = per_axis(kernel_size, rank, "kernel_size")
    how = {
        "strides": window if stride is None else per_axis(stride, rank, "stride"),
        **_padding(padding, rank, data_format),
    }
    if return_mask:
        steps = {"strides": how["strides"], "paddings": how["paddings"]}
        return Native(f"max_pool{rank}d_with_index", x, kernel_size=window, ceil_mode=ceil_mode, **steps)
    native = _pooling(x, window, pooling_type=kind, ceil_mode=ceil_mode, exclusive=exclusive, adaptive=False, **how)
    if divisor_override is None:
        return native
    return native.giving(result._sizes, result._dtype) * (math.prod(window) / divisor_override)


@lowers(*(getattr(F, f"adaptive_{kind}_pool{rank}d") for kind in ("avg", "max") for rank in (1, 2, 3)))
def adaptive_pool(
    x: Var, output_size: Any, kernel: Any, data_format: str | None = None, return_mask: bool = False
) -> Any:
    kind, rank = kernel.__name__.split("_")[1], x.ndim - 2
    data_format, sizes = data_format or FORMATS[rank][0], per_axis(output_size, rank, "output_size")
    if rank == 1:
        pooled = getattr(F, f"adaptive_{kind}_pool2d")(ops.unsqueeze(x, 2), [1, *sizes], *[True] * return_mask)
        return nested.replace(Variable, lambda one: ops.squeeze(one, 2), pooled)
    own = x._sizes[1:-1] if _is_last(data_format) else x._sizes[2:]
    sizes = [old if new is None else new for old, new in zip(own, sizes)]
    if holds_variable(sizes) or -1 in sizes:
        raise Refusal("its output_size must be known")
    how = {"strides": [1] * rank, **_padding(0, rank, data_format)}
    if kind == "max":  # The plain op would average.
        window = {"kernel_size": sizes, "strides": [1] * rank, "paddings": [0] * rank}
        return Native(f"max_pool{rank}d_with_index", x, adaptive=True, **window)
    return _pooling(x, sizes, pooling_type=kind, ceil_mode=False, exclusive=True, adaptive=True, **how)


def _as_vector(sizes: list[Size]) -> Var:
    """The sizes as one int32 tensor."""
    return ops.concat([ops.reshape(cast(size, torch.int32), [1]) for size in sizes])


@lowers(F.interpolate, F.upsample)
def interpolate(
    x: Var,
    size: Any,
    scale_factor: Any,
    mode: str,
    align_corners: bool,
    align_mode: int,
    data_format: str | None,
    dialect: Dialect,
    recompute_scale_factor: bool | None = None,
) -> Any:
    mode, rank = mode.lower(), x.ndim - 2
    if data_format and _is_last(data_format.upper()):
        options = (size, scale_factor, mode, align_corners, align_mode, None, recompute_scale_factor)
        return ops.moveaxis(F.interpolate(ops.moveaxis(x, -1, 1), *options), 1, -1)
    scales, sizes = [], [] if size is None else integers(size)
    how = {"interp_method": mode, "align_corners": align_corners, "align_mode": align_mode, "data_format": "NCHW"}
    if size is None:
        if holds_variable(scale_factor):
            is_plain = rank > 1 and mode != "area" and not recompute_scale_factor and dialect is not Dialect.FLUID
            if not (is_plain and isinstance(scale_factor, Variable)):
                raise Refusal("this scale_factor cannot be saved as a tensor. Give a size")
            factors = ops.expand(ops.reshape(cast(scale_factor, torch.float32), [-1]), [rank])
            return Native(f"{mode}_interp", x, None, None, factors, **_NO_SIZES, **how)
        scales = list(scale_factor) if isinstance(scale_factor, (list, tuple)) else [scale_factor]
        scales = scales * (rank // len(scales))
        is_whole = all(scale == int(scale) for scale in scales)
        if recompute_scale_factor or mode == "area" or (dialect is Dialect.FLUID and is_whole):
            olds = [size_of(x, axis) for axis in range(2, x.ndim)]
            sizes = [
                cast(old, torch.float64) * one if isinstance(old, Variable) else old * one
                for old, one in zip(olds, scales)
            ]
            scales, sizes = [], integers(sizes)
    sizes = sizes * (rank // max(len(sizes), 1))
    if mode == "area":
        return getattr(F, f"adaptive_avg_pool{rank}d")(x, sizes)
    if rank == 1 and mode == "nearest":
        return ops.squeeze(
            F.interpolate(ops.unsqueeze(x, 2), [1, *sizes] if sizes else None, [1, *scales] if scales else None), 2
        )
    known = [-1] * 3 + ([] if holds_variable(sizes) else sizes)
    how.update(zip(("out_d", "out_h", "out_w"), known[-3:]), scale=scales)
    return Native(f"{mode}_interp", x, _as_vector(sizes) if holds_variable(sizes) else None, None, None, **how)


@lowers(resize_as_op)
def resize(x: Var, sizes: Any, scales: Any, scales_space_samples: bool, data_format: str, given: Any) -> Any:
    if _is_last(data_format) or (scales_space_samples and scales is not None):
        raise Refusal("it can be saved only with its channels first, and with a size")
    if sizes is None:  # Paddle 1 has one scale for all axes.
        scale = nested.as_list(scales)[0]
        is_single = isinstance(scale, Variable) or float(np.float32(scale)) == scale  # As the kernel multiplies it.
        sizes = [cast(old, torch.float32 if is_single else torch.float64) * scale for old in shape_of(x)[2:]]
    how = {name: given[name] for name in ("align_corners", "align_mode", "data_format")} | _NO_SIZES
    return Native(f"{given['mode']}_interp", x, _as_vector(integers(sizes)), interp_method=given["mode"], **how)


def _constant_pad(x: Var, margins: list[tuple[Size, Size]], value: float) -> Any:
    sides = [side for pair in margins for side in pair]
    if not holds_variable(sides) and min(sides) >= 0:
        return Native("pad", x, value, paddings=sides)
    for axis, (before, after) in enumerate(margins):
        if not holds_variable((before, after)) and min(before, after) < 0:
            x = ops.slice(x, [axis], [max(-before, 0)], [size_of(x, axis) + min(after, 0)])
            before, after = max(before, 0), max(after, 0)
        if holds_variable((before, after)) or before or after:
            # pad3d is the op that takes computed margins.
            sizes = [size_of(x, at) for at in range(x.ndim)]
            rows = ops.reshape(x, [1, 1, math.prod(sizes[:axis]), sizes[axis], math.prod(sizes[axis + 1 :])])
            sides = integers([0, 0, before, after, 0, 0])
            native = Native("pad3d", rows, sides, mode="constant", pad_value=value, data_format="NCDHW")
            sizes[axis] = sizes[axis] + before + after
            x = ops.reshape(native.giving((1, 1, -1, -1, -1), x._dtype), sizes)
    return x


@lowers(F.pad)
def pad(
    x: Var, pad: Any, mode: str, value: float, data_format: str | None, pad_from_left_axis: bool, dialect: Dialect
) -> Any:
    sides, rank = integers(pad), x.ndim - 2
    pairs = list(zip(sides[::2], [*sides[1::2], 0]))
    is_spatial = mode != "constant" or (len(pairs) == rank and len(sides) % 2 == 0 and rank in FORMATS)
    is_last = is_spatial and _is_last((data_format or "NCHW").upper())
    if mode == "constant":
        if len(sides) != 2 * x.ndim or not pad_from_left_axis:
            pairs = [*[(0, 0)] * (x.ndim - len(pairs) - is_last), *pairs[::-1], *[(0, 0)] * is_last]
        return _constant_pad(x, pairs, value)
    if is_last:
        return ops.moveaxis(F.pad(ops.moveaxis(x, -1, 1), sides, mode), 1, -1)
    if dialect is Dialect.FLUID and rank == 2 and mode != "circular":
        how = {"mode": "edge" if mode == "replicate" else mode, "pad_value": 0.0, "data_format": "NCHW"}
        return Legacy("pad2d", x, paddings=[*sides[2:], *sides[:2]], **how)
    if rank < 3:
        return ops.squeeze(F.pad(ops.unsqueeze(x, 2), [*sides, 0, 0], mode), 2)
    return Native("pad3d", x, sides, mode=mode, pad_value=0.0, data_format="NCDHW")


lowers(F.zeropad2d)(lambda x, padding, data_format: F.pad(x, padding, data_format=data_format))


@lowers(F.affine_grid)
def affine_grid(theta: Var, out_shape: Any, align_corners: bool) -> Any:
    return Native("affine_grid", theta, integers(out_shape), align_corners=align_corners)


@lowers(F.unfold)
def unfold(x: Var, kernel_sizes: Any, strides: Any, paddings: Any, dilations: Any) -> Any:
    sides = integers(paddings)
    sizes = per_axis(kernel_sizes, 2, "kernel_sizes")
    return Native("unfold", x, kernel_sizes=sizes, paddings=sides * (4 // len(sides)), **_steps(strides, dilations, 2))


@lowers(F.fold)
def fold(x: Var, output_sizes: Any, kernel_sizes: Any, strides: Any, paddings: Any, dilations: Any) -> Any:
    sides, how = integers(paddings), _steps(strides, dilations, 2)
    (height, width), (top, left, bottom, right) = per_axis(output_sizes, 2, "output_sizes"), sides * (4 // len(sides))
    if (top, left) != (bottom, right):  # The op reads only the first two.
        whole = F.fold(x, [top + height + bottom, left + width + right], kernel_sizes, strides, 0, dilations)
        return whole[:, :, top : top + height, left : left + width]
    how.update(output_sizes=[height, width], paddings=[top, left, bottom, right])
    return Native("fold", x, kernel_sizes=per_axis(kernel_sizes, 2, "kernel_sizes"), **how)


@lowers(F.max_unpool1d, F.max_unpool2d, F.max_unpool3d)
def max_unpool(x: Var, indices: Var, kernel_size: Any, stride: Any, padding: Any, output_size: Any) -> Any:
    rank = x.ndim - 2
    steps = (per_axis(one, rank, "a size") for one in (kernel_size, kernel_size if stride is None else stride, padding))
    sizes = [(old - 1) * step - 2 * side + window for old, window, step, side in zip(shape_of(x)[2:], *steps)]
    blank = ops.zeros([*shape_of(x)[:2], *(sizes if output_size is None else integers(output_size)[-rank:])], x.dtype)
    filled = ops.put_along_axis(ops.flatten(blank, 2), ops.flatten(indices, 2), ops.flatten(x, 2), 2, broadcast=False)
    return ops.reshape(filled, shape_of(blank))


@lowers(F.lp_pool1d, F.lp_pool2d)
def lp_pool(
    x: Var, norm_type: float, kernel_size: Any, stride: Any, padding: Any, ceil_mode: bool, data_format: str
) -> Any:
    if x.ndim == 3:
        options = {"norm_type": norm_type, "kernel_size": kernel_size, "stride": stride, "ceil_mode": ceil_mode}
        return _of_rows(F.lp_pool2d, x, data_format, padding, **options)
    if math.isinf(norm_type):
        return F.max_pool2d(x, kernel_size, stride, padding, ceil_mode=ceil_mode, data_format=data_format)
    window = per_axis(kernel_size, 2, "kernel_size")
    how = {"strides": window if stride is None else per_axis(stride, 2, "stride"), **_padding(padding, 2, data_format)}
    return Native(
        "lp_pool2d", x, kernel_size=window, pooling_type="lp", ceil_mode=ceil_mode, norm_type=norm_type, **how
    )


@lowers(F.fractional_max_pool2d, F.fractional_max_pool3d)
def fractional_max_pool(
    x: Var, output_size: Any, kernel_size: Any, random_u: float | None, return_mask: bool, kernel: Any, result: Var
) -> Any:
    rank = x.ndim - 2
    sizes = [
        known_size(x, at) if new is None else new
        for at, new in enumerate(per_axis(output_size, rank, "output_size"), 2)
    ]
    how = {
        "output_size": sizes,
        "kernel_size": per_axis(kernel_size or 0, rank, "kernel_size"),
        "random_u": random_u or 0.0,
    }
    found = Native(kernel.__name__, x, **how).giving_all((result._sizes, x._dtype), (result._sizes, torch.int32))
    return found[: 1 + bool(return_mask)]
