"""The four distributions of Paddle 1, which work in programs as well as in dynamic mode."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import tensor as ops
from ...nn import functional as F
from ._adapter import VALUES, with_an_axis
from ._random import gaussian_random, uniform_random
from ._tensors import assign

__all__ = ["Categorical", "MultivariateNormalDiag", "Normal", "Uniform"]

_HALF_LOG_TWO_PI = math.log(2 * math.pi) / 2


def _as_tensors(*arguments: Any) -> list[Any]:
    """Tensors stay as they are. Numbers, lists and arrays become float32 tensors of one shape."""
    if all(isinstance(argument, VALUES) for argument in arguments):
        return list(arguments)
    if any(isinstance(argument, VALUES) for argument in arguments):
        raise ValueError("If one argument of a distribution is a Variable, all must be.")
    return [assign(np.array(array, "float32", ndmin=1)) for array in np.broadcast_arrays(*arguments)]


def _sample_shape(shape: Sequence[int], parameter: Any, is_scalar: bool) -> list[Any]:
    sizes = [size if size >= 0 else ops.shape(parameter)[axis] for axis, size in enumerate(parameter.shape)]
    return list(shape) if is_scalar else [*shape, *sizes]


def _check_alike(own: Any, other: Any) -> None:
    if not isinstance(other, type(own)):
        raise TypeError(f"kl_divergence takes another {type(own).__name__}, but received {type(other).__name__}")


class Uniform:
    """The uniform distribution between `low` and `high`."""

    def __init__(self, low: Any, high: Any) -> None:
        self.all_arg_is_float = isinstance(low, float) and isinstance(high, float)
        self.low, self.high = _as_tensors(low, high)

    def sample(self, shape: Sequence[int], seed: int = 0) -> Any:
        """Draws of shape `shape`, followed by the shape of the bounds unless both are floats."""
        width = self.high - self.low
        sizes = _sample_shape(shape, width, self.all_arg_is_float)
        return uniform_random(sizes, width.dtype, 0.0, 1.0, seed) * width + self.low

    def log_prob(self, value: Any) -> Any:
        """The log of the density, which is -inf at the bounds and outside them."""
        inside = ops.logical_and(self.low < value, value < self.high)
        return ops.log(inside.astype(value.dtype)) - self.entropy()

    def entropy(self) -> Any:
        """The entropy, in nats."""
        return ops.log(self.high - self.low)


class Normal:
    """The normal distribution with mean `loc` and standard deviation `scale`."""

    def __init__(self, loc: Any, scale: Any) -> None:
        self.all_arg_is_float = isinstance(loc, float) and isinstance(scale, float)
        self.loc, self.scale = _as_tensors(loc, scale)

    def sample(self, shape: Sequence[int], seed: int = 0) -> Any:
        """Draws of shape `shape`, followed by the shape of the parameters unless both are floats."""
        sizes = _sample_shape(shape, self.loc + self.scale, self.all_arg_is_float)
        return gaussian_random(sizes, seed=seed, dtype=self.loc.dtype) * self.scale + self.loc

    def log_prob(self, value: Any) -> Any:
        """The log of the density."""
        return -ops.square((value - self.loc) / self.scale) / 2 - ops.log(self.scale) - _HALF_LOG_TWO_PI

    def entropy(self) -> Any:
        """The entropy, in nats."""
        return ops.log(self.scale + ops.zeros_like(self.loc)) + (0.5 + _HALF_LOG_TWO_PI)

    def kl_divergence(self, other: Normal) -> Any:
        """KL(self || other)."""
        _check_alike(self, other)
        ratio = ops.square(self.scale / other.scale)
        return (ratio + ops.square((self.loc - other.loc) / other.scale) - 1 - ops.log(ratio)) / 2


class Categorical:
    """The distribution over classes whose probabilities are the softmax of `logits` along the last axis."""

    def __init__(self, logits: Any) -> None:
        (self.logits,) = _as_tensors(logits)

    def entropy(self) -> Any:
        """The entropy, in nats, on a last axis of length 1."""
        logs = F.log_softmax(self.logits)
        return -ops.sum(ops.exp(logs) * logs, -1, keepdim=True)

    def kl_divergence(self, other: Categorical) -> Any:
        """KL(self || other), on a last axis of length 1."""
        _check_alike(self, other)
        logs = F.log_softmax(self.logits)
        return ops.sum(ops.exp(logs) * (logs - F.log_softmax(other.logits)), -1, keepdim=True)


class MultivariateNormalDiag:
    """A normal distribution of vectors with mean `loc`. The diagonal matrix `scale` is its covariance."""

    def __init__(self, loc: Any, scale: Any) -> None:
        (self.loc,), (self.scale,) = _as_tensors(loc), _as_tensors(scale)

    def entropy(self) -> Any:
        """The entropy, in nats."""
        return with_an_axis(ops.sum(ops.log(ops.diagonal(self.scale)) / 2 + (0.5 + _HALF_LOG_TWO_PI)))

    def kl_divergence(self, other: MultivariateNormalDiag) -> Any:
        """KL(self || other)."""
        _check_alike(self, other)
        variances = ops.diagonal(other.scale)
        ratios = ops.diagonal(self.scale) / variances
        return with_an_axis(ops.sum(ratios + ops.square(other.loc - self.loc) / variances - 1 - ops.log(ratios)) / 2)
