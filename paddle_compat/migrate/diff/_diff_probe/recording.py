"""What a watched script gives, and the file that holds it: lines of JSON, each followed by its arrays as `.npy`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

import numpy as np

FORMAT = ["paddle-compat recording", 1]
SAMPLES = 4096
# Gradients and first weights are kept whole until the file is this large.
WHOLE_BYTES = 2 << 30


class Value(NamedTuple):
    """One tensor. `array` is None if it has no dense values to read."""

    name: str
    dtype: str
    array: Any
    tensor: Any = None


class Event(NamedTuple):
    """Something that the script did. `kind` is op, layer, batch, initial, gradient or weight."""

    kind: str
    label: str
    place: str
    step: int
    values: list[Value]


class Sketch(NamedTuple):
    """A tensor of any size in little room: evenly spread elements, and sums of runs that leave no element out."""

    name: str
    dtype: str
    shape: list[int] | None
    samples: Any
    sums: Any


def sketch(value: Value, whole: bool) -> Sketch:
    """A small tensor is always kept whole, with no sums."""
    if value.array is None:
        return Sketch(value.name, value.dtype, None, np.empty(0), np.empty(0))
    flat, shape = value.array.reshape(-1), list(value.array.shape)
    if whole or flat.size <= SAMPLES:
        return Sketch(value.name, value.dtype, shape, flat, np.empty(0))
    starts = np.arange(SAMPLES, dtype=np.int64) * flat.size // SAMPLES
    with np.errstate(all="ignore"):
        sums = np.add.reduceat(flat, starts, dtype={"f": np.float64, "c": np.complex128}.get(flat.dtype.kind, np.int64))
    # The shift keeps the samples from all falling in one column of a matrix.
    picked = starts + np.arange(SAMPLES) % (flat.size // SAMPLES)
    return Sketch(value.name, value.dtype, shape, flat[picked], sums)


class Writer:
    """Appends each event to a file."""

    def __init__(self, file: BinaryIO, settings: dict[str, Any]) -> None:
        self._file = file
        self._line({"format": FORMAT, "settings": settings})

    def _line(self, fields: dict[str, Any]) -> None:
        self._file.write(json.dumps(fields).encode() + b"\n")

    def begin(self, about: dict[str, Any]) -> None:
        """Note which Paddle this is."""
        self._line({"about": about})
        self._file.flush()

    def __call__(self, event: Event) -> None:
        whole = event.kind in ("gradient", "initial") and self._file.tell() < WHOLE_BYTES
        sketches = [sketch(value, whole) for value in event.values]
        self._line({"event": event[:4], "values": [one[:3] for one in sketches]})
        for one in sketches:
            np.save(self._file, one.samples)
            np.save(self._file, one.sums)
        self._file.flush()  # A forked worker would write a full buffer again.

    def finish(self) -> None:
        """Mark the recording as complete."""
        self._file.write(_END)


_END = b'\n{"end": true}\n'


class BadRecording(ValueError):
    """The file is not a whole recording that this release can read."""


class Reader:
    """Gives the events of a recording one at a time, with Sketches for their values."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self.size = file, file.seek(0, os.SEEK_END)
        file.seek(0)
        start = self._line() if file.peek(1)[:11] == b'{"format": ' else {}  # type: ignore[attr-defined]
        if start.get("format") != FORMAT:
            raise BadRecording(f"{file.name!r} is not a recording in format {FORMAT[1]} of `paddle-compat diff`")
        position = file.tell()
        file.seek(max(self.size - len(_END), 0))
        if file.read() != _END:
            raise BadRecording(f"{file.name!r} is cut short: the script did not finish, or the copy did not")
        file.seek(position)
        self.settings: dict[str, Any] = start["settings"]
        self.about: dict[str, Any] = self._line().get("about", {})

    def _line(self) -> dict[str, Any]:
        return json.loads(self._file.readline().strip() or "{}")

    def position(self) -> int:
        """How many bytes were read."""
        return self._file.tell()

    def __iter__(self) -> Iterator[tuple[Event, list[Sketch]]]:
        try:
            while self.about:
                fields = self._line()
                if not fields:
                    return
                load, (kind, label, place, step) = np.lib.format.read_array, fields["event"]
                sketches = [Sketch(a, b, c, load(self._file), load(self._file)) for a, b, c in fields["values"]]
                yield Event(kind, label, place, step, []), sketches
        except (ValueError, KeyError, TypeError, MemoryError) as error:
            raise BadRecording(f"{self._file.name!r} is damaged at byte {self.position()}") from error
