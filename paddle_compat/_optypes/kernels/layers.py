"""Op types behind dense and recurrent layers. `training` goes by keyword, where a loader can flip it."""

from __future__ import annotations

from collections.abc import Sequence

from ... import tensor as ops
from ..._ops.members import selected_rows
from ..._ops.normalization import spectral
from ..._ops.sequence.recurrent import rnn as _rnn
from ...nn import functional as F
from ..calls import Call, DType, Scalar, Tensor, call, layout
from ..op_type import PIR

PIR.same(F, "one_hot label_smooth bilinear gather_tree")
PIR.same(spectral, "spectral_norm")
PIR.same(selected_rows, "merge_selected_rows get_tensor_from_selected_rows")


@PIR.kernel(names="embedding sparse_weight_embedding")
def embedding(x: Tensor, weight: Tensor, padding_idx: int, sparse: bool) -> Call:
    return call(F.embedding, x, weight, None if padding_idx == -1 else padding_idx, sparse=sparse)


@PIR.kernel()
def linear_v2(input: Tensor, weight: Tensor, bias: Tensor, transpose_weight: bool) -> Call:
    matrix = Call(ops.t, (weight,), {}, weight.shape[::-1]) if transpose_weight else weight
    return call(F.linear, input, matrix, bias)


@PIR.kernel()
def sequence_mask(x: Tensor, max_len: Scalar = -1, out_dtype: DType = "int64") -> Tensor:
    return F.sequence_mask(x, None if int(max_len) < 0 else int(max_len), out_dtype)


@PIR.kernel()
def affine_channel(x: Tensor, scale: Tensor, bias: Tensor, data_layout: str) -> Tensor:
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
    sequence_length: Tensor | None,
    dropout_prob: float,
    is_bidirec: bool,
    num_layers: int,
    mode: str,
    is_test: bool,
) -> Call:
    settings = (mode, num_layers, is_bidirec, dropout_prob)
    return call(_rnn, x, weight_list, pre_state, sequence_length, *settings, time_major=True, training=not is_test)


@PIR.kernel(ignores="is_test is_distributed remote_prefetch grad_inplace entry entry_config table_class")
def lookup_table(w: Tensor, ids: Tensor, padding_idx: int, is_sparse: bool) -> Call:
    return embedding(without_last_axis(ids), w, padding_idx, is_sparse)


def without_last_axis(ids: Tensor) -> Call:
    """Paddle 1's ids end in an axis of length 1."""
    return Call(ops.squeeze, (ids, -1), {}, ids.shape[:-1])
