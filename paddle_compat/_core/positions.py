"""Arguments in the order, or under the name, that an older release had."""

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


def ordered_before(release: str, parameters: str) -> Callable[[Function], Function]:
    """Say what the positional arguments were before this release. `self` is among them."""
    return _ordered(parameters.split(), not era.has_reached(release))


def ordered_in_paddle_2(parameters: str) -> Callable[[Function], Function]:
    """Say what the positional arguments of one of fluid's functions were from 2.0 to 2.5."""
    return _ordered(parameters.split(), not era.FLUID_IS_PADDLE_1)


def _ordered(order: list[str], applies: bool) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            if len(args) > len(order):  # Too many for that release, so it is another one's call.
                return function(*args, **kwargs)
            return function(**dict(zip(order, args)), **kwargs)

        return cast(Function, call) if applies else function

    return decorate


def renamed(**names: str) -> Callable[[Function], Function]:
    """Also take these former keywords, each for the parameter beside it."""

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            former = {new: kwargs.pop(old) for old, new in names.items() if old in kwargs}
            return function(*args, **former, **kwargs)

        return cast(Function, call)

    return decorate
