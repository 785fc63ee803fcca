"""Tests of which values a random variable can take."""

from __future__ import annotations

from typing import Any

from .. import tensor as ops
from ._support import Values


class Constraint:
    """Called on a tensor, it tells which values are allowed."""

    def __call__(self, value: Values) -> Values:
        raise NotImplementedError

    def check(self, value: Values) -> Values:
        """The same as calling it."""
        return self(value)


class Real(Constraint):
    """Anything but nan."""

    def __call__(self, value: Values) -> Values:
        return value == value


class Range(Constraint):
    """From `lower` to `upper`, both included."""

    def __init__(self, lower: Any, upper: Any) -> None:
        self._lower, self._upper = lower, upper

    def __call__(self, value: Values) -> Values:
        return (value >= self._lower) & (value <= self._upper)


class Positive(Constraint):
    """Zero and above."""

    def __call__(self, value: Values) -> Values:
        return value >= 0


class Simplex(Constraint):
    """Vectors of probabilities along the last axis."""

    def __call__(self, value: Values) -> Values:
        return ops.logical_and((value >= 0).all(-1), (value.sum(-1) - 1).abs() < 1e-6)


real = Real()
positive = Positive()
simplex = Simplex()
