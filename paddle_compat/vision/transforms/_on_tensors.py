"""The transforms on Tensors, `[C, H, W]` or a batch of them. Floats run from 0 to 1, and uint8 to 255."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from ..._dispatch import op
from ..._ir.sizes import Unknown
from ..._ops import rules, spatial
from ._geometry import Fill, Point, inverse_affine, inverse_perspective

INTERPOLATIONS = ("nearest", "bilinear", "bicubic", "area")

_op = op(method=False, shape=rules.same)
_LUMA = (0.2989, 0.5870, 0.1140)


def _batch(img: Tensor) -> Tensor:
    return img if img.ndim == 4 else img[None]


def _as_given(img: Tensor, batch: Tensor) -> Tensor:
    return (batch if img.ndim == 4 else batch[0]).to(img.dtype)


def _floats(img: Tensor) -> Tensor:
    return img if img.is_floating_point() else img.float()


def size(img: Any) -> tuple[int, int]:
    return img.shape[-1], img.shape[-2]


@op(method=False, shape=rules.signature("... -> ..."))
def normalize(img: Tensor, mean: Any, std: Any, channels_first: bool) -> Tensor:
    img, shape = _floats(img), (-1, 1, 1) if channels_first else (-1,)
    mean, std = (torch.as_tensor(numbers, dtype=img.dtype, device=img.device).reshape(shape) for numbers in (mean, std))
    return (img - mean) / std


@op(method=False, shape=rules.signature("... _ _ -> ... f() f()"))
def resize(img: Tensor, height: int, width: int, interpolation: str) -> Tensor:
    resized = spatial.interpolate.kernel(_batch(_floats(img)), [height, width], mode=interpolation)
    return _as_given(img, resized.clamp(0, 255) if img.dtype == torch.uint8 else resized)  # Cut off, not rounded.


@op(method=False, shape=rules.signature("... h w -> ... f(h) f(w)"))
def pad(img: Tensor, margins: Sequence[int], fill: Any, mode: str) -> Tensor:
    if mode == "symmetric":
        raise ValueError("A Tensor cannot be padded in the mode 'symmetric'.")
    left, top, right, bottom = margins
    value = float(fill) if mode == "constant" else None
    return F.pad(img, (left, right, top, bottom), "replicate" if mode == "edge" else mode, value)


def crop(img: Any, top: int, left: int, height: int, width: int) -> Any:
    return img[..., top : top + height, left : left + width]


def hflip(img: Any) -> Any:
    return img.flip([-1])


def vflip(img: Any) -> Any:
    return img.flip([-2])


def _has_colour(img: Tensor) -> bool:
    if img.shape[-3] not in (1, 3):
        raise AssertionError(f"The image must have 1 or 3 channels, but its shape is {list(img.shape)}.")
    return img.shape[-3] == 3


def _luma(img: Tensor) -> Tensor:
    values = _floats(img)
    return (values * values.new_tensor(_LUMA).view(3, 1, 1)).sum(-3, keepdim=True)


def _blend(base: Tensor, img: Tensor, factor: float) -> Tensor:
    if factor < 0:
        raise AssertionError(f"The factor cannot be negative, but is {factor}.")
    return torch.lerp(base, _floats(img), factor).clamp(0, 1 if img.is_floating_point() else 255).to(img.dtype)


@_op
def adjust_brightness(img: Tensor, factor: float) -> Tensor:
    _has_colour(img)
    return _blend(torch.zeros_like(_floats(img)), img, factor)


@_op
def adjust_contrast(img: Tensor, factor: float) -> Tensor:
    return _blend((_luma(img) if _has_colour(img) else _floats(img)).mean((-3, -2, -1), keepdim=True), img, factor)


@_op
def adjust_saturation(img: Tensor, factor: float) -> Tensor:
    return _blend(_luma(img), img, factor) if _has_colour(img) else img


@_op
def adjust_hue(img: Tensor, factor: float) -> Tensor:
    if not _has_colour(img):
        return img
    values = img if img.is_floating_point() else img / 255
    brightest, channel = values.max(-3, keepdim=True)
    chroma = brightest - values.amin(-3, keepdim=True)
    # The hue in sixths of a turn: the brightest channel's own, drawn towards the brighter of the other two.
    pull = (values.roll(-1, -3) - values.roll(-2, -3)).gather(-3, channel) / chroma.masked_fill(chroma == 0, 1)
    phase = (2 * channel + pull + 6 * factor + values.new_tensor([5, 3, 1]).view(3, 1, 1)) % 6
    turned = brightest - chroma * torch.minimum(phase, 4 - phase).clamp(0, 1)
    return turned if img.is_floating_point() else (turned * 255).to(img.dtype)


@op(method=False, shape=rules.signature("... _ h w -> ... f() h w"))
def to_grayscale(img: Tensor, channels: int) -> Tensor:
    return _luma(img).to(img.dtype).repeat_interleave(channels, -3)


def _pixel_centres(width: int, height: int, device: torch.device) -> Tensor:
    """`[H, W, (x, y)]`, from the top left corner."""
    across, down = (torch.arange(count, device=device, dtype=torch.float32) + 0.5 for count in (width, height))
    return torch.stack(torch.meshgrid(across, down, indexing="xy"), -1)


def _sample(img: Tensor, grid: Tensor, interpolation: str, fill: Fill) -> Tensor:
    """Read the image at points from -1 to 1. A channel of ones is read too, to tell how much of each is outside."""
    if interpolation not in ("nearest", "bilinear"):
        raise ValueError(f"A Tensor is warped with 'nearest' or 'bilinear', but received {interpolation!r}.")
    batch = _batch(_floats(img))
    batch = torch.cat([batch, torch.ones_like(batch[:, :1])], 1)
    sampled = F.grid_sample(
        batch, grid.to(batch.dtype).expand(len(batch), -1, -1, -1), interpolation, align_corners=False
    )
    values, inside = sampled[:, :-1], sampled[:, -1:]
    if fill is not None:
        values = values * inside + (1 - inside) * batch.new_tensor(fill).view(-1, 1, 1)
    return _as_given(img, values)


def _from_middle(img: Tensor, centre: Point | None) -> Point:
    return (0, 0) if centre is None else np.subtract(centre, np.divide(size(img), 2)).tolist()


def _affine_grid(img: Tensor, matrix: list[float], width: int, height: int) -> Tensor:
    points = _pixel_centres(width, height, img.device)
    points = F.pad(points - points.new_tensor([width, height]) / 2, (0, 1), value=1)
    return points @ (points.new_tensor(matrix).view(2, 3).T / (points.new_tensor(size(img)) / 2))


@_op
def affine(
    img: Tensor,
    angle: float,
    translate: Point,
    scale: float,
    shear: Point,
    interpolation: str,
    fill: Fill,
    centre: Point | None,
) -> Tensor:
    matrix = inverse_affine(_from_middle(img, centre), angle, translate, scale, shear)
    return _sample(img, _affine_grid(img, matrix, *size(img)), interpolation, fill)


@op(method=False, shape=lambda img, expand: (*img[:-2], Unknown(), Unknown()) if expand else img)
def rotate(img: Tensor, angle: float, interpolation: str, expand: bool, centre: Point | None, fill: Fill) -> Tensor:
    matrix = inverse_affine(_from_middle(img, centre), -angle % 360, (0, 0), 1, (0, 0))
    width, height = size(img)
    if expand:
        corners = np.array([[x * width / 2, y * height / 2, 1] for x in (-1, 1) for y in (-1, 1)], np.float32)
        moved = corners @ np.array(matrix, np.float32).reshape(2, 3).T
        width, height = map(int, np.ceil(moved.max(0)) - np.floor(moved.min(0)))
    return _sample(img, _affine_grid(img, matrix, width, height), interpolation, fill)


@_op
def perspective(img: Tensor, start: Any, end: Any, interpolation: str, fill: Fill) -> Tensor:
    points = F.pad(_pixel_centres(*size(img), img.device), (0, 1), value=1)
    matrix = points.new_tensor([*inverse_perspective(start, end), 1]).view(3, 3)
    moved = points @ (matrix.T / points.new_tensor([*size(img), 2]) * 2)
    return _sample(img, moved[..., :2] / moved[..., 2:] - 1, interpolation, fill)


def erase(img: Any, top: int, left: int, height: int, width: int, value: Any, inplace: bool) -> Any:
    img = img if inplace else img.clone()
    img[..., top : top + height, left : left + width] = value
    return img
