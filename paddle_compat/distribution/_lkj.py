"""The LKJ distribution of correlation matrices."""

from __future__ import annotations

import math
from typing import Any

from .. import tensor as ops
from ._base import Distribution
from ._gamma import Beta
from ._support import Sizes, Values, as_parameters, require_positive, sample_sizes


class LKJCholesky(Distribution):
    """Cholesky factors of `dim` x `dim` correlation matrices, with density `det ** (concentration - 1)`.

    The two sampling methods draw from the same distribution, so one serves for both.
    """

    def __init__(self, dim: int = 2, concentration: Any = 1.0, sample_method: str = "onion") -> None:
        if not isinstance(dim, int):
            raise TypeError(f"dim must be an int, but received {type(dim).__name__}")
        if dim < 2 or sample_method not in ("onion", "cvine"):
            raise ValueError(
                f"dim must be at least 2 and sample_method 'onion' or 'cvine', not {dim}, {sample_method!r}"
            )
        (self.concentration,) = as_parameters(concentration)
        require_positive(self.concentration, "concentration")
        self.dim, self.sample_method, self.dtype = dim, sample_method, self.concentration.dtype
        super().__init__(self.concentration.shape, (dim, dim))

    def _rows(self) -> tuple[Values, Values]:
        """For each row after the first, the beta distribution's parameters for its squared length off the diagonal."""
        row = ops.arange(1, self.dim, dtype=self.dtype)
        return row / 2, self.concentration.unsqueeze(-1) + (self.dim - 1 - row) / 2

    def sample(self, sample_shape: Sizes = []) -> Values:
        lengths = Beta(*self._rows())._dirichlet.sample(sample_shape)[..., :1]
        sizes = sample_sizes(sample_shape, self.concentration)
        directions = ops.randn([*sizes, self.dim - 1, self.dim], self.dtype).tril()
        identity = ops.eye(self.dim, dtype=self.dtype)
        rows = directions / directions.norm(axis=-1, keepdim=True) * lengths.sqrt()
        rows = rows + identity[1:] * (1 - lengths).clip(min=ops.finfo(self.dtype).tiny).sqrt()
        return ops.concat([identity[:1].expand([*sizes, 1, self.dim]), rows], -2)

    def log_prob(self, value: Values) -> Values:
        half_row, rest = self._rows()
        normalizer = half_row * math.log(math.pi) + rest.lgamma() - (half_row + rest).lgamma()
        return (2 * (rest - 1) * value.diagonal(0, -2, -1)[..., 1:].log() - normalizer).sum(-1)
