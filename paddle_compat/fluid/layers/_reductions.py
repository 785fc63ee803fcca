"""Reductions, orderings and searches. A reduction over every axis has shape [1]."""

from __future__ import annotations

from typing import Any

from ... import tensor as ops
from ._adapter import adapter

__all__ = ["mean"]


@adapter
def mean(x: Any, name: str | None = None) -> Any:
    """The mean of all elements."""
    return ops.mean(x)
