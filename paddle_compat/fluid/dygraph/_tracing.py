"""From dygraph code to a program, in the ways of Paddle 1."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

import numpy as np

from ... import jit, static
from ..._core import era, mode, nested
from ..._core.tensor import Tensor
from ..._ir.variable import Variable
from ...jit._static_function import StaticFunction
from ...jit._trace import Trace
from ...jit._translator import dygraph_to_static_func
from ..io import save_inference_model

__all__ = ["ProgramTranslator", "TracedLayer", "declarative", "dygraph_to_static_func", "extract_vars"]


def extract_vars(inputs: Any) -> list[Any]:
    """The tensors in nested lists and tuples."""
    return list(nested.find((Tensor, Variable), inputs))


def _traced(function: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any], any_batch: bool) -> Trace:
    def spec(value: Any) -> static.InputSpec:
        return static.InputSpec([None, *value.shape[1:]] if any_batch else list(value.shape), value.dtype)

    function = getattr(function, "dygraph_function", function)
    args, kwargs = nested.replace((Tensor, np.ndarray), spec, (tuple(args), kwargs))
    return StaticFunction(function).get_concrete_program(*args, **kwargs)[0]


def _save(traced: Trace, dirname: str, feed: Sequence[int] | None, fetch: Sequence[int] | None) -> None:
    inputs, outputs = (list(nested.find(Variable, part)) for part in (traced.inputs, traced.outputs))
    inputs = inputs if feed is None else [inputs[at] for at in feed]
    outputs = outputs if fetch is None else [outputs[at] for at in fetch]
    with mode.using(static=True), static.scope_guard(traced.scope):
        save_inference_model(dirname, [one.name for one in inputs], outputs, static.Executor(), traced.main_program)


class _Declarative(StaticFunction):
    """Lets the ProgramTranslator save what ran last."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        result = super().__call__(*args, **kwargs)
        if not mode.current.static:
            ProgramTranslator._latest = weakref.ref(self)
        return result


def declarative(dygraph_func: Any = None, *args: Any, **kwargs: Any) -> Any:
    """Make a function one that can be saved as a program. In Paddle 2 this is `jit.to_static`, with its arguments."""
    if args or kwargs or not era.FLUID_IS_PADDLE_1:
        return jit.to_static(kwargs.pop("function", dygraph_func), *args, **kwargs)
    return _Declarative(dygraph_func)


class ProgramTranslator(jit.ProgramTranslator):
    """Turns functions into programs, and saves them."""

    _latest: ClassVar[Callable[[], StaticFunction | None]] = staticmethod(lambda: None)

    def enable(self, enable_declarative: bool) -> None:
        """Paddle's switch between translated and plain calls."""
        super().enable(enable_declarative)

    def get_output(self, dygraph_func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """The result of the call."""
        self._converted = _Declarative(dygraph_func)
        return self._converted(*args, **kwargs)

    def save_inference_model(
        self, dirname: str, feed: Sequence[int] | None = None, fetch: Sequence[int] | None = None
    ) -> None:
        """Save the declarative function that ran last, with these of its inputs and outputs."""
        if (function := ProgramTranslator._latest()) is None:
            raise AssertionError("There is nothing to save: call a declarative function first.")
        _save(function.concrete_program_specify_input_spec(), dirname, feed, fetch)


class TracedLayer:
    """A layer as a program, for any batch size. Make one with `trace`."""

    def __init__(self, traced: Trace) -> None:
        self._traced = traced
        self._run = functools.partial(static.Executor().run, traced.main_program, scope=traced.scope)

    @staticmethod
    def trace(layer: Any, inputs: Any) -> tuple[Any, TracedLayer]:
        """The layer's result for these inputs, and the layer as a program."""
        inputs = inputs if isinstance(inputs, (list, tuple)) else [inputs]
        result = layer(*inputs)
        try:
            return result, TracedLayer(_traced(layer.forward, inputs, {}, any_batch=True))
        except (ValueError, TypeError):  # The code needs this very batch size.
            return result, TracedLayer(_traced(layer.forward, inputs, {}, any_batch=False))

    @property
    def program(self) -> static.Program:
        """The traced program."""
        return self._traced.main_program

    def set_strategy(self, build_strategy: Any = None, exec_strategy: Any = None) -> None:
        """Take Paddle's hints, which change no result."""

    def __call__(self, inputs: Sequence[Any]) -> list[np.ndarray]:
        names = [variable.name for variable in nested.find(Variable, self._traced.inputs)]
        return self._run(dict(zip(names, inputs, strict=True)), list(nested.find(Variable, self._traced.outputs)))

    def save_inference_model(
        self, dirname: str, feed: Sequence[int] | None = None, fetch: Sequence[int] | None = None
    ) -> None:
        """Save the program, with these of its inputs and outputs."""
        _save(self._traced, dirname, feed, fetch)
