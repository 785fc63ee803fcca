"""The bindings behind `torch.cuda` and `torch.mps`, which a CPU-only build leaves out."""

from __future__ import annotations

import ctypes
import types
from typing import Any

import torch
from torch.autograd import DeviceType

_PROPERTIES = types.SimpleNamespace(
    name="Pretend GPU", major=8, minor=0, total_memory=16 << 30, multi_processor_count=1, is_integrated=0
)


class _Stream(torch.Stream):
    @property
    def cuda_stream(self) -> int:
        return self.stream_id


def _current_stream(device: Any = None) -> _Stream:
    found = torch.accelerator.current_stream(device)
    return _Stream(found.stream_id, found.device_index, found.device_type)


def install(backend: ctypes.CDLL, kind: str) -> None:
    """Make the device's Python module work."""
    count = 2 if kind == "cuda" else 1
    torch.cuda._initialized = kind == "cuda"
    generators = tuple(torch.Generator(torch.device(kind, index)) for index in range(count))
    for generator in generators:
        backend.pretend_use_generator(ctypes.c_void_p(generator._cdata))
    bindings = vars(torch._C)
    if kind == "mps":
        bindings.update(
            _has_mps=True,
            _mps_is_available=lambda: True,
            _mps_is_in_bad_fork=backend.pretend_is_bad_fork,
            _mps_get_default_generator=lambda: generators[0],
            _mps_deviceSynchronize=lambda: None,
            _mps_emptyCache=lambda: None,
        )
        return

    def exchange(index: int) -> int:
        return -1 if index < 0 else torch._C._accelerator_exchangeDevice(index)

    bindings.update(
        _cuda_getDeviceCount=lambda: count,
        _cuda_getDevice=torch._C._accelerator_getDeviceIndex,
        _cuda_setDevice=torch._C._accelerator_setDeviceIndex,
        _cuda_getCurrentRawStream=lambda index: torch.accelerator.current_stream(index).stream_id,
        _cuda_getArchFlags=lambda: "sm_80",
        _cuda_synchronize=lambda: None,
        _cuda_emptyCache=lambda: None,
        _cuda_ipc_collect=lambda: None,
    )
    vars(torch.cuda).update(
        default_generators=generators,
        current_stream=_current_stream,
        default_stream=lambda device=None: _Stream(0, _current_stream(device).device_index, int(DeviceType.CUDA)),
        set_stream=torch.accelerator.set_stream,
        is_current_stream_capturing=lambda: False,
        _is_in_bad_fork=backend.pretend_is_bad_fork,
        _exchange_device=exchange,
        _maybe_exchange_device=exchange,
        _get_device_properties=lambda index: _PROPERTIES,
        _cached_device_count=count,
    )
    torch.cuda.nvtx._nvtx = types.SimpleNamespace(rangePushA=lambda text: 0, rangePop=lambda: 0)
    torch.version.cuda = "12.8"
