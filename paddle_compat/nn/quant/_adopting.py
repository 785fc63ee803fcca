"""Lets a quantized layer stand in for a float one."""

from __future__ import annotations

from .._layer import Layer

_SETTINGS = """name output_padding _stride _dilation _groups _data_format _padding _padding_mode _padding_algorithm
_updated_padding _reversed_padding_repeated_twice""".split()


def adopt(quantized: Layer, layer: Layer) -> None:
    """Share the weight and bias of a Linear or a convolution, and copy its settings."""
    quantized.weight, quantized.bias = layer.weight, layer.bias
    vars(quantized).update({name: getattr(layer, name) for name in _SETTINGS if hasattr(layer, name)})
