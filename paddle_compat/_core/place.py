"""Places, and the device that new tensors go to. `gpu` means whichever accelerator torch has."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import threading
from collections.abc import Iterator
from typing import Any

import torch

from . import era, errors, gpu_defaults

CPU = torch.device("cpu")
MPS_VARIABLE = "PADDLE_COMPAT_USE_MPS"

_WIDE = (torch.float64, torch.complex128)
_wants_mps = os.environ.get(MPS_VARIABLE, "").strip().lower() in ("1", "true", "yes", "on")


if era.PRODUCTS_USE_TF32 and gpu_defaults.follows_paddles_tf32() and torch.version.cuda:
    torch.backends.cuda.matmul.allow_tf32 = True


def _installed() -> torch.device | None:
    return torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None


def accelerator() -> torch.device | None:
    """The kind of GPU that scripts see, if any. On a Mac Paddle uses the CPU, so MPS counts once it is asked for."""
    found = _installed()
    return None if found is None or (found.type == "mps" and not _wants_mps) else found


@functools.cache
def holds_float64(device: torch.device) -> bool:
    """False for MPS and for some of Intel's GPUs."""
    if device.type in ("cpu", "cuda", "meta"):
        return True
    try:
        torch.ones(1, dtype=torch.float64, device=device)
    except (TypeError, RuntimeError):
        return False
    return True


def for_dtype(device: torch.device, dtype: torch.dtype | None) -> torch.device:
    """`device`, or the CPU for a dtype that it cannot hold."""
    return CPU if dtype in _WIDE and not holds_float64(device) else device


def copy_to(value: torch.Tensor, device: torch.device) -> torch.Tensor:
    """`value.to(device)`, without waiting for a GPU's queued work where that is safe."""
    # CUDA has read ordinary host memory by the time that the call returns. Pinned memory it would read later.
    return value.to(device, non_blocking=device.type == "cuda" and value.is_cpu and not value.is_pinned())


def send(value: torch.Tensor, device: torch.device) -> torch.Tensor:
    """The tensor on `device`, or on the CPU if that cannot hold its dtype."""
    return value if value.device == device else copy_to(value, for_dtype(device, value.dtype))


class Place:
    """Where a tensor lives."""

    def __init__(self, device: torch.device = CPU) -> None:
        self._device = device

    def set_place(self, place: Place) -> None:
        self._device = place._device

    def is_cpu_place(self) -> bool:
        return self._device.type == "cpu"

    def is_gpu_place(self) -> bool:
        return not self.is_cpu_place()

    def is_cuda_pinned_place(self) -> bool:
        return isinstance(self, CUDAPinnedPlace)

    def is_xpu_place(self) -> bool:
        return False

    is_custom_place = is_ipu_place = is_xpu_pinned_place = is_xpu_place

    def gpu_device_id(self) -> int:
        return self._device.index or 0

    custom_device_id = ipu_device_id = xpu_device_id = gpu_device_id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Place) and repr(self) == repr(other)

    _equals = __eq__

    def _type(self) -> int:
        return 3 if self.is_cuda_pinned_place() else 1 if self.is_cpu_place() else 2

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"Place({'gpu_pinned' if self.is_cuda_pinned_place() else name_of(self._device)})"


class CPUPlace(Place):
    """The host's memory."""

    def __init__(self) -> None:
        super().__init__(CPU)


class CUDAPlace(Place):
    """One accelerator, by number."""

    def __init__(self, id: int, /) -> None:
        kind = _installed()
        if kind is None or not 0 <= id < torch.accelerator.device_count():
            raise errors.invalid_argument(f"There is no GPU {id}: torch sees {torch.accelerator.device_count()}.")
        super().__init__(torch.device(kind.type, id))

    get_device_id = Place.gpu_device_id


class CUDAPinnedPlace(Place):
    """Page-locked host memory. Tensors made here are ordinary CPU tensors."""

    def __init__(self) -> None:
        if accelerator() is None:
            raise errors.permission_denied("Pinned memory needs a GPU, and torch sees none.")
        super().__init__(CPU)


def name_of(device: torch.device) -> str:
    """Paddle's name for a device: "cpu" or "gpu:0"."""
    return "cpu" if device.type == "cpu" else f"gpu:{device.index or 0}"


def _own_gpu() -> int:
    """The first GPU, unless a launcher gave this worker another."""
    return int((os.environ.get("FLAGS_selected_gpus") or os.environ.get("LOCAL_RANK") or "0").split(",")[0])  # noqa: SIM112


def to_torch(spec: Any) -> torch.device:
    """The torch device for a place, or for a name such as "gpu:1"."""
    if isinstance(spec, Place):
        return spec._device
    if isinstance(spec, torch.device):
        return spec
    match = re.fullmatch(r"(cpu|gpu|cuda|dcu|mps)(?::(\d+))?", spec.lower()) if isinstance(spec, str) else None
    if match is None:
        raise ValueError(f"The device must be a place or a name such as 'cpu', 'gpu' or 'gpu:1', but received {spec!r}")
    if match[1] == "cpu":
        return CPU
    if (kind := _installed()) is None or (match[1] == "mps" and kind.type != "mps"):
        raise ValueError(f"The device cannot be {spec!r}: this torch sees no {'such ' * bool(kind)}GPU")
    return CUDAPlace(int(match[2] or _own_gpu()))._device


class _Override(threading.local):
    device: torch.device | None = None


_override = _Override()
_chosen: torch.device | None = None


def default() -> torch.device:
    """The device for new tensors: as in Paddle, the first GPU if there is one."""
    global _chosen
    if _chosen is None:
        _chosen = CPU if accelerator() is None else CUDAPlace(_own_gpu())._device
    return _override.device or _chosen


@contextlib.contextmanager
def using(device: torch.device) -> Iterator[None]:
    """Send this thread's new tensors to `device` for a while."""
    previous, _override.device = _override.device, device
    try:
        yield
    finally:
        _override.device = previous


def set_device(device: Any) -> Place:
    """Choose where new tensors go: "cpu", "gpu", "gpu:N" or "mps"."""
    global _chosen, _wants_mps
    _chosen = to_torch(device)
    if _chosen.type == "cpu":
        return CPUPlace()
    _wants_mps = True
    torch.accelerator.set_device_index(_chosen)
    return CUDAPlace(_chosen.index or 0)


def get_device() -> str:
    """The name of the device that new tensors go to."""
    return name_of(default())


def is_compiled_with_cuda() -> bool:
    """Whether a GPU can be used. Scripts ask this to choose between CUDAPlace and CPUPlace."""
    return accelerator() is not None


def cpu_computes_bfloat16() -> bool:
    """Paddle says so of any processor that has AVX-512."""
    return torch.backends.cpu.get_cpu_capability() == "AVX512"
