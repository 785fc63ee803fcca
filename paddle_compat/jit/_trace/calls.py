"""The expressions of rewritten code: calls, iteration and logic that also take Variables."""

from __future__ import annotations

import dataclasses
import functools
import inspect
import math
import sys
import types
from collections.abc import Callable
from typing import Any

import torch

from ... import tensor as ops
from ..._core import errors
from ..._core.dtype import VarType
from ..._core.tensor import Tensor
from ..._ir.record import holds_variable
from ..._ir.variable import Variable
from ...nn import Layer
from . import rewriting
from .flow import UNDEFINED, Branch, Loop, choose, condition

__all__ = ["UNDEFINED", "Branch", "Loop", "choose"]

_UNROLLED_ROUNDS = 64
_LIBRARIES = {*sys.stdlib_module_names, "numpy", "torch"}
_ignored: set[str] = set()


def leave_as_it_is(module: str) -> None:
    """Never rewrite the functions of the module with this name."""
    _ignored.add(module)


def _is_ignored(function: types.FunctionType) -> bool:
    module = function.__globals__.get("__name__", "")
    if module.partition(".")[0] in _LIBRARIES or not errors.is_model_code(module):
        return True
    return any(f"{module}.".startswith(f"{name}.") for name in _ignored)


def convert(function: Any) -> Any:
    """What to call in the place of `function`."""
    if hasattr(type(function), "dygraph_function"):  # What `to_static` made.
        return convert(function.dygraph_function)
    if isinstance(function, types.MethodType):
        return types.MethodType(convert(function.__func__), function.__self__)
    if isinstance(function, types.FunctionType):
        return function if _is_ignored(function) else rewriting.rewrite(function, sys.modules[__name__])
    if isinstance(function, (types.BuiltinFunctionType, type)):
        return _BUILTINS.get(function, function) if function.__module__ in ("builtins", "math") else function
    call = inspect.getattr_static(type(function), "__call__", None)
    is_users = isinstance(call, types.FunctionType) and not isinstance(function, (Layer, functools.partial))
    return convert(function.__call__) if is_users else function


def both(first: Any, second: Callable[[], Any]) -> Any:
    """`first and second()`."""
    return _logic(ops.logical_and, first, second()) if isinstance(first, Variable) else first and second()


def either(first: Any, second: Callable[[], Any]) -> Any:
    """`first or second()`."""
    return _logic(ops.logical_or, first, second()) if isinstance(first, Variable) else first or second()


def _logic(combine: Callable[..., Variable], first: Variable, second: Any) -> Any:
    if not all(isinstance(one, bool) or getattr(one, "_dtype", None) is torch.bool for one in (first, second)):
        # The result is one of the operands, not their truth.
        return choose(first, *[lambda: second, lambda: first][:: 1 if combine is ops.logical_and else -1])
    return combine(condition(first), condition(second) if isinstance(second, Variable) else ops.to_tensor(second))


def negated(value: Any) -> Any:
    """`not value`."""
    return ops.logical_not(condition(value)) if isinstance(value, Variable) else not value


def _are_symbolic_lists(first: Any, second: Any) -> bool:
    are_alike = any(isinstance(first, kind) and isinstance(second, kind) for kind in (list, tuple))
    return are_alike and holds_variable((first, second))


def same(first: Any, second: Any) -> Any:
    """`first == second`. Shapes are lists, and those that hold unknown sizes are equal on a condition."""
    if not _are_symbolic_lists(first, second):
        return first == second
    answers = [one is other or same(one, other) for one, other in zip(first, second)]
    if len(first) != len(second) or not all(isinstance(answer, Variable) or answer for answer in answers):
        return False
    unknown = [condition(answer) for answer in answers if isinstance(answer, Variable)]
    return functools.reduce(ops.logical_and, unknown) if unknown else True


def different(first: Any, second: Any) -> Any:
    """`first != second`."""
    return negated(same(first, second)) if _are_symbolic_lists(first, second) else first != second


