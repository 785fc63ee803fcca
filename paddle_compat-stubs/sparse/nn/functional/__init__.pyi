# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from ...._types import IntLike, FloatLike
from .... import Tensor

def attention(query: Tensor, key: Tensor, value: Tensor, sparse_mask: Any, key_padding_mask: Tensor | None = None, attn_mask: Tensor | None = None, name: _b.str | None = None) -> Tensor: 'Attention on `[batch, heads, length, size]`, at the pairs stored in a `[batch * heads, length, length]` mask. A zero in `key_padding_mask`, `[batch, length]`, or in `attn_mask`, `[length, length]`, removes a pair too.'
def conv2d(x: Any, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] | _b.str = 0, dilation: IntLike | Sequence[IntLike] = 1, groups: IntLike = 1, data_format: _b.str = 'NHWC', name: _b.str | None = None) -> Any: 'Convolve with a `[height, width, in, out]` weight, at each site whose window holds an entry.'
def conv3d(x: Any, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] | _b.str = 0, dilation: IntLike | Sequence[IntLike] = 1, groups: IntLike = 1, data_format: _b.str = 'NDHWC', name: _b.str | None = None) -> Any: 'Convolve with a `[depth, height, width, in, out]` weight, at each site whose window holds an entry.'
def leaky_relu(x: Any, negative_slope: FloatLike = 0.01, name: _b.str | None = None) -> Any: '`x`, with its negative values multiplied by `negative_slope`.'
def max_pool3d(x: Any, kernel_size: IntLike | Sequence[IntLike], stride: IntLike | Sequence[IntLike] | None = None, padding: IntLike | Sequence[IntLike] | _b.str = 0, ceil_mode: _b.bool = False, data_format: _b.str = 'NDHWC', name: _b.str | None = None) -> Any: 'The largest stored value in each window that has one. As in Paddle, `ceil_mode` has no effect.'
def relu(x: Any, name: _b.str | None = None) -> Any: '`max(x, 0)`. The zeros that it makes stay stored.'
def relu6(x: Any, name: _b.str | None = None) -> Any: 'The stored values clipped to `[0, 6]`.'
def softmax(x: Any, axis: IntLike = -1, name: _b.str | None = None) -> Any: 'Softmax over the values that are stored along an axis. The other positions count as minus infinity.'
def subm_conv2d(x: Any, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] | _b.str = 0, dilation: IntLike | Sequence[IntLike] = 1, groups: IntLike = 1, data_format: _b.str = 'NHWC', key: _b.str | None = None, name: _b.str | None = None) -> Any: 'Like `conv2d`, but only at the sites of `x`. As in Paddle, `stride` and `padding` have no effect.'
subm_conv2d_igemm = subm_conv2d
def subm_conv3d(x: Any, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] | _b.str = 0, dilation: IntLike | Sequence[IntLike] = 1, groups: IntLike = 1, data_format: _b.str = 'NDHWC', key: _b.str | None = None, name: _b.str | None = None) -> Any: 'Like `conv3d`, but only at the sites of `x`. As in Paddle, `stride` and `padding` have no effect.'
subm_conv3d_igemm = subm_conv3d
activation: Any
conv: Any
pooling: Any
transformer: Any
