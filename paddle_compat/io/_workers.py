"""What runs in the worker processes of torch's DataLoader."""

from __future__ import annotations

import dataclasses
import random
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch.utils.data

from .._core import arrays, mode
from .._core.tensor import Tensor
from ..tensor import seed
from ._collate import each_field

__all__ = ["WorkerInfo", "get_worker_info"]

# Handing over shared memory takes a file descriptor and a handshake, so small arrays are quicker through the pipe.
_SHARED_BYTES = 2**18


@dataclasses.dataclass(frozen=True)
class WorkerInfo:
    """Which worker this process is, and its own copy of the dataset."""

    id: int
    num_workers: int
    dataset: Any
    seed: int


_this_worker: WorkerInfo | None = None


def get_worker_info() -> WorkerInfo | None:
    """This worker's WorkerInfo, or None outside a DataLoader's workers."""
    return _this_worker


@dataclasses.dataclass(eq=False)
class Source:
    """A dataset as torch's workers see it, with the two functions that they call."""

    dataset: Any
    collate: Callable[[Any], Any]
    start: Callable[[int], Any] | None
    shares_memory: bool
    base_seed: int

    def __getitem__(self, index: Any) -> Any:
        return self.dataset[index]

    def set_up(self, worker: int) -> None:
        """Seed the worker as Paddle does, so that `np.random.seed` in the script fixes the same augmentations."""
        global _this_worker
        mode.disable_static("cpu")  # A forked process cannot use the GPU.
        random.seed(self.base_seed + worker)
        seed(self.base_seed + worker)
        np.random.seed(
            np.random.SeedSequence([worker, self.base_seed % 2**32, self.base_seed >> 32, 0]).generate_state(4)
        )
        torch_info = torch.utils.data.get_worker_info()
        assert torch_info is not None
        _this_worker = WorkerInfo(worker, torch_info.num_workers, self.dataset, self.base_seed)
        if self.start is not None:
            self.start(worker)

    def pack(self, samples: Any) -> Any:
        """The batch as it travels: torch sends its tensors through shared memory, and arrays through a pipe."""

        def packed(field: Any) -> Any:
            array = arrays.to_numpy(field._t) if isinstance(field, Tensor) else field
            is_large = isinstance(array, np.ndarray) and array.nbytes >= _SHARED_BYTES
            return arrays.adopt(array) if is_large and self.shares_memory else array

        return each_field(packed, self.collate(samples))


class Stream(Source, torch.utils.data.IterableDataset[Any]):
    """The same for an IterableDataset."""

    def __iter__(self) -> Iterator[Any]:
        return iter(self.dataset)
