# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence
from .._types import IntLike, FloatLike
from .. import Tensor
from ..nn import Layer as _Layer

class AbsmaxQuantizer:
    "Not supported: it rewrites Paddle's own graphs."
class BaseObserver(BaseQuanter):
    'A layer that collects the range of the values that pass through it.'
    def cal_thresholds(self) -> None: 'Settle the scales from what was seen.'
class BaseQuanter(_Layer):
    'A layer that simulates quantization.'
    def __init__(self) -> None: ...
    def bit_length(self) -> Any: "The number of bits of a step's number."
    def forward(self, input: Tensor) -> Tensor: 'The input as quantization leaves it.'
    def quant_axis(self) -> Any: 'The axis whose slices have their own scales, or -1.'
    def scales(self) -> Any: 'The magnitudes that the last step stands for.'
    def zero_points(self) -> Any: 'The steps that stand for zero, or None.'
class HistQuantizer:
    "Not supported: it rewrites Paddle's own graphs."
class ImperativePTQ:
    "Not supported: it rewrites Paddle's own graphs."
class ImperativeQuantAware:
    "Rounds the inputs and weights of some kinds of layer, and keeps a moving scale of every layer's output."
    def __init__(self, quantizable_layer_type: Sequence[_b.str | Any] = ..., weight_quantize_type: _b.str = 'abs_max', activation_quantize_type: _b.str = 'moving_average_abs_max', weight_bits: IntLike = 8, activation_bits: IntLike = 8, moving_rate: FloatLike = 0.9, fuse_conv_bn: _b.bool = False, weight_preprocess_layer: Any = None, act_preprocess_layer: Any = None, weight_quantize_layer: Any = None, act_quantize_layer: Any = None, onnx_format: _b.bool = False) -> None: ...
    def quantize(self, model: _Layer) -> _Layer: 'Change the model in place, and return it. A layer whose `skip_quant` is true is not rounded.'
    def save_quantized_model(self, layer: _Layer, path: _b.str, input_spec: Any = None, **config: Any) -> None: 'Save the model for inference, with its rounding written out as ordinary ops.'
class KLQuantizer:
    "Not supported: it rewrites Paddle's own graphs."
class PTQ:
    'Post-training quantization.'
    def __init__(self, config: QuantConfig) -> None: ...
    def convert(self, model: _Layer, inplace: _b.bool = False, remain_weight: _b.bool = False) -> _Layer: 'The model with its steps fixed. Weights then hold the numbers of steps, unless `remain_weight` is set.'
    def quantize(self, model: _Layer, inplace: _b.bool = False) -> _Layer: 'The model with observers in it, ready to be run on sample data.'
class PTQConfig:
    "Not supported: it rewrites Paddle's own graphs."
class PerChannelAbsmaxQuantizer:
    "Not supported: it rewrites Paddle's own graphs."
class QAT:
    'Quantization-aware training.'
    def __init__(self, config: QuantConfig) -> None: ...
    def convert(self, model: _Layer, inplace: _b.bool = False, remain_weight: _b.bool = False) -> _Layer: 'The model with its steps fixed. Weights then hold the numbers of steps, unless `remain_weight` is set.'
    def quantize(self, model: _Layer, inplace: _b.bool = False) -> _Layer: 'The model with quanters in it, ready to be trained.'
class QuantConfig:
    "A layer takes the setting for its name, or else its type's, its parent's, or the one given here."
    def __init__(self, activation: Any, weight: Any) -> None: ...
    def add_customized_leaf(self, layer_type: Any) -> None: 'Observe layers of this class as a whole, and not their sublayers.'
    def add_layer_config(self, layer: Any, activation: Any = None, weight: Any = None) -> None: 'Set the quanters of a layer, or of a list of them.'
    def add_name_config(self, layer_name: _b.str | _b.list[_b.str], activation: Any = None, weight: Any = None) -> None: 'Set the quanters of the layers with this `full_name()`.'
    def add_qat_layer_mapping(self, source: Any, target: Any) -> None: 'Replace each `source` layer by `target(layer, its setting)`.'
    def add_type_config(self, layer_type: Any, activation: Any = None, weight: Any = None) -> None: 'Set the quanters of the layers of exactly this class.'
    customized_leaves: Any
    default_qat_layer_mapping: Any
    def details(self) -> _b.str: 'The settings as text.'
    global_config: Any
    qat_layer_mappings: Any
def quanter(class_name: _b.str) -> Callable[[Any], Any]: 'A class decorator. It adds a factory of this name, for the class, to the module that uses it.'
from . import observers as observers
from . import quanters as quanters
base_observer: Any
base_quanter: Any
config: Any
factory: Any
imperative: Any
ptq: Any
qat: Any
quantize: Any
wrapper: Any
