"""Describes the calls of a layer function as the one op that Paddle has for it."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence

from ..._core import nested
from ..._core.dtype import to_torch
from ..._core.nested import as_list
from ..._ir.desc import OpDesc, as_attribute
from ..._ir.program import Block, Instruction
from ..._ir.spelling import Spelling
from ..._ir.variable import Variable
from ..._optypes import PROGRAM_DESC
from ..messages import fits
from ..records import code_of
from .gradients import declare_skipped


def free_names(block: Block, result: str) -> Iterator[str]:
    """Names for an op's other variables. They take the numbers that the name of its result has left."""
    numbered = (f"{re.sub(r'[.]tmp_[0-9]+$', '', result)}.tmp_{at}" for at in itertools.count())
    return (name for name in numbered if block._find_var_recursive(name) is None)


def spelt(spelling: Spelling, calls: Sequence[Instruction], block: Block) -> list[OpDesc]:
    """The ops, or none if the type cannot take these arguments."""
    results = list(nested.find(Variable, spelling.outputs))
    if spelling.type not in PROGRAM_DESC or not all(block.has_var(result.name) for result in results):
        return []
    row, op = PROGRAM_DESC[spelling.type].row, OpDesc(None, spelling.type)
    for name, value in spelling.arguments.items():
        if name in row.inputs and all(isinstance(one, Variable) for one in as_list(value)):
            op.reads[name] = [variable.name for variable in as_list(value)]
        elif value is not None and name != "plus":
            op.attrs[name] = code_of(to_torch(value)) if name == "dtype" else as_attribute(value)
            if name not in row.attributes or not fits(row.attributes[name].kind, op.attrs[name]):
                return []
    op.writes = {slot: [variable.name for variable in as_list(held)] for slot, held in spelling.outputs.items()}
    for name in {name for call in calls for name in call.output_arg_names}.difference(op.output_arg_names()):
        block.vars.pop(name, None)
    free = free_names(block, results[0].name)
    for slot, field in row.outputs.items():
        if slot not in op.writes and not field.optional and "1.8" in field.releases:
            op.writes[slot] = [declare_skipped(block, next(free), results[0]).name]
    if spelling.type == "unstack":
        op.attrs["num"] = len(results)
    if (plus := spelling.arguments.get("plus")) is None:
        return [op]
    (result,), product = op.writes["Out"], [declare_skipped(block, next(free), results[0]).name]
    op.writes["Out"] = product
    return [
        op,
        OpDesc(None, "elementwise_add", {"X": product, "Y": [plus[0].name]}, {"Out": [result]}, {"axis": plus[1]}),
    ]
