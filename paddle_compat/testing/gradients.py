"""Checks of first and higher derivatives against central differences."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import static
from .._core import mode, nested
from .._core.dtype import get_default_dtype, name_of, set_default_dtype
from .._core.tensor import Tensor
from .._ir.variable import Variable
from ..autograd import grad
from ..tensor import to_tensor
from .differences import is_confirmed, numeric_gradient

__all__ = [
    "double_grad_check", "double_grad_check_for_dygraph", "grad_check", "triple_grad_check",
    "triple_grad_check_for_dygraph",
]  # fmt: skip

# Gives the weighted sum of some derivative, and that sum's gradient for each input.
Evaluate = Callable[[Sequence[np.ndarray]], tuple[np.ndarray, Sequence[np.ndarray]]]


def _weighted_sum(tensors: Sequence[Any]) -> Any:
    """Fixed uneven weights, so that errors in different elements do not cancel."""
    rng = np.random.RandomState(0)
    return sum((one * to_tensor(rng.uniform(0.5, 1.5, list(one.shape))).astype(one.dtype)).sum() for one in tensors)


def _derivatives(results: Sequence[Any], order: int, differentiate: Callable[[Any], Sequence[Any]]) -> tuple[Any, Any]:
    """The weighted sum of the derivatives of `order - 1`, and its gradients. None stands for zero."""
    total = _weighted_sum(results)
    for _ in range(order - 1):
        found = [one for one in differentiate(total) if one is not None]
        total = _weighted_sum(found) if found else total * 0
    return total, differentiate(total)


def _agrees(
    evaluate: Evaluate, values: Sequence[np.ndarray], eps: float, atol: float, rtol: float, raises: bool
) -> bool:
    for at, (value, actual) in enumerate(zip(values, evaluate(values)[1])):

        def moved(new: np.ndarray, at: int = at) -> np.ndarray:
            return evaluate([*values[:at], new, *values[at + 1 :]])[0]

        if value.dtype == np.float64 and is_confirmed(moved, value, actual, atol + rtol * np.abs(actual)):
            continue
        expected = numeric_gradient(moved, value, eps)
        # The differences cannot be more exact than the dtype lets the sum be.
        noise = 8 * np.finfo(value.dtype).eps * np.abs(moved(value)) / eps
        if not np.allclose(actual, expected, rtol, atol + noise):
            if not raises:
                return False
            raise RuntimeError(f"The derivative for input {at} is\n{actual}\nbut finite differences give\n{expected}")
    return True


def _arrays(values: Any) -> list[np.ndarray]:
    return [np.asarray(value) for value in (values if isinstance(values, (list, tuple)) else [values])]


def _static_check(order: int) -> Callable[..., bool]:
    def check(
        x: Any,
        y: Any,
        x_init: Any = None,
        y_grads: Any = None,
        place: Any = None,
        program: Any = None,
        eps: float = 1e-6,
        atol: float = 1e-5,
        rtol: float = 1e-3,
        raise_exception: bool = True,
    ) -> bool:
        """Check a derivative of the Variables `y` for the Variables `x`, at the values `x_init` or in the scope."""
        if y_grads is not None:
            raise NotImplementedError("This check chooses the weights of the results itself, and takes no y_grads.")
        inputs: list[Any] = list(nested.find(Variable, x))
        executor = static.Executor(place)
        program = program or inputs[0].block.program
        for variable in inputs:
            variable.stop_gradient = False
        with mode.using(static=True), static.program_guard(program):
            total, found = _derivatives(
                list(nested.find(Variable, y)), order, lambda one: static.gradients(one, inputs)
            )
            fetches = [total, *(variable * 0 if one is None else one for variable, one in zip(inputs, found))]
        executor.run(static.default_startup_program())
        if x_init is None:
            x_init = [np.array(static.global_scope().var(one.name).get_tensor()) for one in inputs]

        def evaluate(values: Sequence[np.ndarray]) -> Any:
            value, *gradients = executor.run(program, {one.name: new for one, new in zip(inputs, values)}, fetches)
            return value, gradients

        values = [value.astype(name_of(variable._dtype)) for value, variable in zip(_arrays(x_init), inputs)]
        return _agrees(evaluate, values, eps, atol, rtol, raise_exception)

    return check


def _dynamic_check(order: int) -> Callable[..., bool]:
    def check(
        func: Callable[[list[Tensor]], Any],
        x: Any,
        y: Any,
        x_init: Any = None,
        place: Any = None,
        program: Any = None,
        atol: float = 1e-5,
        rtol: float = 1e-3,
        raise_exception: bool = True,
    ) -> bool:
        """Check a derivative of `func`, which takes the list of its inputs, at the values `x_init`."""

        def evaluate(values: Sequence[np.ndarray]) -> Any:
            inputs = [to_tensor(value, place=place, stop_gradient=False) for value in values]
            results = list(nested.find(Tensor, func(inputs)))
            total, found = _derivatives(
                results, order, lambda one: grad(one, inputs, None, True, True, allow_unused=True)
            )
            return total.numpy(), [0 * value if one is None else one.numpy() for value, one in zip(values, found)]

        with mode.using(static=False), contextlib.ExitStack() as stack:
            stack.callback(set_default_dtype, get_default_dtype())
            set_default_dtype("float64")  # For the layers that `func` makes.
            values = [value.astype(np.float64) for value in _arrays(x_init)]
            return _agrees(evaluate, values, 1e-6, atol, rtol, raise_exception)

    return check


grad_check, double_grad_check, triple_grad_check = map(_static_check, (1, 2, 3))
double_grad_check_for_dygraph, triple_grad_check_for_dygraph = map(_dynamic_check, (2, 3))
