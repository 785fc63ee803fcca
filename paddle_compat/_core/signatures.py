"""Signatures that cost nothing until someone asks for them."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any


class _Deferred(inspect.Signature):
    """`inspect` takes nothing but a Signature. This one leaves its own fields empty, and reads those of another."""

    def __init__(self, make: Callable[[], inspect.Signature]) -> None:
        self._make = make

    @functools.cached_property
    def _made(self) -> inspect.Signature:
        return self._make()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._made, name)

    def replace(self, **changes: Any) -> Any:
        return self._made.replace(**changes)

    __replace__ = replace

    def __reduce__(self) -> Any:
        return self._made.__reduce__()

    def __repr__(self) -> str:
        return repr(self._made)


def declare(function: Any, make: Callable[[], inspect.Signature]) -> None:
    """Give a function the signature that `make` returns. Making those of all ops would be a tenth of the import."""
    vars(function)["__signature__"] = _Deferred(make)
