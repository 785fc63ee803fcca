"""What the distributions share: their parameters, the shapes of their samples, and a few formulas."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from .. import tensor as ops
from .._core import era
from .._core.dtype import get_default_dtype
from .._core.tensor import Tensor
from .._ir.variable import Variable

# A Tensor, or a Variable in static mode. Both get their operators at run time, out of a type checker's sight.
Values: TypeAlias = Any
Sizes: TypeAlias = Sequence[int]


def is_tensor(value: Any) -> bool:
    """Whether it is a Tensor or a static Variable."""
    return isinstance(value, (Tensor, Variable))


def require_tensor(value: Any, what: str) -> None:
    """Refuse anything but a tensor."""
    if not is_tensor(value):
        raise TypeError(f"{what} must be a Tensor, but received {type(value).__name__}")


def as_probabilities(probs: Values) -> Values:
    """The same tensor, after the check that older releases make of its values."""
    is_checked = era.DISTRIBUTIONS_CHECK_PROBABILITIES and isinstance(probs, Tensor)
    if is_checked and not ((probs >= 0) & (probs <= 1)).all():
        raise ValueError("probs must lie in [0, 1].")
    return probs


def as_tensor(value: Any, what: str, dtype: Any = None) -> Values:
    """A tensor as it is, or a real number as a 0-D tensor."""
    if isinstance(value, numbers.Real):
        return ops.full([], value, dtype or get_default_dtype())
    require_tensor(value, what)
    return value


def as_parameters(*values: Any) -> list[Values]:
    """Tensors as they are; numbers, lists and arrays broadcast together, in float32 unless the first says otherwise."""
    if all(map(is_tensor, values)):
        return list(values)
    if not all(isinstance(value, (int, float, complex, list, tuple, np.ndarray)) for value in values):
        if any(map(is_tensor, values)):
            raise ValueError("If one parameter is a Tensor, all of them must be")
        raise TypeError("A parameter must be a number, list, tuple, NumPy array or Tensor")
    arrays = np.broadcast_arrays(*values)
    keeps_dtype = isinstance(values[0], np.ndarray) and arrays[0].dtype.name in ("float64", "complex128")
    dtype = arrays[0].dtype.name if keeps_dtype else "complex64" if np.iscomplexobj(arrays[0]) else "float32"
    return [ops.to_tensor(array.astype(dtype)) for array in arrays]


def broadcast(*values: Values) -> list[Values]:
    """The tensors in their common shape."""
    same = all(value.shape == values[0].shape for value in values)
    return list(values if same else ops.broadcast_tensors(list(values)))


def sizes_of(value: Values) -> list[Any]:
    """The shape, with a Variable for each size that a static graph does not know yet."""
    return [size if size >= 0 else ops.shape(value)[axis] for axis, size in enumerate(value.shape)]


def sample_sizes(shape: Sizes, *parameters: Values) -> list[Any]:
    """`shape`, followed by the common shape of the parameters."""
    if not isinstance(shape, Iterable):
        raise TypeError(f"The shape of a sample must be a sequence, but received {type(shape).__name__}")
    return [*shape, *sizes_of(broadcast(*parameters)[0])]


def epsilon(like: Values) -> float:
    """The gap between 1 and the next number of this tensor's dtype."""
    return ops.finfo(like.dtype).eps


def open_unit_noise(shape: Sizes, like: Values) -> Values:
    """Uniform draws for each element of `like`, never 0 or 1, so that their logs are finite."""
    gap = epsilon(like) / 2
    return ops.uniform(sample_sizes(shape, like), like.dtype, 0.0, 1.0).clip(gap, 1 - gap)


def gamma_noise(shape: Sizes, concentration: Values) -> Values:
    """Draws from gamma distributions of rate 1, without a gradient."""
    return ops.standard_gamma(concentration.detach().expand(sample_sizes(shape, concentration)))


def inside_unit(probs: Values) -> Values:
    """Probabilities kept away from 0 and 1."""
    return probs.clip(epsilon(probs), 1 - epsilon(probs))


def sum_last(value: Values, count: int) -> Values:
    """The sum over the last `count` axes."""
    return value.sum(list(range(-count, 0))) if count > 0 else value


def require_positive(value: Values, what: str) -> None:
    """Refuse a tensor with an element that is not positive. A static Variable has no values to check."""
    if isinstance(value, Tensor) and not ops.all(ops.greater_than(value, ops.zeros_like(value))):
        raise ValueError(f"Every element of {what} must be positive")
