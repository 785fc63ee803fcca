"""Records the ops of traced code with the meaning that they have in dynamic mode."""

from __future__ import annotations

from typing import Any

import torch

from ... import tensor as ops
from ..._core import errors, nested
from ..._ir.program import Block, Instruction, default_main_program
from ..._ir.record import record
from ..._ir.variable import Variable
from ..._ops.subscript import setitem
from . import calls, kinds
from .arrays import Array
from .expressions import same
from .handles import Number, TracedVariable, is_array
from .interrupts import CannotTrace
from .promotion import with_python_numbers
from .run import Run

# Each `squeeze` of an unknown axis doubles what follows it in the program. Later ones get the usual answer.
_MOST_FORKS_FOR_SQUEEZE = 3


class Recorder:
    """The `mode.Tracer` of one run."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def convert(self, function: Any, is_dynamic_code: bool = False) -> Any:
        return calls.rewritten(function, is_dynamic_code)

    def record(self, op_type: str, function: Any, args: Any, kwargs: Any, into: Any, **options: Any) -> Any:
        run = self._run
        if default_main_program() is not run.program:
            with run.untraced():
                return record(op_type, function, args, kwargs, into=into, **options)
        args, kwargs = nested.replace(Array, lambda one: one.operand, (args, kwargs))
        if function is ops.squeeze and (squeezed := self._squeezed(*args, **kwargs)) is not None:
            return squeezed

        def append(args: Any, kwargs: Any) -> Any:
            args, kwargs = run.arguments((args, kwargs))
            return record(op_type, function, args, kwargs, **options)

        with run.untraced():
            result = with_python_numbers(run, function, args, kwargs, append, options["shape_rule"])
        outputs = list(nested.find(Variable, result))
        if outputs and outputs[0]._instruction is not None:
            run.memory.note(outputs[0]._instruction)
        for output in () if torch.is_grad_enabled() else outputs:
            output.stop_gradient = True
        if into is None:
            return nested.replace(Variable, run.handle, result)
        targets = iter(nested.find(Variable, into))
        return nested.replace(Variable, lambda value: self.write(next(targets), value, function is not setitem), result)

    def admit(self, block: Block, instruction: Instruction) -> None:
        run = self._run
        if block.program is not run.program:
            return
        instruction.args, instruction.kwargs = run.arguments((instruction.args, instruction.kwargs))
        instruction.outputs = [output.block.vars[output.name] for output in instruction.outputs]
        inputs = instruction.inputs
        if any(map(is_array, inputs)) and instruction.type in ("array_write", "array_read"):
            run.memory.may_be(instruction.outputs[0], inputs)  # A list holds the tensors themselves.

    def write(self, target: Any, value: Any, reshapes: bool) -> Any:
        run = self._run
        if not isinstance(target, Variable):
            return value
        old, new = run.read(target), run.read(value)
        if old.persistable and (old._dtype, old._sizes) != (new._dtype, new._sizes):
            with run.untraced():  # The write stays in the program, where the writer sees that state is kept.
                run.memory.write(old, new)
                new = kinds.declare(kinds.kind_of(new), "assign", new)
                new.block.add(Instruction("assign", ops.clone, (old,), {}, [new]))
        elif self._fits(target, old, new, reshapes):
            with run.untraced():
                run.memory.write(old, new)
            return target
        if run.statements and old.block is not run.program.current_block():
            raise CannotTrace("an in-place op changes a shape or dtype under a condition on a tensor", run.blame)
        run.memory.disturb(old)
        handle = target if isinstance(target, TracedVariable) else run.handle(old)
        handle.__dict__ = new.__dict__
        return handle

    def _fits(self, target: Variable, old: Variable, new: Variable, reshapes: bool) -> bool:
        """Whether the new values go into the old memory. If not, the tensor is pointed at other memory."""
        run, options = self._run, getattr(getattr(new._instruction, "function", None), "options", None)
        if old._dtype is not new._dtype or old.ndim != new.ndim or (options is not None and options.view):
            return False
        if not reshapes or (old._sizes == new._sizes and run.memory.stands_alone(old)):
            return True
        if run.memory.stands_alone(old) and len(run.memory.origins(old)) == 1 and not run.statements:
            return False
        return bool(same(run.handle(old).shape, run.handle(new).shape))

    def _squeezed(self, x: Any, axis: Any = None, name: str | None = None) -> Variable | None:
        """`squeeze`, where the rank of its result depends on a size that is not known yet."""
        named = [axis] if isinstance(axis, int) else axis or ()
        if not isinstance(x, Variable) or not all(isinstance(one, int) and -x.ndim <= one < x.ndim for one in named):
            return None
        axes = sorted({one % x.ndim for one in named} or range(x.ndim))
        if all(x._sizes[at] >= 0 for at in axes):
            return None
        run, dropped = self._run, []
        x = x if isinstance(x, TracedVariable) else run.handle(x)
        for at in axes:
            is_one = run.known(x.shape[at] == 1)
            may_fork = run.can_fork or (run.blame is not None and all(one.is_branch for one in run.statements))
            if isinstance(is_one, Number) and not (may_fork and run.forks_passed < _MOST_FORKS_FOR_SQUEEZE):
                where = f"axis {at} of this squeeze's input is {'not 1' if named else '1'}"
                errors.warn(f"The saved model will fail where {where}. Index with 0, or reshape, to fix the rank.")
                run.require(is_one if named else x.shape[at] != 1)
                is_one = bool(named)
            if run.decide(is_one, usual=bool(named)):
                dropped.append(at)
        return x[tuple(0 if at in dropped else slice(None) for at in range(x.ndim))]
