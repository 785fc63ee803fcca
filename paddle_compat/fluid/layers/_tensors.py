"""New tensors."""

from __future__ import annotations

from typing import Any

import torch

from ... import tensor as ops
from ..._core import dtype as dtypes
from ..._core import nested
from ..._core.tensor import Tensor
from ..._ir.variable import Variable

__all__ = ["fill_constant"]


def fill_constant(
    shape: Any, dtype: Any, value: Any, force_cpu: bool = False, out: Any = None, name: str | None = None
) -> Any:
    """A tensor of one value, written to `out` if that is given."""
    kind = dtypes.to_torch(dtype)
    if not isinstance(shape, (list, tuple, Tensor, Variable)):
        raise TypeError(f"shape must be a list, tuple or Variable, but received {type(shape).__name__}")
    for size in nested.find(Variable, shape):
        if size._dtype not in (torch.int32, torch.int64):
            raise TypeError(f"A Variable in shape must be int32 or int64, but {size.name} is {size.dtype}")
    if out is not None and not (isinstance(out, (Tensor, Variable)) and dtypes.to_torch(out.dtype) is kind):
        raise TypeError(f"out must be a Variable of dtype {dtypes.name_of(kind)}")
    return ops.full(shape, value, kind, out=out)
