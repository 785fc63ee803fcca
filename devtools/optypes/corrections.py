"""What real Paddle does not declare about its op types. `generate` writes it into the schema's rows."""

from __future__ import annotations

# Pairs of a ProgramDesc type and a PIR type that op_compat.yaml lacks, or spells incompletely, with the names that
# differ by more than case and underscores. A type's first pair is the one that it is read by.
PAIRS: list[tuple[str, str, dict[str, str]]] = [
    ("assign_value", "assign_value", {}),
    ("assign_value", "assign_value_", {}),
    ("bicubic_interp", "bicubic_interp", {"data_layout": "data_format", "Scale": "scale_tensor"}),
    ("bilinear_interp", "bilinear_interp", {"data_layout": "data_format", "Scale": "scale_tensor"}),
    ("linear_interp", "linear_interp", {"data_layout": "data_format", "Scale": "scale_tensor"}),
    ("nearest_interp", "nearest_interp", {"data_layout": "data_format", "Scale": "scale_tensor"}),
    ("trilinear_interp", "trilinear_interp", {"data_layout": "data_format", "Scale": "scale_tensor"}),
    ("cast", "cast", {"out_dtype": "dtype"}),
    ("expand", "tile", dict.fromkeys(["expand_times", "ExpandTimes", "expand_times_tensor"], "repeat_times")),
    ("fill_constant", "full", {"ShapeTensor": "shape", "ShapeTensorList": "shape", "ValueTensor": "value"}),
    ("fill_constant", "full_with_tensor", {"ShapeTensor": "shape", "ShapeTensorList": "shape", "ValueTensor": "value"}),
    ("fill_zeros_like", "full_like", {}),
    ("fill_zeros_like2", "full_like", {}),
    ("flip", "flip", {"dims": "axis"}),
    ("increment", "increment", {"step": "value"}),
    ("lod_array_length", "array_length", {}),
    ("lookup_table", "lookup_table", {}),
    ("matmul", "matmul", {}),
    ("one_hot_v2", "one_hot", {"depth": "num_classes", "depth_tensor": "num_classes"}),
    ("read_from_array", "array_read", {"X": "array"}),
    ("reshape", "reshape", {"Shape": "shape", "ShapeTensor": "shape"}),
    ("reverse", "flip", {}),
    ("roll", "roll", {"dims": "axis"}),
    ("set_value", "set_value", {"Input": "x"}),
    ("set_value", "set_value_with_tensor", {"Input": "x", "ValueTensor": "values"}),
    ("shape", "shape", {}),
    ("shape", "shape64", {}),
    ("split", "split", {}),
    ("split", "split_with_num", {"AxisTensor": "axis"}),
    ("squeeze", "squeeze", {"axes": "axis"}),
    ("sync_batch_norm", "sync_batch_norm_", {"data_layout": "data_format", "Y": "out"}),
    ("tdm_sampler", "tdm_sampler", {"layer_offset_lod": "layer_offset"}),
    ("top_k", "topk", {"K": "k"}),
    ("trace", "trace", {"dim1": "axis1", "dim2": "axis2"}),
    ("transpose", "transpose", {"axis": "perm"}),
    ("tril_triu", "tril", {}),
    ("tril_triu", "triu", {}),
    ("unsqueeze", "unsqueeze", {"axes": "axis", "AxesTensor": "axis", "AxesTensorList": "axis"}),
    ("write_to_array", "array_write_", {}),
]
# These share a name with a PIR type, and mean something else.
NAMESAKES = frozenset(
    """diag expand_as fetch fetch_v2 feed fill flatten generate_proposals isfinite isinf isnan one_hot rms_norm
    write_to_array""".split()
)
# Saved models hold these, and a CPU build does not declare them. Each has the fields of the other type.
ONLY_IN_GPU_BUILDS = {"sync_batch_norm": "batch_norm"}
# A slot of one tensor overrides the slot with a list of them, except in these.
LIST_OVERRIDES_TENSOR = frozenset("crop_tensor reshape reshape2 strided_slice unsqueeze unsqueeze2".split())

