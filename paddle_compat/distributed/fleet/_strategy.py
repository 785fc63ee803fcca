"""`DistributedStrategy`: switches, and tables of options that assignment updates."""

from __future__ import annotations

import copy
from typing import Any


class _Options:
    """A table inside `hybrid_configs`, which is read by attribute. An option that was not given is off."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return False

    def __repr__(self) -> str:
        return repr(vars(self))


# These rewrite a static program, and change what it computes.
REWRITES = "amp asp dgc lamb lars localsgd adaptive_localsgd gradient_merge qat".split()
_OFF = """adam_d2sum auto auto_search cudnn_batchnorm_spatial_persistent cudnn_exhaustive_search elastic
    find_unused_parameters fp16_allreduce fuse_grad_merge heter_ccl_mode is_fl_ps_mode is_with_coordinator pipeline
    recompute semi_auto sharding sync_batch_norm tensor_parallel use_hierarchical_allreduce""".split()
_ON = "a_sync fuse_all_reduce_ops split_data sync_nccl_allreduce without_graph_optimization".split()
_TABLES = "a_sync adaptive_localsgd amp dgc lamb lars localsgd qat recompute sharding trainer_desc".split()
_DEGREES = "mp pp sharding sep ep moe_sharding cp cp_sharding".split()
_GROUPS = "mp pp sharding dp sep dp_sep pp_tp ep moe_sharding default_comm_group cp cp_sharding dp_cp cp_mp".split()
_DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(REWRITES + _OFF, False),
    **dict.fromkeys(_ON, True),
    **{f"{name}_configs": {} for name in _TABLES},
    "build_strategy": None,
    "execution_strategy": None,
    "conv_workspace_size_limit": 512,
    "fuse_grad_size_in_MB": 32,
    "fuse_grad_size_in_num": 8,
    "last_comm_group_size_MB": 1.0,
    "hierarchical_allreduce_inter_nranks": 1,
    "nccl_comm_num": 1,
    "sync_param_name": ["embedding", "layer_norm", ".b_"],
    "gradient_merge_configs": {"k_steps": 1, "avg": True},
    "gradient_scale_configs": {"scale_strategy": "avg", "scale_gradient": False},
    "tensor_parallel_configs": {"tensor_parallel_degree": 1, "tensor_init_seed": -1},
    "pipeline_configs": {
        "micro_batch_size": 1,
        "accumulate_steps": 1,
        "schedule_mode": "1F1B",
        "p2p_cache_shape": True,
        "enable_partial_send_recv": True,
    },
    "hybrid_parallel_order": ["dp", "pp", "sharding", "sep", "cp", "mp"],
    "hybrid_configs": {
        "dp_degree": -1,
        **{f"{name}_degree": 1 for name in _DEGREES},
        **{f"{name}_configs": _Options() for name in _GROUPS},
        "enable_optimizer_timer": False,
        "split_norm_comm": False,
    },
}


class DistributedStrategy:
    """How a job is spread over its workers. Assigning a dict to a `*_configs` changes only the keys that it has."""

    hybrid_configs: dict[str, Any]
    hybrid_parallel_order: list[str]
    pipeline_configs: dict[str, Any]
    tensor_parallel_configs: dict[str, Any]
    find_unused_parameters: bool
    fuse_grad_size_in_MB: int
    amp: bool

    def __init__(self) -> None:
        vars(self).update(copy.deepcopy(_DEFAULTS))

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in _DEFAULTS:
            raise TypeError(f"{name} is not a attribute of DistributedStrategy")
        if not name.endswith("_configs"):
            vars(self)[name] = value
            return
        table = vars(self)[name]
        for key, item in value.items():
            if name == "hybrid_configs" and key == "order":
                self.hybrid_parallel_order = list(item)
            elif _DEFAULTS[name] and key not in table:
                raise AssertionError(f"key:{key} not in {name}, whose keys are {list(table)}")
            elif isinstance(table.get(key), _Options):
                vars(table[key]).update(item if isinstance(item, dict) else vars(item))
            else:
                table[key] = item

    def __repr__(self) -> str:
        changed = (f"{key}={value!r}" for key, value in vars(self).items() if repr(value) != repr(_DEFAULTS[key]))
        return f"DistributedStrategy({', '.join(changed)})"
