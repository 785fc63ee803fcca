"""Keeps the code's own `except` from hiding an error that dynamic mode would not have raised, or not always."""

from __future__ import annotations

import re
import traceback
from types import FrameType
from typing import Any

from ..._ir.variable import Variable
from .interrupts import CannotTrace, Site, Unusable, active
from .rewriting import is_rewritten

# What the stand-ins raise where the real things would.
_AS_IN_PYTHON = (LookupError, ZeroDivisionError)
_STAND_INS = re.compile(r"\b(Traced(Variable|Parameter)|Variable|Number|TensorList|Unusable)\b")


def _holds_stand_in(frame: FrameType) -> bool:
    values = [item for one in frame.f_locals.values() for item in (one if type(one) in (list, tuple) else [one])]
    return any(isinstance(value, (Variable, Unusable)) for value in values)


def is_raised_by_the_code(error: BaseException) -> bool:
    """Whether an error owes nothing to the tracing, so that dynamic mode raises it too."""
    if isinstance(error, (RecursionError, MemoryError)):  # Both sides of each branch run here.
        return False
    if isinstance(error, TypeError) and "NoneType" in str(error):  # Nothing stands in for None.
        return True
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_rewritten(frame.f_code):
            break
        is_plain_python = frame.f_globals.get("__package__") == __package__ and isinstance(error, _AS_IN_PYTHON)
        if _holds_stand_in(frame) and not is_plain_python:
            return False
    return not (isinstance(error, (TypeError, AttributeError)) and _STAND_INS.search(str(error)))


class Guard:
    """Watches the body of a `try` or `with`. `check` is called where the code goes on after an exception."""

    def __init__(self, catches: bool) -> None:
        self._catches, self._run = catches, active.run
        self._doubt: tuple[str, Site | None] | None = None

    def __enter__(self) -> None:
        self.check()
        if self._run is not None:
            self._depth = len(self._run.statements)
            self._run.handlers += self._catches

    def __exit__(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        if (run := self._run) is None:
            return
        run.handlers -= self._catches
        if isinstance(error, Exception) and len(run.statements) > self._depth:
            self._doubt = f"a {kind.__name__} that depends on a tensor is caught", run.blame
        elif isinstance(error, Exception) and not is_raised_by_the_code(error):
            self._doubt = f"an error is caught that dynamic mode may not raise ({kind.__name__}: {error})", None

    def check(self) -> None:
        if self._run is not None and self._run.interrupt is not None:
            raise self._run.interrupt
        if self._doubt is not None:
            raise CannotTrace(*self._doubt)
