"""The limits of each dtype."""

from __future__ import annotations

import types
from typing import Any

import torch

from ..._core import dtype as dtypes
from ..._core import errors
from ._attach import also_spelled

__all__ = ["finfo", "iinfo"]


class _Limits(types.SimpleNamespace):
    _function: str

    def __repr__(self) -> str:
        fields = (f"{name}={value:{'g' if isinstance(value, float) else ''}}" for name, value in vars(self).items())
        return f"paddle.{self._function}({', '.join(fields)})"


class FloatLimits(_Limits):
    """What `finfo` returns."""

    _function = "finfo"
    min: float
    max: float
    eps: float
    resolution: float
    smallest_normal: float
    tiny: float
    bits: int
    dtype: str


class IntegerLimits(_Limits):
    """What `iinfo` returns."""

    _function = "iinfo"
    min: int
    max: int
    bits: int
    dtype: str


@also_spelled("type")
def finfo(dtype: Any) -> FloatLimits:
    """The range and precision of a floating dtype, or of the parts of a complex one."""
    kind = dtypes.to_torch(dtype)
    if not dtypes.is_inexact(kind):
        raise errors.invalid_argument(f"finfo takes a floating or complex dtype, but received {dtypes.name_of(kind)}.")
    info = torch.finfo(kind)
    return FloatLimits(**{name: getattr(info, name) for name in FloatLimits.__annotations__})


@also_spelled("type")
def iinfo(dtype: Any) -> IntegerLimits:
    """The range of an integer dtype."""
    kind = dtypes.to_torch(dtype)
    if dtypes.is_inexact(kind) or kind is torch.bool:
        raise errors.invalid_argument(f"iinfo takes an integer dtype, but received {dtypes.name_of(kind)}.")
    info = torch.iinfo(kind)
    return IntegerLimits(min=info.min, max=info.max, bits=info.bits, dtype=info.dtype)
