"""The orders in which a dataset is read. As in Paddle, shuffling draws from NumPy's global generator."""

from __future__ import annotations

import itertools
import math
import os
from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import Any, Generic, TypeVar

import numpy as np

from .._core.place import CPU
from .._ops.creation import draws
from ._datasets import IterableDataset

__all__ = [
    "BatchSampler", "DistributedBatchSampler", "RandomSampler", "Sampler", "SequenceSampler", "SubsetRandomSampler",
    "WeightedRandomSampler",
]  # fmt: skip

T = TypeVar("T")


def in_batches(items: Iterable[T], size: int, drop_last: bool) -> Iterator[list[T]]:
    """Lists of `size` items. The last may be shorter, unless it is dropped."""
    remaining = iter(items)
    while (batch := list(itertools.islice(remaining, size))) and (len(batch) == size or not drop_last):
        yield batch


def _batch_count(samples: int, size: int, drop_last: bool) -> int:
    return samples // size if drop_last else math.ceil(samples / size)


def _check_positive(value: Any, name: str) -> None:
    if not isinstance(value, (int, np.integer)) or value <= 0:
        raise AssertionError(f"{name} should be a positive integer, but got {value!r}")


class Sampler(Generic[T]):
    """An order of indices. A subclass defines `__iter__`, and `__len__` if it can."""

    def __init__(self, data_source: Any = None) -> None:
        self.data_source = data_source

    def __iter__(self) -> Iterator[T]:
        raise NotImplementedError


class SequenceSampler(Sampler[int]):
    """Every index, in order."""

    def __init__(self, data_source: Sized) -> None:
        self.data_source = data_source

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self.data_source)))

    def __len__(self) -> int:
        return len(self.data_source)


class RandomSampler(Sampler[int]):
    """Indices in random order, or as the iterator `generator` gives them."""

    def __init__(
        self,
        data_source: Sized,
        replacement: bool = False,
        num_samples: int | None = None,
        generator: Iterator[int] | None = None,
    ) -> None:
        self.data_source = data_source
        self.replacement = replacement
        self._num_samples = num_samples
        self.generator = generator
        if not isinstance(replacement, bool):
            raise TypeError(f"replacement must be a bool, but received {replacement!r}")
        if not isinstance(self.num_samples, int) or self.num_samples <= 0:
            raise ValueError(f"num_samples should be a positive integer, but got {self.num_samples!r}")
        if not replacement and self.num_samples > len(data_source):
            raise ValueError(f"Without replacement, {num_samples} samples cannot be drawn from {len(data_source)}")

    @property
    def num_samples(self) -> int:
        """How many indices one pass gives."""
        return len(self.data_source) if self._num_samples is None else self._num_samples

    def __iter__(self) -> Iterator[int]:
        if self.generator is not None:
            yield from itertools.islice(self.generator, self.num_samples)
        else:
            yield from np.random.choice(len(self.data_source), self.num_samples, self.replacement).tolist()

    def __len__(self) -> int:
        return self.num_samples


class WeightedRandomSampler(Sampler[int]):
    """Indices drawn in proportion to their weights."""

    def __init__(self, weights: Any, num_samples: int, replacement: bool = True) -> None:
        if not isinstance(num_samples, int) or num_samples <= 0:
            raise ValueError(f"num_samples should be a positive integer, but got {num_samples!r}")
        if not isinstance(replacement, bool):
            raise ValueError(f"replacement must be a bool, but received {replacement!r}")
        self.weights = weights
        self.num_samples = num_samples
        self.replacement = replacement

    def __iter__(self) -> Iterator[int]:
        weights = np.asarray(self.weights, np.float64)
        if weights.ndim != 1 or not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any()):
            raise AssertionError("weights must be a list of finite numbers that are not negative, and not all zero")
        if not self.replacement and np.count_nonzero(weights) < self.num_samples:
            raise AssertionError(f"Without replacement, {self.num_samples} samples need as many weights above zero")
        return iter(
            np.random.choice(len(weights), self.num_samples, self.replacement, weights / weights.sum()).tolist()
        )

    def __len__(self) -> int:
        return self.num_samples


