"""Versions of built-in and library functions for arguments that are not known until the program runs."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import tensor as ops
from ..._core import mode, nested
from ..._core.dtype import get_default_dtype
from ..._core.parameter import EagerParamBase
from ..._core.size import ElementCount
from ..._core.tensor import Tensor
from ..._ir.variable import Parameter, Variable, holds_variable
from .arrays import Array
from .expressions import used
from .flow import choose
from .handles import (
    UNKNOWN_TEXT,
    Number,
    TracedVariable,
    UnknownCount,
    compute,
    is_array,
    is_not_negative,
    is_number,
    may_be,
    narrowest,
    not_negative,
    real,
    truth,
    type_of,
    whole,
)
from .interrupts import CannotTrace, Unusable, current
from .iteration import Counted, as_counted, has_unknown_length, length_of
from .lists import TensorList, as_vector

_STAND_INS = (Variable, TensorList, Array)


def _number(value: Any) -> Any:
    return value.item() if isinstance(value, (Variable, Tensor, Array)) and not isinstance(value, Number) else value


def _range(*bounds: Any) -> Counted:
    start, stop, step = (*[0] * (len(bounds) == 1), *(whole(_number(bound)) for bound in bounds), 1)[:3]
    is_plain = not isinstance(step, Number) and step == 1
    if is_plain and not isinstance(start, Number) and start == 0:
        return Counted(lambda: _extreme(max, stop, 0), lambda at: at)
    return Counted(
        lambda: _extreme(max, stop - start if is_plain else -((start - stop) // step), 0),
        lambda at: at + start if is_plain else at * step + start,
    )


def _enumerate(iterable: Any, start: Any = 0) -> Any:
    if not has_unknown_length(iterable):
        return (
            enumerate(iterable, start)
            if isinstance(start, int)
            else ((start + at, one) for at, one in enumerate(iterable))
        )
    counted = as_counted(iterable)
    return Counted(counted.length, lambda at: (at + start, counted.item(at)))


def _zip(*iterables: Any, strict: bool = False) -> Any:
    if not any(map(has_unknown_length, iterables)):
        return zip(*iterables, strict=strict)
    if strict:
        raise CannotTrace("zip(strict=True) is given something whose length is not known yet")
    parts = list(map(as_counted, iterables))
    return Counted(
        lambda: _extreme(min, [one.length() for one in parts]), lambda at: tuple(one.item(at) for one in parts)
    )


def _reversed(sequence: Any) -> Any:
    if not has_unknown_length(sequence):
        return reversed(sequence)
    counted = as_counted(sequence)
    length = counted.length()
    return Counted(lambda: length, lambda at: counted.item(length - 1 - at))


def _extreme(plain: Callable[..., Any], *values: Any, **options: Any) -> Any:
    """`min` or `max`."""
    items = list(values[0]) if len(values) == 1 else values
    if options or not any(isinstance(item, Variable) for item in items):
        return plain(items, **options)

    def of_two(a: Any, b: Any) -> Any:
        if not (is_number(a) and is_number(b)):
            return choose(b > a if plain is max else b < a, lambda: b, lambda: a)
        if not (isinstance(a, Number) or isinstance(b, Number)):
            return plain(a, b)
        kind = float if float in (type_of(a), type_of(b)) else int
        result = compute(_maximum if plain is max else _minimum, kind, *sorted([a, b], key=_is_constant))
        may_be(result, *min(narrowest(a, 0), narrowest(b, 0), key=lambda found: found[0] is float))
        return not_negative(result) if (any if plain is max else all)(map(is_not_negative, (a, b))) else result

    return functools.reduce(of_two, items)


def _is_constant(number: Any) -> bool:
    return not isinstance(number, Number)


def _maximum(a: Variable, b: Any) -> Variable:
    return ops.maximum(a, b if isinstance(b, Variable) else ops.full([], b, a.dtype))


def _minimum(a: Variable, b: Any) -> Variable:
    return ops.minimum(a, b if isinstance(b, Variable) else ops.full([], b, a.dtype))


def _collected(source: Any, make: Callable[[list[Any]], Any]) -> Any:
    found: list[Any] = []
    for item in source:
        found.extend(make([item]))
    return found


def comprehension(source: Any, make: Callable[[Any], Any]) -> Any:
    """A list comprehension or generator expression, which `make` computes from what it runs over."""
    if (tracer := mode.current.tracer) is None or not has_unknown_length(source):
        return make(used(source))
    return tracer.convert(_collected, is_dynamic_code=True)(source, make)


def formatted(template: str, values: Any) -> str:
    """`template % values`."""
    return template + UNKNOWN_TEXT if holds_variable(values) else template % values


def _to_tensor(data: Any, *args: Any, **kwargs: Any) -> Any:
    if isinstance(data, Array):
        return ops.to_tensor(ops.clone(data.tensor), *args, **kwargs)
    if not isinstance(data, TensorList):
        return ops.to_tensor(data, *args, **kwargs)
    stacked = data.refuse() if data.holds_elements else ops.stack(data.array)
    is_wide = data.holds_numbers and stacked.is_floating_point() and not (args or "dtype" in kwargs)
    return ops.to_tensor(stacked.astype(get_default_dtype()) if is_wide else stacked, *args, **kwargs)


def _assign(x: Any, output: Any = None) -> Any:
    """Unlike `to_tensor`, it makes a vector of a number, and keeps 64 bits."""
    if isinstance(x, Number):
        x = x.reshape([1]) if type_of(x) is not float else ops.full([1], x, ops.assign(0.0).dtype)
    return ops.assign(x.refuse() if isinstance(x, Array) else x, output)


def _total(iterable: Any, start: Any) -> Any:
    for item in iterable:
        start = start + item
    return start


def _sum(iterable: Any, start: Any = 0) -> Any:
    assert mode.current.tracer is not None
    return mode.current.tracer.convert(_total, is_dynamic_code=True)(iterable, start)


def _pieces(x: Any, sizes: Any, axis: int) -> Any:
    pieces, start = [], 0
    for size in sizes:
        assert size >= 0
        pieces.append(x[(*[slice(None)] * (axis % x.ndim), slice(start, start + size))].clone())
        start = start + size
    assert start == x.shape[axis]
    return pieces


def split(x: Any, num_or_sections: TensorList, axis: Any = 0, name: str | None = None) -> Any:
    """Into as many pieces as a list of unknown length has sizes."""
    assert mode.current.tracer is not None
    if not (num_or_sections.holds_numbers and isinstance(axis, int)):
        num_or_sections.refuse()
    return mode.current.tracer.convert(_pieces, is_dynamic_code=True)(x, num_or_sections, axis)


def _type(value: Any, *rest: Any) -> Any:
    if isinstance(value, TensorList):
        return list
    if isinstance(value, Array):
        return np.ndarray if value.ndim else value.refuse()
    if isinstance(value, TracedVariable):
        value.check_type_is_known()
    if isinstance(value, Number):
        return ElementCount if isinstance(value, UnknownCount) else type_of(value)
    if isinstance(value, Variable):
        return list if is_array(value) else EagerParamBase if isinstance(value, Parameter) else Tensor
    return type(value, *rest)


def _isinstance(value: Any, kinds: Any) -> bool:
    """As in dynamic mode. Code that asks for a Variable knows that it may be traced, and gets that answer too."""
    if isinstance(value, Counted):
        raise CannotTrace("the type of something whose length is not known yet is asked for")
    if not isinstance(value, _STAND_INS):
        return isinstance(value, kinds)
    asks_for_variable = any(issubclass(one, Variable) and isinstance(value, one) for one in nested.find(type, kinds))
    return asks_for_variable or issubclass(_type(value), kinds)


def class_of(value: Any) -> type:
    """`value.__class__`."""
    return _type(value) if isinstance(value, _STAND_INS) else used(value).__class__


def _getattr(value: Any, name: str, *default: Any) -> Any:
    is_missing = default and isinstance(value, _STAND_INS) and not _hasattr(value, name)
    return default[0] if is_missing else getattr(value, used(name), *default)


def _id(value: Any) -> int:
    if isinstance(value, Variable) and (site := current().memory.site_of(value)) is not None:
        raise CannotTrace("which tensor this is depends on another tensor", site)
    return id(value)


def _hasattr(value: Any, name: str) -> bool:
    if isinstance(value, _STAND_INS):
        return hasattr(_type(value), name) or (issubclass(_type(value), Tensor) and hasattr(value, name))
    if type(found := getattr(value, name, None)) is Unusable:
        found.refuse()
    return hasattr(value, name)


def _of_floats(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda value: compute(function, float, _number(value))


def _log(value: Any, *base: Any) -> Any:
    logarithms = [
        compute(ops.log, float, one) if isinstance(one, Number) else math.log(one)
        for one in map(_number, (value, *base))
    ]
    return functools.reduce(operator.truediv, logarithms)


def _for_numbers(plain: Callable[..., Any], symbolic: Callable[..., Any]) -> Callable[..., Any]:
    """NumPy's function on one Number, or on a list of numbers. Of a tensor it would make an array."""

    def call(*args: Any, **kwargs: Any) -> Any:
        values = args[0] if isinstance(args[0], (list, tuple)) else args
        return plain(*args, **kwargs) if kwargs or not all(map(is_number, values)) else symbolic(*args)

    return call


