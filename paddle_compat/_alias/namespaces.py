"""What a public module does when it lacks an attribute: load a submodule, or say that the name is not built."""

from __future__ import annotations

import functools
import importlib
import os
import re
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

from . import collector
from .deep_paths import DEEP_PATHS, LAZY_NAMES


@functools.cache
def public_names() -> dict[str, frozenset[str]]:
    """Every public name of the latest Paddle, by module."""
    with open(os.path.join(os.path.dirname(__file__), "public_names.txt"), encoding="utf-8") as listing:
        return {module: frozenset(names) for module, *names in map(str.split, listing)}


def paddle_name(name: str) -> str:
    """Paddle's spelling of one of our dotted names."""
    return ".".join(["paddle", *name.split(".")[1:]])


def is_in_paddle(name: str) -> bool:
    """Whether a dotted name is a public module, function or class of the latest Paddle."""
    module, _, member = name.rpartition(".")
    listed = public_names()
    return member in listed.get(module, ()) or any(f"{known}.".startswith(f"{name}.") for known in listed)


@functools.cache
def is_public(word: str) -> bool:
    """Whether some module of Paddle's has a public function of this name, or Python calls it for an index."""
    return word in ("__getitem__", "__setitem__") or any(word in names for names in public_names().values())


def not_built(name: str) -> str:
    """The message for a name that Paddle has and we lack."""
    return f"{name} is part of Paddle, but paddle_compat does not implement it yet (see docs/coverage.md)"


def is_submodule(module: str, name: str) -> bool:
    """Whether `module.name` can be imported, as a file or as a deep path."""
    if f"{module}.{name}".partition(".")[2] in DEEP_PATHS:
        return True
    spec = PathFinder.find_spec(f"{module}.{name}", vars(sys.modules[module]).get("__path__", []))
    return spec is not None and spec.origin is not None


def make_callable(module: str, function: Callable[..., Any]) -> None:
    """Let a module be called, as `paddle.tensor([1])` and `paddle.device("cpu")` are."""
    members = dict.fromkeys(["__call__", "__wrapped__"], staticmethod(function))  # `inspect` follows the second.
    sys.modules[module].__class__ = type("module", (ModuleType,), members)


def with_resolver(module: ModuleType) -> ModuleType:
    """A public module, which from now on has a `resolver` if it had none."""
    if "__getattr__" not in vars(module) and "._" not in module.__name__:
        vars(module)["__getattr__"] = resolver(module.__name__)
    return module


def resolver(module: str) -> Callable[[str], Any]:
    """A module-level `__getattr__` for the public module with this name.

    Star imports also bring in the files of an op family. These are dropped, so that they hide no name of Paddle's.
    """
    members = vars(sys.modules[module])
    for name, value in list(members.items()) if "__path__" in members else ():
        if isinstance(value, ModuleType) and name[0] != "_" and re.search(r"\._(ops|layers)\.", value.__name__):
            del members[name]

    def resolve(name: str) -> Any:
        wanted = f"{paddle_name(module)}.{name}"
        home, package = LAZY_NAMES.get(wanted.removeprefix("paddle.")), module.partition(".")[0]
        if home and is_submodule(package, home.partition(".")[0]):
            try:
                return getattr(importlib.import_module(f"{package}.{home}"), name)
            except ModuleNotFoundError as error:
                if error.name != "paddle.fluid":  # A release without fluid has no other name for its parts either.
                    raise
        if name == "__all__" and paddle_name(module) in public_names():
            return sorted(one for one in public_names()[paddle_name(module)] if hasattr(sys.modules[module], one))
        if not name.startswith("__"):
            if is_submodule(module, name):
                members.setdefault("__path__", [])  # Deep paths may lie below what is a plain file here.
                try:
                    with collector.importing():
                        return with_resolver(importlib.import_module(f"{module}.{name}"))
                except ModuleNotFoundError as error:
                    if error.name != wanted:  # A module refuses under its own name in a release that lacks it.
                        raise
                    raise AttributeError(str(error)) from None
            if is_in_paddle(wanted):
                raise AttributeError(not_built(wanted))
        raise AttributeError(f"module {paddle_name(module)!r} has no attribute {name!r} in paddle_compat")

    return resolve
