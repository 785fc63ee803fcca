"""Control flow that is written as `with` blocks, and the arrays that such loops fill."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from .... import tensor as ops
from ...._ir import control
from ...._ir.variable import Variable
from ...._ops import lod, tensor_array
from ...._ops.tensor_array import array_length, array_read, array_write
from ....static.nn._control_flow import While, _check_variable
from .._adapter import adapter
from .._default_mode import in_default_mode

__all__ = [
    "ConditionalBlock",
    "IfElse",
    "Switch",
    "While",
    "array_length",
    "array_read",
    "array_write",
    "create_array",
    "tensor_array_to_tensor",
]


create_array = in_default_mode(tensor_array.create_array)


@adapter
def tensor_array_to_tensor(input: Any, axis: int = 1, name: str | None = None, use_stack: bool = False) -> Any:
    """The array's tensors joined along `axis`, and the size of each on that axis."""
    joined, sizes = tensor_array.tensor_array_to_tensor(input, axis, use_stack)
    return joined, sizes.astype("int32")


class Switch:
    """Runs the first `case` block whose condition holds, or else the `default()` block."""

    def __init__(self, name: str | None = None) -> None:
        self.inside_scope = False
        self._none_so_far: Variable | None = None

    def __enter__(self) -> Switch:
        self.inside_scope = True
        return self

    def __exit__(self, *exception: Any) -> None:
        self.inside_scope = False

    def case(self, condition: Variable) -> contextlib.AbstractContextManager[None]:
        """The block for this condition."""
        if not self.inside_scope:
            raise ValueError("case must be called inside `with Switch() as switch`")
        _check_variable(condition, "condition", [torch.bool])
        earlier, fails = self._none_so_far, ops.logical_not(condition)
        self._none_so_far = fails if earlier is None else ops.logical_and(earlier, fails)
        return _only_if(condition if earlier is None else ops.logical_and(earlier, condition))

    def default(self) -> contextlib.AbstractContextManager[None]:
        """The block for when no condition holds."""
        if self._none_so_far is None:
            raise ValueError("A Switch needs at least one case before its default")
        return _only_if(self._none_so_far)


@contextlib.contextmanager
def _only_if(condition: Variable) -> Iterator[None]:
    with control.sub_block() as chosen:
        yield
    with control.sub_block() as nothing:
        pass
    control.add_branch(condition, (chosen, nothing))


class ConditionalBlock:
    """Runs its `block()` if no input is empty, or with `is_scalar_condition` if its one input holds."""

    def __init__(self, inputs: Sequence[Variable], is_scalar_condition: bool = False, name: str | None = None) -> None:
        for one in inputs:
            _check_variable(one, "Each input")
        self.inputs, self.is_scalar_condition = inputs, is_scalar_condition

    def block(self) -> contextlib.AbstractContextManager[None]:
        """The block, which works by writing to variables from outside."""
        tests = self.inputs[:1] if self.is_scalar_condition else [~ops.is_empty(one) for one in self.inputs]
        return _only_if(functools.reduce(ops.logical_and, tests))


class IfElse:
    """Sends each row through one of two blocks, by its row of `cond`. Calling it gives the merged outputs."""

    def __init__(self, cond: Variable, name: str | None = None) -> None:
        _check_variable(cond, "cond")
        self.cond = cond
        self._side: int | None = None
        self._outputs: tuple[list[Variable], list[Variable]] = ([], [])

    @contextlib.contextmanager
    def _block(self, side: int) -> Iterator[None]:
        if self._side is not None:
            raise ValueError("The blocks of one IfElse cannot be nested")
        self._side = side
        try:
            yield
        finally:
            self._side = None
        if not self._outputs[side]:
            raise ValueError("Each block of an IfElse must call output()")

    def true_block(self) -> contextlib.AbstractContextManager[None]:
        """The block for the rows where the condition holds."""
        return self._block(0)

    def false_block(self) -> contextlib.AbstractContextManager[None]:
        """The block for the other rows."""
        return self._block(1)

    def _current_side(self) -> int:
        if self._side is None:
            raise ValueError("input() and output() belong inside true_block() or false_block()")
        return self._side

    def input(self, x: Variable) -> Variable:
        """This block's rows of `x`."""
        return lod.split_lod_tensor(x, self.cond)[self._current_side()]

    def output(self, *outs: Variable) -> None:
        """Name this block's results."""
        for out in outs:
            _check_variable(out, "Each output")
        self._outputs[self._current_side()].extend(outs)

    def __call__(self) -> list[Variable]:
        if_true, if_false = self._outputs
        if self._side is not None or not (if_true or if_false):
            raise ValueError("An IfElse is called after its blocks")
        if not (if_true and if_false):
            return if_true or if_false
        if len(if_true) != len(if_false):
            raise ValueError(f"The blocks of an IfElse give {len(if_true)} and {len(if_false)} outputs")
        return [lod.merge_lod_tensor(*pair, self.cond) for pair in zip(if_true, if_false)]
