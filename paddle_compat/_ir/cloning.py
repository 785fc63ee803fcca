"""`Program.clone`."""

from __future__ import annotations

import copy
import dataclasses
import inspect
from typing import Any

from .._core import nested
from .plan import Body
from .program import Block, Instruction, Program
from .variable import Variable


def _for_inference(instruction: Instruction) -> Instruction:
    """An op that acts differently in training has a parameter named `training`."""
    parameters = list(inspect.signature(instruction.function).parameters)
    if "training" not in parameters:
        return instruction
    at, args = parameters.index("training"), instruction.args
    if at < len(args):
        return dataclasses.replace(instruction, args=(*args[:at], False, *args[at + 1 :]), has_effects=False)
    return dataclasses.replace(instruction, kwargs={**instruction.kwargs, "training": False}, has_effects=False)


def clone(program: Program, for_test: bool) -> Program:
    """A Program with its own blocks, variables and ops. The names stay, so both share their values in a scope."""
    twin = copy.copy(program)
    twin._plans = {}
    twin.blocks = [Block(twin, block.idx, block.parent_idx) for block in program.blocks]
    copies: dict[Variable, Variable] = {}
    for variable in program.list_vars():
        new = copies[variable] = copy.copy(variable)
        new.block, new._instruction = twin.block(variable.block.idx), None
        new.block.vars[new.name] = new

    def own(item: Any) -> Variable | Body:
        if isinstance(item, Body):
            return dataclasses.replace(item, block=twin.block(item.block.idx))
        return copies.get(item, item)

    # Paddle drops nothing from a program without gradients, so such a clone still moves a decay's counter on.
    prunes = for_test and any(one.role == "backward" for block in program.blocks for one in block.instructions)
    for block in program.blocks:
        kept = _without_training(block.instructions) if prunes else block.instructions
        for instruction in kept:
            parts = (instruction.args, instruction.kwargs, list(instruction.outputs))
            args, kwargs, outputs = nested.replace((Variable, Body), own, parts)
            instruction = dataclasses.replace(instruction, args=args, kwargs=kwargs, outputs=outputs)
            twin.block(block.idx).add(_for_inference(instruction) if for_test else instruction)
    return twin


def _without_training(instructions: list[Instruction]) -> list[Instruction]:
    """The forward ops, and the gradients that they themselves use, as the loss of a physics model does."""
    kept, read = [], set[str]()
    for instruction in reversed(instructions):
        is_used = instruction.role == "backward" and not read.isdisjoint(instruction.output_arg_names)
        if instruction.role == "forward" or is_used:
            kept.append(instruction)
            read.update(instruction.input_arg_names)
    return kept[::-1]
