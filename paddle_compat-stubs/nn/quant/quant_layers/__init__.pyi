# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ...._types import IntLike, FloatLike
from .... import Tensor as _Tensor
from ....nn import Layer as _Layer
from ....nn.quant import QuantStub as _QuantStub

class Convolving(_Layer):
    'Applies the settings of a convolution layer, with its own weight or with a quantized one.'
class FakeQuantAbsMax(_Layer):
    "Rounds to steps up to the input's largest magnitude."
    def __init__(self, name: _b.str | None = None, quant_bits: IntLike = 8, dtype: Any = 'float32', quant_on_weight: _b.bool = False, reduce_type: _b.str | None = None) -> None: ...
    def forward(self, input: _Tensor) -> _Tensor: ...
class FakeQuantChannelWiseAbsMax(_Layer):
    'Rounds each channel of a weight to steps up to its own largest magnitude.'
    def __init__(self, name: _b.str | None = None, channel_num: IntLike | None = None, quant_bits: IntLike = 8, quant_axis: IntLike = 0, dtype: Any = 'float32', quant_on_weight: _b.bool = False, reduce_type: _b.str | None = None) -> None: ...
    def forward(self, input: _Tensor) -> _Tensor: ...
class FakeQuantMAOutputScaleLayer(_Layer):
    "Rounds a layer's output by a moving scale, unless that is a collection."
    def __init__(self, layer: _Layer, weight_bits: IntLike = 8, activation_bits: IntLike = 8, moving_rate: FloatLike = 0.9, name: _b.str | None = None, reduce_type: _b.str | None = None, *args: Any, **kwargs: Any) -> None: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
from ....quantization.quanters import FakeQuantMovingAverageAbsMax as FakeQuantMovingAverageAbsMax
from ....nn import Layer as Layer
class MAOutputScaleLayer(_Layer):
    "Keeps a moving scale of a layer's output, unless that is a collection."
    def __init__(self, layer: Any = None, moving_rate: FloatLike = 0.9, name: _b.str | None = None, dtype: Any = 'float32', reduce_type: _b.str | None = None) -> None: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
MovingAverageAbsMaxScale = _QuantStub
class MovingScale(_Layer):
    'Keeps an average of the largest magnitudes of its training inputs, in which older ones fade.'
    def __init__(self, prefix: _b.str, moving_rate: FloatLike, dtype: Any, scale: FloatLike = 0.001, weight: FloatLike = 1.0) -> None: ...
from ....nn.quant import QuantStub as QuantStub
class QuantizedConv2D(Convolving):
    'A Conv2D on rounded inputs and weights.'
    def __init__(self, layer: _Layer, weight_bits: IntLike = 8, activation_bits: IntLike = 8, moving_rate: FloatLike = 0.9, weight_quantize_type: _b.str = 'abs_max', activation_quantize_type: _b.str = 'abs_max', weight_pre_layer: Any = None, act_pre_layer: Any = None, weight_quant_layer: Any = None, act_quant_layer: Any = None) -> None: ...
    def forward(self, input: _Tensor) -> _Tensor: ...
class QuantizedConv2DTranspose(Convolving):
    'A Conv2DTranspose on rounded inputs and weights.'
    def __init__(self, layer: _Layer, weight_bits: IntLike = 8, activation_bits: IntLike = 8, moving_rate: FloatLike = 0.9, weight_quantize_type: _b.str = 'abs_max', activation_quantize_type: _b.str = 'abs_max', weight_pre_layer: Any = None, act_pre_layer: Any = None, weight_quant_layer: Any = None, act_quant_layer: Any = None) -> None: ...
    def forward(self, input: _Tensor, output_size: Any = None) -> _Tensor: ...
class QuantizedLinear(_Layer):
    'A Linear on rounded inputs and weights.'
    def __init__(self, layer: _Layer, weight_bits: IntLike = 8, activation_bits: IntLike = 8, moving_rate: FloatLike = 0.9, weight_quantize_type: _b.str = 'abs_max', activation_quantize_type: _b.str = 'abs_max', weight_pre_layer: Any = None, act_pre_layer: Any = None, weight_quant_layer: Any = None, act_quant_layer: Any = None) -> None: ...
    def forward(self, input: _Tensor) -> _Tensor: ...
class QuantizedMatmul(_Layer):
    'A product of two rounded activations.'
    def __init__(self, layer: _Layer | None = None, weight_bits: IntLike = 8, activation_bits: IntLike = 8, moving_rate: FloatLike = 0.9, weight_quantize_type: _b.str = 'abs_max', activation_quantize_type: _b.str = 'abs_max', weight_pre_layer: Any = None, act_pre_layer: Any = None, weight_quant_layer: Any = None, act_quant_layer: Any = None) -> None: ...
    def forward(self, x: _Tensor, y: _Tensor, transpose_x: _b.bool = False, transpose_y: _b.bool = False, name: _b.str | None = None) -> _Tensor: ...
from .... import Tensor as Tensor
def adopt(quantized: _Layer, layer: _Layer) -> None: 'Share the weight and bias of a Linear or a convolution, and copy its settings.'
def frozen(layer: _Layer, name: _b.str, value: Any, dtype: Any = 'float32') -> _Tensor: 'A parameter that no optimizer moves.'
def largest_magnitude(x: _Tensor, axis: IntLike = -1) -> _Tensor: 'The scales under which nothing is clipped, as a vector.'
def on_grid(x: _Tensor, scale: _Tensor, axis: IntLike, bit_length: IntLike, round_type: IntLike = 1) -> _Tensor: '`x` at the nearest step. A gradient passes straight through.'
ops: Any
