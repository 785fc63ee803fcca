"""Turns a call of any function on Tensors into an op of the current Program."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Sequence
from typing import Any

from .._core import mode, names, nested
from .._core.tensor import Tensor
from .infer import ShapeRule, infer, outline_of, remember
from .program import Block, Instruction, Program, default_main_program, program_guard
from .sizes import Outline, Undecided
from .variable import Variable


def holds_variable(value: Any) -> bool:
    """Whether there is a Variable anywhere in nested arguments."""
    return next(nested.find(Variable, value), None) is not None


class _Composing(threading.local):
    # The functions that are being called only to see the shapes of their results.
    functions: tuple[Callable[..., Any], ...] = ()


_composing = _Composing()


class _Draft(Variable):
    """A variable inside such a function. That was written for Tensors, and would take -1 for a real size."""

    @property
    def shape(self) -> Sequence[Any]:
        return list(outline_of(self, self.block))

    def __bool__(self) -> bool:
        raise Undecided


def _composed(function: Callable[..., Any], arguments: tuple[Any, Any], block: Block) -> Any:
    """The outlines that a function's own ops give its results."""
    scratch = Program()

    def draft(variable: Variable) -> Variable:
        twin = _Draft(scratch.global_block(), variable.type, lod_level=variable.lod_level)
        remember(twin, outline_of(variable, block))
        return twin

    def outline(value: Any) -> Outline:
        if isinstance(value, Tensor):
            return Outline.of(value._t.shape, value._t.dtype)
        return outline_of(value, scratch.global_block())

    outer, _composing.functions = _composing.functions, (*_composing.functions, function)
    try:
        with mode.using(static=True), program_guard(scratch, Program()), names.guard("draft."):
            args, kwargs = nested.replace(Variable, draft, arguments)
            return nested.replace((Variable, Tensor), outline, function(*args, **kwargs))
    finally:
        _composing.functions = outer


def outlines(
    function: Callable[..., Any], arguments: tuple[Any, Any], block: Block, shape_rule: ShapeRule | None = None
) -> Any:
    """The result of a call, with an Outline for each tensor. A function that is made of ops inherits their rules."""
    shape_rule = shape_rule or getattr(function, "shape_rule", None)
    tracer, mode.current.tracer = mode.current.tracer, None
    try:
        if shape_rule is None and function not in _composing.functions:
            with contextlib.suppress(Exception):  # It needs real tensors, or the run will say what is wrong.
                return _composed(function, arguments, block)
        return infer(function, arguments, shape_rule, block)
    finally:
        mode.current.tracer = tracer


def record(
    op_type: str,
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    *,
    into: Any = None,
    differentiable: bool = True,
    shape_rule: ShapeRule | None = None,
    block: Block | None = None,
    decomposition: Callable[..., Any] | None = None,
) -> Any:
    """Append the call to the current block, and return its result with a Variable for each Tensor.

    `into` names existing Variables to write instead of new ones.
    """
    if (tracer := mode.current.tracer) is not None and block is None:
        options = {"differentiable": differentiable, "shape_rule": shape_rule, "decomposition": decomposition}
        return tracer.record(op_type, function, args, kwargs, into, **options)
    # Copy the containers: a script may go on changing a list that it passed.
    args, kwargs = nested.replace(Variable, lambda variable: variable, (args, kwargs))
    block = block or default_main_program().current_block()
    result = outlines(function, (args, kwargs), block, shape_rule)
    found = list(nested.find(Outline, result))
    if not found:
        return result  # A plain Python answer, such as a rank.
    if into is None:
        stem, kind = names.generate(op_type), _Draft if _composing.functions else Variable
        outputs = [kind(block, name=f"{stem}.tmp_{index}") for index in range(len(found))]
    else:
        outputs = list(nested.find(Variable, into))
        if len(outputs) != len(found):
            raise TypeError(f"{op_type} writes {len(found)} Variables, but was given {len(outputs)} to write to")
    inputs = block.add(Instruction(op_type, function, args, kwargs, outputs, decomposition=decomposition)).inputs
    stops = not differentiable or all(variable.stop_gradient for variable in inputs)
    sequences = next((variable for variable in inputs if variable.lod_level), None)
    for variable, outline in zip(outputs, found):
        remember(variable, outline)
        if sequences is not None and variable._sizes[:1] in ((-1,), sequences._sizes[:1]):
            variable.lod_level = sequences.lod_level
        if not variable.persistable:
            variable._inherits_stop = stops
    remaining = iter(outputs)
    return nested.replace(Outline, lambda _: next(remaining), result)
