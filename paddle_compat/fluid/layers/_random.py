"""Random tensors. A `seed` other than 0 gives the same numbers on every run."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import _internals
from ... import tensor as ops
from ..._core import era
from ..._dispatch import Shape
from ..._ops.creation.random_tensors import gaussian
from ..._optypes.kernels.legacy import images, layers
from ..._optypes.kernels.random import batch_sized
from ._adapter import adapter
from ._tensors import with_factory_options

__all__ = [
    "gaussian_random", "gaussian_random_batch_size_like", "randint", "randn", "random_crop", "randperm", "sampling_id",
    "uniform_random", "uniform_random_batch_size_like",
]  # fmt: skip

uniform_random_batch_size_like = adapter(_internals.uniform_random_batch_size_like)


@adapter
def uniform_random(
    shape: Any, dtype: Any = "float32", min: float = -1.0, max: float = 1.0, seed: int = 0, name: str | None = None
) -> Any:
    """Uniformly distributed floats in [min, max)."""
    return ops.uniform(shape, dtype, min, max, seed)


@adapter
def gaussian_random(
    shape: Any, mean: float = 0.0, std: float = 1.0, seed: int = 0, dtype: Any = "float32", name: str | None = None
) -> Any:
    """Normally distributed floats."""
    return gaussian(shape, mean, std, seed, dtype)


@adapter
def gaussian_random_batch_size_like(
    input: Any,
    shape: Sequence[int],
    input_dim_idx: int = 0,
    output_dim_idx: int = 0,
    mean: float = 0.0,
    std: float = 1.0,
    seed: int = 0,
    dtype: Any = "float32",
) -> Any:
    """`gaussian_random` that takes one of its sizes from `input`."""
    return gaussian(batch_sized(input, shape, input_dim_idx, output_dim_idx), mean, std, seed, dtype)


@adapter
def randn(
    shape: Any,
    out: Any = None,
    dtype: Any = None,
    device: str | None = None,
    stop_gradient: bool = True,
    name: str | None = None,
) -> Any:
    """Floats from the standard normal distribution."""
    if isinstance(shape, Sequence) and not shape and era.CHECKS_ARGUMENTS_AS == "1.8":
        raise AssertionError("In Paddle 1.8, the shape of randn needs at least one axis.")
    return with_factory_options(ops.randn(shape, dtype or "float32"), out, device, stop_gradient)


@adapter
def randint(
    low: int,
    high: int | None = None,
    shape: Any = None,
    out: Any = None,
    dtype: Any = None,
    device: str | None = None,
    stop_gradient: bool = False,
    seed: int = 0,
    name: str | None = None,
) -> Any:
    """Whole numbers in [low, high), or in [0, low)."""
    low, high = (0, low) if high is None else (low, high)
    if low >= high:
        raise ValueError(f"randint needs low < high, but received {low} and {high}")
    shape = [1] if shape is None else shape
    drawn = ops.floor(ops.uniform(shape, "float64", low, high, seed)) if seed else ops.randint(low, high, shape)
    return with_factory_options(drawn.astype(dtype or "int64"), out, device, stop_gradient)


@adapter
def randperm(
    n: int, out: Any = None, dtype: Any = "int64", device: str | None = None, stop_gradient: bool = True, seed: int = 0
) -> Any:
    """The numbers below `n` in a random order."""
    order = ops.argsort(ops.uniform([n], "float64", 0, 1, seed)) if seed else ops.randperm(n)
    return with_factory_options(order.astype(dtype), out, device, stop_gradient)


@adapter
def sampling_id(x: Any, min: float = 0.0, max: float = 1.0, seed: int = 0, dtype: Any = "float32") -> Any:
    """For each row of probabilities, the index at which their running sum passes a draw from [min, max)."""
    return layers.sampling_id(x, min, max, seed)


@adapter
def random_crop(x: Any, shape: Shape, seed: int | None = None) -> Any:
    """A box of `shape` from the last axes, at a place that is drawn anew for each instance of the axes before them."""
    return images.random_box(x, shape, seed or 0)
