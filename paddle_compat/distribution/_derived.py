"""Distributions that are made from another one."""

from __future__ import annotations

from collections.abc import Sequence

from ._base import Distribution
from ._support import Sizes, Values, sum_last
from .transform import ChainTransform, Transform


def _check_base(base: Distribution) -> None:
    if not isinstance(base, Distribution):
        raise TypeError(f"base must be a Distribution, but received {type(base).__name__}")


class Independent(Distribution):
    """The same draws, with the last axes of the batch counted as part of each event."""

    def __init__(self, base: Distribution, reinterpreted_batch_rank: int) -> None:
        _check_base(base)
        rank = len(base.batch_shape)
        if not 0 < reinterpreted_batch_rank <= rank:
            raise ValueError(f"reinterpreted_batch_rank must be in (0, {rank}], not {reinterpreted_batch_rank}")
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank
        kept = rank - reinterpreted_batch_rank
        super().__init__(base.batch_shape[:kept], [*base.batch_shape[kept:], *base.event_shape])

    @property
    def mean(self) -> Values:
        return self._base.mean

    @property
    def variance(self) -> Values:
        return self._base.variance

    def sample(self, shape: Sizes = []) -> Values:
        return self._base.sample(shape)

    def log_prob(self, value: Values) -> Values:
        return sum_last(self._base.log_prob(value), self._reinterpreted_batch_rank)

    def entropy(self) -> Values:
        return sum_last(self._base.entropy(), self._reinterpreted_batch_rank)


class TransformedDistribution(Distribution):
    """The draws of `base`, passed through the transforms in order."""

    def __init__(self, base: Distribution, transforms: Sequence[Transform]) -> None:
        _check_base(base)
        self._base, self._transforms, self._chain = base, transforms, ChainTransform(transforms)
        shape = (*base.batch_shape, *base.event_shape)
        taken, given = self._chain._event_ranks()
        if len(shape) < taken:
            raise ValueError(f"The transforms need draws of at least {taken} axes, but those of base are {shape}")
        shape = tuple(self._chain.forward_shape(shape))
        batch_rank = len(shape) - given - max(len(base.event_shape) - taken, 0)
        super().__init__(shape[:batch_rank], shape[batch_rank:])

    def sample(self, shape: Sizes = []) -> Values:
        return self._chain.forward(self._base.sample(shape))

    def rsample(self, shape: Sizes = []) -> Values:
        return self._chain.forward(self._base.rsample(shape))

    def log_prob(self, value: Values) -> Values:
        event_rank, stretch = len(self.event_shape), 0.0
        for transform in reversed(self._transforms):
            value = transform.inverse(value)
            event_rank += transform._domain.event_rank - transform._codomain.event_rank
            stretch = stretch + sum_last(
                transform.forward_log_det_jacobian(value), event_rank - transform._domain.event_rank
            )
        return sum_last(self._base.log_prob(value), event_rank - len(self._base.event_shape)) - stretch
