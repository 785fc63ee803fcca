"""The gamma distribution, and those that are made from its draws."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import tensor as ops
from ._base import ExponentialFamily
from ._support import (
    Sizes,
    Values,
    as_parameters,
    as_tensor,
    broadcast,
    gamma_noise,
    open_unit_noise,
    require_positive,
)  # fmt: skip


class Exponential(ExponentialFamily):
    """The waiting time for an event that happens at a constant `rate`."""

    def __init__(self, rate: Any) -> None:
        (self.rate,) = as_parameters(rate)
        self.dtype = self.rate.dtype
        super().__init__(self.rate.shape)

    @property
    def mean(self) -> Values:
        return self.rate.reciprocal()

    @property
    def variance(self) -> Values:
        return self.rate.pow(-2)

    def sample(self, shape: Sizes = []) -> Values:
        return self.rsample(shape).detach()

    def rsample(self, shape: Sizes = []) -> Values:
        return -open_unit_noise(shape, self.rate).log() / self.rate

    def log_prob(self, value: Any) -> Values:
        return self.rate.log() - self.rate * value

    def entropy(self) -> Values:
        return 1 - self.rate.log()

    def cdf(self, value: Any) -> Values:
        """The probability of a draw up to `value`."""
        return -(-self.rate * value).expm1()

    def icdf(self, value: Values) -> Values:
        """The inverse of `cdf`."""
        return -(-value).log1p() / self.rate

    def kl_divergence(self, other: Exponential) -> Values:
        self._check_same_kind(other, Exponential)
        ratio = other.rate / self.rate
        return ratio - ratio.log() - 1

    @property
    def _natural_parameters(self) -> Sequence[Values]:
        return (-self.rate,)

    def _log_normalizer(self, x: Values) -> Values:
        return -(-x).log()


class Gamma(ExponentialFamily):
    """The gamma distribution of shape `concentration` and inverse scale `rate`."""

    def __init__(self, concentration: Any, rate: Any) -> None:
        self.concentration, self.rate = as_parameters(concentration, rate)
        self.dtype = self.concentration.dtype
        super().__init__(self.concentration.shape)

    @property
    def mean(self) -> Values:
        return self.concentration / self.rate

    @property
    def variance(self) -> Values:
        return self.concentration / self.rate.square()

    def log_prob(self, value: Values) -> Values:
        normalizer = self.concentration.lgamma() - self.concentration * self.rate.log()
        return (self.concentration - 1) * value.log() - self.rate * value - normalizer

    def entropy(self) -> Values:
        shape = self.concentration
        return shape - self.rate.log() + shape.lgamma() + (1 - shape) * shape.digamma()

    def sample(self, shape: Sizes = []) -> Values:
        return self.rsample(shape).detach()

    def rsample(self, shape: Sizes = []) -> Values:
        """Random draws. As in Paddle, they pass a gradient on to the rate alone."""
        return gamma_noise(shape, broadcast(self.concentration, self.rate)[0]) / self.rate

    def kl_divergence(self, other: Gamma) -> Values:
        self._check_same_kind(other, Gamma)
        own, others = self.concentration, other.concentration
        of_shapes = others.lgamma() - own.lgamma() + (own - others) * own.digamma()
        return of_shapes + others * (self.rate / other.rate).log() + (other.rate - self.rate) * self.mean

    @property
    def _natural_parameters(self) -> Sequence[Values]:
        return broadcast(self.concentration - 1, -self.rate)

    def _log_normalizer(self, x: Values, y: Values) -> Values:
        return (x + 1).lgamma() - (x + 1) * (-y).log()


class Chi2(Gamma):
    """The sum of the squares of `df` standard normal draws."""

    def __init__(self, df: Any) -> None:
        (self.df,) = as_parameters(df)
        require_positive(self.df, "df")
        super().__init__(self.df / 2, ops.full_like(self.df, 0.5))


class Dirichlet(ExponentialFamily):
    """A distribution of vectors of probabilities, along the last axis of `concentration`."""

    def __init__(self, concentration: Values) -> None:
        if concentration.ndim < 1 or 0 in concentration.shape:
            raise ValueError("concentration must have at least one axis and one element")
        self.concentration = concentration
        super().__init__(concentration.shape[:-1], concentration.shape[-1:])

    @property
    def mean(self) -> Values:
        return self.concentration / self.concentration.sum(-1, keepdim=True)

    @property
    def variance(self) -> Values:
        total = self.concentration.sum(-1, keepdim=True)
        return self.concentration * (total - self.concentration) / (total.square() * (total + 1))

    def sample(self, shape: Sizes = []) -> Values:
        # In float32 the draws for a small concentration all underflow, and would come out equal.
        draws = gamma_noise(shape, self.concentration.astype("float64"))
        return (draws / draws.sum(-1, keepdim=True)).astype(self.concentration.dtype)

    def log_prob(self, value: Values) -> Values:
        return (value.log() * (self.concentration - 1)).sum(-1) - self._log_normalizer(self.concentration)

    def _expected_logs(self) -> Values:
        return self.concentration.digamma() - self.concentration.sum(-1, keepdim=True).digamma()

    def entropy(self) -> Values:
        return self._log_normalizer(self.concentration) - ((self.concentration - 1) * self._expected_logs()).sum(-1)

    @property
    def _natural_parameters(self) -> Sequence[Values]:
        return (self.concentration,)

    def _log_normalizer(self, x: Values) -> Values:
        return x.lgamma().sum(-1) - x.sum(-1).lgamma()


class Beta(ExponentialFamily):
    """A distribution of probabilities: the first element of a Dirichlet pair."""

    def __init__(self, alpha: Any, beta: Any) -> None:
        self.alpha, self.beta = broadcast(as_tensor(alpha, "alpha"), as_tensor(beta, "beta"))
        self._dirichlet = Dirichlet(ops.stack([self.alpha, self.beta], -1))
        super().__init__(self._dirichlet.batch_shape)

    @property
    def mean(self) -> Values:
        return self.alpha / (self.alpha + self.beta)

    @property
    def variance(self) -> Values:
        return self._dirichlet.variance[..., 0]

    def log_prob(self, value: Values) -> Values:
        return self._dirichlet.log_prob(ops.stack([value, 1 - value], -1))

    def sample(self, shape: Sizes = []) -> Values:
        """Random draws. As in Paddle, a last axis of size 1 is dropped."""
        return self._dirichlet.sample(shape)[..., 0].squeeze(-1).clone()

    def entropy(self) -> Values:
        return self._dirichlet.entropy()

    @property
    def _natural_parameters(self) -> Sequence[Values]:
        return self.alpha, self.beta

    def _log_normalizer(self, x: Values, y: Values) -> Values:
        return x.lgamma() + y.lgamma() - (x + y).lgamma()
