"""Handing a tensor's memory to other code: DLPack, the CUDA array interface, and Paddle's own DenseTensor."""

from __future__ import annotations

from typing import Any

import torch

from ..._core import errors, inplace, place
from ..._core.tensor import Tensor, wrap
from ..._ir.scope import DenseTensor
from ._attach import eager_member

__all__ = ["from_dlpack", "to_dlpack"]


def to_dlpack(x: Tensor) -> Any:
    """A DLPack capsule that shares the tensor's memory. It can be consumed once."""
    if not isinstance(x, Tensor):
        raise TypeError(f"to_dlpack takes a Tensor, but received {type(x)}")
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
    return self._t.resolve_conj().__dlpack__(stream=stream, max_version=max_version, dl_device=dl_device, copy=copy)


@eager_member
def __dlpack_device__(self: Tensor) -> tuple[Any, int]:
    return self._t.__dlpack_device__()


@eager_member  # type: ignore[misc]
@property
def __cuda_array_interface__(self: Tensor) -> dict[str, Any]:
    if not self._t.is_cuda:
        raise AttributeError("Only a tensor on a CUDA device has __cuda_array_interface__. Use tensor.cuda().")
    return self._t.__cuda_array_interface__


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

    def _share_data_with(self, other: DenseTensor) -> None:
        inplace.replace_data(self.value, other._held()._t.detach())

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
