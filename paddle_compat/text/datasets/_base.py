"""What the data sets of text have in common."""

from __future__ import annotations

import codecs
import os
import tarfile
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from ...io import Dataset
from ...vision.datasets._base import located

__all__ = ["Records", "contents", "located", "members", "one_of", "vocabulary"]


def one_of(argument: str, value: str, *choices: str) -> str:
    """The choice that `value` spells, in any letter case."""
    for choice in choices:
        if choice.lower() == value.lower():
            return choice
    raise AssertionError(f"{argument} must be one of {choices}, but is {value!r}")


def members(archive: str, is_wanted: Callable[[str], Any]) -> Iterator[tuple[str, bytes]]:
    """The names and contents of a tar archive's files, in one pass: seeking in a compressed one is slow."""
    with tarfile.open(archive) as tar:
        for member in tar:
            if is_wanted(member.name) and (file := tar.extractfile(member)) is not None:
                yield member.name, file.read().removeprefix(codecs.BOM_UTF8)


def contents(archive: str, *endings: str) -> list[bytes]:
    """For each ending, the content of the file whose name has it."""
    found = dict(members(archive, lambda name: name.endswith(endings)))
    matches = [[data for name, data in found.items() if name.endswith(ending)] for ending in endings]
    for ending, files in zip(endings, matches):
        if len(files) != 1:
            raise ValueError(f"{archive} must hold one file named {ending}, but holds {len(files)}.")
    return [files[0] for files in matches]


def vocabulary(counts: Mapping[Any, int], cutoff: int) -> dict[Any, int]:
    """Ids for the words that occur more than `cutoff` times, the most frequent first, and then for "<unk>"."""
    words = sorted((word for word in counts if counts[word] > cutoff), key=lambda w: (-counts[w], os.fsencode(w)))
    return {word: index for index, word in enumerate([*words, "<unk>"])}


class Records(Dataset):
    """A data set whose samples are the items of `data`, with an array for each field."""

    data: list[Any]

    def __getitem__(self, idx: int) -> tuple[np.ndarray, ...]:
        return tuple(np.array(field) for field in self.data[idx])

    def __len__(self) -> int:
        return len(self.data)
