"""Transforms of an image's size, axes and range."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import functional as F
from ._base import BaseTransform, Keys, require
from .functional import Image, Sizes

__all__ = ["Normalize", "Pad", "Resize", "ToTensor", "Transpose"]


class ToTensor(BaseTransform):
    """Makes a Tensor. A uint8 array or PIL image becomes float32 from 0 to 1."""

    def __init__(self, data_format: str = "CHW", keys: Keys = None) -> None:
        super().__init__(keys)
        self.data_format = data_format

    def _apply_image(self, img: Image) -> Image:
        return F.to_tensor(img, self.data_format)


class Transpose(BaseTransform):
    """Reorders the axes, by default from HWC to CHW. A PIL image becomes an array."""

    def __init__(self, order: Sequence[int] = (2, 0, 1), keys: Keys = None) -> None:
        super().__init__(keys)
        self.order = order

    def _apply_image(self, img: Image) -> Image:
        if F._is_pil_image(img):
            img = np.asarray(img)
        return (img[..., None] if img.ndim == 2 else img).transpose(self.order)


class Normalize(BaseTransform):
    """`(img - mean) / std` for each channel. One number stands for three channels."""

    def __init__(
        self, mean: Any = 0.0, std: Any = 1.0, data_format: str = "CHW", to_rgb: bool = False, keys: Keys = None
    ) -> None:
        super().__init__(keys)
        self.mean, self.std = ([value] * 3 if isinstance(value, numbers.Number) else value for value in (mean, std))
        self.data_format, self.to_rgb = data_format, to_rgb

    def _apply_image(self, img: Image) -> Image:
        return F.normalize(img, self.mean, self.std, self.data_format, self.to_rgb)


class Resize(BaseTransform):
    """Resamples to (height, width), or so that the shorter side has the one length given."""

    def __init__(self, size: Sizes, interpolation: str = "bilinear", keys: Keys = None) -> None:
        super().__init__(keys)
        require(np.shape(size) in ((), (2,)), f"size must be an int, or a height and a width, but received {size!r}.")
        self.size, self.interpolation = size, interpolation

    def _apply_image(self, img: Image) -> Image:
        return F.resize(img, self.size, self.interpolation)


class Pad(BaseTransform):
    """Adds a border: one width, two (across, down), or four (left, top, right, bottom)."""

    def __init__(self, padding: Sizes, fill: Any = 0, padding_mode: str = "constant", keys: Keys = None) -> None:
        super().__init__(keys)
        require(padding_mode in ("constant", "edge", "reflect", "symmetric"), f"{padding_mode!r} is no padding_mode.")
        if np.shape(padding) not in ((), (2,), (4,)):
            raise ValueError(f"padding must be one, two or four numbers, but received {padding!r}.")
        self.padding: Any = tuple(padding) if isinstance(padding, list) else padding
        self.fill, self.padding_mode = tuple(fill) if isinstance(fill, list) else fill, padding_mode

    def _apply_image(self, img: Image) -> Image:
        return F.pad(img, self.padding, self.fill, self.padding_mode)
