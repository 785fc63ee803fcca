"""Keeps pickles loadable after a class has moved: a pickle names the file that defined each of its classes."""

from __future__ import annotations

import sys
from types import ModuleType


def moved_from(old_module: str, **classes: type) -> None:
    """Let `pickle` find these classes, by these names, in a module that no longer exists."""
    sys.modules[old_module] = module = ModuleType(old_module)
    vars(module).update(classes)
