"""Decorators that keep the signature of what they wrap."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable
from typing import Any

__all__ = ["signature_safe_contextmanager", "wrap_decorator"]

signature_safe_contextmanager = contextlib.contextmanager


def wrap_decorator(decorator_func: Callable[..., Any]) -> Callable[..., Any]:
    """The decorator, made to give its result the name and signature of the decorated function."""
    return lambda func: functools.wraps(func)(decorator_func(func))
