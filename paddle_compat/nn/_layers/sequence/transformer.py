"""The Transformer, its encoder and decoder, and their layers."""

from __future__ import annotations

import copy
import math
from typing import Any

from .... import tensor
from ... import functional
from ..._containers import LayerList
from ..._layer import Layer
from ..._parameters import ParamAttr
from ..dense import Dropout, Linear
from ..normalization import LayerNorm
from .multi_head import MultiHeadAttention, _convert_attention_mask

__all__ = [
    "Transformer",
    "TransformerDecoder",
    "TransformerDecoderLayer",
    "TransformerEncoder",
    "TransformerEncoderLayer",
]


def _convert_param_attr_to_list(param_attr: Any, n: int) -> list[Any]:
    """An attribute for each of `n` parts, from `n` of them or from one, whose name is then numbered."""
    if isinstance(param_attr, (list, tuple)):
        if len(param_attr) != n:
            raise AssertionError(f"A list of parameter attributes must have {n} entries, but has {len(param_attr)}")
        return [ParamAttr._to_attr(attr) for attr in param_attr]
    attrs = [copy.deepcopy(ParamAttr._to_attr(param_attr)) for _ in range(n)]
    for number, attr in enumerate(attrs):
        if attr and attr.name:
            attr.name = f"{attr.name}_{number}"
    return attrs


class _Block(Layer):
    """Attentions and then a feed-forward network, each with a residual connection, a norm and a dropout."""

    def _add_parts(self, attentions: list[str], arguments: dict[str, Any]) -> None:
        self._config = config = {name: value for name, value in arguments.items() if name not in ("self", "__class__")}
        size, inner, dropout = config["d_model"], config["dim_feedforward"], config["dropout"]
        if inner <= 0:
            raise AssertionError(f"dim_feedforward must be above 0, but received {inner}")
        attn_dropout, act_dropout = (
            dropout if config[name] is None else config[name] for name in ("attn_dropout", "act_dropout")
        )
        parts = range(1, len(attentions) + 2)
        weights = _convert_param_attr_to_list(config["weight_attr"], len(parts))
        biases = _convert_param_attr_to_list(config["bias_attr"], len(parts))

        self.normalize_before = config["normalize_before"]
        for name, weight, bias in zip(attentions, weights, biases):
            attention = MultiHeadAttention(size, config["nhead"], attn_dropout, weight_attr=weight, bias_attr=bias)
            self.add_sublayer(name, attention)
        self.linear1 = Linear(size, inner, weights[-1], biases[-1])
        self.dropout = Dropout(act_dropout)
        self.linear2 = Linear(inner, size, weights[-1], biases[-1])
        for part in parts:
            self.add_sublayer(f"norm{part}", LayerNorm(size, config["layer_norm_eps"]))
        for part in parts:
            self.add_sublayer(f"dropout{part}", Dropout(dropout))
        self.activation = getattr(functional, config["activation"])

    def _attention_part(
        self, attention: Any, norm: Any, dropout: Any, x: Any, memory: Any, mask: Any, cache: Any
    ) -> tuple[Any, Any]:
        query = norm(x) if self.normalize_before else x
        source = query if memory is None else memory
        if cache is None:
            change = attention(query, source, source, mask)
        else:
            change, cache = attention(query, source, source, mask, cache)
        x = x + dropout(change)
        return x if self.normalize_before else norm(x), cache

    def _feed_forward_part(self, norm: Any, dropout: Any, x: Any) -> Any:
        inner = self.activation(self.linear1(norm(x) if self.normalize_before else x))
        x = x + dropout(self.linear2(self.dropout(inner)))
        return x if self.normalize_before else norm(x)


class TransformerEncoderLayer(_Block):
    """Self-attention and a feed-forward network."""

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: float | None = None,
        act_dropout: float | None = None,
        normalize_before: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
        layer_norm_eps: float = 1e-5,
    ) -> None:
        super().__init__()
        self._add_parts(["self_attn"], locals())

    def forward(self, src: Any, src_mask: Any = None, cache: Any = None) -> Any:
        src_mask = _convert_attention_mask(src_mask, src.dtype)
        src, cache = self._attention_part(self.self_attn, self.norm1, self.dropout1, src, None, src_mask, cache)
        src = self._feed_forward_part(self.norm2, self.dropout2, src)
        return src if cache is None else (src, cache)

    def gen_cache(self, src: Any) -> Any:
        """An empty cache, for feeding a sequence piece by piece."""
        return self.self_attn.gen_cache(src, type=self.self_attn.Cache)


class TransformerDecoderLayer(_Block):
    """Self-attention, attention to the encoder's output, and a feed-forward network."""

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: float | None = None,
        act_dropout: float | None = None,
        normalize_before: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
        layer_norm_eps: float = 1e-5,
    ) -> None:
        super().__init__()
        self._add_parts(["self_attn", "cross_attn"], locals())

    def forward(self, tgt: Any, memory: Any, tgt_mask: Any = None, memory_mask: Any = None, cache: Any = None) -> Any:
        tgt_mask = _convert_attention_mask(tgt_mask, tgt.dtype)
        memory_mask = _convert_attention_mask(memory_mask, memory.dtype)
        own, static = (None, None) if cache is None else cache
        tgt, own = self._attention_part(self.self_attn, self.norm1, self.dropout1, tgt, None, tgt_mask, own)
        tgt, static = self._attention_part(self.cross_attn, self.norm2, self.dropout2, tgt, memory, memory_mask, static)
        tgt = self._feed_forward_part(self.norm3, self.dropout3, tgt)
        return tgt if cache is None else (tgt, (own, static))

    def gen_cache(self, memory: Any) -> tuple[Any, Any]:
        """An empty cache for the self-attention, and the projections of `memory` for the other."""
        own = self.self_attn.gen_cache(memory, type=self.self_attn.Cache)
        return own, self.cross_attn.gen_cache(memory, memory, type=self.cross_attn.StaticCache)