class SubsetRandomSampler(Sampler[int]):
    """The given indices, in an order that `paddle.seed` fixes."""

    def __init__(self, indices: Sequence[int]) -> None:
        if len(indices) == 0:
            raise ValueError("SubsetRandomSampler needs at least one index")
        self.indices = indices

    def __iter__(self) -> Iterator[int]:
        return (self.indices[at] for at in draws.permutation(len(self.indices), device=CPU).tolist())

    def __len__(self) -> int:
        return len(self.indices)


class BatchSampler(Sampler[list[int]]):
    """Lists of indices, from a sampler or from a dataset."""

    _acc_steps = 1

    def __init__(
        self,
        dataset: Any = None,
        sampler: Any = None,
        shuffle: bool = False,
        batch_size: int = 1,
        drop_last: bool = False,
    ) -> None:
        if (dataset is None) == (sampler is None):
            raise AssertionError("BatchSampler takes either a dataset or a sampler")
        if isinstance(dataset, IterableDataset) or (sampler is not None and shuffle):
            raise AssertionError("BatchSampler cannot index an IterableDataset, nor shuffle a sampler")
        _check_positive(batch_size, "batch_size")
        self.sampler = sampler if dataset is None else RandomSampler(dataset) if shuffle else SequenceSampler(dataset)
        self.batch_size = batch_size
        self.shuffle = shuffle
        self.drop_last = drop_last

    def __iter__(self) -> Iterator[list[int]]:
        return in_batches(self.sampler, self.batch_size * self._acc_steps, self.drop_last)

    def __len__(self) -> int:
        return _batch_count(len(self.sampler), self.batch_size * self._acc_steps, self.drop_last)


def _from_launcher(paddle_name: str, torch_name: str, default: int) -> int:
    return int(os.environ.get(paddle_name) or os.environ.get(torch_name) or default)


class DistributedBatchSampler(BatchSampler):
    """One worker's share of the batches. The first samples are repeated so that all workers get as many."""

    def __init__(
        self,
        dataset: Sized,
        batch_size: int,
        num_replicas: int | None = None,
        rank: int | None = None,
        shuffle: bool = False,
        drop_last: bool = False,
    ) -> None:
        self.dataset = dataset
        self.batch_size = batch_size
        self.shuffle = shuffle
        self.drop_last = drop_last
        self.nranks = _from_launcher("PADDLE_TRAINERS_NUM", "WORLD_SIZE", 1) if num_replicas is None else num_replicas
        self.local_rank = _from_launcher("PADDLE_TRAINER_ID", "RANK", 0) if rank is None else rank
        _check_positive(batch_size, "batch_size")
        _check_positive(self.nranks, "num_replicas")
        if not 0 <= self.local_rank < self.nranks:
            raise AssertionError(f"rank must be in [0, {self.nranks}), but is {self.local_rank}")
        self.epoch = 0
        self.num_samples = math.ceil(len(dataset) / self.nranks)
        self.total_size = self.num_samples * self.nranks

    def __iter__(self) -> Iterator[list[int]]:
        order = np.resize(np.arange(len(self.dataset)), self.total_size)
        if self.shuffle:
            np.random.RandomState(self.epoch).shuffle(order)
            self.epoch += 1
        # Workers take whole batches in turn, and then equal parts of what is left.
        whole = self.total_size - self.total_size % (self.batch_size * self.nranks)
        own = order[:whole].reshape(-1, self.nranks, self.batch_size)[:, self.local_rank].ravel().tolist()
        own += np.split(order[whole:], self.nranks)[self.local_rank].tolist()
        yield from in_batches(own, self.batch_size * self._acc_steps, self.drop_last)

    def __len__(self) -> int:
        return _batch_count(self.num_samples, self.batch_size * self._acc_steps, self.drop_last)

    def set_epoch(self, epoch: int) -> None:
        """Choose the seed of the next shuffle. Otherwise it counts up by itself."""
        self.epoch = epoch
