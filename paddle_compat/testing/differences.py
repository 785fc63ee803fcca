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
        step = above.flat[position] - below.flat[position] if np.isfinite(at.flat[position]) else 2 * delta
        columns.append(np.ravel(function(above) - function(below)) / step)
    return np.stack(columns, axis=1) if columns else np.zeros((np.size(function(at)), 0))


def numeric_gradient(loss: Callable[[np.ndarray], Any], at: np.ndarray, delta: float) -> np.ndarray:
    """The gradient of a real number, for a real or complex array."""
    if at.dtype.kind != "c":
        return central_differences(loss, at, delta).reshape(at.shape)
    real = numeric_gradient(lambda part: loss(part + 1j * at.imag), at.real, delta)
    return real + 1j * numeric_gradient(lambda part: loss(at.real + 1j * part), at.imag, delta)


def is_confirmed(loss: Callable[[np.ndarray], Any], at: np.ndarray, gradient: np.ndarray, slack: np.ndarray) -> bool:
    """Whether a gradient is surely right, by a test that costs a few calls where `numeric_gradient` costs 2 an element.

    It gives the slope along random directions that move every element. All errors together must then be within the
    slack of one small element, which a kink or mere rounding may exceed too: False does not mean that it is wrong.
    """
    if gradient.shape != at.shape:
        return False
    rng, delta = np.random.RandomState(0), 1e-6
    limit = np.quantile(slack, 0.25) / 2 if at.size else 0
    for _ in range(3):
        real, imaginary = rng.uniform(0.5, 1.5, (2, *at.shape)) * rng.choice([-1, 1], (2, *at.shape))
        direction = real + 1j * imaginary if at.dtype.kind == "c" else real
        slope = (loss(np.asarray(at + delta * direction)) - loss(np.asarray(at - delta * direction))) / (2 * delta)
        if not abs(slope - np.vdot(gradient, direction).real) <= limit:
            return False
    return True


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
