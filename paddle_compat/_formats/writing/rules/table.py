"""The table of rules, and what rules are written with.

A rule names the parameters of its op that it handles. Any other must be at its default, or the call is refused, so
that no argument is ever ignored. It gets Variables for tensors, and returns a `Native`, or the Variables that it
computed with other public ops. It may also ask for `result`, the call's first output, for the `dialect`, for the op's
`kernel`, and for `given`, all arguments as they were recorded.

An op needs no rule if an op type's kernel is that op, or passes its arguments on to it: see `kernels`.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
import torch

from .... import tensor as ops
from ...._core import era, names, nested
from ...._core.tensor import Tensor, wrap
from ...._ir.program import Instruction, default_main_program
from ...._ir.variable import Variable, holds_variable
from ...._optypes import schema
from ..graph import Refusal

Rule: TypeAlias = Callable[..., Any]
# Variable gets its operators and methods at run time, which a type checker cannot see.
Var: TypeAlias = Any
Size: TypeAlias = Any

END = 2**31 - 1  # A slice's end that lies past any axis.
RULES: dict[Any, Rule] = {}


class Native:
    """An op type of PIR, with its operands in order and the rest by name. It gives the outputs of a rule's call.

    It may also name attributes that only its ProgramDesc twin has. What it leaves out has its default.
    """

    is_pir = True

    def __init__(self, op_type: str, /, *operands: Any, **attributes: Any) -> None:
        row = (schema.PIR if self.is_pir else schema.PROGRAM_DESC)[op_type]
        twins = (schema.PROGRAM_DESC[name].attributes for name in row.program_desc)
        if unknown := attributes.keys() - row.inputs.keys() - row.attributes.keys() - set().union(*twins):
            raise TypeError(f"{op_type} has no {min(unknown)}")
        self.type, self.outputs = op_type, tuple[str, ...]()
        self.arguments = dict(zip([field.name for field in row.operands[: len(operands)]], operands, strict=True))
        self.arguments.update(attributes)

    def into(self, *outputs: str) -> Native:
        """Say which of the op's outputs are used, where they are not its first ones."""
        self.outputs = outputs
        return self

    def giving(self, sizes: Sequence[int], dtype: torch.dtype) -> Var:
        """The op's first result, for a rule that goes on with it."""
        return self.giving_all((sizes, dtype))[0]

    def giving_all(self, *types: tuple[Sequence[int], torch.dtype]) -> list[Var]:
        """The op's first results, which have these shapes and dtypes."""
        block = default_main_program().current_block()
        results = [Variable(block, name=names.generate(self.type), shape=sizes, dtype=dtype) for sizes, dtype in types]
        for result in results:
            result._inherits_stop = all(one.stop_gradient for one in nested.find(Variable, self.arguments))
        block.add(Instruction(self.type, self, (), {}, results))  # type: ignore[arg-type]
        return results


class Legacy(Native):
    """An op type under ProgramDesc's names, for what PIR lacks."""

    is_pir = False


def key_of(function: Any) -> Any:
    """Python's operators have a kernel each, but all come from the same few definitions."""
    kernel = inspect.unwrap(getattr(function, "kernel", function))
    return kernel.__qualname__ if kernel.__qualname__.startswith(("_with_number.", "_with_tensor.")) else kernel


def lowers(*functions: Any) -> Callable[[Rule], Rule]:
    """Register the rule for these ops."""

    def register(rule: Rule) -> Rule:
        RULES.update({function if isinstance(function, str) else key_of(function): rule for function in functions})
        return rule

    return register


def constant(value: Any) -> Var:
    """A Variable with the value of a tensor or array."""
    return ops.to_tensor(wrap(value) if isinstance(value, torch.Tensor) else value)


def converted(function: Any, name: str, value: Any) -> Any:
    """The argument as the kernel would get it, but with Variables for tensors."""
    convert = function.parameters.by_name.get(name) if hasattr(function, "parameters") else None
    if convert is not None and not holds_variable(value):
        value = convert(value)
    return nested.replace((Tensor, torch.Tensor), constant, nested.replace(np.generic, np.generic.item, value))


def wrapped(places: Size, count: Size) -> Size:
    """`places % count` as Python has it, which is never negative."""
    return (places % count + count) % count if era.INTEGER_OPERATORS_TRUNCATE else places % count


def cast(x: Var, dtype: torch.dtype) -> Var:
    """`x` in this dtype. A number becomes a 0-D Variable."""
    if not isinstance(x, Variable):
        return ops.full([], x, dtype)
    return x if x._dtype is dtype else ops.cast(x, dtype)


def size_of(x: Var, axis: int) -> Size:
    """An axis's size: a number if it is known, else a Variable."""
    return x._sizes[axis] if x._sizes[axis] >= 0 else ops.shape(x)[axis % x.ndim]


def known_size(x: Var, axis: int) -> int:
    """An axis's size, for a rule that must write it as a number."""
    if x._sizes[axis] < 0:
        raise Refusal(f"the size of {list(x._sizes)} on axis {axis} must be known")
    return x._sizes[axis]


def shape_of(x: Var) -> list[Size]:
    """`size_of` for each axis."""
    return [size_of(x, axis) for axis in range(x.ndim)]


def integer(size: Size) -> Size:
    """A number, or a one-element int64 Variable with as few axes as the release allows."""
    if not isinstance(size, Variable):
        return int(size)
    return cast(ops.reshape(size, []) if size.ndim else size, torch.int64)


def integers(sizes: Any) -> list[Size]:
    """One size, a list of them or a Variable that holds some, as a list of `integer`s."""
    if isinstance(sizes, Variable) and sizes.ndim:
        sizes = list(sizes)
    return [integer(size) for size in (sizes if isinstance(sizes, (list, tuple)) else [sizes])]


def axes_of(x: Var, axis: Any) -> list[int]:
    """One axis or several, counted from the front. None and [] mean all."""
    if holds_variable(axis):
        raise Refusal("its axis is a tensor")
    axes = [axis] if isinstance(axis, int) else axis or range(x.ndim)
    return [one % max(x.ndim, 1) for one in axes]


def axis_of(x: Var, axis: Any) -> int:
    """One axis, counted from the front."""
    return axes_of(x, axis)[0]
