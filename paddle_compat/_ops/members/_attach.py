"""Decorators that add a plain function or property to Tensor under its own name."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from ..._core.tensor import Tensor
from ..._dispatch import attach

T = TypeVar("T")


def _name_of(definition: Any) -> str:
    return getattr(definition, "fget", definition).__name__


def member(definition: T) -> T:
    """A member of Tensor and of the static Variable."""
    attach(_name_of(definition), definition)
    return definition


def eager_member(definition: T) -> T:
    """A member of Tensor alone, because it needs the memory."""
    if (name := _name_of(definition)) in vars(Tensor):
        raise TypeError(f"Tensor.{name} is defined twice")
    setattr(Tensor, name, definition)
    return definition


def also_spelled(keyword: str) -> Callable[[T], T]:
    """Let the first parameter of a plain function also be given under torch's name for it."""

    def decorate(function: Any) -> Any:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            return function(kwargs.pop(keyword), *args, **kwargs) if keyword in kwargs else function(*args, **kwargs)

        return call

    return decorate
