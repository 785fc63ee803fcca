"""Distributions of counts."""

from __future__ import annotations

import numbers
from typing import Any

from .. import tensor as ops
from .._core.dtype import get_default_dtype
from ._base import Distribution
from ._support import (
    Sizes,
    Values,
    as_probabilities,
    as_tensor,
    broadcast,
    epsilon,
    inside_unit,
    is_tensor,
    open_unit_noise,
    sample_sizes,
)  # fmt: skip

_DEVIATIONS = 30  # How far above its mean a Poisson distribution is summed.


def counts_up_to(largest: Values, like: Values) -> Values:
    """0 to `largest` along a new axis in front of those of `like`."""
    return ops.arange(largest.detach() + 1, dtype=like.dtype).reshape([-1] + [1] * like.ndim)


def _without_infinity(log_prob: Values) -> Values:
    """Paddle gives an impossible count the log-probability -epsilon, and an undefined one 0."""
    return log_prob.nan_to_num(neginf=-epsilon(log_prob))


class Binomial(Distribution):
    """The number of successes in `total_count` trials."""

    probs: Values

    def __init__(self, total_count: Any, probs: Any) -> None:
        probs = as_tensor(probs, "probs")
        self.dtype = probs.dtype
        total_count = as_tensor(total_count, "total_count", self.dtype).astype(self.dtype)
        self.total_count, self.probs = broadcast(total_count, probs)
        super().__init__(self.probs.shape)

    @property
    def mean(self) -> Values:
        return self.total_count * self.probs

    @property
    def variance(self) -> Values:
        return self.mean * (1 - self.probs)

    def sample(self, shape: Sizes = []) -> Values:
        sizes = sample_sizes(shape, self.probs)
        return ops.binomial(self.total_count.expand(sizes), self.probs.expand(sizes)).astype(self.dtype).detach()

    def _log_prob(self, value: Values) -> Values:
        misses, probs = self.total_count - value, inside_unit(self.probs)
        ways = (self.total_count + 1).lgamma() - (misses + 1).lgamma() - (value + 1).lgamma()
        return ways + value * probs.log() + misses * (-probs).log1p()

    def log_prob(self, value: Values) -> Values:
        return _without_infinity(self._log_prob(value.astype(self.dtype)))

    def _expected(self, function: Any) -> Values:
        """The mean of a function of the count."""
        counts = counts_up_to(self.total_count.max(), self.probs)
        possible = ops.minimum(counts, self.total_count.detach())
        weights = self._log_prob(possible).exp() * (counts == possible).astype(self.dtype)
        return (weights * function(possible)).sum(0)

    def entropy(self) -> Values:
        return -self._expected(self._log_prob)

    def kl_divergence(self, other: Binomial) -> Values:
        return self._expected(lambda counts: self._log_prob(counts) - other._log_prob(counts))


class Geometric(Distribution):
    """The number of failures before the first success."""

    probs: Values

    def __init__(self, probs: Any) -> None:
        self.probs = as_probabilities(as_tensor(probs, "probs", "float32"))
        super().__init__(self.probs.shape)

    @property
    def mean(self) -> Values:
        return 1 / self.probs - 1

    @property
    def variance(self) -> Values:
        return self.mean / self.probs

    @property
    def stddev(self) -> Values:
        """The standard deviation."""
        return self.variance.sqrt()

    def _survival(self, failures: Any) -> Values:
        if not (is_tensor(failures) or isinstance(failures, numbers.Integral)):
            raise TypeError(f"k must be an int or a Tensor, but received {type(failures).__name__}")
        return (1 - self.probs).pow(failures)

    def pmf(self, k: Any) -> Values:
        """The probability of exactly `k` failures."""
        return self._survival(k) * self.probs

    def log_pmf(self, k: Any) -> Values:
        """The log of `pmf`."""
        return self.pmf(k).log()

    def cdf(self, k: Any) -> Values:
        """The probability of at most `k` failures."""
        return 1 - self._survival(k + 1)

    def sample(self, shape: Sizes = []) -> Values:
        return self.rsample(shape).detach()

    def rsample(self, shape: Sizes = []) -> Values:
        return (open_unit_noise(shape, self.probs).log() / (-self.probs).log1p()).floor()

    def entropy(self) -> Values:
        return -self.mean * (-self.probs).log1p() - self.probs.log()

    def kl_divergence(self, other: Geometric) -> Values:
        """The divergence of one trial, as Paddle documents it. That of the counts is this over `probs`."""
        self._check_same_kind(other, Geometric)
        p, q = self.probs, other.probs
        return p * (p / q).log() + (1 - p) * ((1 - p) / (1 - q)).log()


class Poisson(Distribution):
    """The number of events in a time in which `rate` are expected."""

    def __init__(self, rate: Any) -> None:
        self.rate = rate if is_tensor(rate) else ops.to_tensor([rate], get_default_dtype())
        self.dtype = self.rate.dtype
        super().__init__(self.rate.shape)

    @property
    def mean(self) -> Values:
        return self.rate

    @property
    def variance(self) -> Values:
        return self.rate

    def sample(self, shape: Sizes = []) -> Values:
        return ops.poisson(self.rate.detach().expand(sample_sizes(shape, self.rate)))

    def log_prob(self, value: Values) -> Values:
        value = value.astype(self.dtype)
        return _without_infinity(value * self.rate.log() - self.rate - (value + 1).lgamma())

    def entropy(self) -> Values:
        largest = self.rate.max()
        log_prob = self.log_prob(counts_up_to(largest + _DEVIATIONS * largest.clip(min=1).sqrt(), self.rate))
        return -(log_prob.exp() * log_prob).sum(0) * (self.rate != 0).astype(self.dtype)

    def kl_divergence(self, other: Poisson) -> Values:
        if self.batch_shape != other.batch_shape:
            raise ValueError(f"The batch shapes {self.batch_shape} and {other.batch_shape} differ")
        log_ratio = ops.where(self.rate == 0, ops.ones_like(self.rate), self.rate / other.rate).log()
        return self.rate * log_ratio + other.rate - self.rate
