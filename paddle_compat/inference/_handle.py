"""The handle through which one input of a predictor is set, or one output is read."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from .._core import arrays, errors
from .._core.dtype import name_of
from .._core.tensor import Tensor as PaddleTensor
from .._core.tensor import wrap
from .._ir.scope import DenseTensor, Lod
from ._kinds import DataType

__all__ = ["Tensor"]


class Tensor:
    """One input or output of a predictor. It stays valid from run to run."""

    def __init__(self, name: str, dtype: torch.dtype, device: torch.device) -> None:
        self._name, self._dtype, self._device = name, dtype, device
        self._value: torch.Tensor | None = None
        self._sizes, self._lod = [0], Lod()

    def _set(self, value: torch.Tensor) -> None:
        self._value, self._sizes, self._dtype = value, list(value.shape), value.dtype

    def _tensor(self) -> PaddleTensor:
        if self._value is None:
            hint = "Give each input a value with copy_from_cpu, and call run before reading an output."
            raise errors.precondition_not_met(f"{self._name} has no value yet.", hint)
        tensor = wrap(self._value)
        if self._lod:
            vars(tensor)["_lod"] = self._lod
        return tensor

    def reshape(self, shape: Sequence[int]) -> None:
        """Announce the next value's shape. `copy_from_cpu` takes that of its array in any case."""
        self._sizes = [int(size) for size in shape]
        if self._value is not None:
            self._value = self._value.reshape(self._sizes) if self._value.numel() == math.prod(self._sizes) else None

    def copy_from_cpu(self, data: np.ndarray) -> None:
        """Set the input to a copy of the array."""
        if not isinstance(data, np.ndarray):
            raise TypeError(f"copy_from_cpu takes a NumPy array, but received {type(data).__name__}")
        self._set(arrays.from_numpy(data).to(self._device))

    def share_external_data(self, data: Any) -> None:
        """Set the input to a Tensor, with no copy if that is on the predictor's device."""
        if not isinstance(data, (PaddleTensor, DenseTensor)):
            raise TypeError(f"share_external_data takes a Tensor, but received {type(data).__name__}")
        self._set((data if isinstance(data, PaddleTensor) else data._held())._t.detach().to(self._device))

    def copy_to_cpu(self) -> np.ndarray:
        """The value, as a new array."""
        return self._tensor().numpy()

    def shape(self) -> list[int]:
        """The size of each axis."""
        return list(self._sizes)

    def type(self) -> DataType:
        """The element type."""
        return DataType[name_of(self._dtype).upper()]

    def set_lod(self, lod: Sequence[Sequence[int]]) -> None:
        """Say where each sequence starts, and where the last ends."""
        self._lod = [[int(offset) for offset in level] for level in lod]

    def lod(self) -> Lod:
        """Where each sequence starts, for each level of nesting."""
        return [list(level) for level in self._lod]
