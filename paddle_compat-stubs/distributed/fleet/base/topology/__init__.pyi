# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from .....distributed.fleet import HybridCommunicateGroup as _HybridCommunicateGroup

from .....distributed.fleet import CommunicateTopology as CommunicateTopology
class DygraphShardingOptimizerV2:
    'Not supported: it is not built.'
class EPHybridCommunicateGroup:
    'Not supported: it is not built.'
from .....distributed.communication.stream import Group as Group
from .....distributed.fleet import HybridCommunicateGroup as HybridCommunicateGroup
class LayerSpec:
    'Not supported: it is not built.'
class LocalLayer:
    'Not supported: it is not built.'
class LocalSharedLayerDesc:
    'Not supported: it is not built.'
class MixPrecisionLayer:
    'Not supported: it is not built.'
class MixPrecisionOptimizer:
    'Not supported: it is not built.'
class MixPrecisionScaler:
    'Not supported: it is not built.'
from .....distributed import ParallelMode as ParallelMode
class PipelineLayerChunk:
    'Not supported: it is not built.'
class PipelineParallelWithInterleave:
    'Not supported: it is not built.'
class ScheduleChunk:
    'Not supported: it is not built.'
class ScheduleNode:
    'Not supported: it is not built.'
def current() -> _HybridCommunicateGroup: 'The grid that `fleet.init` made. Packages catch the AttributeError to learn that there is none.'
from .....distributed import get_rank as get_rank
def get_timers() -> Any: "Raises as Paddle's does while the timers are off. Trainers catch that."
from .....distributed import get_world_size as get_world_size
def is_timer_initialized() -> Any: 'Whether `set_timers` was called, which it cannot be.'
from .....distributed import new_group as new_group
def set_timers(*args: Any, **kwargs: Any) -> Any: 'Not supported: it is not built.'
