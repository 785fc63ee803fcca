"""Sorting, and picking elements by rank. NaN ranks above every number."""

from __future__ import annotations

from typing import NamedTuple

from torch import Tensor

from ..._core import errors
from ..._dispatch import op
from .. import rules
from ._spellings import refuse_torch_keywords

__all__ = ["argsort", "kthvalue", "mode", "msort", "sort", "topk"]


class TopKRetType(NamedTuple):
    """What `topk` returns."""

    values: Tensor
    indices: Tensor


@op(respell=refuse_torch_keywords("sort"), shape=rules.same)
def sort(x: Tensor, axis: int = -1, descending: bool = False, stable: bool = False, name: str | None = None) -> Tensor:
    """The sorted values, without their indices."""
    return x.sort(dim=axis, descending=descending, stable=True).values


@op(out=True, shape=rules.same)
def msort(input: Tensor) -> Tensor:
    """The values sorted along the first axis."""
    return sort.kernel(input, 0)


@op(shape=rules.same)
def argsort(
    x: Tensor, axis: int = -1, descending: bool = False, stable: bool = False, name: str | None = None
) -> Tensor:
    """The indices that sort `x`. Equal elements keep their order, whatever `stable` says."""
    return x.detach().argsort(dim=axis, descending=descending, stable=True)


@op(out=True, shape=rules.top)
def topk(
    x: Tensor, k: int, axis: int | None = None, largest: bool = True, sorted: bool = True, name: str | None = None
) -> TopKRetType:
    """The `k` largest or smallest values along `axis`, by default the last, and their indices."""
    if k < 1:
        raise errors.invalid_argument(f"k must be at least 1, but received {k}.")
    return TopKRetType(*x.topk(k, -1 if axis is None else axis, largest, sorted))


@op(shape=rules.reduce_last)
def kthvalue(
    x: Tensor, k: int, axis: int | None = None, keepdim: bool = False, name: str | None = None
) -> tuple[Tensor, Tensor]:
    """The `k`-th smallest value along `axis`, by default the last, and its index."""
    axis = -1 if axis is None else axis
    # Among equal values torch.kthvalue picks another index than Paddle. The last largest of the k smallest agrees.
    smallest, indices = topk.kernel(x.detach(), k, axis, largest=False, sorted=False)
    index = indices.gather(axis, k - 1 - smallest.flip(axis).argmax(axis, keepdim=True))
    value = x.gather(axis, index)
    return (value, index) if keepdim else (value.squeeze(axis), index.squeeze(axis))


@op(shape=rules.reduce_last)
def mode(x: Tensor, axis: int = -1, keepdim: bool = False, name: str | None = None) -> tuple[Tensor, Tensor]:
    """The smallest of the most frequent values along `axis`, and an index of it."""
    values, indices = x.mode(axis, keepdim)
    return values, indices
