"""The `@deprecated` decorator."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Callable
from typing import Any

from .._core import era
from ._installation import version_numbers


class VisibleDeprecationWarning(UserWarning):
    """Shown by default, unlike Python's own DeprecationWarning."""


def deprecated(
    update_to: str = "", since: str = "", reason: str = "", level: int = 0
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Note in a function's docstring that it is going away. At `level` 1 a call also warns, and at 2 it raises.

    The warning starts with the Paddle release `since`.
    """
    update_to, since, reason = update_to.strip(), since.strip(), reason.strip()

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        if level not in (0, 1, 2):
            raise AssertionError(f"level must be 0, 1 or 2, but received {level!r}")
        if update_to and not update_to.startswith("paddle."):
            raise AssertionError(f'update_to must start with "paddle.", but received {update_to!r}')
        subject = f'API "{function.__module__}.{function.__name__}"'
        notice = f"{subject} is deprecated{since and f' since {since}'}."
        notice += (update_to and f' Use "{update_to}" instead.') + (reason and f" Reason: {reason}")
        warns = level == 1 and version_numbers(since or "0") <= version_numbers(era.VERSION)

        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            if level == 2:
                raise RuntimeError(f"{subject} has been deprecated.")
            if warns:
                warnings.warn(notice, VisibleDeprecationWarning, stacklevel=2)
            return function(*args, **kwargs)

        if function.__doc__:
            call.__doc__ = f"Warning: {notice}\n\n{function.__doc__}"
        return call

    return decorate
