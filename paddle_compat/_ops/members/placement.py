"""Where a tensor is, and moving it."""

from __future__ import annotations

import re
from typing import Any

import torch
from torch import Tensor

from ..._core import era, inplace, mode, place
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import op
from ..._ir.variable import Variable
from .. import rules
from ._attach import eager_member, member
from .cast import astype, cast


class Device(str):
    """A device as torch names it, "cpu" or "cuda:0". Inside `with`, new tensors go there."""

    _guards: list[Any]

    def __new__(cls, type: Any = None, index: int | None = None) -> Device:
        name = f"cuda:{type}" if isinstance(type, int) else type
        if isinstance(name, (place.Place, torch.device)):
            name = place.name_of(place.to_torch(name)).replace("gpu", "cuda")
        if not isinstance(name, str):
            raise TypeError(f"A device is a name, a place or the number of a GPU, but received {type!r}")
        match = re.fullmatch(r"(cpu|gpu|cuda|xpu)(?::(\d+))?", name.lower())
        if match is None:
            raise ValueError(f"Unsupported device {name!r}: use a name such as 'cpu', 'cuda' or 'gpu:1'")
        kind = match[1]
        device = super().__new__(cls, "cpu" if kind == "cpu" else f"{kind}:{int(match[2] or index or 0)}")
        device._guards = []
        return device

    @property
    def type(self) -> str:
        """The kind of device."""
        return self.partition(":")[0]

    @property
    def index(self) -> int | None:  # type: ignore[override]
        """The number of the device, or None for the CPU."""
        return None if self == "cpu" else int(self.partition(":")[2])

    def _to_place(self) -> place.Place:
        return place.Place(place.to_torch(self))

    def __enter__(self) -> Device:
        self._guards.append(place.using(place.to_torch(self)))
        self._guards[-1].__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self._guards.pop().__exit__(None, None, None)


@op(shape=rules.same)
def _copy_to(x: Tensor, device: torch.device, blocking: bool) -> Tensor:
    # A copy to the host that does not block could be read before it has arrived.
    return x.to(device, non_blocking=not blocking and device.type != "cpu", copy=True)


def _moved(x: Any, device: Any, blocking: bool | None = True, copy: bool = False) -> Any:
    if isinstance(x, Variable):
        return x  # The Executor's place decides.
    device = x._t.device if device is None else place.to_torch(device)
    return x if device == x._t.device and not copy else _copy_to(x, device, blocking is not False)


def _is_dtype(value: Any) -> bool:
    if isinstance(value, str):
        return re.fullmatch(r"bool|double|half|long|(u?int|b?float|complex)\w*", value) is not None
    return not (value is None or isinstance(value, (place.Place, torch.device, int, PaddleTensor, Variable)))


@member
def to(self: Any, *args: Any, **kwargs: Any) -> Any:
    """This tensor on another device, in another dtype, or both.

    Takes `(device, dtype, blocking)`, `(dtype, blocking)` or `(other, blocking)`, and `non_blocking=` and `copy=`.
    """
    if not (args or kwargs):
        raise TypeError("to() needs a device, a dtype or another tensor.")
    first = args[0] if args else None
    if isinstance(first, (PaddleTensor, Variable)):
        return _to_other(self, *args, **kwargs)
    if "other" in kwargs:
        return _to_other(self, **kwargs)
    if _is_dtype(first):
        return _convert(self, None, *args, **kwargs)
    return _convert(self, *args, **kwargs)


def _to_other(x: Any, other: Any, *args: Any, **kwargs: Any) -> Any:
    return _convert(x, other.place if isinstance(other, PaddleTensor) else None, other.dtype, *args, **kwargs)


def _convert(
    x: Any,
    device: Any = None,
    dtype: Any = None,
    blocking: bool | None = None,
    copy: bool = False,
    *,
    non_blocking: bool = False,
) -> Any:
    # Paddle 3 compares the dtype as it is given, so a name always counts as a change and gives a copy.
    convert = cast if isinstance(dtype, str) else astype
    converted = x if dtype is None else convert(x, dtype)
    moved = _moved(converted, device, False if non_blocking else blocking, copy and converted is x)
    if era.TO_CHANGES_THE_TENSOR and (tracer := mode.current.tracer) is not None and isinstance(x, Variable):
        return x if x.dtype == moved.dtype else tracer.write(x, moved, True)
    if not (era.TO_CHANGES_THE_TENSOR and isinstance(x, PaddleTensor)):
        return moved
    if x.is_leaf:
        inplace.replace_data(x, moved._t.detach())
    else:
        x._t = moved._t
    return x


@eager_member
def _to(self: PaddleTensor, device: Any = None, dtype: Any = None, blocking: bool | None = None) -> PaddleTensor:
    return _convert(self, device, dtype, blocking)


@member
def cpu(self: Any) -> Any:
    """This tensor in the host's memory."""
    return _moved(self, place.CPU)


@member
def cuda(self: Any, device_id: Any = None, blocking: bool = True) -> Any:
    """This tensor on a GPU, by default the one in use."""
    if device_id is None:
        device_id = place.default().index or 0
    return _moved(self, f"gpu:{device_id}" if isinstance(device_id, int) else device_id, blocking)


@eager_member
def pin_memory(self: PaddleTensor, blocking: bool = True) -> PaddleTensor:
    """A copy in page-locked host memory, which moves to a GPU faster."""
    pinned = _moved(self, place.CUDAPinnedPlace(), copy=True)
    pinned._t = pinned._t.pin_memory()
    return pinned


@eager_member  # type: ignore[misc]
@property
def device(self: PaddleTensor) -> Device:
    """Where the elements are stored, as torch names it."""
    return Device(self._t.device)


@eager_member  # type: ignore[misc]
@property
def is_cuda(self: PaddleTensor) -> bool:
    """Whether the tensor is on a GPU."""
    return not self._t.is_cpu


@eager_member
def get_device(self: PaddleTensor) -> int:
    """The number of the tensor's GPU, or -1 on the CPU."""
    return self._t.get_device()
