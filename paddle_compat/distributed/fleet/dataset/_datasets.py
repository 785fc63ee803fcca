"""The datasets and their settings. Each `_set_...` method is also the `set_...` of the older classes."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NoReturn

import numpy as np
import torch

from ...._core import errors
from ...._ir.scope import DenseTensor
from ...._ir.variable import Variable
from ..._environment import get_world_size
from ._slots import Column, parsed, read_lines

# These concern threads, other machines and remote files, none of which is used.
_HINTS = frozenset("queue_num fs_name fs_ugi download_cmd fleet_send_batch_size fleet_send_sleep_seconds".split())
_LINES_AT_ONCE = 1024


class DatasetBase:
    """Files, the shell command that makes slots of each, and the variables that the slots fill."""

    def __init__(self) -> None:
        self.filelist: list[str] = []
        self.thread_num = 1
        self._batch_size = 32
        self._pipe_command = "cat"
        self._variables: list[Variable] = []

    def init(
        self,
        batch_size: int = 1,
        thread_num: int = 1,
        use_var: Sequence[Variable] = (),
        pipe_command: str = "cat",
        **settings: Any,
    ) -> None:
        """Choose the batch size, the variables in the order of their slots, and the command."""
        self.update_settings(
            batch_size=batch_size, thread_num=thread_num, use_var=use_var, pipe_command=pipe_command, **settings
        )

    def update_settings(self, **kwargs: Any) -> None:
        """Change some of the settings of `init`."""
        for name, value in kwargs.items():
            if setter := getattr(self, "_set_thread" if name == "thread_num" else f"_set_{name}", None):
                setter(value)
            elif name not in _HINTS and value not in (0, -1, None):
                raise errors.unimplemented(f"paddle_compat's datasets do not support {name}={value!r}.")

    _init_distributed_settings = update_settings

    def set_filelist(self, filelist: Sequence[str]) -> None:
        """Choose the files, which are read in this order."""
        self.filelist = list(map(str, filelist))

    def _set_batch_size(self, batch_size: int) -> None:
        if batch_size < 1:
            raise errors.invalid_argument(f"The batch size must be at least 1, but is {batch_size}.")
        self._batch_size = batch_size

    def _set_thread(self, thread_num: int) -> None:
        self.thread_num = thread_num

    def _set_pipe_command(self, pipe_command: str) -> None:
        self._pipe_command = pipe_command

    def _set_use_var(self, var_list: Iterable[Variable]) -> None:
        variables = list(var_list)
        if others := [one.name for one in variables if one._dtype not in (torch.float32, torch.int64)]:
            raise ValueError(f"A dataset fills only variables of float32 and int64, unlike {others}.")
        self._variables += variables  # As in Paddle, a second call adds slots.

    def _read(self, size: int, skipped_slots: int = 0) -> Iterator[tuple[int, list[Column]]]:
        """So many samples of the files at a time: how many there are, and their slots."""
        lines = (line for path in self.filelist for line in read_lines(path, self._pipe_command))
        while batch := list(itertools.islice(lines, size)):
            yield len(batch), parsed(batch, self._variables, skipped_slots)

    def _batches(self) -> Iterator[tuple[int, list[Column]]]:
        return self._read(self._batch_size)

    def _feeds(self, drop_last: bool = False) -> Iterator[dict[str, DenseTensor]]:
        for size, columns in self._batches():
            if size == self._batch_size or not drop_last:
                yield {one.name: column.for_feeding(one) for one, column in zip(self._variables, columns)}

    def _feeds_by_reader(self, count: int, drop_last: bool) -> list[Iterator[dict[str, DenseTensor]]]:
        """The batches of each of at most so many readers."""
        return [self._feeds(drop_last)]


class QueueDataset(DatasetBase):
    """Reads its files again for each pass."""

    def _feeds_by_reader(self, count: int, drop_last: bool) -> list[Iterator[dict[str, DenseTensor]]]:
        readers = [copy.copy(self) for _ in range(count)]
        for at, reader in enumerate(readers):
            reader.filelist = self.filelist[at::count]
        return [reader._feeds(drop_last) for reader in readers]

    def local_shuffle(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Refused, as in Paddle."""
        raise NotImplementedError("A QueueDataset cannot be shuffled. Use an InMemoryDataset.")

    global_shuffle = local_shuffle


class InMemoryDataset(DatasetBase):
    """Holds its samples, so that they can be shuffled."""

    def __init__(self) -> None:
        super().__init__()
        self._held: list[Column] = []
        self._order = np.arange(0)  # The positions of the samples, as they are to be fed.
        self.parse_ins_id = self.parse_content = False

    def _set_parse_ins_id(self, parse_ins_id: bool) -> None:
        self.parse_ins_id = bool(parse_ins_id)

    def _set_parse_content(self, parse_content: bool) -> None:
        self.parse_content = bool(parse_content)

    def _set_queue_num(self, queue_num: int) -> None:
        """A hint for Paddle's reading threads."""

    def load_into_memory(self, is_shuffle: bool = False) -> None:
        """Read the files, and add their samples to those that are held. `is_shuffle` is for parameter servers."""
        parts, total = [self._held] if self._held else [], len(self._order)
        for size, columns in self._read(_LINES_AT_ONCE, self.parse_ins_id + self.parse_content):
            pairs, total = zip(self._variables, columns), total + size
            parts.append([column.without_zeros() if one.lod_level else column for one, column in pairs])
        self._held = [Column.joined(columns) for columns in zip(*parts)]
        self._order = np.concatenate([self._order, np.arange(len(self._order), total)])

    def preload_into_memory(self, thread_num: int | None = None) -> None:
        """`load_into_memory`. Paddle's returns before it has finished."""
        self.load_into_memory()

    def wait_preload_done(self) -> None:
        """Returns at once: `preload_into_memory` has finished."""

    def local_shuffle(self) -> None:
        """Shuffle the samples. As in Paddle, no seed decides the order."""
        np.random.default_rng().shuffle(self._order)

    def global_shuffle(self, fleet: Any = None, thread_num: int = 12) -> None:
        """Shuffle the samples of the only worker."""
        _refuse_other_workers(fleet)
        self.local_shuffle()

    def release_memory(self) -> None:
        """Forget the samples."""
        self._held, self._order = [], np.arange(0)

    def get_memory_data_size(self, fleet: Any = None) -> int:
        """The number of samples that are held."""
        _refuse_other_workers(fleet)
        return len(self._order)

    get_shuffle_data_size = get_memory_data_size

    def _batches(self) -> Iterator[tuple[int, list[Column]]]:
        held, order = self._held, self._order
        for start in range(0, len(order), self._batch_size):
            samples = order[start : start + self._batch_size]
            yield len(samples), [column.of(samples) for column in held]


def _refuse_other_workers(fleet: Any) -> None:
    if fleet is not None and get_world_size() > 1:
        raise errors.unimplemented("A dataset's samples are not exchanged between workers.", "Leave out `fleet`.")
