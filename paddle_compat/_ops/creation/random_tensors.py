"""Random tensors of a given shape."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import dtype as dtypes
from ..._core import era, errors
from ..._core.arrays import complex_of
from ..._dispatch import Number, Shape, op
from .. import rules
from . import draws
from ._factories import factory, sizes, sizes_apart

__all__ = [
    "gaussian", "log_normal", "normal", "rand", "rand_like", "randint", "randint_like", "randn", "randn_like",
    "randperm", "standard_normal", "uniform",
]  # fmt: skip

UNIFORM_MIN = -1.0 if era.UNIFORM_STARTS_AT_MINUS_ONE else 0


@factory(out=True, pins=False, shape=rules.given)
def uniform(
    shape: Shape,
    dtype: torch.dtype | None = None,
    min: float = UNIFORM_MIN,
    max: float = 1.0,
    seed: int = 0,
    name: str | None = None,
) -> Tensor:
    """Uniform draws from [min, max). A non-zero `seed` gives the same draws every time."""
    return draws.uniform(sizes(shape), dtype or dtypes.default(), min, max, seed=seed)


@factory(out=True, aliases={"size": "shape"}, respell=sizes_apart(0), shape=rules.given)
def rand(shape: Shape, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Uniform draws from [0, 1)."""
    return draws.uniform(sizes(shape), dtype or dtypes.default())


@factory(pins=False, shape=rules.same)
def rand_like(input: Tensor, name: str | None = None, *, dtype: torch.dtype | None = None) -> Tensor:
    """Uniform draws from [0, 1) in the shape of `input`."""
    return draws.uniform(input.shape, dtype or input.dtype, device=input.device)


def real_mean(mean: Number) -> float:
    """The mean of both parts of a complex draw. Paddle takes it as a complex number whose parts are equal."""
    if isinstance(mean, complex) and mean.real != mean.imag:
        raise ValueError(f"A complex mean must have equal real and imaginary parts, but received {mean}.")
    return mean.real


@factory(out=True, pins=False, shape=rules.given)
def gaussian(
    shape: Shape,
    mean: Number = 0.0,
    std: float = 1.0,
    seed: int = 0,
    dtype: torch.dtype | None = None,
    name: str | None = None,
) -> Tensor:
    """Normal draws. A non-zero `seed` gives the same draws every time."""
    dtype = dtype or (torch.complex64 if isinstance(mean, complex) else dtypes.default())
    return draws.normal(sizes(shape), dtype, real_mean(mean), std, seed=seed)


@factory(out=True, aliases={"size": "shape"}, respell=sizes_apart(0), shape=rules.given)
def randn(shape: Shape, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Normal draws with mean 0 and variance 1."""
    return draws.normal(sizes(shape), dtype or dtypes.default())


@factory(out=True, pins=False, shape=rules.given)
def standard_normal(shape: Shape, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Normal draws with mean 0 and variance 1."""
    return randn.kernel(shape, dtype)


@factory(pins=False, shape=rules.same)
def randn_like(x: Tensor, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """Normal draws with mean 0 and variance 1 in the shape of `x`."""
    return draws.normal(x.shape, dtype or x.dtype, device=x.device)


@op(out=True, aliases={"size": "shape"}, shape=rules.like_or_given)
def normal(
    mean: Tensor | Number = 0.0, std: Tensor | float = 1.0, shape: Shape | None = None, name: str | None = None
) -> Tensor:
    """Normal draws. If `mean` or `std` is a tensor, it gives the shape and dtype, and receives gradients."""
    like = mean if isinstance(mean, Tensor) else std
    if not isinstance(like, Tensor):
        if shape is None:
            raise errors.invalid_argument("normal needs a shape when mean and std are numbers.")
        return gaussian.kernel(shape, mean, std)
    if isinstance(std, Tensor):
        std = std.to(like.dtype).reshape(like.shape)
    dtype = complex_of(like.dtype) if isinstance(mean, complex) else like.dtype
    return draws.normal(like.shape, dtype, device=like.device) * std + mean


@op(shape=rules.like_or_given)
def log_normal(
    mean: Tensor | float = 1.0, std: Tensor | float = 2.0, shape: Shape | None = None, name: str | None = None
) -> Tensor:
    """The exponential of `normal(mean, std, shape)`."""
    return normal.kernel(mean, std, shape).exp()


def bounds(low: int, high: int | None) -> tuple[int, int]:
    """The range that `low` and `high` stand for: one number alone is the upper bound."""
    low, high = (0, low) if high is None else (low, high)
    if low >= high:
        raise errors.invalid_argument(f"low must be less than high, but the range is [{low}, {high}).")
    return low, high


@op(grad=False, shape=rules.given)
def randint(
    low: int = 0,
    high: int | None = None,
    shape: Shape = [1],
    dtype: torch.dtype | None = None,
    name: str | None = None,
) -> Tensor:
    """Whole numbers from [low, high), or from [0, low) without `high`."""
    return draws.integers(sizes(shape), dtype or torch.int64, *bounds(low, high))


@op(grad=False, method=False, shape=rules.same)
def randint_like(
    x: Tensor, low: int = 0, high: int | None = None, dtype: torch.dtype | None = None, name: str | None = None
) -> Tensor:
    """`randint` in the shape and, by default, the dtype of `x`."""
    return draws.integers(x.shape, torch.int64, *bounds(low, high), device=x.device).to(dtype or x.dtype)


@factory(out=True, shape=lambda n: (n,))
def randperm(n: int, dtype: torch.dtype = "int64", name: str | None = None) -> Tensor:  # type: ignore[assignment]
    """The numbers below `n` in a random order."""
    return draws.permutation(n, dtypes.to_torch(dtype))
