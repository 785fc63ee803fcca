"""The scales that quantization layers keep in their state."""

from __future__ import annotations

from typing import Any

import numpy as np

from ... import tensor as ops
from ..._core.tensor import Tensor
from ...utils import unique_name
from .._layer import Layer
from .._parameters import ParamAttr
from ..initializer import Assign
from ._grid import largest_magnitude


def frozen(layer: Layer, name: str, value: Any, dtype: Any = "float32") -> Tensor:
    """A parameter that no optimizer moves."""
    value = np.asarray(value, "float32")
    attr = ParamAttr(unique_name.generate(name), Assign(value), trainable=False)
    return layer.create_parameter(list(value.shape), attr, dtype)


class MovingScale(Layer):
    """Keeps an average of the largest magnitudes of its training inputs, in which older ones fade."""

    def __init__(self, prefix: str, moving_rate: float, dtype: Any, scale: float = 0.001, weight: float = 1.0) -> None:
        super().__init__()
        self._moving_rate = moving_rate
        self._scale = frozen(self, f"{prefix}.scale", [scale], dtype)
        self._state = frozen(self, f"{prefix}.state", [weight], dtype)
        self._accum = frozen(self, f"{prefix}.accum", [weight], dtype)

    def _watch(self, x: Tensor) -> Tensor:
        """The scale for this input."""
        if not self.training:
            return self._scale
        state = ops.scale(self._state, self._moving_rate, 1)
        total = ops.scale(self._accum, self._moving_rate) + ops.cast(largest_magnitude(x), self._accum.dtype)
        scale = total / state
        for value, kept in (state, self._state), (total, self._accum), (scale, self._scale):
            ops.assign(value, kept)
        return scale
