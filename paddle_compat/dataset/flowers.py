"""The 102 flowers (Nilsback and Zisserman, 2008). A sample is `mapper((JPEG bytes, class from 0))`."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ..reader import map_readers, xmap_readers
from ..reader._combining import Reader
from ..vision.datasets import Flowers
from .common import _repeated
from .image import load_image_bytes, simple_transform

__all__ = ["test", "train", "valid"]

Mapper = Callable[[Any], Any]


def default_mapper(is_train: bool, sample: tuple[bytes, int]) -> tuple[Any, int]:
    """A flat float32 crop of 3 x 224 x 224 in BGR order, less ImageNet's mean, with its class."""
    image = simple_transform(load_image_bytes(sample[0]), 256, 224, is_train, mean=[103.94, 116.78, 123.68])
    return image.flatten(), sample[1]


train_mapper, test_mapper = functools.partial(default_mapper, True), functools.partial(default_mapper, False)


def _reader(mode: str, mapper: Mapper, buffered_size: int, use_xmap: bool, cycle: bool) -> Reader:
    flowers = Flowers(mode=mode)

    def files() -> Iterator[tuple[bytes, int]]:
        for number in map(int, flowers.indexes):
            path = Path(flowers.data_path, "jpg", f"image_{number:05d}.jpg")
            yield path.read_bytes(), int(flowers.labels[number - 1]) - 1

    raw = _repeated(files, cycle)
    return xmap_readers(mapper, raw, 4, buffered_size) if use_xmap else map_readers(mapper, raw)


def train(
    mapper: Mapper = train_mapper, buffered_size: int = 1024, use_xmap: bool = True, cycle: bool = False
) -> Reader:
    """The official test set, which is the larger one, in random crops."""
    return _reader("train", mapper, buffered_size, use_xmap, cycle)


def test(mapper: Mapper = test_mapper, buffered_size: int = 1024, use_xmap: bool = True, cycle: bool = False) -> Reader:
    """The official training set, in central crops."""
    return _reader("test", mapper, buffered_size, use_xmap, cycle)


def valid(mapper: Mapper = test_mapper, buffered_size: int = 1024, use_xmap: bool = True) -> Reader:
    """The validation set, in central crops."""
    return _reader("valid", mapper, buffered_size, use_xmap, False)
