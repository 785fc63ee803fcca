"""What the data sets of sentence pairs have in common."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ._base import Records

START, END, UNK = MARKS = ("<s>", "<e>", "<unk>")
UNK_IDX = MARKS.index(UNK)


def sentence_pairs(text: bytes) -> list[list[list[str]]]:
    """The words of both sentences on each line that has exactly two, with a tab between them."""
    lines = (line.decode().strip().split("\t") for line in text.splitlines())
    return [[sentence.split() for sentence in line] for line in lines if len(line) == 2]


def oriented(ids: dict[str, int], reverse: bool) -> dict[Any, Any]:
    """Ids by word, or with `reverse` words by id."""
    return {index: word for word, index in ids.items()} if reverse else ids


class SentencePairs(Records):
    """The source between its marks, the target after a start mark, and the target before an end mark."""

    src_dict: dict[str, int]
    trg_dict: dict[str, int]

    def _encode(self, pairs: Iterable[list[list[str]]]) -> None:
        self.data = []
        for source, target in pairs:
            source_ids = [self.src_dict.get(word, UNK_IDX) for word in (START, *source, END)]
            target_ids = [self.trg_dict.get(word, UNK_IDX) for word in (START, *target, END)]
            self.data.append((source_ids, target_ids[:-1], target_ids[1:]))
        self.src_ids, self.trg_ids, self.trg_ids_next = ([record[at] for record in self.data] for at in range(3))