# Paddle's own machinery puts these on every op.
BOOKKEEPING = frozenset("op_role op_role_var op_namescope op_callstack op_device with_quant_attr".split())
# Paddle 2 marks the attributes that only choose or tune a kernel. Paddle 1.8 has them without the mark.
HINTS = frozenset(
    """use_mkldnn use_cudnn use_quantizer mkldnn_data_type workspace_size_MB exhaustive_search force_fp32_output
    force_cpu place_type x_data_format y_data_format remote_prefetch epmap height_sections table_names trainer_id
    Scale_in Scale_in_eltwise Scale_out Scale_weights Scale_x Scale_y scale_x scale_y scale_out in_dtype use_calc_stream
    @ALL_KERNELS_MUST_COMPUTE_RUNTIME_SHAPE@""".split()
)
# These have the mark in some type, and change its result all the same.
NOT_HINTS = r"fuse.*|seed|fix_seed|round_type|moving_rate|padding_weights|custom_neg_classes|rng_name"

# Why an op type need not work, with a pattern for the names of such types.
REFUSALS = {
    "for other vendors' hardware": r""".*_xpu|xpu_.*|.*_onednn|onednn_.*|.*_engine|c_gen_(bkcl|xccl|nccl)_id|gen_nccl_id
        |(alloc|clear|get)_float_status|npu_identity|(de|re)?quantize|multi_gru|fused_(conv[23]d|conv2d_transpose
        |conv2d_bias|elementwise_(add|sub|mul|div)|matmul|softplus|transpose)|conv2d_transpose_bias|transfer_layout
        |resnet_basic_block""",
    "for the parameter server": r"""(pull|push)_.*|(.*_)?listen_and_serv|send|recv|recv_save|send_and_recv
        |(send|fetch)_barrier|prefetch|checkpoint_notify|distributed_(lookup_table|push_sparse)|lookup_sparse_table
        |(split|merge)_ids|split_byref|split_selected_rows|ref_by_trainer_id|fake_init""",
    "for Paddle's own executor": r""".*_p|memcpy.*|share_buffer|share_var|delete_var|depend|nop|coalesce_tensor
        |check_memory_continue|copy_cross_scope|shadow_feed.*|run_program|pylayer|get_places|rnn_memory_helper
        |create_.*_reader|read|(en|de)queue|queue_generator|c_comm_init.*|comm_init_all|c_wait_.*|(c_)?sync_.*_stream
        |transfer_dtype|(en|dis)able_check_model_nan_inf|accuracy_check|ap_.*|cudnn_.*_engine|shape_broadcast
        |py_func""",
}
NO_KERNEL = "Paddle has no CPU kernel for it"
# Paddle runs these without a kernel, or through one of another name.
NEEDS_NO_KERNEL = r""".*array.*|.*lod.*|while|if|conditional_block.*|recurrent|select_(in|out)put|feed|fetch.*|data
    |print|assert|shrink_rnn_memory|max_sequence_len|beam_search.*|(load|save)(_combine)?|shadow_output
    |assign_out_|sparse_.*|(ones|zeros)(_like)?|full_|copy_to|trans_layout"""
# These have no CPU kernel, but the function that calls each documents its formula.
DOCUMENTED = r"""flash_attn(_qkvpacked|_unpadded|_varlen_qkvpacked)?|flashmask_attention|rms_norm
    |(.*_)?memory_efficient_attention
    |fused_(attention|feedforward|bias_act|bias_dropout_residual_layer_norm|dropout_add|gemm_epilogue
    |rotary_position_embedding|multi_transformer_?|batch_norm_act|bn_add_activation|dot_product_attention)
    |(max|min)_with_index|sync_batch_norm_?|top_p_sampling|weight_(dequantize|only_linear)|llm_int8_linear"""
# Their CPU kernels only raise an error.
RAISES_ON_CPU = r"""c_(concat|split|identity|softmax_with_.*)|global_(gather|scatter)|partial_(allgather|recv|send)
    |(recv|send)_v2|p_(recv|send)(_array)?|bilateral_slice|correlation|rank_attention|fused_seqpool_cvm|unzip
    |distributed_fused_lamb(_init)?"""
