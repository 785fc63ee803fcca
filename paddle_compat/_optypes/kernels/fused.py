"""Op types that stand for several others, which Paddle's passes or its attention functions put in their place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import tensor as ops
from ..._ops import lod
from ..._ops.sequence import flash
from ...nn import functional as F
from ..calls import Call, Tensor, call
from ..op_type import PIR, PROGRAM_DESC
from . import normalization

PIR.relay("sparse_attention", F.sparse_attention, "q k v offset columns key_padding_mask attn_mask")


def _activated(x: Tensor, name: str) -> Tensor:
    return x if name in ("", "none", "identity") else getattr(F, name)(x)


@PIR.kernel()
def fused_softmax_mask(x: Tensor, mask: Tensor) -> Tensor:
    return F.softmax(ops.add(x, mask))


@PIR.kernel("out")
def fused_gemm_epilogue(x: Tensor, y: Tensor, bias: Tensor, trans_x: bool, trans_y: bool, activation: str) -> Tensor:
    out = ops.add(ops.matmul(x, y, trans_x, trans_y), bias)
    return F.gelu(out, True) if activation == "gelu" else _activated(out, activation)


@PIR.kernel(
    "out",
    "intermediate_out",
    names="fused_elemwise_activation fused_elemwise_add_activation",
    ignores="save_intermediate_out",
)
def fused_elemwise_activation(
    x: Tensor, y: Tensor, functor_list: Sequence[str], axis: int, scale: float
) -> tuple[Tensor, Tensor]:
    """`outer(x, inner(y))` if the outer function is the binary one, and else `outer(inner(x, y))`."""
    outer, inner = functor_list

    def unary(name: str, one: Tensor) -> Tensor:
        return one * scale if name == "scale" else F.gelu(one, True) if name == "gelu" else _activated(one, name)

    def binary(name: str, other: Tensor) -> Tensor:
        return PROGRAM_DESC[name]({"X": [x], "Y": [other]}, {"axis": axis})["Out"][0]

    if outer.startswith("elementwise"):
        return binary(outer, between := unary(inner, y)), between
    return unary(outer, between := binary(inner, y)), between


@PIR.kernel(
    "out",
    "mean_out",
    "variance_out",
    "saved_mean",
    "saved_variance",
    names="fused_batch_norm_act fused_bn_add_activation",
)
def fused_batch_norm(
    x: Tensor,
    scale: Tensor,
    bias: Tensor,
    mean: Tensor,
    variance: Tensor,
    act_type: str,
    z: Tensor | None,
    **settings: Any,
) -> tuple[Tensor, ...]:
    how = {"is_test": False, "data_format": "NHWC", "use_global_stats": False, "trainable_statistics": False}
    out, *statistics = normalization.batch_norm_and_statistics(x, mean, variance, scale, bias, **how, **settings)
    return _activated(out if z is None else out + z, act_type), *statistics


@PIR.kernel()
def fusion_repeated_fc_relu(x: Tensor, w: Sequence[Tensor], bias: Sequence[Tensor]) -> Tensor:
    for weight, shift in zip(w, bias, strict=True):
        x = F.relu(F.linear(x, weight, ops.flatten(shift)))
    return x


@PIR.kernel()
def fusion_squared_mat_sub(x: Tensor, y: Tensor, scalar: float) -> Tensor:
    return (ops.square(ops.matmul(x, y)) - ops.matmul(ops.square(x), ops.square(y))) * scalar


@PIR.kernel()
def fusion_seqconv_eltadd_relu(
    x: Tensor, filter: Tensor, bias: Tensor, context_length: int, context_start: int
) -> Tensor:
    return F.relu(ops.add(lod.sequence_conv(x, filter, context_start, context_length), ops.flatten(bias)))


@PIR.kernel()
def fusion_seqpool_concat(x: Sequence[Tensor], pooltype: str, axis: int) -> Tensor:
    return ops.concat([lod.sequence_pool(one, pooltype.lower(), 0) for one in x], axis)


@PROGRAM_DESC.kernel(ignores="grad_inplace is_sparse")
def fused_embedding_seq_pool(W: Tensor, Ids: Tensor, *, combiner: str, padding_idx: int) -> Tensor:
    rows = F.embedding(ops.flatten(Ids, 1), W, None if padding_idx < 0 else padding_idx)
    return lod.sequence_pool(lod.lod_reset(ops.flatten(rows, 1), Ids), combiner, 0)


@PROGRAM_DESC.kernel()
def fusion_seqexpand_concat_fc(
    X: Sequence[Tensor], FCWeight: Tensor, FCBias: Tensor | None, *, fc_activation: str
) -> Tensor:
    joined = ops.concat([X[0], *(lod.sequence_expand_as(one, X[0]) for one in X[1:])], 1)
    return _activated(F.linear(joined, FCWeight, None if FCBias is None else ops.flatten(FCBias)), fc_activation)


@PIR.kernel(ignores="head_number")
def self_dp_attention(x: Tensor, alpha: float) -> Tensor:
    return F.scaled_dot_product_attention(*ops.unbind(x, 2), scale=alpha)


@PIR.kernel("out", "softmax")
def flash_attn(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    attn_mask: Tensor | None,
    dropout: float,
    causal: bool,
    return_softmax: bool,
    is_test: bool,
) -> tuple[Tensor, Tensor | None]:
    if attn_mask is None:
        return flash.flash_attention(q, k, v, dropout, causal, return_softmax, training=not is_test)
    return F.scaled_dot_product_attention(q, k, v, attn_mask, dropout, causal, not is_test), None


@PIR.kernel("out", "softmax")
def flash_attn_qkvpacked(qkv: Tensor, dropout: float, causal: bool, return_softmax: bool, is_test: bool) -> Call:
    return call(flash.flash_attn_qkvpacked, qkv, dropout, causal, return_softmax, training=not is_test)


@PIR.kernel()
def flash_attn_unpadded(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    scale: float,
    dropout: float,
    causal: bool,
    is_test: bool,
) -> tuple[Tensor, None]:
    lengths = (cu_seqlens_q, cu_seqlens_k, max_seqlen_q, max_seqlen_k)
    return flash.flash_attn_unpadded(q, k, v, *lengths, scale, dropout, causal, training=not is_test)


@PIR.kernel()
def flash_attn_varlen_qkvpacked(
    qkv: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    scale: float,
    dropout: float,
    causal: bool,
    is_test: bool,
    varlen_padded: bool,
) -> tuple[Tensor, None]:
    lengths = (cu_seqlens_q, cu_seqlens_k, max_seqlen_q, max_seqlen_k)
    return flash.flash_attn_varlen_qkvpacked(
        qkv, *lengths, scale, dropout, causal, varlen_padded=varlen_padded, training=not is_test
    )


@PIR.kernel("out")
def flashmask_attention(
    q: Tensor, k: Tensor, v: Tensor, startend_row_indices: Tensor, dropout: float, causal: bool, is_test: bool
) -> Call:
    return call(
        flash.flashmask_attention, q, k, v, startend_row_indices, dropout=dropout, causal=causal, training=not is_test
    )


@PIR.kernel("output", ignores="max_seqlen_q max_seqlen_k")
def memory_efficient_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    bias: Tensor | None,
    causal: bool,
    dropout_p: float,
    scale: float,
    is_test: bool,
) -> Tensor:
    if causal and bias is not None:
        bias, causal = bias + ops.triu(ops.full_like(bias, float("-inf")), 1), False
    return F.scaled_dot_product_attention(
        query, key, value, bias, dropout_p, causal, not is_test, scale=scale if scale > 0 else None
    )
