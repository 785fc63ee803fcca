"""GPU memory, in bytes, as torch's allocator counts it."""

from __future__ import annotations

from typing import Any

import torch

from .._core.torch_versions import call_allocator
from ._choice import gpu, is_available

__all__ = [
    "empty_cache", "ipc_collect", "max_memory_allocated", "max_memory_reserved", "memory_allocated",
    "memory_reserved", "reset_max_memory_allocated", "reset_max_memory_reserved", "reset_peak_memory_stats",
]  # fmt: skip


def memory_allocated(device: Any = None) -> int:
    """What tensors occupy now."""
    return call_allocator("memory_allocated", gpu(device))


def max_memory_allocated(device: Any = None) -> int:
    """The most that tensors have occupied."""
    return call_allocator("max_memory_allocated", gpu(device))


def memory_reserved(device: Any = None) -> int:
    """What the allocator holds now, its cache included."""
    return call_allocator("memory_reserved", gpu(device))


def max_memory_reserved(device: Any = None) -> int:
    """The most that the allocator has held."""
    return call_allocator("max_memory_reserved", gpu(device))


def reset_peak_memory_stats(device: Any = None) -> None:
    """Start both peaks again from the present use. torch cannot reset one alone."""
    call_allocator("reset_peak_memory_stats", gpu(device))


reset_max_memory_allocated = reset_max_memory_reserved = reset_peak_memory_stats


def mem_get_info(device: Any = None) -> tuple[int, int]:
    """The free and the total memory of a GPU."""
    return call_allocator("get_memory_info", gpu(device))


def memory_summary(device: Any = None) -> None:
    """Print the allocator's statistics."""
    print(torch.cuda.memory_summary(gpu(device)))


def empty_cache() -> None:
    """Give the allocator's unused memory back to the driver."""
    if is_available():
        call_allocator("empty_cache")


def ipc_collect() -> None:
    """Free the CUDA memory that was shared with other processes and that they no longer use."""
    if torch.cuda.is_available():
        torch.cuda.ipc_collect()
