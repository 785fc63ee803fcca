"""`to_static`. The function runs eagerly or through torch.compile, and becomes a program only when one is asked for."""

from __future__ import annotations

import copy
import functools
import inspect
import textwrap
from collections.abc import Callable, Sequence
from types import MethodType, ModuleType, SimpleNamespace
from typing import Any

import torch

from .._core import compiling, mode, nested
from .._core.tensor import Tensor
from .._ir.program import Program
from ..nn import Layer
from ..static import InputSpec
from ._trace import Trace, leave_as_it_is, record_call, trace

__all__ = [
    "StaticFunction", "enable_to_static", "ignore_module", "not_to_static", "set_code_level", "set_dynamic_shape",
    "set_verbosity", "to_static",
]  # fmt: skip

_switch = SimpleNamespace(is_on=True)


def _spec_of(tensor: Tensor) -> InputSpec:
    return InputSpec(list(tensor.shape), tensor.dtype)


class StaticFunction:
    """A function or method that knows its inputs, from `input_spec` or from its last call, and so can be saved."""

    __name__: str
    __qualname__: str

    def __init__(
        self, function: Callable[..., Any], input_spec: Sequence[Any] | None = None, backend: str | None = None
    ) -> None:
        functools.update_wrapper(self, function, updated=())
        self._dygraph_function = function
        self._input_spec, self._backend = input_spec, backend
        self._compiled = backend and compiling.Compiled(function, getattr(function, "__qualname__", "forward"), backend)
        self._last_call: tuple[Any, dict[str, Any]] | None = None
        self._shown: tuple[Any, Trace] | None = None

    def __get__(self, instance: Any, owner: type | None = None) -> StaticFunction:
        if instance is None or isinstance(self._dygraph_function, MethodType):
            return self
        # Kept on the instance, so that each remembers its own last call.
        bound = vars(instance).setdefault("_static_functions", {})
        if self.__qualname__ not in bound:
            method = MethodType(self._dygraph_function, instance)
            bound[self.__qualname__] = StaticFunction(method, self._input_spec, self._backend)
        return bound[self.__qualname__]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if mode.current.static:
            return record_call(self._dygraph_function, args, kwargs)
        if self._input_spec is None and not torch.compiler.is_compiling():
            self._last_call = nested.replace(Tensor, _spec_of, (args, kwargs))
        return ((_switch.is_on and self._compiled) or self._dygraph_function)(*args, **kwargs)

    def __deepcopy__(self, memo: dict[int, Any]) -> StaticFunction:
        return StaticFunction(copy.deepcopy(self._dygraph_function, memo), self._input_spec, self._backend)

    @property
    def dygraph_function(self) -> Callable[..., Any]:
        """The function that was given."""
        return self._dygraph_function

    @property
    def class_instance(self) -> Any:
        """The object whose method this is, or None."""
        return getattr(self._dygraph_function, "__self__", None)

    def rollback(self) -> Callable[..., Any]:
        """Undo `to_static`, and return the plain function."""
        if self.class_instance is not None:
            vars(self.class_instance)[self.__name__] = self._dygraph_function
        return self._dygraph_function

    def concrete_program_specify_input_spec(self, input_spec: Sequence[Any] | None = None) -> Trace:
        """The program for these inputs, or for those that are known already."""
        specs = self._input_spec if input_spec is None else input_spec
        if specs is None and self._last_call is None:
            raise ValueError(f"The inputs of {self.__name__} are not known: give an input_spec, or call it once.")
        args, kwargs = (specs, {}) if specs is not None else self._last_call or ((), {})
        return self.get_concrete_program(*args, **kwargs)[0]

    def get_concrete_program(self, *args: Any, **kwargs: Any) -> tuple[Trace, StaticFunction]:
        """The program for a call with these tensors or InputSpecs, and something to call."""
        owner = self.class_instance
        return trace(self._dygraph_function, args, kwargs, owner if isinstance(owner, Layer) else None), self

    @property
    def concrete_program(self) -> Trace:
        """The program for the known inputs, with its inputs, outputs and parameters."""
        # Kept, so that `outputs` are the variables of `main_program`.
        made_for = repr(self._last_call), getattr(self.class_instance, "training", None)
        if self._shown is None or self._shown[0] != made_for:
            self._shown = made_for, self.concrete_program_specify_input_spec()
        return self._shown[1]

    @property
    def main_program(self) -> Program:
        """The program for the known inputs."""
        return self.concrete_program.main_program

    @property
    def inputs(self) -> list[Any]:
        """The program's input variables."""
        return self.concrete_program.inputs

    @property
    def outputs(self) -> Any:
        """The program's results."""
        return self.concrete_program.outputs

    @property
    def code(self) -> str:
        """The source of what runs, which here is the function's own."""
        return textwrap.dedent(inspect.getsource(self._dygraph_function))


def to_static(
    function: Any = None,
    input_spec: Sequence[Any] | None = None,
    build_strategy: Any = None,
    backend: str | None = "CINN",
    **kwargs: Any,
) -> Any:
    """Mark a function, or a Layer's forward, for `jit.save`. `input_spec` describes the arguments after `self`.

    A `backend` of torch's, such as "inductor", compiles it. Paddle's own, like `build_strategy` and `full_graph`,
    are hints.
    """
    if function is None:
        return functools.partial(to_static, input_spec=input_spec, backend=backend)
    if not isinstance(input_spec, (list, tuple, type(None))):
        raise TypeError(f"input_spec must be a list or tuple, but received {type(input_spec).__name__}")
    plain = function.forward if isinstance(function, Layer) else function
    chosen = compiling.requested_backend() if backend in (None, "CINN", "PHI") else backend
    marked = StaticFunction(getattr(plain, "dygraph_function", plain), input_spec, chosen)
    if not isinstance(function, Layer):
        return marked
    vars(function)["forward"] = marked
    return function


def not_to_static(func: Callable[..., Any] | None = None) -> Any:
    """A hint. Code stays plain Python here anyway, until a condition is a tensor, which Paddle would take as true."""
    return not_to_static if func is None else func


def ignore_module(modules: Sequence[ModuleType]) -> None:
    """Never rewrite the functions of these modules when their caller is saved."""
    for module in modules:
        leave_as_it_is(module.__name__)


def enable_to_static(enable_to_static_bool: bool) -> None:
    """False makes the functions that have a backend run eagerly too."""
    if not isinstance(enable_to_static_bool, bool):
        raise TypeError(f"enable_to_static takes a bool, but received {type(enable_to_static_bool).__name__}")
    _switch.is_on = enable_to_static_bool


def set_dynamic_shape(variable: Any, shape_list: Sequence[int]) -> None:
    """A hint that a loop changes these sizes of a tensor. The tracer finds that out by itself."""


def set_verbosity(level: int = 0, also_to_stdout: bool = False) -> None:
    """How much Paddle's translator logs. Nothing is logged here."""


def set_code_level(level: int = 100, also_to_stdout: bool = False) -> None:
    """Which stage of its rewritten code Paddle's translator logs. Nothing is logged here."""
