"""Marks on functions and layers, for `to_static`."""

from __future__ import annotations

import functools
from typing import Any

from ._static_function import not_to_static

__all__ = ["not_to_static", "unified"]


def unified(fn: Any = None, *, for_sot: bool = True, for_ast: bool = True) -> Any:
    """Mark a function, or a Layer class's `forward`, as running on static variables with no rewriting."""
    if fn is None:
        return functools.partial(unified, for_sot=for_sot, for_ast=for_ast)
    if for_ast:
        not_to_static(getattr(fn, "forward", fn))
    return fn
