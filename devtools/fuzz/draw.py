"""`Draw`: the seeded source of the tensors and numbers of one call."""

from __future__ import annotations

import builtins
import random
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from .arguments import DrawnTensor

T = TypeVar("T")
Rank = int | tuple[int, int]
DTypes = str | Sequence[str]

INDICES = ("int32", "int64")
INTS = ("uint8", "int8", "int16", *INDICES)
FULL_FLOATS = ("float32", "float64")
FLOATS = ("float16", "bfloat16", *FULL_FLOATS)
COMPLEX = ("complex64", "complex128")
INEXACT = FLOATS + COMPLEX
REALS = INTS + FLOATS
ALL = ("bool", *REALS, *COMPLEX)

# Real Paddle's CPU build has kernels for these in most ops, so that calls with them can be compared.
_WEIGHTS = {"float32": 10, "float64": 6, "int64": 3, "int32": 2}
_BOUNDARIES = (0.0, 1.0, -1.0, 0.5, -0.5, 1.5, 2.5, -2.5, 2.0, 3.0, -3.0, 6.0)


def exact(values: Any, dtype: str) -> np.ndarray:
    """`values` as numbers that `dtype` holds, so that a difference in rounding them cannot look like a finding."""
    values = np.asarray(values)
    if dtype in COMPLEX:
        return values.astype("complex128")
    if dtype == "bfloat16":
        return np.asarray(values.real.astype("float32").view("uint32") & np.uint32(0xFFFF0000)).view("float32")
    if dtype in FLOATS:
        return values.real.astype("float16" if dtype == "float16" else "float64")
    return np.asarray(np.nan_to_num(values.real, posinf=1, neginf=-1)).astype("int64").astype(dtype)


