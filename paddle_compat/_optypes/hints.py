"""Attributes that an op type need not take."""

from __future__ import annotations

from typing import Any

# These pick a kernel, carry bookkeeping or note ranges for a later quantization, and change no result.
HINTS = frozenset(
    """use_mkldnn use_onednn use_cudnn mkldnn_data_type onednn_data_type force_cpu place place_type workspace_size_MB
    exhaustive_search search_times use_addto use_quantizer force_fp32_output im2col_step infer_flags in_dtype
    op_role op_role_var op_namescope op_callstack op_device struct_name stop_gradient persistable origin_id chunk_id
    is_test seed fix_seed numeric_stable_mode data_format x_data_format y_data_format
    sparse is_sparse is_distributed remote_prefetch grad_inplace epmap height_sections table_names trainer_id slot
    entry entry_config table_class fuse_alpha fuse_beta fuse_brelu_threshold
    with_quant_attr skip_quant quantization_type bit_length activation_bits weight_bits out_threshold
    Scale_in Scale_in_eltwise Scale_out Scale_weights Scale_x Scale_y scale_x scale_y scale_out""".split()
)
# Passes set these when they merge ops. They are accepted only while they ask for nothing.
_NEUTRAL: dict[str, Any] = {"head_number": 1, "padding_weights": False}


def changes_nothing(name: str, value: Any) -> bool:
    """Whether an op can be run without regard to this attribute."""
    if name in HINTS or (name.endswith("_threshold") and name.partition("_")[0][-1].isdigit()):
        return True
    return not value if name.startswith(("fuse_", "fused_")) else name in _NEUTRAL and value == _NEUTRAL[name]
