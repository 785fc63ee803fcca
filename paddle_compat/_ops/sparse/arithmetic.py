"""Arithmetic between sparse tensors. A result stores each position that either side does, even where it is zero."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from ..._core import errors
from ..._dispatch.promotion import promote
from ..graph.rows import reduce_rows
from .entries import Entries, unravel
from .tensor import sparse_op

__all__ = ["add", "divide", "multiply", "subtract"]


def _check_alike(x: Entries, y: object) -> Entries:
    if not isinstance(y, Entries) or x.is_csr != y.is_csr:
        raise errors.unimplemented("Both sides must be sparse, and both in COO or both in CSR format.")
    if x.shape != y.shape or len(x.indices) != len(y.indices):
        raise errors.invalid_argument(
            f"Both sides need the same shape and sparse axes, but have {list(x.shape)} and {list(y.shape)}."
        )
    return y


def _at(keys: Tensor, slots: Sequence[Tensor], combine: Callable[..., Tensor], x: Entries, y: Entries) -> Entries:
    """`combine` at these flat positions. `slots` says at which of them the entries of each side lie."""
    sides = (reduce_rows(side.values, own, len(keys), "sum") for side, own in zip((x, y), slots))
    return x.moved(unravel(keys, x.sparse_shape), combine(*promote(*sides)), x.shape)


def merged(combine: Callable[[Tensor, Tensor], Tensor], x: Entries, other: object) -> Entries:
    """`combine` at the positions of either side."""
    y = _check_alike(x, other)
    if x.indices.equal(y.indices):
        return x.moved(x.indices, combine(*promote(x.values, y.values)), x.shape)
    keys, slots = torch.cat([x.keys(), y.keys()]).unique(return_inverse=True)
    return _at(keys, slots.split([len(x.values), len(y.values)]), combine, x, y)


@sparse_op
def add(x: Entries, y: Entries | Tensor, name: str | None = None) -> Entries:
    """`x + y`. A dense vector `y` is added to the stored values of a COO tensor alone, as a bias."""
    if isinstance(y, Tensor) and y.ndim == 1 and not x.is_csr:
        return x.moved(x.indices, torch.add(*promote(x.values, y)).view(x.values.shape), x.shape)
    return merged(torch.add, x, y)


@sparse_op
def subtract(x: Entries, y: Entries, name: str | None = None) -> Entries:
    """`x - y`."""
    return merged(torch.sub, x, y)


@sparse_op
def multiply(x: Entries, y: Entries | Tensor | float, name: str | None = None) -> Entries:
    """`x * y`, where `y` is sparse or a number."""
    return x.with_values(x.values * y) if isinstance(y, (int, float)) else merged(torch.mul, x, y)


@sparse_op
def divide(x: Entries, y: Entries | Tensor | float, name: str | None = None) -> Entries:
    """`x / y`. With a sparse `y`, every position is stored, since `0 / 0` is NaN."""
    if isinstance(y, (int, float)):
        return x.with_values(x.values / y)
    y = _check_alike(x, y)
    everywhere = torch.arange(math.prod(x.sparse_shape), device=x.indices.device)
    return _at(everywhere, (x.keys(), y.keys()), torch.div, x, y)
