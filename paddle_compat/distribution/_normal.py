"""Normal distributions."""

from __future__ import annotations

import math
from typing import Any

from .. import linalg
from .. import tensor as ops
from .._ops.creation.random_tensors import gaussian
from ._base import Distribution
from ._derived import TransformedDistribution
from ._support import Sizes, Values, as_parameters, broadcast, is_tensor, sample_sizes, sizes_of
from .transform import ExpTransform

_LOG_TWO_PI = math.log(2 * math.pi)


class Normal(Distribution):
    """The normal distribution of mean `loc` and standard deviation `scale`. A complex `loc` makes it circular."""

    def __init__(self, loc: Any, scale: Any, name: str | None = None) -> None:
        self.loc, self.scale = as_parameters(loc, scale)
        self.name, self.dtype = name or "Normal", self.loc.dtype
        super().__init__(self.loc.shape)

    @property
    def mean(self) -> Values:
        return self.loc

    @property
    def variance(self) -> Values:
        return self.scale * self.scale

    def _draw(self, shape: Sizes, seed: int) -> Values:
        noise = gaussian(sample_sizes(shape, self.loc, self.scale), seed=seed, dtype=self.dtype)
        return self.loc + noise * self.scale

    def sample(self, shape: Sizes = [], seed: int = 0) -> Values:
        """Random draws, which in Paddle pass gradients on like those of `rsample`."""
        return self._draw(shape, seed)

    def rsample(self, shape: Sizes = []) -> Values:
        return self._draw(shape, 0)

    def entropy(self) -> Values:
        log_scale = broadcast(self.scale, self.loc.detach())[0].log()
        if self.loc.is_complex():
            return 1 + math.log(math.pi) + 2 * log_scale
        return 0.5 + 0.5 * _LOG_TWO_PI + log_scale

    def log_prob(self, value: Values) -> Values:
        offset = self._check_values_dtype_in_probs(self.loc, value) - self.loc
        if self.loc.is_complex():
            return -(offset.conj() * offset) / self.variance - 2 * self.scale.log() - math.log(math.pi)
        return -(offset * offset) / (2 * self.variance) - self.scale.log() - 0.5 * _LOG_TWO_PI

    def probs(self, value: Values) -> Values:
        return self.prob(value)

    def kl_divergence(self, other: Normal) -> Values:
        self._check_same_kind(other, Normal)
        if self.loc.is_complex() != other.loc.is_complex():
            raise ValueError("A real and a complex normal distribution have no divergence")
        spread, shift = self.scale / other.scale, (self.loc - other.loc) / other.scale
        ratio = spread * spread
        if self.loc.is_complex():
            return ratio + shift.conj() * shift - 1 - ratio.log()
        return 0.5 * (ratio + shift * shift - 1 - ratio.log())


class LogNormal(TransformedDistribution):
    """The distribution of `exp(x)` for a normal `x`."""

    def __init__(self, loc: Any, scale: Any) -> None:
        base = Normal(loc, scale)
        self.loc, self.scale = base.loc, base.scale
        super().__init__(base, [ExpTransform()])

    @property
    def mean(self) -> Values:
        return (self.loc + self._base.variance / 2).exp()

    @property
    def variance(self) -> Values:
        return self._base.variance.expm1() * (2 * self.loc + self._base.variance).exp()

    def entropy(self) -> Values:
        return self._base.entropy() + self.loc

    def probs(self, value: Values) -> Values:
        return self.prob(value)

    def kl_divergence(self, other: LogNormal) -> Values:
        return self._base.kl_divergence(other._base)


def _half_log_det(factor: Values) -> Values:
    return factor.diagonal(0, -2, -1).log().sum(-1)


def _whitened_square(factor: Values, columns: Values) -> Values:
    return linalg.triangular_solve(factor, columns, upper=False).square().sum([-2, -1])


class MultivariateNormal(Distribution):
    """The normal distribution of vectors, given its covariance, the inverse of that, or its Cholesky factor."""

    def __init__(
        self, loc: Any, covariance_matrix: Values = None, precision_matrix: Values = None, scale_tril: Values = None
    ) -> None:
        given = [matrix for matrix in (covariance_matrix, precision_matrix, scale_tril) if matrix is not None]
        if len(given) != 1 or given[0].ndim < 2:
            raise ValueError("Give one of covariance_matrix, precision_matrix and scale_tril, with at least two axes")
        matrix = given[0]
        loc = loc if is_tensor(loc) else ops.to_tensor(loc, matrix.dtype)
        loc = loc if loc.ndim else loc.reshape([1])
        batch = sizes_of(broadcast(matrix[..., 0, 0], loc[..., 0])[0])
        self.loc, self.dtype = loc.expand([*batch, loc.shape[-1]]), loc.dtype
        matrices = matrix.expand([*batch, *matrix.shape[-2:]])
        self.covariance_matrix = None if covariance_matrix is None else matrices
        self.precision_matrix = None if precision_matrix is None else matrices
        self.scale_tril = None if scale_tril is None else matrices
        if covariance_matrix is not None:
            matrix = linalg.cholesky(matrix)
        elif precision_matrix is not None:
            # Factoring the reversed matrix gives P = U @ U.T with an upper U, whose inverse transpose is the factor.
            upper = linalg.cholesky(matrix.flip([-2, -1])).flip([-2, -1])
            matrix = linalg.triangular_solve(upper, ops.eye(matrix.shape[-1], dtype=matrix.dtype), transpose=True)
        self._unbroadcasted_scale_tril = matrix
        super().__init__(self.loc.shape[:-1], self.loc.shape[-1:])

    @property
    def mean(self) -> Values:
        return self.loc

    @property
    def variance(self) -> Values:
        return self._unbroadcasted_scale_tril.square().sum(-1).expand(sizes_of(self.loc))

    def sample(self, shape: Sizes = []) -> Values:
        return self.rsample(shape).detach()

    def rsample(self, shape: Sizes = []) -> Values:
        noise = gaussian(sample_sizes(shape, self.loc), dtype=self.dtype)
        return self.loc + ops.matmul(self._unbroadcasted_scale_tril, noise.unsqueeze(-1)).squeeze(-1)

    def log_prob(self, value: Values) -> Values:
        factor = self._unbroadcasted_scale_tril
        distance = _whitened_square(factor, (value.astype(self.dtype) - self.loc).unsqueeze(-1))
        return -0.5 * (self.event_shape[0] * _LOG_TWO_PI + distance) - _half_log_det(factor)

    def entropy(self) -> Values:
        entropy = 0.5 * self.event_shape[0] * (1 + _LOG_TWO_PI) + _half_log_det(self._unbroadcasted_scale_tril)
        return entropy.expand(sizes_of(self.loc)[:-1]) if self.batch_shape else entropy

    def kl_divergence(self, other: MultivariateNormal) -> Values:
        if self.event_shape != other.event_shape:
            raise ValueError(f"The event shapes {self.event_shape} and {other.event_shape} differ")
        own, others = self._unbroadcasted_scale_tril, other._unbroadcasted_scale_tril
        spread = _whitened_square(others, own) + _whitened_square(others, (self.loc - other.loc).unsqueeze(-1))
        return _half_log_det(others) - _half_log_det(own) + 0.5 * (spread - self.event_shape[0])
