"""Looks names up in whichever Paddle it is given. The same code runs on both sides, on Python 3.7 too."""

from __future__ import annotations

import dis
import functools
import importlib
import inspect
from collections.abc import Sequence
from typing import Any

_ABSENT: Any = object()


@functools.lru_cache(None)
def _assigned(kind: type) -> set[str]:
    """The attributes that the methods of a class set."""
    methods = [one for base in kind.__mro__ for one in vars(base).values() if inspect.isfunction(one)]
    steps = (step for method in methods for step in dis.get_instructions(inspect.unwrap(method)))
    return {step.argval for step in steps if step.opname == "STORE_ATTR"}


def _step(owner: Any, name: str) -> Any:
    try:
        return getattr(owner, name)
    except Exception:
        if not inspect.ismodule(owner):
            return None if inspect.isclass(owner) and name in _assigned(owner) else _ABSENT
    try:
        return importlib.import_module(f"{owner.__name__}.{name}")
    except Exception:
        return _ABSENT


def _walk(paddle: Any, name: str) -> tuple[int, Any]:
    found, parts = paddle, name.split(".")
    for depth, part in enumerate(parts[1:], 1):
        found = _step(found, part)
        if found is _ABSENT:
            return depth, found
    return len(parts), found


def _takes(function: Any, keyword: str) -> bool:
    try:
        inspect.signature(function).bind_partial(**{keyword: None})
    except ValueError:  # It has no signature that Python can read.
        return True
    except TypeError:
        return False
    return True


def answer(paddle: Any, use: str) -> int:
    """How many parts of `paddle.a.b` exist. In `paddle.a.b(keyword=)`, the keyword is one more."""
    name, _, keyword = use.rstrip("=)").partition("(")
    depth, found = _walk(paddle, name)
    return depth + bool(keyword and found is not _ABSENT and _takes(found, keyword))


def answer_all(paddle: Any, uses: Sequence[str]) -> list[int]:
    """The answer to each use."""
    return [answer(paddle, use) for use in uses]
