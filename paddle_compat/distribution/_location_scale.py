"""Distributions on the real line that are a fixed shape, moved and stretched."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .. import tensor as ops
from ._base import Distribution
from ._derived import TransformedDistribution
from ._support import (
    Sizes,
    Values,
    as_parameters,
    as_tensor,
    broadcast,
    gamma_noise,
    open_unit_noise,
    require_positive,
    require_tensor,
    sample_sizes,
)  # fmt: skip


def _location_and_scale(loc: Any, scale: Any) -> list[Values]:
    return broadcast(as_tensor(loc, "loc"), as_tensor(scale, "scale"))


class Uniform(Distribution):
    """The uniform distribution between `low` and `high`. Its density is zero at both ends."""

    def __init__(self, low: Any, high: Any, name: str | None = None) -> None:
        self.low, self.high = as_parameters(low, high)
        self.name, self.dtype = name or "Uniform", self.low.dtype
        super().__init__(self.low.shape)

    def sample(self, shape: Sizes = [], seed: int = 0) -> Values:
        """Random draws, which in Paddle pass gradients on to the bounds."""
        noise = ops.uniform(sample_sizes(shape, self.low, self.high), self.dtype, 0.0, 1.0, seed)
        return self.low + noise * (self.high - self.low)

    def _is_inside(self, value: Values) -> Values:
        value = self._check_values_dtype_in_probs(self.low, value)
        return ops.logical_and(self.low < value, value < self.high).astype(value.dtype)

    def log_prob(self, value: Values) -> Values:
        return self._is_inside(value).log() - self.entropy()

    def probs(self, value: Values) -> Values:
        return self._is_inside(value) / (self.high - self.low)

    def entropy(self) -> Values:
        return (self.high - self.low).log()


class Cauchy(Distribution):
    """The Cauchy distribution, which has no moments."""

    def __init__(self, loc: Any, scale: Any, name: str | None = None) -> None:
        self.loc, self.scale = _location_and_scale(loc, scale)
        self.name, self.dtype = name or "Cauchy", self.loc.dtype
        super().__init__(self.loc.shape)

    @property
    def mean(self) -> Values:
        raise ValueError("A Cauchy distribution has no mean")

    @property
    def variance(self) -> Values:
        raise ValueError("A Cauchy distribution has no variance")

    @property
    def stddev(self) -> Values:
        """Refused, like the other moments."""
        raise ValueError("A Cauchy distribution has no standard deviation")

    def sample(self, shape: Sizes = [], name: str | None = None) -> Values:
        return self.rsample(shape).detach()

    def rsample(self, shape: Sizes = [], name: str | None = None) -> Values:
        return self.loc + self.scale * (math.pi * (open_unit_noise(shape, self.loc) - 0.5)).tan()

    def _standardized(self, value: Values) -> Values:
        require_tensor(value, "value")
        return (self._check_values_dtype_in_probs(self.loc, value) - self.loc) / self.scale

    def log_prob(self, value: Values) -> Values:
        return -self._standardized(value).square().log1p() - (math.pi * self.scale).log()

    def cdf(self, value: Values) -> Values:
        """The probability of a draw up to `value`."""
        return self._standardized(value).atan() / math.pi + 0.5

    def entropy(self) -> Values:
        return (4 * math.pi * self.scale).log()

    def kl_divergence(self, other: Cauchy) -> Values:
        self._check_same_kind(other, Cauchy)
        distance = (self.scale + other.scale).square() + (self.loc - other.loc).square()
        return distance.log() - (4 * self.scale * other.scale).log()


class Laplace(Distribution):
    """The double exponential distribution."""

    def __init__(self, loc: Any, scale: Any) -> None:
        self.loc, self.scale = _location_and_scale(loc, scale)
        super().__init__(self.loc.shape)

    @property
    def mean(self) -> Values:
        return self.loc

    @property
    def stddev(self) -> Values:
        """The standard deviation."""
        return math.sqrt(2) * self.scale

    @property
    def variance(self) -> Values:
        return 2 * self.scale.square()

    def _converted(self, value: Any) -> Values:
        return as_tensor(value, "value", self.scale.dtype).astype(self.scale.dtype)

    def log_prob(self, value: Any) -> Values:
        return -(2 * self.scale).log() - (self._converted(value) - self.loc).abs() / self.scale

    def entropy(self) -> Values:
        return 1 + (2 * self.scale).log()

    def cdf(self, value: Any) -> Values:
        """The probability of a draw up to `value`."""
        offset = self._converted(value) - self.loc
        return 0.5 - 0.5 * offset.sign() * (-offset.abs() / self.scale).expm1()

    def icdf(self, value: Any) -> Values:
        """The inverse of `cdf`."""
        centred = self._converted(value) - 0.5
        return self.loc - self.scale * centred.sign() * (-2 * centred.abs()).log1p()

    def sample(self, shape: Sizes = []) -> Values:
        return self.rsample(shape).detach()

    def rsample(self, shape: Sizes = []) -> Values:
        return self.icdf(open_unit_noise(shape, self.loc))

    def kl_divergence(self, other: Laplace) -> Values:
        distance = (self.loc - other.loc).abs()
        expected_distance = self.scale * (-distance / self.scale).exp() + distance
        return expected_distance / other.scale + (other.scale / self.scale).log() - 1


class Gumbel(TransformedDistribution):
    """The distribution of the largest of many draws."""

    def __init__(self, loc: Any, scale: Any) -> None:
        self.loc, self.scale = _location_and_scale(loc, scale)
        self.base_dist, self.transforms = Uniform(ops.zeros_like(self.loc), ops.ones_like(self.loc)), ()
        super().__init__(self.base_dist, self.transforms)

    @property
    def mean(self) -> Values:
        return self.loc + self.scale * np.euler_gamma

    @property
    def variance(self) -> Values:
        return self.scale.square() * (math.pi**2 / 6)

    @property
    def stddev(self) -> Values:
        """The standard deviation."""
        return self.variance.sqrt()

    def _standardized(self, value: Values) -> Values:
        return (value.astype(self.loc.dtype) - self.loc) / self.scale

    def log_prob(self, value: Values) -> Values:
        standardized = self._standardized(value)
        return -standardized - (-standardized).exp() - self.scale.log()

    def cdf(self, value: Values) -> Values:
        """The probability of a draw up to `value`."""
        return (-(-self._standardized(value)).exp()).exp()

    def entropy(self) -> Values:
        return self.scale.log() + (1 + np.euler_gamma)

    def sample(self, shape: Sizes = []) -> Values:
        return self.rsample(shape).detach()

    def rsample(self, shape: Sizes = []) -> Values:
        return self.loc - self.scale * (-open_unit_noise(shape, self.loc).log()).log()


class StudentT(Distribution):
    """Student's t distribution with `df` degrees of freedom."""

    def __init__(self, df: Any, loc: Any, scale: Any, name: str | None = None) -> None:
        self.df, self.loc, self.scale = self._broadcast_all(df, loc, scale)
        require_positive(self.df, "df")
        require_positive(self.scale, "scale")
        self.name = name or "StudentT"
        super().__init__(self.df.shape)

    @property
    def mean(self) -> Values:
        return ops.where(self.df > 1, self.loc, ops.full_like(self.loc, math.nan))

    @property
    def variance(self) -> Values:
        undefined = ops.where(self.df > 1, ops.full_like(self.df, math.inf), ops.full_like(self.df, math.nan))
        return ops.where(self.df > 2, self.scale.square() * self.df / (self.df - 2), undefined)

    def sample(self, shape: Sizes = []) -> Values:
        chi_square = 2 * gamma_noise(shape, self.df / 2)
        noise = ops.randn(sample_sizes(shape, self.df), self.df.dtype)
        return self.loc + self.scale * noise * (self.df / chi_square).sqrt()

    def _log_normalizer(self) -> Values:
        gammas = (self.df / 2).lgamma() - ((self.df + 1) / 2).lgamma()
        return self.scale.log() + 0.5 * (math.pi * self.df).log() + gammas

    def entropy(self) -> Values:
        power = (self.df + 1) / 2
        return self._log_normalizer() + power * (power.digamma() - (self.df / 2).digamma())

    def log_prob(self, value: Values) -> Values:
        standardized = (self._check_values_dtype_in_probs(self.df, value) - self.loc) / self.scale
        return -(self.df + 1) / 2 * (standardized.square() / self.df).log1p() - self._log_normalizer()
