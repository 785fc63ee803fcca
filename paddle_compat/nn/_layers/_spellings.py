"""Other ways to call a layer's constructor or `forward` than its signature shows."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from ..._core import era

Method = TypeVar("Method", bound=Callable[..., Any])


def aliased(**spellings: str) -> Callable[[Method], Method]:
    """Accept torch's keywords too, as in `@aliased(eps="epsilon")`."""

    def decorate(method: Method) -> Method:
        @functools.wraps(method)
        def call(*args: Any, **kwargs: Any) -> Any:
            for spelling in spellings.keys() & kwargs.keys() if kwargs else ():
                if spellings[spelling] in kwargs:
                    raise ValueError(f"Cannot take both {spellings[spelling]!r} and its alias {spelling!r}.")
                kwargs[spellings[spelling]] = kwargs.pop(spelling)
            return method(*args, **kwargs)

        return cast(Method, call) if era.TORCH_SPELLINGS else method

    return decorate


def also_by_position(*names: str) -> Callable[[Method], Method]:
    """Accept keyword-only parameters by position, in the order that they had before Paddle 3.3."""

    def decorate(method: Method) -> Method:
        count = method.__code__.co_argcount

        @functools.wraps(method)
        def call(*args: Any, **kwargs: Any) -> Any:
            if len(args) > count + len(names):
                return method(*args, **kwargs)  # Python words the refusal.
            return method(*args[:count], **dict(zip(names, args[count:])), **kwargs)

        return cast(Method, call) if era.LAYER_OPTIONS_BY_POSITION else method

    return decorate
