"""Op types behind dense, normalizing and recurrent layers. `training` goes by keyword, where a loader can flip it."""

from __future__ import annotations

from collections.abc import Sequence

from ... import tensor as ops
from ..._ops.normalization import spectral
from ..._ops.sequence.recurrent import rnn as _rnn
from ...nn import functional as F
from ..calls import Call, DType, Scalar, Tensor, call, layout
from ..op_type import PIR

PIR.same(F, "one_hot", ignores="dtype")
PIR.same(F, "label_smooth bilinear gather_tree")
PIR.same(spectral, "spectral_norm")


@PIR.kernel(ignores="sparse")
def embedding(x: Tensor, weight: Tensor, padding_idx: int = -1) -> Call:
    return call(F.embedding, x, weight, None if padding_idx == -1 else padding_idx)


@PIR.kernel()
def linear_v2(input: Tensor, weight: Tensor, bias: Tensor, transpose_weight: bool = False) -> Call:
    matrix = Call(ops.t, (weight,), {}, weight.shape[::-1]) if transpose_weight else weight
    return call(F.linear, input, matrix, bias)


@PIR.kernel()
def sequence_mask(x: Tensor, max_len: Scalar = -1, out_dtype: DType = "int64") -> Tensor:
    return F.sequence_mask(x, None if int(max_len) < 0 else int(max_len), out_dtype)


@PIR.kernel()
def dropout(
    x: Tensor,
    seed_tensor: Tensor | None = None,
    p: Scalar = 0.5,
    is_test: bool = False,
    mode: str = "downgrade_in_infer",
    seed: int = 0,
    fix_seed: bool = False,
) -> Call:
    return call(F.dropout, x, p, training=not is_test, mode=mode.replace("downgrade", "downscale"))


@PIR.kernel("out", names="batch_norm sync_batch_norm_")
def batch_norm(
    x: Tensor,
    mean: Tensor,
    variance: Tensor,
    scale: Tensor | None,
    bias: Tensor | None,
    is_test: bool = False,
    momentum: Scalar = 0.9,
    epsilon: float = 1e-5,
    data_format: str = "NCHW",
    use_global_stats: bool = False,
    trainable_statistics: bool = False,
) -> Call:
    return call(
        F.batch_norm,
        *(x, mean, variance, scale, bias),
        training=not is_test,
        momentum=momentum,
        epsilon=epsilon,
        data_format=layout(data_format),
        use_global_stats=use_global_stats if use_global_stats or trainable_statistics else None,
    )


def _layer_norm_from(x: Tensor, axis: int, scale: Tensor | None, bias: Tensor | None, epsilon: float) -> Tensor:
    return F.layer_norm(x, list(x.shape[axis:]), scale, bias, epsilon)


@PIR.kernel()
def layer_norm(
    x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float = 1e-5, begin_norm_axis: int = 1
) -> Call:
    if scale is not None and begin_norm_axis == x.ndim - 1:
        return call(F.layer_norm, x, list(scale.shape), scale, bias, epsilon)
    return call(_layer_norm_from, x, begin_norm_axis, scale, bias, epsilon)


@PIR.kernel("y")
def rms_norm(x: Tensor, scale: Tensor | None, normalized_shape: Sequence[int], epsilon: float = 1e-5) -> Call:
    return call(F.rms_norm, x, normalized_shape, scale, epsilon)


@PIR.kernel()
def group_norm(
    x: Tensor,
    scale: Tensor | None,
    bias: Tensor | None,
    epsilon: float = 1e-5,
    groups: int = -1,
    data_format: str = "NCHW",
) -> Call:
    return call(F.group_norm, x, groups, epsilon, scale, bias, layout(data_format))


@PIR.kernel()
def instance_norm(x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float = 1e-5) -> Call:
    return call(F.instance_norm, x, weight=scale, bias=bias, eps=epsilon)


@PIR.kernel()
def affine_channel(x: Tensor, scale: Tensor, bias: Tensor, data_layout: str = "AnyLayout") -> Tensor:
    shape = [-1] if layout(data_layout) == "NHWC" else [-1, *[1] * (x.ndim - 2)]
    return x * ops.reshape(scale, shape) + ops.reshape(bias, shape)


@PIR.kernel()
def fused_softmax_mask_upper_triangle(X: Tensor) -> Tensor:
    return F.softmax(X + ops.triu(ops.full_like(X, float("-inf")), 1))


@PIR.kernel("out", "state", ignores="dropout_state_in input_size hidden_size seed")
def rnn(
    x: Tensor,
    pre_state: Sequence[Tensor],
    weight_list: Sequence[Tensor],
    sequence_length: Tensor | None = None,
    dropout_prob: float = 0.0,
    is_bidirec: bool = False,
    num_layers: int = 1,
    mode: str = "RNN_TANH",
    is_test: bool = False,
) -> Call:
    settings = (mode, num_layers, is_bidirec, dropout_prob)
    return call(_rnn, x, weight_list, pre_state, sequence_length, *settings, time_major=True, training=not is_test)
