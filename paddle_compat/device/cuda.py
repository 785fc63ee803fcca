"""The functions of `paddle.device`, where Paddle 2 had them."""

from .._alias.namespaces import resolver as _resolver
from ._choice import device_count
from ._features import get_device_capability, get_device_name, get_device_properties
from ._memory import (
    empty_cache,
    max_memory_allocated,
    max_memory_reserved,
    memory_allocated,
    memory_reserved,
    memory_summary,
    reset_max_memory_allocated,
    reset_max_memory_reserved,
)
from ._rng import get_rng_state, manual_seed, set_rng_state
from ._streams import Event, Stream, current_stream, stream_guard, synchronize

__all__ = [
    "Event", "Stream", "current_stream", "device_count", "empty_cache", "get_device_capability", "get_device_name",
    "get_device_properties", "get_rng_state", "manual_seed", "max_memory_allocated", "max_memory_reserved",
    "memory_allocated", "memory_reserved", "memory_summary", "reset_max_memory_allocated", "reset_max_memory_reserved",
    "set_rng_state", "stream_guard", "synchronize",
]  # fmt: skip

__getattr__ = _resolver(__name__)
