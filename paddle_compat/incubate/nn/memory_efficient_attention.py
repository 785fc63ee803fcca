"""Attention with the mask descriptions of `attn_bias`."""

from __future__ import annotations

from typing import Any

from ..._core.tensor import Tensor
from ..._ops.sequence.attention import attend
from .attn_bias import (
    BlockDiagonalCausalMask,
    BlockDiagonalCausalWithOffsetPaddedKeysMask,
    BlockDiagonalMask,
    LowerTriangularMask,
    LowerTriangularMaskWithTensorBias,
)

__all__ = [
    "BlockDiagonalCausalMask", "BlockDiagonalMask", "LowerTriangularMask", "LowerTriangularMaskWithTensorBias",
    "memory_efficient_attention",
]  # fmt: skip

_HEADS_FIRST = [0, 2, 1, 3]


def memory_efficient_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_bias: Any = None,
    p: float = 0.0,
    scale: float | None = None,
    training: bool = True,
) -> Tensor:
    """Attention on [batch, length, heads, size]. `attn_bias` is a tensor to add to the scores, or describes one."""
    causal = type(attn_bias) is LowerTriangularMask
    if isinstance(attn_bias, (LowerTriangularMask, BlockDiagonalMask, BlockDiagonalCausalWithOffsetPaddedKeysMask)):
        attn_bias = None if causal else attn_bias.materialize([query.shape[1], key.shape[1]], query.dtype)
    tensors = [x.transpose(_HEADS_FIRST) for x in (query, key, value)]
    scale = None if scale is None or scale < 0 else scale
    return attend(*tensors, attn_bias, p, training=training, causal=causal, scale=scale)[0].transpose(_HEADS_FIRST)
