"""Transforms that act on the last axes as a whole."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ... import tensor as ops
from ...nn.functional import softmax, softplus
from .. import constraint, variable
from .._support import Sizes, Values, sizes_of
from ._base import Transform, Type

_VECTORS = variable.Independent(variable.real, 1)
_SIMPLEX = variable.Variable(False, 1, constraint.simplex)


def _with_axis(shape: Sizes) -> Sizes:
    if not shape:
        raise ValueError("The transform needs at least one axis, but the shape is empty")
    return shape


def _replace_end(shape: Sizes, old: Sizes, new: Sizes) -> Sizes:
    kept = len(shape) - len(old)
    if kept < 0 or tuple(shape[kept:]) != old:
        raise ValueError(f"The shape must end in {old}, but is {tuple(shape)}")
    return (*shape[:kept], *new)


class ReshapeTransform(Transform):
    """Gives the last axes another shape."""

    _type = Type.BIJECTION

    def __init__(self, in_event_shape: Sizes, out_event_shape: Sizes) -> None:
        if not (isinstance(in_event_shape, Sequence) and isinstance(out_event_shape, Sequence)):
            raise TypeError("in_event_shape and out_event_shape must be sequences of ints")
        if math.prod(in_event_shape) != math.prod(out_event_shape):
            raise ValueError(f"The shapes {in_event_shape} and {out_event_shape} differ in their number of elements")
        self._in_event_shape, self._out_event_shape = tuple(in_event_shape), tuple(out_event_shape)
        self._domain = variable.Independent(variable.real, len(in_event_shape))
        self._codomain = variable.Independent(variable.real, len(out_event_shape))

    @property
    def in_event_shape(self) -> Sizes:
        """The last axes of the input."""
        return self._in_event_shape

    @property
    def out_event_shape(self) -> Sizes:
        """The last axes of the output."""
        return self._out_event_shape

    def _forward(self, x: Values) -> Values:
        return x.reshape([*sizes_of(x)[: x.ndim - len(self._in_event_shape)], *self._out_event_shape])

    def _inverse(self, y: Values) -> Values:
        return y.reshape([*sizes_of(y)[: y.ndim - len(self._out_event_shape)], *self._in_event_shape])

    def _forward_log_det_jacobian(self, x: Values) -> Values:
        return ops.zeros(sizes_of(x)[: x.ndim - len(self._in_event_shape)], x.dtype)

    def _forward_shape(self, shape: Sizes) -> Sizes:
        return _replace_end(shape, self._in_event_shape, self._out_event_shape)

    def _inverse_shape(self, shape: Sizes) -> Sizes:
        return _replace_end(shape, self._out_event_shape, self._in_event_shape)


class SoftmaxTransform(Transform):
    """The softmax of the last axis. Its inverse, the log, restores the input up to a constant."""

    _type = Type.OTHER
    _domain, _codomain = _VECTORS, _SIMPLEX

    def _forward(self, x: Values) -> Values:
        return softmax(x)

    def _inverse(self, y: Values) -> Values:
        return y.log()

    def _forward_shape(self, shape: Sizes) -> Sizes:
        return _with_axis(shape)

    _inverse_shape = _forward_shape


def _log_pieces_after(x: Values) -> Values:
    """The offset for each break that makes an input of zeros give equal pieces."""
    return ops.arange(x.shape[-1], 0, -1, dtype=x.dtype).log()


class StickBreakingTransform(Transform):
    """Turns n numbers into n + 1 probabilities: each breaks its share off what is left of a stick of length 1."""

    _type = Type.BIJECTION
    _domain, _codomain = _VECTORS, _SIMPLEX

    def _forward(self, x: Values) -> Values:
        shares = (x - _log_pieces_after(x)).sigmoid()
        whole = ops.ones_like(x[..., :1])
        return ops.concat([shares, whole], -1) * ops.concat([whole, (1 - shares).cumprod(-1)], -1)

    def _inverse(self, y: Values) -> Values:
        pieces = y[..., :-1]
        return pieces.log() - (1 - pieces.cumsum(-1)).log() + _log_pieces_after(pieces)

    def _forward_log_det_jacobian(self, x: Values) -> Values:
        return (self._forward(x)[..., :-1].log() - softplus(x - _log_pieces_after(x))).sum(-1)

    def _forward_shape(self, shape: Sizes) -> Sizes:
        return (*_with_axis(shape)[:-1], shape[-1] + 1)

    def _inverse_shape(self, shape: Sizes) -> Sizes:
        return (*_with_axis(shape)[:-1], shape[-1] - 1)
