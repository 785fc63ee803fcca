"""Convolutions that a CPU computes quicker as a matrix product.

torch gives most to oneDNN, which rearranges the weight and the images in each call, and pads few channels to a vector.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TypeAlias

import torch
import torch.nn.functional as F
from torch import Tensor

from .._large import is_large
from ..linear._large_products import IS_HELD_BACK, product

# Takes the input, weight and bias, and then the stride, padding and dilation.
Way: TypeAlias = Callable[..., Tensor]


@functools.lru_cache(maxsize=64)
def _windows(height: int, width: int, *geometry: tuple[int, ...]) -> Tensor:
    """The pixel under each tap of each window, as [taps, rows, columns]. They count from 1, and 0 is the padding."""
    kernel, stride, padding, dilation = geometry
    with torch.inference_mode(False):
        pixels = torch.arange(1, height * width + 1, device="cpu").view(height, width)
        pixels = F.pad(pixels, (padding[1], padding[1], padding[0], padding[0]))
        for axis in 0, 1:
            pixels = pixels.unfold(axis, (kernel[axis] - 1) * dilation[axis] + 1, stride[axis])[..., :: dilation[axis]]
        return pixels.flatten(2).permute(2, 0, 1).contiguous()


def _gathered(x: Tensor, weight: Tensor, bias: Tensor | None, *steps: list[int]) -> Tensor:
    """For a network's last stages on small pictures. With the batch last, each pixel is one run of memory."""
    windows = _windows(*x.shape[2:], weight.shape[2:], *map(tuple, steps))
    pixels = F.pad(x.flatten(2).permute(1, 2, 0), (0, 0, 1, 0))
    columns = pixels.index_select(1, windows.view(-1)).view(weight.shape[1:].numel(), -1)
    out = product(weight.flatten(1), columns).view(-1, *windows.shape[1:], len(x)).permute(3, 0, 1, 2).contiguous()
    return out if bias is None else out + bias.view(-1, 1, 1)


def _pointwise(x: Tensor, weight: Tensor, bias: Tensor | None, stride: list[int], *_: list[int]) -> Tensor:
    """For 1x1 filters on one small image, which is a matrix as it stands."""
    x = x if stride == [1, 1] else x[:, :, :: stride[0], :: stride[1]]
    channels, height, width = x.shape[1:]
    filters, pixels = weight.view(weight.shape[0], channels), x.reshape(channels, height * width)
    out = filters.mm(pixels) if bias is None else torch.addmm(bias.unsqueeze(1), filters, pixels)
    return out.view(1, -1, height, width)


def _unfolded(x: Tensor, weight: Tensor, bias: Tensor | None, *steps: list[int]) -> Tensor:
    """For small gray pictures. torch's own way finds the weight's gradient one picture after the other."""
    (stride, padding, _), kernel = steps, weight.shape[2:]
    if x.requires_grad or len(x) < 16:
        return torch.ops.aten.thnn_conv2d(x, weight, kernel, bias, stride, padding)
    padded = F.pad(x[:, 0], (padding[1], padding[1], padding[0], padding[0]))
    windows = padded.unfold(1, kernel[0], stride[0]).unfold(2, kernel[1], stride[1])
    filters, columns = weight.flatten(1).expand(len(x), -1, -1), windows.permute(0, 3, 4, 1, 2).flatten(3).flatten(1, 2)
    out = filters.bmm(columns) if bias is None else torch.baddbmm(bias.unsqueeze(1), filters, columns)
    return out.unflatten(2, windows.shape[1:3])


def convolve(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    groups: int,
) -> Tensor:
    """`torch.conv2d`, by whichever way was measured to be quickest for such sizes."""
    is_plain = groups == 1 and is_large(x, 1) and type(weight) is Tensor and weight.ndim == 4
    if is_plain and x.dtype is weight.dtype is torch.float32:
        (batch, channels, height, width), (filters, inputs, *kernel) = x.shape, weight.shape
        pixels, size = height * width, filters * inputs * kernel[0] * kernel[1]
        way: Way | None = None
        if kernel == [1, 1]:
            # For less than this, torch takes a product itself.
            is_small = batch == 1 and pixels <= 56 * 56 * stride[0] * stride[1] and channels * pixels > 20_480
            way = _pointwise if is_small and padding == [0, 0] and not IS_HELD_BACK else None
        elif channels == 1:
            way = _unfolded if pixels <= 64 * 64 and dilation == [1, 1] else None
        elif batch >= 8 and pixels <= 3 * 3 * stride[0] * stride[1] and size >= 2**19:
            way = _gathered
        is_valid = way and channels == inputs and min(*stride, *dilation) > 0 and min(padding) >= 0
        if way and is_valid and x.is_contiguous() and weight.is_contiguous() and not torch.is_autocast_enabled("cpu"):
            return way(x, weight, bias, stride, padding, dilation)
    return torch.conv2d(x, weight, bias, stride, padding, dilation, groups)
