"""Lets torch trace through Paddle's way of computing sizes, which is with tensors.

In `reshape(x, [shape(x)[0] * 2, -1])`, torch would take the size for data, about which it may assume nothing. This
follows the elements of such small tensors, as numbers or as torch's symbols, and answers when an op asks for them.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch.overrides import TorchFunctionMode
from torch.utils.weak import WeakTensorKeyDictionary

from .._core import nested
from .._core.torch_private import is_traced, outside_tracing, version

_MOST_ELEMENTS = 64
_INTEGERS = (torch.int32, torch.int64)

_READS: dict[str, Callable[[np.ndarray], Any]] = {
    "item": np.ndarray.item,
    "tolist": np.ndarray.tolist,
    "__bool__": lambda elements: bool(elements.item()),
    "__int__": lambda elements: int(elements.item()),
    "__float__": lambda elements: float(elements.item()),
}
# The result has the elements of the argument at this position.
_COPIES = {
    **dict.fromkeys("tensor scalar_tensor to long int bool cpu clone contiguous detach".split(), 0),
    **dict.fromkeys(["fill_", "copy_"], 1),
}
# These only pick and arrange the elements of their first argument.
_MOVES = frozenset(
    """__getitem__ cat chunk expand flatten flip index_select narrow reshape select split split_with_sizes squeeze stack
    unbind unsqueeze view view_as""".split()
)
# Of constants, these give the conditions of branches and loops that need not be traced.
_TESTS = frozenset("lt le gt ge eq ne logical_not logical_and logical_or".split())
_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "floordiv": operator.floordiv,
    "remainder": operator.mod,
    "maximum": torch.sym_max,
    "minimum": torch.sym_min,
}


def _array(data: Any) -> np.ndarray:
    return np.array(data, dtype=object)


def _is_small(tensor: torch.Tensor) -> bool:
    return all(type(size) is int for size in tensor.shape) and tensor.numel() <= _MOST_ELEMENTS


def _is_constant(elements: np.ndarray) -> bool:
    return all(type(element) in (bool, int, float) for element in elements.flat)


class _Unknown(Exception):
    """The elements depend on data."""


class KnownSizes(TorchFunctionMode):
    """Enter this inside the function that torch traces."""

    def __init__(self) -> None:
        super().__init__()
        self._known = WeakTensorKeyDictionary()

    def declare(self, tensor: torch.Tensor, elements: Any) -> None:
        """Say what a tensor holds until it is next written."""
        self._known[tensor] = version(tensor), _array(elements)

    def elements(self, value: Any) -> np.ndarray | None:
        """What a tensor holds, if that follows from constants and sizes."""
        if not isinstance(value, torch.Tensor):
            return _array(value)
        if not is_traced(value) and _is_small(value):
            with outside_tracing():
                return value.numpy(force=True).astype(object) if value.dtype is not torch.bfloat16 else None
        seen, elements = self._known.get(value, (None, None))
        return elements if seen == version(value) else None

    def _required(self, value: Any) -> np.ndarray:
        if (elements := self.elements(value)) is None:
            raise _Unknown
        return elements

    def _as_real(self, tensor: torch.Tensor) -> torch.Tensor:
        if not _is_constant(elements := self._required(tensor)):
            raise _Unknown
        return torch.tensor(elements.tolist(), dtype=tensor.dtype)

    def _moved(self, function: Callable[..., Any], args: Any, kwargs: Any) -> list[np.ndarray]:
        """Run the function on the positions of the elements."""
        pool: list[Any] = []

        def positions(tensor: torch.Tensor) -> torch.Tensor:
            elements = self._required(tensor)
            pool.extend(elements.flat)
            return torch.arange(len(pool) - elements.size, len(pool)).view(elements.shape)

        if next(nested.find(torch.SymInt, (args, kwargs)), None) is not None:
            raise _Unknown
        with outside_tracing():
            first = nested.replace(torch.Tensor, positions, args[0])
            if function.__name__ == "view_as":
                return [self._required(args[0]).reshape(args[1].shape)]
            others, named = nested.replace(torch.Tensor, self._as_real, (args[1:], kwargs))
            picks = [part.numpy() for part in nested.find(torch.Tensor, function(first, *others, **named))]
        return [_array(_array(pool)[pick]) for pick in picks]

    def _copied(self, source: Any, result: torch.Tensor) -> np.ndarray:
        elements = np.broadcast_to(self._required(source), result.shape)
        if _is_constant(elements):
            with outside_tracing():  # As the result's dtype holds them.
                exact = torch.from_numpy(np.array(elements.tolist()))
                return _array(exact.to(result.dtype).tolist()).reshape(result.shape)
        if result.dtype not in (*_INTEGERS, torch.float32, torch.float64):
            raise _Unknown
        return elements

    def _follow(self, function: Callable[..., Any], args: Any, kwargs: Any, result: torch.Tensor) -> list[np.ndarray]:
        name = function.__name__
        if name in _COPIES:
            return [self._copied(args[_COPIES[name]], result)]
        if name in _MOVES:
            return self._moved(function, args, kwargs)
        if name in ("zeros", "ones"):
            return [self._copied(int(name == "ones"), result)]
        if name == "arange" and all(type(bound) is int for bound in args):
            return [self._copied(list(range(*args)), result)]
        if name.strip("_") in _TESTS and not kwargs:
            with outside_tracing():
                return [_array(function(*nested.replace(torch.Tensor, self._as_real, args)).tolist())]
        if result.dtype not in _INTEGERS:  # Symbols would not round as float32 does.
            raise _Unknown
        if name == "div" and kwargs.keys() == {"rounding_mode"}:
            name, (left, right) = "floordiv", map(self._required, args)
            if kwargs["rounding_mode"] == "trunc" and not all(one >= 0 for one in (*left.flat, *right.flat)):
                raise _Unknown
        elif kwargs or len(args) != 2 or name.strip("_") not in _ARITHMETIC:
            raise _Unknown
        return [_array(np.frompyfunc(_ARITHMETIC[name.strip("_")], 2, 1)(*map(self._required, args)))]

    def _call(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        return function(*args, **kwargs)

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = getattr(function, "__name__", ""), kwargs or {}
        if name in _READS and (elements := self.elements(args[0])) is not None:
            return _READS[name](elements)
        # An in-place call makes what was known of its target stale.
        before = self.elements(args[0]) if name in ("add_", "sub_", "mul_") else None
        result = self._call(function, args, kwargs)
        tensors = list(nested.find(torch.Tensor, result))
        if args and tensors and all(map(_is_small, tensors)):
            try:
                found = self._follow(function, args if before is None else (before, *args[1:]), kwargs, tensors[0])
            except _Unknown:
                return result
            for tensor, elements in zip(tensors, found, strict=True):
                self.declare(tensor, elements)
        return result
