"""`paddle.batch`, for the readers of Paddle 1: functions that return an iterable of samples."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

__all__ = ["batch"]

T = TypeVar("T")


def batch(
    reader: Callable[[], Iterable[T]], batch_size: int, drop_last: bool = False
) -> Callable[[], Iterator[list[T]]]:
    """A reader of lists of `batch_size` samples. The last may be shorter, unless `drop_last`."""
    size = int(batch_size)
    if size <= 0:
        raise ValueError(f"batch_size must be a positive integer, but received {batch_size}")

    def batch_reader() -> Iterator[list[T]]:
        samples = iter(reader())
        while (group := list(itertools.islice(samples, size))) and not (drop_last and len(group) < size):
            yield group

    return batch_reader
