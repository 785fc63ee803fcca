"""Transforms of each element alone."""

from __future__ import annotations

import math

from ... import tensor as ops
from ...nn.functional import softplus
from .. import constraint, variable
from .._support import Sizes, Values, require_tensor
from ._base import Transform, Type


class AbsTransform(Transform):
    """`y = |x|`. The inverse gives both `-y` and `y`."""

    _type = Type.SURJECTION
    _codomain = variable.positive

    def _forward(self, x: Values) -> Values:
        return x.abs()

    def _inverse(self, y: Values) -> Values:
        return -y, y

    def _inverse_log_det_jacobian(self, y: Values) -> Values:
        zero = ops.zeros([], y.dtype)
        return zero, zero


class AffineTransform(Transform):
    """`y = loc + scale * x`."""

    _type = Type.BIJECTION

    def __init__(self, loc: Values, scale: Values) -> None:
        require_tensor(loc, "loc")
        require_tensor(scale, "scale")
        self._loc, self._scale = loc, scale

    @property
    def loc(self) -> Values:
        """What is added."""
        return self._loc

    @property
    def scale(self) -> Values:
        """The factor."""
        return self._scale

    def _forward(self, x: Values) -> Values:
        return self._loc + self._scale * x

    def _inverse(self, y: Values) -> Values:
        return (y - self._loc) / self._scale

    def _forward_log_det_jacobian(self, x: Values) -> Values:
        return self._scale.abs().log()

    def _forward_shape(self, shape: Sizes) -> Sizes:
        return tuple(ops.broadcast_shape(ops.broadcast_shape(shape, self._loc.shape), self._scale.shape))

    _inverse_shape = _forward_shape


class ExpTransform(Transform):
    """`y = exp(x)`."""

    _type = Type.BIJECTION
    _codomain = variable.positive

    def _forward(self, x: Values) -> Values:
        return x.exp()

    def _inverse(self, y: Values) -> Values:
        return y.log()

    def _forward_log_det_jacobian(self, x: Values) -> Values:
        return x


class PowerTransform(Transform):
    """`y = x ** power`."""

    _type = Type.BIJECTION
    _codomain = variable.positive

    def __init__(self, power: Values) -> None:
        require_tensor(power, "power")
        self._power = power

    @property
    def power(self) -> Values:
        """The exponent."""
        return self._power

    def _forward(self, x: Values) -> Values:
        return x.pow(self._power)

    def _inverse(self, y: Values) -> Values:
        return y.pow(1 / self._power)

    def _forward_log_det_jacobian(self, x: Values) -> Values:
        return (self._power * x.pow(self._power - 1)).abs().log()

    def _forward_shape(self, shape: Sizes) -> Sizes:
        return tuple(ops.broadcast_shape(shape, self._power.shape))

    _inverse_shape = _forward_shape


class SigmoidTransform(Transform):
    """`y = 1 / (1 + exp(-x))`."""

    _codomain = variable.Variable(False, 0, constraint.Range(0.0, 1.0))

    def _forward(self, x: Values) -> Values:
        return x.sigmoid()

    def _inverse(self, y: Values) -> Values:
        return y.log() - (-y).log1p()

    def _forward_log_det_jacobian(self, x: Values) -> Values:
        return -softplus(-x) - softplus(x)


class TanhTransform(Transform):
    """`y = tanh(x)`."""

    _type = Type.BIJECTION
    _codomain = variable.Variable(False, 0, constraint.Range(-1.0, 1.0))

    def _forward(self, x: Values) -> Values:
        return x.tanh()

    def _inverse(self, y: Values) -> Values:
        return y.atanh()

    def _forward_log_det_jacobian(self, x: Values) -> Values:
        return 2 * (math.log(2) - x - softplus(-2 * x))  # log(1 - tanh(x)**2), without its underflow
