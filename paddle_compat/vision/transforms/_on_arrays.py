"""The transforms on OpenCV's arrays, `[H, W]` or `[H, W, C]` in BGR order."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...utils import try_import
from ._geometry import Fill, Margins, Point, turned_size

_FLAGS = {"nearest": "NEAREST", "bilinear": "LINEAR", "area": "AREA", "bicubic": "CUBIC", "lanczos": "LANCZOS4"}
_BORDERS = {"constant": "CONSTANT", "edge": "REPLICATE", "reflect": "REFLECT_101", "symmetric": "REFLECT"}
_CONTRAST_PIVOT = 74  # Paddle stretches arrays about this level, not about their mean.

INTERPOLATIONS = tuple(_FLAGS)


def _cv2() -> Any:
    return try_import("cv2")


def _flag(interpolation: str) -> int:
    return getattr(_cv2(), f"INTER_{_FLAGS[interpolation]}")


def _with_axes_of(img: np.ndarray, result: np.ndarray) -> np.ndarray:
    """OpenCV drops an axis of one channel."""
    return np.atleast_3d(result) if img.ndim == 3 else result


def _grey(fill: Fill) -> Any:
    """One integer is a grey, where OpenCV would take it for a blue."""
    return (fill,) * 3 if isinstance(fill, int) else fill


def size(img: np.ndarray) -> tuple[int, int]:
    return img.shape[1], img.shape[0]


def pixels(img: np.ndarray) -> np.ndarray:
    return img


def resize(img: np.ndarray, height: int, width: int, interpolation: str) -> np.ndarray:
    return _with_axes_of(img, _cv2().resize(img, (width, height), interpolation=_flag(interpolation)))


def pad(img: np.ndarray, margins: Margins, fill: Any, mode: str) -> np.ndarray:
    (left, top, right, bottom), border = margins, getattr(_cv2(), f"BORDER_{_BORDERS[mode]}")
    return _with_axes_of(img, _cv2().copyMakeBorder(img, top, bottom, left, right, border, value=fill))


def crop(img: np.ndarray, top: int, left: int, height: int, width: int) -> np.ndarray:
    return img[top : top + height, left : left + width]


def hflip(img: np.ndarray) -> np.ndarray:
    return _cv2().flip(img, 1)  # Unlike the others, Paddle's does drop an axis of one channel.


def vflip(img: np.ndarray) -> np.ndarray:
    return _with_axes_of(img, _cv2().flip(img, 0))


def _stretch(img: np.ndarray, factor: float, pivot: int) -> np.ndarray:
    table = ((np.arange(256) - pivot) * factor + pivot).clip(0, 255).astype(np.uint8)
    return _with_axes_of(img, _cv2().LUT(img, table))


def adjust_brightness(img: np.ndarray, factor: float) -> np.ndarray:
    return _stretch(img, factor, 0)


def adjust_contrast(img: np.ndarray, factor: float) -> np.ndarray:
    return _stretch(img, factor, _CONTRAST_PIVOT)


def adjust_saturation(img: np.ndarray, factor: float) -> np.ndarray:
    share = np.random.uniform(max(0, 1 - factor), 1 + factor)  # For arrays, Paddle's factor is a range to draw from.
    values = img.astype(np.float32)
    grey = _cv2().cvtColor(values, _cv2().COLOR_BGR2GRAY)[..., None]
    return (values * share + grey * (1 - share)).clip(0, 255).astype(img.dtype)


def adjust_hue(img: np.ndarray, factor: float) -> np.ndarray:
    cv2 = _cv2()
    hsv = cv2.cvtColor(img.astype(np.uint8), cv2.COLOR_BGR2HSV_FULL)
    hsv[..., 0] += np.uint8(int(factor * 255) % 256)
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR_FULL).astype(img.dtype)


def to_grayscale(img: np.ndarray, channels: int) -> np.ndarray:
    return _cv2().cvtColor(img, _cv2().COLOR_RGB2GRAY)[..., None].repeat(channels, 2)  # Here alone Paddle reads RGB.


def affine(
    img: np.ndarray,
    angle: float,
    translate: Point,
    scale: float,
    shear: Point,
    interpolation: str,
    fill: Fill,
    centre: Point | None,
) -> np.ndarray:
    # On arrays Paddle turns the other way than on images and tensors, and by default about the top left corner.
    turn = _cv2().getRotationMatrix2D((0, 0), angle, scale)
    shear_x, shear_y = (math.tan(degrees * math.pi / 180) for degrees in shear)
    matrix = np.stack([turn[0] + shear_y * turn[1], turn[1] + shear_x * turn[0]])
    matrix[:, 2] = translate if centre is None else np.add(translate, centre) - matrix[:, :2] @ centre
    warped = _cv2().warpAffine(img, matrix, size(img), flags=_flag(interpolation), borderValue=_grey(fill))
    return _with_axes_of(img, warped)


def rotate(
    img: np.ndarray, angle: float, interpolation: str, expand: bool, centre: Point | None, fill: Fill
) -> np.ndarray:
    width, height = size(img)
    centre = (width / 2, height / 2) if centre is None else centre
    matrix = _cv2().getRotationMatrix2D(tuple(centre), angle, 1)
    canvas = turned_size(width, height, angle, centre) if expand else (width, height)
    matrix[:, 2] += np.subtract(canvas, (width, height)) / 2
    return _with_axes_of(img, _cv2().warpAffine(img, matrix, canvas, flags=_flag(interpolation), borderValue=fill))


def perspective(
    img: np.ndarray, start: Sequence[Point], end: Sequence[Point], interpolation: str, fill: Fill
) -> np.ndarray:
    matrix = _cv2().getPerspectiveTransform(np.array(start, np.float32), np.array(end, np.float32))
    warped = _cv2().warpPerspective(img, matrix, size(img), flags=_flag(interpolation), borderValue=fill)
    return _with_axes_of(img, warped)


def erase(img: np.ndarray, top: int, left: int, height: int, width: int, value: Any, inplace: bool) -> np.ndarray:
    img = img if inplace else img.copy()
    img[top : top + height, left : left + width] = value
    return img
