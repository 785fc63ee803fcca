"""Changes of dtype."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core import dtype as dtypes
from ..._core import era, mode
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import attach, inplace, op
from .. import rules
from .._large import is_large
from ._attach import member

__all__ = ["cast", "cast_"]


@op(shape=rules.same, moves=True)
def cast(x: Tensor, dtype: torch.dtype) -> Tensor:
    """A copy of `x` in another dtype."""
    if dtype is torch.bfloat16 and era.BFLOAT16_CAST_TRUNCATES and x.is_floating_point():
        exact = x.detach().float()
        truncated = (exact.view(torch.int32) & -0x10000).view(torch.float32)
        x = x - (exact - truncated).nan_to_num(0)
    if x.is_complex() and not dtype.is_complex and dtype is not torch.bool:
        x = x.real  # torch would warn.
    if x.dtype is torch.bool and dtype.is_floating_point and is_large(x):
        x = x.view(torch.uint8)  # torch converts bytes a vector at a time, and bools one by one.
    return x.to(dtype, memory_format=torch.contiguous_format) if x.layout is torch.strided else x.to(dtype)


cast_ = inplace(cast)


@member
def astype(self: Any, dtype: Any) -> Any:
    """This tensor in another dtype, or the tensor itself if it has that dtype."""
    own = self._t.dtype if isinstance(self, PaddleTensor) else mode.current.tracer and self._dtype
    if own is dtypes.to_torch(dtype) and not era.SAME_DTYPE_ASTYPE_COPIES:
        return self
    return cast(self, dtype)


@member
def type_as(self: Any, other: Any) -> Any:
    """This tensor in the dtype of another."""
    return astype(self, other.dtype)


def _attach_cast(name: str, dtype: torch.dtype) -> None:
    def method(self: Any) -> Any:
        return astype(self, dtype)

    method.__name__ = method.__qualname__ = name
    method.__doc__ = f"This tensor as {dtypes.name_of(dtype)}."
    attach(name, method)


# torch has all these names for dtypes too.
for _name in (
    "bool", "uint8", "int8", "int16", "int32", "int64", "float16", "bfloat16", "float32", "float64", "complex64",
    "complex128", "short", "int", "long", "half", "float", "double", "cfloat", "cdouble",
):  # fmt: skip
    _attach_cast(_name, getattr(torch, _name))
_attach_cast("byte", torch.uint8)
_attach_cast("char", torch.int8)
