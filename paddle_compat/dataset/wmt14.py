"""Paddle's subset of WMT 2014, French-English. A sample is the ids of a source, its target, and the next words."""

from __future__ import annotations

from typing import Any

from ..reader._combining import Reader
from ..text.datasets import WMT14

__all__ = ["gen", "get_dict", "test", "train"]


def _reader(mode: str, dict_size: int) -> Reader:
    return lambda: iter(WMT14(None, mode, dict_size).data)


def train(dict_size: int) -> Reader:
    """The training pairs, in the first `dict_size` words."""
    return _reader("train", dict_size)


def test(dict_size: int) -> Reader:
    """The test pairs, in the first `dict_size` words."""
    return _reader("test", dict_size)


def gen(dict_size: int) -> Reader:
    """The pairs for generation, in the first `dict_size` words."""
    return _reader("gen", dict_size)


def get_dict(dict_size: int, reverse: bool = True) -> tuple[dict[Any, Any], dict[Any, Any]]:
    """The source's and the target's words by id, or without `reverse` their ids by word."""
    return WMT14(None, "test", dict_size).get_dict(reverse)
