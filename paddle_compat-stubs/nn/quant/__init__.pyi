# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Literal, Sequence
from ..._types import IntLike, FloatLike, NumberLike, ShapeLike, DTypeLike
from ... import Tensor
from ...nn import Layer as _Layer
from ...nn.quant.quant_layers import MovingScale as _MovingScale

class FloatFunctionalLayer(_Layer):
    'The base class of these layers.'
class QuantStub(_MovingScale):
    'Keeps a moving average of the largest magnitudes, and passes its input on.'
    def __init__(self, name: _b.str | None = None, moving_rate: FloatLike = 0.9, dtype: Any = 'float32', reduce_type: _b.str | None = None) -> None: ...
    def forward(self, input: Tensor) -> Tensor: ...
class Stub(_Layer):
    'Marks a value for quantization, such as the input of a function. It changes nothing until then.'
    def __init__(self, observer: Any = None) -> None: ...
    def forward(self, input: Tensor) -> Tensor: ...
class add(FloatFunctionalLayer):
    '`paddle.add` as a layer.'
    @staticmethod
    def forward(x: Tensor, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1, out: Tensor | None = None) -> Tensor: '`x + alpha * y`.'
class concat(FloatFunctionalLayer):
    '`paddle.concat` as a layer.'
    @staticmethod
    def forward(x: Sequence[Tensor], axis: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = 0) -> Tensor: 'Join tensors along an axis that they have.'
class divide(FloatFunctionalLayer):
    '`paddle.divide` as a layer.'
    @staticmethod
    def forward(x: Tensor, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None, out: Tensor | None = None) -> Tensor: '`x / y`. Integers give float32, unless the quotient is rounded.'
class flatten(FloatFunctionalLayer):
    '`paddle.flatten` as a layer.'
    @staticmethod
    def forward(x: Tensor, start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _b.str | None = None, *, start_dim: IntLike = 0, end_dim: IntLike = -1) -> Tensor: 'Merge the axes from `start_axis` to `stop_axis`, both included.'
def llm_int8_linear(x: Tensor, weight: Tensor, bias: Tensor | None = None, weight_scale: Tensor | None = None, threshold: FloatLike = 6.0) -> Tensor: '`x @ weight + bias` with each row of `x` quantized too, but for features that exceed `threshold` in some row.'
class matmul(FloatFunctionalLayer):
    '`paddle.matmul` as a layer.'
    @staticmethod
    def forward(x: Tensor, y: Tensor, transpose_x: _b.bool = False, transpose_y: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The matrix product, batched over leading axes. A real and a complex matrix give a complex one.'
class multiply(FloatFunctionalLayer):
    '`paddle.multiply` as a layer.'
    @staticmethod
    def forward(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x * y`.'
class reshape(FloatFunctionalLayer):
    '`paddle.reshape` as a layer.'
    @staticmethod
    def forward(x: Tensor, shape: ShapeLike, name: _b.str | None = None) -> Tensor: "`x` in another shape. A size of -1 is worked out, and 0 keeps the input's size on that axis."
class subtract(FloatFunctionalLayer):
    '`paddle.subtract` as a layer.'
    @staticmethod
    def forward(x: Tensor, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1, out: Tensor | None = None) -> Tensor: '`x - alpha * y`.'
class transpose(FloatFunctionalLayer):
    '`paddle.transpose` as a layer.'
    @staticmethod
    def forward(x: Tensor, perm: ShapeLike, name: _b.str | None = None) -> Tensor: 'Reorder the axes. Those past the end of a short `perm` stay. `transpose(x, a, b)` swaps two.'
def weight_dequantize(x: Tensor, scale: Tensor, algo: _b.str = 'weight_only_int8', out_dtype: DTypeLike = 'float16', group_size: IntLike = -1) -> Tensor: 'The weight [in, out] that the results of `weight_quantize` stand for.'
def weight_only_linear(x: Tensor, weight: Tensor, bias: Tensor | None = None, weight_scale: Tensor | None = None, weight_dtype: _b.str = 'int8', arch: IntLike | None = None, group_size: IntLike = -1) -> Tensor: '`x @ weight + bias`, for a weight that was quantized to "int8" or "int4".'
def weight_quantize(x: Tensor, algo: _b.str = 'weight_only_int8', arch: IntLike | None = None, group_size: IntLike = -1) -> _b.tuple[Tensor, Tensor]: "A weight [in, out] in Paddle's packed form, and a scale for each column, or each `group_size` rows of one."
from . import quant_layers as quant_layers
format: Any
functional_layers: Any
qat: Any
quantized_linear: Any
stub: Any
