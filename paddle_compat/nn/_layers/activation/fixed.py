"""Activation layers that have no settings."""

from __future__ import annotations

from typing import Any

from ...._ops import activation
from ..._layer import Layer
from .._settings import shown

__all__ = [
    "Hardsigmoid",
    "Hardswish",
    "LogSigmoid",
    "Mish",
    "ReLU",
    "ReLU6",
    "Sigmoid",
    "Softsign",
    "Swish",
    "Tanh",
    "Tanhshrink",
]


class Named(Layer):
    """A layer whose only argument is a name."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self._name = name

    def extra_repr(self) -> str:
        return shown(name=self._name)


class ReLU(Named):
    """`max(x, 0)`."""

    def forward(self, x: Any) -> Any:
        return activation.relu(x)


class ReLU6(Named):
    """`x`, kept between 0 and 6."""

    def forward(self, x: Any) -> Any:
        return activation.relu6(x)


class Sigmoid(Named):
    """`1 / (1 + exp(-x))`."""

    def forward(self, x: Any) -> Any:
        return activation.sigmoid(x)


class Tanh(Named):
    """The hyperbolic tangent."""

    def forward(self, x: Any) -> Any:
        return activation.tanh(x)


class Swish(Named):
    """`x * sigmoid(x)`."""

    def forward(self, x: Any) -> Any:
        return activation.swish(x)


class Mish(Named):
    """`x * tanh(softplus(x))`."""

    def forward(self, x: Any) -> Any:
        return activation.mish(x)


class Hardswish(Named):
    """`x * relu6(x + 3) / 6`."""

    def forward(self, x: Any) -> Any:
        return activation.hardswish(x)


class Hardsigmoid(Named):
    """`x / 6 + 1 / 2`, kept between 0 and 1."""

    def forward(self, x: Any) -> Any:
        return activation.hardsigmoid(x)


class Tanhshrink(Named):
    """`x - tanh(x)`."""

    def forward(self, x: Any) -> Any:
        return activation.tanhshrink(x)


class Softsign(Named):
    """`x / (1 + |x|)`."""

    def forward(self, x: Any) -> Any:
        return activation.softsign(x)


class LogSigmoid(Named):
    """`log(sigmoid(x))`."""

    def forward(self, x: Any) -> Any:
        return activation.log_sigmoid(x)
