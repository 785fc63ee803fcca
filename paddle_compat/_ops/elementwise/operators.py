"""Python's operators. Unlike the functions behind them, they take numbers and NumPy arrays.

There is no `__iadd__` or its like: in Paddle, `x += y` makes a new tensor.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import torch
from torch import Tensor

from ... import _ir
from ..._core import era, errors, mode
from ..._core.dtype import is_inexact, name_of
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import Number, Op, attach, op
from ..._dispatch.promotion import promote
from ..._ir.variable import Variable
from .. import linear, rules
from ..creation import to_tensor
from . import arithmetic, comparison, exponential, logic, rounding
from ._shared import filled, floating
from ._shortcut import FLOATS, REALS, Method, shortcut

__all__: list[str] = []

_NUMBERS = (int, float, complex, np.number, np.bool_)


def _named(function: Op, temporaries: int) -> Op:
    """In a program, the result is the last of this many `tmp_<n>`. Paddle uses one for a number that it fills in."""
    vars(function)["temporaries"] = temporaries
    return function


def _with_number(function: Op, reflected: bool) -> Op:
    """`function` between a tensor and a Python number, which never widens a tensor of its own kind."""
    kernel, name = function.kernel, function.__name__
    # These compute in float32 for half-precision tensors, so the number must not be rounded first.
    keeps_number = not reflected and name in ("add", "subtract", "multiply", "divide", "pow")
    bool_takes_int = era.BOOL_WITH_INT_STAYS_BOOL or name.startswith("bitwise")

    def with_number(x: Tensor, y: Number) -> Tensor:
        if not (type(y) is int and bool_takes_int) and (kind := torch.result_type(x, y)) is not x.dtype:
            x = x.to(kind)
        if name == "divide" and not era.INTEGER_OPERATORS_TRUNCATE:
            x = floating(x)
        if keeps_number and is_inexact(x.dtype):
            return kernel(x, y + 0)  # torch does not subtract a bool.
        return kernel(filled(x, y), x) if reflected else kernel(x, filled(x, y))

    with_number.__name__ = name
    is_scale = name in ("add", "subtract", "multiply") or (name == "divide" and not reflected)
    return _named(op(method=False, grad=function.options.grad, shape=rules.same)(with_number), 1 if is_scale else 2)


def _in_one_dtype(x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    """Like `promote`, but where that refuses, the operators of Paddle 2 took the dtype of the left side."""
    try:
        return promote(x, y)
    except TypeError:
        if not era.MIXED_KINDS_TAKE_LEFT:
            raise
    if era.MIXED_KINDS_ARE_REFUSED and not x.is_floating_point() and torch.promote_types(x.dtype, y.dtype) != x.dtype:
        errors.warn(
            f"{name_of(y.dtype)} is converted to {name_of(x.dtype)}, the dtype of the left operand, as in Paddle 2. "
            "This can lose data, and Paddle 3 refuses it. Convert one side with astype."
        )
    return x, y.to(x.dtype)


def _with_tensor(function: Op) -> Op:
    """`function` between two tensors, by the operators' rule for mixed dtypes."""
    if not function.options.promote:
        return _named(function, 1) if function.__module__ == __name__ else function
    kernel = function.kernel

    def with_tensor(x: Tensor, y: Tensor) -> Tensor:
        return kernel(*_in_one_dtype(x, y))

    with_tensor.__name__ = function.__name__
    return _named(op(method=False, grad=function.options.grad, shape=function.options.shape)(with_tensor), 1)


def _lined_up(x: Any, y: Any) -> tuple[Any, Any]:
    """Paddle 1 takes an unknown first size of `y` for the batch's, and starts both operands at axis 0."""
    is_traced = mode.current.tracer is not None or _ir.composed.is_drafting()  # Dynamic code keeps its own meaning.
    if is_traced or not isinstance(y, Variable) or y._sizes[:1] != (-1,) or x.ndim == y.ndim:
        return x, y
    added = list(range(min(x.ndim, y.ndim), max(x.ndim, y.ndim)))
    return (x, y.unsqueeze(added)) if x.ndim > y.ndim else (x.unsqueeze(added), y)


