"""Paddle's deep module paths. Each is a module that shows the names of the public modules listed beside it."""

from __future__ import annotations


def _under(package: str, modules: str, *shown: str) -> dict[str, tuple[str, ...]]:
    return {f"{package}.{module}": shown for module in modules.split()}


# Names, below `paddle`, that live in another subpackage, which is imported only when one of them is used.
LAZY_NAMES = {
    **dict.fromkeys(["ParamAttr", "create_parameter", "LazyGuard"], "nn"),
    **dict.fromkeys(
        """get_default_device set_default_device get_device_module XPUPlace IPUPlace CustomPlace XPUPinnedPlace
        is_compiled_with_xpu is_compiled_with_rocm is_compiled_with_cinn is_compiled_with_ipu get_cudnn_version
        get_device set_device is_compiled_with_custom_device is_compiled_with_distribute""".split(),
        "device",
    ),
    **dict.fromkeys(["save", "load", "async_save", "clear_async_save_task_queue"], "framework"),
    **dict.fromkeys(["Event", "Stream", "device_guard"], "device"),
    **dict.fromkeys(["bartlett_window", "blackman_window", "hamming_window"], "audio.functional"),
    **dict.fromkeys(["hann_window", "kaiser_window"], "audio.functional"),
    **dict.fromkeys(["to_torch", "from_torch", "load_paddle_weights"], "interop"),
    **{
        f"tensor.{name}": "linalg"
        for name in """cholesky_inverse cholesky_solve cond corrcoef cov eig eigh eigvals householder_product lstsq lu
        lu_solve lu_unpack matrix_power multi_dot ormqr pca_lowrank pinv qr slogdet solve svd svd_lowrank
        svdvals""".split()
    },
    **dict.fromkeys(["tensor.stft", "tensor.istft"], "signal"),
    "tensor.create_parameter": "nn",
    "framework.LayerHelper": "base.layer_helper",
    **{
        f"framework.{name}": "base.framework"
        for name in """_current_expected_place _current_expected_place_ _dygraph_tracer _get_paddle_place
        _no_check_dy2st_diff _set_expected_place convert_np_dtype_to_dtype_ dygraph_not_support dygraph_only
        in_dygraph_mode _non_static_mode in_dynamic_or_pir_mode in_pir_mode is_belong_to_optimizer is_parameter
        is_persistable switch_main_program switch_startup_program use_pir_api EagerParamBase""".split()
    },
    "DataParallel": "distributed",
    "distributed.ShardedWeight": "distributed._sharded_internals",
    "distributed.fleet.meta_parallel.NoPipelineParallel": "distributed._sharded_internals",
    "distributed.fleet.meta_parallel.build_spec_layer": "distributed._sharded_internals",
    "distributed.in_auto_parallel_align_mode": "_internals",
    **{f"base.core.{name}": "_internals" for name in ("DeviceType", "get_fetch_variable", "set_feed_variable")},
    "base.core.size_of_dtype": "_internals",
    **dict.fromkeys(["base.executor._as_lodtensor", "fluid.executor._as_lodtensor"], "_internals"),
    "jit.dy2static.utils._compatible_non_tensor_spec": "jit._static_function",
    "IrGuard": "pir_utils",
    "tensor.creation.create_global_var": "static",
    **dict.fromkeys(["static.Operator", "static.Parameter"], "base.framework"),
    "framework.to_variable": "base.dygraph",
    "base.InMemoryDataset": "base.dataset",
    "paddle": "_internals",
    "base.core.Property": "_formats.properties",
    **dict.fromkeys(["jit.dy2static.Call", "jit.dy2static.convert_to_static"], "testing.translator"),
    **{
        f"jit.dy2static.utils.{name}": "testing.translator"
        for name in ("Dygraph2StaticException", "FunctionNameLivenessAnalysis", "is_dygraph_api")
    },
    "fluid.dygraph.dygraph_to_static.convert_function_with_cache": "testing.translator",
    **{
        f"base.core.{name}": "inference._old_api"
        for name in """AnalysisConfig AnalysisPredictor NativeConfig PaddleBuf PaddleDType PaddlePredictor PaddleTensor
        ZeroCopyTensor create_paddle_predictor""".split()
    },
    **dict.fromkeys(["base.framework.IrGraph", "framework.IrGraph", "base.core.Graph"], "quantization._graph_passes"),
    **dict.fromkeys(["base.framework._create_tensor", "base.framework._varbase_creator"], "_internals"),
    **dict.fromkeys(["base.DatasetFactory", "fluid.DatasetFactory"], "base.dataset"),
    **dict.fromkeys(["fluid.DistributeTranspiler", "fluid.DistributeTranspilerConfig"], "fluid._clusters"),
    # Paddle's modules pass on what they import, and scripts take it from there.
    **dict.fromkeys(["fluid.layers.core", "fluid.dygraph.core", "fluid.dygraph.framework"], "fluid"),
    "fluid.optimizer.LearningRateDecay": "fluid._schedules",
    "utils.Ploter": "utils.plot",
    # What only the releases from 2.0 to 2.5 had under these names.
    **{
        f"{owner}{name}": "device"
        for owner in ("", "base.", "base.core.", "base.framework.", "fluid.")
        for name in ("is_compiled_with_npu", "is_compiled_with_mlu", "NPUPlace", "MLUPlace")
    },
    **dict.fromkeys(["device.ParallelEnv", "framework.DataParallel"], "distributed"),
    **dict.fromkeys(["framework.create_parameter", "fluid.dygraph.Flatten"], "nn"),
    **dict.fromkeys(["framework.set_grad_enabled", "framework.is_grad_enabled"], "autograd"),
    **dict.fromkeys(["nn.weight_norm", "nn.remove_weight_norm"], "nn.utils"),
    **dict.fromkeys(["nn.diag_embed", "fluid.layers.unbind"], "tensor"),
    **dict.fromkeys(["static.nn.crf_decoding", "static.nn.multi_box_head", "static.nn.StaticRNN"], "fluid.layers"),
    **{f"fluid.dygraph.{name}": "jit" for name in "TranslatedLayer load save not_to_static".split()},
    "static.exponential_decay": "fluid.layers",
    "static.ParallelExecutor": "fluid",
    "jit.TracedLayer": "fluid.dygraph",
    **dict.fromkeys(["Model", "summary", "flops"], "hapi"),
    **dict.fromkeys(["autocast", "is_autocast_enabled", "get_autocast_dtype"], "amp"),
    **dict.fromkeys(["get_autocast_cpu_dtype", "get_autocast_gpu_dtype"], "amp"),
    **dict.fromkeys(["enable_compat", "disable_compat", "use_compat_guard"], "compat"),
    **dict.fromkeys(["conv1d", "conv2d", "conv3d", "group_norm", "layer_norm", "adaptive_avg_pool1d"], "nn.functional"),
}

