"""The Boston housing prices (Harrison and Rubinfeld, 1978). A sample is 13 scaled features, and the price."""

from __future__ import annotations

from ..reader._combining import Reader
from ..text.datasets.uci_housing import UCIHousing, feature_names

__all__ = ["feature_names", "test", "train"]


def _reader(mode: str) -> Reader:
    return lambda: ((row[:-1], row[-1:]) for row in UCIHousing(mode=mode).data)


def train() -> Reader:
    """The first 80% of the rows."""
    return _reader("train")


def test() -> Reader:
    """The last 20% of the rows."""
    return _reader("test")
