"""What the readers of both formats share: they turn Calls into Operators, and take the shapes from the file."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence
from typing import Any

from ... import tensor as ops
from ..._core import errors, nested
from ..._core.dtype import to_torch
from ..._ir import control
from ..._ir.program import Block, Instruction, Program
from ..._ir.variable import Variable
from ..._optypes import Call
from ..files import BadFile
from ..messages import MAX_BLOCK_DEPTH

_LARGEST_CONSTANT = 64


def _elements(pending: Call) -> list[Any] | None:
    """The elements of a small constant, as its dtype holds them."""
    if next(nested.find(Variable, pending.args), None) is not None:
        return None
    if pending.function is ops.full and 0 <= math.prod(pending.args[0]) <= _LARGEST_CONSTANT:
        shape, value, dtype = pending.args
        return ops.full.kernel([], value, to_torch(dtype)).expand(math.prod(shape)).tolist() if len(shape) < 2 else None
    if pending.function is ops.to_tensor and isinstance(values := pending.args[0], list):
        return values
    return None


class UnsupportedOps(NotImplementedError):
    """A model cannot be run. `causes` says why, by op type."""

    causes: dict[str, str]


class Builder:
    """A Program that grows op by op, and the ops that could not be added."""

    def __init__(self, source: str, program: Program | None = None) -> None:
        self.source, self.program = source, program or Program()
        self.constants: dict[Variable, list[Any]] = {}
        self.inputs: list[Variable] = []
        self.outputs: list[tuple[str, Variable]] = []
        self.stored: list[Variable] = []
        self.unknown_ops: set[str] = set()
        self.refusals: dict[str, str] = {}  # Each message, with its op type.
        self._temporaries = self._depth = 0

    def temporary(self, shape: Sequence[int] = (), dtype: Any = None) -> Variable:
        """A variable for a value that the file does not name."""
        self._temporaries += 1
        return Variable(self.program.current_block(), name=f"_loaded.tmp_{self._temporaries}", shape=shape, dtype=dtype)

    @contextlib.contextmanager
    def sub_block(self) -> Iterator[Block]:
        """Add ops to a new child of the current block. The default program is left alone: other threads may use it."""
        if self._depth == MAX_BLOCK_DEPTH:
            raise BadFile(f"its branches and loops are nested more than {MAX_BLOCK_DEPTH} deep")
        self._depth += 1
        try:
            with control.sub_block(self.program) as block:
                yield block
        finally:
            self._depth -= 1

    def add(self, pending: Call, outputs: Sequence[Variable], is_final: bool = False) -> None:
        """Append a call. If nothing writes to its output again, a constant is folded into the ops that follow."""
        args, kwargs = nested.replace(Call, self._add_inner, (pending.args, pending.kwargs))
        name = pending.function.__name__.lstrip("_")
        instruction = Instruction(
            name, pending.function, args, kwargs, outputs, pending.has_effects, "forward", self.source
        )
        self.program.current_block().append(instruction)
        stops = all(variable.stop_gradient for variable in instruction.inputs)
        for variable in outputs:
            if stops and not variable.persistable:  # There is nothing to cut, so spare the run that step.
                variable._cuts_gradient, variable._inherits_stop = False, variable.stop_gradient
        if is_final and (elements := _elements(pending)) is not None:
            self.constants[outputs[0]] = elements

    def _add_inner(self, pending: Call) -> Variable:
        source = next(nested.find(Variable, pending.args))
        result = self.temporary(pending.shape, source._dtype)
        result._inherits_stop, result.lod_level = source.stop_gradient, source.lod_level
        self.add(pending, [result])
        return result

    @contextlib.contextmanager
    def noting_refusals(self, op_type: str) -> Iterator[None]:
        """Carry on after an op that cannot be run, so that all such ops are reported at once."""
        try:
            yield
        except NotImplementedError as error:
            self.refusals[str(error).removeprefix("(Unimplemented) ")] = op_type

    def refuse_unsupported(self) -> None:
        """Fail if any op was unknown or refused."""
        names = ", ".join(sorted(self.unknown_ops))
        causes = [f"paddle_compat does not implement these op types: {names}."] if names else []
        if causes := [*causes, *self.refusals]:
            error = UnsupportedOps(*errors.unimplemented(f"Cannot load {self.source!r}: {' '.join(causes)}").args)
            error.causes = dict.fromkeys(sorted(self.unknown_ops), "an op type that is not implemented")
            error.causes.update({op_type: message for message, op_type in self.refusals.items()})
            raise error
