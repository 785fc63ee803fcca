"""Loaders over Python generators. They read on demand, so `capacity` and double buffering change nothing."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

from .. import io
from .._core import era, errors, mode, nested
from .._core import place as devices
from .._core.tensor import Tensor
from .._ir.program import default_main_program
from .._ir.scope import DenseTensor
from .._ir.variable import Variable
from .._ops.members.batching import batch
from ..tensor import to_tensor
from .core import EOFException
from .data_feeder import DataFeeder
from .lod_tensor import holding

__all__ = ["DataLoader", "PyReader"]

Reader: TypeAlias = Callable[[], Iterable[Any]]


_order = SimpleNamespace(is_required=True)


def keep_data_loader_order(*keep: bool) -> bool | None:
    """Set or, without an argument, get whether batches must reach the places in order. Here they always do."""
    if not keep:
        return _order.is_required
    (_order.is_required,) = keep
    return None


class DataLoaderBase:
    """What `DataLoader.from_generator` and `from_dataset` give."""

    def __call__(self) -> Any:
        return self

    def __iter__(self) -> Iterator[Any]:
        raise NotImplementedError(f"{type(self).__name__} must define __iter__")

    def __next__(self) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define __next__")

    @staticmethod
    def _check_input_array(item: Any) -> np.ndarray:
        with contextlib.suppress(ValueError):
            if (array := np.asarray(item)).dtype != object:
                return array
        raise TypeError("A field's samples differ in length. Give them as a LoDTensor, or pad them.")


class GeneratorLoader(DataLoaderBase):
    """Batches for the variables of `feed_list`, or in dygraph lists of tensors.

    One that is not `iterable` feeds its program by itself, from `start()` until `core.EOFException`.
    """

    _pins_memory = True

    def __init__(
        self,
        feed_list: Sequence[Variable] | None = None,
        capacity: int | None = None,
        use_double_buffer: bool = True,
        iterable: bool = True,
        return_list: bool = False,
        drop_last: bool = True,
    ) -> None:
        has_variables = feed_list and isinstance(feed_list[0], Variable)
        self._is_dynamic = not mode.current.static and (mode.current.fluid_dygraph or not has_variables)
        if not self._is_dynamic and not feed_list:
            raise ValueError("In static mode, a loader needs a feed_list.")
        self._feed_list = [] if self._is_dynamic else list(feed_list or ())
        self.iterable, self._return_list, self._drop_last = iterable or self._is_dynamic, return_list, drop_last
        self._reader: Reader | None = None
        self._places: list[Any] = []
        self._running: Iterator[Any] | None = None
        # Scripts log how many batches have been read ahead.
        self.queue = SimpleNamespace(size=lambda: 0, capacity=lambda: capacity)
        if not self.iterable:
            default_main_program()._readers += (self,)

    def set_batch_generator(self, reader: Reader, places: Any = None) -> GeneratorLoader:
        """Read whole batches, each with one array or LoDTensor for each field."""
        self._reader = reader
        self._places = list(places) if isinstance(places, (list, tuple)) else [places or devices.default()]
        return self

    def set_sample_list_generator(self, reader: Reader, places: Any = None) -> GeneratorLoader:
        """Read lists of samples, as `paddle.batch` gives them."""

        def stacked(samples: Sequence[Any]) -> list[Any]:
            if self._is_dynamic:
                return [np.array(column) for column in zip(*samples)]
            return list(DataFeeder(self._feed_list, self._places[0]).feed(samples).values())

        return self.set_batch_generator(lambda: map(stacked, reader()), places)

    def set_sample_generator(
        self, reader: Reader, batch_size: int, drop_last: bool = True, places: Any = None
    ) -> GeneratorLoader:
        """Read single samples, and batch them."""
        return self.set_sample_list_generator(batch(reader, batch_size, drop_last), places)

    def _fields(self, fields: Iterable[Any], place: Any) -> list[Any]:
        if self._is_dynamic:
            return [
                one if isinstance(one, Tensor) else to_tensor(self._check_input_array(one), place=place)
                for one in fields
            ]
        values = [
            one if isinstance(one, DenseTensor) else holding(self._check_input_array(one), [], place) for one in fields
        ]
        if len(values) != len(self._feed_list):
            raise errors.invalid_argument(f"A batch has {len(values)} fields for {len(self._feed_list)} variables.")
        return values

    def _feed(self, values: Sequence[Any]) -> dict[str, Any]:
        return {variable.name: value for variable, value in zip(self._feed_list, values)}

    def _steps(self, reader: Reader) -> Iterator[Any]:
        try:
            yield from self._batches(reader)
        except Exception as error:
            if not era.LOADER_HIDES_READER_ERRORS or isinstance(error, errors.EnforceNotMet):
                raise
            # Paddle reads in another thread, and scripts catch what its queue then raises.
            raise errors.fatal(f"Blocking queue is killed, because the loader's reader raised {error!r}.") from error

    def _batches(self, reader: Reader) -> Iterator[Any]:
        if self._is_dynamic:
            yield from (self._fields(fields, self._places[0]) for fields in reader())
            return
        for batches in batch(reader, len(self._places) if self.iterable else 1, self._drop_last)():
            by_place = list(map(self._fields, batches, self._places))
            yield by_place if self._return_list and self.iterable else list(map(self._feed, by_place))

    def start(self) -> None:
        """Begin a pass over the data."""
        if self._reader is None:
            raise AssertionError("This loader has no data source yet: give it a generator first.")
        self._running = self._steps(self._reader)

    def reset(self) -> None:
        """End the pass."""
        self._running = None

    _reset = reset

    def __iter__(self) -> GeneratorLoader:
        if not self.iterable:
            raise AssertionError("This loader is not iterable: call start(), and run its program without a feed.")
        self.start()
        return self

    def __next__(self) -> Any:
        if self._running is None:
            self.__iter__()
        return next(self._running or iter(()))

    next = __next__

    def _next_feeds(self, count: int) -> list[dict[str, Any]]:
        """A batch for each of so many places."""
        if self._running is None:
            raise errors.precondition_not_met("This program's loader has not begun.", "Call its start() first.")
        feeds = [step[0] for step in itertools.islice(self._running, count)]
        if len(feeds) < (count if self._drop_last else 1):
            raise EOFException("There is no next data: reset() the loader, and start() it again.")
        return feeds


class DataLoader(io.DataLoader):
    """`paddle.io.DataLoader` with the arguments of Paddle 1, in which a static batch is a feed by default."""

    def __init__(
        self,
        dataset: Any,
        feed_list: Sequence[Any] | None = None,
        places: Any = None,
        return_list: bool = not era.FLUID_IS_PADDLE_1,
        batch_sampler: Any = None,
        batch_size: int = 1,
        shuffle: bool = False,
        drop_last: bool = False,
        collate_fn: Callable[[Any], Any] | None = None,
        num_workers: int = 0,
        use_buffer_reader: bool = True,
        use_shared_memory: bool = True,
        timeout: float = 0,
        worker_init_fn: Callable[[int], Any] | None = None,
    ) -> None:
        super().__init__(
            *(dataset, feed_list, places, return_list, batch_sampler, batch_size, shuffle, drop_last, collate_fn),
            num_workers=num_workers,
            use_shared_memory=use_shared_memory,
            timeout=timeout,
            worker_init_fn=worker_init_fn,
        )

    @staticmethod
    def from_generator(
        feed_list: Sequence[Variable] | None = None,
        capacity: int | None = None,
        use_double_buffer: bool = True,
        iterable: bool = True,
        return_list: bool = False,
        use_multiprocess: bool = False,
        drop_last: bool = True,
    ) -> GeneratorLoader:
        """A loader that is given its data later, by one of its `set_..._generator` methods."""
        if capacity is None and era.CHECKS_ARGUMENTS_AS and not mode.current.static:
            raise ValueError("Please give value to capacity.")
        return GeneratorLoader(feed_list, capacity, use_double_buffer, iterable, return_list, drop_last)

    @staticmethod
    def from_dataset(dataset: Any, places: Any, drop_last: bool = True) -> DatasetLoader:
        """A loader over a `QueueDataset` or an `InMemoryDataset`."""
        return DatasetLoader(dataset, len(nested.as_list(places)), drop_last)


class DatasetLoader(DataLoaderBase):
    """Gives a feed for each place."""

    def __init__(self, dataset: Any, places: int, drop_last: bool) -> None:
        self._dataset, self._places, self._drop_last = dataset, places, drop_last

    def __iter__(self) -> Iterator[Any]:
        # As in Paddle, a last step without a batch for each place is left out.
        turns = itertools.zip_longest(*self._dataset._feeds_by_reader(self._places, self._drop_last))
        return iter(batch(lambda: filter(None, itertools.chain.from_iterable(turns)), self._places, True)())

    __call__ = __iter__


class PyReader(GeneratorLoader):
    """The loader of `DataLoader.from_generator`, under its older names."""

    def decorate_sample_generator(
        self, sample_generator: Reader, batch_size: int, drop_last: bool = True, places: Any = None
    ) -> None:
        """Read single samples, and batch them."""
        self.set_sample_generator(sample_generator, batch_size, drop_last, places)

    decorate_sample_list_generator = decorate_paddle_reader = GeneratorLoader.set_sample_list_generator
    decorate_batch_generator = decorate_tensor_provider = GeneratorLoader.set_batch_generator


def use_pinned_memory(*chosen: bool) -> bool | None:
    """Read or set whether loaders stage their batches in page-locked memory. Here it is only remembered."""
    if chosen:
        (GeneratorLoader._pins_memory,) = chosen
    return None if chosen else GeneratorLoader._pins_memory
