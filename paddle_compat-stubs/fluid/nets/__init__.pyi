# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from ..._types import IntLike, FloatLike

def glu(input: Any, dim: IntLike = -1) -> Any: 'The first half of an axis times the sigmoid of the second.'
def img_conv_group(input: Any, conv_num_filter: Sequence[IntLike], pool_size: Any, conv_padding: Any = 1, conv_filter_size: Any = 3, conv_act: _b.str | None = None, param_attr: Any = None, conv_with_batchnorm: Any = False, conv_batchnorm_drop_rate: Any = 0.0, pool_stride: Any = 1, pool_type: _b.str = 'max', use_cudnn: _b.bool = True) -> Any: 'A block of VGG: convolutions, each with optional batch norm and dropout, then `pool2d`. The options of the convolutions are each one value for all, or a list.'
ops: Any
def scaled_dot_product_attention(queries: Any, keys: Any, values: Any, num_heads: IntLike = 1, dropout_rate: FloatLike = 0.0) -> Any: 'Attention on `[batch, length, width]` tensors. Several heads first project each input with a new `fc`.'
def sequence_conv_pool(input: Any, num_filters: IntLike, filter_size: IntLike, param_attr: Any = None, act: _b.str | None = 'sigmoid', pool_type: _b.str = 'max', bias_attr: Any = None) -> Any: '`sequence_conv`, then `sequence_pool`.'
def simple_img_conv_pool(input: Any, num_filters: IntLike, filter_size: Any, pool_size: Any, pool_stride: Any, pool_padding: Any = 0, pool_type: _b.str = 'max', global_pooling: _b.bool = False, conv_stride: Any = 1, conv_padding: Any = 0, conv_dilation: Any = 1, conv_groups: IntLike = 1, param_attr: Any = None, bias_attr: Any = None, act: _b.str | None = None, use_cudnn: _b.bool = True) -> Any: '`conv2d`, then `pool2d`.'
