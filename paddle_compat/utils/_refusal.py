"""Stand-ins for what cannot work here. Packages import these names whether or not they call them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from .._core import errors


def refusing(name: str, why: str, hint: str) -> Callable[..., NoReturn]:
    """A function that says why it is not supported, and what to do instead."""

    def refuse(*args: Any, **kwargs: Any) -> NoReturn:
        raise errors.unimplemented(f"paddle_compat does not support {name}: {why}.", hint)

    refuse.__name__ = refuse.__qualname__ = name.rpartition(".")[2]
    refuse.__doc__ = f"Not supported: {why}."
    return refuse


def refusing_class(name: str, why: str, hint: str, **members: Any) -> type:
    """A class that can be subclassed and tested for, but not constructed."""
    refuse = refusing(name, why, hint)
    return type(name, (), {"__new__": refuse, "__doc__": refuse.__doc__, **members})
