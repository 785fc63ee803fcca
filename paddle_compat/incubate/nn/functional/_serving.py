"""The kernels of Paddle's own serving and mixture-of-experts code for large models."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn

import torch
from torch import Tensor

from ...._core import errors
from ...._dispatch import op
from ...._ops import rules
from ...._ops.sequence.attention import attend
from ....utils._refusal import refusing

__all__ = [
    "block_multihead_attention", "build_src_rank_and_local_expert_id", "cal_aux_loss", "expand_modality_expert_id",
    "int_bincount", "masked_multihead_attention", "moe_combine", "moe_gate_dispatch",
    "moe_gate_dispatch_partial_nosoftmaxtopk", "moe_gate_dispatch_permute",
    "variable_length_memory_efficient_attention",
]  # fmt: skip


@op(method=False, shape=rules.signature("b h q d, b g k d, b g k e -> b h q e"))
def variable_length_memory_efficient_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    seq_lens: Tensor,
    kv_seq_lens: Tensor,
    mask: Tensor | None = None,
    scale: float | None = None,
    causal: bool = False,
    pre_cache_length: int = 0,
) -> Tensor:
    """Attention on [batch, heads, length, size], where each sample has its own lengths. Queries past them give 0."""
    if pre_cache_length:
        raise errors.unimplemented("variable_length_memory_efficient_attention does not support pre_cache_length.")
    rows = torch.arange(query.shape[2], device=query.device)[:, None]
    columns = torch.arange(key.shape[2], device=query.device)
    allowed = (rows < seq_lens.view(-1, 1, 1, 1)) & (columns < kv_seq_lens.view(-1, 1, 1, 1))
    if causal:
        allowed = allowed & (columns <= rows)
    if mask is not None:  # It may have been made for the longest input that a server takes.
        allowed = torch.where(allowed, mask[..., : len(rows), : len(columns)], -torch.inf)
    return attend.kernel(query, key, value, allowed, scale=scale)[0]


@op(method=False, grad=False, shape=rules.signature("... -> f()"))
def int_bincount(x: Tensor, low: int, high: int, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """How often each whole number from `low` up to but not including `high` occurs."""
    inside = ((x >= low) & (x < high)).flatten().to(dtype or x.dtype)
    return inside.new_zeros(high - low).index_add(0, (x.flatten() - low).clamp(0, high - low - 1), inside)


@op(method=False, shape=rules.signature("_ d, n k, n k -> n d"))
def moe_combine(x: Tensor, combine_weights: Tensor, scatter_index: Tensor, name: str | None = None) -> Tensor:
    """For each token, the weighted sum of the rows of `x` that its experts wrote. The last two are [tokens, k]."""
    return (x[scatter_index] * combine_weights[..., None]).sum(1)


def _gpu_kernel(name: str) -> Callable[..., NoReturn]:
    return refusing(
        f"paddle.incubate.nn.functional.{name}",
        "it exists only as one of Paddle's own GPU kernels",
        "Turn off the model's fused or inference-model option, so that it uses ordinary ops.",
    )


block_multihead_attention = _gpu_kernel("block_multihead_attention")
build_src_rank_and_local_expert_id = _gpu_kernel("build_src_rank_and_local_expert_id")
cal_aux_loss = _gpu_kernel("cal_aux_loss")
expand_modality_expert_id = _gpu_kernel("expand_modality_expert_id")
masked_multihead_attention = _gpu_kernel("masked_multihead_attention")
moe_gate_dispatch = _gpu_kernel("moe_gate_dispatch")
moe_gate_dispatch_partial_nosoftmaxtopk = _gpu_kernel("moe_gate_dispatch_partial_nosoftmaxtopk")
moe_gate_dispatch_permute = _gpu_kernel("moe_gate_dispatch_permute")
