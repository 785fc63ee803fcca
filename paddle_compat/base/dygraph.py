"""Dynamic mode as a block, from the time when static mode was the default."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch

from .._alias.namespaces import resolver as _resolver
from .._core import era, mode, names
from .._core import place as places
from .._core.dtype import name_of
from .._core.tensor import Tensor, wrap
from .._ir.variable import Variable
from ..autograd import grad, no_grad
from ..tensor import to_tensor
from ._complex import ComplexVariable

__all__ = ["disable_dygraph", "enable_dygraph", "enabled", "grad", "guard", "no_grad", "no_grad_", "to_variable"]

enable_dygraph = mode.disable_static
disable_dygraph = mode.enable_static
enabled = mode.in_dynamic_mode
no_grad_ = no_grad


@contextlib.contextmanager
def guard(place: Any = None) -> Iterator[None]:
    """Run ops at once inside the block, on `place`, with generated names counted afresh."""
    device = places.default() if place is None else places.to_torch(place)
    with mode.using(static=False), places.using(device), names.guard():
        yield


def switch_to_static_graph(func: Callable[..., Any]) -> Callable[..., Any]:
    """Make a function run in static mode."""
    return mode.using(static=True)(func)


def _can_share(value: Any, copy: Tensor) -> bool:
    is_plain = isinstance(value, np.ndarray) and value.flags.carray and value.dtype.isbuiltin == 1
    return is_plain and copy._t.is_cpu and (copy.shape, name_of(copy._t.dtype)) == ([*value.shape], value.dtype.name)


def to_variable(value: Any, name: str | None = None, zero_copy: bool | None = None, dtype: Any = None) -> Any:
    """A tensor with the data of an array or list. A tensor is returned as it is.

    In Paddle 1 on the CPU, it shares the memory of an array, unless `zero_copy` is False.
    """
    if isinstance(value, (Tensor, Variable, ComplexVariable)):
        return value
    if isinstance(value, str):
        raise TypeError("to_variable takes an array, a list or a tensor, but received str")
    tensor: Any = to_tensor(np.array(value), dtype)
    if era.TO_VARIABLE_SHARES_ARRAY and zero_copy is not False and _can_share(value, tensor):
        tensor = wrap(torch.from_numpy(value))
    if era.COMPLEX_IS_A_PAIR and tensor.is_complex():
        tensor = ComplexVariable(tensor.real(), tensor.imag())
    if name:
        tensor.name = name
    return tensor


__getattr__ = _resolver(__name__)
