"""Finds the rule for a recorded call, and runs it."""

from __future__ import annotations

import inspect
from typing import Any

from ...._alias import hooks
from ...._ir.program import Instruction
from ...._ir.variable import holds_variable
from ..graph import Dialect, Refusal
from .kernels import arguments_of, as_op_type, is_kernel
from .table import RULES, Rule, converted, key_of

# Loaded and appended ops are written with public ops, which they record when they get Variables.
_COMPOSITIONS = ("paddle_compat._optypes", "paddle_compat._formats.descriptions", "paddle_compat.base._kernels")


def _arguments(rule: Rule, instruction: Instruction, dialect: Dialect) -> dict[str, Any]:
    kernel, given = getattr(instruction.function, "kernel", instruction.function), arguments_of(instruction)
    declared, wanted = inspect.signature(kernel).parameters, inspect.signature(rule).parameters
    facts = {"result": instruction.outputs[0], "dialect": dialect, "kernel": kernel, "given": given}
    arguments = {name: value for name, value in facts.items() if name in wanted}
    for name, value in given.items():
        if name in wanted:
            arguments[name] = converted(instruction.function, name, value)
        elif "given" not in wanted and (holds_variable(value) or value != declared[name].default):
            raise Refusal(f"its argument {name} cannot be saved")
    return arguments


def apply_rule(instruction: Instruction, dialect: Dialect) -> Any:
    """Run the rule of this call, in static mode."""
    function = instruction.function
    if getattr(function, "__module__", "").startswith(_COMPOSITIONS) and not hasattr(function, "kernel"):
        try:
            return function(*instruction.args, **instruction.kwargs)
        except (TypeError, ValueError, AttributeError) as error:
            raise Refusal("it needs the values of its inputs") from error
    if not (hasattr(function, "__qualname__") and instruction.outputs):
        raise Refusal("this op cannot be saved")
    if key_of(function) not in RULES and not is_kernel(function):
        hooks.load_kernels()
    try:
        if (rule := RULES.get(key_of(function))) is not None:
            return rule(**_arguments(rule, instruction, dialect))
        return as_op_type(instruction, dialect)
    except (TypeError, ValueError, IndexError) as error:
        raise Refusal(f"it cannot be saved with these arguments ({error})") from error
