"""The Penn Treebank, as prepared for language models by Mikolov."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from .._core import nested
from ..reader._combining import Reader
from ..text.datasets import Imikolov

__all__ = ["DataType", "build_dict", "test", "train"]


class DataType:
    """A sample is `n` word ids in a row (NGRAM), or a sentence of at most `n` with its next words (SEQ)."""

    NGRAM, SEQ = 1, 2


def build_dict(min_word_freq: int = 50) -> dict[Any, int]:
    """Ids for the words, as bytes, that occur more than `min_word_freq` times, and for the marks."""
    return Imikolov(data_type="SEQ", mode="test", min_word_freq=min_word_freq).word_idx


def _samples(part: str, word_idx: Mapping[Any, int], n: int, data_type: int) -> Iterator[Any]:
    text = Imikolov(None, {DataType.NGRAM: "NGRAM", DataType.SEQ: "SEQ"}[data_type], n, part, min_word_freq=0)
    ids = [word_idx.get(word, word_idx["<unk>"]) for word in text.word_idx]
    return (nested.replace(int, ids.__getitem__, sample) for sample in text.data)


def train(word_idx: Mapping[Any, int], n: int, data_type: int = DataType.NGRAM) -> Reader:
    """The training text in these ids."""
    return lambda: _samples("train", word_idx, n, data_type)


def test(word_idx: Mapping[Any, int], n: int, data_type: int = DataType.NGRAM) -> Reader:
    """The validation text in these ids, which is what Paddle tests on."""
    return lambda: _samples("valid", word_idx, n, data_type)
