# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..._types import IntLike, FloatLike
from ... import Tensor
from ...nn import Dropout as _Dropout
from ...nn import Layer as _Layer

class FusedBiasDropoutResidualLayerNorm(_Layer):
    '`layer_norm(residual + dropout(x + bias))`.'
    def __init__(self, embed_dim: IntLike, dropout_rate: FloatLike = 0.5, weight_attr: Any = None, bias_attr: Any = None, epsilon: FloatLike = 1e-05, name: _b.str | None = None) -> None: ...
    dropout_rate: Any
    embed_dim: Any
    def forward(self, x: Tensor, residual: Tensor) -> Tensor: ...
    linear_bias: Any
    ln_bias: Any
    ln_scale: Any
    name: Any
class FusedDropout(_Dropout):
    '`Dropout`, which checks its settings at once.'
    def __init__(self, p: FloatLike = 0.5, axis: Any = None, mode: _b.str = 'upscale_in_train', name: _b.str | None = None) -> None: ...
class FusedDropoutAdd(_Layer):
    '`dropout(x) + y`.'
    def __init__(self, p: FloatLike = 0.5, mode: _b.str = 'upscale_in_train', name: _b.str | None = None) -> None: ...
    def extra_repr(self) -> _b.str: ...
    def forward(self, x: Tensor, y: Tensor) -> Tensor: ...
    mode: Any
    name: Any
    p: Any
class FusedFeedForward(_Layer):
    'Two linear layers with their residual sum and layer norm.'
    def __init__(self, d_model: IntLike, dim_feedforward: IntLike, dropout_rate: FloatLike = 0.1, epsilon: FloatLike = 1e-05, activation: _b.str = 'relu', act_dropout_rate: FloatLike | None = None, normalize_before: _b.bool = False, linear1_weight_attr: Any = None, linear1_bias_attr: Any = None, linear2_weight_attr: Any = None, linear2_bias_attr: Any = None, ln1_scale_attr: Any = None, ln1_bias_attr: Any = None, ln2_scale_attr: Any = None, ln2_bias_attr: Any = None, nranks: IntLike = 1, ring_id: IntLike = -1, name: _b.str | None = None) -> None: ...
    def forward(self, src: Tensor, cache: Any = None) -> Tensor: ...
    name: Any
class FusedLinear(_Layer):
    '`input @ weight + bias`. With `transpose_weight`, the weight is stored as `[out, in]`.'
    def __init__(self, in_features: IntLike, out_features: IntLike, weight_attr: Any = None, bias_attr: Any = None, transpose_weight: _b.bool = False, name: _b.str | None = None) -> None: ...
    bias: Any
    def forward(self, input: Tensor) -> Tensor: ...
    name: Any
    transpose_weight: Any
    weight: Any
class FusedMultiHeadAttention(_Layer):
    'Self-attention with its residual sum and layer norm. As in Paddle, `key` and `value` are not read.'
    def __init__(self, embed_dim: IntLike, num_heads: IntLike, dropout_rate: FloatLike = 0.5, attn_dropout_rate: FloatLike = 0.5, kdim: IntLike | None = None, vdim: IntLike | None = None, normalize_before: _b.bool = False, need_weights: _b.bool = False, qkv_weight_attr: Any = None, qkv_bias_attr: Any = None, linear_weight_attr: Any = None, linear_bias_attr: Any = None, pre_ln_scale_attr: Any = None, pre_ln_bias_attr: Any = None, ln_scale_attr: Any = None, ln_bias_attr: Any = None, epsilon: FloatLike = 1e-05, nranks: IntLike = 1, ring_id: IntLike = -1, transpose_qkv_wb: _b.bool = False, name: _b.str | None = None) -> None: ...
    attn_dropout_rate: Any
    dropout_rate: Any
    embed_dim: Any
    def forward(self, query: Tensor, key: Tensor | None = None, value: Tensor | None = None, attn_mask: Tensor | None = None, cache: Tensor | None = None) -> Any: ...
    head_dim: Any
    linear_bias: Any
    linear_weight: Any
    ln_bias: Any
    ln_scale: Any
    name: Any
    normalize_before: Any
    num_heads: Any
    pre_ln_bias: Any
    pre_ln_scale: Any
    qkv_bias: Any
    qkv_weight: Any
    transpose_qkv_wb: Any
class FusedTransformerEncoderLayer(_Layer):
    '`FusedMultiHeadAttention`, then `FusedFeedForward`.'
    def __init__(self, d_model: IntLike, nhead: IntLike, dim_feedforward: IntLike, dropout_rate: FloatLike = 0.1, activation: _b.str = 'relu', attn_dropout_rate: FloatLike | None = None, act_dropout_rate: FloatLike | None = None, normalize_before: _b.bool = False, weight_attr: Any = None, bias_attr: Any = None) -> None: ...
    ffn: Any
    def forward(self, src: Tensor, src_mask: Tensor | None = None, cache: Tensor | None = None) -> Any: ...
    fused_attn: Any
    normalize_before: Any
from . import functional as functional
attn_bias: Any
layer: Any
memory_efficient_attention: Any
