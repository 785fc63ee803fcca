"""Sharing memory with other code: DLPack, the CUDA array interface, mapped files and DenseTensor."""

from __future__ import annotations

import os
from typing import Any

import torch

from ..._core import dtype as dtypes
from ..._core import errors, inplace, place, torch_versions
from ..._core.tensor import Tensor, wrap
from ..._ir.scope import DenseTensor
from ._attach import eager_member

__all__ = ["MmapStorage", "from_dlpack", "to_dlpack"]


def to_dlpack(x: Tensor | DenseTensor) -> Any:
    """A DLPack capsule that shares the tensor's memory. It can be consumed once."""
    x = x._held() if isinstance(x, DenseTensor) else x
    if not isinstance(x, Tensor):
        raise TypeError(f"to_dlpack takes a Tensor, but received {type(x)}")
    if x.is_dist():
        raise errors.unimplemented("A tensor on a mesh has no single memory to share.", "Use unshard_dtensor first.")
    return torch.to_dlpack(x._t.detach().resolve_conj())


def from_dlpack(dlpack: Any, *, device: Any = None, copy: bool | None = None) -> Tensor:
    """A tensor that shares the memory of a DLPack capsule, or of any object with `__dlpack__`."""
    try:
        shared = torch.from_dlpack(dlpack)
    except RuntimeError as error:
        raise errors.invalid_argument("from_dlpack needs a capsule that has not been consumed yet.") from error
    target = shared.device if device is None else place.to_torch(device)
    if copy is False and target != shared.device:
        raise BufferError(f"The data cannot move to {place.name_of(target)} with copy=False.")
    return wrap(shared.to(target, copy=bool(copy)))


@eager_member
def __dlpack__(
    self: Tensor,
    *,
    stream: int | None = None,
    max_version: tuple[int, int] | None = None,
    dl_device: tuple[Any, int] | None = None,
    copy: bool | None = None,
) -> Any:
    if not self.stop_gradient:
        raise BufferError("A tensor that requires a gradient cannot be exported. Use tensor.detach().")
    return torch_versions.to_dlpack(self._t.resolve_conj(), stream, max_version, dl_device, copy)


@eager_member
def __dlpack_device__(self: Tensor) -> tuple[Any, int]:
    return self._t.__dlpack_device__()


@eager_member  # type: ignore[misc]
@property
def __cuda_array_interface__(self: Tensor) -> dict[str, Any]:
    if not self._t.is_cuda:
        raise AttributeError("Only a tensor on a CUDA device has __cuda_array_interface__. Use tensor.cuda().")
    return self._t.__cuda_array_interface__


class MmapStorage:
    """The first `nbytes` of a file, mapped into memory. Writing to a tensor from it leaves the file alone."""

    def __init__(self, filename: str | os.PathLike[str], nbytes: int) -> None:
        try:
            self._bytes = torch.from_file(os.fspath(filename), shared=False, size=nbytes, dtype=torch.uint8)
        except RuntimeError as error:
            raise errors.unavailable(f"The file {filename} cannot be read, or has under {nbytes} bytes.") from error

    def get_slice(self, dtype: Any = "uint8", start: int = 0, stop: int = -1, step: int = 1) -> Tensor:
        """`stop - start` elements from the byte `start` on, without a copy. A `stop` of -1 takes the rest."""
        kind = dtypes.to_torch(dtype or "uint8")
        end = len(self._bytes) if stop == -1 else start + (stop - start) * kind.itemsize
        if step != 1 or not 0 <= start <= end <= len(self._bytes):
            raise errors.invalid_argument(f"{start}:{stop}:{step} is not a run of the {len(self._bytes)} mapped bytes.")
        part = self._bytes[start:end]
        return wrap((part.clone() if start % kind.itemsize else part).view(kind))  # torch needs aligned elements.


class _LiveDenseTensor(DenseTensor):
    """The slot of a Tensor in dynamic mode: what is written to it shows in the Tensor."""

    value: Tensor

    def set(self, array: Any, place: Any, zero_copy: bool = False) -> None:
        """Give the Tensor a copy of the array, on `place`."""
        fresh = DenseTensor()
        fresh.set(array, place)
        new, old = fresh._held()._t, self.value._t
        if (new.shape, new.dtype, new.device) == (old.shape, old.dtype, old.device):
            inplace.overwrite(self.value, new)
        else:
            inplace.replace_data(self.value, new)

    def _share_data_with(self, other: DenseTensor) -> DenseTensor:
        inplace.replace_data(self.value, other._held()._t.detach())
        return self

    def _clear(self) -> None:
        self.value._clear_data()

    def _is_initialized(self) -> bool:
        return self.value._is_initialized()


@eager_member
def get_tensor(self: Tensor) -> DenseTensor:
    """The DenseTensor behind this tensor."""
    return _LiveDenseTensor(self)


@eager_member
def value(self: Tensor) -> Tensor:
    """This tensor: old code writes `x.value().get_tensor()`."""
    return self
