"""Ops with an `inplace` argument."""

from __future__ import annotations

import functools
from typing import Any, cast

from .._dispatch import Op, inplace


def switchable(function: Op) -> Op:
    """`function`, or its in-place twin when the call says `inplace=True`. The kernel itself ignores the argument."""
    twin, position, respell = inplace(function), function.parameters.names.index("inplace"), function.options.respell

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        given, named = respell(args, kwargs) if respell and len(args) > position else (args, kwargs)
        in_place = given[position] if len(given) > position else named.get("inplace")
        return (twin if in_place else function)(*args, **kwargs)

    return cast(Op, call)
