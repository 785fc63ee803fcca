"""Describes a recorded call as Paddle's ops."""

from __future__ import annotations

import copy
import functools
from collections.abc import Iterator, Sequence
from typing import Any

from ... import tensor as ops
from ..._core import mode, names, nested
from ..._ir import control
from ..._ir.backward import GradientInstruction
from ..._ir.desc import OpDesc
from ..._ir.plan import Body
from ..._ir.program import Block, Instruction, Program, program_guard
from ..._ir.proving import with_proved_sizes
from ..._ir.variable import Variable
from .. import opaque
from ..writing.graph import Dialect, Refusal
from ..writing.program_desc import lowered
from . import control_flow, gradients, recurrence
from .new_ops import complete
from .spellings import free_names, spelt


class Describer:
    """Describes the instructions of one block."""

    def __init__(self, block: Block) -> None:
        self.block, self.dialect = block, Dialect.FLUID if block.program._is_fluid else Dialect.PROGRAM_DESC

    @functools.cached_property
    def _proved(self) -> dict[Instruction, Instruction]:
        """Each instruction, on variables whose known sizes hold in every run."""
        edited = [block.desc for block in self.block.program.blocks if block.desc.is_edited]
        for desc in edited:  # Compiling would ask for these very ops.
            desc.is_edited = False
        try:
            outermost = self.block.program.global_block()
            return dict(_side_by_side(outermost.instructions, with_proved_sizes(outermost)))
        finally:
            for desc in edited:
                desc.is_edited = True

    def describe(self, calls: Sequence[Instruction], earlier: Sequence[OpDesc]) -> list[OpDesc]:
        """The ops that do what these calls do after the `earlier` ops. Their other variables are declared."""
        if (spelling := calls[-1].spelling) is not None and (found := spelt(spelling, calls, self.block)):
            return self._completed(found, calls[-1])
        return [op for call in calls for op in self._describe(call, earlier)]

    def _completed(self, found: Sequence[OpDesc], call: Instruction) -> list[OpDesc]:
        return [complete(op, call.role, self.dialect.release, call.name_scope, call.device) for op in found]

    def _describe(self, instruction: Instruction, earlier: Sequence[OpDesc]) -> list[OpDesc]:
        if instruction.desc is not None:
            return [instruction.desc]
        block, scratch = self.block, Program().global_block()
        scratch.program._is_fluid = block.program._is_fluid
        try:
            if isinstance(instruction, GradientInstruction):
                found = gradients.describe(instruction, block, earlier, self.dialect.release)
            elif instruction.function in (control.run_branch, control.run_loop):
                found = control_flow.describe(instruction, block)
            elif instruction.function in recurrence.LOOPS:
                found = recurrence.describe(instruction, block)
            else:
                proved = self._proved.get(instruction, instruction)
                found = _decomposed(proved, scratch) if proved.decomposition else lowered(proved, scratch, self.dialect)
                _declare_others(found, scratch, instruction, block)
        except (Refusal, NotImplementedError) as refusal:
            found = [opaque.op_for(instruction, str(refusal))]
        return self._completed(found, instruction)


def _side_by_side(
    own: Sequence[Instruction], proved: Sequence[Instruction]
) -> Iterator[tuple[Instruction, Instruction]]:
    for pair in zip(own, proved, strict=True):
        yield pair
        for bodies in zip(*(nested.find(Body, one.args) for one in pair)):
            yield from _side_by_side(*(body.block.instructions for body in bodies))


def _decomposed(instruction: Instruction, scratch: Block) -> list[OpDesc]:
    def stand_in(variable: Variable) -> Variable:
        if variable.name not in scratch.vars:
            twin = scratch.vars[variable.name] = copy.copy(variable)
            twin.block, twin._instruction, twin._proof = scratch, None, None
        return scratch.vars[variable.name]

    assert instruction.decomposition is not None
    args, kwargs, outputs = nested.replace(
        Variable, stand_in, (instruction.args, instruction.kwargs, instruction.outputs)
    )
    with mode.using(static=True), mode.unchecked(), program_guard(scratch.program, Program()), names.guard("lowered."):
        with scratch.program._role_guard(instruction.role):
            results = list(nested.find(Variable, instruction.decomposition(*args, **kwargs)))
            for result, output in zip(results, outputs, strict=True):
                if result.name.startswith("lowered.") and sum(result is one for one in results) == 1:
                    _write_directly(result, output)
                elif result is not output:
                    ops.assign(result, output)
        found = scratch.desc.ops()
    if refused := next(filter(opaque.is_opaque, found), None):
        raise Refusal(refused.attrs["reason"])
    return [op.copy(None) for op in found]


def _write_directly(result: Variable, output: Variable) -> None:
    """Have the last op write the output, if the result is that op's. Otherwise copy it there."""
    # Looking at the ops goes through the whole block, so it is done only where there is hope.
    if any(result.name in call.output_arg_names for call in result.block.desc.instructions[-1:]):
        last = result.block.desc.ops()[-1]
        if result.name in last.output_arg_names() and result.name not in last.input_arg_names():
            last.writes = nested.replace(str, lambda name: output.name if name == result.name else name, last.writes)
            return
    ops.assign(result, output)


def _declare_others(found: Sequence[OpDesc], scratch: Block, instruction: Instruction, block: Block) -> None:
    """Move the variables that only these ops use to the block. They take the numbers that the result's name left."""
    own = {*instruction.input_arg_names, *instruction.output_arg_names}
    free = free_names(block, next(iter(instruction.output_arg_names), instruction.type))
    renamed: dict[str, Any] = {}
    for name in (name for op in found for name in (*op.input_arg_names(), *op.output_arg_names())):
        if name not in own and name not in renamed:
            renamed[name] = next(free)
            gradients.declare_skipped(block, renamed[name], scratch.vars[name])
    for op in found:
        op.reads, op.writes = nested.replace(str, lambda name: renamed.get(name, name), (op.reads, op.writes))
