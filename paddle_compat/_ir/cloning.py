"""`Program.clone`."""

from __future__ import annotations

import copy
import dataclasses
import inspect
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from .._core import nested
from .desc import BlockDesc, OpDesc, VarDesc
from .plan import Body
from .program import Block, Instruction, Program
from .variable import Variable

Step = TypeVar("Step", Instruction, OpDesc)


def _for_inference(instruction: Instruction) -> Instruction:
    """An op that acts differently in training has a parameter named `training`."""
    parameters = list(inspect.signature(instruction.function).parameters)
    if "training" not in parameters:
        return instruction
    at, args = parameters.index("training"), instruction.args
    if at < len(args):
        return dataclasses.replace(instruction, args=(*args[:at], False, *args[at + 1 :]), has_effects=False)
    return dataclasses.replace(instruction, kwargs={**instruction.kwargs, "training": False}, has_effects=False)


def steps_of(block: Block) -> list[Any]:
    """The block's ops if it has any yet, else its instructions."""
    return block.desc.ops() if block.desc.has_ops else block.instructions


def names_of(step: Instruction | OpDesc) -> tuple[list[str], list[str]]:
    """What an instruction or an op reads, and what it writes."""
    if isinstance(step, OpDesc):
        return step.input_arg_names(), step.output_arg_names()
    return step.input_arg_names, step.output_arg_names


def keep_steps(block: Block, kept: list[Any]) -> None:
    """Leave the block with these of its `steps_of`."""
    if block.desc.has_ops:
        block.desc.keep(kept)
        block._list_operators()
    else:
        block.instructions = kept


def clone(program: Program) -> Program:
    """A Program with its own blocks, variables and ops. The names stay, so both share their values in a scope."""
    twin = copy.copy(program)
    twin._plans = {}
    twin.blocks = [Block(twin, block.idx, block.parent_idx, block.forward_block_idx) for block in program.blocks]
    steps = [(block.instructions, block.desc.ops() if block.desc.has_ops else []) for block in program.blocks]
    copies: dict[Variable, Variable] = {}
    for variable in program.list_vars():
        new = copies[variable] = copy.copy(variable)
        new.block, new._instruction = twin.block(variable.block.idx), None
        new.block.vars[new.name] = new

    def own(item: Any) -> Any:
        if isinstance(item, Body):
            return (
                dataclasses.replace(item, block=twin.block(item.block.idx)) if item.block.program is program else item
            )
        if isinstance(item, BlockDesc):
            return twin.block(item.id).desc
        return own(item.variable).desc if isinstance(item, VarDesc) else copies.get(item, item)

    for block, (instructions, ops) in zip(twin.blocks, steps):
        twins: dict[Any, Instruction] = {}
        spellings = {id(old.spelling): nested.replace(Variable, own, old.spelling) for old in instructions}
        for old in instructions:
            args, kwargs, outputs = nested.replace((Variable, Body), own, (old.args, old.kwargs, list(old.outputs)))
            desc = old.desc and _copied(old.desc, block, {}, own)
            twins[old] = block.append(dataclasses.replace(old, args=args, kwargs=kwargs, outputs=outputs, desc=desc))
            twins[old].spelling = spellings[id(old.spelling)]
        if ops:
            block.desc.adopt([_copied(op, block, twins, own) for op in ops])
    return twin


def _copied(op: OpDesc, block: Block, twins: Mapping[Any, Instruction], own: Any) -> OpDesc:
    new = op.copy(block.desc)
    new.attrs = nested.replace((BlockDesc, VarDesc), own, new.attrs)
    new.instruction, new.is_description = twins.get(op.instruction), op.is_description
    new.leading = [twins[one] for one in op.leading]
    new.opaque = op.opaque and twins.get(op.instruction, op.opaque)
    return new


def drop_training(program: Program) -> None:
    """Take out the ops that compute gradients and update parameters, and the variables that only they use."""
    # Paddle drops nothing from a program without gradients, so such a clone still moves a decay's counter on.
    if any(step.role == "backward" for block in program.blocks for step in steps_of(block)):
        before = _used_names(program)
        for block in program.blocks:
            keep_steps(block, _without_training(steps_of(block)))
        gone = before - _used_names(program)
        for block in program.blocks:
            block.vars.keep(lambda one: one.name not in gone or one.is_data)


def _used_names(program: Program) -> set[str]:
    return {name for block in program.blocks for step in steps_of(block) for names in names_of(step) for name in names}


def switch_to_inference(program: Program) -> None:
    """Put the ops that act differently in training in their other mode."""
    for block in program.blocks:
        appended = [one for one in block.desc.instructions if one.desc is not None and "is_test" in one.desc.attrs]
        ops = block.desc.ops() if block.desc.has_ops or appended else []
        for op in ops:
            if "is_test" in op.attrs and (not op.is_description or op.instruction in appended):
                op._set_attr("is_test", True)
        compiled = {op.instruction for op in ops if not op.is_description} if block.instructions else ()
        for at, instruction in enumerate(block.instructions):
            if instruction not in compiled and (new := _for_inference(instruction)) is not instruction:
                block.instructions[at] = new
                for output in new.outputs:
                    output._instruction = new


def _without_training(steps: Sequence[Step]) -> list[Step]:
    """The forward ops, and the gradients that they themselves use, as the loss of a physics model does."""
    kept, read = [], set[str]()
    for step in reversed(steps):
        inputs, outputs = names_of(step)
        if step.role == "forward" or (step.role == "backward" and not read.isdisjoint(outputs)):
            kept.append(step)
            read.update(inputs)
    return kept[::-1]
