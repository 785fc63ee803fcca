"""Layers that simulate quantization in training, for models that place them by hand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from ... import tensor as ops
from ..._core import errors
from ..._core.tensor import Tensor
from ..._ops import dense, spatial
from .._layer import Layer
from .._layers.spatial.conv import Convolving
from ._adopting import adopt
from ._grid import largest_magnitude, on_grid
from ._scales import MovingScale, frozen

__all__ = [
    "FakeQuantAbsMax",
    "FakeQuantChannelWiseAbsMax",
    "FakeQuantMAOutputScaleLayer",
    "FakeQuantMovingAverageAbsMax",
    "MAOutputScaleLayer",
    "MovingAverageAbsMaxScale",
    "QuantStub",
    "QuantizedConv2D",
    "QuantizedConv2DTranspose",
    "QuantizedLinear",
    "QuantizedMatmul",
]

MakeLayer: TypeAlias = Callable[[], Layer] | None


def _refuse_reduction(reduce_type: str | None) -> None:
    if reduce_type is not None:
        raise errors.unimplemented(f"Workers do not share their scales here, but reduce_type is {reduce_type!r}.")


class _OwnScale(Layer):
    """Scales each input by its own largest magnitude. For a weight, the last scale is kept in the state."""

    _scale: Tensor | None
    _quant_axis = -1

    def forward(self, input: Tensor) -> Tensor:
        scale = largest_magnitude(input, self._quant_axis)
        if self._scale is not None and isinstance(scale, Tensor):
            self._scale.set_value(ops.cast(scale, self._scale.dtype))
        return on_grid(input, scale, self._quant_axis, self._quant_bits)


class FakeQuantAbsMax(_OwnScale):
    """Rounds to steps up to the input's largest magnitude."""

    def __init__(
        self,
        name: str | None = None,
        quant_bits: int = 8,
        dtype: Any = "float32",
        quant_on_weight: bool = False,
        reduce_type: str | None = None,
    ) -> None:
        super().__init__()
        _refuse_reduction(reduce_type)
        self._quant_bits = quant_bits
        self._scale = frozen(self, f"{name or 'quant_dequant'}.scale", [0.001], dtype) if quant_on_weight else None


class FakeQuantChannelWiseAbsMax(_OwnScale):
    """Rounds each channel of a weight to steps up to its own largest magnitude."""

    def __init__(
        self,
        name: str | None = None,
        channel_num: int | None = None,
        quant_bits: int = 8,
        quant_axis: int = 0,
        dtype: Any = "float32",
        quant_on_weight: bool = False,
        reduce_type: str | None = None,
    ) -> None:
        super().__init__()
        _refuse_reduction(reduce_type)
        if not quant_on_weight or channel_num is None:
            raise AssertionError("Only weights have a scale for each channel: pass quant_on_weight and channel_num.")
        self._quant_bits, self._quant_axis = quant_bits, quant_axis
        self._scale = frozen(self, f"{name or 'quant_dequant'}.scale", [0.0] * channel_num, dtype)


class FakeQuantMovingAverageAbsMax(MovingScale):
    """Rounds to steps up to a moving average of the largest magnitudes."""

    def __init__(
        self,
        name: str | None = None,
        moving_rate: float = 0.9,
        quant_bits: int = 8,
        dtype: Any = "float32",
        reduce_type: str | None = None,
    ) -> None:
        _refuse_reduction(reduce_type)
        super().__init__(name or "quant_dequant", moving_rate, dtype)
        self._quant_bits = quant_bits

    def forward(self, input: Tensor) -> Tensor:
        return on_grid(input, self._watch(input), -1, self._quant_bits)


class MovingAverageAbsMaxScale(MovingScale):
    """Keeps a moving average of the largest magnitudes, and passes its input on."""

    def __init__(
        self, name: str | None = None, moving_rate: float = 0.9, dtype: Any = "float32", reduce_type: str | None = None
    ) -> None:
        _refuse_reduction(reduce_type)
        super().__init__(name or "outscale", moving_rate, dtype, scale=0.0, weight=0.0)

    def forward(self, input: Tensor) -> Tensor:
        self._watch(input)
        return ops.clone(input)


QuantStub = MovingAverageAbsMaxScale


def _rounding(
    kind: str, name: str | None, bits: int, rate: float, weight: Tensor | None = None, axis: int = 0
) -> Layer:
    if kind == "abs_max":
        return FakeQuantAbsMax(name, bits, quant_on_weight=weight is not None)
    if kind == "moving_average_abs_max":
        return FakeQuantMovingAverageAbsMax(name, rate, bits)
    if kind == "channel_wise_abs_max":
        channels = None if weight is None else weight.shape[axis]
        return FakeQuantChannelWiseAbsMax(name, channels, bits, axis, quant_on_weight=True)
    if kind in ("lsq_weight", "channel_wise_lsq_weight", "lsq_act"):
        raise errors.unimplemented(f"Learned step sizes ({kind}) are not built.")
    raise KeyError(kind)


