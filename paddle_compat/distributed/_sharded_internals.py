"""Internals of Paddle's sharded checkpoints and automatic parallelism, which trainers import whether or not a job
uses them. Each refuses when it is used."""

from ._refusals import refusing_class, refusing_function

_CLASSES = "FusionStorageHelper NoPipelineParallel ShardedWeight WeightGradStore"
_FUNCTIONS = """_coalescing_manager _load_state_dict _patch_grads_for_step _share_tensor_ipc_meta
    build_sharded_state_dict build_spec_layer check_recompute_necessary create_sharded_weight_with_new_local
    dedup_key_in_dict flatten_state_dict fully_shard get_rank_to_read_files merge_state_dict_metadata
    parallelize_model parallelize_optimizer shard_seq_load_balance shard_weight switch_rng_state_tracker"""

globals().update({name: refusing_class(name) for name in _CLASSES.split()})
globals().update({name: refusing_function(name) for name in _FUNCTIONS.split()})
