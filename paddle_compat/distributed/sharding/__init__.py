"""Data parallelism in which the workers share out the optimizer's state, or the parameters too."""

from ..._alias.namespaces import resolver as _resolver
from ._api import group_sharded_parallel, save_group_sharded_model
from ._parameters import GroupShardedStage3
from ._state import GroupShardedOptimizerStage2, GroupShardedScaler, GroupShardedStage2

__getattr__ = _resolver(__name__)
