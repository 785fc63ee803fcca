"""Multi30K (Elliott et al., 2016), the English-German multimodal task of WMT 2016."""

from __future__ import annotations

import collections
from typing import Any

from ._base import contents, located, one_of
from ._translation import MARKS, SentencePairs, oriented, sentence_pairs

DATA_URL = "http://paddlemodels.bj.bcebos.com/wmt/wmt16.tar.gz"
DATA_MD5 = "0c38be43600334966403524a40dcd81e"
TOTAL_EN_WORDS = 11250
TOTAL_DE_WORDS = 19220


def _most_frequent(sentences: list[list[str]], size: int) -> dict[str, int]:
    counts = collections.Counter(word for sentence in sentences for word in sentence)
    words = [word for word, _ in counts.most_common(max(size - len(MARKS), 0))]
    return {word: index for index, word in enumerate([*MARKS, *words])}


class WMT16(SentencePairs):
    """Pairs from `lang` ("en" or "de") into the other language, in the most frequent words of the training set."""

    def __init__(
        self,
        data_file: str | None = None,
        mode: str = "train",
        src_dict_size: int = -1,
        trg_dict_size: int = -1,
        lang: str = "en",
        download: bool = True,
    ) -> None:
        if min(src_dict_size, trg_dict_size) <= 0:
            raise AssertionError("src_dict_size and trg_dict_size should be set as positive numbers")
        self.mode, self.lang = one_of("mode", mode, "train", "test", "val"), one_of("lang", lang, "en", "de")
        self.data_file = located(data_file, DATA_URL, DATA_MD5, "wmt16", download)
        direction = 1 if self.lang == "en" else -1
        limits = (TOTAL_EN_WORDS, TOTAL_DE_WORDS)[::direction]
        self.src_dict_size, self.trg_dict_size = min(src_dict_size, limits[0]), min(trg_dict_size, limits[1])
        train, chosen = (
            [pair[::direction] for pair in sentence_pairs(text)]
            for text in contents(self.data_file, "wmt16/train", f"wmt16/{self.mode}")
        )
        self.src_dict = _most_frequent([source for source, _ in train], self.src_dict_size)
        self.trg_dict = _most_frequent([target for _, target in train], self.trg_dict_size)
        self._encode(chosen)

    def get_dict(self, lang: str, reverse: bool = False) -> dict[Any, Any]:
        """One language's ids by word, or with `reverse` its words by id."""
        return oriented(self.src_dict if lang == self.lang else self.trg_dict, reverse)
