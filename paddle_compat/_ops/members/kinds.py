"""Questions about the kind of a tensor."""

from __future__ import annotations

from typing import Any

import torch

from ..._core import dtype as dtypes
from ..._core.tensor import Tensor
from ..._dispatch import attach
from ..._ir.variable import Variable
from ._attach import also_spelled, eager_member, member

__all__ = ["is_complex", "is_floating_point", "is_integer", "is_tensor", "tolist"]


def _dtype_of(x: Any) -> torch.dtype:
    if not isinstance(x, (Tensor, Variable)):
        raise TypeError(f"Expected a Tensor, but received {x.__class__}")
    return dtypes.to_torch(x.dtype)


@member
@also_spelled("obj")
def is_tensor(x: Any) -> bool:
    """Whether `x` is a Tensor or a static Variable."""
    return isinstance(x, (Tensor, Variable))


@member
@also_spelled("input")
def is_complex(x: Any) -> bool:
    """Whether the elements are complex."""
    return _dtype_of(x).is_complex


@member
@also_spelled("input")
def is_floating_point(x: Any) -> bool:
    """Whether the elements are real floats."""
    return _dtype_of(x).is_floating_point


@member
def is_integer(x: Any) -> bool:
    """Whether the elements are integers. Booleans are not."""
    return not (dtypes.is_inexact(_dtype_of(x)) or _dtype_of(x) is torch.bool)


def tolist(x: Tensor) -> Any:
    """The values as nested lists of Python numbers."""
    return x.tolist()


@member
def dim(self: Any) -> int:
    """The number of axes."""
    return self.ndim


attach("ndimension", dim)


@member
def element_size(self: Any) -> int:
    """The size of one element in bytes."""
    return _dtype_of(self).itemsize


attach("itemsize", property(element_size))


@eager_member
def is_dense(self: Tensor) -> bool:
    """Whether every element is stored here, unlike in a sparse tensor or one on a mesh."""
    return self._stored.layout is torch.strided and not self.is_dist()


@eager_member  # type: ignore[misc]
@property
def type(self: Tensor) -> dtypes.VarType:
    """The kind of variable, as static programs name it."""
    if self.is_selected_rows():
        return dtypes.VarType.SELECTED_ROWS
    return dtypes.VarType.DENSE_TENSOR if self._t.layout is torch.strided else dtypes.VarType.SPARSE_COO
