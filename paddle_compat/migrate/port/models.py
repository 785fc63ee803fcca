"""Notes how the script builds its outermost layers, and what it calls them with."""

from __future__ import annotations

import dataclasses
import enum
import functools
import math
import types
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from ..._core import nested
from ..._core.dtype import DType
from ..._core.tensor import Tensor
from ..._ir.variable import Variable
from ...nn import Layer
from ...optimizer import Optimizer
from . import library
from .source import is_paddles, paddle_class
from .state import first_values
from .watching import Notes

_MOST_CALLS = 3  # Of one layer in one mode, each with other shapes.


class Unrepeatable(Exception):
    """An argument of a constructor cannot be written as source."""


@dataclasses.dataclass(eq=False)
class Built:
    """A layer that no other layer built. `recipe` is the call as source, with `{number}` for each layer given to it."""

    layer: Layer
    recipe: str | Unrepeatable
    parts: list[Built]
    first_values: dict[str, Any]


@dataclasses.dataclass
class Call:
    """Arguments as they were before the call, with torch's tensors, and each sublayer's mode."""

    layer: Layer
    arguments: tuple[tuple[Any, ...], dict[str, Any]]
    modes: dict[Layer, bool]


class Models:
    """The layers and optimizers that the script has made, and the calls that came from outside any layer."""

    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.built: dict[int, Built] = {}
        self.calls: dict[tuple[int, bool], dict[str, Call]] = {}
        self.optimizers: list[Optimizer] = []
        self.constants: list[Any] = []  # The tensors and arrays that recipes name.
        self.imports: dict[str, tuple[str, str]] = {}  # What recipes name: its module and its own name.
        self.is_noting = True

    def _name(self, value: Any) -> str:
        if is_paddles(value):
            entry = library.entry_of(value)
            if entry is None:
                raise Unrepeatable(f"paddle's {value.__name__} has no translation")
            return f"paddle.{entry.paddle_names[0]}"
        if "<" in value.__qualname__:
            raise Unrepeatable(f"{value.__qualname__} cannot be imported")
        top, *rest = value.__qualname__.split(".")
        name, origin = top, (value.__module__, top)
        while self.imports.setdefault(name, origin) != origin:
            name += "_"
        return ".".join([name, *rest])

    def _source(self, value: Any, parts: list[Built], depth: int = 0) -> str:
        """Paddle code that makes an equal value."""
        inner = functools.partial(self._source, parts=parts, depth=depth + 1)
        kind = type(value)
        if depth > 30:
            raise Unrepeatable(f"a {kind.__name__} holds itself")
        if kind in (type(None), bool, int, str, bytes, range) or (kind is float and math.isfinite(value)):
            return repr(value)
        if kind is float:
            return f'float("{value}")'
        if kind is list or kind is tuple or kind is set:
            items = ", ".join(map(inner, value))
            return (
                f"[{items}]"
                if kind is list
                else f"set([{items}])"
                if kind is set
                else f"({items}{',' * (len(value) == 1)})"
            )
        if kind is dict:
            return "{" + ", ".join(f"{inner(key)}: {inner(item)}" for key, item in value.items()) + "}"
        if isinstance(value, Layer):
            if id(value) not in self.built:
                raise Unrepeatable(f"a {kind.__name__} in them was copied, or taken out of another layer")
            parts.append(self.built[id(value)])
            return f"_layer_{id(value)}_"
        if isinstance(value, (Tensor, np.ndarray, np.generic)):
            self.constants.append(value._t.detach().cpu().clone() if isinstance(value, Tensor) else value.copy())
            return f"constant({len(self.constants) - 1})"
        if isinstance(value, DType):
            return str(value)
        if isinstance(value, (type, types.FunctionType, types.BuiltinFunctionType)):
            return self._name(value)
        if isinstance(value, enum.Enum):
            return f"{self._name(kind)}.{value.name}"
        if isinstance(value, functools.partial):
            return self._call(functools.partial, (value.func, *value.args), value.keywords, inner)
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return self._call(kind, value, {}, inner)
        if paddle_class(kind) is not None or (not isinstance(value, (dict, list)) and not hasattr(value, "__dict__")):
            raise Unrepeatable(f"a {kind.__name__} cannot be written as source")
        items = [dict(value) if isinstance(value, dict) else list(value)] if isinstance(value, (dict, list)) else []
        return f"restored({', '.join(map(inner, [kind, dict(getattr(value, '__dict__', {})), *items]))})"

    def _call(self, function: Any, args: Any, kwargs: dict[str, Any], source: Callable[[Any], str]) -> str:
        named = [f"{name}={source(value)}" for name, value in kwargs.items()]
        return f"{self._name(function)}({', '.join([*map(source, args), *named])})"

    def _build(self, layer: Layer, args: Any, kwargs: Any) -> None:
        parts: list[Built] = []
        recipe: str | Unrepeatable
        try:
            recipe = self._call(type(layer), args, kwargs, functools.partial(self._source, parts=parts))
        except Unrepeatable as error:
            recipe = error
        self.notes.depth += 1
        try:
            layer.__init__(*args, **kwargs)  # type: ignore[misc]
        finally:
            self.notes.depth -= 1
        self.built[id(layer)] = Built(layer, recipe, parts, first_values(layer))

    def _note_call(self, layer: Layer, args: Any, kwargs: Any) -> None:
        if any(True for _ in nested.find((Variable, Layer), (args, kwargs))):  # type: ignore[arg-type]
            return
        calls = self.calls.setdefault((id(layer), layer.training), {})
        shapes = str([tensor.shape for tensor in nested.find(Tensor, (args, kwargs))]) + str(list(kwargs))
        if shapes not in calls and len(calls) < _MOST_CALLS:
            modes = {one: one.training for one in layer.sublayers(include_self=True)}
            calls[shapes] = Call(layer, nested.replace((Tensor, np.ndarray), _copy, (args, kwargs)), modes)

    def watch(self) -> None:
        """Take over the making and the calling of layers. It lasts as long as the process."""
        notes, call, start_optimizer = self.notes, Layer.__call__, Optimizer.__init__

        def new(kind: Any, *args: Any, **kwargs: Any) -> Layer:
            layer = object.__new__(kind)
            notes.layer_classes.add(kind)
            if not notes.depth and self.is_noting:
                self._intercept_init(kind, layer)
            return layer

        def calling(layer: Layer, *args: Any, **kwargs: Any) -> Any:
            if not notes.depth and self.is_noting:
                self._note_call(layer, args, kwargs)
            if args and isinstance(args[0], Tensor):
                notes.input_ranks[id(layer)].add(args[0].ndim)
            notes.depth += 1
            try:
                return call(layer, *args, **kwargs)
            finally:
                notes.depth -= 1

        @functools.wraps(start_optimizer)
        def starting(optimizer: Optimizer, *args: Any, **kwargs: Any) -> None:
            self.optimizers.append(optimizer)
            start_optimizer(optimizer, *args, **kwargs)

        for owner, name, member in (
            (Layer, "__new__", staticmethod(new)),
            (Layer, "__call__", calling),
            (Optimizer, "__init__", starting),
        ):
            setattr(owner, name, member)

    def _intercept_init(self, kind: type, layer: Layer) -> None:
        """Python calls `__init__` right after `__new__`, unless the layer is being copied."""
        own = vars(kind).get("__init__")

        def once(instance: Layer, *args: Any, **kwargs: Any) -> None:
            type.__setattr__(kind, "__init__", own) if own else type.__delattr__(kind, "__init__")
            if instance is layer:
                return self._build(instance, args, kwargs)
            return kind.__init__(instance, *args, **kwargs)  # type: ignore[misc]

        type.__setattr__(kind, "__init__", once)


def _copy(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy()
    held: torch.Tensor = value._t
    return held.detach().cpu().clone().requires_grad_(held.requires_grad)
