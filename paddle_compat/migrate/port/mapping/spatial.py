"""Convolutions, pools, padding and resizing."""

from __future__ import annotations

import math
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ...._core.era import SINGLE_SAMPLE_LIES_AT_START
from ._entry import Sizes, is_even, known, made_of, ports, table
from .parameters import configure, init


def per_axis(value: Any, rank: int) -> list[Any]:
    """One value for each spatial axis."""
    return list(value) if isinstance(value, (list, tuple)) else [value] * rank


def channels_first(x: Tensor, data_format: str) -> Tensor:
    return x if data_format[1] == "C" else x.movedim(-1, 1)


def in_format(x: Tensor, data_format: str) -> Tensor:
    """Undo `channels_first`."""
    return x if data_format[1] == "C" else x.movedim(1, -1)


def margins(padding: Any, sizes: Any, kernel: Any, stride: Any) -> list[tuple[int, int]]:
    """What is added before and after each axis, for "SAME", "VALID", or one or two numbers for each axis."""
    if isinstance(padding, str):
        if padding.upper() == "VALID":
            return [(0, 0)] * len(sizes)
        totals = [max(width - (size - 1) % step - 1, 0) for size, width, step in zip(sizes, kernel, stride)]
        return [(total // 2, total - total // 2) for total in totals]
    padding = per_axis(padding, len(sizes))
    if isinstance(padding[0], (list, tuple)):
        raise NotImplementedError("Give the padding as a flat list, without the batch and channel axes")
    return list(zip(padding[::2], padding[1::2])) if len(padding) > len(sizes) else list(zip(padding, padding))


def pad_margins(x: Tensor, sides: list[tuple[int, int]], value: float = 0.0) -> Tensor:
    return F.pad(x, [side for pair in reversed(sides) for side in pair], value=value)


@ports("F.conv2d")
def conv2d(
    x: Tensor, weight: Tensor, bias: Any = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1
) -> Tensor:
    """A convolution with any padding. "SAME" takes any stride, and turns dilation off."""
    if known(is_even(padding, 2)):
        return F.conv2d(x, weight, bias, stride, padding, dilation, groups)
    sides = margins(padding, x.shape[2:], weight.shape[2:], per_axis(stride, 2))
    dilation = 1 if str(padding).upper() == "SAME" else dilation
    if all(before == after for before, after in sides):
        return F.conv2d(x, weight, bias, stride, [before for before, _ in sides], dilation, groups)
    return F.conv2d(pad_margins(x, sides), weight, bias, stride, 0, dilation, groups)


class PaddedConv2d(nn.Conv2d):
    """A convolution with "SAME" or uneven padding."""

    def __init__(self, in_channels: int, out_channels: int, kernel_size: Any, padding: Any, **options: Any) -> None:
        super().__init__(in_channels, out_channels, kernel_size, **options)
        self.padding = padding

    def forward(self, x: Tensor) -> Tensor:
        return conv2d(x, self.weight, self.bias, self.stride, self.padding, self.dilation, self.groups)


@ports("nn.Conv2D", instance_of="nn.Conv2d")
def conv2d_layer(
    in_channels: int,
    out_channels: int,
    kernel_size: Any,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    padding_mode: Any = "zeros",
    weight_attr: Any = None,
    bias_attr: Any = None,
    data_format: str = "NCHW",
) -> Any:
    """torch's Conv2d, or `PaddedConv2d` where its padding does not do."""
    if known(is_even(padding, 2)):
        return init(
            nn.Conv2d(
                in_channels,
                out_channels,
                kernel_size,
                stride=stride,
                padding=padding,
                dilation=dilation,
                groups=groups,
                bias=not known(bias_attr is False),
                padding_mode=padding_mode,
            ),
            weight=weight_attr,
            bias=None if known(bias_attr is False) else bias_attr,
            data_format=data_format,
        )
    is_torchs = not isinstance(padding, str) and len(per_axis(padding, 2)) == 2
    options = {"stride": stride, "dilation": dilation, "groups": groups, "padding_mode": padding_mode}
    conv = (nn.Conv2d if is_torchs else PaddedConv2d)(
        in_channels, out_channels, kernel_size, padding=padding, **options
    )
    return init(conv, weight_attr, bias_attr, data_format)


def even(padding: Any, rank: int) -> Any:
    """A padding that torch takes as Paddle does."""
    if known(is_even(padding, rank)):
        return padding
    if isinstance(padding, str) or len(per_axis(padding, rank)) != rank:
        raise NotImplementedError(f"This layer was ported for even padding only, and not for {padding!r}")
    return padding


_SETTINGS = "in_channels, out_channels, kernel_size, stride=1, padding=0"
_ATTRS = "weight_attr=None, bias_attr=None, data_format='{}'"
_MADE = """init(nn.{}(in_channels, out_channels, kernel_size, stride=stride, padding=even(padding, {}), {},
    dilation=dilation, groups=groups, bias=not known(bias_attr is False)), weight=weight_attr,
    bias=None if known(bias_attr is False) else bias_attr, data_format=data_format)"""
for _rank, _format in ((1, "NCL"), (3, "NCDHW")):
    table(
        f"{_SETTINGS}, dilation=1, groups=1, padding_mode='zeros', {_ATTRS.format(_format)}",
        {f"nn.Conv{_rank}D": _MADE.format(f"Conv{_rank}d", _rank, "padding_mode=padding_mode")},
        instance_of=f"nn.Conv{_rank}d",
    )
for _rank, _format in ((1, "NCL"), (2, "NCHW"), (3, "NCDHW")):
    table(
        f"{_SETTINGS}, output_padding=0, *, dilation=1, groups=1, {_ATTRS.format(_format)}",
        {f"nn.Conv{_rank}DTranspose": _MADE.format(f"ConvTranspose{_rank}d", _rank, "output_padding=output_padding")},
        instance_of=f"nn.ConvTranspose{_rank}d",
    )
    for _kind in ("Avg", "Max"):
        _class = f"nn.Adaptive{_kind}Pool{_rank}d"
        _formats = _kind == "Avg" and _rank > 1
        table(
            "output_size: Sizes" + f", data_format='{_format}'" * _formats,
            {_class[:-1] + "D": f"configure({_class}(output_size){', data_format=data_format' * _formats})"},
            instance_of=_class,
        )
        _function = f"F.adaptive_{_kind.lower()}_pool{_rank}d"
        _call = f"in_format({_function}(channels_first(x, data_format), output_size), data_format)"
        table(
            "x: Tensor, output_size: Sizes" + f", data_format='{_format}'" * _formats,
            {_function: _call if _formats else _function},
        )


def pool(x: Tensor, is_max: bool, kernel: Any, stride: Any, padding: Any, ceil_mode: bool, exclusive: bool) -> Tensor:
    """Pooling with any padding, whose last window may start in the padding."""
    rank, sizes = x.ndim - 2, x.shape[2:]
    kernel, stride = per_axis(kernel, rank), per_axis(kernel if stride is None else stride, rank)
    sides = []
    for size, width, step, (before, after) in zip(sizes, kernel, stride, margins(padding, sizes, kernel, stride)):
        count = int((size + before + after - width + (step - 1) * ceil_mode) / step) + 1
        sides.append((before, (count - 1) * step + width - before - size))
    if is_max:
        return getattr(F, f"max_pool{rank}d")(pad_margins(x, sides, torch.finfo(x.dtype).min), kernel, stride)
    average = getattr(F, f"avg_pool{rank}d")
    if all(before == 0 and after <= 0 for before, after in sides):
        return average(x, kernel, stride)
    reach = [(0, 0) if exclusive else (before, before) for before, _ in sides]
    counted = x.new_ones(1, 1, *(size + sum(pair) for size, pair in zip(sizes, reach)))
    counted = pad_margins(counted, [(before - more, after - more) for (before, after), (more, _) in zip(sides, reach)])
    return average(pad_margins(x, sides), kernel, stride) / average(counted, kernel, stride)


class Pool(nn.Module):
    """The function `pool` as a layer."""

    def __init__(
        self, kind: str, kernel_size: Any, stride: Any, padding: Any, ceil_mode: bool = False, exclusive: bool = True
    ) -> None:
        super().__init__()
        self.kind, self.kernel_size, self.stride, self.padding = kind, kernel_size, stride, padding
        self.ceil_mode, self.exclusive = ceil_mode, exclusive

    def forward(self, x: Tensor) -> Tensor:
        return pool(x, self.kind == "max", self.kernel_size, self.stride, self.padding, self.ceil_mode, self.exclusive)


def is_torchs(kernel: Any, stride: Any, padding: Any, ceil_mode: bool) -> bool:
    """Whether torch makes the same windows. It raises for a padding that is too wide."""
    return is_even(padding, 2) and (not ceil_mode or (padding == 0 and kernel >= (stride or kernel)))


@ports("F.max_pool2d")
def max_pool2d(
    x: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    *,
    ceil_mode: bool = False,
    data_format: str = "NCHW",
) -> Tensor:
    if known(is_torchs(kernel_size, stride, padding, ceil_mode) and data_format == "NCHW"):
        return F.max_pool2d(x, kernel_size, stride=stride, padding=padding, ceil_mode=ceil_mode)
    pooled = pool(channels_first(x, data_format), True, kernel_size, stride, padding, ceil_mode, True)
    return in_format(pooled, data_format)


@ports("F.avg_pool2d")
def avg_pool2d(
    x: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    exclusive: bool = True,
    *,
    data_format: str = "NCHW",
) -> Tensor:
    if known(is_torchs(kernel_size, stride, padding, ceil_mode) and data_format == "NCHW"):
        if known(padding == 0):
            return F.avg_pool2d(x, kernel_size, stride=stride, ceil_mode=ceil_mode)
        return F.avg_pool2d(x, kernel_size, stride=stride, padding=padding, count_include_pad=not exclusive)
    pooled = pool(channels_first(x, data_format), False, kernel_size, stride, padding, ceil_mode, exclusive)
    return in_format(pooled, data_format)


@ports("nn.MaxPool2D", instance_of="nn.MaxPool2d")
def max_pool2d_layer(
    kernel_size: Any, stride: Any = None, padding: Any = 0, *, ceil_mode: bool = False, data_format: str = "NCHW"
) -> Any:
    if known(is_torchs(kernel_size, stride, padding, ceil_mode)):
        return configure(
            nn.MaxPool2d(kernel_size, stride=stride, padding=padding, ceil_mode=ceil_mode), data_format=data_format
        )
    return configure(Pool("max", kernel_size, stride, padding, ceil_mode=ceil_mode), data_format=data_format)


@ports("nn.AvgPool2D", instance_of="nn.AvgPool2d")
def avg_pool2d_layer(
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    exclusive: bool = True,
    *,
    data_format: str = "NCHW",
) -> Any:
    if known(is_torchs(kernel_size, stride, padding, ceil_mode) and padding == 0):
        return configure(nn.AvgPool2d(kernel_size, stride=stride, ceil_mode=ceil_mode), data_format=data_format)
    if known(is_torchs(kernel_size, stride, padding, ceil_mode)):
        return configure(
            nn.AvgPool2d(kernel_size, stride=stride, padding=padding, count_include_pad=not exclusive),
            data_format=data_format,
        )
    return configure(
        Pool("avg", kernel_size, stride, padding, ceil_mode=ceil_mode, exclusive=exclusive), data_format=data_format
    )


_WINDOW = "kernel_size, stride=None, padding=0"
_AVERAGE = "'avg', kernel_size, stride, padding, ceil_mode=ceil_mode, exclusive=exclusive"
for _rank in (1, 3):
    _maximum = "Pool('max', kernel_size, stride, padding, ceil_mode=ceil_mode)"
    table(f"{_WINDOW}, *, ceil_mode=False", {f"nn.MaxPool{_rank}D": _maximum})
    table(f"{_WINDOW}, *, ceil_mode=False, exclusive=True", {f"nn.AvgPool{_rank}D": f"Pool({_AVERAGE})"})
    _maximum = "pool(x, True, kernel_size, stride, padding, ceil_mode, True)"
    table(f"x: Tensor, {_WINDOW}, *, ceil_mode=False", {f"F.max_pool{_rank}d": _maximum})
    _average = "pool(x, False, kernel_size, stride, padding, ceil_mode, exclusive)"
    table(f"x: Tensor, {_WINDOW}, *, ceil_mode=False, exclusive=True", {f"F.avg_pool{_rank}d": _average})


@ports("F.pad")
def pad_axes(x: Tensor, pad: Sizes, mode: str = "constant", value: float = 0.0, data_format: Any = None) -> Tensor:
    """Pairs from the last spatial axis on, or, if there is a pair for every axis, from the first axis on."""
    if known(len(pad) < 2 * x.ndim and data_format in (None, "NCL", "NCHW", "NCDHW") and value == 0):
        return F.pad(x, pad, mode=mode)
    sides = [int(side) for side in pad]
    if mode == "constant" and len(sides) == 2 * x.ndim:
        return pad_margins(x, list(zip(sides[::2], sides[1::2])), value)
    if data_format and data_format[-1] == "C" and len(sides) == 2 * (x.ndim - 2):
        return pad_axes(x.movedim(-1, 1), sides, mode, value).movedim(1, -1)
    return F.pad(x, sides, mode, value if mode == "constant" else None)


@ports("nn.Pad2D")
class Pad2d(nn.Module):
    """Pads images by [left, right, top, bottom]."""

    def __init__(self, padding: Any, mode: str = "constant", value: float = 0.0, data_format: str = "NCHW") -> None:
        super().__init__()
        self.padding, self.mode, self.value, self.data_format = per_axis(padding, 4), mode, value, data_format

    def forward(self, x: Tensor) -> Tensor:
        return pad_axes(x, self.padding, self.mode, self.value, self.data_format)


def resample(x: Tensor, axis: int, points: Tensor, mode: str) -> Tensor:
    """`x` at fractional positions along one axis."""
    below, shape = points.floor(), [-1] + [1] * (x.ndim - axis - 1)
    if mode == "nearest":
        return x.index_select(axis, below.long().clamp(0, x.shape[axis] - 1))
    out = x.new_zeros(())
    for offset in range(-1, 3) if mode == "bicubic" else range(2):
        far = (points - below - offset).abs().to(x.dtype)
        cubic = torch.where(far <= 1, (1.25 * far - 2.25) * far * far + 1, -0.75 * (((far - 5) * far + 8) * far - 4))
        share = cubic if mode == "bicubic" else 1 - far
        out = out + resample(x, axis, below + offset, "nearest") * share.reshape(shape)
    return out


@ports("F.interpolate", "F.upsample")
def interpolate(
    x: Tensor,
    size: Sizes = None,
    scale_factor: Any = None,
    mode: str = "nearest",
    align_corners: bool = False,
    align_mode: int = 0,
    data_format: Any = None,
) -> Tensor:
    """As torch's, but `align_mode=1` samples at the corners of pixels, and an image's only row is its first."""
    if known(data_format in (None, "NCHW") and (scale_factor is None or made_of(scale_factor, int))):
        if known(mode == "nearest"):
            return F.interpolate(x, size=size, scale_factor=scale_factor, mode="nearest")
        if known(mode in ("bilinear", "bicubic") and (align_corners or (align_mode == 0 and size is None))):
            return F.interpolate(
                x, size=size, scale_factor=scale_factor, mode=mode, align_corners=align_corners or None
            )
    if data_format and data_format.upper()[-1] == "C":
        return interpolate(x.movedim(-1, 1), size, scale_factor, mode, align_corners, align_mode).movedim(1, -1)
    mode, old = mode.lower(), x.shape[2:]
    if size is None:
        scales = [float(scale) for scale in per_axis(scale_factor, len(old))]
        scales = scales * len(old) if len(scales) == 1 else scales
        new, steps = [int(length * scale) for length, scale in zip(old, scales)], [1 / scale for scale in scales]
    else:
        new = [int(length) for length in per_axis(size.tolist() if isinstance(size, Tensor) else size, len(old))]
        steps = [before / after for before, after in zip(old, new)]
    if mode == "area" or align_corners or new == list(old):
        return F.interpolate(x, new, mode=mode, align_corners=(align_corners and mode != "area") or None)
    starts = len(new) == 2 or SINGLE_SAMPLE_LIES_AT_START
    steps = [0.0 if length == 1 and starts else step for step, length in zip(steps, new)]
    centred = mode == "bicubic" or (mode != "nearest" and align_mode == 0)
    if (centred or mode == "nearest") and all(math.isclose(step * b, a) for step, a, b in zip(steps, old, new)):
        return F.interpolate(x, new, mode=mode)
    for axis, (length, step) in enumerate(zip(new, steps), start=2):
        points = torch.arange(length, dtype=torch.float32, device=x.device)
        x = resample(x, axis, (points + 0.5) * step - 0.5 if centred else points * step, mode)
    return x


class Interpolate(nn.Upsample):
    """The function `interpolate` as a layer."""

    def __init__(self, size: Any, scale_factor: Any, mode: str, align_corners: bool, align_mode: int) -> None:
        super().__init__(size, scale_factor, mode, align_corners)
        self.align_mode = align_mode

    def forward(self, x: Tensor) -> Tensor:
        return interpolate(x, self.size, self.scale_factor, self.mode, bool(self.align_corners), self.align_mode)


@ports("nn.Upsample", instance_of="nn.Upsample")
def upsample_layer(
    size: Sizes = None,
    scale_factor: Any = None,
    mode: str = "nearest",
    align_corners: bool = False,
    align_mode: int = 0,
    data_format: Any = None,
) -> Any:
    if known(size is None and made_of(scale_factor, int) and (mode == "nearest" or align_mode == 0)):
        return configure(
            nn.Upsample(scale_factor=scale_factor, mode=mode, align_corners=align_corners or None),
            data_format=data_format,
        )
    return configure(Interpolate(size, scale_factor, mode, align_corners, align_mode), data_format=data_format)


_RESIZED = "size: Sizes = None, scale_factor=None"
table(_RESIZED, {"nn.UpsamplingBilinear2D": "nn.UpsamplingBilinear2d"}, is_layer=True)
table(_RESIZED, {"nn.UpsamplingNearest2D": "Interpolate(size, scale_factor, 'nearest', False, 0)"})
table("padding", {"nn.ZeroPad2D": "nn.ZeroPad2d"}, is_layer=True)
table("upscale_factor", {"nn.PixelShuffle": "nn.PixelShuffle"}, is_layer=True)
table("downscale_factor", {"nn.PixelUnshuffle": "nn.PixelUnshuffle"}, is_layer=True)
table("x: Tensor, downscale_factor", {"F.pixel_unshuffle": "F.pixel_unshuffle"})
table(
    "x: Tensor, weight: Tensor, bias=None, stride=1, padding=0, dilation=1, groups=1",
    {"F.conv1d": "F.conv1d(x, weight, bias, stride, even(padding, 1), dilation, groups)"},
)
table("x: Tensor, upscale_factor", {"F.pixel_shuffle": "F.pixel_shuffle"})
table(
    "x: Tensor, grid: Tensor, mode='bilinear', padding_mode='zeros', align_corners=True",
    {"F.grid_sample": "F.grid_sample(x, grid, mode=mode, padding_mode=padding_mode, align_corners=align_corners)"},
)
table(
    "theta: Tensor, out_shape: Sizes, align_corners=True",
    {"F.affine_grid": "F.affine_grid(theta, out_shape, align_corners=align_corners)"},
)
table(
    "x: Tensor, kernel_sizes, strides=1, paddings=0, dilations=1",
    {"F.unfold": "F.unfold(x, kernel_sizes, dilation=dilations, padding=paddings, stride=strides)"},
)
