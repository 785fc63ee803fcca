"""The transforms on PIL images."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ...utils import try_import
from ._geometry import Fill, Margins, Point, inverse_affine, inverse_perspective

Image: TypeAlias = Any

INTERPOLATIONS = ("nearest", "bilinear", "bicubic", "box", "lanczos", "hamming")


def _pil(module: str = "Image") -> Any:
    return try_import(f"PIL.{module}")


def _resampling(interpolation: str) -> int:
    return _pil().Resampling[interpolation.upper()]


def _colour(img: Image, fill: Fill) -> Any:
    """One number is a grey, where PIL would take it for a red."""
    if isinstance(fill, numbers.Integral):
        return (fill,) * 3 if len(img.getbands()) >= 3 else fill
    return tuple(fill) if isinstance(fill, Sequence) and not isinstance(fill, str) else fill


def size(img: Image) -> tuple[int, int]:
    return img.size


def pixels(img: Image) -> np.ndarray:
    """`[H, W]` or `[H, W, C]`, in a dtype that Paddle has."""
    values = np.array(img.convert("L") if img.mode == "1" else img)
    return values.astype(np.int32) if img.mode.startswith("I") else values


def resize(img: Image, height: int, width: int, interpolation: str) -> Image:
    return img.resize((width, height), _resampling(interpolation))


def pad(img: Image, margins: Margins, fill: Any, mode: str) -> Image:
    if mode == "constant":
        padded = _pil("ImageOps").expand(img, margins, tuple(fill) if isinstance(fill, list) else fill)
    else:
        left, top, right, bottom = margins
        values = np.asarray(img)
        padded = _pil().fromarray(np.pad(values, [(top, bottom), (left, right), (0, 0)][: values.ndim], mode))  # type: ignore[call-overload]
    if img.mode == "P":
        padded.putpalette(img.getpalette())
    return padded


def crop(img: Image, top: int, left: int, height: int, width: int) -> Image:
    return img.crop((left, top, left + width, top + height))


def hflip(img: Image) -> Image:
    return img.transpose(_pil().Transpose.FLIP_LEFT_RIGHT)


def vflip(img: Image) -> Image:
    return img.transpose(_pil().Transpose.FLIP_TOP_BOTTOM)


def adjust_brightness(img: Image, factor: float) -> Image:
    return _pil("ImageEnhance").Brightness(img).enhance(factor)


def adjust_contrast(img: Image, factor: float) -> Image:
    return _pil("ImageEnhance").Contrast(img).enhance(factor)


def adjust_saturation(img: Image, factor: float) -> Image:
    return _pil("ImageEnhance").Color(img).enhance(factor)


def adjust_hue(img: Image, factor: float) -> Image:
    if img.mode in ("L", "1", "I", "F"):
        return img
    hue, *others = img.convert("HSV").split()
    turned = hue.point([(level + int(factor * 255)) % 256 for level in range(256)])
    return _pil().merge("HSV", (turned, *others)).convert(img.mode)


def to_grayscale(img: Image, channels: int) -> Image:
    return img.convert("L") if channels == 1 else img.convert("L").convert("RGB")


def _warp(img: Image, kind: str, matrix: list[float], interpolation: str, fill: Fill) -> Image:
    colour = _colour(img, fill) if fill else None  # The default leaves what is outside transparent.
    return img.transform(img.size, _pil().Transform[kind], matrix, _resampling(interpolation), fillcolor=colour)


def affine(
    img: Image,
    angle: float,
    translate: Point,
    scale: float,
    shear: Point,
    interpolation: str,
    fill: Fill,
    centre: Point | None,
) -> Image:
    centre = (img.width / 2, img.height / 2) if centre is None else centre
    return _warp(img, "AFFINE", inverse_affine(centre, angle, translate, scale, shear), interpolation, fill)


def rotate(img: Image, angle: float, interpolation: str, expand: bool, centre: Point | None, fill: Fill) -> Image:
    return img.rotate(angle, _resampling(interpolation), expand, centre, fillcolor=_colour(img, fill))


def perspective(img: Image, start: Sequence[Point], end: Sequence[Point], interpolation: str, fill: Fill) -> Image:
    return _warp(img, "PERSPECTIVE", inverse_perspective(start, end), interpolation, fill)


def erase(img: Image, top: int, left: int, height: int, width: int, value: Any, inplace: bool) -> Image:
    values = np.array(img, np.uint8)
    values[top : top + height, left : left + width] = value
    return _pil().fromarray(values)
