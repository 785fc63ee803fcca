"""Copies between a device and the host. Paddle starts them and returns a task; here they are done on return."""

from __future__ import annotations

import torch

from .._core import errors, place
from .._core.tensor import Tensor, wrap


class AsyncLoad:
    """Paddle's holder of the stream that the copies run on."""


class _FinishedTask:
    def is_completed(self) -> bool:
        """Whether the copy is done, as it always is."""
        return True

    def wait(self) -> None:
        """Return once the copy is done."""

    cpu_wait = cuda_wait = wait


def create_async_load() -> AsyncLoad:
    """What the other functions take as their last argument."""
    return AsyncLoad()


def async_offload(src_tensor: Tensor, async_load: AsyncLoad) -> tuple[Tensor, _FinishedTask]:
    """A copy on the host, and its task."""
    return wrap(src_tensor._t.detach().to("cpu", copy=True)), _FinishedTask()


def async_reload(src_tensor: Tensor, async_load: AsyncLoad) -> tuple[Tensor, _FinishedTask]:
    """A copy on the current device, and its task."""
    return wrap(src_tensor._t.detach().to(place.default(), copy=True)), _FinishedTask()


def async_offload_with_offset(
    src_tensor: Tensor, dst_tensor: Tensor, src_offset: int, dst_offset: int, offload_size: int, async_loader: AsyncLoad
) -> _FinishedTask:
    """Copy a run of elements from one vector into another."""
    source: torch.Tensor = src_tensor._t.detach()
    if source.ndim != 1 or dst_tensor.ndim != 1 or source.dtype is not dst_tensor._t.dtype:
        raise errors.invalid_argument("async_offload_with_offset takes two 1-D tensors of one dtype.")
    dst_tensor._t.data.narrow(0, dst_offset, offload_size).copy_(source.narrow(0, src_offset, offload_size))
    return _FinishedTask()