class _Stack(Layer):
    def _add_layers(self, layer: Any, num_layers: int, norm: Any) -> None:
        """Unlike in torch, the further layers are not copies: each is initialized anew."""
        self.layers = LayerList([type(layer)(**layer._config) if depth else layer for depth in range(num_layers)])
        self.num_layers, self.norm = num_layers, norm

    def _through_layers(self, x: Any, cache: Any, *args: Any, **masks: Any) -> Any:
        new_caches = []
        for depth, layer in enumerate(self.layers):
            if cache is None:
                x = layer(x, *args, **masks)
            else:
                x, new_cache = layer(x, *args, **masks, cache=cache[depth])
                new_caches.append(new_cache)
        if self.norm is not None:
            x = self.norm(x)
        return x if cache is None else (x, new_caches)


class TransformerEncoder(_Stack):
    """`num_layers` layers like `encoder_layer`, and then `norm`."""

    def __init__(self, encoder_layer: Any, num_layers: int, norm: Any = None) -> None:
        super().__init__()
        self._add_layers(encoder_layer, num_layers, norm)

    def forward(self, src: Any, src_mask: Any = None, cache: Any = None) -> Any:
        return self._through_layers(src, cache, src_mask=_convert_attention_mask(src_mask, src.dtype))

    def gen_cache(self, src: Any) -> list[Any]:
        """A cache for each layer."""
        return [layer.gen_cache(src) for layer in self.layers]


class TransformerDecoder(_Stack):
    """`num_layers` layers like `decoder_layer`, and then `norm`."""

    def __init__(self, decoder_layer: Any, num_layers: int, norm: Any = None) -> None:
        super().__init__()
        self._add_layers(decoder_layer, num_layers, norm)

    def forward(self, tgt: Any, memory: Any, tgt_mask: Any = None, memory_mask: Any = None, cache: Any = None) -> Any:
        tgt_mask = _convert_attention_mask(tgt_mask, tgt.dtype)
        memory_mask = _convert_attention_mask(memory_mask, memory.dtype)
        return self._through_layers(tgt, cache, memory, tgt_mask=tgt_mask, memory_mask=memory_mask)

    def gen_cache(self, memory: Any, do_zip: bool = False) -> list[Any]:
        """A pair of caches for each layer, or with `do_zip` all the first and all the second ones."""
        caches = [layer.gen_cache(memory) for layer in self.layers]
        return list(zip(*caches)) if do_zip else caches


def _for_encoder_and_decoder(attr: Any) -> tuple[Any, Any]:
    """A list names the attributes of self-attention, cross-attention if it has three, and the feed-forward network."""
    if not isinstance(attr, (list, tuple)):
        return attr, attr
    if not 1 <= len(attr) <= 3:
        raise ValueError(f"A list of parameter attributes must have 1, 2 or 3 entries, but has {len(attr)}")
    return [attr[0], attr[-1]], [attr[0], attr[len(attr) == 3], attr[-1]]


class Transformer(Layer):
    """An encoder and a decoder, on [batch, length, d_model]."""

    def __init__(
        self,
        d_model: int = 512,
        nhead: int = 8,
        num_encoder_layers: int = 6,
        num_decoder_layers: int = 6,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: float | None = None,
        act_dropout: float | None = None,
        normalize_before: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
        custom_encoder: Any = None,
        custom_decoder: Any = None,
    ) -> None:
        super().__init__()
        settings = d_model, nhead, dim_feedforward, dropout, activation, attn_dropout, act_dropout, normalize_before
        weights, biases = _for_encoder_and_decoder(weight_attr), _for_encoder_and_decoder(bias_attr)
        if custom_encoder is None:
            encoder_layer = TransformerEncoderLayer(*settings, weights[0], biases[0])
            custom_encoder = TransformerEncoder(encoder_layer, num_encoder_layers, LayerNorm(d_model))
        if custom_decoder is None:
            decoder_layer = TransformerDecoderLayer(*settings, weights[1], biases[1])
            custom_decoder = TransformerDecoder(decoder_layer, num_decoder_layers, LayerNorm(d_model))
        self.encoder, self.decoder, self.d_model, self.nhead = custom_encoder, custom_decoder, d_model, nhead

    def forward(self, src: Any, tgt: Any, src_mask: Any = None, tgt_mask: Any = None, memory_mask: Any = None) -> Any:
        memory = self.encoder(src, src_mask=_convert_attention_mask(src_mask, src.dtype))
        tgt_mask = _convert_attention_mask(tgt_mask, tgt.dtype)
        memory_mask = _convert_attention_mask(memory_mask, memory.dtype)
        return self.decoder(tgt, memory, tgt_mask=tgt_mask, memory_mask=memory_mask)

    def generate_square_subsequent_mask(self, length: Any) -> Any:
        """A mask to add, which hides the later positions from each one."""
        return tensor.triu(tensor.full([length, length], -math.inf, self._helper.get_default_dtype()), 1)
