"""Multi30K (Elliott et al., 2016), English-German. A sample is the ids of a source, its target, and the next words."""

from __future__ import annotations

from typing import Any

from ..reader._combining import Reader
from ..text.datasets import WMT16

__all__ = ["get_dict", "test", "train", "validation"]


def _reader(mode: str, src_dict_size: int, trg_dict_size: int, src_lang: str) -> Reader:
    return lambda: iter(WMT16(None, mode, src_dict_size, trg_dict_size, src_lang).data)


def train(src_dict_size: int, trg_dict_size: int, src_lang: str = "en") -> Reader:
    """The training pairs, in each language's most frequent words."""
    return _reader("train", src_dict_size, trg_dict_size, src_lang)


def test(src_dict_size: int, trg_dict_size: int, src_lang: str = "en") -> Reader:
    """The test pairs."""
    return _reader("test", src_dict_size, trg_dict_size, src_lang)


def validation(src_dict_size: int, trg_dict_size: int, src_lang: str = "en") -> Reader:
    """The validation pairs."""
    return _reader("val", src_dict_size, trg_dict_size, src_lang)


def get_dict(lang: str, dict_size: int, reverse: bool = False) -> dict[Any, Any]:
    """One language's ids by word, or with `reverse` its words by id."""
    return WMT16(None, "test", dict_size, dict_size, lang).get_dict(lang, reverse)
