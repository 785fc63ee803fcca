"""Paddle 1 started in static mode. Paddle 2 starts in dynamic mode, and its scripts call the same functions there.

With no release chosen, a fluid function that makes a tensor from nothing has to tell which kind of script it is in.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, TypeVar, cast

from ..._core import era, errors, mode
from ..._ir.program import record_until_guard_ends

Function = TypeVar("Function", bound=Callable[..., Any])

_RUNS_PROGRAMS = frozenset({"Executor", "ParallelExecutor"})
_ONLY_IN_PADDLE_2 = frozenset({"enable_static", "disable_static", "to_tensor"})


@functools.lru_cache(256)
def _mentioned(code: CodeType) -> frozenset[str]:
    inner = (_mentioned(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return frozenset(code.co_names).union(*inner) & (_RUNS_PROGRAMS | _ONLY_IN_PADDLE_2)


def _is_static_script() -> bool:
    """Whether the calling code runs programs without ever choosing a mode, which only Paddle 1 let it do."""
    frame: FrameType | None = errors.user_frame()[0]
    mentioned: set[str] = set()
    while frame is not None:
        mentioned |= _mentioned(frame.f_code)
        frame = frame.f_back
    return bool(mentioned) and mentioned <= _RUNS_PROGRAMS


def start_static() -> None:
    """Turn to static mode, for a function that means nothing outside a program."""
    if era.DATA_STARTS_STATIC and not mode.current.static:
        mode.enable_static()


def enter_default_mode() -> None:
    """Turn to static mode if the script has chosen no mode, and is in a `program_guard` or goes on to run a program."""
    if era.DATA_STARTS_STATIC and not (mode.current.static or mode.current.is_chosen):
        if _is_static_script():
            mode.enable_static()
        else:
            record_until_guard_ends()


def in_default_mode(function: Function) -> Function:
    """For a function that can be the first that a script calls."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        enter_default_mode()
        return function(*args, **kwargs)

    return cast(Function, call)
