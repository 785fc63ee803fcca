"""Describes a recorded branch or loop. Paddle's have no results: their blocks write to variables from outside."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import torch

from ..._core import nested
from ..._core.dtype import VarType
from ..._ir import control
from ..._ir.desc import OpDesc
from ..._ir.plan import Body
from ..._ir.program import Block, Instruction
from ..._ir.variable import Variable
from ..records import code_of
from .gradients import declare_skipped
from .new_ops import complete, release_of


def assignments(sources: Iterable[str], targets: Iterable[str]) -> list[OpDesc]:
    pairs = zip(sources, targets, strict=True)
    return [OpDesc(None, "assign", {"X": [source]}, {"Out": [target]}) for source, target in pairs if source != target]


class Describer:
    def __init__(self, instruction: Instruction, block: Block) -> None:
        self.instruction, self.block = instruction, block
        self._body = next(nested.find(Body, instruction.args))

    def fresh(self, like: Variable, **changes: Any) -> str:
        taken = {variable.name for variable in self.block.program.list_vars()}
        stem = f"{self.instruction.type}_block_{self._body.block.idx}"
        name = next(name for at in itertools.count() if (name := f"{stem}.tmp_{at}") not in taken)
        vars(declare_skipped(self.block, name, like)).update(changes)
        return name

    def frame(self, inner: Block, first: Sequence[OpDesc], last: Sequence[OpDesc]) -> tuple[list[str], list[str]]:
        """Give a block these ops before and after its own. Returns the outer variables that it reads, and writes."""
        for op in (*first, *last):
            complete(op, self.instruction.role, release_of(inner)).owner, op.is_description = inner.desc, True
        own = [op for op in inner.desc.ops() if op.instruction is not None or not op.is_description]
        inner.desc.ops()[:] = listed = [*first, *own, *last]
        inner._list_operators()
        read = dict.fromkeys(name for op in listed for name in op.input_arg_names() if name not in inner.vars)
        written = dict.fromkeys(name for op in listed for name in op.output_arg_names() if name not in inner.vars)
        return list(read), list(written)

    def holder(self, op_type: str, test: str, body: Body, first: Sequence[OpDesc], last: Sequence[OpDesc]) -> OpDesc:
        """The op that runs a block, which gets these ops before and after its own."""
        inner = body.block
        read, written = self.frame(inner, first, last)
        scopes = [self.fresh(self.block._var_recursive(test), type=VarType.STEP_SCOPES)]
        if op_type == "while":
            inputs = {"Condition": [test], "X": list(dict.fromkeys([*read, *written]))}
            return OpDesc(None, op_type, inputs, {"Out": written, "StepScopes": scopes}, {"sub_block": inner.desc})
        attributes = {"sub_block": inner.desc, "is_scalar_condition": True}
        return OpDesc(None, op_type, {"Cond": [test], "Input": read}, {"Out": written, "Scope": scopes}, attributes)

    def branch(self, test: Variable, if_true: Body, if_false: Body, _: Any) -> list[OpDesc]:
        # The outputs end with the outer variables that the blocks write by themselves.
        chosen = [one for one, own in zip(self.instruction.outputs, if_true.outputs) if one.name != own]
        found: list[OpDesc] = []
        tests, sides = [test.name], []
        if chosen or if_false.block.instructions:
            tests.append(self.fresh(test))
            found.append(OpDesc(None, "logical_not", {"X": tests[:1]}, {"Out": tests[1:]}))
        for own_test, body in zip(tests, (if_true, if_false)):
            sides.append([self.fresh(output) for output in chosen])
            last = assignments(body.outputs[: len(chosen)], sides[-1])
            found.append(self.holder("conditional_block", own_test, body, [], last))
        if chosen:
            mask = [self.fresh(test, _dtype=torch.int32)]
            dtypes = {"in_dtype": code_of(test._dtype), "out_dtype": code_of(torch.int32)}
            found.append(OpDesc(None, "cast", {"X": tests[:1]}, {"Out": mask}, dtypes))
            for output, first, second in zip(chosen, *sides):
                found.append(OpDesc(None, "select_input", {"X": [second, first], "Mask": mask}, {"Out": [output.name]}))
        return found

    def loop(self, test: Variable, body: Body, carried: Sequence[Variable], _: Any) -> list[OpDesc]:
        outputs = self.instruction.output_arg_names
        state = list(outputs)
        for at, (name, following) in enumerate(zip(body.inputs[: len(state)], body.outputs[1:])):
            # What the block changes in place, as it does an array, is not copied in each round.
            if name == following and body.block._find_var_recursive(name) is not None:
                state[at] = name
                if (variable := body.block.vars.pop(name, None)) is not None:
                    variable.block, self.block.vars[name] = self.block, variable
        own_test = test.name if body.outputs[0] == test.name else self.fresh(test)
        before = assignments([test.name, *(one.name for one in carried)], [own_test, *state])
        first = assignments(state, body.inputs[: len(state)])
        loop = self.holder("while", own_test, body, first, assignments(body.outputs, [own_test, *state]))
        return [*before, loop, *assignments(state, outputs)]


def describe(instruction: Instruction, block: Block) -> list[OpDesc]:
    """The ops for a branch or a loop."""
    describer = Describer(instruction, block)
    return (describer.branch if instruction.function is control.run_branch else describer.loop)(*instruction.args)
