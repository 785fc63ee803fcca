"""The limits of each dtype."""

from __future__ import annotations

import dataclasses
from typing import Any

import torch

from ..._core import dtype as dtypes
from ..._core import errors
from ._attach import also_spelled

__all__ = ["finfo", "iinfo"]


def _show(function: str, limits: Any) -> str:
    fields = (f"{name}={value:{'g' if isinstance(value, float) else ''}}" for name, value in vars(limits).items())
    return f"paddle.{function}({', '.join(fields)})"


@dataclasses.dataclass(frozen=True)
class FloatLimits:
    """What `finfo` returns."""

    min: float
    max: float
    eps: float
    resolution: float
    smallest_normal: float
    tiny: float
    bits: int
    dtype: str

    def __repr__(self) -> str:
        return _show("finfo", self)


@dataclasses.dataclass(frozen=True)
class IntegerLimits:
    """What `iinfo` returns."""

    min: int
    max: int
    bits: int
    dtype: str

    def __repr__(self) -> str:
        return _show("iinfo", self)


@also_spelled("type")
def finfo(dtype: Any) -> FloatLimits:
    """The range and precision of a floating dtype, or of the parts of a complex one."""
    kind = dtypes.to_torch(dtype)
    if not dtypes.is_inexact(kind):
        raise errors.invalid_argument(f"finfo takes a floating or complex dtype, but received {dtypes.name_of(kind)}.")
    info = torch.finfo(kind)
    return FloatLimits(info.min, info.max, info.eps, info.resolution, info.tiny, info.tiny, info.bits, info.dtype)


@also_spelled("type")
def iinfo(dtype: Any) -> IntegerLimits:
    """The range of an integer dtype."""
    kind = dtypes.to_torch(dtype)
    if dtypes.is_inexact(kind) or kind is torch.bool:
        raise errors.invalid_argument(f"iinfo takes an integer dtype, but received {dtypes.name_of(kind)}.")
    info = torch.iinfo(kind)
    return IntegerLimits(info.min, info.max, info.bits, info.dtype)
