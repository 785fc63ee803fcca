"""Tells a caller who passes Paddle's keywords to a function that takes torch's which function is meant."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def refuses(keywords: str, instead: str) -> Callable[[T], T]:
    """Raise TypeError for any of these keywords, and point to `paddle.<instead>`."""
    refused = set(keywords.split())

    def decorate(function: Any) -> Any:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            if wrong := sorted(refused & kwargs.keys()):
                raise TypeError(
                    f"paddle.compat.{instead}() received unexpected keyword argument{'s' * (len(wrong) > 1)} "
                    f"{', '.join(map(repr, wrong))}. It takes torch's keywords, and paddle.{instead}() takes Paddle's."
                )
            return function(*args, **kwargs)

        return call

    return decorate