def assumed(test: Any) -> Any:
    """The test of an `assert`. One on a tensor changes no result, and is left out of the program."""
    return isinstance(test, Variable) or test


@dataclasses.dataclass
class _Counted:
    """A sequence whose length is a Variable."""

    length: Any
    item: Callable[[Any], Any]


def _length(value: Any) -> Any:
    if not isinstance(value, Variable):
        return value.length if isinstance(value, _Counted) else len(value)
    if value.type is VarType.DENSE_TENSOR_ARRAY:
        return ops.array_length(value).reshape([])
    return value._sizes[0] if value._sizes[0] >= 0 else ops.shape(value)[0]


def _as_counted(source: Any) -> _Counted | None:
    if isinstance(source, Variable) and isinstance(length := _length(source), Variable):
        is_array = source.type is VarType.DENSE_TENSOR_ARRAY
        return _Counted(length, lambda at: ops.array_read(source, at) if is_array else source.__getitem__(at))
    return source if isinstance(source, _Counted) else None


class Items:
    """What a `for` loop runs over."""

    def __init__(self, source: Any) -> None:
        self._source, self._counted = source, _as_counted(source)
        self._iterator = iter(()) if self._counted else iter(source)

    def has(self, position: Any, ended: Any) -> Any:
        """Whether there is another round."""
        source = self._source
        if isinstance(ended, Variable) and isinstance(source, range) and len(source) > _UNROLLED_ROUNDS:
            self._counted = _Counted(len(source), lambda at: at * source.step + source.start)
        if self._counted:
            return both(negated(ended), lambda: position < self._counted.length)  # type: ignore[union-attr]
        if ended is True:
            return False
        self._item = next(self._iterator, self)
        return self._item is not self

    def get(self, position: Any) -> Any:
        """This round's item."""
        return self._counted.item(position) if self._counted else self._item


def _range(*bounds: Any) -> Any:
    start, stop, step = (*[0] * (len(bounds) == 1), *map(_integer, bounds), 1)[:3]
    return _Counted(-((start - stop) // step), lambda at: at * step + start)


def _enumerate(iterable: Any, start: int = 0) -> Any:
    counted = _as_counted(iterable)
    return (
        _Counted(counted.length, lambda at: (at + start, counted.item(at))) if counted else enumerate(iterable, start)
    )


def _integer(value: Any) -> Any:
    return value.reshape([]).astype("int64") if isinstance(value, Variable) else value


def _extreme(pairwise: Callable[..., Variable], *values: Any) -> Variable:
    tensors = [value.reshape([]) if isinstance(value, Variable) else ops.to_tensor(value) for value in values]
    kind = next((tensor.dtype for tensor in tensors if tensor.is_floating_point()), "int64")
    return functools.reduce(pairwise, [tensor.astype(kind) for tensor in tensors])


def _isinstance(value: Any, kinds: Any) -> bool:
    return isinstance(value, kinds) or (isinstance(value, Variable) and issubclass(Tensor, kinds))


def _for_variables(plain: Callable[..., Any], symbolic: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        return (symbolic if any(isinstance(value, (Variable, _Counted)) for value in args) else plain)(*args, **kwargs)

    return call


_SYMBOLIC: dict[Any, Callable[..., Any]] = {
    range: _range,
    enumerate: _enumerate,
    len: _length,
    int: _integer,
    float: lambda value: value.reshape([]).astype("float32"),
    bool: condition,
    min: functools.partial(_extreme, ops.minimum),
    max: functools.partial(_extreme, ops.maximum),
    isinstance: _isinstance,
    math.ceil: lambda value: _integer(value.astype("float64").ceil()),
    math.floor: lambda value: _integer(value.astype("float64").floor()),
    math.sqrt: lambda value: value.reshape([]).astype("float32").sqrt(),
}
_BUILTINS = {plain: _for_variables(plain, symbolic) for plain, symbolic in _SYMBOLIC.items()}
