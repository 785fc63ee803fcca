"""Datasets, and ways to combine and split them."""

from __future__ import annotations

import bisect
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from .._core import errors
from .._core.place import CPU
from .._ops.creation import draws

__all__ = [
    "ChainDataset", "ComposeDataset", "ConcatDataset", "Dataset", "IterableDataset", "Subset", "TensorDataset",
    "random_split",
]  # fmt: skip

T = TypeVar("T")


class Dataset(Generic[T]):
    """Samples by index. A subclass defines `__getitem__` and `__len__`."""

    def __init__(self) -> None:
        pass

    def __getitem__(self, idx: int) -> T:
        raise NotImplementedError(f"'__getitem__' is not implemented in class {type(self).__name__}")

    def __len__(self) -> int:
        raise NotImplementedError(f"'__len__' is not implemented in class {type(self).__name__}")


class _NoLength(RuntimeError, TypeError):
    """Paddle raises RuntimeError, and `list()` does without a length only after a TypeError."""


class IterableDataset(Dataset[T]):
    """A stream of samples. A subclass defines `__iter__`."""

    def __iter__(self) -> Iterator[T]:
        raise NotImplementedError(f"'__iter__' is not implemented in class {type(self).__name__}")

    def __getitem__(self, idx: int) -> T:
        raise RuntimeError(f"{type(self).__name__} is an IterableDataset, which cannot be indexed")

    def __len__(self) -> int:
        raise _NoLength(f"{type(self).__name__} is an IterableDataset, which has no length")


def _check(datasets: Sequence[Any], are_streams: bool) -> None:
    if not datasets:
        raise AssertionError("There must be at least one dataset")
    if any(isinstance(dataset, IterableDataset) != are_streams for dataset in datasets):
        raise AssertionError(f"{'Each' if are_streams else 'No'} dataset here must be an IterableDataset")


class TensorDataset(Dataset[Any]):
    """Sample `i` is row `i` of each tensor."""

    def __init__(self, tensors: Sequence[Any]) -> None:
        if any(tensor.shape[0] != tensors[0].shape[0] for tensor in tensors):
            raise AssertionError(f"The tensors must have as many rows, but have {[t.shape[0] for t in tensors]}")
        self.tensors = tensors

    def __getitem__(self, index: int) -> tuple[Any, ...]:
        return tuple(tensor[index] for tensor in self.tensors)

    def __len__(self) -> int:
        return self.tensors[0].shape[0]


class ComposeDataset(Dataset[Any]):
    """Datasets of one length side by side: a sample has the fields of them all."""

    def __init__(self, datasets: Iterable[Dataset[Any]]) -> None:
        self.datasets = list(datasets)
        _check(self.datasets, are_streams=False)
        if len(set(map(len, self.datasets))) > 1:
            raise AssertionError(f"The datasets must have one length, but have {list(map(len, self.datasets))}")

    def __getitem__(self, idx: int) -> tuple[Any, ...]:
        samples = [dataset[idx] for dataset in self.datasets]
        return tuple(field for one in samples for field in (one if isinstance(one, (list, tuple)) else [one]))

    def __len__(self) -> int:
        return len(self.datasets[0])


class ChainDataset(IterableDataset[Any]):
    """Streams, one after the other."""

    def __init__(self, datasets: Iterable[IterableDataset[Any]]) -> None:
        self.datasets = list(datasets)
        _check(self.datasets, are_streams=True)

    def __iter__(self) -> Iterator[Any]:
        return itertools.chain.from_iterable(self.datasets)


class ConcatDataset(Dataset[T]):
    """Datasets, one after the other."""

    def __init__(self, datasets: Iterable[Dataset[T]]) -> None:
        self.datasets = list(datasets)
        _check(self.datasets, are_streams=False)
        self.cumulative_sizes = self.cumsum(self.datasets)

    @staticmethod
    def cumsum(sequence: Sequence[Any]) -> list[int]:
        """The running total of the lengths."""
        return list(itertools.accumulate(map(len, sequence)))

    def __getitem__(self, idx: int) -> T:
        if idx < -len(self):
            raise ValueError(f"The index {idx} is out of range for a dataset of length {len(self)}")
        idx = idx + len(self) if idx < 0 else idx
        part = bisect.bisect_right(self.cumulative_sizes, idx)
        return self.datasets[part][idx - (self.cumulative_sizes[part - 1] if part else 0)]

    def __len__(self) -> int:
        return self.cumulative_sizes[-1]


class Subset(Dataset[T]):
    """The samples at some indices of a dataset."""

    def __init__(self, dataset: Dataset[T], indices: Sequence[int]) -> None:
        self.dataset = dataset
        self.indices = indices

    def __getitem__(self, idx: int) -> T:
        return self.dataset[self.indices[idx]]

    def __len__(self) -> int:
        return len(self.indices)


def random_split(dataset: Dataset[T], lengths: Sequence[float], generator: Any = None) -> list[Subset[T]]:
    """Random parts that do not overlap, of these lengths or fractions. `paddle.seed` fixes the split."""
    if generator is not None:
        errors.warn("random_split ignores its generator, as in Paddle. Use paddle.seed to fix the split.")
    if math.isclose(sum(lengths), 1) and sum(lengths) <= 1:
        if min(lengths) < 0:
            raise ValueError(f"Each fraction must be between 0 and 1, but they are {lengths}")
        lengths = [math.floor(len(dataset) * fraction) for fraction in lengths]
        for extra in range(len(dataset) - int(sum(lengths))):
            lengths[extra % len(lengths)] += 1
    if sum(lengths) != len(dataset):
        raise ValueError(f"The lengths add up to {sum(lengths)}, but the dataset has {len(dataset)} samples")
    order = draws.permutation(len(dataset), device=CPU).tolist()
    ends = itertools.accumulate(map(int, lengths), initial=0)
    return [Subset(dataset, order[start:end]) for start, end in itertools.pairwise(ends)]