DEEP_PATHS: dict[str, tuple[str, ...]] = {
    **_under("tensor", "array attribute creation logic ops stat to_string", "tensor"),
    "tensor.manipulation": ("tensor", "_internals"),
    **_under("tensor", "math random search", "tensor", "_internals"),
    "incubate.tensor.manipulation": ("incubate._offload",),
    "batch": ("_ops.members.batching",),
    "utils.profiler": ("fluid.profiler",),
    "fluid.dygraph.io": ("jit",),
    "tensor.linalg": ("linalg", "tensor"),
    "nn.layer": ("nn",),
    **_under("nn.layer", "activation common container distance loss pooling", "nn"),
    "nn.layer.layers": ("nn", "nn._layer.hooks", "_internals"),
    "nn.layer.conv": ("nn", "nn._layers.spatial.conv"),
    "nn.layer.norm": ("nn", "nn._layers.normalization.batch", "nn._layers.normalization.sample"),
    **_under("nn", "loss modules modules.module parameter", "nn"),
    **_under("nn.initializer", "assign bilinear constant dirac initializer kaiming", "nn.initializer"),
    **_under("nn.initializer", "normal orthogonal uniform xavier", "nn.initializer"),
    "nn.initializer.lazy_init": ("nn.initializer", "_internals"),
    **_under("nn.utils", "spectral_norm_hook transform_parameters weight_norm_hook", "nn.utils"),
    **_under("nn.layer", "vision", "nn"),
    **_under("nn.functional", "activation common distance extension input norm", "nn.functional"),
    "nn.functional.loss": ("nn.functional", "_internals"),
    "nn.functional.conv": ("nn.functional", "_internals"),
    **dict.fromkeys(["base.log_helper", "fluid.log_helper"], ("_internals",)),
    **_under("nn.functional", "pooling vision", "nn.functional"),
    **_under("static.nn", "common control_flow loss", "static.nn"),
    "static.nn.sequence_lod": ("static.nn", "nn.functional"),
    **_under("autograd", "autograd backward_mode py_layer functional", "autograd"),
    **_under("incubate.autograd", "functional primapi", "incubate.autograd"),
    **_under(
        "distribution",
        """bernoulli beta binomial categorical cauchy chi2 continuous_bernoulli dirichlet distribution exponential
        exponential_family gamma geometric gumbel independent laplace lkj_cholesky lognormal multinomial
        multivariate_normal normal poisson student_t transformed_distribution uniform""",
        "distribution",
    ),
    **_under("utils", "layers_utils lazy_import install_check", "utils"),
    **_under("utils.cpp_extension", "cpp_extension extension_utils", "utils.cpp_extension"),
    **_under("device", "default_backend gpgpu_backend", "device"),
    **dict.fromkeys(["cuda.amp", "device.amp", "amp.auto_cast", "amp.grad_scaler", "amp.amp_lists"], ("amp",)),
    **_under("optimizer", "optimizer adadelta adagrad adam adamax adamw asgd lamb lbfgs", "optimizer"),
    **_under("optimizer", "momentum nadam radam rmsprop rprop sgd", "optimizer"),
    **_under("incubate.optimizer", "lbfgs line_search_dygraph lookahead modelaverage", "incubate.optimizer"),
    **_under("incubate.optimizer.functional", "bfgs lbfgs", "incubate.optimizer.functional"),
    "io.reader": ("io",),
    "io.dataloader": ("io",),
    **_under("io.dataloader", "batch_sampler collate dataset sampler worker", "io"),
    "io.dataloader.dataloader_iter": ("io", "io._loader"),
    **_under("framework", "io dtype framework", "framework", "_internals"),
    "framework.core": ("base.core", "_internals"),
    "nn.layer.transformer": ("nn", "nn._layers.sequence.transformer"),
    "nn.layer.rnn": ("nn", "nn._layers.sequence.stacked", "nn._layers.sequence.stepping"),
    "nn.decode": ("nn", "nn._layers.sequence.decoding"),
    **_under("nn.quant", "stub qat.conv qat.linear", "nn.quant.qat"),
    **_under("quantization", "base_quanter base_observer qat ptq quantize", "quantization", "quantization._rewriting"),
    "quantization.quanters.abs_max": ("quantization.quanters",),
    **_under("quantization.observers", "abs_max groupwise", "quantization.observers"),
    "nn.functional.sdpa": ("nn.functional",),
    **_under("fluid.dygraph", "nn container checkpoint jit", "fluid.dygraph"),
    "fluid.dygraph.layers": ("fluid.dygraph", "nn._layer.hooks"),
    "fluid.dygraph.parallel_helper": ("distributed._groups", "_internals"),
    **dict.fromkeys(["fluid.dygraph.amp", "fluid.dygraph.amp.auto_cast"], ("amp",)),
    **dict.fromkeys(["base.dygraph_utils", "fluid.dygraph_utils"], ("_internals",)),
    "incubate.jit": ("_internals",),
    **dict.fromkeys(["base.core.ops", "fluid.core.ops"], ("_legacy_C_ops",)),
    "device.framework": ("base.framework",),
    **dict.fromkeys(
        """static.quantization static.quantization.quant_config static.quantization.utils
        fluid.contrib.slim fluid.contrib.slim.quantization fluid.contrib.slim.quantization.quantization_pass""".split(),
        ("quantization._graph_passes", "quantization"),
    ),
    **_under("quantization", "imperative imperative.qat", "quantization"),
    "fluid.dygraph.base": ("fluid.dygraph", "base.dygraph", "_internals"),
    **_under("fluid.dygraph", "learning_rate_scheduler dygraph_to_static", "fluid.dygraph"),
    **_under("fluid", "input lod_tensor parallel_executor", "fluid"),
    **dict.fromkeys(["base.dygraph.base", "framework.base"], ("base.dygraph", "_internals")),
    **dict.fromkeys(["base.unique_name", "fluid.unique_name"], ("utils.unique_name",)),
    "core": ("base.core", "_internals"),
    "hapi.callbacks": ("callbacks",),
    "hapi.progressbar": ("callbacks._bar",),
    "hapi.hub": ("hub",),
    "metric.metrics": ("metric",),
    "profiler.profiler": ("profiler",),
    "audio.features.layers": ("audio.features",),
    **_under("audio.functional", "functional window", "audio.functional"),
    **_under("audio.datasets", "dataset esc50 tess", "audio.datasets"),
    **_under("audio.backends", "backend init_backend wave_backend", "audio.backends"),
    "static.amp.amp_nn": ("static._loss_scaling",),
    **_under("static.amp", "decorator fp16_lists fp16_utils", "static.amp"),
    **_under("fluid.layers", "nn tensor ops loss metric_op control_flow io detection rnn", "fluid.layers"),
    **_under("fluid.layers", "sequence_lod device", "fluid.layers"),
    "fluid.layers.learning_rate_scheduler": ("fluid.layers", "fluid.layers._decay"),
    "fluid.layers.utils": ("utils", "utils._nests"),
    "static.nn.metric": ("static",),
    **_under("sparse", "creation unary binary multiary", "sparse"),
    **_under("sparse.nn", "layer layer.conv layer.norm layer.activation layer.pooling", "sparse.nn"),
    **_under("sparse.nn.functional", "activation conv pooling transformer", "sparse.nn.functional"),
    **_under("geometric", "math reindex sampling message_passing", "geometric"),
    **_under("incubate", "operators tensor tensor.math", "incubate"),
    **_under("incubate.nn", "layer layer.fused_linear layer.fused_dropout_add layer.fused_transformer", "incubate.nn"),
    "distributed.parallel": ("distributed", "distributed._replicas"),
    **dict.fromkeys(["distributed.parallel_helper", "distributed.parallel.parallel_helper"], ("distributed._groups",)),
    "distributed.collective": ("distributed", "distributed._groups", "distributed.fleet.meta_parallel._exchange"),
    "distributed.communication.group": ("distributed", "distributed._groups"),
    "distributed.communication.reduce": ("distributed", "_internals"),
    "distributed.communication.batch_isend_irecv": ("distributed", "distributed._sharded_internals"),
    **_under(
        "distributed",
        """auto_parallel._utils auto_parallel.intermediate auto_parallel.intermediate.parallelize
        auto_parallel.ring_attention fleet.meta_parallel.zero_bubble_utils fsdp fsdp.fully_shard flex_checkpoint
        flex_checkpoint.dcp""",
        "distributed._sharded_internals",
    ),
    **_under(
        "distributed.flex_checkpoint.dcp",
        "load_state_dict metadata save_state_dict sharded_weight utils",
        "distributed.checkpoint",
        "_formats.shard_index",
        "distributed._sharded_internals",
    ),
    **_under("distributed.checkpoint", "metadata", "_formats.shard_index"),
    **_under(
        "distributed.auto_parallel",
        "api process_mesh",
        "distributed.auto_parallel",
        "distributed.auto_parallel._tensors",
        "distributed.auto_parallel._loader",
        "distributed.auto_parallel._training",
    ),
    "optimizer.fusion_utils": ("distributed._sharded_internals",),
    **_under("distributed.fleet", "base base.role_maker base.distributed_strategy", "distributed.fleet"),
    "distributed.fleet.base.topology": ("distributed.fleet._topology", "distributed._unsupported"),
    **_under("distributed.fleet", "model layers layers.mpu", "distributed.fleet.meta_parallel"),
    **_under("distributed.fleet.layers.mpu", "mp_layers random", "distributed.fleet.meta_parallel"),
    "distributed.fleet.layers.mpu.mp_ops": ("distributed.fleet.meta_parallel._exchange",),
    **_under(
        "distributed.fleet.meta_parallel",
        """parallel_layers parallel_layers.pp_layers parallel_layers.random pipeline_parallel tensor_parallel
        meta_parallel_base""",
        "distributed.fleet.meta_parallel",
        "distributed._unsupported",
    ),
    **_under(
        "distributed.fleet.meta_parallel",
        """sharding sharding.group_sharded_optimizer_stage2 sharding.group_sharded_stage2 sharding.group_sharded_stage3
        sharding.group_sharded_utils""",
        "distributed.sharding",
    ),
    **_under(
        "distributed.fleet",
        """meta_optimizers meta_optimizers.dygraph_optimizer
        meta_optimizers.dygraph_optimizer.dygraph_sharding_optimizer
        meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer""",
        "distributed.fleet._optimizer",
        "distributed._unsupported",
    ),
    **_under("distributed.fleet.utils", "mix_precision_utils timer_helper", "distributed._unsupported"),
    "distributed.auto_parallel.local_layer": ("distributed._unsupported",),
    "distributed.fleet.recompute.recompute": ("distributed.fleet.recompute", "distributed._sharded_internals"),
    **_under("incubate", "distributed distributed.fleet", "distributed.fleet.recompute"),
    "base.dygraph.parallel": ("distributed",),
    **dict.fromkeys(["base.libpaddle", "fluid.libpaddle", "fluid.core_avx", "fluid.core_noavx"], ("base.core",)),
    "complex": ("fluid._complex",),
    **_under("complex", "tensor tensor.linalg tensor.manipulation tensor.math", "fluid._complex"),
    **_under("fluid.contrib", "layers.metric_op layers.nn layers.rnn_impl memory_usage_calc", "fluid.contrib"),
    **_under("fluid.contrib", "mixed_precision mixed_precision.decorator mixed_precision.fp16_lists", "static.amp"),
    **_under("fluid.contrib", "extend_optimizer reader.distributed_reader", "fluid.contrib"),
    "fluid.dygraph.dygraph_to_static.program_translator": ("fluid.dygraph",),
    "fluid.annotations": ("utils",),
    "tensor.einsum": ("tensor",),
    "base.initializer": ("nn.initializer",),
    "pir.core": ("pir", "static"),
    "profiler.profiler_statistic": ("profiler",),
    **_under("jit.dy2static", "logging_utils utils utils_helper", "jit"),
    **_under("jit.dy2static", "convert_call_func loop_transformer partial_program", "testing.translator"),
    **_under("fluid.dygraph.dygraph_to_static", "loop_transformer partial_program utils", "testing.translator"),
    **_under("jit", "sot sot.utils sot.utils.envs sot.opcode_translator", "testing.translator"),
    **_under("jit.sot.opcode_translator", "executor executor.executor_cache", "testing.translator"),
    "nn.attention.sdpa": ("nn.attention",),
    **_under("nn.utils", "clip_grad_norm_ clip_grad_value_", "nn.utils"),
    **_under("geometric", "message_passing.send_recv sampling.neighbors", "geometric"),
    **_under("incubate.nn.functional", "fused_matmul_bias fused_transformer", "incubate.nn.functional"),
    "incubate.layers.nn": ("incubate.layers",),
    **dict.fromkeys(
        "base.layer_helper_base fluid.layer_helper_base fluid.dygraph.layer_object_helper".split(),
        ("base.layer_helper",),
    ),
    "fluid.trainer_factory": ("static._dataset_runs",),
    "fluid.incubate": ("distributed.fleet.data_generator",),
    "fluid.incubate.data_generator": ("distributed.fleet.data_generator",),
    "distributed.fleet.data_generator.data_generator": ("distributed.fleet.data_generator",),
    "distributed.fleet.dataset.dataset": ("distributed.fleet.dataset",),
    **_under("fluid.incubate", "fleet fleet.base fleet.base.role_maker fleet.collective", "fluid._collective"),
    **_under("incubate.distributed.fleet", "collective role_maker", "fluid._collective"),
    **_under(
        "fluid.incubate.fleet",
        """parameter_server parameter_server.distribute_transpiler parameter_server.pslib utils utils.hdfs
        parameter_server.distribute_transpiler.distributed_strategy""",
        "fluid._clusters",
    ),
    **_under("fluid", "layers.collective transpiler transpiler.distribute_transpiler", "fluid._clusters"),
    **dict.fromkeys(["base.variable_index", "incubate.autograd.utils"], ("_internals",)),
    "base.layers": ("tensor",),
    "fluid.proto": ("base.proto",),
    "fluid.proto.framework_pb2": ("base.proto.framework_pb2",),
    "base.io": ("base.reader",),
    "fluid.reader": ("fluid.io", "base.reader"),
    "fluid.dataloader": ("io",),
    **_under("fluid.dataloader", "batch_sampler collate dataset sampler worker", "io"),
    "fluid.dataloader.dataloader_iter": ("io", "io._loader"),
    "reader.decorator": ("reader",),
    **_under("jit", "api dy2static dy2static.program_translator translated_layer", "jit"),
    "vision.transforms.transforms": ("vision.transforms", "vision.transforms._colour"),
    "framework.random": ("tensor", "_internals"),
    **dict.fromkeys(["base.param_attr", "fluid.param_attr"], ("nn", "nn._parameters")),
    "static.input": ("static",),
    "static.io": ("static", "static._saving", "base.framework"),
    **_under("base", "compiler executor", "static"),
    **_under("fluid", "compiler executor", "static"),
    "fluid.backward": ("base.backward", "static"),
    **{
        f"fluid.{name}": (f"base.{name}",)
        for name in "core dataset framework op data_feeder layer_helper wrapped_decorator".split()
    },
}
