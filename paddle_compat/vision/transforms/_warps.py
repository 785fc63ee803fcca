"""Random flips, turns and warps. They draw from Python's generator, as Paddle's do."""

from __future__ import annotations

import numbers
import random
from collections.abc import Sequence
from typing import Any

from . import functional as F
from ._base import BaseTransform, Keys, drawn_in_each_run, require
from ._geometry import Fill, Point
from .functional import Image

__all__ = ["RandomAffine", "RandomHorizontalFlip", "RandomPerspective", "RandomRotation", "RandomVerticalFlip"]


def _angles(value: Any, name: str, counts: tuple[int, ...] = (2,)) -> list[float]:
    """One number stands for as far either way."""
    if isinstance(value, numbers.Real):
        if value < 0:
            raise ValueError(f"As one number, {name} cannot be negative, but is {value}.")
        value = -value, value
    if len(value) not in counts:
        raise ValueError(f"{name} must be one number or {' or '.join(map(str, counts))}, but is {value}.")
    return [float(angle) for angle in value]


class _RandomFlip(BaseTransform):
    _flip: Any

    def __init__(self, prob: float = 0.5, keys: Keys = None) -> None:
        super().__init__(keys)
        require(0 <= prob <= 1, f"prob must be from 0 to 1, but is {prob}.")
        self.prob = prob

    @drawn_in_each_run
    def _apply_image(self, img: Image) -> Image:
        return self._flip(img) if random.random() < self.prob else img


class RandomHorizontalFlip(_RandomFlip):
    """With a probability, swaps left and right."""

    _flip = staticmethod(F.hflip)


class RandomVerticalFlip(_RandomFlip):
    """With a probability, swaps top and bottom."""

    _flip = staticmethod(F.vflip)


class RandomRotation(BaseTransform):
    """Turns by an angle from a range of degrees."""

    def __init__(
        self,
        degrees: float | Sequence[float],
        interpolation: str = "nearest",
        expand: bool = False,
        center: Point | None = None,
        fill: Fill = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.degrees, self.interpolation = tuple(_angles(degrees, "degrees")), interpolation
        self.expand, self.center, self.fill = expand, center, fill

    def _get_param(self, degrees: Sequence[float]) -> float:
        return random.uniform(*degrees)

    @drawn_in_each_run
    def _apply_image(self, img: Image) -> Image:
        return F.rotate(img, self._get_param(self.degrees), self.interpolation, self.expand, self.center, self.fill)


class RandomAffine(BaseTransform):
    """Turns, shifts by up to shares of (width, height), scales and shears, each by an amount from its range."""

    def __init__(
        self,
        degrees: float | Sequence[float],
        translate: Sequence[float] | None = None,
        scale: Sequence[float] | None = None,
        shear: float | Sequence[float] | None = None,
        interpolation: str = "nearest",
        fill: Fill = 0,
        center: Point | None = None,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        require(interpolation in ("nearest", "bilinear", "bicubic"), f"Cannot warp with {interpolation!r}.")
        if translate is not None and not (len(translate) == 2 and 0 <= min(translate) <= max(translate) <= 1):
            raise ValueError(f"translate must be two numbers from 0 to 1, but is {translate}.")
        if scale is not None and not (len(scale) == 2 and min(scale) > 0):
            raise ValueError(f"scale must be two positive numbers, but is {scale}.")
        self.degrees, self.translate, self.scale = _angles(degrees, "degrees"), translate, scale
        self.shear = None if shear is None else _angles(shear, "shear", (2, 4))
        self.interpolation, self.fill, self.center = interpolation, 0 if fill is None else fill, center

    def _get_param(
        self, img_size: Sequence[int], degrees: Any, translate: Any = None, scale_ranges: Any = None, shears: Any = None
    ) -> tuple[float, Point, float, Point]:
        angle, shift, shear = random.uniform(*degrees), [0, 0], [0.0, 0.0]
        if translate is not None:
            shift = [int(random.uniform(-share * side, share * side)) for share, side in zip(translate, img_size)]
        scale = 1.0 if scale_ranges is None else random.uniform(*scale_ranges)
        for axis in range(len(shears or ()) // 2):
            shear[axis] = random.uniform(*shears[2 * axis : 2 * axis + 2])
        return angle, tuple(shift), scale, tuple(shear)

    def _apply_image(self, img: Image) -> Image:
        drawn = self._get_param(F._size(img), self.degrees, self.translate, self.scale, self.shear)
        return F.affine(img, *drawn, self.interpolation, self.fill, self.center)


class RandomPerspective(BaseTransform):
    """With a probability, moves each corner inwards by up to `distortion_scale` of the way to the middle."""

    def __init__(
        self,
        prob: float = 0.5,
        distortion_scale: float = 0.5,
        interpolation: str = "nearest",
        fill: Fill = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        require(0 <= prob <= 1 and 0 <= distortion_scale <= 1, "prob and distortion_scale must be from 0 to 1.")
        require(interpolation in ("nearest", "bilinear", "bicubic"), f"Cannot warp with {interpolation!r}.")
        self.prob, self.distortion_scale, self.interpolation, self.fill = prob, distortion_scale, interpolation, fill

    def get_params(self, width: int, height: int, distortion_scale: float) -> tuple[list[list[int]], list[list[int]]]:
        """The corners, clockwise from the top left, and where each of them goes."""

        def near(edge: int, side: int) -> int:
            reach = int(distortion_scale * (side // 2)) + 1
            return int(random.uniform(side - reach, side) if edge else random.uniform(0, reach))

        corners = (0, 0), (1, 0), (1, 1), (0, 1)
        start = [[x * (width - 1), y * (height - 1)] for x, y in corners]
        return start, [[near(x, width), near(y, height)] for x, y in corners]

    def _apply_image(self, img: Image) -> Image:
        width, height = F._size(img)
        if random.random() >= self.prob:
            return img
        return F.perspective(img, *self.get_params(width, height, self.distortion_scale), self.interpolation, self.fill)
