"""Observers, which find scales from sample data after training."""

from __future__ import annotations

import abc
from typing import Any

from .. import tensor as ops
from .._core import errors
from .._core.tensor import Tensor
from ..nn import Layer
from ._base import BaseObserver
from .factory import ObserverFactory

__all__ = ["AbsmaxObserver", "GroupWiseWeightObserver"]


class _Magnitudes(BaseObserver):
    """Symmetric steps, up to the magnitudes that `_widened` reports."""

    def __init__(self, quant_bits: int) -> None:
        super().__init__()
        self._quant_bits = quant_bits
        self._max: Any = None
        self._scale: Any = None

    @abc.abstractmethod
    def _widened(self, magnitudes: Tensor) -> Tensor: ...

    def forward(self, input: Tensor) -> Tensor:
        self._max = self._widened(ops.abs(ops.cast(input.detach(), "float32")))
        return input

    def cal_thresholds(self) -> None:
        if self._max is None:
            raise errors.invalid_argument("The observer has seen no data. Run the model on samples before converting.")
        if self._scale is None:
            self._scale = self._max

    def scales(self) -> Tensor:
        self.cal_thresholds()
        return self._scale

    def zero_points(self) -> Tensor:
        return ops.zeros_like(self.scales())

    def bit_length(self) -> int:
        return self._quant_bits

    def quant_axis(self) -> int:
        return -1


class AbsmaxObserverLayer(_Magnitudes):
    """What `AbsmaxObserver` builds."""

    INIT_ABS_MAX = 1e-7

    def __init__(self, layer: Layer, quant_bits: int = 8) -> None:
        super().__init__(quant_bits)

    def _widened(self, magnitudes: Tensor) -> Tensor:
        largest = ops.clip(ops.max(magnitudes), self.INIT_ABS_MAX)
        return largest if self._max is None else ops.maximum(self._max, largest)


class GroupWiseWeightObserverLayer(_Magnitudes):
    """What `GroupWiseWeightObserver` builds."""

    def __init__(self, layer: Layer, quant_bits: int = 8, group_size: int = 128) -> None:
        super().__init__(quant_bits)
        self.group_size = group_size

    def _widened(self, magnitudes: Tensor) -> Tensor:
        if magnitudes.ndim != 2 or self.group_size not in (64, 128) or magnitudes.shape[0] % self.group_size:
            raise AssertionError(
                f"The weight must be a matrix of whole groups of 64 or 128 rows, but its shape is {magnitudes.shape} "
                f"and group_size is {self.group_size}."
            )
        return ops.clip(ops.max(ops.reshape(magnitudes, [-1, self.group_size, magnitudes.shape[1]]), 1), 1e-8)

    def min_value(self) -> float:
        """The lower end of the range of magnitudes."""
        return 0.0

    def max_value(self) -> Tensor:
        """The largest magnitude of each group in the last input."""
        return self._max


class AbsmaxObserver(ObserverFactory):
    """One scale: the largest magnitude seen."""

    def __init__(self, quant_bits: int = 8) -> None:
        super().__init__(quant_bits=quant_bits)

    def _get_class(self) -> type[BaseObserver]:
        return AbsmaxObserverLayer


class GroupWiseWeightObserver(ObserverFactory):
    """A scale for each `group_size` rows of each column of a weight."""

    def __init__(self, quant_bits: int = 8, group_size: int = 128) -> None:
        super().__init__(quant_bits=quant_bits, group_size=group_size)

    def _get_class(self) -> type[BaseObserver]:
        return GroupWiseWeightObserverLayer
