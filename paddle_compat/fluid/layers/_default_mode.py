"""Paddle 1 started in static mode. Paddle 2 starts in dynamic mode, and its scripts call the same functions there.

Where fluid code runs under a later release, the functions that only make sense in a program start static mode.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from ..._core import era, mode, names
from ..._ir.program import record_until_guard_ends

Function = TypeVar("Function", bound=Callable[..., Any])


def start_static() -> None:
    """Turn to static mode, for a function that means nothing outside a program."""
    if era.DATA_STARTS_STATIC and not mode.current.static:
        names.leave_dynamic_mode(keeps_count=True)
        mode.enable_static()


def enter_default_mode() -> None:
    """Turn to static mode if the script has chosen no mode, and is in a `program_guard`."""
    if era.FLUID_IS_PADDLE_1 and not (mode.current.static or mode.current.is_chosen):
        record_until_guard_ends()


def in_default_mode(function: Function) -> Function:
    """For a function that can be the first that a script calls."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        enter_default_mode()
        return function(*args, **kwargs)

    return cast(Function, call)
