# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ...cuda import reset_peak_memory_stats as _reset_peak_memory_stats

from ... import Event as Event
from ... import Stream as Stream
from ...cuda import current_stream as current_stream
from ...cuda import device_count as device_count
from ...cuda import empty_cache as empty_cache
from ...cuda import get_device_capability as get_device_capability
from ...cuda import get_device_name as get_device_name
from ...cuda import get_device_properties as get_device_properties
from ...cuda import get_rng_state as get_rng_state
from ...cuda import manual_seed as manual_seed
from ...cuda import max_memory_allocated as max_memory_allocated
from ...cuda import max_memory_reserved as max_memory_reserved
from ...cuda import memory_allocated as memory_allocated
from ...cuda import memory_reserved as memory_reserved
def memory_summary(device: Any = None) -> None: "Print the allocator's statistics."
reset_max_memory_allocated = _reset_peak_memory_stats
reset_max_memory_reserved = _reset_peak_memory_stats
from ...cuda import set_rng_state as set_rng_state
from ...cuda import stream_guard as stream_guard
from ...cuda import synchronize as synchronize
