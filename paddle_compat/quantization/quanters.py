"""Quanters for training."""

from __future__ import annotations

from typing import Any

from .._core.tensor import Tensor
from ..nn import Layer
from ..nn.quant.quant_layers import FakeQuantMovingAverageAbsMax
from ._base import BaseQuanter
from .factory import QuanterFactory

__all__ = ["FakeQuanterWithAbsMaxObserver"]


class FakeQuanterWithAbsMaxObserver(QuanterFactory):
    """Rounds to steps up to a moving average of the largest magnitudes."""

    def __init__(
        self, moving_rate: float = 0.9, bit_length: int = 8, dtype: Any = "float32", name: str | None = None
    ) -> None:
        super().__init__(name=name, moving_rate=moving_rate, bit_length=bit_length, dtype=dtype)

    def _get_class(self) -> type[BaseQuanter]:
        return FakeQuanterWithAbsMaxObserverLayer


class FakeQuanterWithAbsMaxObserverLayer(FakeQuantMovingAverageAbsMax, BaseQuanter):
    """What `FakeQuanterWithAbsMaxObserver` builds."""

    def __init__(
        self,
        layer: Layer,
        name: str | None = None,
        moving_rate: float = 0.9,
        bit_length: int = 8,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(name, moving_rate, bit_length, dtype)

    def bit_length(self) -> int:
        return self._quant_bits

    def quant_axis(self) -> int:
        return -1

    def scales(self) -> Tensor:
        return self._scale

    def zero_points(self) -> None:
        return None