def _operator(name: str, function: Op, reflected: bool = False) -> Method:
    with_number = _with_number(function, reflected and function not in (arithmetic.add, arithmetic.multiply))
    with_tensor = _with_tensor(function)
    lines_up = era.OPERATORS_LINE_UP_BATCHES and not reflected and name != "__matmul__"

    def method(self: Any, other: Any) -> Any:
        if not isinstance(other, (PaddleTensor, Variable)):
            if isinstance(other, _NUMBERS):
                return with_number(self, other)
            if not isinstance(other, np.ndarray):
                is_sequence = isinstance(other, (list, tuple, str))  # `[0] * count` repeats the list.
                may_answer = name in ("__mul__", "__rmul__") if is_sequence else hasattr(other, f"__r{name[2:]}")
                if may_answer or name in ("__eq__", "__ne__"):
                    return NotImplemented
                raise errors.invalid_type(f"{name} takes a number or a Tensor, but got {type(other).__name__}.")
            other = to_tensor(other, place=self.place if isinstance(self, PaddleTensor) else None)
        elif lines_up:
            self, other = _lined_up(self, other)
        return with_tensor(other, self) if reflected else with_tensor(self, other)

    method.__name__ = method.__qualname__ = name
    return method


def _define(name: str, function: Op, native: Method | None = None, reflected: bool = False) -> None:
    method = _operator(name, function, reflected)
    attach(name, method)
    if native is not None:
        setattr(PaddleTensor, name, shortcut(method, native, FLOATS if function in (divide, matmul) else REALS))


def _define_pair(stem: str, function: Op, native: Method | None = None, reflection: Method | None = None) -> None:
    _define(f"__{stem}__", function, native)
    _define(f"__r{stem}__", function, reflection, reflected=True)


@op(method=False, shape=rules.broadcast)
def divide(x: Tensor, y: Tensor) -> Tensor:
    """`x / y`, which from Paddle 2.3 on turns integers into float32 first."""
    if era.INTEGER_TENSORS_DIVIDE_AS_INTEGERS and not is_inexact(x.dtype):
        return x.div(filled(x, y), rounding_mode="trunc")
    if not isinstance(y, Tensor) or not (is_inexact(x.dtype) or is_inexact(y.dtype)):
        return floating(x).div(y)
    if era.MIXED_KINDS_TAKE_LEFT and x.ndim and y.ndim:
        x = floating(x)
    return torch.div(*_in_one_dtype(x, y))


@op(method=False, shape=rules.matmul)
def matmul(x: Tensor, y: Tensor) -> Tensor:
    """`x @ y`, which unlike the function converts a real `y` to the dtype of `x`."""
    return linear.matmul.kernel(x, y if y.is_complex() else y.to(x.dtype))


_define_pair("add", arithmetic.add, torch.add, torch.add)
_define_pair("sub", arithmetic.subtract, torch.sub, lambda x, y: y.sub(x))
_define_pair("mul", arithmetic.multiply, torch.mul, torch.mul)
_define_pair("truediv", divide, torch.div, lambda x, y: y.div(x))
_define_pair("div", divide)
_define_pair("floordiv", arithmetic.floor_divide)
_define_pair("mod", arithmetic.remainder)
_define_pair("pow", exponential.pow)
_define_pair("matmul", matmul, linear.matmul.kernel)
_define_pair("and", logic.bitwise_and)
_define_pair("or", logic.bitwise_or)
_define_pair("xor", logic.bitwise_xor)
_define_pair("lshift", logic.bitwise_left_shift)
_define_pair("rshift", logic.bitwise_right_shift)
_define("__eq__", comparison.equal, None if era.FLOATS_EQUAL_WITHIN_1E_8 else comparison.is_equal)
_define("__ne__", comparison.not_equal, None if era.FLOATS_EQUAL_WITHIN_1E_8 else comparison.is_unequal)
_define("__lt__", comparison.less_than, comparison.is_less)
_define("__le__", comparison.less_equal, comparison.is_at_most)
_define("__gt__", comparison.greater_than, comparison.is_greater)
_define("__ge__", comparison.greater_equal, comparison.is_at_least)
attach("__neg__", _named(op(method=False, shape=rules.same)(rounding.neg.kernel), 1))
attach("__pos__", rounding.positive)
attach("__abs__", rounding.abs)
attach("__invert__", logic.bitwise_not)
