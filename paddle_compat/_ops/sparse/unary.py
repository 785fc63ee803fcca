"""Functions of each stored value. What is not stored stays zero."""

from __future__ import annotations

import torch

from ..._core import errors
from ..._core.dtype import is_inexact
from .. import elementwise
from .entries import Entries
from .tensor import sparse_op

__all__ = [
    "abs",
    "asin",
    "asinh",
    "atan",
    "atanh",
    "cast",
    "deg2rad",
    "expm1",
    "isnan",
    "log1p",
    "neg",
    "pow",
    "rad2deg",
    "sin",
    "sinh",
    "sqrt",
    "square",
    "tan",
    "tanh",
]


@sparse_op
def sin(x: Entries, name: str | None = None) -> Entries:
    """The sine of each stored value."""
    return x.with_values(elementwise.sin.kernel(x.values))


@sparse_op
def tan(x: Entries, name: str | None = None) -> Entries:
    """The tangent of each stored value."""
    return x.with_values(elementwise.tan.kernel(x.values))


@sparse_op
def asin(x: Entries, name: str | None = None) -> Entries:
    """The inverse sine of each stored value."""
    return x.with_values(elementwise.asin.kernel(x.values))


@sparse_op
def atan(x: Entries, name: str | None = None) -> Entries:
    """The inverse tangent of each stored value."""
    return x.with_values(elementwise.atan.kernel(x.values))


@sparse_op
def sinh(x: Entries, name: str | None = None) -> Entries:
    """The hyperbolic sine of each stored value."""
    return x.with_values(elementwise.sinh.kernel(x.values))


@sparse_op
def tanh(x: Entries, name: str | None = None) -> Entries:
    """The hyperbolic tangent of each stored value."""
    return x.with_values(elementwise.tanh.kernel(x.values))


@sparse_op
def asinh(x: Entries, name: str | None = None) -> Entries:
    """The inverse hyperbolic sine of each stored value."""
    return x.with_values(elementwise.asinh.kernel(x.values))


@sparse_op
def atanh(x: Entries, name: str | None = None) -> Entries:
    """The inverse hyperbolic tangent of each stored value."""
    return x.with_values(elementwise.atanh.kernel(x.values))


@sparse_op
def sqrt(x: Entries, name: str | None = None) -> Entries:
    """The square root of each stored value."""
    return x.with_values(elementwise.sqrt.kernel(x.values))


@sparse_op
def square(x: Entries, name: str | None = None) -> Entries:
    """The square of each stored value."""
    return x.with_values(elementwise.square.kernel(x.values))


@sparse_op
def abs(x: Entries, name: str | None = None) -> Entries:
    """The absolute value of each stored value."""
    return x.with_values(elementwise.abs.kernel(x.values))


@sparse_op
def neg(x: Entries, name: str | None = None) -> Entries:
    """The negative of each stored value."""
    return x.with_values(elementwise.neg.kernel(x.values))


@sparse_op
def log1p(x: Entries, name: str | None = None) -> Entries:
    """`log(1 + x)` of each stored value."""
    return x.with_values(elementwise.log1p.kernel(x.values))


@sparse_op
def expm1(x: Entries, name: str | None = None) -> Entries:
    """`exp(x) - 1` of each stored value."""
    return x.with_values(elementwise.expm1.kernel(x.values))


@sparse_op
def deg2rad(x: Entries, name: str | None = None) -> Entries:
    """Each stored value, from degrees to radians."""
    return x.with_values(elementwise.deg2rad.kernel(x.values))


@sparse_op
def rad2deg(x: Entries, name: str | None = None) -> Entries:
    """Each stored value, from radians to degrees."""
    return x.with_values(elementwise.rad2deg.kernel(x.values))


@sparse_op
def isnan(x: Entries, name: str | None = None) -> Entries:
    """Whether each stored value is NaN."""
    return x.with_values(elementwise.isnan.kernel(x.values))


@sparse_op
def pow(x: Entries, factor: float, name: str | None = None) -> Entries:
    """Each stored value to the power `factor`."""
    return x.with_values(elementwise.pow.kernel(x.values, factor))


@sparse_op
def cast(
    x: Entries, index_dtype: torch.dtype | None = None, value_dtype: torch.dtype | None = None, name: str | None = None
) -> Entries:
    """`x` with other dtypes for its indices and values. None keeps a dtype."""
    index_dtype = index_dtype or x.index_dtype
    if is_inexact(index_dtype) or index_dtype is torch.bool:
        raise errors.invalid_argument("index_dtype must be an integer type.")
    return x._replace(values=x.values.to(value_dtype or x.values.dtype, copy=True), index_dtype=index_dtype)
