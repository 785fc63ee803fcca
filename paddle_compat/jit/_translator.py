"""The switches and hints of Paddle's translator, and its older ways of turning a function into a program."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from .._core import mode
from .._core.positions import renamed
from ..utils.environments import EnvironmentVariableGuard
from ._calls import Call
from ._static_function import FALLS_BACK, StaticFunction, func_to_source_code, variables_in
from ._trace import leave_as_it_is, record_call

__all__ = [
    "ProgramTranslator", "dygraph_to_static_func", "enable_to_static", "ignore_module", "not_to_static",
    "set_code_level", "set_dynamic_shape", "set_verbosity", "sot_mode_guard",
]  # fmt: skip


def _switch(is_on: bool) -> None:
    if not isinstance(is_on, bool):
        raise TypeError(f"enable_to_static takes a bool, but received {type(is_on).__name__}")
    StaticFunction.is_enabled = is_on


def enable_to_static(enable_to_static_bool: bool) -> None:
    """False makes each function under `to_static` a plain call, also one that has a backend."""
    _switch(enable_to_static_bool)


def sot_mode_guard(value: bool) -> contextlib.AbstractContextManager[Any]:
    """Inside the block, `full_graph` of `to_static` is by default the opposite of `value`."""
    return EnvironmentVariableGuard(FALLS_BACK, value)


def dygraph_to_static_func(dygraph_func: Callable[..., Any]) -> Callable[..., Any]:
    """Let a function with branches and loops on tensors be called while a program is built."""

    @functools.wraps(dygraph_func)
    def call(*args: Any, **kwargs: Any) -> Any:
        return record_call(dygraph_func, args, kwargs) if mode.current.static else dygraph_func(*args, **kwargs)

    return call


class ProgramTranslator:
    """Turns functions into programs."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ProgramTranslator)

    def __hash__(self) -> int:
        return hash(ProgramTranslator)

    @classmethod
    def get_instance(cls) -> ProgramTranslator:
        """A translator. All share their state, and so are equal."""
        return cls()

    @property
    def enable_to_static(self) -> bool:
        """What `enable` was last given."""
        return StaticFunction.is_enabled

    @renamed(enable_to_static="enable_declarative")
    def enable(self, enable_to_static: bool) -> None:
        """`jit.enable_to_static`."""
        _switch(enable_to_static)

    def get_func(self, dygraph_func: Callable[..., Any]) -> Callable[..., Any]:
        """`dygraph_to_static_func`."""
        return dygraph_to_static_func(dygraph_func)

    def get_output(self, dygraph_func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """The result of the call."""
        return StaticFunction(dygraph_func)(*args, **kwargs)

    def get_program(self, dygraph_func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """The main program, startup program, inputs and outputs for this call. While disabled, the call's result."""
        if not self.enable_to_static:
            return dygraph_func(*args, **kwargs)
        traced = Call.of(getattr(dygraph_func, "dygraph_function", dygraph_func), args, kwargs).trace()
        return traced.main_program, traced.startup_program, variables_in(traced.inputs), variables_in(traced.outputs)

    def get_code(self, dygraph_func: Callable[..., Any]) -> str:
        """The source of what runs, which here is the function's own."""
        return func_to_source_code(dygraph_func)


def not_to_static(func: Callable[..., Any] | None = None) -> Any:
    """A hint. Code stays plain Python here anyway, until a condition is a tensor, which Paddle would take as true."""
    return not_to_static if func is None else func


def ignore_module(modules: Sequence[ModuleType]) -> None:
    """Never rewrite the functions of these modules when their caller is saved."""
    for module in modules:
        leave_as_it_is(module.__name__)


def set_dynamic_shape(variable: Any, shape_list: Sequence[int]) -> None:
    """A hint that a loop changes these sizes of a tensor. The tracer finds that out by itself."""


def set_verbosity(level: int = 0, also_to_stdout: bool = False) -> None:
    """How much Paddle's translator logs. Nothing is logged here."""


def set_code_level(level: int = 100, also_to_stdout: bool = False) -> None:
    """Which stage of its rewritten code Paddle's translator logs. Nothing is logged here."""
