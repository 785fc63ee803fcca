"""The segmentation task of Pascal VOC 2012 (Everingham et al.). A sample is an image and its classes, as arrays."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..reader._combining import Reader
from ..vision.datasets import VOC2012

__all__ = ["test", "train", "val"]


def _samples(mode: str) -> Iterator[tuple[np.ndarray, ...]]:
    images = VOC2012(mode=mode, backend="pil")
    return (tuple(map(np.array, images[at])) for at in range(len(images)))


def train() -> Reader:
    """The official training and validation sets together."""
    return lambda: _samples("train")


def test() -> Reader:
    """The official training set, which is what Paddle tests on."""
    return lambda: _samples("test")


def val() -> Reader:
    """The official validation set."""
    return lambda: _samples("valid")
