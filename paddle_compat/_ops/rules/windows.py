"""Rules for ops on the spatial axes of sequences, images and volumes. Each axis follows from itself and the options."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from ..._core.nested import as_list
from ..._ir.sizes import (
    Outline,
    Size,
    Sizes,
    Unchecked,
    alike,
    at_least,
    broadcast,
    equal,
    follows,
    is_known,
    pin,
    replaced,
    representative,
)

__all__ = [
    "affine_grid", "convolution", "deformable_convolution", "fold", "frames", "layer_norm", "overlapped", "pad",
    "pool", "recurrent", "resize", "samples", "shuffle", "signal", "sliding", "spectrogram", "transposed_convolution",
    "unpool",
]  # fmt: skip


def _is_last(data_format: str | None) -> bool:
    return (data_format or "").upper().endswith("C")


def _parts(x: Sizes, data_format: str | None) -> tuple[Size, Size, Sizes]:
    """The batch, the channels and the spatial sizes."""
    return (x[0], x[-1], x[1:-1]) if _is_last(data_format) else (x[0], x[1], x[2:])


def _joined(batch: Size, channels: Size, space: Sequence[Size], data_format: str | None) -> Sizes:
    return (batch, *space, channels) if _is_last(data_format) else (batch, channels, *space)


def _per_axis(value: Any, rank: int) -> list[Any]:
    values = as_list(value)
    return (values or [None]) * rank if len(values) < 2 else values[-rank:]


def pool(x: Sizes, /, data_format: str = "NCHW", output_size: Any = None, **options: Any) -> Sizes:
    """Windows of a given size, or as many as `output_size` asks for, where None keeps a size."""
    batch, channels, space = _parts(x, data_format)
    wanted = _per_axis(output_size, len(space))
    sizes = [follows(size, options) if count is None else count for size, count in zip(space, wanted, strict=True)]
    return _joined(batch, channels, sizes, data_format)


def _filters(channels: Size, weight: Outline, groups: int) -> Size:
    """How many filters there are. Each sees the channels of one group."""
    pin(weight[1], channels // groups if is_known(channels) else 1)
    pin(channels, representative(weight[1]) * groups)
    return weight[0]


def _with_bias(channels: Size, bias: Outline | None) -> Size:
    return channels if is_known(channels) or bias is None else broadcast((channels,), bias[-1:])[0]


def convolution(x: Outline, weight: Outline, bias: Any, /, groups: int, data_format: str, **options: Any) -> Sizes:
    """A channel for each filter."""
    batch, channels, space = _parts(x, data_format)
    for width in weight[2:]:
        pin(width, 1)
    sizes = [follows(size, width, options) for size, width in zip(space, weight[2:], strict=True)]
    return _joined(batch, _with_bias(_filters(channels, weight, groups), bias), sizes, data_format)


def deformable_convolution(x: Outline, offset: Outline, weight: Outline, /, groups: int) -> Sizes:
    """A channel for each filter, at each place that has offsets."""
    return equal(x[0], offset[0]), _filters(x[1], weight, groups), *offset[2:]


def transposed_convolution(
    x: Outline, weight: Outline, bias: Any, /, groups: int, data_format: str, output_size: Any, **options: Any
) -> Sizes:
    """`convolution` with filters of `[in, out / groups, ...]`, and perhaps a size that is asked for."""
    batch, channels, space = _parts(x, data_format)
    equal(channels, weight[0])
    axes = zip(space, weight[2:], _per_axis(output_size, len(space)), strict=True)
    sizes = [follows(size, width, options) if wanted is None else wanted for size, width, wanted in axes]
    return _joined(batch, _with_bias(weight[1] * groups, bias), sizes, data_format)


def resize(x: Outline, size: Any, scale: Any, /, data_format: str | None = None) -> Sizes:
    """The sizes that are asked for, or else each times its scale."""
    batch, channels, space = _parts(x, data_format)
    axes = zip(space, _per_axis(size, len(space)), _per_axis(scale, len(space)), strict=True)
    sizes = [follows(old, factor) if new is None else follows(new) for old, new, factor in axes]
    return _joined(batch, channels, sizes, data_format)


def pad(
    x: Outline,
    sides: Sequence[Size],
    /,
    mode: str = "constant",
    data_format: str | None = None,
    pad_from_left_axis: bool = True,
) -> Sizes:
    """Pairs of margins, from the last spatial axis on, or for all axes."""
    axes = list(range(len(x)))[::-1]
    if mode != "constant" or (len(sides) == 2 * (len(x) - 2) and 3 <= len(x) <= 5):
        axes = axes[_is_last(data_format) :]
    elif len(sides) == 2 * len(x) and pad_from_left_axis:
        axes.reverse()
    result = list(x)
    for axis, start in zip(axes, range(0, len(sides), 2)):
        pair = sides[start : start + 2]
        for side in pair:
            pin(side, 0)
        result[axis] = x[axis] if is_known(pair) and not any(pair) else follows(x[axis], pair)
    return tuple(result)


def shuffle(channel_power: int, space_power: int) -> Callable[..., Sizes]:
    """For an op that trades channels for pixels. Each must be a multiple of that power of the op's factor."""

    def rule(x: Outline, factor: int, /, data_format: str = "NCHW") -> Sizes:
        batch, channels, space = _parts(x, data_format)
        pin(channels, factor**channel_power)
        for size in space:
            pin(size, factor**space_power)
        return _joined(batch, follows(channels), [follows(size) for size in space], data_format)

    return rule


