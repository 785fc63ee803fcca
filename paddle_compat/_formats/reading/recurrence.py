"""The op type `recurrent`, which StaticRNN saves as."""

from __future__ import annotations

from collections.abc import Callable

from ..._core import errors
from ..._ir import control
from ..._ir.desc import OpDesc
from ..._ir.program import Block, Instruction
from ..._ir.variable import Variable
from ..._ops.lod import loops


def instruction_of(op: OpDesc, block: Block, outer: Callable[[str], Variable]) -> Instruction:
    """In the op's block, one step of an input or output has the name of the whole."""
    if op.attrs.get("reverse"):
        raise errors.unimplemented("The op type recurrent does not take the attribute reverse here.")
    inputs, outputs = op.reads["inputs"], op.writes["outputs"]
    given = [block.var(name) for name in (*inputs, *op.attrs.get("ex_states", ()))]
    results = [block.var(name) for name in (*outputs, *op.attrs.get("states", ()))]
    written, read = control.outer_variables([block], results)
    body = control.as_body(block, [*given, *written, *read], [*results, *written])
    args = body, written, read, list(map(outer, inputs)), list(map(outer, op.reads.get("initial_states", ())))
    has_effects = any(instruction.has_effects for instruction in block.instructions)
    return Instruction(op.op_type, loops.recurrent, args, {}, [*map(outer, outputs), *written], has_effects)
