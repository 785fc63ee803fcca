"""Reductions, orderings and searches. A reduction over every axis has shape [1]."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ... import tensor as ops
from ..._core import mode
from ..._dispatch import Axes, op
from ..._ops import rules
from ..._ops._axes import reduced_axes
from ..._ops.reductions.extremes import index_dtype, with_full_gradient_at_ties
from ..._optypes import evaluate
from ..._optypes.kernels import reductions
from ._adapter import VALUES, adapter, named_layer, unary, written

__all__ = [
    "argmax", "argmin", "argsort", "cumsum", "logsumexp", "mean", "nonzero", "reduce_all", "reduce_any", "reduce_max",
    "reduce_mean", "reduce_min", "reduce_prod", "reduce_sum", "topk", "trace", "unique", "unique_with_counts", "where",
]  # fmt: skip


def _in_dtype_of(x: Any, result: Any) -> Any:
    return result if result.dtype == x.dtype else result.astype(x.dtype)


def _reduction(name: str, function: Callable[..., Any], summary: str) -> Callable[..., Any]:
    def layer(input: Any, dim: Any = None, keep_dim: bool = False, name: str | None = None) -> Any:
        result = function(input, dim, keepdim=keep_dim)
        return result if function in (ops.all, ops.any) else _in_dtype_of(input, result)

    return named_layer(layer, name, f"{summary}, over the axes `dim` or over all.")


def _mean(x: Any, axis: Any, keepdim: bool) -> Any:
    return ops.mean(x.astype("float64") if ops.is_integer(x) else x, axis, keepdim)


mean = unary("mean", ops.mean, "The mean of all elements.")
reduce_sum = _reduction("reduce_sum", ops.sum, "The sum")
reduce_prod = _reduction("reduce_prod", ops.prod, "The product")
reduce_mean = _reduction("reduce_mean", _mean, "The mean, which for integers is rounded towards zero")
reduce_all = _reduction("reduce_all", ops.all, "Whether all elements hold")
reduce_any = _reduction("reduce_any", ops.any, "Whether any element holds")


@adapter
@op(method=False, shape=rules.reduce)
def reduce_max(input: Tensor, dim: Axes = None, keep_dim: bool = False, name: str | None = None) -> Tensor:
    """The largest values over the axes `dim`, or over all. Ties each get the whole gradient."""
    return with_full_gradient_at_ties(torch.amax, input, reduced_axes(input, dim), keep_dim)


@adapter
@op(method=False, shape=rules.reduce)
def reduce_min(input: Tensor, dim: Axes = None, keep_dim: bool = False, name: str | None = None) -> Tensor:
    """The smallest values over the axes `dim`, or over all. Ties each get the whole gradient."""
    return with_full_gradient_at_ties(torch.amin, input, reduced_axes(input, dim), keep_dim)


@adapter
def logsumexp(x: Any, dim: Any = None, keepdim: bool = False, out: Any = None, name: str | None = None) -> Any:
    """`log(sum(exp(x)))` over the axes `dim`, or over all."""
    return written(ops.logsumexp(x, dim, keepdim), out)


@adapter
def trace(input: Any, offset: int = 0, dim1: int = 0, dim2: int = 1, out: Any = None, name: str | None = None) -> Any:
    """The sum of a diagonal."""
    return written(_in_dtype_of(input, ops.trace(input, offset, dim1, dim2)), out)


@adapter
def cumsum(x: Any, axis: int | None = None, exclusive: bool | None = None, reverse: bool | None = None) -> Any:
    """Running sums along `axis`, by default the last. `exclusive` leaves each element out of its own sum."""
    return evaluate(reductions.cumsum(x, -1 if axis is None else axis, False, bool(exclusive), bool(reverse)))


@adapter
def argmax(x: Any, axis: int = 0) -> Any:
    """Where the largest values are along `axis`, by default the first."""
    return ops.argmax(x, axis)


@adapter
def argmin(x: Any, axis: int = 0) -> Any:
    """Where the smallest values are along `axis`, by default the first."""
    return ops.argmin(x, axis)


def _without_gradient(values: Any, indices: Any) -> tuple[Any, Any]:
    values.stop_gradient = True  # Not detached, since scripts that want the gradient turn this off again.
    return values, indices


@adapter
def argsort(input: Any, axis: int = -1, descending: bool = False, name: str | None = None) -> Any:
    """The sorted values, and where they came from. In a program the values stop the gradient."""
    order = ops.argsort(input, axis, descending)
    values = ops.take_along_axis(input, order, axis)
    return _without_gradient(values, order) if mode.current.static else (values, order)


@adapter
def topk(input: Any, k: Any, name: str | None = None) -> Any:
    """The `k` largest values along the last axis, which stop the gradient, and their indices."""
    return _without_gradient(*ops.topk(input, k.flatten()[0] if isinstance(k, VALUES) else k))


@adapter
def where(condition: Any) -> Any:
    """The coordinates of the true elements, one row for each."""
    return ops.nonzero(condition)


@adapter
def nonzero(input: Any, as_tuple: bool = False) -> Any:
    """The coordinates of the elements that are not zero. `as_tuple` gives one [N, 1] tensor for each axis."""
    found = ops.nonzero(input)
    return tuple(ops.split(found, input.ndim, 1)) if as_tuple else found


def _unique(x: Any, dtype: Any) -> tuple[Any, ...]:
    if x.ndim != 1:
        raise ValueError(f"unique takes a vector, but received shape {list(x.shape)}")
    return reductions.unique_in_order(x, index_dtype(dtype))


@adapter
def unique(x: Any, dtype: Any = "int32") -> Any:
    """The distinct values of a vector, unsorted, and for each element the index of its value."""
    return _unique(x, dtype)[:2]


@adapter
def unique_with_counts(x: Any, dtype: Any = "int32") -> Any:
    """`unique`, and how often each value occurs."""
    return _unique(x, dtype)
