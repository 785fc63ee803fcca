"""Branches and loops given as functions, counters, and calls back into Python."""

from __future__ import annotations

from typing import Any

from ... import static
from ... import tensor as ops
from ..._core import names
from ..._core.dtype import VarType
from ..._ir.program import default_main_program
from ...static.nn import case, cond, py_func, switch_case, while_loop
from ...static.nn._control_flow import select_input, select_output
from ._adapter import adapter
from ._default_mode import start_static

__all__ = [
    "Print",
    "autoincreased_step_counter",
    "case",
    "cond",
    "get_places",
    "increment",
    "py_func",
    "select_input",
    "select_output",
    "switch_case",
    "while_loop",
]


@adapter
def increment(x: Any, value: float = 1.0, in_place: bool = True) -> Any:
    """Add `value` to a tensor of one element, or without `in_place` to a copy."""
    return ops.increment(x if in_place else ops.assign(x), value)


def autoincreased_step_counter(counter_name: str | None = None, begin: int = 1, step: int = 1) -> Any:
    """An int64 variable that grows by `step`, from `begin - 1`, as each run starts. A name has one counter."""
    start_static()
    block, name = default_main_program().global_block(), counter_name or "@STEP_COUNTER@"
    if not block.has_var(name):
        counter = static.create_global_var([1], begin - 1, "int64", persistable=True, name=name)
        ops.increment(counter, step)
        block.instructions.insert(0, block.program.current_block().instructions.pop())
    return block.var(name)


def get_places(device_count: int | None = None, device_type: str | None = None) -> Any:
    """A variable that stands for the places of `ParallelDo`. Paddle 1.8 has nothing left that reads it."""
    start_static()
    return (
        default_main_program().current_block().create_var(VarType.PLACE_LIST, f"{names.generate('get_places')}.out_0")
    )


def Print(
    input: Any,
    first_n: int = -1,
    message: str | None = None,
    summarize: int = 20,
    print_tensor_name: bool = True,
    print_tensor_type: bool = True,
    print_tensor_shape: bool = True,
    print_tensor_lod: bool = True,
    print_phase: str = "both",
) -> Any:
    """`input`, which is printed when the program runs."""
    shown = print_tensor_name, print_tensor_type, print_tensor_shape, True, print_tensor_lod
    return static.Print(input, first_n, message, summarize, *shown, print_phase)
