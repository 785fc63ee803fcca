"""The twins of `layers.embedding` and `layers.one_hot` that add an axis, and leave the ids' last one alone."""

from __future__ import annotations

from typing import Any

from .._optypes.kernels.legacy.layers import one_hot_rows
from ..static.nn import embedding

__all__ = ["embedding", "one_hot"]


def one_hot(input: Any, depth: Any, allow_out_of_range: bool = False) -> Any:
    """Rows of length `depth` on a new last axis, with a 1 at each id."""
    return one_hot_rows(input, depth, allow_out_of_range)
