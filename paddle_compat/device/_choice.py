"""Which devices there are, and which one is in use. `gpu` means whichever accelerator torch has."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import torch

from .._core import errors, place, torch_versions
from .._core.tensor import Tensor
from .._ops.members.placement import Device

__all__ = [
    "CustomPlace", "IPUPlace", "MLUPlace", "NPUPlace", "XPUPinnedPlace", "XPUPlace", "current_device", "device",
    "device_count", "device_guard", "get_all_custom_device_type", "get_all_device_type", "get_available_custom_device",
    "get_available_device", "get_default_device", "get_device", "get_device_module", "is_available",
    "set_default_device", "set_device",
]  # fmt: skip


class _AbsentPlace(place.Place):
    def __init__(self, *args: Any) -> None:
        raise errors.invalid_argument(f"paddle_compat has no {type(self).__name__}.", "Use CPUPlace or CUDAPlace.")


class XPUPlace(_AbsentPlace):
    """A Kunlun XPU. No place is one."""


class XPUPinnedPlace(_AbsentPlace):
    """Host memory for a Kunlun XPU. No place is one."""


class IPUPlace(_AbsentPlace):
    """A Graphcore IPU. No place is one."""


class NPUPlace(_AbsentPlace):
    """An Ascend NPU. No place is one."""


class MLUPlace(_AbsentPlace):
    """A Cambricon MLU. No place is one."""


class CustomPlace(_AbsentPlace):
    """A device that a Paddle plug-in adds. No place is one."""


def device_count() -> int:
    """The number of GPUs."""
    return 0 if place.accelerator() is None else torch.accelerator.device_count()


def is_available() -> bool:
    """Whether there is a GPU."""
    return device_count() > 0


def current_device() -> int:
    """The number of the GPU in use, or 0."""
    return place.default().index or 0


def resolve(device: Any) -> torch.device:
    """The device that a name, a place or the number of a GPU stands for. None is the one in use."""
    if device is None:
        return place.default()
    if isinstance(device, int):
        return place.to_torch(f"gpu:{device}") if is_available() or device != 0 else place.CPU
    return place.to_torch(device)


def gpu(device: Any) -> torch.device:
    """`resolve`, for a function that only means something on a GPU."""
    found = resolve(current_device() if device is None else device)
    if found.type == "cpu":
        raise ValueError("This function needs a GPU, " + ("not the CPU." if is_available() else "and torch sees none."))
    return found


def set_device(device: Any) -> place.Place:
    """Choose where new tensors go: "cpu", "gpu", "gpu:N", a place or the number of a GPU."""
    return place.set_device(resolve(device))


def get_device(input: Tensor | None = None) -> Any:
    """The name of the device in use. For a tensor, the number of its GPU, or -1."""
    return place.get_device() if input is None else input.get_device()


def set_default_device(device: Any) -> None:
    """`set_device`, under torch's name."""
    set_device(device)


def get_default_device() -> Device:
    """The device in use, as torch names it."""
    return Device(place.default())


@contextlib.contextmanager
def device_guard(device: Any) -> Iterator[None]:
    """Use another device inside the block."""
    chosen = resolve(device)
    select = contextlib.nullcontext() if chosen.type == "cpu" else torch_versions.selecting(chosen)
    with place.using(chosen), select:
        yield


def device(device: Any = None) -> contextlib.AbstractContextManager[None]:
    """`device_guard`, under torch's name."""
    return device_guard(device)


def get_all_device_type() -> list[str]:
    """The kinds of device other than the CPU."""
    return ["gpu"] if is_available() else []


def get_available_device() -> list[str]:
    """The name of each device other than the CPU."""
    return [f"gpu:{index}" for index in range(device_count())]


def get_all_custom_device_type() -> list[str]:
    """An empty list: Paddle's device plug-ins are not loaded."""
    return []


get_available_custom_device = get_all_custom_device_type


def get_device_module(device: Any = None) -> ModuleType:
    """The module with the functions for a kind of device, by default the kind in use."""
    kind = Device(place.default() if device is None else device).type
    package = sys.modules[__name__.partition(".")[0]]
    return package.cuda if kind in ("gpu", "cuda") else getattr(package.device, kind)
