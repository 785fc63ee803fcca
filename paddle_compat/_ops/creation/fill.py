"""Tensors filled with one value."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._core import arrays, era, errors
from ..._core import dtype as dtypes
from ..._core import place as places
from ..._core.tensor import wrap
from ..._dispatch import Number, Shape, op
from ..._dispatch.decorator import Args, Kwargs
from .. import rules
from ..members._attach import member
from ..members.cast import cast
from ._factories import blank, factory, refill, sizes, sizes_apart

__all__ = [
    "empty", "empty_like", "fill_", "fill_constant", "full", "full_like", "ones", "ones_like", "zero_", "zeros",
    "zeros_like",
]  # fmt: skip

_from_shape = factory(out=True, aliases={"size": "shape"}, respell=sizes_apart(0), shape=rules.given)
_from_size = factory(respell=sizes_apart(1), shape=rules.given)


def filled(target: Tensor, value: Tensor | Number | str) -> Tensor:
    """`target`, with every element set to `value`. A value that the dtype cannot hold converts as `cast` would."""
    if isinstance(value, str):
        value = float(value)
    if not isinstance(value, Tensor):
        try:
            return target.fill_(value)
        except RuntimeError:  # torch refuses to overflow.
            wide = {float: torch.float64, complex: torch.complex128}.get(type(value))
            value = torch.tensor(value, dtype=wide)
    if value.numel() != 1:
        raise errors.invalid_argument(f"The fill value must have one element, but has {value.numel()}.")
    return target.copy_(cast.kernel(value.detach().reshape(()), target.dtype))


def _holds(dtype: torch.dtype, value: float) -> bool:
    if dtype is torch.bool:
        return 0 <= value <= 1
    if dtypes.is_inexact(dtype):
        return abs(value) <= torch.finfo(dtype).max or not math.isfinite(value)
    return torch.iinfo(dtype).min <= value <= torch.iinfo(dtype).max


def _blank_like(x: Tensor, dtype: torch.dtype | None) -> Tensor:
    return blank(list(x.shape), dtype or x.dtype, x.device)


@factory(out=True, aliases={"size": "shape"}, shape=rules.given)
def full(
    shape: Shape, fill_value: Tensor | Number | str, dtype: torch.dtype | None = None, name: str | None = None
) -> Tensor:
    """A tensor of one value. An int or Tensor value still gives the default float dtype."""
    if dtype is None and not era.FULL_IS_ALWAYS_FLOAT:
        dtype = {bool: torch.bool, complex: torch.complex128}.get(type(fill_value))
    return filled(blank(shape, dtype or dtypes.default_for_fills()), fill_value)


@op(grad=False, out=True, shape=rules.given)
def _fill_constant(
    shape: Shape, dtype: torch.dtype | None, value: Tensor | Number | str, device: torch.device | None
) -> Tensor:
    return filled(blank(shape, dtype or torch.float64, device), value)


def fill_constant(
    shape: Any,
    dtype: Any,
    value: Any,
    force_cpu: bool = False,
    out: Any = None,
    place: Any = None,
    name: str | None = None,
) -> Any:
    """`full`, in the argument order of Paddle 1."""
    return _fill_constant(shape, dtype, value, places.CPU if force_cpu else place, out=out)


@_from_shape
def zeros(shape: Shape, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """A tensor of zeros."""
    return torch.zeros(sizes(shape), dtype=dtype or dtypes.default_for_fills(), device=places.default())


@_from_shape
def ones(shape: Shape, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """A tensor of ones."""
    return torch.ones(sizes(shape), dtype=dtype or dtypes.default_for_fills(), device=places.default())


@_from_shape
def empty(shape: Shape, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """A tensor whose memory is not initialised."""
    return blank(shape, dtype or dtypes.default())


@factory(shape=rules.same)
def full_like(
    x: Tensor, fill_value: Tensor | Number | str, dtype: torch.dtype | None = None, name: str | None = None
) -> Tensor:
    """One value in the shape of `x`. Unlike `full`, it refuses a number that the dtype cannot hold."""
    result = _blank_like(x, dtype)
    if isinstance(fill_value, (int, float)) and not _holds(result.dtype, fill_value):
        raise errors.invalid_argument(
            f"The fill value {fill_value} is out of range for {dtypes.name_of(result.dtype)}."
        )
    return filled(result, fill_value)


@factory(shape=rules.same)
def zeros_like(x: Tensor, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Zeros in the shape of `x`."""
    return _blank_like(x, dtype).zero_()


@factory(shape=rules.same)
def ones_like(x: Tensor, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Ones in the shape of `x`."""
    return _blank_like(x, dtype).fill_(1)


def _array_as_tensor(args: Args, kwargs: Kwargs) -> tuple[Args, Kwargs]:
    if args and isinstance(args[0], np.ndarray) and era.EMPTY_LIKE_TAKES_ARRAYS:
        return (wrap(arrays.from_numpy(args[0]).to(places.default())), *args[1:]), kwargs
    return args, kwargs


@factory(respell=_array_as_tensor, shape=rules.same)
def empty_like(x: Tensor, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Uninitialised memory in the shape of `x`."""
    return _blank_like(x, dtype)


def _zero_into(x: Tensor) -> Tensor:
    return x.zero_()


def _fill_into(x: Tensor, value: Tensor | Number) -> Tensor:
    return filled(x, value)


@refill(_fill_into)
def fill_(x: Tensor, value: Tensor | Number) -> Tensor:
    """Set every element to `value`."""
    return filled(x.new_empty(()), value).expand(x.shape)


@refill(_zero_into)
def zero_(x: Tensor) -> Tensor:
    """Set every element to zero."""
    return x.new_zeros(()).expand(x.shape)


@member
@factory(shape=rules.given)
def new_full(x: Tensor, size: Shape, fill_value: Tensor | Number, *, dtype: torch.dtype | None = None) -> Tensor:
    """A tensor of one value, with this one's dtype and device."""
    return filled(blank(size, dtype or x.dtype, x.device), fill_value)


@member
@_from_size
def new_zeros(x: Tensor, size: Shape, *, dtype: torch.dtype | None = None) -> Tensor:
    """Zeros with this tensor's dtype and device."""
    return x.new_zeros(sizes(size), dtype=dtype)


@member
@_from_size
def new_ones(x: Tensor, size: Shape, *, dtype: torch.dtype | None = None) -> Tensor:
    """Ones with this tensor's dtype and device."""
    return x.new_ones(sizes(size), dtype=dtype)


@member
@_from_size
def new_empty(x: Tensor, size: Shape, *, dtype: torch.dtype | None = None) -> Tensor:
    """Uninitialised memory with this tensor's dtype and device."""
    return x.new_empty(sizes(size), dtype=dtype)
