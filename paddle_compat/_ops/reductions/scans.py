"""Running totals, differences and integrals along an axis."""

from __future__ import annotations

import itertools
import math
from typing import Any

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.dtype import is_inexact
from ..._dispatch import inplace, op
from .. import rules
from .._axes import check_axis
from .._large import is_large
from .extremes import index_dtype

__all__ = [
    "cummax",
    "cummin",
    "cumprod",
    "cumprod_",
    "cumsum",
    "cumsum_",
    "cumulative_trapezoid",
    "diff",
    "logcumsumexp",
    "trapezoid",
]


_SUMMED_BY_ROWS = (torch.float32, torch.float64, torch.int64)


def _along(x: Tensor, axis: int | None) -> tuple[Tensor, int]:
    """The tensor and axis that a scan runs along: with no axis, the flattened tensor."""
    if axis is None:
        return x.reshape(-1), 0
    if not -max(x.ndim, 1) <= axis < max(x.ndim, 1):
        raise errors.out_of_range(f"A tensor of shape {list(x.shape)} has no axis {axis}.")
    return x, axis


class _RowSums(torch.autograd.Function):
    """`cumsum` by adding whole rows. torch walks down one column at a time, and misses the cache at each step."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, axis: int) -> Tensor:
        ctx.axis, result = axis, x.clone(memory_format=torch.contiguous_format)
        rows, width = result.movedim(axis, 0), math.isqrt(x.shape[axis])
        whole = len(rows) // width * width
        blocks = rows[:whole].unflatten(0, (-1, width))
        # First within each block, then from block to block, and then through the rows that are left over.
        for run in (blocks.unbind(1), blocks[:, -1].unbind(), rows[whole - 1 :].unbind()):
            for earlier, later in itertools.pairwise(run):
                later.add_(earlier)
        blocks[1:, :-1] += blocks[:-1, -1:].clone()
        return result

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return cumsum.kernel(gradients[0].flip(ctx.axis), ctx.axis).flip(ctx.axis), None

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> Tensor:
        return tangents[0].cumsum(ctx.axis)


@op(out=True, shape=rules.scan)
def cumsum(x: Tensor, axis: int | None = None, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """The running sum along `axis`, or of the flattened tensor. Integers are summed as int64."""
    x, axis = _along(x, axis)
    if dtype is None and era.CUMSUM_KEEPS_INTEGERS:
        dtype = x.dtype
    x = x.to(dtype or x.dtype)
    if x.dtype in _SUMMED_BY_ROWS and is_large(x, 1 << 17) and x.shape[axis % x.ndim + 1 :].numel() >= 64:
        return _RowSums.apply(x, axis)
    return x.cumsum(axis, dtype=dtype)


@op(method=False, shape=rules.scan)
def _cumsum_in_own_dtype(
    x: Tensor, axis: int | None = None, dtype: torch.dtype | None = None, name: str | None = None
) -> Tensor:
    return cumsum.kernel(x, axis, dtype or x.dtype)


cumsum_ = inplace(_cumsum_in_own_dtype, "cumsum_", reshapes=True)
cumsum_.__doc__ = "`cumsum`, in place. Integers keep their dtype."


@op(out=True, shape=rules.scan)
def cumprod(x: Tensor, dim: int | None = None, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """The running product along `dim`, or of the flattened tensor."""
    x, dim = _along(x.to(dtype or x.dtype), None if dim is None else check_axis(dim, x.ndim))
    return x.cumprod(dim, dtype=x.dtype)


cumprod_ = inplace(cumprod, reshapes=True)


@op(shape=rules.scan)
def cummax(
    x: Tensor,
    axis: int | None = None,
    dtype: torch.dtype = "int64",  # type: ignore[assignment]
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """The running maximum, and the index of its latest occurrence."""
    values, indices = torch.cummax(*_along(x, axis))
    return values, indices.to(index_dtype(dtype))


@op(shape=rules.scan)
def cummin(
    x: Tensor,
    axis: int | None = None,
    dtype: torch.dtype = "int64",  # type: ignore[assignment]
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """The running minimum, and the index of its latest occurrence."""
    values, indices = torch.cummin(*_along(x, axis))
    return values, indices.to(index_dtype(dtype))


@op(shape=rules.scan)
def logcumsumexp(
    x: Tensor, axis: int | None = None, dtype: torch.dtype | None = None, name: str | None = None
) -> Tensor:
    """`log(cumsum(exp(x)))`, without overflow."""
    x = x.to(dtype or x.dtype)
    return torch.logcumsumexp(*_along(x if is_inexact(x.dtype) else x.float(), axis))


@op(out=True, shape=rules.difference)
def diff(
    x: Tensor,
    n: int = 1,
    axis: int = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """The differences of neighbours along `axis`, taken `n` times, after joining on `prepend` and `append`."""
    if n < 1:
        raise ValueError(f"n must be at least 1 in diff, but received {n}")
    if any(end is not None and end.dtype is not x.dtype for end in (prepend, append)):
        raise errors.invalid_argument("prepend and append must have the dtype of x in diff.")
    return x.diff(n, axis, prepend, append)


def _trapezoids(y: Tensor, x: Tensor | None, dx: Tensor | float | None, axis: int) -> Tensor:
    """The area between each pair of neighbouring samples."""
    if not y.is_floating_point() or not (x is None or x.is_floating_point()):
        raise TypeError("The samples of a trapezoid integral, and their points, must be floating.")
    if x is not None and dx is not None:
        raise ValueError("A trapezoid integral takes x or dx, but not both.")
    if isinstance(dx, Tensor) and dx.ndim > 1:
        raise ValueError(f"dx must be a number, but has shape {list(dx.shape)}")
    if not -y.ndim <= axis < y.ndim or (x is not None and x.ndim == 0):
        raise IndexError(f"The samples, of shape {list(y.shape)}, or their points have no axis {axis}.")
    axis %= y.ndim
    if x is None:
        widths = 1.0 if dx is None else dx
    elif x.ndim == 1:
        widths = x.diff().reshape(-1, *[1] * (y.ndim - 1 - axis))
    else:
        widths = x.diff(dim=axis - y.ndim)
    before = (slice(None),) * axis
    return (y[(*before, slice(-1))] + y[(*before, slice(1, None))]) * (widths / 2)


@op(shape=rules.integral)
def trapezoid(
    y: Tensor, x: Tensor | None = None, dx: Tensor | float | None = None, axis: int = -1, name: str | None = None
) -> Tensor:
    """The integral of samples `y`, taken at the points `x` or `dx` apart, by the trapezoid rule."""
    return _trapezoids(y, x, dx, axis).sum(axis)


@op(shape=rules.running_integral)
def cumulative_trapezoid(
    y: Tensor, x: Tensor | None = None, dx: Tensor | float | None = None, axis: int = -1, name: str | None = None
) -> Tensor:
    """The running value of `trapezoid`, from the second sample on."""
    return _trapezoids(y, x, dx, axis).cumsum(axis)
