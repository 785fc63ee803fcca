"""The older way to quantization-aware training, which PaddleSlim and the suites use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .. import jit, nn
from .._core import errors
from ..nn import Layer
from ..nn.quant import add, divide, matmul, multiply, quant_layers, subtract
from ..nn.quant.quant_layers import MakeLayer, MAOutputScaleLayer

_QUANTIZED: dict[type, Any] = {
    nn.Conv2D: quant_layers.QuantizedConv2D,
    nn.Conv2DTranspose: quant_layers.QuantizedConv2DTranspose,
    nn.Linear: quant_layers.QuantizedLinear,
}
_ROUNDED_OUTPUT = (add, subtract, multiply, divide, matmul)


def _replace_sublayers(parent: Layer, replacement: Callable[[Layer], Layer | None]) -> None:
    for name, child in list(parent.named_children()):
        if (new := replacement(child)) is None:
            _replace_sublayers(child, replacement)
        else:
            setattr(parent, name, new)


class ImperativeQuantAware:
    """Rounds the inputs and weights of some kinds of layer, and keeps a moving scale of every layer's output."""

    def __init__(
        self,
        quantizable_layer_type: Sequence[str | type] = ("Conv2D", "Linear", "Conv2DTranspose"),
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "moving_average_abs_max",
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        fuse_conv_bn: bool = False,
        weight_preprocess_layer: MakeLayer = None,
        act_preprocess_layer: MakeLayer = None,
        weight_quantize_layer: MakeLayer = None,
        act_quantize_layer: MakeLayer = None,
        onnx_format: bool = False,
    ) -> None:
        if fuse_conv_bn:
            raise errors.unimplemented("fuse_conv_bn is not built.", "Leave it False.")
        wanted = {kind if isinstance(kind, str) else kind.__name__ for kind in quantizable_layer_type}
        self._kinds = [kind for kind in _QUANTIZED if kind.__name__ in wanted]
        if unknown := wanted - {kind.__name__ for kind in self._kinds}:
            raise errors.unimplemented(f"These kinds of layer cannot be quantized: {sorted(unknown)}.")
        self._settings = (weight_bits, activation_bits, moving_rate, weight_quantize_type, activation_quantize_type)
        self._makers = (weight_preprocess_layer, act_preprocess_layer, weight_quantize_layer, act_quantize_layer)
        self._moving_rate, self._watches_all = moving_rate, not onnx_format

    def _quantized(self, layer: Layer) -> Layer | None:
        kind = next((kind for kind in self._kinds if isinstance(layer, kind)), None)
        if kind is None or getattr(layer, "skip_quant", False):
            return None
        return _QUANTIZED[kind](layer, *self._settings, *self._makers)

    def _watched(self, layer: Layer) -> Layer | None:
        if type(layer) in _QUANTIZED.values():
            return MAOutputScaleLayer(layer, self._moving_rate)
        if layer._sub_layers or isinstance(layer, quant_layers.QuantStub) or not self._watches_all:
            return None
        if isinstance(layer, _ROUNDED_OUTPUT):
            return quant_layers.FakeQuantMAOutputScaleLayer(layer, moving_rate=self._moving_rate)
        return MAOutputScaleLayer(layer, self._moving_rate)

    def quantize(self, model: Layer) -> Layer:
        """Change the model in place, and return it. A layer whose `skip_quant` is true is not rounded."""
        _replace_sublayers(model, self._quantized)
        _replace_sublayers(model, self._watched)
        return model

    def save_quantized_model(self, layer: Layer, path: str, input_spec: Any = None, **config: Any) -> None:
        """Save the model for inference, with its rounding written out as ordinary ops."""
        jit.save(layer, path, input_spec, **config)
