"""Showing a layer's settings, and the torch-style spellings of some."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def shown(**settings: Any) -> str:
    """`a=1, b=2` for `extra_repr`. A `name` that was not given is left out."""
    return ", ".join(f"{key}={value}" for key, value in settings.items() if key != "name" or value)


def also_spelled(**spellings: str) -> Callable[[Method], Method]:
    """Let a method take more keywords: `@also_spelled(dim="axis")`."""

    def decorate(method: Method) -> Method:
        @functools.wraps(method)
        def call(*args: Any, **kwargs: Any) -> Any:
            for spelling in spellings.keys() & kwargs.keys():
                if spellings[spelling] in kwargs:
                    raise ValueError(f"Cannot take both {spellings[spelling]!r} and its alias {spelling!r}")
                kwargs[spellings[spelling]] = kwargs.pop(spelling)
            return method(*args, **kwargs)

        return cast(Method, call)

    return decorate


def same_as(attribute: str) -> property:
    """A property that reads and writes another attribute."""
    return property(operator.attrgetter(attribute), lambda layer, value: setattr(layer, attribute, value))
