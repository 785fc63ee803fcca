"""Queues of GPU work, and marks in them."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import torch

from .._core import place, torch_versions
from ._choice import device_guard, gpu, resolve

__all__ = [
    "Event", "Stream", "StreamContext", "current_stream", "get_stream_from_external", "is_current_stream_capturing",
    "set_stream", "stream", "stream_guard", "synchronize",
]  # fmt: skip

# Paddle's high and normal priority, in torch's numbers.
_PRIORITIES = {1: -1, 2: 0}


class Event:
    """A mark in a stream, to wait for or to time."""

    def __init__(self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False) -> None:
        self.event_base = torch.Event(
            gpu(None), enable_timing=enable_timing, blocking=blocking, interprocess=interprocess
        )

    def record(self, stream: Stream | None = None) -> None:
        """Put the mark after the work queued so far, by default in the current stream."""
        self.event_base.record((stream or current_stream()).stream_base)

    def query(self) -> bool:
        """Whether the work before the mark is done."""
        return self.event_base.query()

    def synchronize(self) -> None:
        """Wait until the work before the mark is done."""
        self.event_base.synchronize()

    def elapsed_time(self, end_event: Event) -> float:
        """The milliseconds from this mark to a later one. Both need `enable_timing`."""
        end_event.synchronize()  # Paddle waits; torch would refuse.
        return self.event_base.elapsed_time(end_event.event_base)


class Stream:
    """A queue of work that a GPU does in order. `priority` is 1 (high) or 2."""

    def __init__(self, device: Any = None, priority: int = 2, stream_base: torch.Stream | None = None) -> None:
        if priority not in _PRIORITIES:
            raise ValueError(f"priority must be 1 (high) or 2 (normal), but received {priority}")
        self.stream_base = stream_base or torch.Stream(gpu(device), priority=_PRIORITIES[priority])
        self.device = self.place = place.Place(self.stream_base.device)

    @property
    def cuda_stream(self) -> int:
        """The address of the driver's own stream."""
        return torch_versions.stream_address(self.stream_base)

    def wait_event(self, event: Event) -> None:
        """Make later work in this stream wait for a mark."""
        self.stream_base.wait_event(event.event_base)

    def wait_stream(self, stream: Stream) -> None:
        """Make later work in this stream wait for what is queued in another."""
        self.stream_base.wait_stream(stream.stream_base)

    def record_event(self, event: Event | None = None) -> Event:
        """Put a mark, by default a new one, after the work queued so far."""
        event = event or Event()
        event.record(self)
        return event

    def query(self) -> bool:
        """Whether all the work is done."""
        return self.stream_base.query()

    def synchronize(self) -> None:
        """Wait until all the work is done."""
        self.stream_base.synchronize()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stream) and self.stream_base == other.stream_base

    def __hash__(self) -> int:
        return hash(self.stream_base)


def current_stream(device: Any = None) -> Stream:
    """The stream that a GPU's ops go to."""
    return Stream(stream_base=torch.accelerator.current_stream(gpu(device)))


def set_stream(stream: Stream) -> Stream:
    """Send ops to another stream, and return the one that it replaces."""
    previous = current_stream(stream.device)
    torch.accelerator.set_stream(stream.stream_base)
    return previous


@contextlib.contextmanager
def stream_guard(stream: Stream | None = None) -> Iterator[None]:
    """Send ops to another stream, and its GPU, inside the block. None changes nothing."""
    with contextlib.ExitStack() as guards:
        if stream is not None:
            guards.enter_context(device_guard(stream.device))
            guards.callback(set_stream, set_stream(stream))
        yield


stream = StreamContext = stream_guard


def get_stream_from_external(data_ptr: int, device: Any = None) -> Stream:
    """A Stream around a CUDA stream that another library made, from its address."""
    return Stream(stream_base=torch.cuda.ExternalStream(data_ptr, gpu(device)))


def is_current_stream_capturing() -> bool:
    """Whether a CUDA graph is being captured."""
    return torch.cuda.is_available() and torch.cuda.is_current_stream_capturing()


def synchronize(device: Any = None) -> None:
    """Wait until a device has done all its work. The CPU always has."""
    if (found := resolve(device)).type != "cpu":
        torch.accelerator.synchronize(found)
