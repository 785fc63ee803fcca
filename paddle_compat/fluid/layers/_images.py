"""Resizing, padding and rearranging images."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import nested
from ..._optypes.kernels import layers
from ..._optypes.kernels.legacy import images
from ..._optypes.kernels.spatial import resize_as_op
from ...nn import functional as F
from ...nn._by_name import activate
from ...static.nn._building import known_size
from ._adapter import VALUES, adapter

__all__ = [
    "affine_channel", "affine_grid", "grid_sampler", "image_resize", "image_resize_short", "interpolate", "lrn",
    "pad2d", "pixel_shuffle", "resize_bilinear", "resize_nearest", "resize_trilinear", "shuffle_channel",
    "similarity_focus", "space_to_depth", "temporal_shift", "unfold",
]  # fmt: skip

unfold = adapter(F.unfold)


@adapter
def image_resize(
    input: Any,
    out_shape: Any = None,
    scale: Any = None,
    name: str | None = None,
    resample: str = "BILINEAR",
    actual_shape: Any = None,
    align_corners: bool = True,
    align_mode: int = 1,
    data_format: str = "NCHW",
) -> Any:
    """Resize to `actual_shape`, `out_shape` or by `scale`, whichever comes first. The corners align by default."""
    if actual_shape is not None and next(nested.find(VALUES, out_shape), None) is None:
        out_shape = actual_shape
    if out_shape is None and scale is None:
        raise ValueError("Resizing needs out_shape or scale.")
    scale, mode = scale if out_shape is None else None, resample.lower()
    if mode == "nearest" and align_corners:
        if input.ndim != 4:
            raise ValueError(f"NEAREST takes a batch of images, but received shape {list(input.shape)}")
        return resize_as_op(input, out_shape, None if scale is None else [scale], False, mode, True, 1, data_format)
    # The samples are spaced by the ratio of the whole sizes, not by `scale` itself.
    return F.interpolate(input, out_shape, scale, mode, align_corners, align_mode, data_format, out_shape is None)


interpolate = image_resize


def resize_bilinear(
    input: Any,
    out_shape: Any = None,
    scale: Any = None,
    name: str | None = None,
    actual_shape: Any = None,
    align_corners: bool = True,
    align_mode: int = 1,
    data_format: str = "NCHW",
) -> Any:
    """`image_resize`, linear along both axes."""
    return image_resize(input, out_shape, scale, name, "BILINEAR", actual_shape, align_corners, align_mode, data_format)


def resize_trilinear(
    input: Any,
    out_shape: Any = None,
    scale: Any = None,
    name: str | None = None,
    actual_shape: Any = None,
    align_corners: bool = True,
    align_mode: int = 1,
    data_format: str = "NCDHW",
) -> Any:
    """`image_resize` for volumes, linear along all three axes."""
    options = actual_shape, align_corners, align_mode, data_format
    return image_resize(input, out_shape, scale, name, "TRILINEAR", *options)


def resize_nearest(
    input: Any,
    out_shape: Any = None,
    scale: Any = None,
    name: str | None = None,
    actual_shape: Any = None,
    align_corners: bool = True,
    data_format: str = "NCHW",
) -> Any:
    """`image_resize` that repeats or skips pixels."""
    return image_resize(input, out_shape, scale, name, "NEAREST", actual_shape, align_corners, 1, data_format)


def image_resize_short(input: Any, out_short_len: int, resample: str = "BILINEAR") -> Any:
    """Resize so that the shorter side has this length, keeping the proportions."""
    if input.ndim != 4:
        raise ValueError(f"image_resize_short takes a batch of images, but received shape {list(input.shape)}")
    sides = [known_size(input, 2), known_size(input, 3)]
    return image_resize(input, [int(side * (out_short_len / min(sides)) + 0.5) for side in sides], resample=resample)


@adapter
def pad2d(
    input: Any,
    paddings: Any = [0, 0, 0, 0],
    mode: str = "constant",
    pad_value: float = 0.0,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Any:
    """Pad images by [top, bottom, left, right], with a "constant", by "reflect" or by repeating the "edge"."""
    if mode not in ("constant", "reflect", "edge"):
        raise AssertionError(f"mode must be 'constant', 'reflect' or 'edge', but received {mode!r}")
    return images.pad2d(input, None, paddings=paddings, pad_value=pad_value, mode=mode, data_format=data_format)


@adapter
def lrn(
    input: Any,
    n: int = 5,
    k: float = 1.0,
    alpha: float = 0.0001,
    beta: float = 0.75,
    name: str | None = None,
    data_format: str = "NCHW",
) -> Any:
    """Divide by `(k + alpha * s) ** beta`, where `s` is the sum, not the mean, of squares over `n` channels."""
    if input.ndim != 4:
        raise ValueError(f"lrn takes a batch of images, with 4 axes, but its input has {input.ndim}.")
    return F.local_response_norm(input, n, alpha * n, beta, k, data_format)


@adapter
def affine_channel(
    x: Any, scale: Any = None, bias: Any = None, data_layout: str = "NCHW", name: str | None = None, act: Any = None
) -> Any:
    """`scale * x + bias`, with one number of each for each channel."""
    return activate(layers.affine_channel(x, scale, bias, data_layout), act)


@adapter
def affine_grid(theta: Any, out_shape: Any, name: str | None = None) -> Any:
    """The sampling grid of a batch of affine maps, for `grid_sampler`."""
    return F.affine_grid(theta, out_shape)


@adapter
def grid_sampler(x: Any, grid: Any, name: str | None = None) -> Any:
    """`x` read bilinearly at the points of `grid`, where -1 and 1 are the centres of the corner pixels."""
    return F.grid_sample(x, grid)


@adapter
def pixel_shuffle(x: Any, upscale_factor: int) -> Any:
    """Move groups of channels into blocks of pixels."""
    return F.pixel_shuffle(x, upscale_factor)


@adapter
def shuffle_channel(x: Any, group: int, name: str | None = None) -> Any:
    """Interleave the channels of `group` groups."""
    return F.channel_shuffle(x, group)


@adapter
def temporal_shift(
    x: Any, seg_num: int, shift_ratio: float = 0.25, name: str | None = None, data_format: str = "NCHW"
) -> Any:
    """Shift some channels one frame back and some one frame on, in clips of `seg_num` frames."""
    return F.temporal_shift(x, seg_num, shift_ratio, data_format=data_format)


@adapter
def space_to_depth(x: Any, blocksize: int, name: str | None = None) -> Any:
    """Darknet's "reorg". It has the shape of `pixel_unshuffle`, but moves the data the opposite way."""
    return images.space_to_depth(x, blocksize)


@adapter
def similarity_focus(input: Any, axis: int, indexes: Sequence[int], name: str | None = None) -> Any:
    """A mask of the greedily chosen maxima, one in each row and column, of the slices `indexes` along `axis`."""
    return images.similarity_focus(input, axis, indexes)
