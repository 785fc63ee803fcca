"""What is noted of a value while the script runs: enough to choose a translation, and never the value itself."""

from __future__ import annotations

import itertools
import types
from typing import Any, NamedTuple

import torch

from ..._core.dtype import FROM_TORCH
from ..._core.parameter import EagerParamBase
from ..._core.tensor import Tensor

_LOOKED_AT = 8  # Items of a container.


class SizeVector(Tensor):
    """What `paddle.shape` gives while the script is watched. The port has `x.shape` in its place."""

    __slots__ = ()


class SizeNumber(Tensor):
    """An item of a `SizeVector`, or arithmetic on such items. The port has a Python number in its place."""

    __slots__ = ()


class Kind(NamedTuple):
    """One way in which an expression was seen."""

    type: type
    ndim: int | None = None
    dtype: torch.dtype | None = None
    length: int | None = None
    leaves: frozenset[type] = frozenset()  # The types at the bottom of nested lists and tuples.
    marked: bool = False  # A sequence holds a 0, or a string holds a dot.
    callable: Any = None  # A class, function or module is noted as itself.

    def is_a(self, kinds: Any) -> bool:
        """Whether the value was an instance of these."""
        return issubclass(self.type, kinds)

    @property
    def is_size(self) -> bool:
        """Whether it came from `paddle.shape`."""
        return self.is_a((SizeVector, SizeNumber))

    @property
    def is_tensor(self) -> bool:
        """Whether it is a tensor in the port too."""
        return self.is_a(Tensor) and not self.is_size


TENSOR, PARAMETER, DTYPE = Kind(Tensor), Kind(EagerParamBase), Kind(type(FROM_TORCH[torch.float32]))
_SCALARS = {kind: Kind(kind) for kind in (int, float, bool, type(None), dict)}
_CALLABLES = (type, types.FunctionType, types.BuiltinFunctionType, types.ModuleType)


def _leaves(items: Any, depth: int = 3) -> set[type]:
    found = set()
    for item in itertools.islice(items, _LOOKED_AT):
        found |= _leaves(item, depth - 1) if depth and isinstance(item, (list, tuple)) else {type(item)}
    return found


def kind_of(value: Any) -> Kind:
    """The kind of a value. None of the value's own code runs."""
    kind = type(value)
    if kind in _SCALARS:
        return _SCALARS[kind]
    if issubclass(kind, Tensor) and (held := getattr(value, "_t", None)) is not None:
        return Kind(kind, held.ndim, held.dtype, held.shape[0] if kind is SizeVector else None)
    if kind is str:
        return Kind(str, marked="." in value)
    if kind is types.MethodType:
        return Kind(kind, callable=value.__func__ if isinstance(value.__func__, _CALLABLES) else None)
    if issubclass(kind, _CALLABLES):
        return Kind(kind, callable=value)
    if issubclass(kind, (list, tuple)):
        items = (list if issubclass(kind, list) else tuple).__iter__(value)
        head = list(itertools.islice(items, _LOOKED_AT + 1))
        has_zero = any(type(item) is int and item == 0 for item in head)
        is_nested = any(isinstance(item, (list, tuple)) for item in head)
        return Kind(kind, 1 + is_nested, None, len(head), frozenset(_leaves(head)), has_zero)
    return Kind(kind)
