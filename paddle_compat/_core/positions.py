"""Positional arguments in the order of an older release, where a later one put a parameter in between."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from . import era

Function = TypeVar("Function", bound=Callable[..., Any])


def inserted(**releases: str) -> Callable[[Function], Function]:
    """Say in which release each of these parameters came. Before it, positional arguments pass over the parameter."""
    absent = {name for name, release in releases.items() if not era.has_reached(release)}

    def decorate(function: Function) -> Function:
        if not absent:
            return function
        parameters = list(inspect.signature(function).parameters)
        first = min(map(parameters.index, absent))
        following = [name for name in parameters[first:] if name not in absent]

        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            if len(args) > first + len(following):  # Too many for that release, so it is a later one's call.
                return function(*args, **kwargs)
            return function(*args[:first], **dict(zip(following, args[first:])), **kwargs)

        return cast(Function, call)

    return decorate
