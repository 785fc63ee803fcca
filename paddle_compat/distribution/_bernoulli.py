"""The Bernoulli distribution and its continuous relative."""

from __future__ import annotations

import math
from typing import Any

from .. import tensor as ops
from .._core.dtype import get_default_dtype
from ..nn.functional import softplus
from ._base import Distribution, ExponentialFamily
from ._support import Sizes, Values, as_probabilities, inside_unit, is_tensor, open_unit_noise, sample_sizes


class Bernoulli(ExponentialFamily):
    """One with the probability `probs`, and otherwise zero."""

    probs: Values

    def __init__(self, probs: Any, name: str | None = None) -> None:
        if isinstance(probs, (int, complex)):
            raise TypeError(f"probs must be a float or a Tensor, but received {probs!r}")
        probs = probs if is_tensor(probs) else ops.to_tensor(probs, get_default_dtype())
        self.probs = inside_unit(as_probabilities(probs))
        self.logits = self._probs_to_logits(self.probs, is_binary=True)
        self.name, self.dtype = name or "Bernoulli", self.probs.dtype
        super().__init__(self.probs.shape)

    @property
    def mean(self) -> Values:
        return self.probs

    @property
    def variance(self) -> Values:
        return self.probs * (1 - self.probs)

    def sample(self, shape: Sizes = []) -> Values:
        return ops.bernoulli(self.probs.detach().expand(sample_sizes(shape, self.probs)))

    def rsample(self, shape: Sizes = [], temperature: float = 1.0) -> Values:
        """The logits of relaxed draws: their sigmoid tends to 0 or 1 as the temperature falls."""
        noise = self._probs_to_logits(open_unit_noise(shape, self.probs), is_binary=True)
        return (noise + self._probs_to_logits(self.probs, is_binary=True)) / temperature

    def cdf(self, value: Values) -> Values:
        """The probability of a draw up to `value`."""
        value = self._check_values_dtype_in_probs(self.probs, value)
        from_zero = ops.where(value < 1, 1 - self.probs, ops.ones_like(value))
        return ops.where(value < 0, ops.zeros_like(value), from_zero)

    def log_prob(self, value: Values) -> Values:
        value = self._check_values_dtype_in_probs(self.probs, value)
        return -value * softplus(-self.logits) - (1 - value) * softplus(self.logits)

    def entropy(self) -> Values:
        return -self.log_prob(self.probs)

    def kl_divergence(self, other: Bernoulli) -> Values:
        return self.log_prob(self.probs) - other.log_prob(self.probs)


class ContinuousBernoulli(Distribution):
    """A density on [0, 1] in proportion to `probs**x * (1 - probs)**(1 - x)`.

    The formulas divide by zero at `probs = 0.5`, so between the two `lims` their Taylor series stand in.
    """

    probs: Values

    def __init__(self, probs: Any, lims: tuple[float, float] = (0.499, 0.501)) -> None:
        self.probs = inside_unit(probs if is_tensor(probs) else ops.to_tensor([probs], get_default_dtype()))
        self.dtype = self.probs.dtype
        self.lims = ops.to_tensor(lims, self.dtype)
        super().__init__(self.probs.shape)

    def _is_regular(self) -> Values:
        return ops.logical_or(self.probs <= self.lims[0], self.probs > self.lims[1])

    def _regular(self) -> tuple[Values, Values]:
        """`2 * probs - 1` and the logits, with harmless numbers where the series are used."""
        probs = ops.where(self._is_regular(), self.probs, self.lims[0])
        return 2 * probs - 1, self._probs_to_logits(probs, is_binary=True)

    def _log_constant(self) -> Values:
        (tilt, logits), square = self._regular(), (self.probs - 0.5).square()
        return ops.where(self._is_regular(), (logits / tilt).log(), math.log(2) + (4 / 3 + 104 / 45 * square) * square)

    @property
    def mean(self) -> Values:
        (tilt, logits), offset = self._regular(), self.probs - 0.5
        series = 0.5 + (1 / 3 + 16 / 45 * offset.square()) * offset
        return ops.where(self._is_regular(), (tilt + 1) / (2 * tilt) - 1 / logits, series)

    @property
    def variance(self) -> Values:
        (tilt, logits), square = self._regular(), (self.probs - 0.5).square()
        series = 1 / 12 - (1 / 15 - 128 / 945 * square) * square
        return ops.where(self._is_regular(), 0.25 - 0.25 / tilt.square() + 1 / logits.square(), series)

    def sample(self, shape: Sizes = []) -> Values:
        return self.rsample(shape).detach()

    def rsample(self, shape: Sizes = []) -> Values:
        return self.icdf(open_unit_noise(shape, self.probs))

    def log_prob(self, value: Values) -> Values:
        value = value.astype(self.dtype)
        return value * self.probs.log() + (1 - value) * (-self.probs).log1p() + self._log_constant()

    def entropy(self) -> Values:
        return -self.log_prob(self.mean)  # The log-density is linear, so its mean is its value at the mean.

    def cdf(self, value: Values) -> Values:
        """The probability of a draw up to `value`."""
        value, logits = value.astype(self.dtype).clip(0, 1), self._regular()[1]
        return ops.where(self._is_regular(), (value * logits).expm1() / logits.expm1(), value)

    def icdf(self, value: Values) -> Values:
        """The inverse of `cdf`."""
        value, logits = value.astype(self.dtype), self._regular()[1]
        return ops.where(self._is_regular(), (value * logits.expm1()).log1p() / logits, value)

    def kl_divergence(self, other: ContinuousBernoulli) -> Values:
        if self.batch_shape != other.batch_shape:
            raise ValueError(f"The batch shapes {self.batch_shape} and {other.batch_shape} differ")
        return -self.entropy() - other.log_prob(self.mean)
