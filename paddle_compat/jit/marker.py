"""Marks on functions and layers, for `to_static`."""

from __future__ import annotations

from typing import Any

from ._translator import not_to_static

__all__ = ["not_to_static", "unified"]


def unified(fn: Any = None, *, for_sot: bool = True, for_ast: bool = True) -> Any:
    """A hint that a function or Layer class runs on static variables with no rewriting."""
    return not_to_static(fn)
