"""Recurrent layers, attention and the Transformer."""

from __future__ import annotations

import collections
import math
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ._entry import known, ports, table
from .layers import activation_named
from .parameters import init

_STACKED = """nn.{}(input_size, hidden_size, num_layers=num_layers, batch_first=not time_major, dropout=dropout,
    bidirectional=direction != 'forward')"""
for _name, _class in (("LSTM", "LSTM"), ("GRU", "GRU"), ("SimpleRNN", "RNN")):
    table(
        "input_size, hidden_size, num_layers=1, direction='forward', time_major=False, dropout=0.0",
        {f"nn.{_name}": _STACKED.format(_class)},
        instance_of=f"nn.{_class}",
    )


@ports("nn.LSTM.forward")
def run_rnn(self: Any, inputs: Tensor, initial_states: Any = None, sequence_length: Any = None) -> Any:
    """Run an RNN, each sample only as far as its length. The outputs past that are zeros."""
    if known(initial_states is None and sequence_length is None):
        return self(inputs)
    if sequence_length is None:
        return self(inputs, initial_states)
    packed = nn.utils.rnn.pack_padded_sequence(inputs, sequence_length.cpu(), self.batch_first, enforce_sorted=False)
    outputs, states = self(packed, initial_states)
    steps = inputs.shape[int(self.batch_first)]
    return nn.utils.rnn.pad_packed_sequence(outputs, self.batch_first, total_length=steps)[0], states


@ports("nn.GRUCell")
class GRUCell(nn.GRUCell):
    """Gives its output and its new state, which are the same."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__(input_size, hidden_size)

    def forward(self, inputs: Tensor, states: Any = None) -> Any:
        hidden = super().forward(inputs, states)
        return hidden, hidden


@ports("nn.LSTMCell")
class LSTMCell(nn.LSTMCell):
    """Gives its output `h` and its new state `(h, c)`."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__(input_size, hidden_size)

    def forward(self, inputs: Tensor, states: Any = None) -> Any:
        states = super().forward(inputs, states)
        return states[0], states


@ports("nn.layer.transformer._convert_attention_mask")
def additive_mask(attn_mask: Any, dtype: Any) -> Any:
    """A mask to add to the scores. In a bool or integer mask, 0 means hidden."""
    if attn_mask is None:
        return None
    return attn_mask.to(dtype) if attn_mask.is_floating_point() else (attn_mask.to(dtype) - 1.0) * 1e9


@ports("nn.MultiHeadAttention")
class MultiHeadAttention(nn.Module):
    """Attention on [batch, length, embed_dim], with a Linear for each of its four projections, and caches."""

    Cache = collections.namedtuple("Cache", "k v")  # Of the steps so far.
    StaticCache = collections.namedtuple("StaticCache", "k v")  # Used in place of the given keys and values.

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        kdim: Any = None,
        vdim: Any = None,
        need_weights: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
    ) -> None:
        super().__init__()
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.dropout, self.need_weights = dropout, need_weights
        self.q_proj = init(nn.Linear(embed_dim, embed_dim), weight_attr, bias_attr)
        self.k_proj = init(nn.Linear(kdim or embed_dim, embed_dim), weight_attr, bias_attr)
        self.v_proj = init(nn.Linear(vdim or embed_dim, embed_dim), weight_attr, bias_attr)
        self.out_proj = init(nn.Linear(embed_dim, embed_dim), weight_attr, bias_attr)

    def split_heads(self, x: Tensor) -> Tensor:
        return x.unflatten(2, (self.num_heads, self.head_dim)).transpose(1, 2)

    def compute_kv(self, key: Tensor, value: Tensor) -> tuple[Tensor, Tensor]:
        return self.split_heads(self.k_proj(key)), self.split_heads(self.v_proj(value))

    def gen_cache(self, key: Tensor, value: Any = None, type: Any = Cache) -> Any:
        if type is self.StaticCache:
            return self.StaticCache(*self.compute_kv(key, value))
        empty = key.new_zeros(len(key), self.num_heads, 0, self.head_dim)
        return self.Cache(empty, empty) if value is None else self.Cache(key, value)

    def _prepare_qkv(self, query: Tensor, key: Tensor, value: Tensor, cache: Any = None) -> tuple[Any, ...]:
        q = self.split_heads(self.q_proj(query))
        k, v = cache if isinstance(cache, self.StaticCache) else self.compute_kv(key, value)
        if isinstance(cache, self.Cache):
            k, v = cache = self.Cache(torch.cat([cache.k, k], 2), torch.cat([cache.v, v], 2))
        return (q, k, v) if cache is None else (q, k, v, cache)

    def forward(
        self, query: Tensor, key: Any = None, value: Any = None, attn_mask: Any = None, cache: Any = None
    ) -> Any:
        key, value = query if key is None else key, query if value is None else value
        q, k, v, *extras = self._prepare_qkv(query, key, value, cache)
        mask = additive_mask(attn_mask, q.dtype)
        if self.need_weights:
            scores = q @ k.mT / math.sqrt(self.head_dim)
            weights = F.dropout((scores if mask is None else scores + mask).softmax(-1), self.dropout, self.training)
            heads, extras = weights @ v, [weights, *extras]
        else:
            heads = F.scaled_dot_product_attention(q, k, v, mask, self.dropout if self.training else 0.0)
        out = self.out_proj(heads.transpose(1, 2).flatten(2))
        return (out, *extras) if extras else out


