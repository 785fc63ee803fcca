"""Common stacks of layers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import tensor as ops
from .._alias.namespaces import resolver as _resolver
from .._dispatch.refusals import guard as _guard
from ..nn import functional as F
from . import layers

__all__ = ["glu", "img_conv_group", "scaled_dot_product_attention", "sequence_conv_pool", "simple_img_conv_pool"]


def simple_img_conv_pool(
    input: Any,
    num_filters: int,
    filter_size: Any,
    pool_size: Any,
    pool_stride: Any,
    pool_padding: Any = 0,
    pool_type: str = "max",
    global_pooling: bool = False,
    conv_stride: Any = 1,
    conv_padding: Any = 0,
    conv_dilation: Any = 1,
    conv_groups: int = 1,
    param_attr: Any = None,
    bias_attr: Any = None,
    act: str | None = None,
    use_cudnn: bool = True,
) -> Any:
    """`conv2d`, then `pool2d`."""
    options = conv_stride, conv_padding, conv_dilation, conv_groups, param_attr, bias_attr, use_cudnn, act
    convolved = layers.conv2d(input, num_filters, filter_size, *options)
    return layers.pool2d(convolved, pool_size, pool_type, pool_stride, pool_padding, global_pooling)


def img_conv_group(
    input: Any,
    conv_num_filter: Sequence[int],
    pool_size: Any,
    conv_padding: Any = 1,
    conv_filter_size: Any = 3,
    conv_act: str | None = None,
    param_attr: Any = None,
    conv_with_batchnorm: Any = False,
    conv_batchnorm_drop_rate: Any = 0.0,
    pool_stride: Any = 1,
    pool_type: str = "max",
    use_cudnn: bool = True,
) -> Any:
    """A block of VGG: convolutions, each with optional batch norm and dropout, then `pool2d`.

    The options of the convolutions are each one value for all, or a list.
    """
    options = conv_padding, conv_filter_size, param_attr, conv_with_batchnorm, conv_batchnorm_drop_rate
    lists = [one if isinstance(one, (list, tuple)) else [one] * len(conv_num_filter) for one in options]
    out = input
    for count, padding, size, attr, normalized, drop_rate in zip(conv_num_filter, *lists, strict=True):
        act = None if normalized else conv_act
        out = layers.conv2d(out, count, size, padding=padding, param_attr=attr, act=act, use_cudnn=use_cudnn)
        if normalized:
            out = layers.batch_norm(out, conv_act)
            out = layers.dropout(out, drop_rate) if drop_rate > 1e-5 else out
    return layers.pool2d(out, pool_size, pool_type, pool_stride)


def sequence_conv_pool(
    input: Any,
    num_filters: int,
    filter_size: int,
    param_attr: Any = None,
    act: str | None = "sigmoid",
    pool_type: str = "max",
    bias_attr: Any = None,
) -> Any:
    """`sequence_conv`, then `sequence_pool`."""
    convolved = layers.sequence_conv(
        input, num_filters, filter_size, param_attr=param_attr, bias_attr=bias_attr, act=act
    )
    return layers.sequence_pool(convolved, pool_type)


def glu(input: Any, dim: int = -1) -> Any:
    """The first half of an axis times the sigmoid of the second."""
    return F.glu(input, dim)


def scaled_dot_product_attention(
    queries: Any, keys: Any, values: Any, num_heads: int = 1, dropout_rate: float = 0.0
) -> Any:
    """Attention on `[batch, length, width]` tensors. Several heads first project each input with a new `fc`."""
    inputs = queries, keys, values
    if not queries.dtype == keys.dtype == values.dtype:
        raise TypeError(f"Queries, keys and values must have one dtype, but have {[one.dtype for one in inputs]}.")
    has_heads = all(one.ndim == 3 and one.shape[-1] % num_heads == 0 for one in inputs)
    if not has_heads or queries.shape[-1] != keys.shape[-1] or keys.shape[-2] != values.shape[-2]:
        shapes = [list(one.shape) for one in inputs]
        raise ValueError(f"The shapes {shapes} are not those of queries, keys and values for {num_heads} heads.")
    projected = [layers.fc(one, one.shape[-1], 2) for one in inputs] if num_heads > 1 else inputs
    q, k, v = (one.reshape([0, 0, num_heads, one.shape[-1] // num_heads]).transpose([0, 2, 1, 3]) for one in projected)
    weights = F.softmax(ops.matmul(q * k.shape[-1] ** -0.5, k, transpose_y=True))
    weights = layers.dropout(weights, dropout_rate) if dropout_rate else weights
    return (weights @ v).transpose([0, 2, 1, 3]).reshape([0, 0, values.shape[-1]])


_guard(globals())
__getattr__ = _resolver(__name__)
