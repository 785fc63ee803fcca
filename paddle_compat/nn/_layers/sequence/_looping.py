"""Loops over time whose number of steps is not known beforehand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from .... import tensor
from ...._ir import control
from ...._ir.variable import Variable
from ...._ops import tensor_array
from ....utils import flatten, map_structure, pack_sequence_as

Condition: TypeAlias = Callable[[Any, Any], Any]
Step: TypeAlias = Callable[[Any, Any], tuple[Any, Any]]


def run_loop(goes_on: Condition, step: Step, carried: Any) -> tuple[Any, Any]:
    """Repeat `outputs, carried = step(time, carried)` for as long as `goes_on(time, carried)` holds.

    Gives the outputs, stacked along a new first axis, and what was carried last. Both may be nests.
    """
    time, steps = tensor.zeros([1], "int64"), []
    while goes_on(time, carried):
        outputs, carried = step(time, carried)
        steps.append(outputs)
        time = time + 1
    if not steps:
        raise ValueError("There is nothing to decode: all samples are finished before the first step.")
    return map_structure(lambda *each: tensor.stack(each), *steps), carried


def record_loop(goes_on: Condition, step: Step, carried: Any) -> tuple[Any, Any]:
    """`run_loop`, as one op of a static graph."""
    start = tensor.zeros([1], "int64"), map_structure(_as_variable, carried)
    condition = goes_on(*start)
    with control.sub_block() as block:
        time, now = inside = map_structure(lambda leaf: control.declare_like(leaf, "loop_var"), start)
        outputs, carried = step(time, now)
        program, own = block.program, block.idx
        program.current_block_idx = block.parent_idx  # The arrays outlive the loop.
        arrays = map_structure(lambda output: tensor_array.create_array(output.dtype), outputs)
        program.current_block_idx = own
        map_structure(lambda output, array: tensor_array.array_write(output, time, array), outputs, arrays)
        following = time + 1, carried
        next_condition = goes_on(*following)
    _, *last = control.add_loop(condition, block, next_condition, *map(flatten, (start, inside, following)))
    stacked = map_structure(lambda array: tensor_array.tensor_array_to_tensor(array, 0, use_stack=True)[0], arrays)
    return stacked, pack_sequence_as(carried, last)


def _as_variable(value: Any) -> Any:
    return value if isinstance(value, Variable) else tensor.to_tensor(value)