class Draw:
    """Whether a call has gradients, zero-size tensors or nan and inf is decided once, for all its tensors."""

    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.rng = np.random.default_rng(self.random.getrandbits(64))
        self._nonfinite = self.chance(0.08)
        self._empty = not self._nonfinite and self.chance(0.06)
        self._grad = not self._nonfinite and self.chance(0.65)

    def chance(self, probability: builtins.float) -> builtins.bool:
        """True with this probability."""
        return self.random.random() < probability

    def choice(self, options: Sequence[T]) -> T:
        """One of the options."""
        return self.random.choice(options)

    def bool(self) -> builtins.bool:
        """True or False."""
        return self.chance(0.5)

    def int(self, low: builtins.int = -2, high: builtins.int = 4) -> builtins.int:
        """An integer from `low` to `high`, both included."""
        return self.random.randint(low, high)

    def float(self, low: builtins.float = -3, high: builtins.float = 3) -> builtins.float:
        """A short float from `low` to `high`, often a round one."""
        return self._floats([], low, high).item()

    def dtype(self, options: DTypes = ALL) -> str:
        """The name of a dtype; the common ones come more often."""
        options = [options] if isinstance(options, str) else options
        return self.random.choices(options, [_WEIGHTS.get(option, 1) for option in options])[0]

    def shape(
        self, rank: Rank = (0, 4), sizes: tuple[builtins.int, builtins.int] = (1, 4), empty: builtins.bool = True
    ) -> list[builtins.int]:
        """A small shape of a rank or a range of ranks. `empty` allows a size of zero."""
        ranks = range(rank[0], rank[1] + 1) if isinstance(rank, tuple) else [rank]
        count = self.random.choices(ranks, [3 if 1 <= each <= 3 else 1 for each in ranks])[0]
        shape = [self.int(*sizes) for _ in range(count)]
        if shape and empty and self._empty:
            shape[self.int(0, count - 1)] = 0
        return shape

    def broadcastable(self, shape: Sequence[builtins.int], grow: builtins.bool = True) -> list[builtins.int]:
        """A shape that broadcasts with `shape`. Without `grow`, the two broadcast to `shape` itself."""
        if self.chance(0.5):
            return list(shape)
        other = [1 if self.chance(0.3) else size for size in shape]
        if grow and self.chance(0.35):
            grown = [self.int(1, 3) if size == 1 else own for size, own in zip(shape, other)]
            return [self.int(1, 3)] * self.int(0, 1) + grown
        return other[self.int(0, len(other)) :]

    def axis(self, of: DrawnTensor | builtins.int) -> builtins.int:
        """An axis, perhaps negative, of a tensor or a rank. A 0-D tensor has 0 and -1."""
        rank = max(of.ndim if isinstance(of, DrawnTensor) else of, 1)
        return self.int(-rank, rank - 1)

    def axes(self, of: DrawnTensor | builtins.int, count: builtins.int | None = None) -> list[builtins.int]:
        """Different axes in any order, some negative: `count` of them, or at least one where there is one."""
        rank = of.ndim if isinstance(of, DrawnTensor) else of
        chosen = self.random.sample(range(rank), self.int(min(rank, 1), rank) if count is None else count)
        return [axis - rank if self.chance(0.35) else axis for axis in chosen]

    def tensor(
        self,
        shape: Sequence[builtins.int] | None = None,
        dtype: DTypes = ALL,
        *,
        rank: Rank = (0, 4),
        low: builtins.float | None = None,
        high: builtins.float | None = None,
        unique: builtins.bool = False,
        finite: builtins.bool = False,
        empty: builtins.bool = True,
        grad: builtins.bool | None = None,
    ) -> DrawnTensor:
        """A tensor with ties, zeros and round values. A bound or `unique` (no ties) implies `finite`."""
        shape = self.shape(rank, empty=empty) if shape is None else list(shape)
        dtype = self.dtype(dtype)
        free = low is None and high is None
        reach = self.choice([1, 3, 3, 3, 25]) if free else 4
        if low is None:
            low = 0 if dtype == "uint8" or (free and self.chance(0.2)) else min(-reach, (high or 0) - reach)
        if high is None:
            high = max(reach, low + reach)
        values: np.ndarray
        if dtype == "bool":
            values = np.asarray(self.rng.random(shape) < 0.5)
        elif unique:
            count = int(np.prod(shape))
            spread = np.arange(count) + int(low) if dtype in INTS else np.linspace(low, high, count + 2)[1:-1].round(4)
            values = self.rng.permutation(spread).reshape(shape)
        elif dtype in INTS:
            values = self.rng.integers(int(np.ceil(low)), int(np.floor(high)), shape, endpoint=True)
        else:
            values = self._floats(shape, low, high)
            if dtype in COMPLEX:
                values = np.asarray(values + 1j * self._floats(shape, low, high))
            if self._nonfinite and free and not finite:
                special = self.rng.choice([np.nan, np.inf, -np.inf], shape)
                values = np.where(self.rng.random(shape) < 0.35, special, values)
        return self.array(values, dtype, grad=grad)

    def like(self, other: DrawnTensor, **options: Any) -> DrawnTensor:
        """A tensor with the shape and dtype of another. The options are those of `tensor`."""
        return self.tensor(**{"shape": other.shape, "dtype": other.dtype, **options})

    def array(self, values: Any, dtype: DTypes | None = None, *, grad: builtins.bool | None = None) -> DrawnTensor:
        """A tensor with the given values, such as a matrix made with `draw.rng`."""
        dtype = np.asarray(values).dtype.name if dtype is None else self.dtype(dtype)
        if grad is None:
            grad = self._grad and dtype in INEXACT and self.chance(0.9)
        return DrawnTensor(exact(values, dtype), dtype, grad, transposed=self.chance(0.12))

    def indices(
        self,
        size: builtins.int,
        shape: Sequence[builtins.int] | None = None,
        dtype: DTypes = INDICES,
        *,
        rank: Rank = 1,
        negative: builtins.bool = False,
        unique: builtins.bool = False,
    ) -> DrawnTensor:
        """Positions on an axis of this size. `unique` avoids repeats on their last axis, shortening it if it must."""
        shape = self.shape(rank) if shape is None else list(shape)
        values = np.asarray(self.rng.integers(0, max(size, 1), shape))
        if unique and shape:
            values = self.rng.random([*shape[:-1], size]).argsort()[..., : shape[-1]]
        if negative:
            values = np.where(self.rng.random(values.shape) < 0.3, values - size, values)
        return self.array(values, dtype)

    def _floats(self, shape: list[builtins.int], low: builtins.float, high: builtins.float) -> np.ndarray:
        digits = 2 if high - low >= 0.5 else 6
        values = np.clip(np.round(self.rng.uniform(low, high, shape), digits), low, high)
        boundaries = [float(each) for each in (*_BOUNDARIES, low, high) if low <= each <= high]
        rounded = self.rng.choice(self.random.choices(boundaries, k=4), shape)
        return np.where(self.rng.random(shape) < self.choice([0, 0.3, 0.3, 1]), rounded, values + 0.0)
