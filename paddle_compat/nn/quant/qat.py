"""What `paddle.quantization` puts in the place of a Linear, a Conv2D and a Stub."""

from __future__ import annotations

from typing import Any

from ..._core.tensor import Tensor
from ..._ops import dense, spatial
from .._layer import Layer
from .._layers.spatial.conv import Convolving
from ._adopting import adopt
from .format import ConvertibleQuantedLayer

__all__ = ["QuantedConv2D", "QuantedLinear", "QuanterStub", "Stub"]


class _Quanted(ConvertibleQuantedLayer):
    def __init__(self, layer: Layer, q_config: Any) -> None:
        super().__init__()
        adopt(self, layer)
        self.weight_quanter = q_config.weight and q_config.weight._instance(layer)
        self.activation_quanter = q_config.activation and q_config.activation._instance(layer)

    def _operands(self, input: Tensor) -> tuple[Tensor, Tensor]:
        x = input if self.activation_quanter is None else self.activation_quanter(input)
        return x, self.weight if self.weight_quanter is None else self.weight_quanter(self.weight)

    def weights_to_quanters(self) -> list[tuple[str, str]]:
        return [("weight", "weight_quanter")]

    def activation_quanters(self) -> list[str]:
        return ["activation_quanter"]


class QuantedLinear(_Quanted):
    """A Linear whose input and weight first pass through their quanters."""

    def forward(self, input: Tensor) -> Tensor:
        return dense.linear(*self._operands(input), self.bias)


class QuantedConv2D(_Quanted, Convolving):
    """A Conv2D whose input and weight first pass through their quanters."""

    def forward(self, input: Tensor) -> Tensor:
        x, weight = self._operands(input)
        return self._convolve(spatial.conv2d, x, self._settled_padding(), weight)


class Stub(Layer):
    """Marks a value for quantization, such as the input of a function. It changes nothing until then."""

    def __init__(self, observer: Any = None) -> None:
        super().__init__()
        self._observer = observer

    def forward(self, input: Tensor) -> Tensor:
        return input


class QuanterStub(Layer):
    """A Stub with its own observer, or else with the configured one."""

    def __init__(self, layer: Stub, q_config: Any) -> None:
        super().__init__()
        factory = layer._observer or q_config.activation
        self._observer = factory and factory._instance(layer)

    def forward(self, input: Tensor) -> Tensor:
        return input if self._observer is None else self._observer(input)