class _Quantized(Layer):
    """A layer that rounds its input and its weight. `*_pre_layer` runs first; `*_quant_layer` replaces the rounding."""

    _channel_axis = 1

    def __init__(
        self,
        layer: Layer,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "abs_max",
        weight_pre_layer: MakeLayer = None,
        act_pre_layer: MakeLayer = None,
        weight_quant_layer: MakeLayer = None,
        act_quant_layer: MakeLayer = None,
    ) -> None:
        super().__init__()
        adopt(self, layer)
        weight, axis = self.weight, self._channel_axis
        self._fake_quant_weight = (
            weight_quant_layer()
            if weight_quant_layer
            else _rounding(weight_quantize_type, weight.name, weight_bits, moving_rate, weight, axis)
        )
        self._fake_quant_input = (
            act_quant_layer()
            if act_quant_layer
            else _rounding(activation_quantize_type, layer.full_name(), activation_bits, moving_rate)
        )
        self._act_preprocess = act_pre_layer and act_pre_layer()
        self._weight_preprocess = weight_pre_layer and weight_pre_layer()

    def _operands(self, input: Tensor) -> tuple[Tensor, Tensor]:
        x = self._fake_quant_input(_after(self._act_preprocess, input))
        return x, self._fake_quant_weight(_after(self._weight_preprocess, self.weight))


def _after(layer: Layer | None, x: Tensor) -> Tensor:
    return x if layer is None else layer(x)


class QuantizedLinear(_Quantized):
    """A Linear on rounded inputs and weights."""

    def forward(self, input: Tensor) -> Tensor:
        return dense.linear(*self._operands(input), self.bias)


class QuantizedConv2D(_Quantized, Convolving):
    """A Conv2D on rounded inputs and weights."""

    _channel_axis = 0

    def forward(self, input: Tensor) -> Tensor:
        x, weight = self._operands(input)
        return self._convolve(spatial.conv2d, x, self._settled_padding(), weight)


class QuantizedConv2DTranspose(_Quantized, Convolving):
    """A Conv2DTranspose on rounded inputs and weights."""

    def forward(self, input: Tensor, output_size: Any = None) -> Tensor:
        x, weight = self._operands(input)
        return self._transpose(spatial.conv2d_transpose, x, output_size, weight)


class QuantizedMatmul(Layer):
    """A product of two rounded activations."""

    def __init__(
        self,
        layer: Layer | None = None,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "abs_max",
        weight_pre_layer: MakeLayer = None,
        act_pre_layer: MakeLayer = None,
        weight_quant_layer: MakeLayer = None,
        act_quant_layer: MakeLayer = None,
    ) -> None:
        super().__init__()
        make = act_quant_layer or (lambda: _rounding(activation_quantize_type, None, activation_bits, moving_rate))
        self._fake_quant_x, self._fake_quant_y = make(), make()
        self._act_preprocess_x = act_pre_layer and act_pre_layer()
        self._act_preprocess_y = act_pre_layer and act_pre_layer()

    def forward(
        self, x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None
    ) -> Tensor:
        x = self._fake_quant_x(_after(self._act_preprocess_x, x))
        y = self._fake_quant_y(_after(self._act_preprocess_y, y))
        return ops.matmul(x, y, transpose_x, transpose_y)


class MAOutputScaleLayer(Layer):
    """Keeps a moving scale of a layer's output, unless that is a collection."""

    def __init__(
        self,
        layer: Any = None,
        moving_rate: float = 0.9,
        name: str | None = None,
        dtype: Any = "float32",
        reduce_type: str | None = None,
    ) -> None:
        super().__init__()
        self._layer = layer
        self._ma_output_scale = MovingAverageAbsMaxScale(name or layer.full_name(), moving_rate, dtype, reduce_type)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        out = self._layer(*inputs, **kwargs)
        return out if isinstance(out, (list, tuple, dict)) else self._ma_output_scale(out)


class FakeQuantMAOutputScaleLayer(Layer):
    """Rounds a layer's output by a moving scale, unless that is a collection."""

    def __init__(
        self,
        layer: Layer,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        name: str | None = None,
        reduce_type: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        self._layer = layer
        self._fake_quant_output = FakeQuantMovingAverageAbsMax(
            name or layer.full_name(), moving_rate, activation_bits, reduce_type=reduce_type
        )

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        out = self._layer(*inputs, **kwargs)
        return out if isinstance(out, (list, tuple, dict)) else self._fake_quant_output(out)
