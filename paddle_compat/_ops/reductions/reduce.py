"""Sums, means, products and logical reductions."""

from __future__ import annotations

import builtins

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.dtype import is_inexact
from ..._core.tensor import describe
from ..._dispatch import Axes, op
from .. import rules
from .._axes import as_rows, reduced_axes, reduced_count
from .._empty import refuse_empty
from .._half import HALVES, in_float32
from ._spellings import keepdim_before_dtype

__all__ = ["all", "any", "count_nonzero", "logsumexp", "mean", "nanmean", "nansum", "prod", "reduce_as", "sum", "trace"]


def _sum_dtype(x: Tensor) -> torch.dtype:
    """Paddle widens bool and int32 only. torch widens every integer."""
    widens = x.dtype is torch.bool or (x.dtype is torch.int32 and not era.SUM_KEEPS_INT32)
    return torch.int64 if widens else x.dtype


@op(out=True, respell=keepdim_before_dtype, shape=rules.reduce)
def sum(
    x: Tensor, axis: Axes = None, dtype: torch.dtype | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The sum over `axis`, or over everything."""
    if dtype is None:
        if axis is None and not keepdim and x.is_floating_point():
            return x.sum()
        return x.sum(reduced_axes(x, axis), keepdim, dtype=_sum_dtype(x))
    return x.to(dtype).sum(reduced_axes(x, axis), keepdim, dtype=dtype)


@op(shape=rules.reduce)
def nansum(
    x: Tensor, axis: Axes = None, dtype: torch.dtype | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The sum with NaN counted as zero."""
    if x.is_floating_point() and dtype is None and not x.requires_grad:  # Its backward would need x unchanged.
        return x.nansum(reduced_axes(x, axis), keepdim)
    return sum.kernel(x.masked_fill(x.isnan(), 0), axis, dtype, keepdim)


@op(out=True, shape=rules.reduce)
def mean(
    x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None, *, dtype: torch.dtype | None = None
) -> Tensor:
    """The mean over `axis`, or over everything. The mean of integers is truncated to an integer."""
    if dtype is not None:
        x = x.to(dtype)
    if axis is None and not keepdim and x.is_floating_point():
        return x.mean()
    axes = reduced_axes(x, axis)
    if is_inexact(x.dtype):
        return x.mean(axes, keepdim)
    if x.dtype is torch.bool:
        return x.any(axes, keepdim)
    return x.sum(axes, keepdim).div(max(reduced_count(x, axes), 1), rounding_mode="trunc").to(x.dtype)


@op(shape=rules.reduce)
def nanmean(x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The mean of the elements that are not NaN."""
    if x.dtype in HALVES:
        return in_float32(nanmean.kernel, x, axis, keepdim)
    axes, missing = reduced_axes(x, axis), x.isnan()
    x = x if is_inexact(x.dtype) else x.float()
    return x.masked_fill(missing, 0).sum(axes, keepdim) / (reduced_count(x, axes) - missing.sum(axes, keepdim))


@op(out=True, shape=rules.reduce)
def prod(
    x: Tensor, axis: Axes = None, keepdim: bool = False, dtype: torch.dtype | None = None, name: str | None = None
) -> Tensor:
    """The product over `axis`, or over everything."""
    x = x.to(dtype or x.dtype)
    if isinstance(axis, int):
        return x.prod(axis, keepdim, dtype=x.dtype)
    rows, shape = as_rows(x, axis, keepdim)
    return rows.prod(-1, dtype=x.dtype).reshape(shape)


@op(out=True, shape=rules.reduce)
def logsumexp(x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """`log(sum(exp(x)))`, without overflow."""
    refuse_empty("logsumexp", x)
    if x.dtype in HALVES:
        return in_float32(logsumexp.kernel, x, axis, keepdim)
    return (x if is_inexact(x.dtype) else x.float()).logsumexp(reduced_axes(x, axis) or [0], keepdim)


def _as_bytes(x: Tensor) -> Tensor:
    """Truth values as 0 and 1, which torch reduces ten times as fast as bools."""
    return x.bool().to(torch.uint8)


@op(out=True, grad=False, shape=rules.reduce)
def all(x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """Whether every element is true."""
    axes = reduced_axes(x, axis)
    return _as_bytes(x).amin(axes, keepdim).bool() if x.numel() else x.bool().all(axes, keepdim)


@op(out=True, grad=False, shape=rules.reduce)
def any(x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """Whether some element is true."""
    axes = reduced_axes(x, axis)
    return _as_bytes(x).amax(axes, keepdim).bool() if x.numel() else x.bool().any(axes, keepdim)


@op(shape=rules.reduce)
def count_nonzero(x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """How many elements are not zero."""
    return x.bool().sum(reduced_axes(x, axis), keepdim)


@op(shape=rules.reduce_as)
def reduce_as(x: Tensor, target: Tensor, name: str | None = None) -> Tensor:
    """The sum that undoes broadcasting from the shape of `target`."""
    if x.dtype is not target.dtype:
        raise errors.invalid_argument(f"reduce_as needs one dtype, but received {describe(x)} and {describe(target)}.")
    return x if x.shape == target.shape else x.sum_to_size(target.shape).to(_sum_dtype(x))


@op(shape=rules.trace)
def trace(x: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None) -> Tensor:
    """The sum along a diagonal of the matrices that two axes span."""
    if x.ndim < 2 or builtins.any(not -x.ndim <= axis < x.ndim for axis in (axis1, axis2)):
        raise errors.out_of_range(f"trace: axes {axis1} and {axis2} do not fit a tensor of shape {list(x.shape)}.")
    return x.diagonal(offset, axis1, axis2).sum(-1, dtype=x.dtype)
