"""Gradients in a static program, under the names that Paddle's PIR gives them."""

from __future__ import annotations

from typing import Any

from .._core import nested
from .._ir.backward import append_backward, gradients
from .._ir.variable import Variable
from ._backward import grad

__all__ = ["append_backward", "calc_gradient", "calc_gradient_helper", "grad"]


def calc_gradient(
    outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None
) -> list[Variable | None]:
    """`static.gradients`."""
    return gradients(outputs, inputs, grad_outputs, no_grad_set)


def calc_gradient_helper(
    outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None
) -> dict[Variable, list[list[Variable]]]:
    """The same gradients by input, each inside two lists. An input that has none gets an empty list."""
    found = gradients(outputs, inputs, grad_outputs, no_grad_set)
    return {x: [] if gradient is None else [[gradient]] for x, gradient in zip(nested.find(Variable, inputs), found)}
