"""Since 3.2 some ops also take torch's arguments, where the axis comes before the index."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, cast

from ..._core import era
from ..._dispatch import Op, attach
from ..._dispatch.decorator import Args, Kwargs, Respell


def _starts_with_axis(args: Args) -> bool:
    return era.TORCH_SPELLINGS and len(args) > 1 and isinstance(args[1], int)


def axis_first(*following: str) -> Respell:
    """For `respell=`: the same op, called as `(x, axis, *following)`."""

    def respell(args: Args, kwargs: Kwargs) -> tuple[Args, Kwargs]:
        if not _starts_with_axis(args) or len(args) > len(following) + 2:
            return args, kwargs
        return args[:1], dict(**kwargs, **dict(zip(("axis", *following), args[1:])))

    return respell


def out_at(position: int) -> Respell:
    """For `respell=`: `out` may come by position."""
    return lambda args, kwargs: (args[:-1], {**kwargs, "out": args[-1]}) if len(args) > position else (args, kwargs)


def or_with_dim(other: Callable[..., Any]) -> Callable[[Op], Op]:
    """Make a function and method that is `other`, a different op, when it is called with torch's `dim`."""

    def combine(own: Op) -> Op:
        @functools.wraps(own)
        def either(*args: Any, **kwargs: Any) -> Any:
            has_dim = _starts_with_axis(args) or (era.TORCH_SPELLINGS and "dim" in kwargs)
            return (other if has_dim else own)(*args, **kwargs)

        attach(own.__name__, either)
        return cast(Op, either)

    return combine
