"""Ops whose arguments include Numbers. A Python number sways a result's dtype less than a tensor of 64 bits would."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable
from typing import Any

import torch

from ..._core import nested
from ..._core.dtype import get_default_dtype, to_torch
from ..._core.tensor import Tensor
from ..._ir.composed import outlines
from ..._ir.sizes import Outline
from ..._ir.variable import Variable
from ..._ops.subscript import getitem, setitem
from .handles import Number, TracedVariable, cast, is_number, may_be, narrowest, type_of
from .kinds import kind_of
from .run import Run

Append = Callable[[Any, Any], Any]

# Between a tensor and a Python number, these keep the tensor's dtype unless the number is of a wider kind.
_OPERATORS = frozenset(
    """add subtract multiply divide floor_divide remainder pow equal not_equal less_than less_equal greater_than
    greater_equal bitwise_and bitwise_or bitwise_xor""".split()
)


def _may_be_number(value: Any) -> bool:
    return isinstance(value, Number) or (isinstance(value, TracedVariable) and value._may_be is not None)


def _with_number(dtype: torch.dtype, kind: type) -> torch.dtype:
    return torch.result_type(torch.empty(1, dtype=dtype), kind())


def _operator(run: Run, args: Any, append: Append) -> Variable:
    """An operator of which one side is, or may be, a Python number, and the other a tensor."""
    tensors = [one for one in args if isinstance(one, (Variable, Tensor)) and not _may_be_number(one)]
    numbers = [one for one in args if isinstance(one, Number)]
    if numbers:
        dtype = _with_number(next(kind_of(one).dtype for one in args if one is not numbers[0]), type_of(numbers[0]))
        args_cast = [cast(run.read(one), dtype) if isinstance(one, Variable) else one.astype(dtype) for one in args]
    result = append(tuple(args_cast) if numbers else args, {})
    if not tensors:
        kind, site = narrowest(*args, 0)
        return may_be(result, bool if result._dtype is torch.bool else kind, site)
    tensor = kind_of(tensors[0])
    for one in args:
        if isinstance(one, TracedVariable) and one._may_be is not None:
            own, widest = kind_of(one), dtype if numbers else torch.promote_types(tensor.dtype, one._dtype)
            is_same = result._dtype is torch.bool or _with_number(tensor.dtype, one._may_be) is widest
            if not is_same or len(own.sizes) > len(tensor.sizes):
                one.check_type_is_known()
    return result


def _takes_tensors(function: Any, args: Any, kwargs: Any) -> bool:
    """Whether a number is given where a tensor could be, so that the op would not convert it."""
    if not hasattr(function, "parameters"):
        return True
    given = {**dict(zip(function.parameters.names, args)), **kwargs}
    names = [name for name, value in given.items() if any(map(_may_be_number, nested.find(Variable, value)))]
    return any(re.search(r"Any|Operand|Tensor", function.parameters.annotations.get(name, "Any")) for name in names)


def _dtypes_in_dynamic_mode(run: Run, function: Any, arguments: Any, rule: Any, is_narrow: bool) -> list[torch.dtype]:
    def sample(one: Any) -> Any:
        if isinstance(one, Number):
            return ((is_narrow and one._may_be) or type_of(one))(1)
        return run.own(one)

    with contextlib.suppress(Exception):  # The op may not take 1 there.
        found = outlines(function, nested.replace(Variable, sample, arguments), run.program.current_block(), rule)
        return [one.dtype for one in nested.find(Outline, found)]
    return []


def with_python_numbers(run: Run, function: Any, args: Any, kwargs: Any, append: Append, rule: Any) -> Any:
    """Record a call through `append`, so that it gives what it does in dynamic mode."""
    found = list(nested.find(Variable, (args, kwargs)))
    for number in nested.find(Number, args[1]) if function in (getitem, setitem) else ():
        if type_of(number) is float:  # As `2**n` is, unless `n` is known not to be negative.
            number.check_type_is_known()
    if function in (getitem, setitem) or not any(map(_may_be_number, found)):
        return append(args, kwargs)
    if function.__name__ in _OPERATORS and len(args) == 2 and not kwargs and not all(map(is_number, args)):
        return _operator(run, args, append)
    numbers = [one for one in found if isinstance(one, Number)]
    if not numbers or not _takes_tensors(function, args, kwargs):
        return append(args, kwargs)
    wanted = _dtypes_in_dynamic_mode(run, function, (args, kwargs), rule, False)
    for number in numbers:
        if number._may_be and wanted != _dtypes_in_dynamic_mode(run, function, (args, kwargs), rule, True):
            number.check_type_is_known()

    def given(kinds: tuple[type, ...], dtype: torch.dtype) -> Any:
        return nested.replace(
            Number, lambda one: cast(run.read(one), dtype) if type_of(one) in kinds else one, (args, kwargs)
        )

    tensors = [kind_of(one).dtype for one in found if not isinstance(one, Number)]
    real = next((one for one in (*wanted, *tensors) if one.is_floating_point), to_torch(get_default_dtype()))
    try:
        result = append(*given((float,), real))
    except (TypeError, ValueError):  # As in `masked_fill(x, mask, n)`, the tensors must have one dtype.
        if not wanted:
            raise
        result = append(*given((bool, int, float), wanted[0]))
    dtypes = iter(wanted)
    return nested.replace(Variable, lambda one: cast(one, next(dtypes, one._dtype)), result)
