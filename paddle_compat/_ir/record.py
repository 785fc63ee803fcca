"""Turns a call of any function on Tensors into an op of the current Program."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .._core import era, errors, mode, nested
from .composed import new_variable, outlines
from .infer import remember
from .program import Block, Instruction, default_main_program
from .result_names import result_names
from .sizes import Outline, ShapeRule
from .variable import Variable


def inherits_stop(inputs: Sequence[Variable]) -> bool:
    """Whether the results of an op on these variables have `stop_gradient`."""
    return all(variable.stop_gradient for variable in inputs) and (era.RESULTS_INHERIT_STOP_GRADIENT or not inputs)


def record(
    op_type: str,
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    *,
    into: Any = None,
    differentiable: bool = True,
    shape_rule: ShapeRule | None = None,
    block: Block | None = None,
    decomposition: Callable[..., Any] | None = None,
) -> Any:
    """Append the call to the current block, and return its result with a Variable for each Tensor.

    `into` names existing Variables to write instead of new ones.
    """
    if (cast := mode.current.cast) is not None:
        options = {"differentiable": differentiable, "shape_rule": shape_rule, "decomposition": decomposition}
        with mode.casting(None):
            args, kwargs = cast.in_program(op_type, function, args, kwargs) if into is None else (args, kwargs)
            return record(op_type, function, tuple(args), kwargs, into=into, block=block, **options)  # type: ignore[arg-type]
    if (tracer := mode.current.tracer) is not None and block is None:
        options = {"differentiable": differentiable, "shape_rule": shape_rule, "decomposition": decomposition}
        return tracer.record(op_type, function, args, kwargs, into, **options)
    # Copy the containers: a script may go on changing a list that it passed.
    args, kwargs = nested.replace(Variable, lambda variable: variable, (args, kwargs))
    block = block or default_main_program().current_block()
    result = outlines(function, (args, kwargs), block, shape_rule)
    found = list(nested.find(Outline, result))
    if not found:
        return result  # A plain Python answer, such as a rank.
    if into is None:
        while any(map(block.has_var, own := result_names(op_type, function, args, kwargs, len(found)))):
            pass  # A loaded program may have these already.
        outputs = [new_variable(block, name=name) for name in own]
    else:
        outputs = list(nested.find(Variable, into))
        if len(outputs) != len(found):
            raise TypeError(f"{op_type} writes {len(found)} Variables, but was given {len(outputs)} to write to")
    call = Instruction(
        op_type, function, args, kwargs, outputs, decomposition=decomposition, called_as=errors.called_as(op_type)
    )
    inputs = block.add(call).inputs
    stops = not differentiable or inherits_stop(inputs)
    sequences = next((variable for variable in inputs if variable.lod_level), None)
    for variable, outline in zip(outputs, found):
        remember(variable, outline)
        if sequences is not None and variable._sizes[:1] in ((-1,), sequences._sizes[:1]):
            variable.lod_level = sequences.lod_level
        if not variable.persistable:
            variable._inherits_stop = stops
    remaining = iter(outputs)
    return nested.replace(Outline, lambda _: next(remaining), result)
