"""Python's garbage collector."""

from __future__ import annotations

import contextlib
import gc
from collections.abc import Iterator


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


def promote() -> None:
    """Count all objects as old, which spares the walks that would find out that a library's last."""
    if not gc.get_freeze_count():  # What the program froze must stay frozen.
        gc.freeze()
        gc.unfreeze()
