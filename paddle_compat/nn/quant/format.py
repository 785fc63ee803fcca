"""The base class of the layers that packages define for quantization-aware training."""

from __future__ import annotations

import abc

from .._layer import Layer


class ConvertibleQuantedLayer(Layer, metaclass=abc.ABCMeta):
    """A layer that says which of its sublayers simulate quantization."""

    def __init__(self) -> None:
        super().__init__()
        self.converted = False

    @abc.abstractmethod
    def weights_to_quanters(self) -> list[tuple[str, str]]:
        """The attribute names of each weight and of the layer that quantizes it."""

    @abc.abstractmethod
    def activation_quanters(self) -> list[str]:
        """The attribute names of the layers that quantize activations."""
