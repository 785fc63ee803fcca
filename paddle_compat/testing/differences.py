"""Derivatives by central differences, to check automatic ones against."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._core.nested import as_list
from .._core.tensor import Tensor
from ..tensor import to_tensor

__all__ = ["_compute_numerical_jacobian"]


def central_differences(function: Callable[[np.ndarray], np.ndarray], at: np.ndarray, delta: float) -> np.ndarray:
    """The Jacobian of a function on arrays: a row for each element of its result, a column for each of `at`."""
    columns = []
    for position in range(at.size):
        above, below = at.copy(), at.copy()
        above.flat[position] += delta
        below.flat[position] -= delta
        # The step that the dtype really took, which is not quite 2 * delta.
        columns.append(np.ravel(function(above) - function(below)) / (above.flat[position] - below.flat[position]))
    return np.stack(columns, axis=1) if columns else np.zeros((np.size(function(at)), 0))


def _compute_numerical_jacobian(
    func: Callable[..., Any], xs: Tensor | Sequence[Tensor], delta: float, np_dtype: Any
) -> list[list[np.ndarray]]:
    """The Jacobian of each result of `func` for each input, as `[result][input]`."""
    inputs = as_list(xs)

    def block(result: int, input: int) -> np.ndarray:
        def moved(value: np.ndarray) -> np.ndarray:
            arguments = [to_tensor(value) if at == input else x for at, x in enumerate(inputs)]
            return as_list(func(*arguments))[result].numpy()

        return central_differences(moved, inputs[input].numpy(), delta).astype(np_dtype)

    return [[block(result, input) for input in range(len(inputs))] for result in range(len(as_list(func(*inputs))))]
