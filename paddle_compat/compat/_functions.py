"""Tensor functions whose arguments or results differ between torch and Paddle, in torch's way."""

from __future__ import annotations

import builtins
import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from .. import tensor as ops
from .._dispatch import Op, op
from .._ops import rules
from ._keywords import refuses

__all__ = [
    "MedianRetType",
    "MinMaxRetType",
    "SlogdetResult",
    "SortRetType",
    "equal",
    "max",
    "median",
    "min",
    "nanmedian",
    "seed",
    "slogdet",
    "sort",
    "split",
    "unique",
]


class SlogdetResult(NamedTuple):
    sign: Any
    logabsdet: Any


class SortRetType(NamedTuple):
    values: Any
    indices: Any


class MinMaxRetType(NamedTuple):
    values: Any
    indices: Any


class MedianRetType(NamedTuple):
    values: Any
    indices: Any


def _with_indices(values: Any, indices: Any) -> tuple[Any, Any]:
    indices.stop_gradient = True
    return values, indices


@op(method=False, out=True, shape=rules.signature("... n n -> ..., ..."))
def _slogdet(x: Tensor) -> tuple[Tensor, ...]:
    return tuple(torch.linalg.slogdet(x))


@op(method=False, out=True, shape=rules.same)
def _sort(x: Tensor, dim: int, descending: bool) -> tuple[Tensor, ...]:
    return tuple(x.sort(dim=dim, descending=descending, stable=True))


@op(method=False, out=True, shape=rules.reduce)
def _extreme_along(x: Tensor, which: str, dim: int, keepdim: bool = False) -> tuple[Tensor, ...]:
    return tuple(getattr(x, which)(dim, keepdim))


@op(method=False, out=True, shape=rules.reduce)
def _lower_median(x: Tensor, skip_nan: bool, dim: int | None, keepdim: bool) -> Any:
    result = (ops.nanmedian if skip_nan else ops.median).kernel(x, dim, keepdim, "min")
    return result if dim is None else (result[0], result[1].clamp(min=0))


@op(method=False, shape=rules.cut_every)
def _split(x: Tensor, sizes: int | Sequence[int], dim: int) -> tuple[Tensor, ...]:
    if not isinstance(sizes, int) and builtins.min(sizes, default=0) < 0:
        raise ValueError(f"paddle.compat.split takes no negative sizes, but received {sizes}.")
    return tuple(x.split(sizes, dim))


@refuses("x y", "equal")
def equal(input: Any, other: Any) -> bool:
    """Whether two tensors have the same shape and values, whatever their dtypes."""
    return torch.equal(input._t, other._t)


def slogdet(x: Any, out: Any = None) -> SlogdetResult:
    """The sign of each determinant, and the log of its size."""
    return SlogdetResult(*_slogdet(x, out=out))


@refuses("x axis", "sort")
def sort(input: Any, dim: int = -1, descending: bool = False, stable: bool = False, out: Any = None) -> SortRetType:
    """The sorted values and where they came from. The sort is always stable."""
    return SortRetType(*_sort(input, dim, descending, out=out))


@refuses("x num_or_sections axis name", "split")
def split(tensor: Any, split_size_or_sections: int | Sequence[int], dim: int = 0) -> tuple[Any, ...]:
    """Parts of one size, of which the last may be shorter, or parts of the given sizes."""
    return tuple(_split(tensor, split_size_or_sections, dim))


def _extreme(which: str, whole: Op, pairwise: Op, input: Any, args: tuple[Any, ...], out: Any, named: Any) -> Any:
    given = {**dict(zip(("dim", "keepdim"), args)), **named}
    if not given:
        return whole(input, out=out)
    if len(args) + len(named) == 1 and hasattr(other := args[0] if args else named.get("other"), "stop_gradient"):
        return pairwise(input, other, out=out)
    is_complete = len(given) == len(args) + len(named) and given.keys() <= {"dim", "keepdim"}
    if not is_complete or type(given.get("dim")) is not int:
        raise TypeError(
            f"Invalid arguments for paddle.compat.{which}: give (input), (input, other) or (input, dim, keepdim)."
        )
    return MinMaxRetType(*_with_indices(*_extreme_along(input, which, **given, out=out)))


@refuses("x axis", "min")
def min(input: Any, *args: Any, out: Any = None, **kwargs: Any) -> Any:
    """The least element; with `dim`, those along it and their indices; with `other`, the lesser of each pair."""
    return _extreme("min", ops.amin, ops.minimum, input, args, out, kwargs)


@refuses("x axis", "max")
def max(input: Any, *args: Any, out: Any = None, **kwargs: Any) -> Any:
    """The largest element; with `dim`, those along it and their indices; with `other`, the larger of each pair."""
    return _extreme("max", ops.amax, ops.maximum, input, args, out, kwargs)


@refuses("x axis", "median")
def median(input: Any, dim: int | None = None, keepdim: bool = False, *, out: Any = None) -> Any:
    """The lower of the two middle values. With `dim`, its index too."""
    result = _lower_median(input, False, dim, keepdim, out=out)
    return result if dim is None else MedianRetType(*_with_indices(*result))


@refuses("x axis", "nanmedian")
def nanmedian(input: Any, dim: int | None = None, keepdim: bool = False, *, out: Any = None) -> Any:
    """Like `median`, over the elements that are not NaN. Where all are NaN, the index is 0."""
    result = _lower_median(input, True, dim, keepdim, out=out)
    return result if dim is None else MedianRetType(*_with_indices(*result))


@refuses("x return_index axis dtype name", "unique")
def unique(
    input: Any, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> Any:
    """The distinct elements or slices in ascending order, then as asked: the flat inverse and the counts."""
    return ops.unique(input, False, return_inverse, return_counts, dim, sorted=sorted)


def seed() -> int:
    """Seed every generator with a number that the system draws, and return it."""
    number = secrets.randbits(53)
    ops.seed(number)
    return number
