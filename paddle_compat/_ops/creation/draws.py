"""The primitive random draws, on torch tensors. Random ops, initializers and dropout all come through here.

They use torch's default generator of the device, which `paddle.seed` seeds. A non-zero `seed` gives one draw a
generator of its own.
"""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from ..._core import place
from ._factories import blank


def _own_generator(seed: int, device: torch.device) -> torch.Generator | None:
    """The generator for a draw with this seed: None, for the shared one, if the seed is 0."""
    return torch.Generator(device).manual_seed(seed) if seed and device.type != "meta" else None


def uniform(
    shape: Sequence[int],
    dtype: torch.dtype,
    low: float = 0.0,
    high: float = 1.0,
    *,
    device: torch.device | None = None,
    seed: int = 0,
) -> Tensor:
    """Floats in [low, high)."""
    result = blank(list(shape), dtype, device)
    return result.uniform_(min(low, high), max(low, high), generator=_own_generator(seed, result.device))


def unit_like(x: Tensor) -> Tensor:
    """Floats in [0, 1) for each element of `x`, in at least float32: half floats would cut the tails."""
    return uniform(x.shape, torch.float32 if x.dtype in (torch.float16, torch.bfloat16) else x.dtype, device=x.device)


def normal(
    shape: Sequence[int],
    dtype: torch.dtype,
    mean: float = 0.0,
    std: float = 1.0,
    *,
    device: torch.device | None = None,
    seed: int = 0,
) -> Tensor:
    """Normally distributed floats."""
    result = blank(list(shape), dtype, device)
    return result.normal_(mean, abs(std), generator=_own_generator(seed, result.device))


def integers(
    shape: Sequence[int], dtype: torch.dtype, low: int, high: int, *, device: torch.device | None = None
) -> Tensor:
    """Whole numbers in [low, high)."""
    return blank(list(shape), dtype, device).random_(low, high)


def permutation(count: int, dtype: torch.dtype = torch.int64, *, device: torch.device | None = None) -> Tensor:
    """The numbers below `count` in a random order."""
    return torch.randperm(count, dtype=dtype, device=device or place.default())
