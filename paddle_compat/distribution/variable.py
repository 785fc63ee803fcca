"""Descriptions of random variables, which serve as the domains of transforms."""

from __future__ import annotations

from collections.abc import Sequence

from .. import tensor as ops
from . import constraint as constraints
from ._support import Values


class Variable:
    """Whether a variable is discrete, how many axes one value has, and which values it can take."""

    def __init__(
        self, is_discrete: bool = False, event_rank: int = 0, constraint: constraints.Constraint | None = None
    ) -> None:
        self._is_discrete, self._event_rank, self._constraint = is_discrete, event_rank, constraint

    @property
    def is_discrete(self) -> bool:
        """Whether its values can be counted."""
        return self._is_discrete

    @property
    def event_rank(self) -> int:
        """The number of axes of one value."""
        return self._event_rank

    def constraint(self, value: Values) -> Values:
        """Which of these values it can take."""
        if self._constraint is None:
            raise NotImplementedError("This variable has no constraint")
        return self._constraint(value)


class Real(Variable):
    """Any real number."""

    def __init__(self, event_rank: int = 0) -> None:
        super().__init__(False, event_rank, constraints.real)


class Positive(Variable):
    """Zero and above."""

    def __init__(self, event_rank: int = 0) -> None:
        super().__init__(False, event_rank, constraints.positive)


class Independent(Variable):
    """`base`, with more of the last axes counted as one value."""

    def __init__(self, base: Variable, reinterpreted_batch_rank: int) -> None:
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank
        super().__init__(base.is_discrete, base.event_rank + reinterpreted_batch_rank)

    def constraint(self, value: Values) -> Values:
        allowed, rank = self._base.constraint(value), self._reinterpreted_batch_rank
        if allowed.ndim < rank:
            raise ValueError(f"The value needs at least {self.event_rank} axes, but has {value.ndim}")
        return allowed.all(list(range(-rank, 0))) if rank else allowed


class Stack(Variable):
    """One variable for each slice along an axis."""

    def __init__(self, vars: Sequence[Variable], axis: int = 0) -> None:
        self._vars, self._axis = vars, axis
        rank = max(variable.event_rank for variable in vars)
        super().__init__(any(variable.is_discrete for variable in vars), rank + (axis + rank < 0))

    def constraint(self, value: Values) -> Values:
        if not -value.ndim <= self._axis < value.ndim:
            raise ValueError(f"The value has {value.ndim} axes, and so no axis {self._axis}")
        slices = zip(self._vars, ops.unstack(value, self._axis))
        return ops.stack([variable.constraint(part) for variable, part in slices], self._axis)


real = Real()
positive = Positive()
