"""Paddle's subset of the WMT 2014 French-English translation task."""

from __future__ import annotations

from typing import Any

from ._base import contents, located, one_of
from ._translation import SentencePairs, oriented, sentence_pairs

URL_TRAIN = "http://paddlemodels.bj.bcebos.com/wmt/wmt14.tgz"
MD5_TRAIN = "0791583d57d5beb693b9414c5b36798c"
_LONGEST = 80


class WMT14(SentencePairs):
    """Pairs of up to 80 ids a side, in the first `dict_size` words of the archive's two dictionaries."""

    def __init__(
        self, data_file: str | None = None, mode: str = "train", dict_size: int = -1, download: bool = True
    ) -> None:
        if dict_size <= 0:
            raise AssertionError(f"dict_size should be set as a positive number, but is {dict_size}")
        self.mode, self.dict_size = one_of("mode", mode, "train", "test", "gen"), dict_size
        self.data_file = located(data_file, URL_TRAIN, MD5_TRAIN, "wmt14", download)
        *listings, text = contents(self.data_file, "src.dict", "trg.dict", f"{self.mode}/{self.mode}")
        self.src_dict, self.trg_dict = (
            {line.strip().decode(): index for index, line in enumerate(listing.splitlines()[:dict_size])}
            for listing in listings
        )
        self._encode(pair for pair in sentence_pairs(text) if max(len(pair[0]) + 2, len(pair[1])) <= _LONGEST)

    def get_dict(self, reverse: bool = False) -> tuple[dict[Any, Any], dict[Any, Any]]:
        """The source's and the target's ids by word, or with `reverse` their words by id."""
        return oriented(self.src_dict, reverse), oriented(self.trg_dict, reverse)
