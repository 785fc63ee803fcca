"""Named ranges in a trace, and traces as files."""

from __future__ import annotations

import contextlib
import enum
import json
from pathlib import Path
from typing import Any

import torch

from .._core import errors

__all__ = ["ProfilerResult", "RecordEvent", "TracerEventType", "in_profiler_mode", "load_profiler_result"]

_is_profiler_used = False


class TracerEventType(enum.Enum):
    """Paddle's kinds of event. Here every `RecordEvent` is listed as user-defined."""

    Operator, Dataloader, ProfileStep, CudaRuntime, Kernel, Memcpy, Memset, UserDefined, OperatorInner = range(9)
    Forward, Backward, Optimization, Communication, PythonOp, PythonUserDefined = range(9, 15)
    DygraphKernelLaunch, StaticKernelLaunch = range(15, 17)


def in_profiler_mode() -> bool:
    """Whether a Profiler that traces is running."""
    return _is_profiler_used


class RecordEvent(contextlib.ContextDecorator):
    """A named range in the trace: a `with` block, a decorated function, or the time from `begin` to `end`."""

    def __init__(self, name: str, event_type: TracerEventType = TracerEventType.PythonUserDefined) -> None:
        self.name, self.event_type = name, event_type
        self._open: list[contextlib.ExitStack] = []  # A decorated function may call itself.

    def begin(self) -> None:
        """Open the range."""
        self._open.append(contextlib.ExitStack())
        if _is_profiler_used:
            self._open[-1].enter_context(torch.profiler.record_function(self.name))

    def end(self) -> None:
        """Close the range."""
        if self._open:
            self._open.pop().close()

    def __enter__(self) -> RecordEvent:
        self.begin()
        return self

    def __exit__(self, *error: object) -> None:
        self.end()


class ProfilerResult:
    """A trace in Chrome's JSON format."""

    def __init__(self, text: bytes) -> None:
        self._text = text

    def get_data(self) -> list[dict[str, Any]]:
        """The events, as they are in the file."""
        return json.loads(self._text)["traceEvents"]

    def save(self, path: str, format: str = "json") -> None:
        """Write the trace. Paddle's protobuf format is not written, with a warning."""
        if format not in ("json", "pb"):
            raise ValueError(f"format must be 'json' or 'pb', but is {format!r}")
        if format == "pb":
            errors.warn(f"paddle_compat does not write Paddle's protobuf traces: {path} is in Chrome's JSON format.")
        Path(path).write_bytes(self._text)


def load_profiler_result(filename: str) -> ProfilerResult:
    """Read a trace that was exported here."""
    text = Path(filename).read_bytes()
    try:
        json.loads(text)
    except ValueError as error:
        raise errors.unimplemented(f"{filename} is not JSON, and Paddle's protobuf traces cannot be read.") from error
    return ProfilerResult(text)
