"""The op types behind `paddle.incubate`, `paddle.text` and the image files of `paddle.vision`."""

from __future__ import annotations

from ... import incubate, text
from ..._core import errors
from ..._optypes import PIR
from ..._optypes.calls import Call, Scalar, Tensor, call
from ...amp import debugging
from ...incubate.nn import functional as fused
from ...vision import ops as vision

PIR.same(text, "viterbi_decode", results=2)
PIR.same(vision, "decode_jpeg")
PIR.same(fused, "fused_rotary_position_embedding", results=3)


def _mode(implementation: str) -> str:
    return implementation.replace("downgrade", "downscale")


@PIR.kernel(ignores="stack_height_limit")
def check_numerics(tensor: Tensor, op_type: str, var_name: str, check_nan_inf_level: int) -> Call:
    pending = call(debugging.check_numerics, tensor, op_type, var_name, debugging.DebugMode(check_nan_inf_level))
    pending.has_effects = True
    return pending


@PIR.kernel()
def read_file(filename: str) -> Call:
    return call(vision.read_file, filename)


@PIR.kernel()
def graph_khop_sampler(
    row: Tensor, colptr: Tensor, x: Tensor, eids: Tensor | None, sample_sizes: list[int], return_eids: bool
) -> tuple[Tensor | None, ...]:
    return (*incubate.graph_khop_sampler(row, colptr, x, sample_sizes, eids, return_eids), None)[:5]


@PIR.kernel(ignores="compute_dtype quant_round_type quant_max_bound quant_min_bound")
def fused_bias_act(x: Tensor, bias: Tensor | None, act_method: str) -> Call:
    return call(fused.fused_bias_act, x, bias, act_method=act_method)


@PIR.kernel("out")
def fused_dropout_add(x: Tensor, y: Tensor, p: Scalar, is_test: bool, mode: str) -> Call:
    return call(fused.fused_dropout_add, x, y, p, training=not is_test, mode=_mode(mode))


@PIR.kernel(ignores="dropout_fix_seed dropout_seed")
def fused_bias_dropout_residual_layer_norm(
    x: Tensor,
    residual: Tensor,
    bias: Tensor | None,
    ln_scale: Tensor | None,
    ln_bias: Tensor | None,
    dropout_rate: float,
    is_test: bool,
    dropout_implementation: str,
    ln_epsilon: float,
) -> Call:
    how = {"training": not is_test, "mode": _mode(dropout_implementation)}
    function = fused.fused_bias_dropout_residual_layer_norm
    return call(function, x, residual, bias, ln_scale, ln_bias, dropout_rate, ln_epsilon, **how)


PIR.same(fused, "fused_bias_residual_layernorm=fused_layer_norm", results=4)
PIR.same(fused, "fused_rms_norm_quant=fused_rms_norm", results=3)
PIR.same(fused, "variable_length_memory_efficient_attention")


@PIR.kernel("out", ignores="dropout1_fix_seed dropout2_fix_seed dropout1_seed_val dropout2_seed_val")
def fused_feedforward(
    x: Tensor,
    linear1_weight: Tensor,
    linear1_bias: Tensor | None,
    linear2_weight: Tensor,
    linear2_bias: Tensor | None,
    ln1_scale: Tensor | None,
    ln1_bias: Tensor | None,
    ln2_scale: Tensor | None,
    ln2_bias: Tensor | None,
    pre_layer_norm: bool,
    ln1_epsilon: float,
    ln2_epsilon: float,
    act_method: str,
    dropout1_prob: float,
    dropout2_prob: float,
    dropout1_implementation: str,
    dropout2_implementation: str,
    is_test: bool,
    add_residual: bool,
    ring_id: int,
) -> Call:
    weights = (linear1_weight, linear2_weight, linear1_bias, linear2_bias, ln1_scale, ln1_bias, ln2_scale, ln2_bias)
    settings = (dropout1_prob, dropout2_prob, act_method, ln1_epsilon, ln2_epsilon, pre_layer_norm)
    mode = _one_mode("fused_feedforward", dropout1_implementation, dropout2_implementation)
    how = {"training": not is_test, "mode": mode, "ring_id": ring_id, "add_residual": add_residual}
    return call(fused.fused_feedforward, x, *weights, *settings, **how)


def _one_mode(op_type: str, first: str, second: str) -> str:
    if first != second:
        raise errors.unimplemented(f"The op type {op_type} takes one implementation for both dropouts here.")
    return _mode(first)


@PIR.kernel("out", ignores="attn_dropout_fix_seed attn_dropout_seed dropout_fix_seed dropout_seed")
def fused_attention(
    x: Tensor,
    ln_scale: Tensor | None,
    ln_bias: Tensor | None,
    qkv_weight: Tensor,
    qkv_bias: Tensor | None,
    src_mask: Tensor | None,
    out_linear_weight: Tensor,
    out_linear_bias: Tensor | None,
    ln_scale_2: Tensor | None,
    ln_bias_2: Tensor | None,
    num_heads: int,
    transpose_qkv_wb: bool,
    pre_layer_norm: bool,
    epsilon: float,
    attn_dropout_rate: float,
    is_test: bool,
    attn_dropout_implementation: str,
    dropout_rate: float,
    dropout_implementation: str,
    ln_epsilon: float,
    add_residual: bool,
    ring_id: int,
) -> Call:
    norms = (pre_layer_norm, ln_scale, ln_bias, ln_scale_2, ln_bias_2, epsilon)
    rest = (qkv_bias, out_linear_bias, None, src_mask, dropout_rate, attn_dropout_rate, ln_epsilon)
    mode = _one_mode("fused_attention", attn_dropout_implementation, dropout_implementation)
    how = {"training": not is_test, "mode": mode, "ring_id": ring_id, "add_residual": add_residual}
    heads = {"num_heads": num_heads, "transpose_qkv_wb": transpose_qkv_wb}
    return call(fused.fused_multi_head_attention, x, qkv_weight, out_linear_weight, *norms, *rest, **how, **heads)
