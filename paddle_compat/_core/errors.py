"""Paddle's errors: a built-in class, and a message that starts with a code such as `(InvalidArgument)`."""

from __future__ import annotations

import os
import sys
import warnings
from types import FrameType

from .._alias.namespaces import is_public

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
_OUR_FRAMES = ("paddle_compat.", "contextlib")


class EnforceNotMet(Exception):
    """An error of Paddle's that has no built-in class. Until 2.0, all of them were this."""


def _message(code: str, what: str, hint: str | None) -> str:
    return f"({code}) {what}" + (f"\n  [Hint: {hint}]" if hint else "")


def invalid_argument(what: str, hint: str | None = None) -> ValueError:
    return ValueError(_message("InvalidArgument", what, hint))


def invalid_type(what: str, hint: str | None = None) -> TypeError:
    return TypeError(_message("InvalidType", what, hint))


def out_of_range(what: str, hint: str | None = None) -> IndexError:
    return IndexError(_message("OutOfRange", what, hint))


def unimplemented(what: str, hint: str | None = None) -> NotImplementedError:
    return NotImplementedError(_message("Unimplemented", what, hint))


def not_found(what: str, hint: str | None = None) -> RuntimeError:
    return RuntimeError(_message("NotFound", what, hint))


def already_exists(what: str, hint: str | None = None) -> RuntimeError:
    return RuntimeError(_message("AlreadyExists", what, hint))


def permission_denied(what: str, hint: str | None = None) -> RuntimeError:
    return RuntimeError(_message("PermissionDenied", what, hint))


def precondition_not_met(what: str, hint: str | None = None) -> RuntimeError:
    return RuntimeError(_message("PreconditionNotMet", what, hint))


def unavailable(what: str, hint: str | None = None) -> RuntimeError:
    return RuntimeError(_message("Unavailable", what, hint))


def resource_exhausted(what: str, hint: str | None = None) -> MemoryError:
    return MemoryError(_message("ResourceExhausted", what, hint))


def fatal(what: str, hint: str | None = None) -> SystemError:
    return SystemError(_message("Fatal", what, hint))


def user_frame() -> tuple[FrameType, int]:
    """The innermost frame outside this package, and how many frames up from the caller it is."""
    frame, depth = sys._getframe(1), 0
    while frame.f_back is not None and frame.f_globals.get("__name__", "").startswith(_OUR_FRAMES):
        frame, depth = frame.f_back, depth + 1
    return frame, depth


def called_as(name: str) -> str:
    """The name for an op in a message: its own if that is public, or else that of the function that the user called."""
    if is_public(name):
        return name
    frame, outermost = sys._getframe(1), name.lstrip("_")
    while frame.f_back is not None and frame.f_globals.get("__name__", "").startswith(_OUR_FRAMES):
        function = frame.f_code.co_name
        outermost, frame = function if is_public(function) else outermost, frame.f_back
    return outermost


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the user's own line. Python shows it once per line."""
    warnings.warn(message, category, stacklevel=user_frame()[1] + 1)
