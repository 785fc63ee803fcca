"""MNIST (LeCun, Cortes and Burges). A sample is 784 float32 pixels from -1 to 1, and the digit."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..reader._combining import Reader
from ..vision.datasets import MNIST

__all__ = ["test", "train"]


def _samples(mode: str) -> Iterator[Any]:
    digits = MNIST(mode=mode)
    return ((image / 255 * 2 - 1, int(label[0])) for image, label in zip(digits.images, digits.labels))


def train() -> Reader:
    """The 60,000 training samples."""
    return lambda: _samples("train")


def test() -> Reader:
    """The 10,000 test samples."""
    return lambda: _samples("test")
