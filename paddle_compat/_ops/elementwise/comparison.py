"""Comparisons, and tests of what kind of number an element is."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.tensor import describe
from ..._dispatch import Number, Operand, alias, inplace, op
from .. import rules
from .._large import is_large
from ._shared import check_same_dtype, filled

__all__ = [
    "allclose", "eq", "equal", "equal_", "equal_all", "ge", "greater", "greater_equal", "greater_equal_",
    "greater_than", "greater_than_", "gt", "isclose", "isfinite", "isinf", "isnan", "isneginf", "isposinf", "isreal",
    "le", "less", "less_", "less_equal", "less_equal_", "less_than", "less_than_", "lt", "ne", "not_equal",
    "not_equal_",
]  # fmt: skip

_comparison = op(promote=True, grad=False, out=True, shape=rules.broadcast)
_test = op(grad=False, shape=rules.same)


def _by_vectors(compare: Callable[..., Tensor]) -> Callable[[Tensor, Any], Tensor]:
    """torch compares one element at a time if the result is of bools, and a vector at a time if it is of floats."""

    def function(x: Tensor, y: Any) -> Tensor:
        if x.dtype is torch.float32 and is_large(x) and (not isinstance(y, Tensor) or _is_alike(x, y)):
            return compare(x, y, out=x.new_empty(0)).bool()
        return compare(x, y)

    return function


def _is_alike(x: Tensor, y: Tensor) -> bool:
    return type(y) is Tensor and (y.dtype, y.device, y.layout) == (x.dtype, x.device, x.layout)


is_equal, is_unequal, is_less, is_at_most, is_greater, is_at_least = map(
    _by_vectors, (torch.eq, torch.ne, torch.lt, torch.le, torch.gt, torch.ge)
)


@_comparison
def equal(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x == y`, for each element. A number is converted to the dtype of `x`."""
    if not isinstance(y, (Tensor, int, float, complex)):
        raise errors.invalid_type(f"equal: y must be a number or a Tensor, but is {type(y).__name__}.")
    y = filled(x, y)
    return x.isclose(y, 0, 1e-8) if era.FLOATS_EQUAL_WITHIN_1E_8 and x.is_floating_point() else is_equal(x, y)


@_comparison
def not_equal(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x != y`, for each element."""
    return ~equal.kernel(x, y) if era.FLOATS_EQUAL_WITHIN_1E_8 else is_unequal(x, y)


@_comparison
def less_than(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x < y`, for each element."""
    return _in_order(Tensor.lt, x, y) if x.is_complex() else is_less(x, y)


@_comparison
def less_equal(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x <= y`, for each element."""
    return _in_order(Tensor.le, x, y) if x.is_complex() else is_at_most(x, y)


@_comparison
def greater_than(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x > y`, for each element."""
    return _in_order(Tensor.gt, x, y) if x.is_complex() else is_greater(x, y)


@_comparison
def greater_equal(x: Tensor, y: Operand, name: str | None = None) -> Tensor:
    """`x >= y`, for each element."""
    return _in_order(Tensor.ge, x, y) if x.is_complex() else is_at_least(x, y)


def _in_order(compare: Callable[[Tensor, Tensor], Tensor], x: Tensor, y: Tensor) -> Tensor:
    """Complex numbers are ordered by their real parts, then by their imaginary parts."""
    return torch.where(x.real == y.real, compare(x.imag, y.imag), compare(x.real, y.real))


@op(grad=False, shape=rules.scalar)
def equal_all(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """Whether the shapes and all elements are equal, as a 0-D tensor."""
    if x.shape != y.shape:
        return x.new_zeros((), dtype=torch.bool)
    check_same_dtype("equal_all", x, y)
    return x.eq(y).all()


@op(grad=False, shape=rules.alike)
def isclose(
    x: Tensor, y: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False, name: str | None = None
) -> Tensor:
    """Whether `abs(x - y) <= atol + rtol * abs(y)`, for tensors of one shape."""
    if x.shape != y.shape:
        raise errors.precondition_not_met(f"The shapes must be equal, but are {describe(x)} and {describe(y)}.")
    if x.is_floating_point() and is_large(x) and _is_alike(x, y) and min(rtol, atol) >= 0:
        gaps = (x - y).abs_()
        if gaps.amax().isfinite():  # Then torch's tests for NaN and infinity, each a slow pass, would find nothing.
            return gaps.le_(y.abs().mul_(rtol).add_(atol)).bool()
    return x.isclose(y, rtol, atol, equal_nan)


@op(grad=False, shape=rules.all_alike)
def allclose(
    x: Tensor, y: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False, name: str | None = None
) -> Tensor:
    """Whether `isclose` holds everywhere, as a 0-D tensor."""
    close = isclose.kernel(x, y, rtol, atol, equal_nan)
    return close.view(torch.uint8).amin().bool() if is_large(close) else close.all()


def _is_dense_float(x: Tensor) -> bool:
    """For these, arithmetic that leaves nan or zero is several times quicker than torch's own tests on the CPU."""
    return x.is_floating_point() and x.is_cpu and x.layout is torch.strided


@_test
def isnan(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is nan."""
    return x.detach().clamp(0, 0).bool() if _is_dense_float(x) else x.isnan()


@_test
def isinf(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is infinite."""
    return x.detach().abs().eq_(torch.inf).bool() if _is_dense_float(x) else x.isinf()


@_test
def isfinite(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is neither infinite nor nan."""
    return x.sub(x).bool().logical_not_() if _is_dense_float(x) else x.isfinite()


@_test
def isposinf(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is positive infinity."""
    return x.isposinf()


@_test
def isneginf(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is negative infinity."""
    return x.isneginf()


@_test
def isreal(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element has no imaginary part."""
    return x.isreal()


equal_ = inplace(equal)
not_equal_ = inplace(not_equal)
less_than_ = inplace(less_than)
less_equal_ = inplace(less_equal)
greater_than_ = inplace(greater_than)
greater_equal_ = inplace(greater_equal)

eq = alias(equal, "eq")
ne = alias(not_equal, "ne")
lt = alias(less_than, "lt")
less = alias(less_than, "less")
less_ = alias(less_than_, "less_")
le = alias(less_equal, "le")
gt = alias(greater_than, "gt")
greater = alias(greater_than, "greater")
ge = alias(greater_equal, "ge")
