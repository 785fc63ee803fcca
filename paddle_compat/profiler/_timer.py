"""The wall time of each step, and the part of it that was spent waiting for a DataLoader."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..io._loader import _DataLoaderIterBase

_WARM_UP_STEPS = 10


class _Step(NamedTuple):
    seconds: float
    reading: float
    samples: int | None


def _speed(steps: list[_Step]) -> float:
    return sum(step.samples or 1 for step in steps) / sum(step.seconds for step in steps)


class StepTimer:
    """Measures steps. What the profiler itself does between them does not count."""

    def __init__(self) -> None:
        self._steps: list[_Step] = []
        self._reported, self._reading, self._unit = 0, 0.0, "samples"
        self._clock = time.perf_counter()

    @contextlib.contextmanager
    def watching_loaders(self) -> Iterator[None]:
        """Time every DataLoader inside the block. Outside it they pay nothing."""
        plain = _DataLoaderIterBase.__next__

        def timed(batches: _DataLoaderIterBase) -> Any:
            start = time.perf_counter()
            batch = plain(batches)
            self._reading += time.perf_counter() - start
            return batch

        _DataLoaderIterBase.__next__ = timed  # type: ignore[assignment]
        try:
            yield
        finally:
            _DataLoaderIterBase.__next__ = plain  # type: ignore[method-assign]

    def begin_step(self) -> None:
        self._clock, self._reading = time.perf_counter(), 0.0

    def end_step(self, samples: int | None) -> None:
        self._steps.append(_Step(time.perf_counter() - self._clock, self._reading, samples))

    def _speed_unit(self) -> str:
        return f"{'steps' if self._steps[-1].samples is None else self._unit}/s"

    def info(self, unit: str) -> str:
        """The averages since the last call."""
        steps, self._reported, self._unit = self._steps[self._reported :], len(self._steps), unit
        if not steps:
            return ""
        seconds, reading, _ = zip(*steps)
        reader = f" reader_cost: {sum(reading) / len(steps):.5f} s" if any(reading) else ""
        return f"{reader} batch_cost: {sum(seconds) / len(steps):.5f} s ips: {_speed(steps):.3f} {self._speed_unit()}"

    def print_summary(self) -> None:
        """Print a table of the steps after the warm-up, if there are any."""
        if not (steps := self._steps[_WARM_UP_STEPS:]):
            return
        seconds, reading, _ = zip(*steps)
        print("Perf Summary".center(100, "="))
        rows = {}
        if any(reading):
            print(f"Reader Ratio: {sum(reading) / sum(seconds):.3%}")
            rows["reader_cost"] = (sum(reading) / len(steps), reading)
        rows["batch_cost"] = (sum(seconds) / len(steps), seconds)
        rows["ips"] = (_speed(steps), tuple(_speed([step]) for step in steps))
        print(f"Time Unit: s, IPS Unit: {self._speed_unit()}")
        body = [[name, *(f"{x:.5f}" for x in (mean, max(each), min(each)))] for name, (mean, each) in rows.items()]
        for cells in [["", "avg", "max", "min"], *body]:
            print(f"|{'|'.join(cell.center(17) for cell in cells)}|")