@ports("nn.TransformerEncoderLayer")
class TransformerEncoderLayer(nn.Module):
    """Self-attention and a feed-forward network, on [batch, length, d_model]."""

    attentions: tuple[str, ...] = ("self_attn",)
    self_attn: Any
    norm1: Any
    norm2: Any
    dropout1: Any
    dropout2: Any

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: Any = None,
        act_dropout: Any = None,
        normalize_before: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
        layer_norm_eps: float = 1e-5,
    ) -> None:
        super().__init__()
        self._config = {name: value for name, value in locals().items() if name not in ("self", "__class__")}
        if isinstance(weight_attr, (list, tuple)) or isinstance(bias_attr, (list, tuple)):
            raise NotImplementedError("This layer was ported with one weight_attr and one bias_attr for all its parts")
        self.normalize_before, self.activation = normalize_before, activation_named(activation)
        for name in self.attentions:
            rate = dropout if attn_dropout is None else attn_dropout
            self.add_module(name, MultiHeadAttention(d_model, nhead, rate, None, None, False, weight_attr, bias_attr))
        self.linear1 = init(nn.Linear(d_model, dim_feedforward), weight_attr, bias_attr)
        self.dropout = nn.Dropout(dropout if act_dropout is None else act_dropout)
        self.linear2 = init(nn.Linear(dim_feedforward, d_model), weight_attr, bias_attr)
        for part in range(1, len(self.attentions) + 2):
            self.add_module(f"norm{part}", nn.LayerNorm(d_model, layer_norm_eps))
            self.add_module(f"dropout{part}", nn.Dropout(dropout))

    def attend(self, attention: Any, norm: Any, dropout: Any, x: Tensor, memory: Any, mask: Any, cache: Any) -> Any:
        query = norm(x) if self.normalize_before else x
        change = attention(query, memory, memory, mask, cache)
        change, cache = (change, None) if cache is None else change
        x = x + dropout(change)
        return x if self.normalize_before else norm(x), cache

    def feed_forward(self, norm: Any, dropout: Any, x: Tensor) -> Tensor:
        x = x + dropout(
            self.linear2(self.dropout(self.activation(self.linear1(norm(x) if self.normalize_before else x))))
        )
        return x if self.normalize_before else norm(x)

    def forward(self, src: Tensor, src_mask: Any = None, cache: Any = None) -> Any:
        src, cache = self.attend(self.self_attn, self.norm1, self.dropout1, src, None, src_mask, cache)
        src = self.feed_forward(self.norm2, self.dropout2, src)
        return src if cache is None else (src, cache)

    def gen_cache(self, src: Tensor) -> Any:
        return self.self_attn.gen_cache(src)


@ports("nn.TransformerDecoderLayer")
class TransformerDecoderLayer(TransformerEncoderLayer):
    """Self-attention, attention to the encoder's output, and a feed-forward network."""

    attentions = ("self_attn", "cross_attn")
    cross_attn: Any
    norm3: Any
    dropout3: Any

    def forward(  # type: ignore[override]
        self, tgt: Tensor, memory: Tensor, tgt_mask: Any = None, memory_mask: Any = None, cache: Any = None
    ) -> Any:
        own, static = cache or (None, None)
        tgt, own = self.attend(self.self_attn, self.norm1, self.dropout1, tgt, None, tgt_mask, own)
        tgt, static = self.attend(self.cross_attn, self.norm2, self.dropout2, tgt, memory, memory_mask, static)
        tgt = self.feed_forward(self.norm3, self.dropout3, tgt)
        return tgt if cache is None else (tgt, (own, static))

    def gen_cache(self, memory: Tensor) -> Any:
        return self.self_attn.gen_cache(memory), self.cross_attn.gen_cache(memory, memory, self.cross_attn.StaticCache)


def stack_of(layer: Any, count: int) -> nn.ModuleList:
    """`layer`, and more like it with first values of their own."""
    return nn.ModuleList([layer, *(type(layer)(**layer._config) for _ in range(count - 1))])


def run_stack(stack: Any, x: Tensor, arguments: tuple[Any, ...], cache: Any) -> Any:
    caches = []
    for number, layer in enumerate(stack.layers):
        if cache is None:
            x = layer(x, *arguments)
        else:
            x, new = layer(x, *arguments, cache[number])
            caches.append(new)
    x = x if stack.norm is None else stack.norm(x)
    return x if cache is None else (x, caches)


@ports("nn.TransformerEncoder")
class TransformerEncoder(nn.Module):
    def __init__(self, encoder_layer: Any, num_layers: int, norm: Any = None) -> None:
        super().__init__()
        self.layers, self.num_layers, self.norm = stack_of(encoder_layer, num_layers), num_layers, norm

    def forward(self, src: Tensor, src_mask: Any = None, cache: Any = None) -> Any:
        return run_stack(self, src, (src_mask,), cache)


@ports("nn.TransformerDecoder")
class TransformerDecoder(nn.Module):
    def __init__(self, decoder_layer: Any, num_layers: int, norm: Any = None) -> None:
        super().__init__()
        self.layers, self.num_layers, self.norm = stack_of(decoder_layer, num_layers), num_layers, norm

    def forward(
        self, tgt: Tensor, memory: Tensor, tgt_mask: Any = None, memory_mask: Any = None, cache: Any = None
    ) -> Any:
        return run_stack(self, tgt, (memory, tgt_mask, memory_mask), cache)
