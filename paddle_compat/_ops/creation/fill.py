"""New tensors from data, or filled with one value."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core import arrays, errors, mode
from ..._core import dtype as dtypes
from ..._core import inplace as rules
from ..._core import place as places
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import Number, Shape, op
from ..._ir.record import holds_variable, record
from ..._ir.variable import Variable

__all__ = ["ones_like", "full_like", "arange", "assign", "clone", "full", "ones", "to_tensor", "zeros", "zeros_like"]


@op(grad=False)
def _constant(data: Any, dtype: torch.dtype | None, device: torch.device | None) -> Tensor:
    return arrays.from_data(data, dtype, device)


def to_tensor(data: Any, dtype: Any = None, place: Any = None, stop_gradient: bool = True) -> Any:
    """A tensor with a copy of `data`: a number, a nested list, a NumPy array or another tensor."""
    if mode.current.static and not holds_variable(data):
        with mode.using(static=False):  # Copy the data now: the script may change it before the program runs.
            data = _constant(data, dtype, place)
        tensor = record("assign_value", _constant, (data, None, None), {})
    else:
        tensor = _constant(data, dtype, place)
    if not stop_gradient:
        tensor.stop_gradient = False
    return tensor


@op
def clone(x: Tensor, name: str | None = None) -> Tensor:
    """A copy that passes gradients back to `x`."""
    return x.clone(memory_format=torch.contiguous_format if x.layout is torch.strided else None)


def assign(x: Any, output: Any = None) -> Any:
    """Copy `x` into `output`, which takes its shape and dtype, or into a new tensor."""
    if not isinstance(x, (PaddleTensor, Variable)):
        x = to_tensor(x)
    if output is None:
        return clone(x)
    if isinstance(output, Variable):
        return record("assign", clone, (x,), {}, into=output)
    if not (isinstance(output, PaddleTensor) and isinstance(x, PaddleTensor)):
        raise errors.invalid_type(f"assign cannot write {type(x).__name__} into {type(output).__name__}.")
    rules.assign(output, clone(x)._t)
    return output


@op(grad=False, out=True)
def full(
    shape: Shape, fill_value: Tensor | Number | str, dtype: torch.dtype | None = None, name: str | None = None
) -> Tensor:
    """A tensor of one value. An int value still gives the default float dtype."""
    if dtype is None:
        dtype = torch.bool if isinstance(fill_value, bool) else dtypes.default()
    if isinstance(fill_value, Tensor):
        return fill_value.detach().reshape(()).to(places.default(), dtype).expand(shape).clone()
    value = float(fill_value) if isinstance(fill_value, str) else fill_value
    return torch.full(shape, value, dtype=dtype, device=places.default())


@op(grad=False, out=True)
def zeros(shape: Shape, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """A tensor of zeros."""
    return torch.zeros(shape, dtype=dtype or dtypes.default(), device=places.default())


@op(grad=False, out=True)
def ones(shape: Shape, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """A tensor of ones."""
    return torch.ones(shape, dtype=dtype or dtypes.default(), device=places.default())


@op(grad=False, method=False)
def zeros_like(x: Tensor, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Zeros in the shape of `x`."""
    return x.new_zeros(x.shape, dtype=dtype)


@op(grad=False, out=True)
def arange(start: float = 0, end: float | None = None, step: float = 1, dtype: torch.dtype | None = None) -> Tensor:
    """Evenly spaced values from `start` up to, and without, `end`."""
    start, end = (0, start) if end is None else (start, end)
    is_whole = all(isinstance(number, int) for number in (start, end, step))
    dtype = dtype or (torch.int64 if is_whole else dtypes.default())
    return torch.arange(start, end, step, dtype=dtype, device=places.default())


@op(grad=False, method=False)
def ones_like(x: Tensor, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Ones in the shape of `x`."""
    return x.new_ones(x.shape, dtype=dtype)


@op(grad=False, method=False)
def full_like(x: Tensor, fill_value: Number, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """One value in the shape of `x`."""
    return x.new_full(x.shape, fill_value, dtype=dtype)
