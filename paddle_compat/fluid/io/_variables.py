"""A program's variables as tensor records: one file for each, or one file for all in the order of their names."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._ir.program import Program
from ..._ir.variable import Variable
from ...base.framework import is_parameter, is_persistable
from ...static import load_vars, save_vars
from ...static._saving import _program

__all__ = [
    "get_parameter_value", "get_parameter_value_by_name",
    "get_program_parameter", "get_program_persistable_vars", "load_params", "load_persistables", "load_vars",
    "save_params", "save_persistables", "save_vars",
]  # fmt: skip


def get_program_parameter(program: Program) -> list[Variable]:
    """The parameters."""
    return list(filter(is_parameter, program.list_vars()))


def get_program_persistable_vars(program: Program) -> list[Variable]:
    """The parameters, and whatever else keeps its value between runs."""
    return list(filter(is_persistable, program.list_vars()))


def get_parameter_value(para: Variable, executor: Any) -> np.ndarray:
    """A parameter's value in the global scope."""
    if not is_parameter(para):
        raise AssertionError(f"get_parameter_value takes a parameter, but received {para!r}")
    return np.array(para.get_value())


def get_parameter_value_by_name(name: str, executor: Any, program: Program | None = None) -> np.ndarray:
    """`get_parameter_value` for the program's parameter of this name."""
    return get_parameter_value(_program(program).global_block().var(name), executor)


def save_params(executor: Any, dirname: Any, main_program: Any = None, filename: str | None = None) -> None:
    """Save the parameters."""
    save_vars(executor, dirname, main_program, predicate=is_parameter, filename=filename)


def save_persistables(executor: Any, dirname: Any, main_program: Any = None, filename: str | None = None) -> None:
    """Save the parameters and the optimizer's state."""
    save_vars(executor, dirname, main_program, predicate=is_persistable, filename=filename)


def load_params(executor: Any, dirname: Any, main_program: Any = None, filename: str | None = None) -> None:
    """Load what `save_params` wrote."""
    load_vars(executor, dirname, main_program, predicate=is_parameter, filename=filename)


def load_persistables(executor: Any, dirname: Any, main_program: Any = None, filename: str | None = None) -> None:
    """Load what `save_persistables` wrote."""
    load_vars(executor, dirname, main_program, predicate=is_persistable, filename=filename)
