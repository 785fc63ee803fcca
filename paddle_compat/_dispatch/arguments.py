"""Converts what a script passes into what a kernel's annotations ask for.

| Annotation                         | The kernel gets                                                      |
|------------------------------------|----------------------------------------------------------------------|
| `Tensor`, `Sequence[Tensor]`       | torch tensors; anything else is refused unless it is listed as well  |
| `int`, `float`, `bool`, `Number`   | a Python number, also from a NumPy scalar or a one-element Tensor    |
| `Shape`, `Axes`, `Sequence[int]`   | a list of numbers, also from an array, a Tensor or a list of Tensors |
| `torch.dtype`, `torch.device`      | torch's own, from any of Paddle's spellings                          |
| anything else                      | the value, with torch tensors for the Tensors in it                  |
"""

from __future__ import annotations

import functools
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import torch

from .._core import dtype, era, nested, place
from .._core.nested import PLAIN
from .._core.parameter import EagerParamBase
from .._core.tensor import Tensor
from .._ir.stand_ins import values_of
from .._ir.variable import Variable, holds_variable

Number: TypeAlias = bool | int | float | complex
Shape: TypeAlias = list[int]
Axes: TypeAlias = int | Sequence[int] | None
# The right side of a binary op: a Tensor from the function, and a Python number too from an operator such as `x + 1`.
Operand: TypeAlias = torch.Tensor
# A gradient that comes as a COO tensor if it is row-sparse. As a `Tensor` it would come as the whole table.
Gradient: TypeAlias = torch.Tensor

Converter: TypeAlias = Callable[[Any], Any]

_TORCH_KEYWORDS = {"input": "x", "other": "y", "dim": "axis"}


class Unsuitable(Exception):
    """The value is not what the annotation asks for. If it holds a Variable, the call is recorded instead."""


def as_torch(value: Any) -> torch.Tensor:
    """The converter for `Tensor`."""
    if isinstance(value, Tensor):
        return value._t
    is_tuple = type(value) is tuple and era.TUPLE_STANDS_FOR_FIRST_TENSOR and value and isinstance(value[0], Tensor)
    if is_tuple and (len(value) == 1 or era.TUPLE_DROPS_LATER_TENSORS):
        return value[0]._t
    raise Unsuitable


def _anything(value: Any) -> Any:
    if type(value) in PLAIN:
        return value
    if type(value) is list and nested.is_plain(value):
        return value[:]
    if holds_variable(value):
        raise Unsuitable
    return nested.replace(Tensor, as_torch, value)


def _number(value: Any) -> Any:
    if isinstance(value, Tensor):
        value = values_of(value._t)
        if value.numel() != 1:
            raise Unsuitable
        return value.item()
    if isinstance(value, (np.generic, np.ndarray)) and value.size == 1:
        return value.item()
    if isinstance(value, (Variable, np.ndarray)):
        raise Unsuitable
    return _numbers(value) if isinstance(value, (list, tuple)) else value


def _numbers(value: Any) -> Any:
    if isinstance(value, (list, tuple, range)):
        return [item if type(item) is int else _number(item) for item in value]
    if isinstance(value, Tensor):
        return values_of(value._t).tolist()
    return value.tolist() if isinstance(value, np.ndarray) else _number(value)


def _optional(convert: Converter) -> Converter:
    return lambda value: None if value is None else convert(value)


@functools.cache
def converter(annotation: str) -> Converter:
    """The conversion that an annotation stands for."""
    options = {option.strip() for option in re.split(r"\|(?![^\[]*\])", annotation)}
    if options in ({"Tensor"}, {"Operand"}):
        return as_torch
    if options == {"Gradient"}:
        return lambda value: value._stored if isinstance(value, Tensor) else as_torch(value)
    if options == {"bool"}:
        return lambda value: value if type(value) is bool else bool(_number(value))
    if options <= {"torch.dtype", "None"}:
        return _optional(dtype.to_torch) if "None" in options else dtype.to_torch
    if options <= {"torch.device", "None"}:
        return _optional(place.to_torch)
    takes_tensor, takes_tensors = bool(options & {"Tensor", "Operand"}), "Sequence[Tensor]" in options
    takes_numbers = bool(options & {"Shape", "Axes", "Sequence[int]", "Sequence[float]"})
    takes_number = bool(options & {"int", "float", "bool", "Number"})
    if not (takes_tensor or takes_tensors or takes_numbers or takes_number) or "Any" in options:
        return _anything
    only_tensors = options <= {"Tensor", "Operand", "Sequence[Tensor]", "None"}
    passes = (frozenset({type(None)}) if "None" in options else frozenset()) if only_tensors else PLAIN

    def convert(value: Any) -> Any:
        kind = type(value)
        if kind in passes:
            return value
        if kind is list and takes_numbers and PLAIN.issuperset(map(type, value)):
            return value[:]
        if takes_tensor and isinstance(value, Tensor):
            return value._t
        is_list = isinstance(value, (list, tuple))
        if takes_tensors and is_list and all(isinstance(item, Tensor) for item in value):
            return [item._t for item in value]
        if takes_numbers:
            return _numbers(value)
        if only_tensors or is_list:
            raise Unsuitable
        return _number(value)

    return convert


