"""`paddle.io.DataLoader`."""

from __future__ import annotations

import multiprocessing
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch.utils.data

from .._alias import hooks
from .._core import arrays, era, errors, mode, nested
from .._core import place as devices
from .._core.positions import inserted
from .._core.tensor import Tensor, wrap
from ._collate import default_collate_fn, default_convert_fn, each_field
from ._datasets import IterableDataset
from ._samplers import BatchSampler, in_batches
from ._workers import Source, Stream

__all__ = ["DataLoader"]


class _NoLength(ValueError, TypeError):
    """Paddle raises ValueError, and `list()` does without a length only after a TypeError."""


def _start_method() -> str:
    """Paddle's scripts count on fork: they have no `__main__` guard. From 3.14, that is not Python's default."""
    return "spawn" if multiprocessing.get_start_method(allow_none=True) == "spawn" else "fork"


class DataLoader:
    """Batches of a dataset as Tensors, read in this process or by `num_workers` others.

    In static mode with `return_list=False`, a batch is a feed for the variables in `feed_list`.
    `use_buffer_reader` and `reader_buffer_size` change no result, and are ignored.
    """

    @inserted(prefetch_factor="2.3", reader_buffer_size="3.3")
    def __init__(
        self,
        dataset: Any,
        feed_list: Sequence[Any] | None = None,
        places: Any = None,
        return_list: bool = True,
        batch_sampler: Any = None,
        batch_size: int | None = 1,
        shuffle: bool = False,
        drop_last: bool = False,
        collate_fn: Callable[[Any], Any] | None = None,
        num_workers: int = 0,
        use_buffer_reader: bool = True,
        reader_buffer_size: int = 2,
        prefetch_factor: int = 2,
        use_shared_memory: bool = True,
        timeout: float = 0,
        worker_init_fn: Callable[[int], Any] | None = None,
        persistent_workers: bool = False,
    ) -> None:
        is_stream = isinstance(dataset, IterableDataset)
        if is_stream and (shuffle or batch_sampler is not None):
            raise ValueError("An IterableDataset cannot be shuffled, and takes no batch_sampler")
        if batch_sampler is not None and (batch_size != 1 or shuffle or drop_last):
            raise AssertionError("batch_size, shuffle and drop_last must not be set when batch_sampler is given")
        if num_workers < 0 or timeout < 0 or prefetch_factor <= 0 or (batch_size is not None and batch_size <= 0):
            raise AssertionError("batch_size and prefetch_factor must be positive; num_workers and timeout may be 0")
        if mode.current.static and not return_list and feed_list is None:
            raise AssertionError("feed_list must be set when return_list is False")
        if num_workers and sys.platform in ("darwin", "win32"):  # There, a worker would run the script again.
            errors.warn("As in Paddle, a DataLoader has no workers on macOS and Windows: it reads in this process.")
            num_workers = 0
        self.batch_size = None if batch_sampler is not None else batch_size
        self.auto_collate_batch = batch_sampler is not None or batch_size is not None
        if self.batch_size is not None and not is_stream:
            batch_sampler = BatchSampler(dataset, shuffle=shuffle, batch_size=self.batch_size, drop_last=drop_last)
        given = list(places) if isinstance(places, (list, tuple)) else [places or devices.default()]
        self.places = [devices.Place(devices.to_torch(place)) for place in given]
        self.dataset = dataset
        self.feed_list = feed_list
        self.return_list = return_list
        self.batch_sampler = batch_sampler
        self.drop_last = drop_last
        self.collate_fn = collate_fn
        self.num_workers = num_workers
        self.use_buffer_reader = use_buffer_reader
        self.reader_buffer_size = reader_buffer_size
        self.prefetch_factor = prefetch_factor
        self.use_shared_memory = use_shared_memory and num_workers > 0
        self.timeout = timeout
        self.worker_init_fn = worker_init_fn
        self._persistent_workers = persistent_workers
        self._kept_workers: torch.utils.data.DataLoader[Any] | None = None

    @staticmethod
    def from_generator(*args: Any, **kwargs: Any) -> Any:
        """`base.io.DataLoader.from_generator`. Until 2.4, the two classes were one."""
        return hooks.reader().DataLoader.from_generator(*args, **kwargs)

    @staticmethod
    def from_dataset(*args: Any, **kwargs: Any) -> Any:
        """`base.io.DataLoader.from_dataset`."""
        return hooks.reader().DataLoader.from_dataset(*args, **kwargs)

    def __len__(self) -> int:
        if isinstance(self.dataset, IterableDataset):
            raise _NoLength("A DataLoader of an IterableDataset has no length")
        return len(self.batch_sampler if self.auto_collate_batch else self.dataset)

    def __iter__(self) -> _DataLoaderIterBase:
        collate = self.collate_fn or (default_collate_fn if self.auto_collate_batch else default_convert_fn)
        return _DataLoaderIterBase(
            self, self._from_workers(collate) if self.num_workers else map(collate, self._samples())
        )

    __call__ = __iter__

    def _samples(self) -> Iterator[Any]:
        dataset = self.dataset
        if isinstance(dataset, IterableDataset):
            return in_batches(dataset, self.batch_size, self.drop_last) if self.batch_size else iter(dataset)
        if not self.auto_collate_batch:
            return (dataset[index] for index in range(len(dataset)))
        return ([dataset[index] for index in indices] for indices in self.batch_sampler)

    def _from_workers(self, collate: Callable[[Any], Any]) -> Iterator[Any]:
        workers = self._kept_workers
        if workers is None:
            is_stream, base_seed = (
                isinstance(self.dataset, IterableDataset),
                np.random.randint(0, sys.maxsize, dtype=np.int64),
            )
            kind = Stream if is_stream else Source
            source: Any = kind(self.dataset, collate, self.worker_init_fn, self.use_shared_memory, int(base_seed))
            order: dict[str, Any] = {"batch_sampler": self.batch_sampler}
            if is_stream:
                order = {"batch_size": self.batch_size, "drop_last": self.drop_last and self.auto_collate_batch}
            elif not self.auto_collate_batch:
                order = {"batch_size": None, "sampler": range(len(self.dataset))}
            workers = torch.utils.data.DataLoader(
                source,
                **order,
                num_workers=self.num_workers,
                multiprocessing_context=_start_method(),
                collate_fn=source.pack,
                worker_init_fn=source.set_up,
                pin_memory=self.use_shared_memory and self.places[0]._device.type == "cuda",
                timeout=self.timeout,
                prefetch_factor=self.prefetch_factor,
                persistent_workers=self._persistent_workers,
                generator=torch.Generator(),  # Or torch would take its own seed from the script's random stream.
            )
            self._kept_workers = workers if self._persistent_workers else None
        return iter(workers)


