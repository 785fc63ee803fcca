"""Comparisons and truth values. `cond=` or `out=` names a variable to write, as a `While` block needs."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from ... import tensor as ops
from ..._core import era
from ...base.data_feeder import check_variable_and_dtype
from ._adapter import adapter, named_layer, written

__all__ = [
    "allclose", "elementwise_equal", "equal", "greater_equal", "greater_than", "has_inf", "has_nan", "is_empty",
    "isfinite", "less_equal", "less_than", "logical_and", "logical_not", "logical_or", "logical_xor", "not_equal",
]  # fmt: skip


def _is_equal(x: Any, y: Any) -> Any:
    return ops.abs(x - y) < 1e-8 if ops.is_floating_point(x) else x == y


def _comparison(name: str, function: Callable[[Any, Any], Any], summary: str) -> Callable[..., Any]:
    def layer(x: Any, y: Any, cond: Any = None, name: str | None = None) -> Any:
        return written(function(x, y), cond)

    return named_layer(layer, name, summary)


def _logical(function: Callable[[Any, Any], Any], summary: str) -> Callable[..., Any]:
    def layer(x: Any, y: Any, out: Any = None, name: str | None = None) -> Any:
        return written(function(x, y), out)

    return named_layer(layer, function.__name__, summary)


equal = _comparison("equal", _is_equal, "`x == y`. Floats count as equal within 1e-8.")
not_equal = _comparison("not_equal", lambda x, y: ops.logical_not(_is_equal(x, y)), "The opposite of `equal`.")
less_equal = _comparison("less_equal", operator.le, "`x <= y`.")
greater_than = _comparison("greater_than", operator.gt, "`x > y`.")
greater_equal = _comparison("greater_equal", operator.ge, "`x >= y`.")
logical_and = _logical(ops.logical_and, "Whether both hold.")
logical_or = _logical(ops.logical_or, "Whether either holds.")
logical_xor = _logical(ops.logical_xor, "Whether exactly one holds.")


@adapter
def elementwise_equal(x: Any, y: Any, name: str | None = None) -> Any:
    """The same as `equal`."""
    return _is_equal(x, y)


@adapter
def less_than(x: Any, y: Any, force_cpu: bool | None = None, cond: Any = None, name: str | None = None) -> Any:
    """`x < y`."""
    return written(x < y, cond)


@adapter
def logical_not(x: Any, out: Any = None, name: str | None = None) -> Any:
    """Whether `x` does not hold."""
    return written(ops.logical_not(x), out)


@adapter
def allclose(
    input: Any, other: Any, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False, name: str | None = None
) -> Any:
    """Whether every element of `input` is within `atol + rtol * abs(other)` of `other`."""
    return ops.allclose(input, other, rtol, atol, equal_nan)


@adapter
def has_inf(x: Any) -> Any:
    """Whether any element is infinite."""
    return ops.any(ops.isinf(x))


@adapter
def has_nan(x: Any) -> Any:
    """Whether any element is NaN."""
    return ops.any(ops.isnan(x))


@adapter
def isfinite(x: Any) -> Any:
    """Whether all elements are finite: one answer, unlike `paddle.isfinite`."""
    return ops.all(ops.isfinite(x))


@adapter
def is_empty(x: Any, cond: Any = None, name: str | None = None) -> Any:
    """Whether `x` has no elements."""
    if era.CHECKS_ARGUMENTS_AS == "1.8":
        check_variable_and_dtype(x, "x", ["float32", "float64", "int32", "int64"], "is_empty")
        if cond is not None:
            check_variable_and_dtype(cond, "cond", ["bool"], "is_empty")
    return written(ops.is_empty(x), cond)
