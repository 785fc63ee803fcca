"""Images as arrays of `[height, width, BGR]`, or without the last axis if they are grey. Needs OpenCV."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..utils import try_import

__all__ = [
    "center_crop", "left_right_flip", "load_and_transform", "load_image", "load_image_bytes", "random_crop",
    "resize_short", "simple_transform", "to_chw",
]  # fmt: skip


def load_image_bytes(bytes: bytes, is_color: bool = True) -> np.ndarray:
    """The image in the content of a file."""
    if (image := try_import("cv2").imdecode(np.frombuffer(bytes, np.uint8), int(is_color))) is None:
        raise ValueError("This is not an image in a format that OpenCV reads.")
    return np.asarray(image)


def load_image(file: Any, is_color: bool = True) -> np.ndarray:
    """The image in a file."""
    return load_image_bytes(Path(file).read_bytes(), is_color)


def resize_short(im: np.ndarray, size: int) -> np.ndarray:
    """The image scaled, bicubically, so that its shorter side is `size`."""
    cv2, (height, width) = try_import("cv2"), im.shape[:2]
    wanted = size * width // min(height, width), size * height // min(height, width)
    return np.asarray(cv2.resize(im, wanted, interpolation=cv2.INTER_CUBIC))


def to_chw(im: np.ndarray, order: Sequence[int] = (2, 0, 1)) -> np.ndarray:
    """The image with its channels first."""
    return im.transpose(order)


def center_crop(im: np.ndarray, size: int, is_color: bool = True) -> np.ndarray:
    """The central square of side `size`."""
    top, left = ((side - size) // 2 for side in im.shape[:2])
    return im[top : top + size, left : left + size]


def random_crop(im: np.ndarray, size: int, is_color: bool = True) -> np.ndarray:
    """A square of side `size`, at a place that NumPy draws."""
    top, left = (np.random.randint(0, side - size + 1) for side in im.shape[:2])
    return im[top : top + size, left : left + size]


def left_right_flip(im: np.ndarray, is_color: bool = True) -> np.ndarray:
    """The mirror image."""
    return im[:, ::-1]


def simple_transform(
    im: np.ndarray, resize_size: int, crop_size: int, is_train: bool, is_color: bool = True, mean: Any = None
) -> np.ndarray:
    """Resize, crop, and give float32 with the channels first, less `mean`. Training crops and mirrors at random."""
    im = (random_crop if is_train else center_crop)(resize_short(im, resize_size), crop_size)
    if is_train and np.random.randint(2) == 0:
        im = left_right_flip(im)
    im = (to_chw(im) if im.ndim == 3 else im).astype("float32")
    offset = np.array(0 if mean is None else mean, "float32")
    return im - (offset[:, None, None] if offset.ndim == 1 and im.ndim == 3 else offset)


def load_and_transform(
    filename: Any, resize_size: int, crop_size: int, is_train: bool, is_color: bool = True, mean: Any = None
) -> np.ndarray:
    """`load_image`, then `simple_transform`."""
    return simple_transform(load_image(filename, is_color), resize_size, crop_size, is_train, is_color, mean)
