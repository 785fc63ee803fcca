"""Places, modes and number formats for tests."""

from __future__ import annotations

import contextlib
import unittest
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from .. import static
from .._core import mode, names
from .._core.place import CPUPlace, CUDAPlace, Place, get_device, is_compiled_with_cuda
from .._ops.members.settings import get_flags, set_flags
from ..base.data_feeder import convert_dtype

__all__ = [
    "OpTestTool",
    "_set_use_system_allocator",
    "check_out_dtype",
    "convert_float_to_uint16",
    "convert_uint16_to_float",
    "copy_bits_from_float_to_uint16",
    "dygraph_guard",
    "get_device",
    "get_device_place",
    "get_devices",
    "get_places",
    "is_custom_device",
    "paddle_static_guard",
    "prog_scope",
    "randomize_probability",
    "static_guard",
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


@contextlib.contextmanager
def paddle_static_guard() -> Iterator[None]:
    """Static mode inside the block, and dynamic mode after it, whatever came before."""
    mode.enable_static()
    try:
        yield
    finally:
        mode.disable_static()


def dygraph_guard() -> contextlib.AbstractContextManager[None]:
    """Dynamic mode inside the block."""
    return mode.using(static=False)


@contextlib.contextmanager
def prog_scope() -> Iterator[None]:
    """New programs, a new scope and fresh names, for a block or a decorated test."""
    with static.scope_guard(static.Scope()), static.program_guard(static.Program(), static.Program()), names.guard():
        yield


class OpTestTool:
    """Decorators that skip a test."""

    skip_if = staticmethod(unittest.skipIf)

    @staticmethod
    def skip_if_not_cpu() -> Callable[[Any], Any]:
        """Skip unless tensors go to the CPU."""
        return unittest.skipIf(get_device() != "cpu", "needs the CPU")

    skip_if_not_cpu_bf16 = skip_if_not_cpu


def check_out_dtype(
    api_fn: Callable[..., Any],
    in_specs: Sequence[Sequence[Any]],
    expect_dtypes: Sequence[str],
    target_index: int = 0,
    **configs: Any,
) -> None:
    """Check that a function keeps each dtype of one input, in static mode. A spec is `(shape,)` or `(shape, dtype)`."""
    for expected in expect_dtypes:
        with static_guard(), prog_scope():
            inputs = [
                static.data(f"data_{at}", shape, *(dtype or [expected if at == target_index else "float32"]))
                for at, (shape, *dtype) in enumerate(in_specs)
            ]
            if (actual := convert_dtype(api_fn(*inputs, **configs).dtype)) != expected:
                raise ValueError(f"{api_fn.__name__} gives {actual} for {expected}.")


def _set_use_system_allocator(value: bool | None = None) -> bool:
    """Set a flag that only chooses one of Paddle's allocators, and return what it was."""
    before = get_flags("FLAGS_use_system_allocator")["FLAGS_use_system_allocator"]
    set_flags({"FLAGS_use_system_allocator": before if value is None else value})
    return before


def randomize_probability(batch_size: int, class_num: int, dtype: Any = "float32") -> np.ndarray:
    """Random rows of positive numbers that add up to 1."""
    weights = np.random.uniform(0.1, 1, (batch_size, class_num)).astype(dtype)
    return weights / weights.sum(1, keepdims=True)


def convert_float_to_uint16(float_list: Any, data_format: str = "NCHW") -> np.ndarray:
    """The bits of each number as a bfloat16, rounded towards zero."""
    return np.asarray(np.array(float_list, np.float32).view(np.uint32) >> 16).astype(np.uint16)


def copy_bits_from_float_to_uint16(f: float) -> int:
    """The bits of one number as a bfloat16."""
    return int(convert_float_to_uint16(f))


def convert_uint16_to_float(in_list: Any) -> np.ndarray:
    """The float32 numbers that bfloat16 bits stand for."""
    return np.asarray(np.array(in_list, np.uint32) << 16).view(np.float32)
