"""Each transform as a function. It checks its arguments, and leaves the work to the module for that kind of image."""

from __future__ import annotations

import numbers
import operator
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np

from ... import tensor
from ..._core.tensor import Tensor
from ..._ir.variable import Variable
from . import _on_arrays, _on_pil, _on_tensors
from ._geometry import Fill, Point, pair

__all__ = [
    "adjust_brightness",
    "adjust_contrast",
    "adjust_hue",
    "adjust_saturation",
    "affine",
    "center_crop",
    "crop",
    "erase",
    "hflip",
    "normalize",
    "pad",
    "perspective",
    "resize",
    "rotate",
    "to_grayscale",
    "to_tensor",
    "vflip",
]

Image: TypeAlias = Any
Sizes: TypeAlias = int | Sequence[int]


def _is_pil_image(img: Any) -> bool:
    pil = sys.modules.get("PIL.Image")  # Whoever holds such an image has imported it.
    return pil is not None and isinstance(img, pil.Image)


def _is_tensor_image(img: Any) -> bool:
    return isinstance(img, (Tensor, Variable))


def _is_numpy_image(img: Any) -> bool:
    return isinstance(img, np.ndarray) and img.ndim in (2, 3)


def _backend(img: Image, interpolation: str | None = None) -> ModuleType:
    if _is_tensor_image(img) and img.ndim not in (3, 4):
        raise RuntimeError(f"An image Tensor must have 3 or 4 axes, but its shape is {list(img.shape)}.")
    kinds = {_on_pil: _is_pil_image, _on_arrays: _is_numpy_image, _on_tensors: _is_tensor_image}
    backend = next((module for module, holds in kinds.items() if holds(img)), None)
    if backend is None:
        raise TypeError(f"An image must be a PIL image, a Tensor or an array of 2 or 3 axes, but got {type(img)}.")
    if interpolation is not None and interpolation not in backend.INTERPOLATIONS:
        refusal = ValueError if backend is _on_tensors else KeyError
        raise refusal(f"This kind of image takes one of {backend.INTERPOLATIONS}, but not {interpolation!r}.")
    return backend


def _size(img: Image) -> tuple[int, int]:
    """The width and the height."""
    width, height = _backend(img).size(img)
    if min(width, height) < 0:
        raise NotImplementedError("This transform needs to know the image's height and width when the graph is built.")
    return width, height


def _is_channels_first(data_format: str) -> bool:
    if data_format.upper() not in ("CHW", "HWC"):
        raise ValueError(f"data_format must be 'CHW' or 'HWC', but received {data_format!r}.")
    return data_format.upper() == "CHW"


def to_tensor(pic: Image, data_format: str = "CHW") -> Tensor:
    """The image as a Tensor. A uint8 array or PIL image becomes float32 from 0 to 1."""
    backend, channels_first = _backend(pic), _is_channels_first(data_format)
    if backend is _on_tensors:
        return pic if channels_first else pic.transpose([1, 2, 0])
    values = np.atleast_3d(backend.pixels(pic))
    result = tensor.to_tensor(np.ascontiguousarray(values.transpose(2, 0, 1) if channels_first else values))
    return result.astype("float32") / 255.0 if values.dtype == np.uint8 else result


def normalize(img: Image, mean: Any, std: Any, data_format: str = "CHW", to_rgb: bool = False) -> Any:
    """`(img - mean) / std` for each channel. A PIL image becomes an array. `to_rgb` reverses an array's last axis."""
    if _is_tensor_image(img):
        return _backend(img).normalize(img, mean, std, _is_channels_first(data_format))
    values = np.array(img, np.float32) if _is_pil_image(img) else img
    shape = (-1, 1, 1) if data_format == "CHW" else (1, 1, -1)
    mean, std = (np.array(numbers, np.float32).reshape(shape) for numbers in (mean, std))
    return ((values[..., ::-1] if to_rgb else values) - mean) / std


def resize(img: Image, size: Sizes, interpolation: str = "bilinear") -> Image:
    """Resample to (height, width), or so that the shorter side has the one length given."""
    backend = _backend(img, interpolation)
    if isinstance(size, numbers.Integral):
        width, height = _size(img)
        if (shorter := min(width, height)) == size:
            return img
        size = [int(operator.index(size) * side / shorter) for side in (height, width)]
    elif not hasattr(size, "__len__") or len(size) != 2:
        raise TypeError(f"size must be an int, or a height and a width, but received {size!r}.")
    return backend.resize(img, *size, interpolation)  # type: ignore[misc]


