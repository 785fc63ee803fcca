# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from ...._types import IntLike, FloatLike
from .... import Tensor

def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor: '`input @ weight.T + bias`: the weight is `[out, in]`.'
def pad(input: Tensor, pad: Sequence[IntLike] | Tensor, mode: _b.str = 'constant', value: FloatLike = 0.0) -> Tensor: 'Pad by `(before, after)` pairs that start at the last axis.'
def scaled_dot_product_attention(query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None = None, dropout_p: FloatLike = 0.0, is_causal: _b.bool = False, scale: FloatLike | None = None, enable_gqa: _b.bool = False) -> Tensor: 'Attention on `[batch, heads, length, size]`. A True in a bool mask lets a query see a key.'
def softmax(input: Tensor, dim: IntLike | None = None, dtype: Any = None, *, out: Tensor | None = None) -> Tensor: '`exp(input)`, scaled to sum to 1 along `dim`. The default is 0 for ranks 0, 1 and 3, and otherwise 1.'
def unfold(input: Tensor, kernel_size: IntLike | Sequence[IntLike], dilation: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] = 0, stride: IntLike | Sequence[IntLike] = 1) -> Tensor: 'The sliding patches of images, as columns.'
