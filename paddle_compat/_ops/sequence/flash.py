"""The FlashAttention family: packed inputs, samples of different lengths, and masks given as ranges."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .attention import attend, heads_first, repeated_heads, scores_of

_BLOCK = 128


def _refuse(function: str, **given: Any) -> None:
    for name, value in given.items():
        if value is not None and value is not False:
            raise errors.unimplemented(f"{function} does not support {name} in paddle_compat.")


def _band(query: Tensor, key: Tensor, before: int | None, after: int | None) -> Tensor:
    """Allows the keys within a distance of each query. The last query lines up with the last key."""
    rows, columns = query.shape[2], key.shape[2]
    ahead = torch.arange(columns, device=key.device) - torch.arange(columns - rows, columns, device=key.device)[:, None]
    return (ahead >= -(columns if before is None else before)) & (ahead <= (rows if after is None else after))


def _flash(
    query: Tensor, key: Tensor, value: Tensor, dropout: float, causal: bool, **options: Any
) -> tuple[Tensor, Tensor | None]:
    """`attend`, with a causal mask that ends at the last key as FlashAttention's does."""
    if causal and query.shape[2] != key.shape[2]:
        return attend.kernel(query, key, value, _band(query, key, None, 0), dropout, **options)
    return attend.kernel(query, key, value, None, dropout, causal=causal, **options)


@op(method=False, shape=rules.signature("b q h d, b k g d, b k g e -> b q h e, b h q k"))
def flash_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    *,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
) -> tuple[Tensor, Tensor | None]:
    """Attention on [batch, length, heads, size], and its weights or None."""
    _refuse("flash_attention", fixed_seed_offset=fixed_seed_offset if dropout and training else None)
    tensors = heads_first(query, key, value)
    options = {"training": training, "need_weights": return_softmax, "scale": softmax_scale}
    if query.is_cpu:  # There, Paddle's causal mask starts at the first key.
        out, weights = attend.kernel(*tensors, None, dropout, causal=causal, **options)
    else:
        out, weights = _flash(tensors[0], tensors[1], tensors[2], dropout, causal, **options)
    return out.transpose(1, 2), weights