class _DataLoaderIterBase:
    """One pass over a DataLoader."""

    def __init__(self, loader: DataLoader, batches: Iterator[Any]) -> None:
        self._loader, self._batches, self._device = loader, batches, loader.places[0]._device
        self._batch_sampler, self._dataset = loader.batch_sampler, loader.dataset
        # Only a batch that was stacked here or came from a worker is ours. Others may be the dataset's own memory.
        self._owns_batches = loader.num_workers > 0 or (loader.auto_collate_batch and loader.collate_fn is None)

    def __iter__(self) -> _DataLoaderIterBase:
        return self

    def __len__(self) -> int:
        return len(self._loader)

    def _as_tensor(self, field: Any) -> Any:
        if isinstance(field, np.ndarray):
            field = arrays.adopt(field) if self._owns_batches else arrays.from_numpy(field)
        elif isinstance(field, Tensor):
            field = field._t.detach() if self._owns_batches else field._t.detach().clone()
        elif not (isinstance(field, torch.Tensor) and self._loader.num_workers):
            return field
        if self._device.type == "cuda" and field.is_pinned():  # Nobody writes to it again, so it may be read later.
            return wrap(field.to(self._device, non_blocking=True))
        return wrap(devices.send(field, self._device))

    def __next__(self) -> Any:
        with mode.using(static=False):
            batch = each_field(self._as_tensor, next(self._batches))
        if mode.current.static and not self._loader.return_list:
            names = [variable.name for variable in self._loader.feed_list or ()]
            return [dict(zip(names, nested.find(Tensor, batch), strict=True))]
        return [batch] if era.LONE_FIELD_IS_LISTED and isinstance(batch, Tensor) else batch

    next = __next__