def pad(img: Image, padding: Sizes, fill: Any = 0, padding_mode: str = "constant") -> Image:
    """Add a border: one width, two (across, down), or four (left, top, right, bottom)."""
    backend = _backend(img)
    if not isinstance(padding, (numbers.Integral, list, tuple)):
        raise TypeError(f"padding must be an int, a list or a tuple, but received {padding!r}.")
    if isinstance(padding, Sequence) and len(padding) not in (2, 4):
        raise ValueError(f"padding must be one, two or four numbers, but received {padding!r}.")
    if padding_mode not in ("constant", "edge", "reflect", "symmetric"):
        raise AssertionError(f"padding_mode must be constant, edge, reflect or symmetric, not {padding_mode!r}.")
    return backend.pad(img, tuple(np.resize(padding, 4).tolist()), fill, padding_mode)


def crop(img: Image, top: int, left: int, height: int, width: int) -> Image:
    """A rectangle of the image."""
    return _backend(img).crop(img, top, left, height, width)


def center_crop(img: Image, output_size: Sizes) -> Image:
    """The middle of the image, as a square or of (height, width)."""
    width, height = _size(img)
    down, across = pair(output_size)
    return crop(img, round((height - down) / 2), round((width - across) / 2), down, across)


def hflip(img: Image) -> Image:
    """Swap left and right."""
    return _backend(img).hflip(img)


def vflip(img: Image) -> Image:
    """Swap top and bottom."""
    return _backend(img).vflip(img)


def adjust_brightness(img: Image, brightness_factor: float) -> Image:
    """0 gives black, and 1 the same image."""
    return _backend(img).adjust_brightness(img, brightness_factor)


def adjust_contrast(img: Image, contrast_factor: float) -> Image:
    """0 gives a flat grey, and 1 the same image."""
    return _backend(img).adjust_contrast(img, contrast_factor)


def adjust_saturation(img: Image, saturation_factor: float) -> Image:
    """0 gives greys, and 1 the same image. For an array, Paddle draws a factor within this distance of 1."""
    return _backend(img).adjust_saturation(img, saturation_factor)


def adjust_hue(img: Image, hue_factor: float) -> Image:
    """Move every colour round the colour wheel by up to half a turn, from -0.5 to 0.5."""
    backend = _backend(img)
    if not -0.5 <= hue_factor <= 0.5:
        refusal = AssertionError if backend is _on_tensors else ValueError
        raise refusal(f"hue_factor must be from -0.5 to 0.5, but is {hue_factor}.")
    return backend.adjust_hue(img, hue_factor)


def to_grayscale(img: Image, num_output_channels: int = 1) -> Image:
    """The image's brightness, in one channel or in three equal ones."""
    if num_output_channels not in (1, 3):
        raise ValueError(f"num_output_channels must be 1 or 3, but is {num_output_channels}.")
    return _backend(img).to_grayscale(img, num_output_channels)


def affine(
    img: Image,
    angle: float,
    translate: Point,
    scale: float,
    shear: float | Point,
    interpolation: str = "nearest",
    fill: Fill = 0,
    center: Point | None = None,
) -> Image:
    """Shear, turn and scale about `center`, then shift. Angles are in degrees."""
    backend = _backend(img, interpolation)
    shears = [*shear, *shear][: max(len(shear), 2)] if isinstance(shear, Sequence) else [shear, 0]
    if len(translate) != 2 or len(shears) != 2:
        raise ValueError(f"translate must be two numbers and shear one or two, but they are {translate} and {shear}.")
    if scale <= 0:
        raise ValueError(f"scale must be positive, but is {scale}.")
    return backend.affine(img, angle, translate, scale, shears, interpolation, fill, center)


def rotate(
    img: Image,
    angle: float,
    interpolation: str = "nearest",
    expand: bool = False,
    center: Point | None = None,
    fill: Fill = 0,
) -> Image:
    """Turn anticlockwise by degrees. With `expand` the result is large enough to hold all of the image."""
    return _backend(img, interpolation).rotate(img, angle, interpolation, expand, center, fill)


def perspective(
    img: Image, startpoints: Sequence[Point], endpoints: Sequence[Point], interpolation: str = "nearest", fill: Fill = 0
) -> Image:
    """Warp so that four points (x, y) move to four others."""
    return _backend(img, interpolation).perspective(img, startpoints, endpoints, interpolation, fill)


def erase(img: Image, i: int, j: int, h: int, w: int, v: Any, inplace: bool = False) -> Image:
    """Set `h` rows from row `i` and `w` columns from column `j` to `v`. A PIL image is always copied."""
    return _backend(img).erase(img, i, j, h, w, v, inplace)
