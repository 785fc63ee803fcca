"""Transforms that are made of others."""

from __future__ import annotations

from collections.abc import Sequence

from ... import tensor as ops
from .. import variable
from .._support import Sizes, Values, sum_last
from ._base import Transform


def _check_transforms(transforms: Sequence[Transform]) -> None:
    if not isinstance(transforms, Sequence) or not all(isinstance(each, Transform) for each in transforms):
        raise TypeError(f"transforms must be a sequence of Transforms, but received {transforms!r}")


class ChainTransform(Transform):
    """Several transforms, one after the other."""

    def __init__(self, transforms: Sequence[Transform]) -> None:
        _check_transforms(transforms)
        self.transforms = transforms
        if transforms:
            (taken, given), first, last = self._event_ranks(), transforms[0]._domain, transforms[-1]._codomain
            self._domain = variable.Independent(first, taken - first.event_rank)
            self._codomain = variable.Independent(last, given - last.event_rank)

    def _event_ranks(self) -> tuple[int, int]:
        """The fewest axes that an event needs for every link to find its own, and how many it has at the end."""
        needed = gained = 0
        for transform in self.transforms:
            needed = max(needed, transform._domain.event_rank - gained)
            gained += transform._codomain.event_rank - transform._domain.event_rank
        return needed, needed + gained

    def _is_injective(self) -> bool:  # type: ignore[override]
        return all(transform._is_injective() for transform in self.transforms)

    def _forward(self, x: Values) -> Values:
        for transform in self.transforms:
            x = transform.forward(x)
        return x

    def _inverse(self, y: Values) -> Values:
        for transform in reversed(self.transforms):
            y = transform.inverse(y)
        return y

    def _forward_log_det_jacobian(self, x: Values) -> Values:
        total, event_rank = 0.0, self._domain.event_rank
        for transform in self.transforms:
            total = total + sum_last(transform.forward_log_det_jacobian(x), event_rank - transform._domain.event_rank)
            x = transform.forward(x)
            event_rank += transform._codomain.event_rank - transform._domain.event_rank
        return total

    def _forward_shape(self, shape: Sizes) -> Sizes:
        for transform in self.transforms:
            shape = transform.forward_shape(shape)
        return shape

    def _inverse_shape(self, shape: Sizes) -> Sizes:
        for transform in reversed(self.transforms):
            shape = transform.inverse_shape(shape)
        return shape


class IndependentTransform(Transform):
    """`base`, with its log-determinant summed over more of the last axes."""

    def __init__(self, base: Transform, reinterpreted_batch_rank: int) -> None:
        _check_transforms([base])
        if reinterpreted_batch_rank <= 0:
            raise ValueError(f"reinterpreted_batch_rank must be positive, but received {reinterpreted_batch_rank}")
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank
        self._domain = variable.Independent(base._domain, reinterpreted_batch_rank)
        self._codomain = variable.Independent(base._codomain, reinterpreted_batch_rank)

    def _is_injective(self) -> bool:  # type: ignore[override]
        return self._base._is_injective()

    def _forward(self, x: Values) -> Values:
        return self._base.forward(x)

    def _inverse(self, y: Values) -> Values:
        return self._base.inverse(y)

    def _forward_log_det_jacobian(self, x: Values) -> Values:
        return sum_last(self._base.forward_log_det_jacobian(x), self._reinterpreted_batch_rank)

    def _forward_shape(self, shape: Sizes) -> Sizes:
        return self._base.forward_shape(shape)

    def _inverse_shape(self, shape: Sizes) -> Sizes:
        return self._base.inverse_shape(shape)


class StackTransform(Transform):
    """One transform for each slice along an axis."""

    def __init__(self, transforms: Sequence[Transform], axis: int = 0) -> None:
        _check_transforms(transforms)
        if not transforms or not isinstance(axis, int):
            raise TypeError("StackTransform needs at least one transform, and an int as its axis")
        self._transforms, self._axis = transforms, axis
        self._domain = variable.Stack([transform._domain for transform in transforms], axis)
        self._codomain = variable.Stack([transform._codomain for transform in transforms], axis)

    @property
    def transforms(self) -> Sequence[Transform]:
        """The transform of each slice."""
        return self._transforms

    @property
    def axis(self) -> int:
        """The axis that is sliced."""
        return self._axis

    def _is_injective(self) -> bool:  # type: ignore[override]
        return all(transform._is_injective() for transform in self._transforms)

    def _slice_by_slice(self, method: str, value: Values) -> Values:
        if not -value.ndim <= self._axis < value.ndim or value.shape[self._axis] != len(self._transforms):
            raise ValueError(
                f"Axis {self._axis} must have size {len(self._transforms)}, but the shape is {value.shape}"
            )
        slices = zip(self._transforms, ops.unstack(value, self._axis))
        return ops.stack([getattr(transform, method)(part) for transform, part in slices], self._axis)

    def _forward(self, x: Values) -> Values:
        return self._slice_by_slice("forward", x)

    def _inverse(self, y: Values) -> Values:
        return self._slice_by_slice("inverse", y)

    def _forward_log_det_jacobian(self, x: Values) -> Values:
        return self._slice_by_slice("forward_log_det_jacobian", x)
