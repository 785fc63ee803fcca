"""Further runs on real Paddle, made once something differs, to tell whether we are the cause."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator
from typing import Any

from . import errors
from ._diff_probe.recording import Event, Reader

# A difference counts as rounding up to this many times Paddle's own response, and this many times the limit.
_RESPONSE_FACTOR, _MOST_FACTOR = 10, 100


class FailedOnPaddle(Exception):
    """The script did not reach its end there. `log` is the end of what it wrote to stderr."""

    def __init__(self, status: int, log: str) -> None:
        super().__init__(f"the script ended with status {status} on real Paddle, so there is nothing to compare with")
        self.log = log


class Controls:
    """`record(path, **settings)` runs the script on Paddle again, and `path` has the first run."""

    def __init__(self, path: str, record: Callable[..., None], tolerance: float) -> None:
        self._path, self._record, self._tolerance = path, record, tolerance

    def _errors(self, **settings: Any) -> Iterator[tuple[int, Event, str, float, float]]:
        """Of a new run against the first: each value's event with its number, its name, its error and the limit."""
        try:
            self._record(other := f"{self._path}.again", **settings)
        except FailedOnPaddle:  # Such as for the files that its first run left. The difference then stands.
            return
        scales = errors.GradientScales()
        with open(self._path, "rb") as first, open(other, "rb") as second:
            later = iter(Reader(second))
            for number, (event, sketches) in enumerate(Reader(first)):
                again, others = next(later, (None, []))
                if again is None:
                    return
                if again != event or [one[1:3] for one in sketches] != [one[1:3] for one in others]:
                    yield number, event, "", math.inf, 0
                    return
                floors = scales.after(sketches) if event.kind == "gradient" else [None] * len(sketches)
                for one, other_one, floor in zip(sketches, others, floors):
                    limit = errors.allowed(event.kind, one.dtype, self._tolerance)
                    yield number, event, one.name, errors.error(other_one, one, floor), limit

    def unrepeatable(self, events: int, step: int) -> Event | None:
        """The first of so many events in which Paddle differs from its own earlier run."""
        found = self._errors(steps=step + 1)
        return next((event for number, event, _, error, limit in found if number < events and error > limit), None)

    @functools.cached_property
    def _responses(self) -> dict[tuple[str, str, str], float]:
        # Of the first step alone: after an update, the two runs drift apart by themselves.
        responses: dict[tuple[str, str, str], float] = {}
        for _, event, name, error, _ in self._errors(steps=1, perturbs=True):
            if event.kind in ("op", "layer", "gradient") and math.isfinite(error):
                key = event.kind, event.label, name or event.place
                responses[key] = max(error, responses.get(key, 0))
        return responses

    def is_rounding(self, event: Event, name: str, error: float, limit: float) -> bool:
        """Whether Paddle's own value moves about as far when the weights change in their last digits."""
        key = event.kind, event.label, name or event.place
        return error <= _MOST_FACTOR * limit and error <= _RESPONSE_FACTOR * self._responses.get(key, 0)
