"""What a function under `to_static` remembers of its calls, so that each can become a program when one is asked for."""

from __future__ import annotations

import contextlib
import dataclasses
import inspect
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from .._core.tensor import Tensor
from ..nn import Layer
from ..static import InputSpec
from ._trace import Trace, mapped, trace

# Each call keeps its Python arguments alive.
_MOST_CALLS = 64


def _spec_of(value: Tensor | np.ndarray) -> InputSpec:
    return InputSpec(list(value.shape), value.dtype)


def is_data(array: np.ndarray) -> bool:
    """Whether a tensor can hold the array."""
    return array.dtype.kind in "biufc"


def _key(value: Any) -> Any:
    if isinstance(value, (list, tuple, dict)):
        return tuple(map(_key, value.items() if isinstance(value, dict) else value))
    if isinstance(value, InputSpec):
        return value.shape, value.dtype
    return (type(value), value) if isinstance(value, (int, float, str)) else id(value)


@dataclasses.dataclass(eq=False)
class Call:
    """A function and its arguments, with an InputSpec for each tensor."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    _programs: dict[bool, Trace] = dataclasses.field(default_factory=dict)

    @classmethod
    def of(cls, function: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Call:
        """The call with these tensors, arrays or InputSpecs."""

        def described(value: Any) -> Any:
            return _spec_of(value) if isinstance(value, Tensor) or is_data(value) else value

        return cls(function, *mapped((Tensor, np.ndarray), described, (tuple(args), kwargs)))

    def trace(self) -> Trace:
        """A new program, for the state that the function finds now."""
        owner = getattr(self.function, "__self__", None)
        return trace(self.function, self.args, self.kwargs, owner if isinstance(owner, Layer) else None)

    @property
    def program(self) -> Trace:
        """The same program each time, so that its `outputs` are variables of its `main_program`."""
        is_training = getattr(getattr(self.function, "__self__", None), "training", True)
        if is_training not in self._programs:
            self._programs[is_training] = self.trace()
        return self._programs[is_training]


class ProgramCache:
    """The latest calls that differ in a shape, a dtype or a Python argument."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._signature = function, inspect.signature(function)
        self._calls: dict[Hashable, Call] = {}

    def add(self, call: Call) -> Call:
        """Make this the latest call, or an earlier one that is like it, and return that."""
        key = _key([call.args, call.kwargs])
        with contextlib.suppress(TypeError):  # The call itself will say what is wrong with it.
            bound = self._signature.bind(*call.args, **call.kwargs)
            bound.apply_defaults()
            key = _key(bound.arguments)
        call = self._calls[key] = self._calls.pop(key, call)
        if len(self._calls) > _MOST_CALLS:
            del self._calls[next(iter(self._calls))]
        return call

    def __len__(self) -> int:
        return len(self._calls)

    def last(self) -> tuple[Hashable, tuple[Trace, Callable[..., Any]]]:
        """The latest call's key, with its program and something to call."""
        if not self._calls:
            raise AssertionError("There is no program yet: call the function first.")
        key = next(reversed(self._calls))
        return key, (self._calls[key].program, self._function)

    def concrete_programs(self) -> list[Trace]:
        """The program of each call."""
        return [call.program for call in self._calls.values()]

    def clear(self) -> None:
        """Forget all calls."""
        self._calls.clear()
