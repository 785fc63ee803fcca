"""Transforms of an image's colours. The random ones draw from Python's generator, as Paddle's do."""

from __future__ import annotations

import math
import numbers
import random
from collections.abc import Sequence
from typing import Any

from . import functional as F
from ._base import BaseTransform, Compose, Keys
from .functional import Image

__all__ = [
    "BrightnessTransform",
    "ColorJitter",
    "ContrastTransform",
    "Grayscale",
    "HueTransform",
    "SaturationTransform",
]


def _check_input(
    value: Any, name: str, center: float = 1, bound: Sequence[float] = (0, math.inf), clip_first_on_zero: bool = True
) -> Any:
    """The range of a factor, or None if it changes nothing. Packages call this."""
    span: Any = value
    if isinstance(value, numbers.Real):
        if value < 0:
            raise ValueError(f"The value of {name} cannot be negative, but is {value}.")
        reach: Any = value
        span = [max(center - reach, 0) if clip_first_on_zero else center - reach, center + reach]
    elif not isinstance(value, (list, tuple)) or len(value) != 2:
        raise TypeError(f"The value of {name} must be one number or two, but is {value!r}.")
    elif not bound[0] <= value[0] <= value[1] <= bound[1]:
        raise ValueError(f"The range of {name} must be within {bound}, but is {value}.")
    return None if span[0] == span[1] == center else span


class _Jitter(BaseTransform):
    """Adjusts by a factor that is drawn from a range, or from within `value` of the factor that changes nothing."""

    _adjust: Any
    _neutral, _bounds = 1, (0.0, math.inf)

    def __init__(self, value: float | Sequence[float], keys: Keys = None) -> None:
        super().__init__(keys)
        self.value = _check_input(value, type(self).__name__, self._neutral, self._bounds, bool(self._neutral))

    def _apply_image(self, img: Image) -> Image:
        return img if self.value is None else self._adjust(img, random.uniform(*self.value))


class BrightnessTransform(_Jitter):
    """Scales the brightness by a factor within `value` of 1."""

    _adjust = staticmethod(F.adjust_brightness)


class ContrastTransform(_Jitter):
    """Scales the contrast by a factor within `value` of 1."""

    _adjust = staticmethod(F.adjust_contrast)


class SaturationTransform(_Jitter):
    """Scales the saturation by a factor within `value` of 1."""

    _adjust = staticmethod(F.adjust_saturation)


class HueTransform(_Jitter):
    """Moves the colours round the colour wheel by up to `value` of a turn."""

    _adjust = staticmethod(F.adjust_hue)
    _neutral, _bounds = 0, (-0.5, 0.5)


class ColorJitter(BaseTransform):
    """Changes brightness, contrast, saturation and hue, in a random order."""

    def __init__(
        self, brightness: Any = 0, contrast: Any = 0, saturation: Any = 0, hue: Any = 0, keys: Keys = None
    ) -> None:
        super().__init__(keys)
        self.brightness, self.contrast, self.saturation, self.hue = brightness, contrast, saturation, hue

    def _get_param(self, brightness: Any, contrast: Any, saturation: Any, hue: Any) -> Compose:
        kinds = BrightnessTransform, ContrastTransform, SaturationTransform, HueTransform
        steps = [
            kind(value) for kind, value in zip(kinds, (brightness, contrast, saturation, hue)) if value is not None
        ]
        random.shuffle(steps)
        return Compose(steps)

    def _apply_image(self, img: Image) -> Image:
        return self._get_param(self.brightness, self.contrast, self.saturation, self.hue)(img)


class Grayscale(BaseTransform):
    """Keeps only the brightness, in one channel or in three equal ones."""

    def __init__(self, num_output_channels: int = 1, keys: Keys = None) -> None:
        super().__init__(keys)
        self.num_output_channels = num_output_channels

    def _apply_image(self, img: Image) -> Image:
        return F.to_grayscale(img, self.num_output_channels)
