"""The text format of slots: a line is one sample, with a count and that many numbers for each variable."""

from __future__ import annotations

import itertools
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from ...._core import errors
from ...._core.tensor import wrap
from ...._ir.scope import DenseTensor
from ...._ir.variable import Variable


class Line(NamedTuple):
    """One sample's text, and where it came from."""

    path: str
    number: int
    text: bytes


def _offsets(counts: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], counts.cumsum()])


def _runs(starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """So many positions from each start on."""
    offsets = _offsets(counts)
    return np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(counts)


class Column(NamedTuple):
    """One slot of several samples: all their numbers, and where those of each sample start and the last ones end."""

    numbers: np.ndarray
    offsets: np.ndarray

    @staticmethod
    def joined(columns: Sequence[Column]) -> Column:
        """The samples of these columns, one after the other."""
        counts = np.concatenate([np.diff(column.offsets) for column in columns])
        return Column(np.concatenate([column.numbers for column in columns]), _offsets(counts))

    def of(self, samples: np.ndarray) -> Column:
        """The samples at these positions."""
        starts = self.offsets[samples]
        counts = self.offsets[samples + 1] - starts
        return Column(self.numbers[_runs(starts, counts)], _offsets(counts))

    def without_zeros(self) -> Column:
        """Paddle keeps no zeros of a sequence in memory, and gives one that is left empty a single zero."""
        kept, starts = np.abs(self.numbers) >= 1e-6, self.offsets[:-1]
        numbers = np.where(kept, self.numbers, 0)
        kept[starts] |= ~np.logical_or.reduceat(kept, starts)
        return Column(numbers[kept], _offsets(kept)[self.offsets])

    def for_feeding(self, variable: Variable) -> DenseTensor:
        """These samples as the variable's value."""
        count, shape = len(self.numbers), [-1, 1][: variable.ndim] if variable.lod_level else variable._sizes
        try:
            value = DenseTensor(wrap(torch.from_numpy(self.numbers).view(shape)))
        except RuntimeError:
            raise errors.invalid_argument(
                f"A batch has {count} numbers for the slot {variable.name!r}, of shape {list(shape)}."
            ) from None
        if value.shape()[0] == count:  # Paddle gives a dense slot offsets too, and sequence ops use them.
            value._lod = [self.offsets.tolist()]
        return value


def read_lines(path: str, command: str) -> Iterator[Line]:
    """The lines that a shell command makes of a file."""
    if path.startswith(("hdfs:", "afs:")):
        raise errors.unimplemented(f"{path} is on a cluster's file system.", "Copy it to a local file.")
    with open(path, "rb") as file:
        piped = f"gzip -dc | ( {command} )" if path.endswith(".gz") else command
        with subprocess.Popen(piped, shell=True, stdin=file, stdout=subprocess.PIPE) as process:
            yield from (Line(path, *numbered) for numbered in enumerate(process.stdout or (), 1))
    if process.returncode:  # Paddle trains on whatever came before the failure.
        raise RuntimeError(f"The pipe command {shlex.quote(command)} ended with status {process.returncode} on {path}.")


def _numbers(words: np.ndarray, dtype: torch.dtype) -> np.ndarray:
    if dtype is torch.float32:
        return words.astype(np.float32)
    try:
        return words.astype(np.int64)
    except OverflowError:  # Hashed ids use all 64 bits.
        return np.array([int(word) % 2**64 for word in words], np.uint64).view(np.int64)


def _columns(lines: Sequence[Line], variables: Sequence[Variable], skipped_slots: int) -> Iterator[Column]:
    rows = [line.text.split() for line in lines]
    words = np.fromiter(itertools.chain.from_iterable(rows), object)
    offsets = _offsets(np.array(list(map(len, rows))))
    at, ends = offsets[:-1] + 2 * skipped_slots, offsets[1:]
    for variable in variables:
        counts = words[at].astype(np.int64) if (at < ends).all() else np.zeros_like(at)
        if not ((counts > 0) & (counts < ends - at)).all():
            raise ValueError(f"the slot {variable.name!r} needs a count above 0 and that many numbers")
        yield Column(_numbers(words[_runs(at + 1, counts)], variable._dtype), _offsets(counts))
        at += 1 + counts


def parsed(lines: Sequence[Line], variables: Sequence[Variable], skipped_slots: int = 0) -> list[Column]:
    """A column for each variable. Each line starts with `skipped_slots` slots of one word."""
    try:
        return list(_columns(lines, variables, skipped_slots))
    except (ValueError, OverflowError) as error:
        for line in lines if len(lines) > 1 else ():  # The first bad one raises.
            parsed([line], variables, skipped_slots)
        path, number, _ = lines[0]
        raise errors.invalid_argument(f"Line {number} of the slots from {path} is bad: {error}.") from None
