"""Sharing a reader's batches between processes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..._ops.members.batching import batch
from ...distributed import get_rank, get_world_size

__all__ = ["distributed_batch_reader"]


def distributed_batch_reader(batch_reader: Callable[[], Iterable[Any]]) -> Callable[[], Iterator[Any]]:
    """A reader of this worker's batches. The last few are dropped if there are too few for all workers."""
    rounds, rank = batch(batch_reader, get_world_size(), drop_last=True), get_rank()
    return lambda: (batches[rank] for batches in rounds())
