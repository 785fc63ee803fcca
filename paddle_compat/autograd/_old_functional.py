"""The eager `jacobian(func, inputs)` of Paddle 2.2 and 2.3, and its kin. Each block is a plain matrix."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from .._core.tensor import Tensor
from .._ops.manipulation import stack
from ._backward import grad
from ._functional import check_vectors, evaluate
from ._jacobian import as_tuple, gradients_or_zeros, joined


def also_of_function(new: Callable[..., Any], old: Callable[..., Any]) -> Callable[..., Any]:
    """One name for both: a function as the first argument means the old one."""

    @functools.wraps(new)
    def either(*args: Any, **kwargs: Any) -> Any:
        return (old if "func" in kwargs or (args and callable(args[0])) else new)(*args, **kwargs)

    return either


def _unless_single(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else tuple(items)


def _tied(block: Tensor, xs: tuple[Tensor, ...]) -> Tensor:
    """Paddle's gradient ops read all inputs, so a block can be differentiated by those that it is constant in."""
    for x in xs:
        block = block + x.reshape([-1])[:0].sum().astype(block.dtype)
    return block


def _blocks(ys: Any, xs: tuple[Tensor, ...], is_batched: bool, create_graph: bool, allow_unused: bool) -> Any:
    """For each output and input, one row per element of the output (of one sample), over the whole flat input."""
    if is_batched and len({tensor.shape[0] for tensor in (*as_tuple(ys), *xs)}) != 1:
        raise AssertionError("The inputs and outputs must have one batch size, as their first axis.")

    def block(rows: tuple[Tensor | None, ...]) -> Tensor | None:
        if rows[0] is None:
            return None
        matrix = stack(rows).reshape([len(rows), -1])
        return _tied(matrix, xs) if create_graph else matrix

    def blocks_of(y: Any) -> Any:
        rows = [grad(y[..., at], xs, None, True, create_graph, allow_unused=allow_unused) for at in range(y.shape[-1])]
        return _unless_single([block(for_input) for for_input in zip(*rows)])

    return _unless_single([blocks_of(joined(y, is_batched)) for y in as_tuple(ys)])


def _first_derivatives(y: Any, xs: tuple[Tensor, ...], is_batched: bool, allow_unused: bool) -> tuple[Tensor, ...]:
    if not isinstance(y, Tensor) or joined(y, is_batched).shape[-1] != 1:
        raise AssertionError("The function must return a Tensor of one number, or when batched one per sample.")
    if allow_unused:
        return gradients_or_zeros(y, xs)
    return tuple(_tied(first, xs) for first in grad(y, xs, create_graph=True))


def jacobian(func: Callable[..., Any], inputs: Any, create_graph: bool = False, allow_unused: bool = False) -> Any:
    """The Jacobian of each output by each input. Several outputs, or several inputs, add a level of tuples."""
    xs = as_tuple(inputs)
    return _blocks(func(*xs), xs, False, create_graph, allow_unused)


def batch_jacobian(
    func: Callable[..., Any], inputs: Any, create_graph: bool = False, allow_unused: bool = False
) -> Any:
    """Like `jacobian`, with the samples' matrices side by side: `[outputs, batch size * inputs]`."""
    xs = as_tuple(inputs)
    return _blocks(func(*xs), xs, True, create_graph, allow_unused)


def _hessian(func: Callable[..., Any], inputs: Any, is_batched: bool, create_graph: bool, allow_unused: bool) -> Any:
    xs = as_tuple(inputs)
    first = _first_derivatives(func(*xs), xs, is_batched, allow_unused)
    return _blocks(first, xs, is_batched, create_graph, allow_unused)


def hessian(func: Callable[..., Any], inputs: Any, create_graph: bool = False, allow_unused: bool = False) -> Any:
    """The second derivatives of a function that gives one number. Several inputs give a tuple of tuples."""
    return _hessian(func, inputs, False, create_graph, allow_unused)


def batch_hessian(func: Callable[..., Any], inputs: Any, create_graph: bool = False, allow_unused: bool = False) -> Any:
    """Like `hessian`, for one number per sample, with the samples' matrices side by side."""
    return _hessian(func, inputs, True, create_graph, allow_unused)


def vhp(
    func: Callable[..., Any], inputs: Any, v: Any = None, create_graph: bool = False, allow_unused: bool = False
) -> tuple[Tensor, list[Tensor | None]]:
    """The function's one number, and for each input `v`, by default ones, times the Hessian."""
    y, xs = evaluate(func, as_tuple(inputs))
    check_vectors(v, xs)
    first = _first_derivatives(y, xs, False, allow_unused)
    return y if create_graph else y.detach(), grad(first, xs, v, create_graph=create_graph, allow_unused=allow_unused)
