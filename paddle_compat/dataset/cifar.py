"""CIFAR (Krizhevsky, 2009). A sample is 3,072 float32 values from 0 to 1, channel by channel, and the class."""

from __future__ import annotations

from ..reader._combining import Reader
from ..vision.datasets import Cifar10, Cifar100
from .common import _repeated

__all__ = ["test10", "test100", "train10", "train100"]


def _reader(kind: type[Cifar10], mode: str, cycle: bool = False) -> Reader:
    return _repeated(
        lambda: (((row / 255).astype("float32"), int(label)) for row, label in kind(mode=mode).data), cycle
    )


def train10(cycle: bool = False) -> Reader:
    """The training set of CIFAR-10, with `cycle` over and over."""
    return _reader(Cifar10, "train", cycle)


def test10(cycle: bool = False) -> Reader:
    """The test set of CIFAR-10, with `cycle` over and over."""
    return _reader(Cifar10, "test", cycle)


def train100() -> Reader:
    """The training set of CIFAR-100."""
    return _reader(Cifar100, "train")


def test100() -> Reader:
    """The test set of CIFAR-100."""
    return _reader(Cifar100, "test")
