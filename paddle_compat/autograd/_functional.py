"""Derivatives of a function at a point."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._core.tensor import Tensor
from .._ops.creation import zeros_like
from ._grad_mode import enable_grad
from ._jacobian import LazyRows, as_tuple, each, gradients_or_zeros, joined


def _own_input(x: Tensor) -> Tensor:
    """A differentiable stand-in, so that a tensor given twice counts as two arguments."""
    own = x.clone()
    own.stop_gradient = False
    return own


def evaluate(func: Callable[..., Any], xs: Any) -> tuple[Any, Any]:
    """The function's outputs, and the inputs that they can be differentiated by."""
    with enable_grad():
        xs = each(_own_input, xs)
        return func(*as_tuple(xs)), xs


def check_vectors(v: Any, tensors: Any) -> None:
    """Refuse a `v` that does not have the shapes of `tensors`."""
    if v is not None:
        given, wanted = ([list(tensor.shape) for tensor in as_tuple(group)] for group in (v, tensors))
        if given != wanted:
            raise RuntimeError(f"v must have the shapes {wanted}, but has {given}.")


def vjp(func: Callable[..., Any], xs: Any, v: Any = None) -> tuple[Any, Any]:
    """The function's outputs, and `v`, by default ones, times its Jacobian."""
    ys, xs = evaluate(func, xs)
    check_vectors(v, ys)
    return ys, gradients_or_zeros(ys, xs, v)


def push_forward(ys: Any, xs: Any, v: Any) -> Any:
    """The Jacobian times `v`: the gradient is linear in its seed, so differentiating it by the seed transposes it."""
    seeds = each(lambda y: _own_input(zeros_like(y)), ys)
    return gradients_or_zeros(gradients_or_zeros(ys, xs, seeds), seeds, v)


def jvp(func: Callable[..., Any], xs: Any, v: Any = None) -> tuple[Any, Any]:
    """The function's outputs, and its Jacobian times `v`, by default ones."""
    ys, xs = evaluate(func, xs)
    check_vectors(v, xs)
    return ys, push_forward(ys, xs, v)


class Jacobian(LazyRows):
    """The lazy Jacobian of a function: one matrix, or one per sample, over all its flattened outputs and inputs."""

    def __init__(self, func: Callable[..., Any], xs: Any, is_batched: bool = False) -> None:
        super().__init__(*evaluate(func, xs), is_batched)


class Hessian(LazyRows):
    """The lazy Hessian of a function that gives one number, or one per sample, over all its flattened inputs."""

    def __init__(self, func: Callable[..., Any], xs: Any, is_batched: bool = False) -> None:
        ys, xs = evaluate(func, xs)
        if joined(ys, is_batched).shape[-1] != 1:
            raise RuntimeError("The function of a Hessian must return one number, or when batched one per sample.")
        super().__init__(gradients_or_zeros(ys, xs), xs, is_batched)
