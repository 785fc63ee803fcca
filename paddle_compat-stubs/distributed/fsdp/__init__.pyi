# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

class FusionStorageHelper:
    'Not supported: it is not built.'
class NoPipelineParallel:
    'Not supported: it is not built.'
from ...distributed import ShardedWeight as ShardedWeight
class WeightGradStore:
    'Not supported: it is not built.'
def build_sharded_state_dict(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def build_spec_layer(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def check_recompute_necessary(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def create_sharded_weight_with_new_local(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def dedup_key_in_dict(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def flatten_state_dict(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
fully_shard: Any
def get_rank_to_read_files(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def merge_state_dict_metadata(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def parallelize_model(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def parallelize_optimizer(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def shard_seq_load_balance(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def shard_weight(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
def switch_rng_state_tracker(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
