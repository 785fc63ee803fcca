"""Multi-head attention. Other packages patch and call its private methods, so those have Paddle's names too."""

from __future__ import annotations

from typing import Any, NamedTuple

from .... import tensor
from ...._core import dtype as dtypes
from ...._ops.sequence.attention import attend
from ..._layer import Layer
from ..dense import Linear
from .cells import size_along

__all__ = ["MultiHeadAttention"]


def _convert_attention_mask(attn_mask: Any, dtype: Any) -> Any:
    """A mask to add to the scores. In a bool or integer mask, 0 means hidden."""
    if attn_mask is None or attn_mask.dtype == dtype:
        return attn_mask
    converted = tensor.cast(attn_mask, dtype)
    return converted if dtypes.to_torch(attn_mask.dtype).is_floating_point else (converted - 1.0) * 1e9


class MultiHeadAttention(Layer):
    """Attention in several heads over [batch, length, embed_dim], with learned projections before and after."""

    class Cache(NamedTuple):
        """The keys and values of the steps so far. Each call appends its own."""

        k: Any
        v: Any

    class StaticCache(NamedTuple):
        """Keys and values that are projected once and then used in place of those given."""

        k: Any
        v: Any

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        kdim: int | None = None,
        vdim: int | None = None,
        need_weights: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
    ) -> None:
        super().__init__()
        if embed_dim <= 0 or num_heads <= 0 or embed_dim % num_heads:
            raise AssertionError(f"embed_dim must be divisible by num_heads, but received {embed_dim} and {num_heads}")
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim, self.vdim = embed_dim if kdim is None else kdim, embed_dim if vdim is None else vdim
        self.dropout, self.need_weights = dropout, need_weights
        self.q_proj = Linear(embed_dim, embed_dim, weight_attr, bias_attr)
        self.k_proj = Linear(self.kdim, embed_dim, weight_attr, bias_attr)
        self.v_proj = Linear(self.vdim, embed_dim, weight_attr, bias_attr)
        self.out_proj = Linear(embed_dim, embed_dim, weight_attr, bias_attr)

    def _split_heads(self, x: Any) -> Any:
        return tensor.transpose(tensor.reshape(x, [0, 0, self.num_heads, self.head_dim]), [0, 2, 1, 3])

    def _prepare_qkv(self, query: Any, key: Any, value: Any, cache: Any = None) -> tuple[Any, ...]:
        """The projections as [batch, heads, length, head_dim], and then the new cache if there is one."""
        q = self._split_heads(self.q_proj(query))
        k, v = (cache.k, cache.v) if isinstance(cache, self.StaticCache) else self.compute_kv(key, value)
        if isinstance(cache, self.Cache):
            k, v = cache = self.Cache(tensor.concat([cache.k, k], 2), tensor.concat([cache.v, v], 2))
        return (q, k, v) if cache is None else (q, k, v, cache)

    def compute_kv(self, key: Any, value: Any) -> tuple[Any, Any]:
        """The projected keys and values, as [batch, heads, length, head_dim]."""
        return self._split_heads(self.k_proj(key)), self._split_heads(self.v_proj(value))

    def gen_cache(self, key: Any, value: Any = None, type: Any = Cache) -> Any:
        """A `StaticCache` of the projections, or a `Cache` of `key` and `value` that is empty without `value`."""
        if type == MultiHeadAttention.StaticCache:
            return self.StaticCache(*self.compute_kv(key, value))
        if value is not None:
            return self.Cache(key, value)
        shape = [size_along(key, 0), self.num_heads, 0, self.head_dim]
        return self.Cache(tensor.full(shape, 0, key.dtype), tensor.full(shape, 0, key.dtype))

    def forward(self, query: Any, key: Any = None, value: Any = None, attn_mask: Any = None, cache: Any = None) -> Any:
        key, value = query if key is None else key, query if value is None else value
        q, k, v, *new_cache = self._prepare_qkv(query, key, value, cache)
        mask = _convert_attention_mask(attn_mask, q.dtype)
        heads, weights = attend(q, k, v, mask, self.dropout, self.training, self.need_weights)
        out = self.out_proj(tensor.flatten(tensor.transpose(heads, [0, 2, 1, 3]), 2))
        extras = [weights, *new_cache] if self.need_weights else new_cache
        return (out, *extras) if extras else out