def sliding(x: Outline, /, axis: int, size: Size, step: Size) -> Sizes:
    """The windows along an axis, each on a new last axis."""
    at_least(x[axis], size)
    return (*replaced(x, axis, follows(x[axis], size, step)), size)


def frames(x: Outline, length: Size, /, axis: int, **options: Any) -> Sizes:
    """The first or last axis becomes two: the frames lie outermost."""
    at_least(x[axis], length)
    count = follows(x[axis], options)
    return (count, length, *x[1:]) if axis == 0 else (*x[:-1], length, count)


def layer_norm(x: Outline, normalized_shape: Any, /, *tensors: Outline) -> list[Sizes]:
    """The input, whose last axes must be these. Then a statistic for each row."""
    trailing = as_list(normalized_shape)
    for parameter in tensors[1:]:
        pin(parameter[0], math.prod(trailing) if len(parameter) == 1 else trailing[0])
    leading = x[: len(x) - len(trailing)]
    return [(*leading, *map(equal, x[len(leading) :], trailing)), (follows(leading),)]


def recurrent(
    x: Outline, weights: Sequence[Outline], states: Sequence[Outline] | None, lengths: Any, /, time_major: bool
) -> list[Sizes]:
    """An output for each step, then the final states."""
    equal(x[2], weights[0][1])
    batch = equal(x[time_major], *(state[1] for state in states or ()), *(lengths or ())[:1])
    width = follows(weights)
    return [(*replaced(x[:2], time_major, batch), width), *[(follows(), batch, width)] * 2]


def unpool(x: Outline, indices: Outline, /, output_size: Any, **options: Any) -> Sizes:
    """`pool`, with a position for each element."""
    return pool(alike(x, indices), output_size=output_size, **options)


def fold(x: Outline, /, kernel_sizes: Any, **options: Any) -> Sizes | Unchecked:
    """Images of the size that is asked for."""
    channels = x[1] // math.prod(_per_axis(kernel_sizes, 2))
    sizes = (x[0], channels, *_per_axis(options["output_sizes"], 2))
    return sizes if is_known(x[1:], options) else Unchecked(sizes)


def affine_grid(theta: Outline, out_shape: Sequence[Size], /) -> Sizes:
    """Coordinates for each point of each image."""
    rank = len(out_shape) - 2
    alike(theta[1:], (rank, rank + 1))
    return (theta[0], *out_shape[2:], rank)


def samples(x: Outline, grid: Outline, /) -> Sizes:
    """The channels at each point of a grid."""
    pin(grid[-1], len(x) - 2)
    return (equal(x[0], grid[0]), x[1], *grid[1:-1])


def overlapped(x: Outline, /, axis: int, hop_length: Size) -> Sizes:
    """The first or last two axes become one."""
    return (follows(x[:2], hop_length), *x[2:]) if axis == 0 else (*x[:-2], follows(x[-2:], hop_length))


def spectrogram(x: Outline, /, n_fft: Size, win_length: Size, window: Outline | None, **options: Any) -> Sizes:
    """The last axis becomes frequencies and frames."""
    at_least(x[-1], n_fft)
    if window is not None:
        pin(window[0], n_fft if win_length is None else win_length)
    return (*x[:-1], follows(n_fft), follows(x[-1], n_fft, options))


def signal(
    x: Outline, /, n_fft: int, win_length: Size, window: Outline | None, onesided: bool, **options: Any
) -> Sizes:
    """Frequencies and frames become one axis."""
    pin(x[-2], n_fft // 2 + 1 if onesided else n_fft)
    if window is not None:
        pin(window[0], n_fft if win_length is None else win_length)
    return (*x[:-2], follows(x[-1], options))
