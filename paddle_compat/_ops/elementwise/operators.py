"""Python's operators. Unlike the functions behind them, they take numbers and NumPy arrays.

There is no `__iadd__` or its like: in Paddle, `x += y` makes a new tensor.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.dtype import is_inexact
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import Number, Op, attach, op
from ..._dispatch.promotion import promote
from ..._ir.variable import Variable
from ..creation import to_tensor
from ..linear import matmul
from . import arithmetic, logic

__all__: list[str] = []

_SYMBOLIC_OR_EAGER = (PaddleTensor, Variable)
_NUMBERS = (int, float, complex, np.number, np.bool_)


def _number_op(function: Op, reflected: bool) -> Op:
    """`function` between a tensor and a Python number, which never widens a tensor of its own kind."""
    kernel = function.kernel
    takes_number = not reflected and function.parameters.annotations["y"] != "Tensor"

    def with_number(x: Tensor, y: Number) -> Tensor:
        if not x.is_floating_point() or type(y) is complex:
            x = x.to(torch.result_type(x, y))
        if takes_number:
            return kernel(x, y)
        number = torch.tensor(y, dtype=x.dtype if is_inexact(x.dtype) else None, device=x.device).to(x.dtype)
        return kernel(number, x) if reflected else kernel(x, number)

    with_number.__name__ = function.__name__
    return op(method=False, grad=function.options.grad)(with_number)


def _operator(name: str, function: Op, reflected: bool = False, commutes: bool = False) -> Callable[[Any, Any], Any]:
    with_number = _number_op(function, reflected and not commutes)

    def method(self: Any, other: Any) -> Any:
        if not isinstance(other, _SYMBOLIC_OR_EAGER):
            if isinstance(other, _NUMBERS):
                return with_number(self, other)
            if not isinstance(other, np.ndarray):
                if name in ("__eq__", "__ne__") or (
                    hasattr(other, f"__r{name[2:]}") and not isinstance(other, (list, tuple, str))
                ):
                    return NotImplemented
                raise errors.invalid_type(f"{name} takes a number or a Tensor, but got {type(other).__name__}.")
            other = to_tensor(other, place=self.place if isinstance(self, PaddleTensor) else None)
        return function(other, self) if reflected else function(self, other)

    method.__name__ = method.__qualname__ = name
    return method


def _define(stem: str, function: Op, commutes: bool = False) -> None:
    attach(f"__{stem}__", _operator(f"__{stem}__", function))
    attach(f"__r{stem}__", _operator(f"__r{stem}__", function, reflected=True, commutes=commutes))


@op(method=False)
def true_divide(x: Tensor, y: Tensor | Number) -> Tensor:
    """`x / y`, which in every release turns integers into float32 first."""
    if isinstance(y, Tensor):
        if era.MIXED_KINDS_TAKE_LEFT and is_inexact(y.dtype) and not is_inexact(x.dtype):
            x = x.to(y.dtype)
        x, y = promote(x if is_inexact(x.dtype) or not era.MIXED_KINDS_TAKE_LEFT else x.float(), y)
    x = x if is_inexact(x.dtype) else x.float()
    return arithmetic.divide.kernel(x, y)


@op
def __neg__(x: Tensor) -> Tensor:
    return x.neg()


_define("add", arithmetic.add, commutes=True)
_define("sub", arithmetic.subtract)
_define("mul", arithmetic.multiply, commutes=True)
_define("truediv", true_divide)
_define("div", true_divide)
_define("floordiv", arithmetic.floor_divide)
_define("mod", arithmetic.remainder)
_define("pow", arithmetic.pow)
_define("matmul", matmul)
attach("__pos__", lambda self: self)

for _name, _function in {
    "__eq__": logic.equal,
    "__ne__": logic.not_equal,
    "__lt__": logic.less_than,
    "__le__": logic.less_equal,
    "__gt__": logic.greater_than,
    "__ge__": logic.greater_equal,
}.items():
    attach(_name, _operator(_name, _function))
