"""Initializers that give the same values every time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ..._core import arrays
from ..._core.dtype import is_inexact
from ..._core.tensor import Tensor
from ..._ops.creation import to_tensor
from ._base import Initializer

__all__ = ["Assign", "Bilinear", "Constant", "ConstantInitializer", "Dirac", "NumpyArrayInitializer"]


class ConstantInitializer(Initializer):
    """One value everywhere."""

    def __init__(self, value: float = 0.0, force_cpu: bool = False) -> None:
        if value is None:
            raise AssertionError("value must not be None")
        self._value = value
        self._force_cpu = force_cpu

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        value = self._value if isinstance(self._value, (int, complex)) else float(self._value)
        return torch.full(shape, value, dtype=dtype, device=device)

    def _op(self, shape: Sequence[int], dtype: torch.dtype) -> tuple[str, dict[str, Any]]:
        exact = int(self._value) if not is_inexact(dtype) else float(self._value)
        return "fill_constant", {"value": float(exact), "str_value": str(exact), "force_cpu": self._force_cpu}


class Constant(ConstantInitializer):
    """One value everywhere."""

    def __init__(self, value: float = 0.0) -> None:
        if value is None:
            raise ValueError("value must not be None")
        super().__init__(value)


class _Listed(Initializer):
    """A program holds its values one by one."""

    def _append_op(self, name: str, shape: Sequence[int], dtype: torch.dtype) -> Any:
        return to_tensor(self._tensor(shape, dtype))


class NumpyArrayInitializer(_Listed):
    """The values of an array. The parameter takes the array's shape and keeps its own dtype."""

    def __init__(self, value: np.ndarray) -> None:
        if not isinstance(value, np.ndarray):
            raise AssertionError(f"value must be a NumPy array, but received {type(value).__name__}")
        self._value = value

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        return arrays.from_numpy(self._value).to(device, dtype)


class Assign(NumpyArrayInitializer):
    """The values of an array, a list or a Tensor."""

    def __init__(self, value: Any, name: str | None = None) -> None:
        if not isinstance(value, (np.ndarray, list, tuple, Tensor)):
            raise TypeError(f"Assign takes an array, a list or a Tensor, but received {type(value).__name__}")
        super().__init__(np.asarray(value))


class Bilinear(_Listed):
    """Makes a transposed convolution upsample bilinearly."""

    def __init__(self) -> None:
        super().__init__()

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        if len(shape) != 4 or shape[2] != shape[3]:
            raise ValueError(f"Bilinear needs a 4-D weight with square kernels, but the shape is {list(shape)}.")
        size = shape[3]
        factor = (size + 1) // 2
        centre = (2 * factor - 1 - factor % 2) / (2 * factor)
        columns = torch.arange(size, dtype=torch.float64)
        # Paddle finds the row by true division, so the row position also moves along each row.
        rows = columns[:, None] + columns / size
        kernel = (1 - (columns / factor - centre).abs()) * (1 - (rows / factor - centre).abs())
        return kernel.float().to(device, dtype).expand(shape).contiguous()


class Dirac(_Listed):
    """Makes a convolution pass its input channels through unchanged."""

    def __init__(self, groups: int = 1, name: str | None = None) -> None:
        if not (isinstance(groups, int) and groups > 0):
            raise AssertionError(f"groups must be a positive int, but received {groups}")
        self._groups = groups

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        if len(shape) not in (3, 4, 5) or shape[0] % self._groups:
            raise AssertionError(f"Dirac needs a 3-D to 5-D weight in {self._groups} groups, not {list(shape)}.")
        return torch.nn.init.dirac_(torch.empty(shape, dtype=dtype, device=device), self._groups)
