"""Distributions over categories."""

from __future__ import annotations

import math
from typing import Any

from .. import tensor as ops
from ..nn.functional import log_softmax, softmax
from ._base import Distribution
from ._counts import Binomial
from ._support import Sizes, Values, as_parameters, sample_sizes, sizes_of


class Categorical(Distribution):
    """A choice among the positions of the last axis.

    As in Paddle, `sample`, `entropy` and `kl_divergence` read `logits` as logs, while `probs` and `log_prob` read
    them as weights and divide by their sum.
    """

    def __init__(self, logits: Any, name: str | None = None) -> None:
        (self.logits,) = as_parameters(logits)
        self.name, self.dtype = name or "Categorical", self.logits.dtype
        self._prob = self.logits / self.logits.sum(-1, keepdim=True)
        super().__init__(self.logits.shape[:-1])

    def sample(self, shape: Sizes = []) -> Values:
        sizes = sample_sizes(shape, self.logits[..., 0])
        rows = softmax(self.logits.detach()).reshape([-1, self.logits.shape[-1]])
        return ops.multinomial(rows, math.prod(sizes[: len(shape)]), True).transpose([1, 0]).reshape(sizes)

    def entropy(self) -> Values:
        logs = log_softmax(self.logits)
        return -(logs.exp() * logs).sum(-1)

    def kl_divergence(self, other: Categorical) -> Values:
        """The divergence from another, with the last axis kept."""
        self._check_same_kind(other, Categorical)
        logs = log_softmax(self.logits)
        return (logs.exp() * (logs - log_softmax(other.logits))).sum(-1, keepdim=True)

    def probs(self, value: Values) -> Values:
        """The share of the weight at these positions. A vector of positions is looked up in every row."""
        if self._prob.ndim == 1:
            return self._prob.gather(value.reshape([-1])).reshape(sizes_of(value))
        if value.ndim == 1:
            value = value.reshape([1] * (self._prob.ndim - 1) + [-1])
        return self._prob.take_along_axis(value, -1)

    def log_prob(self, value: Values) -> Values:
        return self.probs(value).log()


class Multinomial(Distribution):
    """How often each position of the last axis comes up in `total_count` draws."""

    probs: Values

    def __init__(self, total_count: int, probs: Values) -> None:
        if not isinstance(total_count, int) or total_count < 1:
            raise ValueError(f"total_count must be a positive int, but received {total_count!r}")
        if probs.ndim < 1:
            raise ValueError("probs must have at least one axis")
        self.total_count, self.probs = total_count, probs / probs.sum(-1, keepdim=True)
        super().__init__(probs.shape[:-1], probs.shape[-1:])

    @property
    def mean(self) -> Values:
        return self.total_count * self.probs

    @property
    def variance(self) -> Values:
        return self.mean * (1 - self.probs)

    def _weighted_logs(self, weights: Values) -> Values:
        """The sum of `weights * log(probs)`, in which a weight of zero counts nothing."""
        return (weights * ops.where(weights == 0, ops.ones_like(self.probs), self.probs).log()).sum(-1)

    def log_prob(self, value: Values) -> Values:
        value = value.astype(self.probs.dtype)
        return (value.sum(-1) + 1).lgamma() - (value + 1).lgamma().sum(-1) + self._weighted_logs(value)

    def sample(self, shape: Sizes = []) -> Values:
        zeros = ops.zeros(sample_sizes(shape, self.probs), self.probs.dtype)
        rows = (zeros + self.probs.detach()).reshape([-1, self.probs.shape[-1]])
        draws = ops.multinomial(rows, self.total_count, True)
        counts = ops.zeros_like(rows).put_along_axis(draws, ops.ones_like(draws, rows.dtype), -1, "add", True, False)
        return counts.reshape(sizes_of(zeros))

    def entropy(self) -> Values:
        log_factorials = Binomial(self.total_count, self.probs)._expected(lambda counts: (counts + 1).lgamma())
        return log_factorials.sum(-1) - self._weighted_logs(self.mean) - math.lgamma(self.total_count + 1)
