"""Multi-head attention with torch's arguments."""

from __future__ import annotations

import math
from typing import Any

from ... import nn
from ... import tensor as ops
from ..._core.tensor import Tensor
from ...nn.initializer import XavierNormal, XavierUniform
from . import functional
from ._layers import Linear

__all__ = ["MultiheadAttention"]


def _additive(mask: Tensor, like: Tensor) -> Tensor:
    """A mask to add to the scores. In a bool mask, True hides a key."""
    if mask.is_floating_point():
        return mask.astype(like.dtype)
    return ops.zeros_like(mask, like.dtype).masked_fill(mask.astype("bool"), -math.inf)


class MultiheadAttention(nn.Layer):
    """Attention with several heads, on `[length, batch, size]` unless `batch_first` is set."""

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(dtype=dtype)
        if embed_dim % num_heads:
            raise AssertionError(f"embed_dim, {embed_dim}, must be divisible by num_heads, {num_heads}.")
        self.embed_dim, self.kdim, self.vdim = embed_dim, kdim or embed_dim, vdim or embed_dim
        self.num_heads, self.head_dim, self.dropout = num_heads, embed_dim // num_heads, dropout
        self.batch_first, self.add_bias_kv, self.add_zero_attn = batch_first, add_bias_kv, add_zero_attn
        self._qkv_same_embed_dim = is_packed = self.kdim == self.vdim == embed_dim

        def add(name: str, is_wanted: bool, shape: list[int], initializer: Any = None) -> None:
            options = {"is_bias": len(shape) != 2, "default_initializer": initializer, "device": device}
            setattr(self, name, self.create_parameter(shape, dtype=dtype, **options) if is_wanted else None)

        add("in_proj_weight", is_packed, [3 * embed_dim, embed_dim], XavierUniform())
        add("in_proj_bias", is_packed and bias, [3 * embed_dim])
        for part, width in zip("qkv", (embed_dim, self.kdim, self.vdim)):
            add(f"{part}_proj_weight", not is_packed, [embed_dim, width], XavierUniform())
        for part in "qkv":
            add(f"{part}_proj_bias", bias and not is_packed, [embed_dim])
        self.out_proj = Linear(embed_dim, embed_dim, bias, device, dtype)
        for part in "kv":
            add(f"bias_{part}", add_bias_kv, [1, 1, embed_dim], XavierNormal())

    def _projections(self) -> list[tuple[Tensor, Tensor | None]]:
        if not self._qkv_same_embed_dim:
            return [(getattr(self, f"{part}_proj_weight"), getattr(self, f"{part}_proj_bias")) for part in "qkv"]
        biases = [None] * 3 if self.in_proj_bias is None else self.in_proj_bias.chunk(3)
        return list(zip(self.in_proj_weight.chunk(3), biases))

    def _extended(self, x: Tensor, bias: Tensor | None) -> Tensor:
        """Keys or values, then the learned one and the zero one if the layer has them."""
        if bias is not None:
            x = ops.concat([x, bias.astype(x.dtype).expand([x.shape[0], 1, self.embed_dim])], 1)
        return functional.pad(x, [0, 0, 0, 1]) if self.add_zero_attn else x

    def _mask(self, query: Tensor, attn_mask: Tensor | None, key_padding_mask: Tensor | None) -> Tensor | None:
        mask = None
        if attn_mask is not None:
            mask = _additive(attn_mask, query)
            if mask.ndim == 3:
                mask = mask.reshape([-1, self.num_heads, *mask.shape[1:]])
        if key_padding_mask is not None:
            padding = _additive(key_padding_mask, query).reshape([-1, 1, 1, key_padding_mask.shape[-1]])
            mask = padding if mask is None else mask + padding
        extra = self.add_bias_kv + self.add_zero_attn
        return functional.pad(mask, [0, extra]) if extra and mask is not None else mask

    def forward(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        """The result and, if needed, the weights. `is_causal` only counts when there is no `attn_mask`."""
        is_batched = query.ndim == 3
        inputs = [
            x.unsqueeze(0) if not is_batched else x if self.batch_first else x.swapaxes(0, 1)
            for x in (query, key, value)
        ]
        query, key, value = (functional.linear(x, *projection) for x, projection in zip(inputs, self._projections()))
        if is_causal and attn_mask is None:
            attn_mask = ops.ones([query.shape[1], key.shape[1]], "bool", device=query.place).triu(1)
        mask = self._mask(query, attn_mask, key_padding_mask)
        query, key, value = (
            x.reshape([0, 0, self.num_heads, self.head_dim]).swapaxes(1, 2)
            for x in (query, self._extended(key, self.bias_k), self._extended(value, self.bias_v))
        )
        weights, dropout = None, self.dropout if self.training else 0.0
        if need_weights:
            scores = ops.matmul(query * self.head_dim**-0.5, key, transpose_y=True)
            weights = nn.functional.dropout((scores if mask is None else scores + mask).softmax(-1), dropout)
            attended = weights @ value
            weights = weights.mean(1) if average_attn_weights else weights
        else:
            attended = functional.scaled_dot_product_attention(query, key, value, mask, dropout)
        out = self.out_proj(attended.swapaxes(1, 2).flatten(2))
        if not is_batched:
            return out.squeeze(0), None if weights is None else weights.squeeze(0)
        return out if self.batch_first else out.swapaxes(0, 1), weights
