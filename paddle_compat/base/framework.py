"""Programs and modes, under their internal names."""

from __future__ import annotations

from .._alias.namespaces import resolver as _resolver
from .._core.mode import in_dynamic_mode
from .._core.parameter import EagerParamBase
from .._ir.program import Block, Operator, Program, default_main_program, default_startup_program, program_guard
from .._ir.variable import GRAD_SUFFIX, Parameter, Variable

__all__ = [
    "Block", "EagerParamBase", "Operator", "Parameter", "Program", "Variable", "default_main_program",
    "default_startup_program", "grad_var_name", "in_dygraph_mode", "program_guard",
]  # fmt: skip

in_dygraph_mode = in_dynamic_mode


def grad_var_name(var_name: str) -> str:
    """The name of a variable's gradient."""
    return var_name + GRAD_SUFFIX


__getattr__ = _resolver(__name__)
