"""What ends a run of the traced code early, and the values that do so when they are used."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from ..._core import errors

if TYPE_CHECKING:
    from ..._ir.variable import Variable
    from .run import Run


class _Active(threading.local):
    run: Run | None = None


active = _Active()


def current() -> Run:
    """The run that this thread is in."""
    if active.run is None:
        raise RuntimeError("A tensor that was made while a function was traced is used after the trace.")
    return active.run


def user_line() -> str:
    """The file and line that the traced code is at."""
    frame = errors.user_frame()[0]
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


class Site(NamedTuple):
    """A condition on a tensor: the way that was taken at each fork before it, and its number after the last fork."""

    path: tuple[bool, ...]
    number: int


class Interrupt(BaseException):
    """Not an Exception, so that the code's own `except` seldom sees it. The run remembers it in case one does."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if active.run is not None and active.run.interrupt is None:
            active.run.interrupt = self


class CannotTrace(Interrupt):
    """The code cannot become a program, unless each way out of the condition at `site` is traced on its own."""

    def __init__(self, why: str, site: Site | None = None) -> None:
        super().__init__(f"{user_line()}: {why}")
        self.site = site


class TraceAgain(Interrupt):
    """Something has been learned about the statement at `site`, which must be recorded anew."""

    def __init__(self, site: Site) -> None:
        super().__init__()
        self.site = site


class Fork(Interrupt):
    """The code must run once with `condition` true and once with it false. `usual` is the way that it is meant for."""

    def __init__(self, condition: Variable, usual: bool | None) -> None:
        super().__init__()
        self.condition, self.usual, self.line = condition, usual, user_line()


class Unusable:
    """Stands for a value that a program cannot hold. That only matters if the code goes on to use it."""

    __hash__ = object.__hash__

    def __init__(self, why: str, site: Site | None = None) -> None:
        self._why, self._site = why, site

    def refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise CannotTrace(self._why, self._site)

    def truth(self) -> Any:
        """A number that is zero if the value is false."""
        self.refuse()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self.refuse()


_OPERATORS = "add sub mul truediv floordiv mod pow matmul and or xor".split()
_USES = "bool iter len call getitem setitem delitem contains index float array eq ne lt le gt ge neg abs invert".split()
for _name in (*_USES, *_OPERATORS, *(f"r{name}" for name in _OPERATORS)):
    setattr(Unusable, f"__{_name}__", Unusable.refuse)

UNDEFINED = Unusable("a name is used before it has a value")
