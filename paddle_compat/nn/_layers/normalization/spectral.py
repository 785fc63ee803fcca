"""Spectral normalization of a weight."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ...._core.tensor import Tensor
from ...._ops.normalization.spectral import spectral_norm
from ..._layer import Layer
from ...initializer import Normal

__all__ = ["SpectralNorm"]


class SpectralNorm(Layer):
    """Divides a weight by its largest singular value, estimated anew from the same random vectors on each call."""

    def __init__(
        self,
        weight_shape: Sequence[int],
        dim: int = 0,
        power_iters: int = 1,
        eps: float = 1e-12,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        self._power_iters, self._eps, self._dim, self._weight_shape = power_iters, eps, dim, list(weight_shape)
        if min(weight_shape) < 1 or dim >= len(weight_shape):
            raise AssertionError(f"weight_shape must be positive and have an axis {dim}, but is {list(weight_shape)}.")
        rows = weight_shape[dim]
        self.weight_u = self.create_parameter([rows], None, dtype, default_initializer=Normal())
        self.weight_v = self.create_parameter(
            [math.prod(weight_shape) // rows], None, dtype, default_initializer=Normal()
        )
        self.weight_u.stop_gradient = self.weight_v.stop_gradient = True

    def forward(self, x: Tensor) -> Tensor:
        return spectral_norm(x, self.weight_u, self.weight_v, self._dim, self._power_iters, self._eps)
