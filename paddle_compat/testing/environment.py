"""Places, modes and number formats for tests."""

from __future__ import annotations

import contextlib
from typing import Any

import numpy as np

from .._core import mode
from .._core.place import CPUPlace, CUDAPlace, Place, get_device, is_compiled_with_cuda

__all__ = [
    "convert_float_to_uint16", "convert_uint16_to_float", "dygraph_guard", "get_device", "get_device_place",
    "get_devices", "get_places", "is_custom_device", "paddle_static_guard", "static_guard",
]  # fmt: skip


def get_places() -> list[Place]:
    """The CPU, and the first GPU if there is one."""
    return [CPUPlace(), CUDAPlace(0)] if is_compiled_with_cuda() else [CPUPlace()]


def get_devices() -> list[str]:
    """The names of the places of `get_places`."""
    return ["cpu", "gpu"][: len(get_places())]


def get_device_place(device_id: int = 0) -> Place:
    """A GPU if there is one, else the CPU."""
    return CUDAPlace(device_id) if is_compiled_with_cuda() else CPUPlace()


def is_custom_device() -> bool:
    """Whether a plug-in device is in use. Every accelerator of torch's counts as a GPU instead."""
    return False


def static_guard() -> contextlib.AbstractContextManager[None]:
    """Static mode inside the block."""
    return mode.using(static=True)


paddle_static_guard = static_guard


def dygraph_guard() -> contextlib.AbstractContextManager[None]:
    """Dynamic mode inside the block."""
    return mode.using(static=False)


def convert_float_to_uint16(float_list: Any, data_format: str = "NCHW") -> np.ndarray:
    """The bits of each number as a bfloat16, rounded towards zero."""
    return np.asarray(np.array(float_list, np.float32).view(np.uint32) >> 16).astype(np.uint16)


def convert_uint16_to_float(in_list: Any) -> np.ndarray:
    """The float32 numbers that bfloat16 bits stand for."""
    return np.asarray(np.array(in_list, np.uint32) << 16).view(np.float32)