def _unpacked(qkv: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """From [..., groups + 2, key heads, size]. Query head `h` is in group `h % groups` of key head `h // groups`."""
    return qkv[..., :-2, :, :].transpose(-2, -3).flatten(-3, -2), qkv[..., -2, :, :], qkv[..., -1, :, :]


@op(method=False, shape=rules.signature("b q p g d -> b q f(p+g) d, b f(p+g) q q"))
def flash_attn_qkvpacked(
    qkv: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    *,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None]:
    """`flash_attention` on [batch, length, query heads per key head + 2, key heads, size]."""
    return flash_attention.kernel(
        *_unpacked(qkv), dropout, causal, return_softmax, fixed_seed_offset=fixed_seed_offset, training=training
    )


def _spans(offsets: Tensor, used: Tensor | None = None, stride: int | None = None) -> list[slice]:
    """Where each sample lies. With `stride` they start at even distances, and `used` shortens them."""
    bounds = offsets.tolist()
    lengths = [stop - start for start, stop in itertools.pairwise(bounds)] if used is None else used.tolist()
    starts = bounds if stride is None else itertools.count(0, stride)
    return [slice(start, start + length) for start, length in zip(starts, lengths)]


def _each_sample(
    tensors: Sequence[Tensor],
    queries: list[slice],
    keys: list[slice],
    dropout: float,
    causal: bool,
    window: tuple[int | None, int | None] = (None, None),
    **options: Any,
) -> Tensor:
    """Attention within each sample of [total length, heads, size]. Rows that belong to none are 0."""
    query, key, value = tensors
    out = query.new_zeros((*query.shape[:2], value.shape[2]))
    for rows, columns in zip(queries, keys, strict=True):
        q, k, v = heads_first(query[None, rows], key[None, columns], value[None, columns])
        if window == (None, None):
            part, _ = _flash(q, k, v, dropout, causal, **options)
        else:
            part, _ = attend.kernel(q, k, v, _band(q, k, window[0], 0 if causal else window[1]), dropout, **options)
        out[rows] = part[0].transpose(0, 1)
    return out


@op(method=False, shape=rules.signature("q h d, k g d, k g e -> q h e, h q"))
def flash_attn_unpadded(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    scale: float,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, None]:
    """Attention on samples laid end to end as [total length, heads, size], with their bounds in `cu_seqlens_*`."""
    seed = fixed_seed_offset if dropout and training else None
    _refuse("flash_attn_unpadded", return_softmax=return_softmax, fixed_seed_offset=seed)
    spans = _spans(cu_seqlens_q), _spans(cu_seqlens_k)
    return _each_sample((query, key, value), *spans, dropout, causal, scale=scale, training=training), None


@op(method=False, shape=rules.signature("q p g d -> q f(p+g) d"))
def flash_attn_varlen_qkvpacked(
    qkv: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    scale: float,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    varlen_padded: bool = True,
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, None]:
    """`flash_attn_unpadded` on one packed tensor. With `varlen_padded`, each sample takes `max_seqlen_*` rows."""
    seed = fixed_seed_offset if dropout and training else None
    _refuse("flash_attn_varlen_qkvpacked", return_softmax=return_softmax, fixed_seed_offset=seed)
    queries = _spans(cu_seqlens_q, stride=max_seqlen_q if varlen_padded else None)
    keys = _spans(cu_seqlens_k, stride=max_seqlen_k if varlen_padded else None)
    return _each_sample(_unpacked(qkv), queries, keys, dropout, causal, scale=scale, training=training), None


@op(method=False, shape=rules.signature("q h d, k g d, k g e -> q h e, h q"))
def flash_attention_v3_varlen(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    seqused_q: Tensor | None = None,
    seqused_k: Tensor | None = None,
    softmax_scale: float | None = None,
    causal: bool = False,
    qv: Tensor | None = None,
    q_descale: Tensor | None = None,
    k_descale: Tensor | None = None,
    v_descale: Tensor | None = None,
    window_size: Sequence[int] = (-1, -1),
    softcap: float = 0.0,
    num_splits: int = 1,
    pack_gqa: Any = None,
    sm_margin: int = 0,
) -> tuple[Tensor, Tensor]:
    """`flash_attn_unpadded` with a sliding window. Also gives the log-sum-exp of the scores, [heads, total length]."""
    scalings = {"q_descale": q_descale, "k_descale": k_descale, "v_descale": v_descale}
    _refuse("flash_attention_v3_varlen", qv=qv, softcap=softcap != 0, **scalings)
    queries, keys = _spans(cu_seqlens_q, seqused_q), _spans(cu_seqlens_k, seqused_k)
    before, after = (None if size < 0 else size for size in window_size)
    out = _each_sample((query, key, value), queries, keys, 0.0, causal, (before, after), scale=softmax_scale)
    totals = query.new_zeros(query.shape[1::-1], dtype=torch.float32)
    for rows, columns in zip(queries, keys):
        q, k = heads_first(query[None, rows], key[None, columns])
        totals[:, rows] = _log_sum_exp(q, k, _band(q, k, before, 0 if causal else after), softmax_scale)[0]
    return out, totals


def _log_sum_exp(query: Tensor, key: Tensor, mask: Tensor | None, scale: float | None) -> Tensor:
    return scores_of(query.detach().float(), key.detach().float(), mask, scale).logsumexp(-1)


def _outside_ranges(bounds: Tensor, queries: int, causal: bool) -> Tensor:
    """Allows what FlashMask's ranges of rows, [batch, heads, keys, 1, 2 or 4], leave unmasked in each column."""
    row = torch.arange(queries, device=bounds.device)[:, None]
    is_past = [row >= bound.unsqueeze(2) for bound in bounds.unbind(-1)]
    match causal, is_past:
        case True, [start]:
            return ~start
        case (True, [start, end]):
            return ~start | end
        case (False, [lower_start, upper_end]):
            return ~lower_start & upper_end
        case False, [lower_start, lower_end, upper_start, upper_end]:
            return (~lower_start | lower_end) & (~upper_start | upper_end)
    raise ValueError(f"With {causal=}, startend_row_indices cannot be {describe(bounds)}")


@op(method=False, shape=rules.signature("b q h d, b k g d, b k g e -> b q h e, b h q"))
def flashmask_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    startend_row_indices: Tensor | None = None,
    *,
    dropout: float = 0.0,
    causal: bool = False,
    window_size: int | Sequence[int] | None = None,
    return_softmax_lse: bool = False,
    return_seed_offset: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
    block_mask: Tensor | None = None,
) -> Tensor | list[Tensor]:
    """Attention on [batch, length, heads, size], in which each key is hidden from some ranges of queries."""
    seed = fixed_seed_offset if dropout and training else None
    _refuse("flashmask_attention", return_seed_offset=return_seed_offset, fixed_seed_offset=seed)
    if window_size is not None and startend_row_indices is not None:
        raise ValueError("window_size and startend_row_indices cannot both be given")
    query, key, value = heads_first(query, key, value)
    window: Any = [window_size] * 2 if window_size is None or isinstance(window_size, int) else window_size
    allowed = _band(query, key, window[0], 0 if causal else window[1])
    if startend_row_indices is not None:
        allowed = allowed & repeated_heads(_outside_ranges(startend_row_indices, len(allowed), causal), query.shape[1])
    if block_mask is not None:
        blocks = repeated_heads(block_mask != 0, query.shape[1]).repeat_interleave(_BLOCK, 2)
        allowed = allowed & blocks.repeat_interleave(_BLOCK, 3)[:, :, : query.shape[2], : key.shape[2]]
    out = attend.kernel(query, key, value, allowed, dropout, training, scale=softmax_scale)[0].transpose(1, 2)
    return [out, _log_sum_exp(query, key, allowed, softmax_scale)] if return_softmax_lse else out


@op(method=False, grad=False, shape=rules.signature("b _ h d, b k _ d -> b h 1 k"))
def calc_reduced_attention_scores(query: Tensor, key: Tensor, softmax_lse: Tensor) -> Tensor:
    """The attention that each key gets from all queries together, as [batch, heads, 1, keys]."""
    query, key = heads_first(query.float(), key.float())
    return (scores_of(query, key, None, None) - softmax_lse[:, :, : query.shape[2], None]).exp().sum(2, keepdim=True)


@op(method=False, grad=False, shape=rules.same)
def get_triangle_upper_mask(x: Tensor) -> Tensor:
    """A causal mask to add to the scores `x`."""
    return torch.full_like(x, -1e4).triu(1)
