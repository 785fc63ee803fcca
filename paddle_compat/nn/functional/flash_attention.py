"""The FlashAttention functions, which run here on any device and dtype."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from ..._ops.sequence.attention import scaled_dot_product_attention
from ..._ops.sequence.flash import (
    calc_reduced_attention_scores,
    flash_attention,
    flash_attention_v3_varlen,
    flash_attn_qkvpacked,
    flash_attn_unpadded,
    flash_attn_varlen_qkvpacked,
    flashmask_attention,
    get_triangle_upper_mask,
)
from ..attention import SDPBackend, sdpa_kernel

__all__ = [
    "SDPBackend",
    "calc_reduced_attention_scores",
    "flash_attention",
    "flash_attention_v3_varlen",
    "flash_attn_qkvpacked",
    "flash_attn_unpadded",
    "flash_attn_varlen_func",
    "flash_attn_varlen_qkvpacked",
    "flashmask_attention",
    "get_triangle_upper_mask",
    "scaled_dot_product_attention",
    "sdp_kernel",
    "sdpa_kernel",
]

flash_attn_varlen_func = flash_attention_v3_varlen


@contextlib.contextmanager
def sdp_kernel(
    enable_math: bool = False, enable_flash: bool = True, enable_mem_efficient: bool = True
) -> Iterator[None]:
    """A hint at which kernels to use. All give the same result, so torch is left to pick the fastest."""
    yield


def _select_sdp(head_dim: int) -> str:
    return "math"  # Packages ask which kernel Paddle would pick. This one has no limit on the head's size.
