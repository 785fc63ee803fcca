"""Between torch tensors and NumPy arrays or Python data, with Paddle's dtypes. Both directions copy."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch

from . import dtype as dtypes
from . import era, errors, flags, mode, nested, place

# What NumPy lacks leaves as raw bits.
# Looked up once: some packages point `torch.uint16` at bfloat16.
_BITS = {torch.bfloat16: torch.uint16, torch.float8_e4m3fn: torch.int8, torch.float8_e5m2: torch.int8}


class _Scalar(np.ndarray):
    """One number, 0-D or of shape [1], that takes both `[0]` and `float()`, as a loss did in Paddle 1."""

    def __float__(self) -> float:
        return float(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __getitem__(self, index: Any) -> Any:
        is_first = self.ndim == 0 and type(index) is int and index in (0, -1)
        return np.asarray(self)[() if is_first else index]

    def __array_wrap__(self, array: np.ndarray, *context: Any) -> Any:
        if array is self:  # `total += loss.numpy()` writes in place, and keeps the array.
            return self
        return array.view(_Scalar) if array.shape == (1,) else np.asarray(array)[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)


def as_number(array: np.ndarray) -> np.ndarray:
    """An array of one element as one that `float()` still takes, as it did before NumPy 2.4."""
    return array.view(_Scalar) if array.size == 1 else array


def for_script(value: torch.Tensor) -> np.ndarray:
    """What `Tensor.numpy()` gives."""
    array = to_numpy(value)
    if era.SCALARS_HAVE_ONE_AXIS or mode.current.fluid_dygraph:
        return as_number(array)
    if flags.current.set_to_1d and not array.ndim:
        return as_number(array.reshape(1))
    return array.view(_Scalar) if era.SCALARS_TAKE_INDEX_ZERO and not array.ndim else array


def shared_numpy(value: torch.Tensor) -> np.ndarray:
    """The tensor's values in C order, in its own memory where that is possible."""
    return (value.detach().view(_BITS[value.dtype]) if value.dtype in _BITS else value).contiguous().numpy(force=True)


def to_numpy(value: torch.Tensor) -> np.ndarray:
    """A C-ordered copy of the tensor's values."""
    return shared_numpy(value).copy() if value.is_cpu else shared_numpy(value)


def adopt(array: np.ndarray) -> torch.Tensor:
    """`from_numpy` for an array that nobody else will use, which needs no copy."""
    is_plain = array.dtype.char in "?bBhilqefdFD" and array.dtype.isnative and array.flags.carray
    return torch.from_numpy(array) if is_plain else from_numpy(array)


def from_numpy(array: np.ndarray, dtype: torch.dtype | None = None) -> torch.Tensor:
    """A CPU tensor with a copy of the array. uint16 holds the bits of bfloat16, unless another dtype is asked for."""
    if array.dtype.kind not in "biufc" or array.dtype.char in "gG":
        raise errors.invalid_argument(f"A tensor holds numbers, but the data has the NumPy type {array.dtype}.")
    # By kind and size, which also settles the byte order and aliases such as ulonglong.
    value = torch.from_numpy(np.array(array, dtype=f"{array.dtype.kind}{array.dtype.itemsize}", order="C"))
    if value.dtype is _BITS[torch.bfloat16] and dtype in (None, torch.bfloat16):
        return value.view(torch.bfloat16)
    return value if dtype is None else value.to(dtype)


def complex_of(kind: torch.dtype) -> torch.dtype:
    """The complex dtype that can hold a real one."""
    return torch.complex128 if kind in (torch.float64, torch.complex128) else torch.complex64


def _holds_tensor(data: Any) -> bool:
    return not nested.is_plain(data) and next(nested.find(torch.Tensor, data), None) is not None


def from_data(data: Any, dtype: torch.dtype | None = None, device: torch.device | None = None) -> torch.Tensor:
    """A new tensor, outside any graph, from a number, an array, a torch tensor or nested lists of those."""
    device = device or place.default()
    if isinstance(data, torch.Tensor):
        device = place.for_dtype(device, dtype or data.dtype)
        return data.detach().to(device, dtype, copy=True, memory_format=torch.contiguous_format)
    if isinstance(data, (np.ndarray, np.generic)):
        return place.send(from_numpy(np.asarray(data), dtype), device)
    if not isinstance(data, (int, float, complex, list, tuple)):
        raise TypeError(f"A tensor is made from a number, list, tuple, array or Tensor, but received {type(data)}")
    if isinstance(data, (list, tuple)) and _holds_tensor(data):
        parts = [from_data(np.array(part) if isinstance(part, float) else part, dtype, device) for part in data]
        if any(part.shape != parts[0].shape for part in parts):
            raise ValueError(f"A tensor needs parts of one shape, but received {[list(part.shape) for part in parts]}")
        return torch.stack(parts)
    array = np.array(data)
    if dtype is None:  # Inside a list, even NumPy values lose their width.
        defaults = {"f": dtypes.default(), "c": complex_of(dtypes.default())}
        dtype = torch.int64 if array.dtype == np.int32 else defaults.get(array.dtype.kind)
    return place.send(from_numpy(array, dtype), device)
