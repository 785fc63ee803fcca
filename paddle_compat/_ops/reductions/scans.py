"""Running totals, differences and integrals along an axis."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.dtype import is_inexact
from ..._dispatch import inplace, op
from .. import rules
from .._axes import check_axis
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


def _along(x: Tensor, axis: int | None) -> tuple[Tensor, int]:
    """The tensor and axis that a scan runs along: with no axis, the flattened tensor."""
    if axis is None:
        return x.reshape(-1), 0
    if not -max(x.ndim, 1) <= axis < max(x.ndim, 1):
        raise errors.out_of_range(f"A tensor of shape {list(x.shape)} has no axis {axis}.")
    return x, axis


@op(out=True, shape=rules.scan)
def cumsum(x: Tensor, axis: int | None = None, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """The running sum along `axis`, or of the flattened tensor. Integers are summed as int64."""
    x, axis = _along(x, axis)
    if dtype is None and era.CUMSUM_KEEPS_INTEGERS:
        dtype = x.dtype
    return x.to(dtype or x.dtype).cumsum(axis, dtype=dtype)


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
