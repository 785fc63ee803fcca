"""Paddle's errors: a built-in class, and a message that starts with a code such as `(InvalidArgument)`."""

from __future__ import annotations

import functools
import os
import sys
import warnings
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, TypeVar

from .._alias.namespaces import is_public
from . import era

Error = TypeVar("Error", bound=Exception)

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
Function = TypeVar("Function", bound=Callable[..., Any])
_OUR_FRAMES = ("paddle_compat.", "contextlib")


class EnforceNotMet(Exception):
    """An error of Paddle's that has no built-in class. Until 2.0, all of them were this."""


class WrongArgument(ValueError, TypeError):
    """An argument of the wrong type. Paddle raises TypeError where its Python finds that, and else ValueError."""


@functools.cache
def _also_enforce(kind: type[Exception]) -> Any:
    return type("EnforceNotMet", (EnforceNotMet, kind), {"__reduce__": lambda self: (as_in_release, (kind, str(self)))})


def as_in_release(kind: type[Error], message: str) -> Error:
    """An error that Paddle's engine raises. In Paddle 1 it is caught as EnforceNotMet too."""
    return (_also_enforce(kind) if era.OP_ERRORS_HAVE_ONE_CLASS else kind)(message)  # type: ignore[arg-type]


def _error(kind: type[Error], code: str, what: str, hint: str | None) -> Error:
    return as_in_release(kind, f"({code}) {what}" + (f"\n  [Hint: {hint}]" if hint else ""))


def invalid_argument(what: str, hint: str | None = None) -> ValueError:
    return _error(ValueError, "InvalidArgument", what, hint)


def invalid_type(what: str, hint: str | None = None) -> TypeError:
    return _error(TypeError, "InvalidType", what, hint)


def wrong_argument(what: str) -> WrongArgument:
    return _error(WrongArgument, "InvalidArgument", what, None)


def out_of_range(what: str, hint: str | None = None) -> IndexError:
    return _error(IndexError, "OutOfRange", what, hint)


def unimplemented(what: str, hint: str | None = None) -> NotImplementedError:
    return _error(NotImplementedError, "Unimplemented", what, hint)


def not_found(what: str, hint: str | None = None) -> RuntimeError:
    return _error(RuntimeError, "NotFound", what, hint)


def already_exists(what: str, hint: str | None = None) -> RuntimeError:
    return _error(RuntimeError, "AlreadyExists", what, hint)


def permission_denied(what: str, hint: str | None = None) -> RuntimeError:
    return _error(RuntimeError, "PermissionDenied", what, hint)


def precondition_not_met(what: str, hint: str | None = None) -> RuntimeError:
    return _error(RuntimeError, "PreconditionNotMet", what, hint)


def unavailable(what: str, hint: str | None = None) -> RuntimeError:
    return _error(RuntimeError, "Unavailable", what, hint)


def resource_exhausted(what: str, hint: str | None = None) -> MemoryError:
    return _error(MemoryError, "ResourceExhausted", what, hint)


def fatal(what: str, hint: str | None = None) -> SystemError:
    return _error(SystemError, "Fatal", what, hint)


def user_frame() -> tuple[FrameType, int]:
    """The innermost frame outside this package, and how many frames up from the caller it is."""
    frame, depth = sys._getframe(1), 0
    while frame.f_back is not None and frame.f_globals.get("__name__", "").startswith(_OUR_FRAMES):
        frame, depth = frame.f_back, depth + 1
    return frame, depth


_RUN_USERS_CODE: set[CodeType] = set()


def runs_users_code(function: Function) -> Function:
    """Mark a function that calls the user's code, so that an op in there is not named after what called this one."""
    _RUN_USERS_CODE.add(function.__code__)
    return function


def called_as(name: str) -> str:
    """The name for an op in a message: its own if that is public, or else that of the function that the user called."""
    if is_public(name):
        return name
    frame, outermost, user = sys._getframe(1), name.lstrip("_"), user_frame()[0]
    while frame is not user and frame.f_back is not None and frame.f_code not in _RUN_USERS_CODE:
        function = frame.f_code.co_name
        is_method = function.endswith("_") and function != "__init__"  # An in-place twin, or an operator.
        # A helper may share its name with a function of Paddle's, but then its module does not export it.
        if is_public(function) and (is_method or function in frame.f_globals.get("__all__", ())):
            outermost = function
        frame = frame.f_back
    return outermost


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the user's own line. Python shows it once per line."""
    warnings.warn(message, category, stacklevel=user_frame()[1] + 1)
