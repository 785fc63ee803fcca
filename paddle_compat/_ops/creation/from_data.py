"""New tensors with a copy of existing data."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch import Tensor

from ... import _ir
from ..._core import arrays, era, errors, mode
from ..._core import dtype as dtypes
from ..._core import inplace as writes
from ..._core.dtype import VarType
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import op
from ..._ir.variable import Variable, holds_variable
from .. import rules
from ..members._attach import member
from ..tensor_array import assign_array
from ._factories import settle
from .fill import empty

__all__ = [
    "BFloat16Tensor", "BoolTensor", "ByteTensor", "CharTensor", "DoubleTensor", "FloatTensor", "HalfTensor",
    "IntTensor", "LongTensor", "ShortTensor", "as_tensor", "asarray", "assign", "clone", "create_tensor", "from_numpy",
    "to_tensor",
]  # fmt: skip


@op(grad=False, shape=rules.literal)
def _constant(data: Any, dtype: torch.dtype | None, device: torch.device | None) -> Tensor:
    return arrays.from_data(data, dtype, device)


def to_tensor(data: Any, dtype: Any = None, place: Any = None, stop_gradient: bool = True) -> Any:
    """A tensor with a copy of `data`: a number, a nested list, a NumPy array or another tensor."""
    if mode.current.static and not holds_variable(data):
        with mode.using(static=False):  # Copy the data now: the script may change it before the program runs.
            data = _constant(data, dtype, place)
        tensor = _ir.record.record("assign_value", _constant, (data, None, None), {})
    else:
        tensor = _constant(data, dtype, place)
    if not stop_gradient:
        tensor.stop_gradient = False
    return tensor


def as_tensor(
    data: Any, dtype: Any = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False
) -> Any:
    """`to_tensor` with torch's keywords. Unlike torch's, it always copies."""
    return settle(to_tensor(data, dtype, device), None, requires_grad, pin_memory)


def asarray(
    obj: Any, *, dtype: Any = None, device: Any = None, copy: bool | None = None, requires_grad: bool = False
) -> Any:
    """`to_tensor` with the Array API's keywords. As in Paddle, it copies whatever `copy` says."""
    return as_tensor(obj, dtype, device, requires_grad)


def from_numpy(ndarray: np.ndarray) -> Any:
    """A tensor with a copy of the array. Unlike torch's, it shares no memory."""
    if not isinstance(ndarray, np.ndarray):
        raise TypeError(f"from_numpy takes a NumPy array, but received {type(ndarray)}. Use paddle.to_tensor.")
    return to_tensor(ndarray)


@op(shape=rules.same, moves=True)
def clone(x: Tensor, name: str | None = None) -> Tensor:
    """A copy that passes gradients back to `x`."""
    return x.clone(memory_format=torch.contiguous_format if x.layout is torch.strided else None)


def assign(x: Any, output: Any = None) -> Any:
    """Copy `x` into `output`, which takes its shape and dtype, or into a new tensor."""
    if isinstance(x, Variable) and x.type is VarType.DENSE_TENSOR_ARRAY:
        return assign_array(x, output)
    is_tensor = isinstance(x, (PaddleTensor, Variable))
    if not is_tensor:
        x = to_tensor(x if holds_variable(x) else _as_array(x))
    if output is None:
        return clone(x)
    if isinstance(output, Variable):
        return _ir.record.record("assign", clone, (x,), {}, into=output)
    if not (isinstance(output, PaddleTensor) and isinstance(x, PaddleTensor)):
        raise errors.invalid_type(f"assign cannot write {type(x).__name__} into {type(output).__name__}.")
    if x is not output:
        writes.assign(output, clone(x)._t, counted=is_tensor)
    return output


def _as_array(data: Any) -> np.ndarray:
    """Unlike `to_tensor`, `assign` makes a vector of a number, and keeps NumPy's float64 for Python floats."""
    array = np.asarray([data] if np.isscalar(data) else data)
    return array.astype(np.float32) if array.dtype == np.float64 and era.ASSIGN_NARROWS_FLOAT64 else array


@member
def create_tensor(dtype: Any, name: str | None = None, persistable: bool = False) -> Any:
    """A tensor with no values yet, for `assign` or `out=` to fill."""
    if mode.current.static:
        return Variable(
            _ir.program.default_main_program().current_block(), name=name, dtype=dtype, persistable=persistable
        )
    tensor = empty([0], dtype)
    if name is not None:
        tensor.name = name
    tensor.persistable = persistable
    return tensor


def _constructor(name: str, dtype: torch.dtype) -> type:
    """A class, because annotations say `LongTensor | None`. Calling it gives a plain Tensor."""

    def construct(cls: type, *args: Any, device: Any = None) -> Any:
        if all(isinstance(size, int) for size in args):
            return empty(args or [0], dtype, device=device)
        if len(args) > 1 or not isinstance(args[0], (list, tuple, np.ndarray, PaddleTensor)):
            raise errors.invalid_argument(f"{name} takes sizes, or one list, array or Tensor.")
        return to_tensor(args[0], dtype if isinstance(args[0], (list, tuple)) else None, device)

    summary = f"A {dtypes.name_of(dtype)} tensor from a list or sizes. An array or Tensor keeps its dtype."
    return type(name, (), {"__new__": construct, "__doc__": summary})


BoolTensor = _constructor("BoolTensor", torch.bool)
ByteTensor = _constructor("ByteTensor", torch.uint8)
CharTensor = _constructor("CharTensor", torch.int8)
ShortTensor = _constructor("ShortTensor", torch.int16)
IntTensor = _constructor("IntTensor", torch.int32)
LongTensor = _constructor("LongTensor", torch.int64)
HalfTensor = _constructor("HalfTensor", torch.float16)
BFloat16Tensor = _constructor("BFloat16Tensor", torch.bfloat16)
FloatTensor = _constructor("FloatTensor", torch.float32)
DoubleTensor = _constructor("DoubleTensor", torch.float64)
