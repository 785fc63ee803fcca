"""Pools with a window of fixed size."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from torch import Tensor

from ..._core import errors
from ..._dispatch import op
from .. import rules
from .._half import HALVES, in_float32
from .._large import Elementwise, is_large
from ._geometry import channels_first, in_format, padding_algorithm
from ._windows import Windows

__all__ = [
    "avg_pool1d",
    "avg_pool2d",
    "avg_pool3d",
    "lp_pool1d",
    "lp_pool2d",
    "max_pool1d",
    "max_pool2d",
    "max_pool3d",
]

_op = op(method=False, shape=rules.pool)


def _average(
    rank: int, x: Tensor, window: tuple[Any, Any, Any, bool], exclusive: bool, divisor: float | None, data_format: str
) -> Tensor:
    x = channels_first(x, data_format, rank)
    windows = Windows.over(x, *window, data_format)
    out = windows.mean(x, exclusive)
    if divisor is not None:
        if divisor <= 0:
            raise AssertionError(f"divisor_override must be positive, but received {divisor}.")
        out = out * (math.prod(windows.kernel) / divisor)  # Unlike torch, also where the window is cut short.
    return in_format(out, data_format)


def _maximum(rank: int, x: Tensor, window: tuple[Any, Any, Any, bool], return_mask: bool, data_format: str) -> Any:
    x = channels_first(x, data_format, rank)
    if return_mask and data_format[-1] == "C":
        raise ValueError(f"return_mask needs the channels first, but data_format is {data_format}.")
    kernel, stride, padding, ceil_mode = window
    if return_mask and padding_algorithm(padding) == "SAME":
        padding = 0  # So it is in Paddle, and the shapes of the layers that follow depend on it.
    return in_format(Windows.over(x, kernel, stride, padding, ceil_mode, data_format).max(x, return_mask), data_format)


def padding_and_ceil_mode(padding: Any, ceil_mode: bool) -> tuple[Any, bool]:
    """The LP pools also take torch's order of arguments, which has `ceil_mode` in the place of `padding`."""
    return (0, padding) if isinstance(padding, bool) else (padding, ceil_mode)


def _power(rank: int, x: Tensor, window: tuple[Any, Any, Any, bool], norm_type: float, data_format: str) -> Tensor:
    if x.dtype in HALVES:
        return in_float32(lambda wide: _power(rank, wide, window, norm_type, data_format), x)
    if norm_type == 0:
        raise errors.invalid_argument("norm_type cannot be 0.")
    x = channels_first(x, data_format, rank)
    windows = Windows.over(x, *window, data_format)
    out = windows.max(x) if norm_type == math.inf else _raised(windows.sum(_raised(x, norm_type)), 1 / norm_type)
    return in_format(out, data_format)


def _raised(x: Tensor, power: float) -> Tensor:
    """Paddle takes no absolute value. torch's own backward pass holds three tensors of this size."""
    if is_large(x) and x.is_floating_point():
        return Elementwise.apply(lambda x: x**power, lambda g, x: (x ** (power - 1)).mul_(power).mul_(g), False, x)
    return x**power


@_op
def avg_pool1d(
    x: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] | str = 0,
    exclusive: bool = True,
    ceil_mode: bool = False,
    name: str | None = None,
) -> Tensor:
    """The mean of each window of a sequence. `exclusive` leaves the padding out of the count."""
    return _average(1, x, (kernel_size, stride, padding, ceil_mode), exclusive, None, "NCL")


@_op
def avg_pool2d(
    x: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] | str = 0,
    ceil_mode: bool = False,
    exclusive: bool = True,
    divisor_override: float | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """The mean of each window of an image. `exclusive` leaves the padding out of the count."""
    return _average(2, x, (kernel_size, stride, padding, ceil_mode), exclusive, divisor_override, data_format)


@_op
def avg_pool3d(
    x: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] | str = 0,
    ceil_mode: bool = False,
    exclusive: bool = True,
    divisor_override: float | None = None,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """The mean of each window of a volume. `exclusive` leaves the padding out of the count."""
    return _average(3, x, (kernel_size, stride, padding, ceil_mode), exclusive, divisor_override, data_format)


@_op
def max_pool1d(
    x: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] | str = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """The maximum of each window of a sequence, and with `return_mask` its flat position in the channel."""
    return _maximum(1, x, (kernel_size, stride, padding, ceil_mode), return_mask, "NCL")


@_op
def max_pool2d(
    x: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] | str = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """The maximum of each window of an image, and with `return_mask` its flat position in the channel."""
    return _maximum(2, x, (kernel_size, stride, padding, ceil_mode), return_mask, data_format)


@_op
def max_pool3d(
    x: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] | str = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """The maximum of each window of a volume, and with `return_mask` its flat position in the channel."""
    return _maximum(3, x, (kernel_size, stride, padding, ceil_mode), return_mask, data_format)


@_op
def lp_pool1d(
    x: Tensor,
    norm_type: float,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] | str = 0,
    ceil_mode: bool = False,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """`sum(x ** p) ** (1 / p)` over each window of a sequence."""
    return _power(1, x, (kernel_size, stride, *padding_and_ceil_mode(padding, ceil_mode)), norm_type, data_format)


@_op
def lp_pool2d(
    x: Tensor,
    norm_type: float,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] | str = 0,
    ceil_mode: bool = False,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """`sum(x ** p) ** (1 / p)` over each window of an image."""
    return _power(2, x, (kernel_size, stride, *padding_and_ceil_mode(padding, ceil_mode)), norm_type, data_format)
