"""Paddle's two dtype enums, and every spelling of a dtype."""

from __future__ import annotations

import enum
from typing import Any

import numpy as np
import torch

from . import era

# Name, then the member in DataType (3.0 and later) and in VarType (before, and in saved programs).
_TABLE = [
    ("bool", "BOOL", "BOOL"),
    ("uint8", "UINT8", "UINT8"),
    ("uint32", "UINT32", "UINT32"),
    ("uint64", "UINT64", "UINT64"),
    ("int8", "INT8", "INT8"),
    ("int16", "INT16", "INT16"),
    ("int32", "INT32", "INT32"),
    ("int64", "INT64", "INT64"),
    ("float16", "FLOAT16", "FP16"),
    ("bfloat16", "BFLOAT16", "BF16"),
    ("float32", "FLOAT32", "FP32"),
    ("float64", "FLOAT64", "FP64"),
    ("complex64", "COMPLEX64", "COMPLEX64"),
    ("complex128", "COMPLEX128", "COMPLEX128"),
    ("float8_e4m3fn", "FLOAT8_E4M3FN", "FP8_E4M3FN"),
    ("float8_e5m2", "FLOAT8_E5M2", "FP8_E5M2"),
]


class _TypeEnum(enum.Enum):
    _torch: torch.dtype | None

    def __init__(self, value: int) -> None:
        self._torch = None

    def __int__(self) -> int:
        return int(self._value_)  # type: ignore[call-overload]

    __index__ = __int__

    def __str__(self) -> str:
        if self._torch is None or era.DTYPE_PRINTS_AS_ENUM:
            return f"{type(self).__name__}.{self.name}"
        return f"paddle.{name_of(self._torch)}"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _TypeEnum) and type(other) is not type(self):
            return era.DTYPE_EQUALS_VAR_TYPE and self._torch is not None and self._torch is other._torch
        return self is other or (type(self) is VarType and type(other) is int and other == self.value)

    def __hash__(self) -> int:
        return hash(getattr(self, "_torch", None) or self._name_)


class DataType(_TypeEnum):
    """The type of `paddle.float32` from Paddle 3.0 on."""

    UNDEFINED = ALL_DTYPE = 0
    BOOL = 1
    UINT8 = 2
    INT8 = 3
    UINT16 = 4
    INT16 = 5
    UINT32 = 6
    INT32 = 7
    UINT64 = 8
    INT64 = 9
    FLOAT32 = 10
    FLOAT64 = 11
    COMPLEX64 = 12
    COMPLEX128 = 13
    PSTRING = 14
    FLOAT16 = 15
    BFLOAT16 = 16
    FLOAT8_E4M3FN = 17
    FLOAT8_E5M2 = 18


class VarType(_TypeEnum):
    """The kinds of static variable, and the type of `paddle.float32` before Paddle 3.0."""

    BOOL = 0
    INT16 = 1
    INT32 = 2
    INT64 = 3
    FP16 = 4
    FP32 = 5
    FP64 = 6
    DENSE_TENSOR = LOD_TENSOR = 7
    SELECTED_ROWS = 8
    FEED_MINIBATCH = 9
    FETCH_LIST = 10
    STEP_SCOPES = 11
    LOD_RANK_TABLE = 12
    DENSE_TENSOR_ARRAY = LOD_TENSOR_ARRAY = 13
    PLACE_LIST = 14
    READER = 15
    RAW = 17
    UINT8 = 20
    INT8 = 21
    BF16 = 22
    COMPLEX64 = 23
    COMPLEX128 = 24
    STRING = 25
    STRINGS = 26
    VOCAB = 27
    SPARSE_COO = 30
    FP8_E4M3FN = 32
    FP8_E5M2 = 33
    UINT16 = 36
    UINT32 = 37
    UINT64 = 38


DType = DataType | VarType
dtype: type[DType] = VarType if era.DTYPE_IS_VAR_TYPE else DataType

# NumPy has no bfloat16, so Paddle lets uint16 stand for it.
_BY_NAME: dict[str, torch.dtype] = {"uint16": torch.bfloat16}
DataType.UINT16._torch = VarType.UINT16._torch = torch.bfloat16
FROM_TORCH: dict[torch.dtype, DType] = {}
for _name, _new, _old in _TABLE:
    _BY_NAME[_name] = DataType[_new]._torch = VarType[_old]._torch = getattr(torch, _name)
    FROM_TORCH[_BY_NAME[_name]] = VarType[_old] if era.DTYPE_IS_VAR_TYPE else DataType[_new]

_default = torch.float32


def name_of(kind: torch.dtype) -> str:
    """The bare name, such as "float32"."""
    return str(kind).removeprefix("torch.")


def named(name: str) -> DType:
    """The public dtype object with this name."""
    return FROM_TORCH[_BY_NAME[name]]


def to_torch(spec: Any) -> torch.dtype:
    """The torch dtype for a Paddle dtype, a name, or a NumPy or Python type."""
    if isinstance(spec, _TypeEnum) and spec._torch is not None:
        return spec._torch
    if isinstance(spec, torch.dtype):
        return spec
    if isinstance(spec, str) and spec in _BY_NAME:
        return _BY_NAME[spec]
    if spec is None or isinstance(spec, _TypeEnum) or np.dtype(spec).name not in _BY_NAME:
        raise TypeError(f"dtype must be one of {', '.join(_BY_NAME)}, but received {spec}")
    return _BY_NAME[np.dtype(spec).name]


def is_inexact(kind: torch.dtype) -> bool:
    """Whether the dtype is floating or complex, and so can carry a gradient in torch."""
    return kind.is_floating_point or kind.is_complex


def default() -> torch.dtype:
    """The default floating dtype, which is separate from torch's."""
    return _default


def get_default_dtype() -> str:
    """The name of the dtype that Python floats and new floating tensors take."""
    return name_of(_default)


def default_for_fills() -> torch.dtype:
    """The dtype of `zeros` and its kin."""
    return _default if era.DEFAULT_DTYPE_REACHES_FILLS else torch.float32


def set_default_dtype(d: Any) -> None:
    """Choose the dtype that Python floats and new floating tensors take."""
    global _default
    kind = to_torch(d)
    if kind not in (torch.float16, torch.bfloat16, torch.float32, torch.float64):
        raise TypeError(f"the default dtype must be float16, bfloat16, float32 or float64, but received {d}")
    _default = kind
