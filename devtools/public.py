"""Paddle's public names, and the objects that a package has under them."""

from __future__ import annotations

import functools
import importlib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = "paddle_compat"
TENSOR = "paddle.Tensor"
MISSING: Any = object()

Listing = dict[str, list[str]]


def _read(path: Path) -> Listing:
    return {module: names for module, *names in map(str.split, path.read_text(encoding="utf-8").splitlines())}


def public_names() -> Listing:
    """Every public name of the latest Paddle, by module. `paddle.Tensor` counts as a module."""
    return _read(ROOT / PACKAGE / "_alias" / "public_names.txt")


def fluid_names() -> Listing:
    """The public names of `paddle.fluid` in Paddle 1.8.5, by module."""
    return _read(ROOT / "devtools" / "fluid_names.txt")


@functools.cache
def namespace(package: str, module: str) -> Any:
    """What `package` has for one of Paddle's modules, or MISSING. A module that is broken raises."""
    if module != "paddle":
        parent, _, name = module.rpartition(".")
        owner = namespace(package, parent)
        if owner is MISSING:
            return MISSING
        if module == TENSOR:
            return getattr(owner, name)
    try:
        return importlib.import_module(package + module.removeprefix("paddle"))
    except ModuleNotFoundError as error:
        if module == "paddle" or (error.name is not None and not error.name.endswith(f".{name}")):
            raise
        return getattr(owner, name, MISSING)


def look_up(package: str, name: str) -> Any:
    """What `package` has for a dotted name such as `paddle.linalg.qr`, or MISSING."""
    module, _, member = name.rpartition(".")
    owner = namespace(package, module)
    try:
        return MISSING if owner is MISSING else getattr(owner, member, MISSING)
    except ModuleNotFoundError as error:
        if error.name is not None:
            raise
        return MISSING  # A lazily loaded name whose module says that it is not built.
