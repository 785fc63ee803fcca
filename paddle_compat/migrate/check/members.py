"""The class of what a call gives, where our annotations make it evident, and which members its objects have."""

from __future__ import annotations

import dis
import functools
import inspect
import sys
from typing import Any

import torch

from ..._alias.finder import PACKAGE
from ..._core.tensor import Tensor
from ..._ir.variable import Variable
from ...nn import Layer
from .. import support

# The classes that a value may have. Empty if that is not evident.
Kinds = tuple[type, ...]


def _annotated(annotation: Any, owner: Any) -> Kinds:
    module = sys.modules.get(getattr(owner, "__module__", ""))
    kind = vars(module).get(annotation) if module and isinstance(annotation, str) else None
    if kind in (torch.Tensor, Tensor):  # An op gives a Variable in a program.
        return Tensor, Variable
    return (kind,) if inspect.isclass(kind) and kind.__module__.startswith(f"{PACKAGE}.") else ()


def result_of(function: Any) -> Kinds:
    """What a call of a class, function or method gives."""
    if inspect.isclass(function):
        return (function,) if function.__module__.startswith(f"{PACKAGE}.") else ()
    inner = inspect.unwrap(function) if inspect.isfunction(function) else None
    return _annotated(getattr(inner, "__annotations__", {}).get("return"), inner)


def call_of(kinds: Kinds, name: str) -> Kinds:
    """What a call of a method gives."""
    return result_of(inspect.getattr_static(kinds[0], name, None)) if kinds else ()


def value_of(kinds: Kinds, name: str) -> Kinds:
    """What a property gives, or an attribute that the constructor takes."""
    for kind in kinds:
        if isinstance(member := inspect.getattr_static(kind, name, None), property):
            return result_of(member.fget)
        if name in _assigned(kind) and inspect.isfunction(constructor := kind.__init__):  # type: ignore[misc]
            return _annotated(constructor.__annotations__.get(name), constructor)
    return ()


def stored_by(function: Any) -> set[str]:
    """The attributes that a function assigns."""
    return {one.argval for one in dis.get_instructions(function) if one.opname == "STORE_ATTR"}


@functools.cache
def _assigned(kind: type) -> frozenset[str]:
    """The attributes that a class declares, or that its methods assign."""
    members = [member for base in kind.__mro__ for member in vars(base).values()]
    functions = [inspect.unwrap(member) for member in members if inspect.isfunction(member)]
    stored = {name for function in functions for name in stored_by(function)}
    return frozenset(stored.union(*(vars(base).get("__annotations__", ()) for base in kind.__mro__)))


@functools.cache
def failure_of(kinds: Kinds, name: str) -> support.Verdict | None:
    """How using a member fails, if it does so whichever of the classes the object has."""
    # A layer's parameters and sublayers are attributes too, and a tensor's `__getattr__` only words the error.
    if any(issubclass(kind, Layer) or (hasattr(kind, "__getattr__") and kind is not Tensor) for kind in kinds):
        return None
    having = [kind for kind in kinds if hasattr(kind, name) or name in _assigned(kind)]
    shown = f"{'paddle.' * (kinds[0] is Tensor)}{kinds[0].__name__}.{name}"
    if not having:
        return support.Verdict(shown, None, AttributeError, support.reason_for(shown))
    refuses = all(support.refuses(kind, name) for kind in having)
    return support.Verdict(shown, None, NotImplementedError, support.reason_for(shown)) if refuses else None


def unknown_keyword(function: Any, keywords: frozenset[str]) -> str | None:
    """One that a function or class does not take. A wrapper may take more than its signature shows."""
    plain = function.__init__ if inspect.isclass(function) else function
    if not inspect.isfunction(plain) or (hasattr(plain, "__wrapped__") and not hasattr(plain, "kernel")):
        return None
    spellings: set[str] = set()
    if options := getattr(plain, "options", None):
        spellings = {"input", "other", "dim", *options.aliases}
    parameters = inspect.signature(plain).parameters
    if (options and options.respell) or any(one.kind is one.VAR_KEYWORD for one in parameters.values()):
        return None
    return min(keywords - parameters.keys() - spellings, default=None)
