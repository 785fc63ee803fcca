"""Which steps are recorded."""

from __future__ import annotations

import enum
from collections.abc import Callable
from typing import TypeAlias


class ProfilerState(enum.Enum):
    """What the profiler does in a step. After a step of RECORD_AND_RETURN it hands the trace over."""

    CLOSED = 0
    READY = 1
    RECORD = 2
    RECORD_AND_RETURN = 3


Scheduler: TypeAlias = Callable[[int], ProfilerState]


def make_scheduler(*, closed: int, ready: int, record: int, repeat: int = 0, skip_first: int = 0) -> Scheduler:
    """After `skip_first` steps, `repeat` cycles (0: without end) of closed, ready and recorded steps."""
    if min(closed, ready, repeat, skip_first) < 0 or record <= 0:
        raise AssertionError("A schedule must record at least one step, and no count may be negative.")

    def state_of(step: int) -> ProfilerState:
        cycle, position = divmod(step - skip_first, closed + ready + record)
        if cycle < 0 or 0 < repeat <= cycle or position < closed:
            return ProfilerState.CLOSED
        if position < closed + ready:
            return ProfilerState.READY
        return ProfilerState.RECORD if position + 1 < closed + ready + record else ProfilerState.RECORD_AND_RETURN

    return state_of


def as_scheduler(given: Scheduler | tuple[int, int] | None) -> Scheduler:
    """A function as it is, a pair as the steps from `start` up to `end`, and None as every step."""
    if given is None or callable(given):
        return given or (lambda step: ProfilerState.RECORD)
    start, end = max(given[0], 0), given[1]
    return make_scheduler(closed=max(start - 1, 0), ready=min(start, 1), record=end - start, repeat=1)
