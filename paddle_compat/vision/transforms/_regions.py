"""Transforms that pick a rectangle. Each draws from the generator, Python's or NumPy's, that Paddle's does."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import tensor
from . import functional as F
from ._base import BaseTransform, Keys, drawn_in_each_run, require
from ._geometry import pair
from .functional import Image, Sizes

__all__ = ["CenterCrop", "RandomCrop", "RandomErasing", "RandomResizedCrop"]

_ATTEMPTS = 10


def _draw_sides(area: int, scale: Sequence[float], ratio: Sequence[float]) -> tuple[int, int]:
    """Two sides whose product is a share of the area within `scale`, and whose quotient is within `ratio`."""
    product = np.random.uniform(scale[0], scale[1]) * area
    quotient = math.exp(np.random.uniform(*np.log(ratio)))
    return round(math.sqrt(product * quotient)), round(math.sqrt(product / quotient))


class CenterCrop(BaseTransform):
    """Keeps the middle, as a square or of (height, width)."""

    def __init__(self, size: Sizes, keys: Keys = None) -> None:
        super().__init__(keys)
        self.size = pair(size)

    def _apply_image(self, img: Image) -> Image:
        return F.center_crop(img, self.size)


class RandomCrop(BaseTransform):
    """Pads, then keeps a square or (height, width) at a random place."""

    def __init__(
        self,
        size: Sizes,
        padding: Sizes | None = None,
        pad_if_needed: bool = False,
        fill: Any = 0,
        padding_mode: str = "constant",
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.size, self.padding, self.pad_if_needed = pair(size), padding, pad_if_needed
        self.fill, self.padding_mode = fill, padding_mode

    def _get_param(self, img: Image, output_size: Sequence[int]) -> tuple[int, int, int, int]:
        (width, height), (down, across) = F._size(img), output_size
        if down > height or across > width:
            raise ValueError(f"Cannot crop {down} x {across} from {height} x {width}: pad, or set pad_if_needed.")
        if (down, across) == (height, width):
            return 0, 0, down, across
        return random.randint(0, height - down), random.randint(0, width - across), down, across

    @drawn_in_each_run
    def _apply_image(self, img: Image) -> Image:
        if self.padding is not None:
            img = F.pad(img, self.padding, self.fill, self.padding_mode)
        width, height = F._size(img)
        if self.pad_if_needed and width < self.size[1]:
            img = F.pad(img, (self.size[1] - width, 0), self.fill, self.padding_mode)
        if self.pad_if_needed and height < self.size[0]:
            img = F.pad(img, (0, self.size[0] - height), self.fill, self.padding_mode)
        return F.crop(img, *self._get_param(img, self.size))


class RandomResizedCrop(BaseTransform):
    """Keeps a rectangle of a random share of the area and a random ratio of width to height, and resizes it."""

    def __init__(
        self,
        size: Sizes,
        scale: Sequence[float] = (0.08, 1.0),
        ratio: Sequence[float] = (3 / 4, 4 / 3),
        interpolation: str = "bilinear",
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        require(scale[0] <= scale[1] and ratio[0] <= ratio[1], f"scale {scale} and ratio {ratio} must be (min, max).")
        self.size, self.scale, self.ratio, self.interpolation = pair(size), scale, ratio, interpolation

    def _dynamic_get_param(self, image: Image, attempts: int = _ATTEMPTS) -> tuple[int, int, int, int]:
        width, height = F._size(image)
        for _ in range(attempts):
            across, down = _draw_sides(width * height, self.scale, self.ratio)
            if 0 < across <= width and 0 < down <= height:
                return random.randint(0, height - down), random.randint(0, width - across), down, across
        # No draw fitted, so take the most of the middle that has an allowed ratio.
        across, down = min(width, round(height * max(self.ratio))), min(height, round(width / min(self.ratio)))
        return (height - down) // 2, (width - across) // 2, down, across

    @drawn_in_each_run
    def _apply_image(self, img: Image) -> Image:
        return F.resize(F.crop(img, *self._dynamic_get_param(img)), self.size, self.interpolation)


class RandomErasing(BaseTransform):
    """With a probability, fills a random rectangle with a number, one for each channel, or "random" noise."""

    def __init__(
        self,
        prob: float = 0.5,
        scale: Sequence[float] = (0.02, 0.33),
        ratio: Sequence[float] = (0.3, 3.3),
        value: float | Sequence[float] | str = 0,
        inplace: bool = False,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        require(0 <= scale[0] <= scale[1] <= 1, f"scale must be (min, max) from 0 to 1, but is {scale}.")
        require(0 <= ratio[0] <= ratio[1], f"ratio must be (min, max), but is {ratio}.")
        require(0 <= prob <= 1, f"prob must be from 0 to 1, but is {prob}.")
        if isinstance(value, str) and value != "random":
            raise ValueError(f"value must be numbers or 'random', but is {value!r}.")
        self.prob, self.scale, self.ratio, self.value, self.inplace = prob, scale, ratio, value, inplace

    def _filling(self, img: Image, down: int, across: int) -> Any:
        is_noise = isinstance(self.value, str)
        if not is_noise and np.size(self.value) not in (1, 3):
            raise ValueError(f"value must be one number or three, but is {self.value}.")
        if not F._is_tensor_image(img):
            return np.random.normal(size=[down, across, *np.shape(img)[2:]]) * 255 if is_noise else np.array(self.value)
        if is_noise:
            return tensor.randn([img.shape[-3], down, across]).astype(img.dtype)
        return tensor.to_tensor(np.reshape(self.value, (-1, 1, 1)), img.dtype, img.place)

    @drawn_in_each_run
    def _apply_image(self, img: Image) -> Image:
        width, height = F._size(img)
        for _ in range(_ATTEMPTS if random.random() < self.prob else 0):
            down, across = _draw_sides(width * height, self.scale, self.ratio)
            if down < height and across < width:
                filling = self._filling(img, down, across)
                top, left = np.random.randint(0, height - down + 1), np.random.randint(0, width - across + 1)
                return F.erase(img, top, left, down, across, filling, self.inplace)
        return img
