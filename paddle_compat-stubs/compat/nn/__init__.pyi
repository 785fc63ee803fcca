# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..._types import IntLike, FloatLike
from ... import Tensor
from ...nn import Layer as _Layer
from ...nn import Unfold as _Unfold

class AvgPool1D(_Layer):
    'The mean of each window of a sequence. Unlike in `nn.AvgPool1D`, the padding counts by default.'
    def __init__(self, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: _b.bool = False, count_include_pad: _b.bool = True) -> None: ...
    def extra_repr(self) -> _b.str: ...
    def forward(self, input: Tensor) -> Tensor: ...
AvgPool1d = AvgPool1D
class AvgPool2D(_Layer):
    'The mean of each window of an image. Unlike in `nn.AvgPool2D`, the padding counts by default.'
    def __init__(self, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: _b.bool = False, count_include_pad: _b.bool = True, divisor_override: IntLike | None = None) -> None: ...
    ceil_mode: Any
    count_include_pad: Any
    divisor_override: Any
    def extra_repr(self) -> _b.str: ...
    def forward(self, input: Tensor) -> Tensor: ...
    kernel_size: Any
    padding: Any
    stride: Any
AvgPool2d = AvgPool2D
class AvgPool3D(_Layer):
    'The mean of each window of a volume. Unlike in `nn.AvgPool3D`, the padding counts by default.'
    def __init__(self, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: _b.bool = False, count_include_pad: _b.bool = True, divisor_override: IntLike | None = None) -> None: ...
    ceil_mode: Any
    count_include_pad: Any
    divisor_override: Any
    def extra_repr(self) -> _b.str: ...
    def forward(self, input: Tensor) -> Tensor: ...
    kernel_size: Any
    padding: Any
    stride: Any
AvgPool3d = AvgPool3D
class Linear(_Layer):
    "`input @ weight.T + bias`, with torch's `[out, in]` weight and initial values."
    def __init__(self, in_features: IntLike, out_features: IntLike, bias: _b.bool = True, device: Any = None, dtype: Any = None) -> None: ...
    bias: Any
    def extra_repr(self) -> _b.str: ...
    def forward(self, input: Tensor) -> Tensor: ...
    in_features: Any
    out_features: Any
    def reset_parameters(self) -> None: 'Draw the weight and bias evenly from within `1 / sqrt(in_features)` of zero.'
    weight: Any
class MultiheadAttention(_Layer):
    'Attention with several heads, on `[length, batch, size]` unless `batch_first` is set.'
    def __init__(self, embed_dim: IntLike, num_heads: IntLike, dropout: FloatLike = 0.0, bias: _b.bool = True, add_bias_kv: _b.bool = False, add_zero_attn: _b.bool = False, kdim: IntLike | None = None, vdim: IntLike | None = None, batch_first: _b.bool = False, device: Any = None, dtype: Any = None) -> None: ...
    add_bias_kv: Any
    add_zero_attn: Any
    batch_first: Any
    dropout: Any
    embed_dim: Any
    def forward(self, query: Tensor, key: Tensor, value: Tensor, key_padding_mask: Tensor | None = None, need_weights: _b.bool = True, attn_mask: Tensor | None = None, average_attn_weights: _b.bool = True, is_causal: _b.bool = False) -> _b.tuple[Tensor, Tensor | Any]: 'The result and, if needed, the weights. `is_causal` only counts when there is no `attn_mask`.'
    head_dim: Any
    kdim: Any
    num_heads: Any
    out_proj: Any
    vdim: Any
class Softmax(_Layer):
    'Softmax along `dim`. The default is 0 for ranks 0, 1 and 3, and otherwise 1.'
    def __init__(self, dim: IntLike | None = None) -> None: ...
    dim: Any
    def extra_repr(self) -> _b.str: ...
    def forward(self, input: Tensor) -> Tensor: ...
class Unfold(_Unfold):
    'The sliding patches of images, as columns.'
    def __init__(self, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1) -> None: ...
from . import functional as functional
