"""Python calls operators and properties with no call in the source. While a trace lasts, their classes convert them."""

from __future__ import annotations

import functools
import types
from collections.abc import Callable
from typing import Any

from .heap import is_library

_OPERATORS = "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift".split()
# The tracer itself hashes and compares the code's objects, and Python wants a true bool or int of `bool` and `len`.
_OTHERS = """call contains enter exit get getattr getitem iter next post_init reversed set setattr setitem
    abs invert neg pos ge gt le lt""".split()
_CALLED_FOR_THE_CODE = {
    "forward",
    *(f"__{side}{name}__" for name in _OPERATORS for side in ("", "r", "i")),
    *(f"__{name}__" for name in _OTHERS),
}


class Classes:
    """The user's classes that a trace has met. `convert` gives what to call in the place of a function."""

    def __init__(self, convert: Callable[[Any], Any]) -> None:
        self._convert = convert
        self._originals: dict[int, tuple[type, dict[str, Any]]] = {}

    def adopt(self, kind: type) -> None:
        """Have the class and its bases convert such members."""
        if id(kind) in self._originals:
            return
        originals: dict[str, Any] = {}
        self._originals[id(kind)] = kind, originals
        for name, member in () if is_library(kind.__module__) else list(vars(kind).items()):
            if (new := self._replacement(name, member)) is not member:
                originals[name] = member
                type.__setattr__(kind, name, new)
        for base in kind.__bases__:
            self.adopt(base)

    def release(self) -> None:
        """Give the classes their own members again."""
        for kind, originals in self._originals.values():
            for name, member in originals.items():
                type.__setattr__(kind, name, member)

    def _replacement(self, name: str, member: Any) -> Any:
        if type(member) is property and name != "__class__":
            return property(self._converting(member.fget), self._converting(member.fset), member.fdel, member.__doc__)
        if type(member) is functools.cached_property:
            cached = functools.cached_property(self._converting(member.func))
            cached.attrname = member.attrname
            return cached
        return self._converting(member) if name in _CALLED_FOR_THE_CODE else member

    def _converting(self, function: Any) -> Any:
        if not isinstance(function, types.FunctionType):
            return function
        convert = self._convert

        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            return convert(function)(*args, **kwargs)

        return call
