"""The enums of the inference API, and what it says about the build."""

from __future__ import annotations

import enum

from .._core import era
from .._core.dtype import to_torch

__all__ = [
    "DataType", "PlaceType", "PrecisionType", "get_num_bytes_of_data_type", "get_trt_compile_version",
    "get_trt_runtime_version", "get_version",
]  # fmt: skip


class DataType(enum.IntEnum):
    """The element type of an input or output."""

    FLOAT32, INT64, INT32, UINT8, INT8, FLOAT16, BOOL, FLOAT64, BFLOAT16 = range(9)


class PlaceType(enum.IntEnum):
    """A kind of device."""

    UNK, CPU, GPU, XPU, CUSTOM = -1, 0, 1, 2, 4


class PrecisionType(enum.IntEnum):
    """The precision that a GPU computes in."""

    Float32, Int8, Half, Bfloat16 = range(4)


def get_num_bytes_of_data_type(dtype: DataType) -> int:
    """The size of one element."""
    return to_torch(DataType(dtype).name.lower()).itemsize


def get_version() -> str:
    """The Paddle release that is imitated, as Paddle words it."""
    return f"version: {era.VERSION}\n"


def get_trt_compile_version() -> tuple[int, int, int]:
    """Zeros, as in a Paddle that was built without TensorRT."""
    return 0, 0, 0


def get_trt_runtime_version() -> tuple[int, int, int]:
    """Zeros, as in a Paddle that was built without TensorRT."""
    return 0, 0, 0
