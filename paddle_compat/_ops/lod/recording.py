"""`@lod_op` is `@op` for kernels that read or write LoD. Their shapes depend on it, so each declares its results."""

from __future__ import annotations

import functools
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ..._core import errors, names, nested
from ..._core.dtype import VarType
from ..._core.tensor import Tensor, wrap
from ..._dispatch.translate import is_ours, translate
from ..._ir.composed import as_declared, new_variable
from ..._ir.program import Instruction, default_main_program
from ..._ir.record import inherits_stop
from ..._ir.values import TensorArray
from ..._ir.variable import Variable, holds_variable
from .ragged import Ragged

Function = Callable[..., Any]


@dataclass(frozen=True)
class Declared:
    """What a program knows of a result before it runs."""

    shape: Sequence[int]
    dtype: Any
    lod_level: int = 0
    type: VarType = VarType.DENSE_TENSOR

    def variable(self, name: str) -> Variable:
        """A new variable of this kind, in the current block."""
        block = default_main_program().current_block()
        sizes = [-1 if isinstance(size, Variable) else size for size in self.shape]  # Traced code has such sizes.
        return new_variable(block, self.type, name=name, shape=sizes, dtype=self.dtype, lod_level=self.lod_level)


def level_of(x: Any) -> int:
    """How deeply a variable's sequences are declared to nest."""
    return getattr(x, "lod_level", 0)


def same_as(x: Any, *_: Any) -> Declared:
    """The rule for a result that is like the first argument."""
    return Declared(x.shape, x.dtype, level_of(x))


def rows_of(x: Any, lod_level: int) -> Declared:
    """Any number of rows like those of `x`."""
    return Declared([-1, *x.shape[1:]], x.dtype, max(lod_level, 0))


def expect_lod(x: Variable) -> None:
    """Let the ops that led to `x` pass a LoD on. Paddle's do so even if the data was declared without one."""
    while not x.lod_level and x._instruction is not None and x._instruction.inputs:
        x.lod_level, x = 1, x._instruction.inputs[0]


def _plain(tensor: Tensor) -> torch.Tensor:
    return tensor._t


def _wrapped(result: Any) -> Any:
    if isinstance(result, TensorArray):
        return TensorArray(map(_wrapped, result))
    return result.wrapped() if isinstance(result, Ragged) else wrap(result)


def _check_tensors(op_type: str, name: str, kind: str, given: Any) -> None:
    is_list = kind.startswith("Sequence[") and isinstance(given, (list, tuple))
    needs_tensors = kind.removeprefix("Sequence[").removesuffix("]") in ("Items", "Ragged", "Tensor")
    if needs_tensors and not all(isinstance(one, (Tensor, Variable)) for one in (given if is_list else [given])):
        raise TypeError(f"{errors.called_as(op_type)} takes Variables as {name}, but received {reprlib.repr(given)}")


def lod_op(rule: Function, grad: bool = True) -> Callable[[Function], Function]:
    """Make an op that takes all its arguments by position. `rule` gets the same ones, and declares the results.

    A parameter annotated with `Ragged` or `Items` gets its tensors with their LoD, and any other gets torch tensors.
    """

    def decorate(kernel: Function) -> Function:
        parameters = kernel.__code__.co_varnames[: kernel.__code__.co_argcount]
        kinds = [kernel.__annotations__[name] for name in parameters]
        converters: list[Function] = [Ragged.of if "Ragged" in kind or "Items" in kind else _plain for kind in kinds]

        @functools.wraps(kernel)
        def run(*args: Any) -> Any:
            values = [nested.replace(Tensor, convert, given) for convert, given in zip(converters, args)]
            try:
                with torch.set_grad_enabled(grad and torch.is_grad_enabled()):
                    return nested.replace((Ragged, torch.Tensor, TensorArray), _wrapped, kernel(*values))
            except Exception as error:
                if is_ours(error):
                    raise
                raise translate(
                    error, kernel.__name__, zip(parameters, nested.replace(Tensor, _plain, args))
                ) from error

        @functools.wraps(kernel)
        def call(*args: Any) -> Any:
            if not holds_variable(args):
                return run(*args)
            for name, kind, given in zip(parameters, kinds, args):
                _check_tensors(kernel.__name__, name, kind, given)
            for variable in nested.find(Variable, [given for kind, given in zip(kinds, args) if "Ragged" in kind]):
                expect_lod(variable)
            return _add(kernel.__name__, run, args, rule(*as_declared(args)), grad)

        return call

    return decorate


def _add(op_type: str, function: Function, args: tuple[Any, ...], declared: Any, grad: bool) -> Any:
    """Append an op to the current block, and return `declared` with a new Variable for each result."""
    stem, outputs = names.generate(op_type), list[Variable]()
    stops = not grad or inherits_stop(list(nested.find(Variable, args)))

    def declare(result: Declared) -> Variable:
        outputs.append(result.variable(f"{stem}.tmp_{len(outputs)}"))
        outputs[-1]._inherits_stop = stops
        return outputs[-1]

    results = nested.replace(Declared, declare, declared)
    copied = nested.replace(Variable, lambda variable: variable, args)  # A script may go on changing its lists.
    call = Instruction(op_type, function, copied, {}, outputs, called_as=errors.called_as(op_type))
    default_main_program().current_block().add(call)
    return results