@functools.cache
def _quick(annotation: str) -> tuple[frozenset[type], frozenset[type]]:
    """The types that a converter leaves as they are, and those whose torch tensor it takes."""
    options = set(annotation.replace("Axes", "int | None").split(" | "))
    kept = {kind for kind in PLAIN if kind.__name__.removesuffix("Type") in options}
    opened = {Tensor, EagerParamBase} if "Tensor" in options else set()
    return frozenset(kept), frozenset(opened)


class Parameters:
    """A kernel's parameters, with the converter and the other spellings of each."""

    def __init__(
        self,
        kernel: Callable[..., Any],
        aliases: Mapping[str, str | None],
        converter: Callable[[str], Converter] = converter,
    ) -> None:
        code = kernel.__code__
        self.op_name = kernel.__name__
        self.annotations: dict[str, str] = kernel.__annotations__
        self.names = code.co_varnames[: code.co_argcount]
        keywords = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self.by_name = {name: converter(self.annotations[name]) for name in keywords}
        self.by_position = [self.by_name[name] for name in self.names]
        self._quick = [(*_quick(self.annotations[name]), self.by_name[name]) for name in self.names]
        self._kept = {name: _quick(self.annotations[name])[0] for name in keywords}
        # The names of *args and **kwargs follow the others.
        self.rest_name = code.co_varnames[len(keywords)] if code.co_flags & inspect.CO_VARARGS else None
        self.rest = converter(self.annotations[self.rest_name]) if self.rest_name else _anything
        spellings = {**_TORCH_KEYWORDS, **aliases} if era.TORCH_SPELLINGS else {}
        self.aliases = {old: new for old, new in spellings.items() if new in self.by_name and old not in self.by_name}

    def canonical(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The same call with Paddle's own keywords, and with the first two arguments by position."""
        for spelling in self.aliases.keys() & kwargs.keys():
            name = self.aliases[spelling]
            if name in kwargs:
                raise ValueError(f"{self.op_name}() cannot take both {name!r} and its alias {spelling!r}")
            kwargs[name] = kwargs.pop(spelling)
        for name in self.names[len(args) : 2]:
            if name not in kwargs:
                break
            args = (*args, kwargs.pop(name))
        return args, kwargs

    def positional(self, args: tuple[Any, ...]) -> list[Any]:
        """The converted positional arguments."""
        values = [
            value if type(value) in kept else value._t if type(value) in opened else convert(value)
            for value, (kept, opened, convert) in zip(args, self._quick)
        ]
        return values if len(values) == len(args) else [*values, *map(self.rest, args[len(values) :])]

    def keywords(self, kwargs: dict[str, Any]) -> dict[str, Any]:
        """The converted keyword arguments."""
        for keyword, given in kwargs.items():
            if type(given) not in self._kept.get(keyword, ()):
                return {name: self.by_name.get(name, _anything)(value) for name, value in kwargs.items()}
        return kwargs

    def complaint(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
        """Says which argument is unsuitable."""
        names = [*self.names, *[self.rest_name or "args"] * len(args)]
        for name, value in [*zip(names, args), *kwargs.items()]:
            try:
                self.by_name.get(name, self.rest)(value)
            except Unsuitable:
                wanted = self.annotations[name].replace("Operand", "Tensor").replace(" |", " or")
                got = type(value).__name__ + (f" of shape {list(value.shape)}" if hasattr(value, "shape") else "")
                return f"{self.op_name}(): argument {name!r} must be {wanted}, but got {got}."
        return f"{self.op_name}() cannot take these arguments."
