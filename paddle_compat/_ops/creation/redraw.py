"""In-place methods that replace every element with a random draw."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ..._core import errors, mode, stream
from ..._core import inplace as writes
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import Number, Op, op
from .. import rules
from ..members._attach import member
from . import draws
from ._factories import refill
from .from_data import assign
from .random_tensors import UNIFORM_MIN, bounds, real_mean

__all__ = ["bernoulli_", "cauchy_", "exponential_", "geometric_", "log_normal_", "normal_", "random_", "uniform_"]


@refill(aliases={"from": "min", "to": "max"})
def uniform_(x: Tensor, min: float = UNIFORM_MIN, max: float = 1.0, seed: int = 0, name: str | None = None) -> Tensor:
    """Fill with uniform draws from [min, max)."""
    if min >= max:
        raise errors.invalid_argument(f"min must be less than max, but received {min} and {max}.")
    return draws.uniform(x.shape, x.dtype, min, max, device=x.device, seed=seed)


@refill()
def normal_(x: Tensor, mean: Number = 0.0, std: float = 1.0, name: str | None = None) -> Tensor:
    """Fill with normal draws."""
    return draws.normal(x.shape, x.dtype, real_mean(mean), std, device=x.device)


@refill()
def log_normal_(x: Tensor, mean: float = 1.0, std: float = 2.0, name: str | None = None) -> Tensor:
    """Fill with the exponentials of normal draws."""
    return draws.normal(x.shape, x.dtype, mean, std, device=x.device).exp_()


@refill()
def bernoulli_(x: Tensor, p: Tensor | float = 0.5, name: str | None = None) -> Tensor:
    """Fill with ones with probability `p`, and zeros otherwise."""
    return (draws.unit_like(x) < p).to(x.dtype)


@refill()
def cauchy_(x: Tensor, loc: Tensor | float = 0, scale: float = 1, name: str | None = None) -> Tensor:
    """Fill with Cauchy draws."""
    stream.unmatched("cauchy_", x.device)
    return (draws.unit_like(x).sub_(0.5).mul_(math.pi).tan_() * scale + loc).to(x.dtype)


@refill(aliases={"p": "probs"})
def geometric_(x: Tensor, probs: Tensor | float, name: str | None = None) -> Tensor:
    """Fill with `log(u) / log(1 - probs)` for uniform `u`. Unlike torch, Paddle does not round this up to a count."""
    stream.unmatched("geometric_", x.device)
    unit = draws.unit_like(x)
    log_miss = torch.log1p(-torch.as_tensor(probs, dtype=unit.dtype, device=x.device))
    return (unit.neg_().log1p_() / log_miss).to(x.dtype)


def _refill_leaves_too(function: Op) -> Callable[..., Any]:
    """`refill`, for the one method that Paddle also allows on a trainable leaf."""

    @functools.wraps(function)
    def method(x: Any, *args: Any, **kwargs: Any) -> Any:
        drawn = function(x, *args, **kwargs)
        if not isinstance(x, PaddleTensor):
            tracer = mode.current.tracer
            return assign(drawn, x) if tracer is None else tracer.write(x, drawn, False)
        (writes.assign if x.is_leaf else writes.write)(x, drawn._t)
        return x

    return member(method)


@_refill_leaves_too
@op(method=False, grad=False, aliases={"lambd": "lam"}, shape=rules.same)
def exponential_(x: Tensor, lam: float = 1.0, name: str | None = None) -> Tensor:
    """Fill with exponential draws of rate `lam`."""
    return draws.unit_like(x).neg_().log1p_().div_(-lam).to(x.dtype)


@refill(aliases={"from": "from_"})
def random_(x: Tensor, from_: int = 0, to: int | None = None, *, generator: Any = None) -> Tensor:
    """Fill with whole numbers from [from_, to), from [0, from_), or from all that the dtype holds exactly."""
    # Every `paddle.Generator` of a device is that device's shared one, so `generator` changes nothing.
    if to is None and from_ == 0:
        to = 2 if x.dtype is torch.bool else _largest_exact(x.dtype)
    return draws.integers(x.shape, torch.int64, *bounds(from_, to), device=x.device).to(x.dtype)


def _largest_exact(dtype: torch.dtype) -> int:
    return round(2 / torch.finfo(dtype).eps) if dtype.is_floating_point else torch.iinfo(dtype).max