def _of_array(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        def array(value: Any) -> Any:
            if not isinstance(value, TensorList):
                return list(map(as_vector, value)) if function is ops.concat and isinstance(value, list) else value
            return (
                value if value.holds_numbers or (value.holds_elements and function is not ops.concat) else value.array
            )

        for value in nested.find(Unusable, [*map(array, args), *map(array, kwargs.values())]):
            value.refuse()
        return function(*map(array, args), **{key: array(value) for key, value in kwargs.items()})

    return call


_OF_FLOATS = {name: _of_floats(getattr(ops, name)) for name in "sqrt exp log2 log10 sin cos tanh".split()}
_OF_NUMPY: dict[Any, Callable[..., Any]] = {
    **{getattr(np, name): function for name, function in _OF_FLOATS.items()},
    np.log: _log,
    np.ceil: lambda value: real(math.ceil(value)),
    np.floor: lambda value: real(math.floor(value)),
    np.abs: abs,
    np.prod: math.prod,
    np.sum: sum,
    np.max: functools.partial(_extreme, max),
    np.min: functools.partial(_extreme, min),
    np.maximum: functools.partial(_extreme, max),
    np.minimum: functools.partial(_extreme, min),
}

# Each is called when a stand-in is among the arguments, or in a list that is one of them.
SUBSTITUTES: dict[Any, Callable[..., Any]] = {
    range: _range,
    enumerate: _enumerate,
    zip: _zip,
    reversed: _reversed,
    len: length_of,
    list: lambda source: comprehension(source, list),
    int: lambda value: whole(_number(value)),
    float: lambda value: real(_number(value)),
    bool: truth,
    min: functools.partial(_extreme, min),
    max: functools.partial(_extreme, max),
    sum: _sum,
    type: _type,
    isinstance: _isinstance,
    getattr: _getattr,
    id: _id,
    ops.assign: _assign,
    ops.to_tensor: _to_tensor,
    ops.is_tensor: lambda x: _isinstance(x, Tensor),
    np.isscalar: is_number,
    math.ceil: lambda value: _number(value).__ceil__(),
    math.floor: lambda value: _number(value).__floor__(),
    math.pow: lambda base, exponent: real(_number(base)) ** _number(exponent),
    math.log: _log,
    **{getattr(math, name): function for name, function in _OF_FLOATS.items()},
    **{plain: _for_numbers(plain, symbolic) for plain, symbolic in _OF_NUMPY.items()},
    **{function: _of_array(function) for function in (ops.concat, ops.stack)},
}
# These are called whatever the arguments are.
ALWAYS: dict[Any, Callable[..., Any]] = {hasattr: _hasattr, min: SUBSTITUTES[min], max: SUBSTITUTES[max]}
