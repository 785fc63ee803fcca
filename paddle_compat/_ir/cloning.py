"""`Program.clone`."""

from __future__ import annotations

import copy
import dataclasses
import inspect
from typing import Any

from .._core import nested
from .plan import Body
from .program import Block, Operator, Program
from .variable import Variable


def _for_inference(operator: Operator) -> Operator:
    """An op that acts differently in training has a parameter named `training`."""
    parameters = list(inspect.signature(operator.function).parameters)
    if "training" not in parameters:
        return operator
    at, args = parameters.index("training"), operator.args
    if at < len(args):
        return dataclasses.replace(operator, args=(*args[:at], False, *args[at + 1 :]), has_effects=False)
    return dataclasses.replace(operator, kwargs={**operator.kwargs, "training": False}, has_effects=False)


def clone(program: Program, for_test: bool) -> Program:
    """A Program with its own blocks, variables and ops. The names stay, so both share their values in a scope."""
    twin = copy.copy(program)
    twin._plans = {}
    twin.blocks = [Block(twin, block.idx, block.parent_idx) for block in program.blocks]
    copies: dict[Variable, Variable] = {}
    for variable in program.list_vars():
        new = copies[variable] = copy.copy(variable)
        new.block, new.op = twin.block(variable.block.idx), None
        new.block.vars[new.name] = new

    def own(item: Any) -> Variable | Body:
        if isinstance(item, Body):
            return dataclasses.replace(item, block=twin.block(item.block.idx))
        return copies.get(item, item)

    for block in program.blocks:
        kept = _without_training(block.ops) if for_test else block.ops
        for operator in kept:
            parts = (operator.args, operator.kwargs, list(operator.outputs))
            args, kwargs, outputs = nested.replace((Variable, Body), own, parts)
            operator = dataclasses.replace(operator, args=args, kwargs=kwargs, outputs=outputs)
            twin.block(block.idx).add(_for_inference(operator) if for_test else operator)
    return twin


def _without_training(operators: list[Operator]) -> list[Operator]:
    """The forward ops, and the gradients that they themselves use, as the loss of a physics model does."""
    kept, read = [], set[str]()
    for operator in reversed(operators):
        is_used = operator.role == "backward" and not read.isdisjoint(operator.output_arg_names)
        if operator.role == "forward" or is_used:
            kept.append(operator)
            read.update(operator.input_arg_names)
    return kept[::-1]
