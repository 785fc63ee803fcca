"""The primitive random draws, on torch tensors. Random ops, initializers and dropout all come through here.

They use torch's default generator of the device, which `paddle.seed` seeds. A non-zero `seed` gives one draw a
generator of its own. Under `--rng paddle` they use Paddle's CPU stream instead, on every device.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._core import place, stream
from ..._core.twister import Twister
from . import paddle_draws
from ._factories import blank


def _own_generator(seed: int, device: torch.device) -> torch.Generator | None:
    """The generator for a draw with this seed: None, for the shared one, if the seed is 0."""
    return torch.Generator(device).manual_seed(seed) if seed and device.type != "meta" else None


def _as_paddle(result: Tensor, seed: int, draw: Callable[..., paddle_draws.Array], *arguments: Any) -> Tensor:
    """Fill `result` with one of `paddle_draws`."""
    if result.is_meta or stream.paddles is None:
        return result
    parts = torch.view_as_real(result) if result.is_complex() else result
    with stream.lock:
        values = draw(Twister.from_number(seed) if seed else stream.paddles.engine, parts.numel(), *arguments)
    parts.copy_(torch.from_numpy(values).view(parts.shape))
    return result


def _precision(dtype: torch.dtype) -> paddle_draws.Float:
    """What Paddle draws in, for a result of this dtype."""
    if not (dtype.is_floating_point or dtype.is_complex):
        raise NotImplementedError(f'"random" not implemented for {dtype}')
    return np.float64 if dtype.to_real() is torch.float64 else np.float32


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
    if stream.paddles is not None:
        return _as_paddle(result, seed, paddle_draws.uniform, _precision(dtype), low, high)
    return result.uniform_(min(low, high), max(low, high), generator=_own_generator(seed, result.device))


def unit_like(x: Tensor) -> Tensor:
    """Floats in [0, 1) for each element of `x`, in at least float32: half floats would cut the tails."""
    return uniform(x.shape, torch.float32 if x.dtype in (torch.float16, torch.bfloat16) else x.dtype, device=x.device)


def coarse_like(x: Tensor) -> Tensor:
    """Whole float32 numbers in [-2**15, 2**15) for each element of `x`. Four come from one draw of torch's."""
    words = torch.empty(-(-x.numel() // 4), dtype=torch.int64, device=x.device).random_(-(2**63), None)
    return words.view(torch.int16)[: x.numel()].view(x.shape).float()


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
    if stream.paddles is not None:
        return _as_paddle(result, seed, paddle_draws.normal, _precision(dtype), mean, std)
    return result.normal_(mean, abs(std), generator=_own_generator(seed, result.device))


def integers(
    shape: Sequence[int], dtype: torch.dtype, low: int, high: int, *, device: torch.device | None = None, seed: int = 0
) -> Tensor:
    """Whole numbers in [low, high)."""
    result = blank(list(shape), dtype, device)
    if stream.paddles is not None:
        return _as_paddle(result, seed, paddle_draws.integers, low, high)
    return result.random_(low, high, generator=_own_generator(seed, result.device))


def permutation(
    count: int, dtype: torch.dtype = torch.int64, *, device: torch.device | None = None, seed: int = 0
) -> Tensor:
    """The numbers below `count` in a random order."""
    if stream.paddles is not None:
        return _as_paddle(blank([count], dtype, device), seed, paddle_draws.permutation)
    device = device or place.default()
    return torch.randperm(count, dtype=dtype, device=device, generator=_own_generator(seed, device))
