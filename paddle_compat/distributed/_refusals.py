"""Names that packages import or subclass whether or not they use them. Using one is an error."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from .._core import errors


def parameter_server(*args: Any, **kwargs: Any) -> NoReturn:
    """Refuse parameter-server mode."""
    raise errors.unimplemented(
        "paddle_compat has no parameter-server mode.", "Train in collective mode: fleet.init(is_collective=True)."
    )


def refusing_function(name: str) -> Callable[..., NoReturn]:
    """A function that says that it is not supported."""

    def refuse(*args: Any, **kwargs: Any) -> NoReturn:
        raise errors.unimplemented(f"paddle_compat does not support {name}.", "See docs/distributed.md.")

    return refuse


def refusing_class(name: str) -> type:
    """A class that can be subclassed and tested for, but not constructed."""
    return type(name, (), {"__new__": refusing_function(name), "__doc__": "Not supported: constructing it raises."})
