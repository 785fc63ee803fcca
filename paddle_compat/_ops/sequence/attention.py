"""Scaled dot-product attention. `attend` is the one implementation; the rest arrange its inputs and masks."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.utils.weak import WeakTensorKeyDictionary

from ..._core import errors, stream
from ..._core.mode import current
from ..._core.tensor import describe
from ..._core.torch_private import version
from ..._dispatch import op
from .. import rules
from .._half import HALVES
from ..dense import dropout as drop

__all__ = ["scaled_dot_product_attention", "sparse_attention"]

# Added to every score of a row, a number below this leaves float32 too coarse for torch's fused backward.
_DROWNS_SCORES = -1e3
_checked_masks = WeakTensorKeyDictionary()


def repeated_heads(x: Tensor, heads: int) -> Tensor:
    """Keys, values or masks for each of `heads` heads along axis 1, where neighbouring heads share theirs."""
    return x if x.shape[1] in (1, heads) else x.repeat_interleave(heads // x.shape[1], 1)


def scores_of(query: Tensor, key: Tensor, mask: Tensor | None, scale: float | None) -> Tensor:
    """What the softmax is taken of. A bool mask is True where attention is allowed."""
    scale = query.shape[-1] ** -0.5 if scale is None else scale
    scores = (query * scale) @ repeated_heads(key, query.shape[1]).mT
    if mask is None:
        return scores
    return torch.where(mask, scores, -torch.inf) if mask.dtype is torch.bool else scores + mask


def _without_drowned_rows(query: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """In half precision, the scores of a query that has all its keys masked round away. Do that without the mask."""
    best = mask.detach().amax(-1, keepdim=True)
    is_drowned = (best < _DROWNS_SCORES) & best.isfinite()
    return query - torch.where(is_drowned, query.detach(), 0), mask - torch.where(is_drowned, best, 0)


def _may_drown_a_row(mask: Tensor) -> bool:
    """Whether some query has all its keys masked. The layers of a model share a mask, so it is read only once."""
    if mask.is_meta or not mask.numel():
        return False
    if torch.compiler.is_compiling() or not mask.is_cpu:  # Looking would stall a GPU.
        return True
    if _checked_masks.get(mask, (None,))[0] != version(mask):
        _checked_masks[mask] = version(mask), mask.amax(-1).min().item() < _DROWNS_SCORES
    return bool(_checked_masks[mask][1])


@op(method=False, shape=rules.signature("b h q d, b g k d, b g k e -> b h q e, b h q k"))
def attend(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Tensor | None = None,
    dropout: float = 0.0,
    training: bool = True,
    need_weights: bool = False,
    causal: bool = False,
    scale: float | None = None,
) -> tuple[Tensor, Tensor | None]:
    """Attention on [batch, heads, length, size], and its weights if asked. `causal` takes the place of `mask`."""
    need_scores = need_weights or bool(training and dropout and stream.paddles is not None)  # For Paddle's mask.
    if (
        training
        and dropout
        and not (need_scores or current.plain_dropout)
        and query.is_cpu
        and query.dtype is torch.float32
    ):
        # torch has no fused kernel for this, and its own steps are slower: they look for fully masked rows.
        need_scores = mask is None or causal or (mask.dtype is query.dtype and not _may_drown_a_row(mask))
    if causal and need_scores:
        mask = torch.ones(query.shape[2], key.shape[2], dtype=torch.bool, device=query.device).tril()
    elif causal:
        mask = None
    learns = torch.is_grad_enabled() and (query.requires_grad or key.requires_grad or value.requires_grad)
    if learns and not need_scores and mask is not None and mask.is_floating_point():
        if query.is_cpu or query.dtype not in HALVES:
            need_scores = _may_drown_a_row(mask)
        else:
            query, mask = _without_drowned_rows(query, mask)
    if need_scores:
        weights = drop.kernel(scores_of(query, key, mask, scale).softmax(-1), dropout, training=training)
        return weights @ repeated_heads(value, query.shape[1]), weights if need_weights else None
    if mask is not None:
        mask = mask.reshape((1,) * (4 - mask.ndim) + mask.shape)  # The fused kernels take no other rank.
    shares_heads = query.shape[1] > key.shape[1]
    return F.scaled_dot_product_attention(
        query, key, value, mask, dropout if training else 0.0, causal, scale=scale, enable_gqa=shares_heads
    ), None


def heads_first(*tensors: Tensor) -> list[Tensor]:
    """Paddle's [batch, length, heads, size] as torch's [batch, heads, length, size]."""
    if any(tensor.ndim != 4 for tensor in tensors):
        received = ", ".join(map(describe, tensors))
        raise errors.invalid_argument(f"Attention takes [batch, length, heads, size] tensors, but received {received}.")
    return [tensor.transpose(1, 2) for tensor in tensors]


@op(method=False, shape=rules.signature("... q h d, ... k g d, ... k g e -> ... q h e"))
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    training: bool = True,
    backend: str | None = None,
    scale: float | None = None,
    enable_gqa: bool = True,
    name: str | None = None,
) -> Tensor:
    """Attention on [batch, length, heads, size]: unlike in torch, the length comes before the heads.

    As in Paddle, `is_causal` takes the place of `attn_mask`.
    """
    if query.ndim == 3:
        return scaled_dot_product_attention.kernel(
            query[None], key[None], value[None], attn_mask, dropout_p, is_causal, training, backend, scale, enable_gqa
        )[0]
    query, key, value = heads_first(query, key, value)
    if query.shape[1] % key.shape[1] or not (enable_gqa or query.shape[1] == key.shape[1]):
        raise AssertionError(f"{query.shape[1]} query heads cannot use {key.shape[1]} key heads with {enable_gqa=}")
    if attn_mask is not None and attn_mask.is_floating_point():
        attn_mask = attn_mask.to(query.dtype)
    out, _ = attend.kernel(query, key, value, attn_mask, dropout_p, training, False, is_causal, scale)
    return out.transpose(1, 2)


@op(method=False, shape=rules.signature("b h q d, b g k d, b g k e -> b h q e, b h q k"))
def sparse_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    sparse_csr_offset: Tensor,
    sparse_csr_columns: Tensor,
    key_padding_mask: Tensor | None = None,
    attn_mask: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """Attention on [batch, heads, length, size] at the pairs that a CSR pattern lists and no mask has a 0 for."""
    length = query.shape[2]
    entries = torch.arange(sparse_csr_columns.shape[-1], device=query.device).expand(sparse_csr_columns.shape)
    # Entries past the last offset fall into one more row, which is dropped.
    rows = torch.searchsorted(sparse_csr_offset[..., 1:].long().contiguous(), entries.contiguous(), right=True)
    allowed = query.new_zeros((*query.shape[:2], (length + 1) * length), dtype=torch.bool)
    allowed = allowed.scatter_(-1, rows * length + sparse_csr_columns, True).unflatten(-1, (-1, length))[:, :, :length]
    if key_padding_mask is not None:
        allowed = allowed & (key_padding_mask != 0)[:, None, None]
    if attn_mask is not None:
        allowed = allowed & (attn_mask != 0)
    return attend.kernel(query, key, value, allowed)[0]
