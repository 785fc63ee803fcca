"""Which ops run in half precision and which in float32. Lists hold Paddle's op names, not those of functions."""

from __future__ import annotations

import functools
import json
from pathlib import Path

from .._core import era

_WHITE = frozenset(
    """conv2d einsum flash_attn fused_gemm_epilogue fused_rotary_position_embedding linear_v2 matmul matmul_v2
    max_pool2d_with_index mul""".split()
)
_WHITE_IN_FLOAT16 = frozenset(
    """fake_quantize_dequantize_abs_max fake_quantize_dequantize_moving_average_abs_max fused_attention
    fused_feedforward""".split()
)
_BLACK = frozenset(
    """bicubic_interp_v2 bilinear_interp_v2 linear_interp_v2 lookup_table lookup_table_v2 nearest_interp_v2 scatter
    trilinear_interp_v2""".split()
)
_BLACK_IN_O1 = frozenset(
    """acos asin atanh c_softmax_with_cross_entropy c_softmax_with_multi_label_cross_entropy cosh cross_entropy
    cross_entropy2 cumprod cumsum dist erfinv exp expm1 frobenius_norm group_norm hsigmoid_loss huber_loss layer_norm
    log log10 log2 log_loss log_softmax margin_cross_entropy mean nll_loss pnorm pow reciprocal reduce_mean reduce_prod
    reduce_sum renorm rsqrt sigmoid_cross_entropy_with_logits sinh softmax softmax_with_cross_entropy softmin softplus
    square tan tanh_shrink triplet_margin_loss""".split()
)

# `python -m devtools.amp --write` learns this from real Paddle.
TABLE = Path(__file__).with_name("op_types.json")
# What that cannot learn: a CPU build has other ops for these, or none, or they are not public.
_OP_TYPES = {
    "attend": "matmul_v2",
    "linear": "matmul_v2" if era.LINEAR_ADDS_BIAS_APART else "linear_v2",
    **dict.fromkeys(["flash_attention", "flash_attn_qkvpacked", "scaled_dot_product_attention"], "flash_attn"),
}


@functools.cache
def _table() -> dict[str, dict[str, str]]:
    return json.loads(TABLE.read_text("utf-8"))


@functools.cache
def op_types_of(function: str) -> list[str]:
    """The op types that Paddle runs for one of our functions, in order."""
    return (_OP_TYPES.get(function) or _table()["op_types"].get(function, function)).split()


def without_kernel(dtype: str) -> frozenset[str]:
    """The op types that stay in float32 whatever the lists say, because Paddle's GPU kernels do not take the dtype."""
    return frozenset(_table()["without_kernel"][dtype].split())


def white_list() -> dict[str, dict[str, set[str]]]:
    """The ops that run in half precision, by dtype and level."""
    lists = {"float16": _WHITE | _WHITE_IN_FLOAT16, "bfloat16": _WHITE}
    return {dtype: {level: set(ops) for level in ("OD", "O1", "O2")} for dtype, ops in lists.items()}


def black_list() -> dict[str, dict[str, set[str]]]:
    """The ops that run in float32, by dtype and level."""
    return {
        dtype: {"OD": set(), "O1": set(_BLACK | _BLACK_IN_O1), "O2": set(_BLACK)} for dtype in ("float16", "bfloat16")
    }
