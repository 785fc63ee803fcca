"""Turns a call of any function on Tensors into an op of the current Program."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._core import mode, names, nested
from .._core.tensor import Tensor
from .infer import infer
from .program import Block, Instruction, default_main_program
from .variable import Variable


def holds_variable(value: Any) -> bool:
    """Whether there is a Variable anywhere in nested arguments."""
    return next(nested.find(Variable, value), None) is not None


def record(
    op_type: str,
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    *,
    into: Any = None,
    differentiable: bool = True,
    shape_rule: Callable[..., Any] | None = None,
    block: Block | None = None,
) -> Any:
    """Append the call to the current block, and return its result with a Variable for each Tensor.

    `into` names existing Variables to write instead of new ones.
    """
    if (tracer := mode.current.tracer) is not None and block is None:
        return tracer.record(
            op_type, function, args, kwargs, into, differentiable=differentiable, shape_rule=shape_rule
        )
    # Copy the containers: a script may go on changing a list that it passed.
    args, kwargs = nested.replace(Variable, lambda variable: variable, (args, kwargs))
    result, examples = infer(function, args, kwargs, shape_rule)
    if not examples:
        return result  # A plain Python answer, such as a rank.
    block = block or default_main_program().current_block()
    if into is None:
        stem = names.generate(op_type)
        outputs = [Variable(block, name=f"{stem}.tmp_{index}") for index in range(len(examples))]
    else:
        outputs = list(nested.find(Variable, into))
        if len(outputs) != len(examples):
            raise TypeError(f"{op_type} writes {len(examples)} Variables, but was given {len(outputs)} to write to")
    instruction = block.add(Instruction(op_type, function, args, kwargs, outputs))
    stops = not differentiable or all(variable.stop_gradient for variable in instruction.inputs)
    sequences = next((variable for variable in instruction.inputs if variable.lod_level), None)
    for variable, (sizes, seen) in zip(outputs, examples):
        variable._sizes, variable._dtype, variable._examples = sizes, seen[0].dtype, seen
        if sequences is not None and sizes[:1] in ((-1,), sequences._sizes[:1]):
            variable.lod_level = sequences.lod_level
        if into is not None:
            variable._examples = None  # It has more than one value now.
        if not variable.persistable:
            variable._inherits_stop = stops
    remaining = iter(outputs)
    return nested.replace(Tensor, lambda _: next(remaining), result)
