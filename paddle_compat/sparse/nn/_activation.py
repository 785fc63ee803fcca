"""Activations of the stored values."""

from __future__ import annotations

from ..._core.tensor import Tensor
from ...nn import Layer
from . import functional

__all__ = ["LeakyReLU", "ReLU", "ReLU6", "Softmax"]


class _Activation(Layer):
    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self._name = name

    def extra_repr(self) -> str:
        return f"name={self._name}" if self._name else ""


class ReLU(_Activation):
    """`max(x, 0)`."""

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(x)


class ReLU6(_Activation):
    """The stored values clipped to `[0, 6]`."""

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu6(x)


class LeakyReLU(_Activation):
    """Multiplies the negative values by `negative_slope`."""

    def __init__(self, negative_slope: float = 0.01, name: str | None = None) -> None:
        super().__init__(name)
        self._negative_slope = negative_slope

    def forward(self, x: Tensor) -> Tensor:
        return functional.leaky_relu(x, self._negative_slope)


class Softmax(_Activation):
    """Softmax over the values that are stored along an axis."""

    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name)
        self._axis = axis

    def forward(self, x: Tensor) -> Tensor:
        return functional.softmax(x, self._axis)
