"""Which ops run in half precision and which in float32. Lists hold Paddle's op names, not those of functions."""

from __future__ import annotations

from collections.abc import Iterable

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

# The functions here that do the work of each op, beside the function of the same name.
_FUNCTIONS = {
    "matmul_v2": "matmul mm inner outer tensordot",
    "linear_v2": "linear",
    "conv2d": "conv1d",
    "conv2d_transpose": "conv1d_transpose",
    "flash_attn": "flash_attention scaled_dot_product_attention",
    "pool2d": "avg_pool1d avg_pool2d max_pool1d max_pool2d adaptive_avg_pool1d adaptive_avg_pool2d",
    "pool3d": "avg_pool3d max_pool3d adaptive_avg_pool3d",
    "max_pool2d_with_index": "adaptive_max_pool1d adaptive_max_pool2d",
    "lookup_table_v2": "embedding",
    "bilinear_interp_v2": "interpolate upsample",
    "reduce_sum": "sum nansum",
    "reduce_mean": "mean nanmean var std",
    "reduce_prod": "prod",
    "reduce_max": "max",
    "reduce_min": "min",
    "pnorm": "norm vector_norm normalize pairwise_distance",
    "frobenius_norm": "matrix_norm",
    "tanh_shrink": "tanhshrink",
    "hard_swish": "hardswish",
    "hard_sigmoid": "hardsigmoid",
    "elementwise_add": "add",
    "elementwise_sub": "subtract",
    "elementwise_mul": "multiply",
    "elementwise_div": "divide",
    "elementwise_max": "maximum",
    "elementwise_min": "minimum",
    "elementwise_pow": "pow",
    "reshape2": "reshape",
    "transpose2": "transpose",
    "flatten_contiguous_range": "flatten",
    "grid_sampler": "grid_sample",
    "sync_batch_norm": "batch_norm",
    "huber_loss": "smooth_l1_loss",
    "softmax_with_cross_entropy": "cross_entropy",
    "sigmoid_cross_entropy_with_logits": "binary_cross_entropy_with_logits sigmoid_focal_loss",
}
# Paddle builds these from several ops, and the last is a reduction or square of this name.
_FUNCTIONS["square"] = "square_error_cost cosine_similarity"
_FUNCTIONS["mean"] = """mse_loss l1_loss kl_div binary_cross_entropy dice_loss npair_loss margin_ranking_loss ctc_loss
    hinge_embedding_loss cosine_embedding_loss soft_margin_loss multi_label_soft_margin_loss multi_margin_loss
    poisson_nll_loss gaussian_nll_loss triplet_margin_with_distance_loss"""


def functions_of(ops: Iterable[str]) -> frozenset[str]:
    """The names of the functions that these ops stand for."""
    return frozenset(name for op in ops for name in (op, *_FUNCTIONS.get(op, "").split()))


def white_list() -> dict[str, dict[str, set[str]]]:
    """The ops that run in half precision, by dtype and level."""
    lists = {"float16": _WHITE | _WHITE_IN_FLOAT16, "bfloat16": _WHITE}
    return {dtype: {level: set(ops) for level in ("OD", "O1", "O2")} for dtype, ops in lists.items()}


def black_list() -> dict[str, dict[str, set[str]]]:
    """The ops that run in float32, by dtype and level."""
    return {
        dtype: {"OD": set(), "O1": set(_BLACK | _BLACK_IN_O1), "O2": set(_BLACK)} for dtype in ("float16", "bfloat16")
    }
