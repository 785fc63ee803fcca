"""Drawn arguments, and the Python source that rebuilds them on either side."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from .observe import Input

DEFAULT: Any = object()
"""As a recipe's value for a parameter: leave it out of the call."""


@dataclass(frozen=True)
class Code:
    """An argument given as source, such as `Code("paddle.float32")`. It may use `paddle` and `np`."""

    source: str


@dataclass(eq=False)
class DrawnTensor:
    """A tensor to be built on both sides. `values` are exact in `dtype`, but may be held in a wider type."""

    values: np.ndarray
    dtype: str
    grad: bool = False
    transposed: bool = False
    leaf: bool = True

    @property
    def shape(self) -> list[int]:
        """The size of each axis."""
        return list(self.values.shape)

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return self.values.ndim

    @property
    def size(self) -> int:
        """The number of elements."""
        return self.values.size

    def as_input(self) -> Input:
        """The source of the tensor. A transposed one has the same values, stored in the reverse order of axes."""
        transposed = self.transposed and self.ndim > 1
        stored = self.values.T if transposed else self.values
        data = to_source(stored.tolist(), []) if stored.size else f"np.zeros({stored.shape})"
        created = f"paddle.to_tensor({data}, {self.dtype!r}{', stop_gradient=False' if self.grad else ''})"
        copy = ".clone()" if self.grad and not self.leaf else ""
        return Input(created, copy + (f".transpose({list(range(self.ndim))[::-1]})" if transposed else ""))


def to_source(value: Any, tensors: list[DrawnTensor]) -> str:
    """Source for a drawn value. Each tensor in it is added to `tensors` and written as `_t0`, `_t1` and so on."""
    if isinstance(value, DrawnTensor):
        tensors.append(value)
        return f"_t{len(tensors) - 1}"
    if isinstance(value, Code):
        return value.source
    if isinstance(value, np.ndarray):
        data = to_source(value.tolist(), tensors) if value.size else f"np.zeros({value.shape})"
        return f"np.array({data}, {value.dtype.name!r})"
    if isinstance(value, np.generic):
        return f"np.{'bool_' if value.dtype == bool else value.dtype.name}({to_source(value.item(), tensors)})"
    if isinstance(value, (list, tuple)):
        items = ", ".join(to_source(item, tensors) for item in value)
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {to_source(item, tensors)}" for key, item in value.items()) + "}"
    if isinstance(value, slice):
        return "slice" + to_source((value.start, value.stop, value.step), tensors)
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
    if isinstance(value, complex) and not cmath.isfinite(value):
        return "complex" + to_source((value.real, value.imag), tensors)
    if value is None or value is ... or isinstance(value, (int, float, complex, str, range)):
        return repr(value)
    raise TypeError(f"A drawn argument cannot be a {type(value).__name__}; use Code(...) or a snippet.")
