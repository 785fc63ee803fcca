"""The text format of slots: a line is one sample, with a count and that many numbers for each variable."""

from __future__ import annotations

import itertools
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
import torch

from ...._core import errors
from ...._core.tensor import wrap
from ...._ir.scope import DenseTensor
from ...._ir.variable import Variable

Sample: TypeAlias = list[np.ndarray]


def _lines(path: str, command: str) -> Iterator[bytes]:
    if path.startswith(("hdfs:", "afs:")):
        raise errors.unimplemented(f"{path} is on a cluster's file system.", "Copy it to a local file.")
    with open(path, "rb") as file:
        piped = f"gzip -dc | ( {command} )" if path.endswith(".gz") else command
        with subprocess.Popen(piped, shell=True, stdin=file, stdout=subprocess.PIPE) as process:
            yield from process.stdout or ()
    if process.returncode:  # Paddle trains on whatever came before the failure.
        raise RuntimeError(f"The pipe command {shlex.quote(command)} ended with status {process.returncode} on {path}.")


def _parsed(words: list[bytes], variables: Sequence[Variable]) -> Sample:
    sample, at = [], 0
    for variable in variables:
        count = int(words[at]) if at < len(words) else 0
        numbers, at = words[at + 1 : at + 1 + count], at + 1 + count
        if not 0 < count == len(numbers):
            raise ValueError(f"the slot {variable.name!r} needs a count above 0 and that many numbers")
        if variable._dtype is torch.float32:
            sample.append(np.array(numbers, np.float32))
        else:  # Hashed ids use all 64 bits.
            sample.append(np.array([int(number) % 2**64 for number in numbers], np.uint64).view(np.int64))
    return sample


def read_samples(path: str, command: str, variables: Sequence[Variable], skipped_slots: int = 0) -> Iterator[Sample]:
    """The samples that the command makes of a file. Each line starts with `skipped_slots` slots of one word."""
    for number, line in enumerate(_lines(path, command), 1):
        try:
            yield _parsed(line.split()[2 * skipped_slots :], variables)
        except ValueError as error:
            raise errors.invalid_argument(f"Line {number} of the slots from {path} is bad: {error}.") from None


def stacked(variable: Variable, column: Sequence[np.ndarray]) -> DenseTensor:
    """One variable's numbers from each sample of a batch, as a value to feed."""
    numbers = torch.from_numpy(np.concatenate(column))
    shape = [-1, 1][: variable.ndim] if variable.lod_level else variable._sizes
    try:
        value = DenseTensor(wrap(numbers.view(shape)))
    except RuntimeError:
        raise errors.invalid_argument(
            f"A batch has {len(numbers)} numbers for the slot {variable.name!r}, of shape {list(shape)}."
        ) from None
    if value.shape()[0] == len(numbers):  # Paddle gives a dense slot offsets too, and sequence ops use them.
        value.set_lod([[0, *itertools.accumulate(map(len, column))]])
    return value
