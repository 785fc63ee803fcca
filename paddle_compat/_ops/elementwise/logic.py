"""Comparisons."""

from __future__ import annotations

from torch import Tensor

from ..._dispatch import Number, Operand, op

__all__ = ["equal", "greater_equal", "greater_than", "less_equal", "less_than", "not_equal"]

_comparison = op(promote=True, grad=False, out=True)


@_comparison
def equal(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x == y`, for each element."""
    return x.eq(y)


@_comparison
def not_equal(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x != y`, for each element."""
    return x.ne(y)


@_comparison
def less_than(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x < y`, for each element."""
    return x.lt(y)


@_comparison
def less_equal(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x <= y`, for each element."""
    return x.le(y)


@_comparison
def greater_than(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x > y`, for each element."""
    return x.gt(y)


@_comparison
def greater_equal(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x >= y`, for each element."""
    return x.ge(y)
