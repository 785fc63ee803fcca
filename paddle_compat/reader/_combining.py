"""Readers that rearrange the samples of others."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

__all__ = ["ComposeNotAligned", "cache", "chain", "compose", "firstn", "map_readers", "shuffle"]

Reader: TypeAlias = Callable[[], Iterable[Any]]


class ComposeNotAligned(ValueError):
    """The readers given to `compose` have different lengths."""


def cache(reader: Reader) -> Reader:
    """Read everything now, and keep it in memory."""
    samples = tuple(reader())
    return lambda: iter(samples)


def map_readers(func: Callable[..., Any], *readers: Reader) -> Reader:
    """`func` of one sample from each reader."""
    return lambda: map(func, *(reader() for reader in readers))


def chain(*readers: Reader) -> Reader:
    """One reader after another."""
    return lambda: itertools.chain(*(reader() for reader in readers))


def firstn(reader: Reader, n: int) -> Reader:
    """The first `n` samples."""
    return lambda: itertools.islice(reader(), n)


def shuffle(reader: Reader, buf_size: int) -> Reader:
    """Each run of `buf_size` samples in an order that Python's `random` chooses."""

    def shuffled() -> Iterator[Any]:
        samples = iter(reader())
        while buffer := list(itertools.islice(samples, max(int(buf_size), 1))):
            random.shuffle(buffer)
            yield from buffer

    return shuffled


def compose(*readers: Reader, check_alignment: bool = True) -> Reader:
    """The fields of one sample from each reader, in one tuple. Unchecked, it ends with the shortest reader."""
    missing = object()

    def composed() -> Iterator[tuple[Any, ...]]:
        for samples in itertools.zip_longest(*(reader() for reader in readers), fillvalue=missing):
            if any(sample is missing for sample in samples):
                if check_alignment:
                    raise ComposeNotAligned("The outputs of the readers are not aligned: one has ended early.")
                return
            yield tuple(field for sample in samples for field in (sample if isinstance(sample, tuple) else [sample]))

    return composed
