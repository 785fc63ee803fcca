"""Moving elements between channels, pixels and frames."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor

from ..._core import errors
from ..._dispatch import op
from .. import rules
from .._large import is_large
from ._geometry import channels_first, in_format

__all__ = ["channel_shuffle", "pixel_shuffle", "pixel_unshuffle", "temporal_shift"]


@op(method=False, shape=rules.shuffle(2, 0))
def pixel_shuffle(x: Tensor, upscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """Spread each run of `upscale_factor ** 2` channels over a square of pixels."""
    x, side = channels_first(x, data_format, 2), upscale_factor
    if is_large(x) and data_format == "NCHW" and side > 0 and x.shape[1] % side**2 == 0:
        # A plain copy is twice as quick as torch's kernel, which works out each element's place.
        squares = x.unflatten(1, (-1, side, side)).permute(0, 1, 4, 2, 5, 3)
        return squares.reshape(len(x), -1, x.shape[2] * side, x.shape[3] * side)
    return in_format(torch.pixel_shuffle(x, side), data_format)


@op(method=False, shape=rules.shuffle(0, 1))
def pixel_unshuffle(x: Tensor, downscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """The inverse of `pixel_shuffle`."""
    x, side = channels_first(x, data_format, 2), downscale_factor
    if is_large(x) and data_format == "NCHW" and side > 0 and x.shape[2] % side == x.shape[3] % side == 0:
        return x.unflatten(3, (-1, side)).unflatten(2, (-1, side)).permute(0, 1, 3, 5, 2, 4).flatten(1, 3)
    out = torch.pixel_unshuffle(x, side)
    if not x.numel():  # torch leaves an empty tensor in its old shape.
        out = out.reshape(len(x), x.shape[1] * side**2, *(size // side for size in x.shape[2:]))
    return in_format(out, data_format)


@op(method=False, shape=rules.same)
def channel_shuffle(x: Tensor, groups: int, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """Interleave the channels of `groups` equal groups."""
    x = channels_first(x, data_format, 2)
    if groups < 1:
        raise ValueError(f"groups must be positive, but received {groups}.")
    return in_format(x.unflatten(1, (groups, x.shape[1] // groups)).transpose(1, 2).flatten(1, 2), data_format)


@op(method=False, shape=rules.same)
def temporal_shift(
    x: Tensor, seg_num: int, shift_ratio: float = 0.25, name: str | None = None, data_format: str = "NCHW"
) -> Tensor:
    """In clips of `seg_num` frames, take one share of the channels from the frame before and one from the next."""
    x = channels_first(x, data_format, 2)
    if seg_num < 1 or not 0 < shift_ratio < 0.5:
        raise errors.invalid_argument(
            f"seg_num must be positive and shift_ratio between 0 and 0.5, but they are {seg_num} and {shift_ratio}."
        )
    share = np.float32(x.shape[1]) * np.float32(shift_ratio)  # Paddle rounds in float32.
    clips = x.unflatten(0, (x.shape[0] // seg_num, seg_num))
    delayed, advanced, kept = clips.tensor_split([int(share), int(2 * share)], dim=2)
    before, after = torch.zeros_like(delayed[:, :1]), torch.zeros_like(advanced[:, :1])
    shifted = [torch.cat([before, delayed[:, :-1]], 1), torch.cat([advanced[:, 1:], after], 1), kept]
    return in_format(torch.cat(shifted, dim=2).flatten(0, 1), data_format)
