"""Random tensors."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import dtype as dtypes
from ..._dispatch import Shape, op, spread
from . import draws

__all__ = ["normal", "rand", "randint", "randn", "randperm", "seed", "standard_normal", "uniform"]

_op = op(grad=False, out=True, method=False)


def seed(seed: int) -> None:
    """Seed the generator of every device."""
    torch.manual_seed(seed)


@_op
def uniform(
    shape: Shape,
    dtype: torch.dtype | None = None,
    min: float = 0,
    max: float = 1.0,
    seed: int = 0,
    name: str | None = None,
) -> Tensor:
    """Uniform draws from [min, max)."""
    return draws.uniform(shape, dtype or dtypes.default(), min, max, seed=seed)


@op(grad=False, out=True, respell=spread(0, "shape"))
def rand(shape: Shape, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Uniform draws from [0, 1)."""
    return draws.uniform(shape, dtype or dtypes.default())


@op(grad=False, out=True, respell=spread(0, "shape"))
def randn(shape: Shape, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Draws from the standard normal distribution."""
    return draws.normal(shape, dtype or dtypes.default())


standard_normal = randn


@_op
def normal(
    mean: Tensor | float = 0.0, std: Tensor | float = 1.0, shape: Shape | None = None, name: str | None = None
) -> Tensor:
    """Normal draws."""
    like = mean if isinstance(mean, Tensor) else std
    if isinstance(like, Tensor):
        return draws.normal(like.shape, like.dtype, device=like.device) * std + mean
    return draws.normal(shape, dtypes.default(), mean, std)


@_op
def randint(
    low: int = 0, high: int | None = None, shape: Shape = [1], dtype: torch.dtype | None = None, name: str | None = None
) -> Tensor:
    """Whole numbers in [low, high)."""
    low, high = (0, low) if high is None else (low, high)
    return draws.integers(shape, dtype or torch.int64, low, high)


@_op
def randperm(n: int, dtype: torch.dtype = torch.int64, name: str | None = None) -> Tensor:
    """The numbers below `n` in a random order."""
    return draws.permutation(n, dtype)
