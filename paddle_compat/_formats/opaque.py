"""Ops that stand for a call which Paddle's op types cannot express, such as one of a Python function.

Like Paddle's `py_func`, such an op holds a number for the call, and so runs only in the process that made it.
"""

from __future__ import annotations

import dataclasses
import uuid
import weakref
from collections.abc import Sequence

from .._core import errors, nested
from .._ir.desc import OpDesc
from .._ir.program import Instruction
from .._ir.variable import Variable

_PREFIX = "paddle_compat."
_calls: weakref.WeakValueDictionary[str, Instruction] = weakref.WeakValueDictionary()


def op_for(instruction: Instruction, reason: str) -> OpDesc:
    """The op that stands for this call."""
    _calls[number := uuid.uuid4().hex] = instruction
    slots = {"X": instruction.input_arg_names}, {"Out": instruction.output_arg_names}
    op = OpDesc(None, _PREFIX + instruction.type, *slots, {"call": number, "reason": reason})
    op.opaque = instruction
    return op


def is_opaque(op: OpDesc) -> bool:
    """Whether the op stands for such a call."""
    return op.op_type.startswith(_PREFIX)


def instruction_of(op: OpDesc, inputs: Sequence[Variable], outputs: Sequence[Variable]) -> Instruction:
    """The op's call, on these variables."""
    if (call := op.opaque or _calls.get(op.attrs["call"])) is None:
        raise errors.unimplemented(
            f"The op {op.op_type} runs only in the process that built it, since it is none of Paddle's "
            f"({op.attrs['reason']}).",
            "Build the program again with its script, and load the values into it.",
        )
    op.opaque, remaining = call, iter(inputs)
    if len(inputs) != len(call.inputs) or len(outputs) != len(call.outputs):
        raise errors.invalid_argument(f"The op {op.op_type} cannot take another number of inputs or outputs.")
    args, kwargs = nested.replace(Variable, lambda _: next(remaining), (call.args, call.kwargs))
    return dataclasses.replace(call, args=args, kwargs=kwargs, outputs=outputs)
