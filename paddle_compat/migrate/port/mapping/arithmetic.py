"""Elementwise functions, products and reductions."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ...._core.era import DIVIDE_KEEPS_INTEGERS, NORM_IS_ENTRYWISE, ROUND_HALVES_AWAY, SCALARS_HAVE_ONE_AXIS
from ._entry import DType, Tensors, known, made_of, ports, table

_UNARY = """abs acos asin atan ceil cos cosh erf exp expm1 floor isfinite isinf isnan log log10 log1p log2 lgamma
    logical_not neg reciprocal rsqrt sigmoid sign sin sinh sqrt square tan tanh inverse"""
_BINARY = "bmm logical_and logical_or logical_xor maximum minimum outer"
_OPERATORS = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "floor_divide": "//",
    "equal": "==",
    "not_equal": "!=",
    "less_than": "<",
    "less_equal": "<=",
    "greater_than": ">",
    "greater_equal": ">=",
    "bitwise_and": "&",
    "bitwise_or": "|",
}
table("x: Tensor", {name: f"torch.{name}" for name in _UNARY.split()})
table("x: Tensor, y: Tensor", {name: f"torch.{name}" for name in _BINARY.split()})
table("x: Tensor, y", {name: f"x {sign} y" for name, sign in _OPERATORS.items()})
table("x: Tensor, y", {"equal_all": "torch.equal"})
table("input: Tensor, mat2: Tensor", {"mm": "torch.matmul"})
table("x: Tensor, min=None, max=None", {"clip": "torch.clamp(x, min=min, max=max)"})


@ports("pow")
def power(x: Tensor, y: Any) -> Tensor:
    """`x ** y`, where a number takes the dtype of `x`."""
    if known(not isinstance(y, float) or x.is_floating_point()):
        return torch.pow(x, y)
    return x ** (y if isinstance(y, Tensor) or x.is_floating_point() else int(y))


@ports("remainder")
def remainder(x: Tensor, y: Any) -> Tensor:
    """`x % y`, where a number takes the dtype of `x`."""
    if known(not isinstance(y, float) or x.is_floating_point()):
        return x % y
    return x % (y if isinstance(y, Tensor) or x.is_floating_point() else int(y))


@ports("atan2")
def atan2(x: Tensor, y: Tensor) -> Tensor:
    """The angle of (y, x). That of integers is float64."""
    if known(x.is_floating_point()):
        return torch.atan2(x, y)
    return torch.atan2(x, y) if x.is_floating_point() else torch.atan2(x.double(), y.double())


@ports("divide")
def divide(x: Tensor, y: Any) -> Tensor:
    """`x / y`."""
    if DIVIDE_KEEPS_INTEGERS and not x.is_floating_point():
        return torch.div(x, y, rounding_mode="trunc")
    return x / y


@ports("round")
def round_to_whole(x: Tensor) -> Tensor:
    """The nearest whole number."""
    if ROUND_HALVES_AWAY:
        return torch.trunc(x) + torch.trunc(2 * torch.frac(x))
    return torch.round(x)


@ports("scale")
def scale_and_shift(x: Tensor, scale: Any = 1.0, bias: float = 0.0, bias_after_scale: bool = True) -> Tensor:
    """`x * scale + bias`, or `(x + bias) * scale`, in the dtype of `x`."""
    if known(x.is_floating_point() and bias == 0 and made_of(scale, int, float)):
        return x * scale
    if not x.is_floating_point():
        scale, bias = int(scale), int(bias)
    return (x * scale + bias if bias_after_scale else (x + bias) * scale).to(x.dtype)


@ports("add_n")
def add_n(inputs: Tensors) -> Any:
    """The sum of a list of tensors."""
    if isinstance(inputs, Tensor):
        return inputs
    return sum(inputs)


@ports("matmul")
def matmul(x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False) -> Tensor:
    """`x @ y`, of which either matrix may be transposed first."""
    if known(not transpose_x and not transpose_y):
        return torch.matmul(x, y)
    if known(not transpose_x and transpose_y):
        return torch.matmul(x, y.mT)
    return torch.matmul(x.mT if transpose_x and x.ndim > 1 else x, y.mT if transpose_y and y.ndim > 1 else y)


@ports("einsum", same="torch.einsum")
def einsum(equation: str, *operands: Tensor) -> Tensor:
    return torch.einsum(equation, *operands)


def at_least_1d(x: Tensor) -> Tensor:
    """The result of a reduction. Before Paddle 2.5, no tensor was 0-D."""
    if SCALARS_HAVE_ONE_AXIS:
        return torch.atleast_1d(x)
    return x


@ports("sum")
def reduce_sum(x: Tensor, axis: Any = None, dtype: DType = None, keepdim: bool = False) -> Tensor:
    if known(axis is None and not keepdim):
        return at_least_1d(torch.sum(x, dtype=dtype))
    return at_least_1d(torch.sum(x, axis, keepdim=keepdim, dtype=dtype))


@ports("mean")
def reduce_mean(x: Tensor, axis: Any = None, keepdim: bool = False) -> Tensor:
    if known(axis is None and not keepdim):
        return at_least_1d(torch.mean(x))
    return at_least_1d(torch.mean(x, axis, keepdim=keepdim))


@ports("max", "amax")
def reduce_max(x: Tensor, axis: Any = None, keepdim: bool = False) -> Tensor:
    """The largest values, without their positions."""
    if known(axis is None and not keepdim):
        return at_least_1d(torch.max(x))
    if axis is None:
        return at_least_1d(torch.amax(x, keepdim=keepdim))
    return at_least_1d(torch.amax(x, axis, keepdim=keepdim))


@ports("min", "amin")
def reduce_min(x: Tensor, axis: Any = None, keepdim: bool = False) -> Tensor:
    """The smallest values, without their positions."""
    if known(axis is None and not keepdim):
        return at_least_1d(torch.min(x))
    if axis is None:
        return at_least_1d(torch.amin(x, keepdim=keepdim))
    return at_least_1d(torch.amin(x, axis, keepdim=keepdim))


def axes(axis: Any) -> Any:
    """An empty list stands for all axes."""
    if known(axis is None or isinstance(axis, int) or len(axis) > 0):
        return axis
    return axis if isinstance(axis, int) else axis or None


_REDUCED = "at_least_1d(torch.{}({}, dim=axes(axis), keepdim=keepdim))"
for _name in ("all", "any"):
    table("x: Tensor, axis=None, keepdim=False", {_name: _REDUCED.format(_name, "x")})
# With an axis and `keepdim`, Paddle takes a 0-D tensor for a vector.
_SEARCHED = "x[None] if keepdim and axis is not None and x.ndim == 0 else x"
for _name in ("argmax", "argmin"):
    _call = "{0} if dtype is None else {0}.to(dtype)".format(_REDUCED.format(_name, _SEARCHED))
    table("x: Tensor, axis=None, keepdim=False, dtype: DType = None", {_name: _call})


@ports("prod")
def reduce_prod(x: Tensor, axis: Any = None, keepdim: bool = False) -> Tensor:
    """The product, in the dtype of `x`."""
    if known(isinstance(axis, int) and x.is_floating_point()):
        return at_least_1d(torch.prod(x, axis, keepdim=keepdim))
    listed = [axis] if isinstance(axis, int) else axis or range(x.ndim)
    for one in sorted((one % max(x.ndim, 1) for one in listed), reverse=True):
        x = x.prod(one, keepdim, dtype=x.dtype)
    return at_least_1d(x)


@ports("var")
def variance(x: Tensor, axis: Any = None, unbiased: Any = None, keepdim: bool = False) -> Tensor:
    return at_least_1d(torch.var(x, axes(axis), correction=int(unbiased is not False), keepdim=keepdim))


@ports("std")
def deviation(x: Tensor, axis: Any = None, unbiased: Any = True, keepdim: bool = False) -> Tensor:
    return at_least_1d(torch.std(x, axes(axis), correction=int(unbiased), keepdim=keepdim))


@ports("logsumexp")
def logsumexp(x: Tensor, axis: Any = None, keepdim: bool = False) -> Tensor:
    """`log(sum(exp(x)))`, along some axes or all."""
    if known(isinstance(axis, int)):
        return at_least_1d(torch.logsumexp(x, axis, keepdim=keepdim))
    return at_least_1d(torch.logsumexp(x, list(range(x.ndim)) if axis in (None, [], ()) else axis, keepdim=keepdim))


@ports("norm")
def norm(x: Tensor, p: Any = None, axis: Any = None, keepdim: bool = False) -> Tensor:
    """The norm along one axis or of all elements, or the Frobenius norm along two axes."""
    if known(p in (None, "fro")):
        return at_least_1d(torch.linalg.vector_norm(x, dim=axis, keepdim=keepdim))
    if known(made_of(p, int, float) and (axis is None or isinstance(axis, int))):
        return at_least_1d(torch.linalg.vector_norm(x, p, dim=axis, keepdim=keepdim))
    if p == "nuc" or (isinstance(axis, (list, tuple)) and len(axis) == 2 and p and not NORM_IS_ENTRYWISE):
        return at_least_1d(torch.linalg.matrix_norm(x, p, axis or (-2, -1), keepdim))
    return at_least_1d(torch.linalg.vector_norm(x, 2 if p in (None, "fro") else p, dim=axis, keepdim=keepdim))


@ports("cumsum")
def cumsum(x: Tensor, axis: Any = None, dtype: DType = None) -> Tensor:
    """Running sums along an axis, or of all elements."""
    if axis is None:
        return torch.cumsum(x.flatten(), 0, dtype=dtype)
    return torch.cumsum(x, axis, dtype=dtype)


@ports("argsort")
def argsort(x: Tensor, axis: int = -1, descending: bool = False) -> Tensor:
    return torch.argsort(x, dim=axis, descending=descending, stable=True)


@ports("sort")
def sort(x: Tensor, axis: int = -1, descending: bool = False) -> Tensor:
    return torch.sort(x, dim=axis, descending=descending, stable=True).values


@ports("topk")
def topk(x: Tensor, k: Any, axis: Any = None, largest: bool = True) -> Any:
    """The `k` largest values along an axis, by default the last, and their positions."""
    if known(largest):
        return torch.topk(x, k, dim=-1 if axis is None else axis)
    return x.topk(k, -1 if axis is None else axis, largest)


table("x: Tensor, weights=None, minlength=0", {"bincount": "torch.bincount"})
table("x: Tensor, num_samples=1, replacement=False", {"multinomial": "torch.multinomial(x, num_samples, replacement)"})
table("x: Tensor, test_x: Tensor", {"isin": "torch.isin"})
table("input: Tensor, x: Tensor, y: Tensor", {"addmm": "torch.addmm(input, x, y)"})
table("x: Tensor, offset=0, axis1=0, axis2=1", {"diagonal": "torch.diagonal(x, offset, axis1, axis2)"})
table("x: Tensor", {"unique": "torch.unique"})
