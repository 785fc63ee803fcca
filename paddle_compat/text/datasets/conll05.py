"""The test set of the CoNLL-2005 task on semantic roles (Carreras and Marquez, 2005)."""

from __future__ import annotations

import gzip
import itertools
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ...io import Dataset
from ._base import contents, located

DATA_URL = "http://paddlemodels.bj.bcebos.com/conll05st/conll05st-tests.tar.gz"
DATA_MD5 = "387719152ae52d60422c016e92a742fc"
WORDDICT_URL = "http://paddlemodels.bj.bcebos.com/conll05st%2FwordDict.txt"
WORDDICT_MD5 = "ea7fb7d4c75cc6254716f0177a506baa"
VERBDICT_URL = "http://paddlemodels.bj.bcebos.com/conll05st%2FverbDict.txt"
VERBDICT_MD5 = "0d2977293bbb6cbefab5b0f97db1e77c"
TRGDICT_URL = "http://paddlemodels.bj.bcebos.com/conll05st%2FtargetDict.txt"
TRGDICT_MD5 = "d8c7f03ceb5fc2e5a0fa7503a4353751"
EMB_URL = "http://paddlemodels.bj.bcebos.com/conll05st%2Femb"
EMB_MD5 = "bf436eb0faa1f6f9103017f8be57cdb7"
UNK_IDX = 0


def _numbered_lines(path: str) -> dict[str, int]:
    return {line.strip(): index for index, line in enumerate(Path(path).read_text("utf-8-sig").splitlines())}


def _as_tags(brackets: Iterable[str]) -> list[str]:
    """`(A0*`, `*)`, `*` as `B-A0`, `I-A0`, `O`."""
    tags, inside = [], "O"
    for bracket in brackets:
        role = bracket.strip("(*)")
        tags.append(f"B-{role}" if role else inside)
        inside = "O" if bracket.endswith(")") else f"I-{role}" if role else inside
    return tags


class Conll05st(Dataset):
    """For each predicate of a sentence, nine arrays as long as the sentence.

    They are the words, each of the five words around the predicate, the predicate, a mask of those five, and the tags.
    """

    def __init__(
        self,
        data_file: str | None = None,
        word_dict_file: str | None = None,
        verb_dict_file: str | None = None,
        target_dict_file: str | None = None,
        emb_file: str | None = None,
        download: bool = True,
    ) -> None:
        def find(given: str | None, url: str, md5: str) -> str:
            return located(given, url, md5, "conll05st", download)

        self.data_file = find(data_file, DATA_URL, DATA_MD5)
        self.word_dict = _numbered_lines(find(word_dict_file, WORDDICT_URL, WORDDICT_MD5))
        self.predicate_dict = _numbered_lines(find(verb_dict_file, VERBDICT_URL, VERBDICT_MD5))
        targets = _numbered_lines(find(target_dict_file, TRGDICT_URL, TRGDICT_MD5))
        self.emb_file = find(emb_file, EMB_URL, EMB_MD5)
        roles = dict.fromkeys(tag[2:] for tag in targets if tag.startswith(("B-", "I-")))
        tags = [*(f"{position}-{role}" for role in roles for position in "BI"), "O"]
        self.label_dict = {tag: index for index, tag in enumerate(tags)}
        self.sentences: list[list[str]] = []
        self.predicates: list[str] = []
        self.labels: list[list[str]] = []
        self._read()

    def _read(self) -> None:
        packed = contents(self.data_file, "words/test.wsj.words.gz", "props/test.wsj.props.gz")
        words, props = (gzip.decompress(data).decode().splitlines() for data in packed)
        rows = ([word.strip(), *columns.split()] for word, columns in zip(words, props))
        for is_sentence, lines in itertools.groupby(rows, key=lambda row: len(row) > 1):
            if is_sentence:
                sentence, verbs, *columns = zip(*lines)
                for verb, brackets in zip([verb for verb in verbs if verb != "-"], columns):
                    self.sentences.append(list(sentence))
                    self.predicates.append(verb)
                    self.labels.append(_as_tags(brackets))

    def __getitem__(self, idx: int) -> tuple[np.ndarray, ...]:
        sentence, tags = self.sentences[idx], self.labels[idx]
        at = tags.index("B-V")
        ids = [self.word_dict.get(word, UNK_IDX) for word in ("bos", "bos", *sentence, "eos", "eos")]
        repeated = [
            np.full(len(sentence), one) for one in (*ids[at : at + 5], self.predicate_dict[self.predicates[idx]])
        ]
        mask = (abs(np.arange(len(sentence)) - at) <= 2).astype(int)
        return (np.array(ids[2:-2]), *repeated, mask, np.array([self.label_dict[tag] for tag in tags]))

    def __len__(self) -> int:
        return len(self.sentences)

    def get_dict(self) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
        """The ids of the words, of the predicates and of the tags."""
        return self.word_dict, self.predicate_dict, self.label_dict

    def get_embedding(self) -> str:
        """The path of the file of word vectors."""
        return self.emb_file
