"""Shape inference for a function that is made of ops: record those in a scratch program, and inherit their rules."""

from __future__ import annotations

import contextlib
import copy
import threading
from collections.abc import Callable, Sequence
from typing import Any

from .._core import mode, names, nested
from .._core.tensor import Tensor
from .infer import infer, outline_of, remember
from .program import Block, Program, program_guard
from .sizes import Outline, ShapeRule, Undecided
from .variable import Variable


class _Composing(threading.local):
    # The functions that are being called only to see the shapes of their results.
    functions: tuple[Callable[..., Any], ...] = ()


_composing = _Composing()


class Draft(Variable):
    """A variable inside such a function. That was written for Tensors, and would take -1 for a real size."""

    @property
    def shape(self) -> Sequence[Any]:
        return list(outline_of(self, self.block))

    def __bool__(self) -> bool:
        raise Undecided


def is_drafting() -> bool:
    """Whether ops are being recorded only to see their shapes. They then keep the meaning that they have on Tensors."""
    return bool(_composing.functions)


def new_variable(block: Block, *args: Any, **kwargs: Any) -> Variable:
    """A variable for a result of the op that is being recorded."""
    return (Draft if is_drafting() else Variable)(block, *args, **kwargs)


def as_declared(arguments: Any) -> Any:
    """The arguments, for code that is written for Variables and expects -1 in their shapes."""

    def plain(draft: Draft) -> Variable:
        twin = copy.copy(draft)
        twin.__class__ = Variable  # type: ignore[assignment]
        return twin

    return nested.replace(Draft, plain, arguments)


def _composed(function: Callable[..., Any], arguments: tuple[Any, Any], block: Block) -> Any:
    """The outlines that a function's own ops give its results."""
    scratch = Program()

    def draft(variable: Variable) -> Variable:
        twin = Draft(scratch.global_block(), variable.type, lod_level=variable.lod_level)
        remember(twin, outline_of(variable, block))
        return twin

    def outline(value: Any) -> Outline:
        if isinstance(value, Tensor):
            return Outline.of(value._t.shape, value._t.dtype)
        return outline_of(value, scratch.global_block())

    outer, _composing.functions = _composing.functions, (*_composing.functions, function)
    try:
        with mode.using(static=True), mode.unchecked(), program_guard(scratch, Program()), names.guard("draft."):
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
