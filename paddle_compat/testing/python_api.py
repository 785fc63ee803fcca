"""Calls a case's `python_api` with the op's inputs and attributes, in the order of its kernel's parameters."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .._core import mode, nested
from .._core.dtype import VarType
from .._optypes import schema
from ..pir_utils import IrGuard
from .cases import Case, Compute

# Parameters of a public function that keep their defaults.
_UNPASSED = ("name", "dtype", "out", "output")
# The kernels that do not take what their PIR op type does.
_ORDERS = {
    "fill_constant_batch_size_like": "Input shape value dtype input_dim_idx output_dim_idx",
    "lookup_table_v2": "Ids W padding_idx",
    "reduce_prod": "X dim keep_dim",
    "rnn": "Input PreState WeightList SequenceLength dropout_prob is_bidirec input_size hidden_size num_layers mode "
    "seed is_test",
    "tril_triu": "X diagonal lower",
}
# What public functions call an attribute, where they have no parameter of the attribute's own name.
_PARAMETER_NAMES = {"dim": "axis", "axes": "axis", "keep_dim": "keepdim", "keepdims": "keepdim", "out_dtype": "dtype"}
_ABSENT = object()


def can_call(op_type: str) -> bool:
    """Whether there is a way to match the op's arguments with those of a function."""
    return op_type not in schema.PROGRAM_DESC or bool(schema.PROGRAM_DESC[op_type].pir)


def _in_kernel_order(row: schema.Row, given: Mapping[str, Any]) -> list[Any]:
    if row.name in _ORDERS:
        return [given.get(name, _ABSENT) for name in _ORDERS[row.name].split()]
    if row.name == "split" and given.get("num"):  # Its kernel then takes the number in the place of the sizes.
        given = {**given, "sections": given["num"]}
    name, spelling = next(iter(row.pir.items()))
    pir = schema.PIR[name]
    # Tensors come last in `given`, and so override the attributes that they stand for.
    values = {spelling.arguments.get(own, own): value for own, value in given.items()}
    return [values.get(one, _ABSENT) for one in pir.c_arguments.get(schema.RELEASE) or [*pir.inputs, *pir.attributes]]


def _call_by_position(function: Callable[..., Any], row: schema.Row, given: Mapping[str, Any]) -> Any:
    values = _in_kernel_order(row, given)
    parameters = [
        one for one in inspect.signature(function).parameters.values() if one.kind <= one.POSITIONAL_OR_KEYWORD
    ]
    if not parameters:
        return function([[value] for value in values if value is not _ABSENT])
    values += [given.get(one.name, _ABSENT) for one in parameters[len(values) :]]
    passed = {one.name: value for one, value in zip(parameters, values) if one.name not in _UNPASSED}
    return function(**{name: value for name, value in passed.items() if value is not _ABSENT})


def _call_by_name(function: Callable[..., Any], inputs: Mapping[str, Any], attributes: Mapping[str, Any]) -> Any:
    """For an op type of the user's own. Slots go to the parameter of their name, else to the first that is free."""
    parameters = inspect.signature(function).parameters
    arguments: dict[Any, Any] = {}
    for name, value in attributes.items():
        if (parameter := name if name in parameters else _PARAMETER_NAMES.get(name)) not in parameters:
            raise NotImplementedError(f"OpTest cannot pass the attribute {name!r} to {function.__name__}.")
        arguments[parameter] = VarType(value) if parameter == "dtype" and isinstance(value, int) else value
    arguments.update({slot.lower(): value for slot, value in inputs.items() if slot.lower() in parameters})
    others = [value for slot, value in inputs.items() if slot.lower() not in parameters]
    free = [name for name in parameters if name not in arguments]
    if len(others) > len(free):
        raise NotImplementedError(f"OpTest cannot pass all of {', '.join(inputs)} to {function.__name__}.")
    return function(**arguments, **dict(zip(free, others)))


def _result_slots(case: Case) -> list[str]:
    if case.op_type not in schema.PROGRAM_DESC:
        return list(case.outputs.slots)
    name, spelling = next(iter(schema.PROGRAM_DESC[case.op_type].pir.items()))
    own = {other: slot for slot, other in spelling.outputs.items()}
    return [own.get(output, output) for output in schema.PIR[name].outputs]


def through(function: Callable[..., Any], result_slots: Sequence[str] | None) -> Compute:
    """Compute a case with this function. `result_slots` are the outputs that it returns, if those are not all."""

    def compute(case: Case, inputs: Mapping[str, Any]) -> dict[str, Any]:
        given = {slot: held[0] if len(held) == 1 else held for slot, held in case.inputs.by_slot(inputs).items()}
        with IrGuard() if mode.current.static else contextlib.nullcontext():
            if case.op_type in schema.PROGRAM_DESC:
                result = _call_by_position(function, schema.PROGRAM_DESC[case.op_type], {**case.attributes, **given})
            else:
                result = _call_by_name(function, given, case.attributes)
        slots = result_slots or _result_slots(case)
        parts = nested.as_list(result) if len(slots) > 1 else [result]
        return case.outputs.by_name({slot: nested.as_list(part) for slot, part in zip(slots, parts)})

    return compute
