"""What every transform does, given its formulas."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import Any

from .. import variable
from .._base import Distribution
from .._support import Sizes, Values, require_tensor


class Type(enum.Enum):
    """How a transform maps its domain to its codomain."""

    BIJECTION = "bijection"
    INJECTION = "injection"
    SURJECTION = "surjection"
    OTHER = "other"

    @classmethod
    def is_injective(cls, _type: Type) -> bool:
        """Whether different inputs give different outputs."""
        return _type in (cls.BIJECTION, cls.INJECTION)


def _checked(value: Values, space: variable.Variable) -> Values:
    require_tensor(value, "The input of a transform")
    if value.ndim < space.event_rank:
        raise ValueError(f"The transform needs at least {space.event_rank} axes, but the input has {value.ndim}")
    return value


def _checked_shape(shape: Sizes) -> Sizes:
    if not isinstance(shape, Sequence):
        raise TypeError(f"shape must be a sequence, but received {type(shape).__name__}")
    return shape


class Transform:
    """A function of a random variable.

    A subclass defines `_forward`, `_inverse`, and `_forward_log_det_jacobian` or `_inverse_log_det_jacobian`.
    """

    _type = Type.INJECTION
    _domain: Any = variable.real
    _codomain: Any = variable.real

    @classmethod
    def _is_injective(cls) -> bool:
        return Type.is_injective(cls._type)

    def __call__(self, input: Any) -> Any:
        """A tensor transformed, a distribution transformed, or this transform chained with another."""
        from .._derived import TransformedDistribution  # Both are built on this class.
        from ._composite import ChainTransform

        if isinstance(input, Distribution):
            return TransformedDistribution(input, [self])
        return ChainTransform([self, input]) if isinstance(input, Transform) else self.forward(input)

    def forward(self, x: Values) -> Values:
        """`y = f(x)`."""
        return self._forward(_checked(x, self._domain))

    def inverse(self, y: Values) -> Values:
        """The `x` with `f(x) = y`."""
        return self._inverse(_checked(y, self._codomain))

    def forward_log_det_jacobian(self, x: Values) -> Values:
        """The log of the factor by which `forward` stretches volumes at `x`."""
        _checked(x, self._domain)
        if not self._is_injective():
            raise NotImplementedError(f"{type(self).__name__} is not injective, so it has no such determinant")
        if hasattr(self, "_forward_log_det_jacobian"):
            return self._forward_log_det_jacobian(x)
        if hasattr(self, "_inverse_log_det_jacobian"):
            return -self._inverse_log_det_jacobian(self.forward(x))
        raise NotImplementedError(f"{type(self).__name__} defines neither of the determinants")

    def inverse_log_det_jacobian(self, y: Values) -> Values:
        """The log of the factor by which `inverse` stretches volumes at `y`."""
        _checked(y, self._codomain)
        if hasattr(self, "_inverse_log_det_jacobian"):
            return self._inverse_log_det_jacobian(y)
        if hasattr(self, "_forward_log_det_jacobian"):
            return -self._forward_log_det_jacobian(self._inverse(y))
        raise NotImplementedError(f"{type(self).__name__} defines neither of the determinants")

    def forward_shape(self, shape: Sizes) -> Sizes:
        """The shape that `forward` gives for an input of this shape."""
        return self._forward_shape(_checked_shape(shape))

    def inverse_shape(self, shape: Sizes) -> Sizes:
        """The shape that `inverse` gives for an input of this shape."""
        return self._inverse_shape(_checked_shape(shape))

    def _forward(self, x: Values) -> Values:
        raise NotImplementedError(f"{type(self).__name__} does not define _forward")

    def _inverse(self, y: Values) -> Values:
        raise NotImplementedError(f"{type(self).__name__} does not define _inverse")

    def _forward_shape(self, shape: Sizes) -> Sizes:
        return shape

    def _inverse_shape(self, shape: Sizes) -> Sizes:
        return shape
