"""The rule that an op gets for nothing, where an op type's kernel is that op, or only chooses it.

Such a kernel is run backwards: called with placeholders, it shows where it puts each of the type's arguments.
"""

from __future__ import annotations

import collections
import contextlib
import dataclasses
import functools
import inspect
from collections.abc import Iterator, Mapping
from typing import Any

from ...._core.dtype import is_inexact
from ...._ir.program import Instruction
from ...._ir.variable import Variable
from ...._optypes import PIR, PROGRAM_DESC, Call
from ...._optypes.binding import Binding
from ...._optypes.schema import Row
from ..graph import Dialect, Refusal
from ..spelling import has_op
from .table import Legacy, Native, Var, cast, converted, key_of


@dataclasses.dataclass(frozen=True)
class _Placeholder:
    field: str

    def __bool__(self) -> bool:
        raise TypeError("The kernel looks at this argument")


@dataclasses.dataclass(frozen=True)
class _Template:
    """The call that a kernel makes, with placeholders for its op type's arguments."""

    row: Row
    binding: Binding
    arguments: Mapping[str, Any]


def arguments_of(call: Call | Instruction) -> dict[str, Any]:
    """A call's arguments by name, with the defaults."""
    bound = inspect.signature(getattr(call.function, "kernel", call.function)).bind(*call.args, **call.kwargs)
    bound.apply_defaults()
    return {name: value for name, value in bound.arguments.items() if name != "name"}


def _call(row: Row, binding: Binding, fields: Mapping[str, Any]) -> Call:
    return binding.kernel.call(row.name, {binding.parameters[name]: value for name, value in fields.items()})


def _templates() -> dict[Any, list[_Template]]:
    return _templates_of(len(PIR.kernels) + len(PROGRAM_DESC.kernels))


@functools.cache
def _templates_of(_count: int) -> dict[Any, list[_Template]]:
    """By the op that is called. They are made anew when there are more kernels."""
    found = collections.defaultdict(list)
    for table in (PIR, PROGRAM_DESC):
        for name, kernels in table.kernels.items():
            row = table.rows[name]
            for binding in (Binding.of(kernel, row) for kernel in kernels):
                fields = {one: _Placeholder(one) for one in (*row.inputs, *row.attributes) if one in binding.parameters}
                with contextlib.suppress(Exception):  # The kernel does more than pass its arguments on.
                    pending = _call(row, binding, fields)
                    if None not in binding.outputs:
                        found[key_of(pending.function)].append(_Template(row, binding, arguments_of(pending)))
    return found


def _matches(template: Any, given: Any, fields: dict[str, Any]) -> bool:
    if isinstance(template, _Placeholder):
        return fields.setdefault(template.field, given) is given
    if isinstance(template, dict):
        return all(_matches(part, given[name], fields) for name, part in template.items())
    if isinstance(template, (list, tuple)) and isinstance(given, (list, tuple)):
        return len(template) == len(given) and all(_matches(*pair, fields) for pair in zip(template, given))
    return template is given or not (isinstance(template, Variable) or isinstance(given, Variable) or template != given)


def _natives(function: Any, given: dict[str, Any], result: Var, dialect: Dialect) -> Iterator[Native]:
    for template in _templates().get(key_of(function), ()):
        row, fields = template.row, dict[str, Any]()
        is_written = has_op(row.name, dialect) if row.is_pir else dialect is not Dialect.PIR
        if not (is_written and _matches(template.arguments, given, fields)):
            continue
        # The kernel may choose otherwise for these values than for placeholders, as when one is None.
        again = _call(row, template.binding, fields)
        if key_of(again.function) is not key_of(function) or not _matches(arguments_of(again), given, {}):
            continue
        if any(fields.get(name, 0) is None for name in row.attributes):
            continue
        native = (Native if row.is_pir else Legacy)(row.name, **_in_one_dtype(function, row, fields, result))
        yield native.into(*filter(None, template.binding.outputs))


def _in_one_dtype(function: Any, row: Row, fields: dict[str, Any], result: Var) -> dict[str, Any]:
    """An op type computes in one dtype, where the op may promote."""
    if getattr(getattr(function, "options", None), "promote", False):
        return fields | {name: cast(fields[name], result._dtype) for name in list(row.inputs)[:2]}
    is_exact = isinstance(x := fields.get("x"), Variable) and not is_inexact(x._dtype) and len(row.inputs) == 1
    return fields | {"x": cast(x, result._dtype)} if is_exact and result._dtype.is_floating_point else fields


def is_kernel(function: Any) -> bool:
    """Whether some op type is this op."""
    return key_of(function) in _templates()


def as_op_type(call: Instruction, dialect: Dialect) -> Native:
    """The op type that this call is."""
    function, result = call.function, call.outputs[0]
    if not is_kernel(function):
        raise Refusal("this op cannot be saved")
    given = {name: converted(function, name, value) for name, value in arguments_of(call).items()}
    if (native := next(_natives(function, given, result, dialect), None)) is None:
        raise Refusal(f"{dialect.value} has no op for it with these arguments")
    return native
