"""The two halves of a transformer block."""

from __future__ import annotations

from .... import tensor as ops
from ...._core import errors
from ...._core.tensor import Tensor
from ....nn import functional as F
from ._dense import biased, fused_dropout_add, fused_linear

__all__ = ["fused_bias_dropout_residual_layer_norm", "fused_feedforward", "fused_multi_head_attention"]


def _normalized(x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float) -> Tensor:
    return F.layer_norm(x, x.shape[-1], scale, bias, epsilon)


def _check_one_process(ring_id: int) -> None:
    if ring_id != -1:
        raise errors.unimplemented("Fused layers cannot be split over processes, so ring_id must be -1.")


def fused_bias_dropout_residual_layer_norm(
    x: Tensor,
    residual: Tensor,
    bias: Tensor | None = None,
    ln_scale: Tensor | None = None,
    ln_bias: Tensor | None = None,
    dropout_rate: float = 0.5,
    ln_epsilon: float = 1e-05,
    training: bool = True,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """`layer_norm(residual + dropout(x + bias))`."""
    total = fused_dropout_add(biased(x, bias), residual, dropout_rate, training, mode)
    return _normalized(total, ln_scale, ln_bias, ln_epsilon)


def fused_feedforward(
    x: Tensor,
    linear1_weight: Tensor,
    linear2_weight: Tensor,
    linear1_bias: Tensor | None = None,
    linear2_bias: Tensor | None = None,
    ln1_scale: Tensor | None = None,
    ln1_bias: Tensor | None = None,
    ln2_scale: Tensor | None = None,
    ln2_bias: Tensor | None = None,
    dropout1_rate: float = 0.5,
    dropout2_rate: float = 0.5,
    activation: str = "relu",
    ln1_epsilon: float = 1e-05,
    ln2_epsilon: float = 1e-05,
    pre_layer_norm: bool = False,
    training: bool = True,
    mode: str = "upscale_in_train",
    ring_id: int = -1,
    add_residual: bool = True,
    name: str | None = None,
) -> Tensor:
    """Two linear layers and a residual sum, with the first layer norm before them or the second one after."""
    _check_one_process(ring_id)
    if activation not in ("relu", "gelu"):
        raise errors.unimplemented(f"activation must be 'relu' or 'gelu', but received {activation!r}.")
    out = _normalized(x, ln1_scale, ln1_bias, ln1_epsilon) if pre_layer_norm else x
    out = getattr(F, activation)(fused_linear(out, linear1_weight, linear1_bias))
    out = fused_linear(F.dropout(out, dropout1_rate, training=training, mode=mode), linear2_weight, linear2_bias)
    out = F.dropout(out, dropout2_rate, training=training, mode=mode)
    out = out + x if add_residual else out
    return out if pre_layer_norm else _normalized(out, ln2_scale, ln2_bias, ln2_epsilon)


def fused_multi_head_attention(
    x: Tensor,
    qkv_weight: Tensor,
    linear_weight: Tensor,
    pre_layer_norm: bool = False,
    pre_ln_scale: Tensor | None = None,
    pre_ln_bias: Tensor | None = None,
    ln_scale: Tensor | None = None,
    ln_bias: Tensor | None = None,
    pre_ln_epsilon: float = 1e-05,
    qkv_bias: Tensor | None = None,
    linear_bias: Tensor | None = None,
    cache_kv: Tensor | None = None,
    attn_mask: Tensor | None = None,
    dropout_rate: float = 0.5,
    attn_dropout_rate: float = 0.5,
    ln_epsilon: float = 1e-05,
    training: bool = True,
    mode: str = "upscale_in_train",
    ring_id: int = -1,
    add_residual: bool = True,
    num_heads: int = -1,
    transpose_qkv_wb: bool = False,
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """Self-attention and a residual sum, with a layer norm before or after. With `cache_kv`, the longer cache too.

    `qkv_weight` is `[3, heads, head size, size]`, or with `transpose_qkv_wb` it is `[size, 3 * size]`.
    """
    _check_one_process(ring_id)
    if x.ndim != 3 or qkv_weight.ndim != (2 if transpose_qkv_wb else 4) or (transpose_qkv_wb and num_heads < 1):
        raise ValueError("x must be 3-D, and qkv_weight 4-D, or 2-D with transpose_qkv_wb and num_heads.")
    out = _normalized(x, pre_ln_scale, pre_ln_bias, pre_ln_epsilon) if pre_layer_norm else x
    if not transpose_qkv_wb:
        num_heads, qkv_weight = qkv_weight.shape[1], qkv_weight.flatten(0, 2).t()
    packed = fused_linear(out, qkv_weight, None if qkv_bias is None else qkv_bias.flatten())
    head_size = qkv_weight.shape[1] // (3 * num_heads)
    packed = packed.reshape([0, 0, 3, num_heads, head_size]).transpose([2, 0, 3, 1, 4])
    cache = packed[1:] if cache_kv is None else ops.concat([cache_kv, packed[1:]], 3)
    scores = biased(ops.matmul(packed[0] * head_size**-0.5, cache[0], transpose_y=True), attn_mask)
    weights = F.dropout(F.softmax(scores), attn_dropout_rate, training=training, mode=mode)
    out = fused_linear((weights @ cache[1]).transpose([0, 2, 1, 3]).flatten(2), linear_weight, linear_bias)
    out = F.dropout(out, dropout_rate, training=training, mode=mode)
    out = out + x if add_residual else out
    out = out if pre_layer_norm else _normalized(out, ln_scale, ln_bias, ln_epsilon)
    return out if cache_kv is None else (out, cache)
