"""Python's garbage collector."""

from __future__ import annotations

import contextlib
import gc
import sys
from collections.abc import Iterator

_LIBRARY = 50  # Modules.


@contextlib.contextmanager
def paused() -> Iterator[None]:
    """For work that makes many objects and no garbage cycles. Each full collection walks all of torch's objects."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextlib.contextmanager
def importing() -> Iterator[None]:
    """For work that may import a library. If it does, all objects then count as old, which spares finding that out."""
    modules = len(sys.modules)
    with paused():
        yield
        if len(sys.modules) > modules + _LIBRARY and not gc.get_freeze_count():  # What the program froze stays so.
            gc.freeze()
            gc.unfreeze()
