"""Loops over time whose number of steps is not known beforehand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from .... import tensor
from ...._core import mode
from ...._ir import control
from ...._ir.program import default_main_program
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


class _Outputs:
    """Collects each round's outputs in arrays, which are made outside the loop."""

    def __init__(self) -> None:
        self._outer, self._arrays = default_main_program().current_block(), None

    def write(self, time: Any, outputs: Any) -> None:
        if self._arrays is None:
            with control.inside(self._outer):
                self._arrays = map_structure(lambda output: tensor_array.create_array(output.dtype), outputs)
        map_structure(lambda output, array: tensor_array.array_write(output, time, array), outputs, self._arrays)

    def stacked(self) -> Any:
        return map_structure(lambda one: tensor_array.tensor_array_to_tensor(one, 0, use_stack=True)[0], self._arrays)


def _traced_loop(goes_on: Condition, step: Step, carried: Any, collected: _Outputs) -> Any:
    time = tensor.zeros([1], "int64")
    while goes_on(time, carried):
        outputs, carried = step(time, carried)
        collected.write(time, outputs)
        time = time + 1
    return carried


def record_loop(goes_on: Condition, step: Step, carried: Any) -> tuple[Any, Any]:
    """`run_loop`, as one op of a static graph."""
    collected = _Outputs()
    if (tracer := mode.current.tracer) is not None:  # It also follows the Python state that a user's cell changes.
        carried = tracer.convert(_traced_loop, is_dynamic_code=True)(goes_on, step, carried, collected)
        return collected.stacked(), carried
    start = tensor.zeros([1], "int64"), map_structure(_as_variable, carried)
    condition = goes_on(*start)
    with control.sub_block() as block:
        time, now = inside = map_structure(lambda leaf: control.declare_like(leaf, "loop_var"), start)
        outputs, carried = step(time, now)
        collected.write(time, outputs)
        following = time + 1, carried
        next_condition = goes_on(*following)
    _, *last = control.add_loop(condition, block, next_condition, *map(flatten, (start, inside, following)))
    return collected.stacked(), pack_sequence_as(carried, last)


def _as_variable(value: Any) -> Any:
    return value if isinstance(value, Variable) else tensor.to_tensor(value)
