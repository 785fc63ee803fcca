"""Declarations of what a program is given."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import dtype as dtypes
from .._core import era, mode
from .._core.tensor import Tensor
from .._ir.program import default_main_program, record_until_guard_ends
from .._ir.variable import Variable

__all__ = ["InputSpec", "data"]


def data(name: str, shape: Sequence[int | None], dtype: Any = None, lod_level: int = 0) -> Variable:
    """A variable that is fed when the program runs. None or -1 in `shape` stands for any size."""
    if not (mode.current.static or (era.DATA_STARTS_STATIC and record_until_guard_ends())):
        raise AssertionError("static.data() is only supported in static graph mode: call paddle.enable_static() first.")
    if not isinstance(name, str) or not isinstance(shape, (list, tuple)):
        raise TypeError(f"static.data takes a name and a list of sizes, but received {name!r} and {shape!r}")
    block = default_main_program().global_block()
    kind = dtypes.default() if dtype is None else dtype
    return Variable(block, name=name, shape=shape, dtype=kind, lod_level=lod_level, stop_gradient=True, is_data=True)


class InputSpec:
    """The shape, dtype and name of one input of a model. None or -1 in `shape` stands for any size."""

    def __init__(
        self, shape: Sequence[int | None], dtype: Any = "float32", name: str | None = None, stop_gradient: bool = False
    ) -> None:
        if not isinstance(shape, (list, tuple)):
            raise TypeError(f"shape must be a list or tuple, but received {type(shape).__name__}")
        if not all(size is None or isinstance(size, (int, np.integer)) for size in shape):
            raise ValueError(f"Each size must be an int or None, but received {shape}")
        self.shape = tuple(-1 if size is None or size < 0 else int(size) for size in shape)
        self.dtype = None if dtype is None else dtypes.FROM_TORCH[dtypes.to_torch(dtype)]
        self.name = name
        self.stop_gradient = stop_gradient

    @classmethod
    def from_tensor(cls, tensor: Tensor | Variable, name: str | None = None) -> InputSpec:
        """The spec that this tensor fits exactly."""
        if not isinstance(tensor, (Tensor, Variable)):
            raise ValueError(f"from_tensor takes a Tensor, but received {type(tensor).__name__}")
        return cls(list(tensor.shape), tensor.dtype, name or tensor.name)

    @classmethod
    def from_numpy(cls, ndarray: np.ndarray, name: str | None = None) -> InputSpec:
        """The spec that this array fits exactly."""
        return cls(ndarray.shape, ndarray.dtype, name)

    def batch(self, batch_size: int | Sequence[int]) -> InputSpec:
        """Put a batch axis in front, in place."""
        sizes = list(batch_size) if isinstance(batch_size, (list, tuple)) else [batch_size]
        if len(sizes) != 1:
            raise ValueError(f"batch_size must be one number, but received {batch_size}")
        if not isinstance(sizes[0], int):
            raise TypeError(f"batch_size must be an int, but received {type(sizes[0]).__name__}")
        self.shape = (sizes[0], *self.shape)
        return self

    def unbatch(self) -> InputSpec:
        """Drop the first axis, in place."""
        if not self.shape:
            raise ValueError("This InputSpec has no axis to drop.")
        self.shape = self.shape[1:]
        return self

    def _create_feed_layer(self) -> Variable:
        return data(self.name or "", self.shape, self.dtype)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, InputSpec) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.shape, self.dtype, self.stop_gradient))

    def __repr__(self) -> str:
        return (
            f"InputSpec(shape={self.shape}, dtype={self.dtype}, name={self.name}, stop_gradient={self.stop_gradient})"
        )
