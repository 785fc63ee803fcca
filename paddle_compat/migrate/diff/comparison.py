"""Holds each event of the run here against the next one of a recording."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from ..._ir.scope import DenseTensor
from . import errors
from ._diff_probe.recording import Event, Reader, Sketch, Value, sketch
from ._diff_probe.watcher import Stop
from .controls import Controls
from .history import History

_NOUNS = {
    "op": "the result of {label}",
    "layer": "the output of {label} {name}",
    "batch": "a batch of the DataLoader",
    "initial": "the initial value of {name}",
    "gradient": "the gradient of {name}",
    "weight": "{name} after {label}",
}


def _subject(event: Event, name: str = "") -> str:
    return _NOUNS[event.kind].format(label=event.label, name=name or "the weights" * (event.kind != "layer")).strip()


@dataclasses.dataclass(frozen=True)
class Finding:
    """Something that was seen at a line of the script."""

    place: str
    step: int
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text} (step {self.step})"


class Comparison:
    """The sink of a run here. It gives the optimizer Paddle's gradients, so that rounding does not build up."""

    def __init__(
        self, reader: Reader, tolerance: float, goes_on: bool, progress: Callable[[int], Any], controls: Controls | None
    ) -> None:
        self._controls = controls
        self.about, self.tolerance, self._goes_on = reader.about, tolerance, goes_on
        self._reader, self._recorded, self._progress = reader, iter(reader), progress
        # Paddle 1 and GPUs have other generators than the one that `--rng paddle` reproduces.
        self.takes_first_weights = self.about.get("has_gpu") or self.about.get("version", "").startswith("1.")
        self.divergence: Finding | None = None
        self.closest: tuple[float, Finding] | None = None
        self.history = History()
        self.compared = self.unreadable = self.steps = self.events = self.roundings = 0
        self.unrepeatable: Finding | None = None
        self.drifts_from: int | None = None
        self.spikes, self._scales = 0, errors.GradientScales()
        # By gradient: its spike in the last step that it was compared in, or None if it agreed then.
        self._last_spikes: dict[str, Finding | None] = {}
        self._agreed: set[str] = set()
        self._has_stopped = False

    def begin(self, about: dict[str, Any]) -> None:
        """This side is always the same."""

    def diverge(self, place: str, text: str) -> None:
        """Note a divergence, if it is the first."""
        self.divergence = self.divergence or Finding(place, self.steps, text)

    def stop(self, place: str, text: str) -> None:
        """Note a divergence after which the two runs cannot be lined up."""
        self.diverge(place, text)
        self._has_stopped = True

    def finish(self) -> None:
        """The script has ended here."""
        if not self._has_stopped and not self.divergence and (left := next(self._recorded, None)):
            self.diverge(left[0].place, f"the script ended here, but on Paddle it went on to {_subject(left[0])}")
        never_agreed = (spike for name, spike in self._last_spikes.items() if name not in self._agreed)
        self.divergence = self.divergence or next(never_agreed, None)
        if self.divergence and self._controls and (event := self._controls.unrepeatable(self.events, self.steps)):
            self.unrepeatable = Finding(event.place, event.step, _subject(event))

    def __call__(self, event: Event) -> None:
        self.steps = event.step
        if not self._has_stopped:
            self._line_up(event)
            self._progress(self._reader.position())
        if self._has_stopped or (self.divergence and not self._goes_on):
            raise Stop

    def _line_up(self, event: Event) -> None:
        recorded, sketches = next(self._recorded, (None, []))
        self.events += not self.divergence
        if recorded is None:
            return self.stop(event.place, f"{_subject(event)} comes after the script's end on Paddle")
        # Python 3.7 puts a call that spans lines at its last one, and later Pythons at its first.
        has_own_line = event.kind == "op" and event.label != "Executor.run"
        if recorded.kind != event.kind or (has_own_line and recorded[1:3] != event[1:3]):
            theirs = f"{_subject(recorded)} at {recorded.place}"
            return self.stop(event.place, f"the runs take different paths: {_subject(event)} here, {theirs} on Paddle")
        values = event.values
        if event.kind == "gradient":
            values, sketches = _paired(values, sketches)
        if len(values) != len(sketches):
            return self.stop(event.place, f"{_subject(event)} has {len(values)} tensors, and {len(sketches)} on Paddle")
        floors = self._scales.after(sketches) if event.kind == "gradient" else [None] * len(values)
        for value, theirs_sketched, floor in zip(values, sketches, floors):
            self._compare(event, value, theirs_sketched, floor)

    def _compare(self, event: Event, value: Value, theirs: Sketch, floor: float | None) -> None:
        subject, is_whole = _subject(event, value.name), not theirs.sums.size
        ours = sketch(value, is_whole)
        if ours.shape is None or theirs.shape is None:
            self.unreadable += 1
            return
        if ours[1:3] != theirs[1:3]:
            found = f"{subject} is {ours.dtype} {ours.shape} here, and {theirs.dtype} {theirs.shape} on Paddle"
            return self.stop(event.place, found)
        if event.kind == "initial" and self.takes_first_weights and is_whole:
            return _overwrite(value, theirs)
        error, allowed = errors.error(ours, theirs, floor), errors.allowed(event.kind, ours.dtype, self.tolerance)
        self.compared += 1
        share = error / allowed if allowed else math.inf if error else 0.0
        if share > 1 and self._controls and self._controls.is_rounding(event, value.name, error, allowed):
            self.roundings += 1
            share = 1
        self.history.add(event.kind, f"{event.place} {subject}", event.step, share)
        text = f"{subject} differs by {error:.1e}, and {allowed:.0e} is allowed"
        if event.kind == "gradient" and share <= errors.SPIKE_FACTOR:
            self._note_gradient(value.name, Finding(event.place, event.step, text) if share > 1 else None)
        elif share > 1:
            self.diverge(event.place, text if allowed else f"{subject} has other integers, by up to {error:.1e}")
        if error <= allowed and (self.closest is None or share > self.closest[0]):
            self.closest = share, Finding(event.place, event.step, text)
        if event.kind == "gradient" and is_whole:
            _overwrite(value, theirs)
        elif event.kind == "gradient" and self.drifts_from is None:
            self.drifts_from = event.step

    def _note_gradient(self, name: str, spike: Finding | None) -> None:
        if spike is not None:
            self.spikes += 1
            self.divergence = self.divergence or self._last_spikes.get(name)
        else:
            self._agreed.add(name)
        self._last_spikes[name] = spike


def _paired(values: list[Value], sketches: list[Sketch]) -> tuple[list[Value], list[Sketch]]:
    """Gradients by name, where one that a side lacks is zeros."""
    ours, theirs = {one.name: one for one in values}, {one.name: one for one in sketches}
    if len(ours) == len(theirs):
        return values, sketches
    for name, one in theirs.items():
        ours.setdefault(name, Value(name, one.dtype, one.shape and np.zeros(one.shape, one.samples.dtype)))
    zeros = {name: one._replace(array=None if one.array is None else one.array * 0) for name, one in ours.items()}
    return list(ours.values()), [theirs.get(name) or sketch(zeros[name], False) for name in ours]


def _overwrite(value: Value, theirs: Sketch) -> None:
    if value.tensor is not None:
        target = (value.tensor._held() if isinstance(value.tensor, DenseTensor) else value.tensor)._t.data
        target.copy_(torch.from_numpy(theirs.samples).view(target.shape))
