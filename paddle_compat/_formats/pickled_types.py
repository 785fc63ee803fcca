"""The globals that a pickle may name, and what stands in for those that are unsafe to call with a file's arguments."""

from __future__ import annotations

import argparse
import collections
import dataclasses
import datetime
import functools
import math
import pathlib
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .._core import era, errors
from .._core.dtype import FROM_TORCH, DataType, DType, VarType, name_of, to_torch
from .._ops.creation.generator import GeneratorState
from . import shard_index
from .files import BadFile

_OLD, _NEW = ({code.value: code for code in enum if code._torch} for enum in (VarType, DataType))


class SavedDType:
    """A dtype as Paddle pickles it: a number of one of its two enums, with no word of which. We add its name."""

    name: str | None
    codes: Mapping[int, DType] = {}

    def __new__(cls, name: str | None = None) -> SavedDType:
        saved = super().__new__(cls)
        saved.name = name
        return saved

    def __setstate__(self, number: int) -> None:
        self.number = int(number)

    def resolve(self) -> DType:
        code = self.name or self.codes.get(self.number) or _OLD.get(self.number) or _NEW.get(self.number)
        if code is None:
            raise BadFile(f"{self.number!r} is not the number of a dtype")
        return FROM_TORCH[to_torch(code)]


def find_enum(dtypes: list[SavedDType], is_by_paddle: bool) -> None:
    """Work out whose numbers a file's dtypes are. The numbers 1 to 6 are in both enums."""
    numbers = {saved.number for saved in dtypes if not saved.name}
    is_old = numbers <= _OLD.keys()
    if numbers and is_old and numbers <= _NEW.keys():
        # They are Paddle 2's everyday dtypes and Paddle 3's rare ones, but for 1: int16, or bool.
        is_old = era.DTYPE_IS_VAR_TYPE or (is_by_paddle and numbers != {1})
        if not era.DTYPE_IS_VAR_TYPE:
            old, new = (name_of(to_torch(codes[max(numbers)])) for codes in (_OLD, _NEW))
            errors.warn(
                f"The file holds a dtype that is {old} if Paddle 2 saved it, and {new} if Paddle 3 did. "
                f"It is read as {old if is_old else new}."
            )
    for saved in dtypes:
        saved.codes = _OLD if is_old else _NEW


@dataclasses.dataclass(eq=False, slots=True)
class Blank:
    """An array or a NumPy dtype whose state is still to come. NumPy's own `__setstate__` crashes on a damaged one."""

    make: Callable[..., Any]
    made: Any = None


def _dtype(
    code: str, version: int, order: str, subarray: Any, names: Any, fields: Any, size: int, *rest: Any
) -> np.dtype:
    if not re.fullmatch(r"[biufcmMOSUV]\d+", code) or order not in ("<", ">", "|", "="):
        raise BadFile("it holds an array of an unknown NumPy type")
    if subarray is not None:
        return np.dtype((_flat(subarray[0]), tuple(subarray[1])))
    if names is not None:
        formats, offsets = [_flat(fields[name][0]) for name in names], [fields[name][1] for name in names]
        return np.dtype({"names": list(names), "formats": formats, "offsets": offsets, "itemsize": size})
    if code[0] in "mM":
        unit, count = rest[2][1][:2]
        code += f"[{count:d}{unit.decode()}]" if unit != b"generic" else ""
    return np.dtype("O" if code[0] == "O" else order + code)


def _flat(kind: Any) -> np.dtype:
    if not isinstance(kind, np.dtype) or kind.hasobject or kind.base.names:
        raise BadFile("it holds an array of records that have objects or other records in them")
    return kind


def _array(version: int, shape: tuple[int, ...], kind: np.dtype, is_fortran: bool, data: Any) -> np.ndarray:
    if len(shape) > 64 or not all(type(size) is int and size >= 0 for size in shape) or kind.subdtype:
        raise BadFile("it holds an array of an impossible shape")
    count, holds_objects = math.prod(shape), kind.kind == "O"
    if len(data) != count * (1 if holds_objects else kind.itemsize) or count > len(data):
        raise BadFile(f"it is damaged: an array of {kind}{list(shape)} has data of the length {len(data)}")
    if holds_objects:  # These are listed in C order, whatever the array's.
        return np.fromiter(data, object, count).reshape(shape)
    array = np.empty(0, np.int8)
    checked: Any = (1, shape, kind, bool(is_fortran), data)
    array.__setstate__(checked)  # Takes over the bytes, and is still writable.
    return array


def _array_from_buffer(data: Any, kind: np.dtype, shape: Any, order: Any, axes: Any = None) -> np.ndarray:
    """Protocol 5's form of an array."""
    flat = np.frombuffer(data if isinstance(data, bytearray) else bytearray(memoryview(data)), _no_text(kind))
    return flat.reshape(shape).transpose(axes) if order == "K" else flat.reshape(shape, order=order)


def _no_text(kind: Any) -> np.dtype:
    """NumPy would also take a description, of any size."""
    if not isinstance(kind, np.dtype):
        raise BadFile("it holds an array of an unknown NumPy type")
    return kind


def _scalar(kind: np.dtype, data: bytes | str) -> Any:
    return _array(1, (), kind, False, data)[()] if kind.itemsize else kind.type()


def _array_of_dense_tensor(expression: Any, names: Any) -> Any:
    """Paddle pickles a DenseTensor as `eval("data", {"data": array})`."""
    if expression != "data":
        raise BadFile("it would evaluate Python code")
    return names["data"]


def _bytes(text: str = "", encoding: str = "latin1") -> bytes:
    return text.encode("latin1")


_PLAIN_TYPES = (tuple, list, dict, set, frozenset, int, float, complex, bool, slice)
_BUILTINS: dict[str, Any] = {kind.__name__: kind for kind in _PLAIN_TYPES}
_BUILTINS |= {"eval": _array_of_dense_tensor, "bytes": _bytes}
_MULTIARRAY = {"_reconstruct": lambda kind, shape, code: Blank(_array), "scalar": _scalar}
ALLOWED: dict[str, dict[str, Any]] = {
    **dict.fromkeys(["builtins", "__builtin__"], _BUILTINS),
    **dict.fromkeys(["numpy.core.multiarray", "numpy._core.multiarray"], _MULTIARRAY),
    **{module: {"_frombuffer": _array_from_buffer} for module in ("numpy.core.numeric", "numpy._core.numeric")},
    "numpy": {"ndarray": None, "dtype": lambda code, align, copy: Blank(functools.partial(_dtype, code))},
    "_codecs": {"encode": _bytes},
    "collections": {"OrderedDict": collections.OrderedDict, "defaultdict": collections.defaultdict},
    "argparse": {"Namespace": argparse.Namespace},
    "datetime": {name: getattr(datetime, name) for name in ("date", "datetime", "timedelta", "timezone")},
    **{module: dict.fromkeys(["PosixPath", "WindowsPath"], pathlib.Path) for module in ("pathlib", "pathlib._local")},
    "paddle": {"dtype": SavedDType},
    "paddle.base.libpaddle": {"GeneratorState": GeneratorState, "Size": list},
    "paddle.base.dygraph.math_op_patch": {"_rebuild_tensor": lambda array, *details: ("", array)},
    **dict.fromkeys(shard_index.MODULES, shard_index.CLASSES),
}
