"""The Large Movie Review Dataset (Maas et al., 2011). A sample is word ids, and 0 if positive or 1 if negative."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..reader._combining import Reader
from ..text.datasets import Imdb

__all__ = ["test", "train", "word_dict"]


def word_dict() -> dict[Any, int]:
    """Ids for the words, as bytes, that occur more than 150 times, and for "<unk>"."""
    return Imdb().word_idx


def _reader(mode: str, word_idx: Mapping[Any, int]) -> Reader:
    reviews = Imdb(mode=mode, cutoff=0)
    ids = [word_idx.get(word, word_idx["<unk>"]) for word in reviews.word_idx]
    return lambda: (([ids[at] for at in words], label) for words, label in zip(reviews.docs, reviews.labels))


def train(word_idx: Mapping[Any, int]) -> Reader:
    """The training reviews in these ids, the positive ones first."""
    return _reader("train", word_idx)


def test(word_idx: Mapping[Any, int]) -> Reader:
    """The test reviews in these ids, the positive ones first."""
    return _reader("test", word_idx)
