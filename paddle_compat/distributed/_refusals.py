"""Names that packages import or subclass whether or not they use them. Using one is an error."""

from __future__ import annotations

import functools
from typing import Any, NoReturn

from .._core import errors
from ..utils import _refusal


def parameter_server(*args: Any, **kwargs: Any) -> NoReturn:
    """Refuse parameter-server mode."""
    raise errors.unimplemented(
        "paddle_compat has no parameter-server mode.", "Train in collective mode: fleet.init(is_collective=True)."
    )


_WHY, _HINT = "it is not built", "See docs/distributed.md."
refusing_function = functools.partial(_refusal.refusing, why=_WHY, hint=_HINT)
refusing_class = functools.partial(_refusal.refusing_class, why=_WHY, hint=_HINT)
