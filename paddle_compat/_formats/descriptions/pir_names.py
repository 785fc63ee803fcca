"""What PIR calls an op, its operands, its results and its attributes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..._ir.desc import OpDesc
from ..._optypes import schema

_STRUCTURAL = {"conditional_block": "if"}


class PirNames(NamedTuple):
    """Each dict leads from PIR's name to the op's own, in PIR's order."""

    name: str
    inputs: Mapping[str, str]
    outputs: Mapping[str, str]
    attributes: Mapping[str, str]


def _ordered(own: Iterable[str], names: Mapping[str, str], order: Iterable[str]) -> dict[str, str]:
    found = {names[name]: name for name in own if name in names}
    return {name: found[name] for name in order if name in found}


def pir_names(op: OpDesc) -> PirNames:
    """For an op of either vocabulary."""
    inputs, outputs = ([slot for slot, names in slots.items() if names] for slots in (op.reads, op.writes))
    twins = schema.PROGRAM_DESC[op.op_type].pir if op.op_type in schema.PROGRAM_DESC else {}
    for name, spelling in twins.items():
        row = schema.PIR[name]
        return PirNames(
            f"pd_op.{name}",
            _ordered(inputs, spelling.arguments, (field.name for field in row.operands)),
            _ordered(outputs, spelling.outputs, row.outputs),
            _ordered(op.attrs, spelling.arguments, row.attributes),
        )
    name = op.op_type if "." in op.op_type else f"pd_op.{_STRUCTURAL.get(op.op_type, op.op_type)}"
    for forward in () if twins or op.op_type in schema.PROGRAM_DESC else schema.forward_types().get(op.op_type, ())[:1]:
        name = f"{pir_names(OpDesc(None, forward)).name}_grad"
    return PirNames(name, *({one: one for one in own} for own in (inputs, outputs, op.attrs)))


def program_desc_type(op_type: str) -> str:
    """An op type of either vocabulary, as older code knows it."""
    name = op_type.removeprefix("pd_op.")
    twins = schema.PIR[name].program_desc if name != op_type and name in schema.PIR else ()
    return next(iter(twins), name)
