"""The Large Movie Review Dataset (Maas et al., 2011)."""

from __future__ import annotations

import collections
import re
import string

import numpy as np

from ...io import Dataset
from ._base import located, members, one_of, vocabulary

URL = "https://dataset.bj.bcebos.com/imdb%2FaclImdb_v1.tar.gz"
MD5 = "7c2ac02c03563afcf9b574c7e56c153a"


class Imdb(Dataset):
    """A review's word ids, and 0 if it is positive or 1 if it is negative. The words of `word_idx` are bytes."""

    def __init__(
        self, data_file: str | None = None, mode: str = "train", cutoff: int = 150, download: bool = True
    ) -> None:
        self.mode = one_of("mode", mode, "train", "test")
        self.data_file = located(data_file, URL, MD5, "imdb", download)
        counts = collections.Counter[bytes]()
        reviews: dict[str, list[list[bytes]]] = {"pos": [], "neg": []}
        for name, text in members(self.data_file, re.compile(r"aclImdb/(train|test)/(pos|neg)/.*\.txt$").match):
            words = text.translate(None, string.punctuation.encode()).lower().split()
            counts.update(words)
            _, part, sentiment, _ = name.split("/", 3)
            if part == self.mode:
                reviews[sentiment].append(words)
        if not counts:
            raise ValueError(f"{self.data_file} has no reviews in folders such as aclImdb/train/pos.")
        self.word_idx = vocabulary(counts, cutoff)
        unknown = self.word_idx["<unk>"]
        self.docs = [[self.word_idx.get(word, unknown) for word in words] for words in reviews["pos"] + reviews["neg"]]
        self.labels = [0] * len(reviews["pos"]) + [1] * len(reviews["neg"])

    def __getitem__(self, idx: int) -> tuple[np.ndarray, np.ndarray]:
        return np.array(self.docs[idx]), np.array([self.labels[idx]])

    def __len__(self) -> int:
        return len(self.docs)
