"""The test set of the CoNLL-2005 task on semantic roles (Carreras and Marquez, 2005)."""

from __future__ import annotations

from ..reader._combining import Reader
from ..text.datasets import Conll05st

__all__ = ["get_dict", "get_embedding", "test"]


def get_dict() -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
    """The ids of the words, of the predicates and of the tags."""
    return Conll05st().get_dict()


def get_embedding() -> str:
    """The path of the file of word vectors."""
    return Conll05st().get_embedding()


def test() -> Reader:
    """For each predicate, the nine fields of `paddle.text.Conll05st` as lists."""
    corpus = Conll05st()
    return lambda: (tuple(field.tolist() for field in corpus[at]) for at in range(len(corpus)))
