"""The Penn Treebank, as prepared for language models by Mikolov."""

from __future__ import annotations

import collections
from collections.abc import Iterable
from typing import Any

from ._base import Records, contents, located, one_of, vocabulary

URL = "https://dataset.bj.bcebos.com/imikolov%2Fsimple-examples.tgz"
MD5 = "30177ea32e27c525793142b6bf2c8e2d"


class Imikolov(Records):
    """Windows of `window_size` word ids ("NGRAM"), or each sentence with its next words ("SEQ").

    The words of `word_idx` are bytes, and the marks "<s>", "<e>" and "<unk>" are strings.
    """

    def __init__(
        self,
        data_file: str | None = None,
        data_type: str = "NGRAM",
        window_size: int = -1,
        mode: str = "train",
        min_word_freq: int = 50,
        download: bool = True,
    ) -> None:
        self.data_type, self.mode = (
            one_of("data_type", data_type, "NGRAM", "SEQ"),
            one_of("mode", mode, "train", "test", "valid"),
        )
        if self.data_type == "NGRAM" and window_size < 0:
            raise AssertionError("NGRAM needs a window_size.")
        self.window_size, self.min_word_freq = window_size, min_word_freq
        self.data_file = located(data_file, URL, MD5, "imikolov", download)
        names = [f"simple-examples/data/ptb.{part}.txt" for part in ("train", "valid", self.mode)]
        train, valid, chosen = (text.splitlines() for text in contents(self.data_file, *names))
        self.word_idx = vocabulary(self.word_count(train + valid), min_word_freq)
        self.data = []
        for line in chosen:
            ids = [self.word_idx.get(word, self.word_idx["<unk>"]) for word in ("<s>", *line.split(), "<e>")]
            if self.data_type == "NGRAM":
                self.data += [tuple(ids[end - window_size : end]) for end in range(window_size, len(ids) + 1)]
            elif not 0 < window_size < len(ids) - 1:
                self.data.append((ids[:-1], ids[1:]))

    def word_count(self, f: Iterable[Any], word_freq: dict[Any, int] | None = None) -> dict[Any, int]:
        """How often each word and mark occurs in these lines, added to `word_freq`."""
        counts = collections.Counter(word_freq)
        counts.update(word for line in f for word in ("<s>", *line.split(), "<e>"))
        return counts
