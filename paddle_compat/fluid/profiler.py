"""Times the torch ops that a script runs, and prints a table of them."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from typing import Any

import torch

from .._alias.namespaces import resolver as _resolver

__all__ = ["cuda_profiler", "profiler", "reset_profiler", "start_profiler", "stop_profiler"]

_SORT_KEYS: dict[Any, Any] = {
    None: None,
    "calls": "count",
    "ave": "cpu_time",
    **dict.fromkeys(["total", "max", "min"], "cpu_time_total"),
}
_running: list[Any] = []


def start_profiler(state: str, tracer_option: str = "Default") -> None:
    """Begin to time ops: on the "CPU", or for "GPU" and "All" on every device."""
    if state not in ("CPU", "GPU", "All"):
        raise ValueError(f"The state must be 'CPU', 'GPU' or 'All', but received {state!r}")
    if not _running:
        on_cpu = [torch.profiler.ProfilerActivity.CPU]
        _running.append(torch.profiler.profile(activities=on_cpu if state == "CPU" else None))
        _running[0].start()


def reset_profiler() -> None:
    """Forget what was timed so far."""
    if _running:
        _running[0].stop()
        _running[0] = torch.profiler.profile(activities=_running[0].activities)
        _running[0].start()


def stop_profiler(sorted_key: str | None = None, profile_path: Any = "/tmp/profile") -> None:
    """Print the table, and write the events to `profile_path` as a Chrome trace."""
    if sorted_key not in _SORT_KEYS:
        raise ValueError(f"sorted_key must be one of {list(_SORT_KEYS)}, but received {sorted_key!r}")
    if _running:
        finished = _running.pop()
        finished.stop()
        print(finished.key_averages().table(sort_by=_SORT_KEYS[sorted_key]))
        finished.export_chrome_trace(os.fspath(profile_path))


@contextlib.contextmanager
def profiler(
    state: str, sorted_key: str | None = None, profile_path: Any = "/tmp/profile", tracer_option: str = "Default"
) -> Iterator[None]:
    """`start_profiler` and `stop_profiler` around a block."""
    start_profiler(state, tracer_option)
    try:
        yield
    finally:
        stop_profiler(sorted_key, profile_path)


def cuda_profiler(output_file: Any, output_mode: str | None = None, config: Any = None) -> Any:
    """A block in which NVIDIA's profiler, if it runs the script, collects. That tool chooses its own output."""
    return torch.cuda.profiler.profile()


__getattr__ = _resolver(__name__)
