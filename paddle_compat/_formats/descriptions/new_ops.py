"""Ops that are made by their type."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import Any

from ..._core import mode, nested
from ..._core.nested import as_list
from ..._ir.desc import EMPTY, OpDesc, OpRole, VarDesc, as_attribute
from ..._ir.operator import Operator
from ..._ir.program import Block, Instruction, Program
from ..._ir.record import record
from ..._ir.variable import GRAD_SUFFIX, Variable
from ..._optypes import PROGRAM_DESC, aliasing, schema
from ..reading import gradient_ops

ROLES = {"forward": OpRole.Forward, "backward": OpRole.Backward, "optimize": OpRole.Optimize}


def default_attributes(op_type: str, release: str = schema.RELEASE) -> dict[str, Any]:
    """What Paddle gives an op of this type unless it is told otherwise."""
    fields = schema.PROGRAM_DESC.row(op_type, release).attributes.values() if op_type in schema.PROGRAM_DESC else ()
    own = (field for field in fields if field.default is not None and release in field.releases)
    # From 2.4 on, hints are no part of an op.
    return {one.name: copy.copy(one.default) for one in own if not one.hint or release == "1.8"}


def complete(op: OpDesc, role: str, release: str, name_scope: str = "/", device: str = "") -> OpDesc:
    """Give the op every slot and attribute that Paddle would."""
    labels = {"op_role": int(ROLES[role]), "op_role_var": [], "op_namescope": name_scope, "op_device": device}
    op.attrs = {**labels, **default_attributes(op.op_type, release), **op.attrs}
    fields = schema.PROGRAM_DESC.row(op.op_type, release).inputs if op.op_type in schema.PROGRAM_DESC else {}
    op.reads = {**{name: [] for name, field in fields.items() if release in field.releases}, **op.reads}
    return op


def release_of(block: Block) -> str:
    """The release whose op types the block's program is described with."""
    return "1.8" if block.program._is_fluid else "2.6"


def new_op(block: Block, op_type: str, inputs: Any = None, outputs: Any = None, attrs: Any = None) -> OpDesc:
    """An op for this block, from slots that hold Variables or their names."""

    def names(slots: Mapping[str, Any] | None) -> dict[str, list[str]]:
        return {
            slot: [as_attribute(getattr(one, "name", one)) for one in as_list(held)]
            for slot, held in (slots or {}).items()
        }

    attributes = {name: as_attribute(value) for name, value in (attrs or {}).items() if value is not None}
    op = OpDesc(block.desc, op_type, names(inputs), names(outputs), attributes)
    if op_type in schema.PROGRAM_DESC:
        row = schema.PROGRAM_DESC[op_type]
        for slots, fields in ((op.reads, row.inputs), (op.writes, row.outputs)):
            for slot in list(slots):
                if slot not in fields:  # Paddle drops it.
                    del slots[slot]
                elif len(slots[slot]) > 1 and not fields[slot].is_list:
                    raise ValueError(f"{slot} of {op_type} takes one variable, but {len(slots[slot])} are given.")
    elif not gradient_ops.forward_types(op):
        PROGRAM_DESC[op_type]  # This says why it is refused.
    return complete(op, block.program._role, release_of(block))


def _is_computation(op: OpDesc) -> bool:
    """Whether the op can be recorded by itself. The others are compiled along with their block."""
    return op.op_type in schema.PROGRAM_DESC and not op.sub_blocks and op.op_type not in ("feed", "fetch")


def _record(op: OpDesc, block: Block, into: Block, differentiable: bool = True) -> Instruction:
    op_type = PROGRAM_DESC[op.op_type]
    inputs, outputs = (
        {slot: [block._var_recursive(name) for name in names if name != EMPTY] for slot, names in slots.items()}
        for slots in (op.reads, op.writes)
    )
    if op.op_type == "write_to_array":
        inputs["Out"] = outputs["Out"]
    asked = [slot for slot, targets in outputs.items() if targets]
    written = {slot: outputs[slot] for slot in asked if slot in op_type.binding(asked).outputs}
    attributes = nested.replace(VarDesc, lambda named: named.variable, op.attrs) | aliasing(op.reads, op.writes)
    named = {name: value for name, value in attributes.items() if any(True for _ in nested.find(Variable, value))}

    def run(given: Mapping[str, Any], computed: Mapping[str, Any]) -> list[Any]:
        results = op_type(given, {**attributes, **computed}, written)
        return [results[slot] for slot in written]

    record(op.op_type, run, (inputs, named), {}, into=written, differentiable=differentiable, block=into)
    return into.desc.instructions[-1]


def record_op(block: Block, op: OpDesc, differentiable: bool = True) -> Operator:
    """Put the op at the end of the block, and work out what it gives."""
    if _is_computation(op):
        instruction = _record(op, block, block, differentiable)
        instruction.desc, op.attrs["op_namescope"] = op, instruction.name_scope
        op.attrs["op_device"] = op.attrs.get("op_device") or instruction.device
    else:
        block.desc.insert(block.desc.op_size(), op)
        for name in op.writes["Out"] if op.op_type == "feed" else ():
            block.var(name).is_data = True
    operator = Operator(block, op)
    if not _is_computation(op):
        block._list_operators()
    return operator


def infer_outputs(op: OpDesc, block: Block) -> None:
    """Declare the op's outputs as they follow from its inputs."""
    if _is_computation(op):
        with mode.using(static=True):
            _record(op, block, Program().global_block())
        block.desc.edit()
    for name in op.output_arg_names() if gradient_ops.forward_types(op) else ():
        gradient, source = (block._find_var_recursive(one) for one in (name, name.partition(GRAD_SUFFIX)[0]))
        if gradient is not None and source is not None:
            gradient._declare(source._sizes, source._dtype)
