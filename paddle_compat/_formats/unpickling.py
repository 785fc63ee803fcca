"""Reads a pickle without running code from it: only the globals listed here, or trusted by name, can be named."""

from __future__ import annotations

import argparse
import collections
import datetime
import os
import pathlib
import pickle
from collections.abc import Collection
from typing import IO, Any

import numpy as np

from .._core import era, errors
from .._core.dtype import FROM_TORCH, DataType, DType, VarType, to_torch
from .._ops.creation.generator import GeneratorState
from .files import BadFile

TRUST_VARIABLE = "PADDLE_COMPAT_TRUST"


class SavedDType:
    """A dtype as Paddle pickles it: a number of one of its two enums, with no word of which."""

    def __setstate__(self, number: int) -> None:
        self.number = number

    def resolve(self) -> DType:
        old, new = ({code.value: code for code in enum if code._torch}.get(self.number) for enum in (VarType, DataType))
        if old and new and era.RELEASE is None:
            errors.warn(
                f"The file holds a dtype that is {old} if Paddle 2 saved it, and {new} if Paddle 3 did. "
                f"It is read as {new}: use {era.FLAG} 2.6 for the other."
            )
        if not (old or new):
            raise BadFile(f"{self.number!r} is not the number of a dtype")
        return FROM_TORCH[to_torch((old or new) if era.DTYPE_IS_VAR_TYPE else (new or old))]


def _empty_array(kind: Any, shape: Any, code: Any) -> np.ndarray:
    """The array that the pickle goes on to fill. NumPy's own function would allocate any shape that it is told."""
    return np.empty(0, np.int8)


def _array_of_dense_tensor(expression: Any, names: Any) -> Any:
    """Paddle pickles a DenseTensor as `eval("data", {"data": array})`."""
    if expression != "data":
        raise BadFile("it would evaluate Python code")
    return names["data"]


def _bytes(text: str = "", encoding: str = "latin1") -> bytes:
    return text.encode("latin1")


def _array_of_tensor(array: np.ndarray, *details: Any) -> tuple[str, np.ndarray]:
    return "", array


_PLAIN_TYPES = (tuple, list, dict, set, frozenset, int, float, complex, bool, slice)
_BUILTINS: dict[str, Any] = {kind.__name__: kind for kind in _PLAIN_TYPES}
_BUILTINS |= {"eval": _array_of_dense_tensor, "bytes": _bytes}
_MULTIARRAY = {"_reconstruct": _empty_array, "scalar": np.float64(0).__reduce__()[0]}
_ALLOWED: dict[str, dict[str, Any]] = {
    **dict.fromkeys(["builtins", "__builtin__"], _BUILTINS),
    **dict.fromkeys(["numpy.core.multiarray", "numpy._core.multiarray"], _MULTIARRAY),
    "numpy": {"ndarray": None, "dtype": np.dtype},
    "_codecs": {"encode": _bytes},
    "collections": {"OrderedDict": collections.OrderedDict, "defaultdict": collections.defaultdict},
    "argparse": {"Namespace": argparse.Namespace},
    "datetime": {name: getattr(datetime, name) for name in ("date", "datetime", "timedelta")},
    **{module: dict.fromkeys(["PosixPath", "WindowsPath"], pathlib.Path) for module in ("pathlib", "pathlib._local")},
    "paddle": {"dtype": SavedDType},
    "paddle.base.libpaddle": {"GeneratorState": GeneratorState, "Size": list},
    "paddle.base.dygraph.math_op_patch": {"_rebuild_tensor": _array_of_tensor},
}


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: IO[bytes], trusted: Collection[str]) -> None:
        super().__init__(file, encoding="latin1")  # For the strings and arrays of Python 2.
        self.trusted = trusted

    def find_class(self, module: str, name: str) -> Any:
        if name in _ALLOWED.get(module, ()):
            return _ALLOWED[module][name]
        if f"{module}.{name}" in self.trusted:
            return super().find_class(module, name)
        raise BadFile(
            f"it names {module}.{name}, which could run code. If you trust the file, add that name to the "
            f"comma-separated environment variable {TRUST_VARIABLE}, or to paddle.load(..., trust=[...])"
        )


def load(file: IO[bytes], trust: Collection[str] = ()) -> Any:
    """The next object in the file."""
    trusted = {
        *([trust] if isinstance(trust, str) else trust),
        *os.environ.get(TRUST_VARIABLE, "").replace(",", " ").split(),
    }
    try:
        return _Unpickler(file, trusted).load()
    except (BadFile, OSError):
        raise
    except Exception as error:  # A damaged pickle can fail in any way.
        raise BadFile(f"it is cut short, damaged or not a pickle ({type(error).__name__}: {error})") from error
