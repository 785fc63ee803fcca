"""Arithmetic on each element."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from torch import Tensor

from ... import tensor as ops
from ..._core import errors
from ..._dispatch import op
from ..._ops import rules
from ..._ops.elementwise._shared import round_halves_away
from ...nn import functional as F
from ...nn._by_name import activate
from ._adapter import VALUES, adapter, written

__all__ = [
    "abs", "acos", "addcmul", "asin", "atan", "ceil", "clamp", "clip", "clip_by_norm", "cos", "elementwise_add",
    "elementwise_div", "elementwise_floordiv", "elementwise_max", "elementwise_min", "elementwise_mod",
    "elementwise_mul", "elementwise_pow", "elementwise_sub", "erf", "exp", "floor", "log", "log1p", "pow", "reciprocal",
    "round", "rsqrt", "scale", "sign", "sin", "sqrt", "square", "sum", "sums",
]  # fmt: skip

abs, acos, asin, atan, ceil, cos, erf = map(
    adapter, (ops.abs, ops.acos, ops.asin, ops.atan, ops.ceil, ops.cos, ops.erf)
)
exp, floor, log, reciprocal, rsqrt = map(adapter, (ops.exp, ops.floor, ops.log, ops.reciprocal, ops.rsqrt))
sin, sqrt, square = map(adapter, (ops.sin, ops.sqrt, ops.square))


def _lined_up(small: Any, rank: int, axis: int) -> Any:
    """`small` with axes of length 1 added at its end, so that its first axis broadcasts against `axis`."""
    missing = rank - axis - small.ndim
    if missing > 0:
        return ops.unsqueeze(small, list(range(small.ndim, small.ndim + missing)))
    if axis < 0 or any(size != 1 for size in small.shape[rank - axis :]):
        raise errors.invalid_argument(f"The shape {list(small.shape)} does not fit at axis {axis} of {rank} axes.")
    return ops.squeeze(small, list(range(rank - axis, small.ndim))) if missing else small


def _binary(function: Callable[[Any, Any], Any], x: Any, y: Any, axis: int, act: str | None) -> Any:
    """The operand with fewer axes starts at `axis` of the other. At -1 they end together, as in NumPy."""
    if not (isinstance(x, VALUES) and isinstance(y, VALUES)):
        raise TypeError(f"An elementwise op takes two Variables, but received {type(x).__name__}, {type(y).__name__}")
    if axis != -1 and x.ndim != y.ndim:
        x, y = (x, _lined_up(y, x.ndim, axis)) if x.ndim > y.ndim else (_lined_up(x, y.ndim, axis), y)
    return activate(function(x, y), act)


def _truncated_quotient(x: Any, y: Any) -> Any:
    return ops.divide(x, y, rounding_mode="trunc")


def _truncated_remainder(x: Any, y: Any) -> Any:
    return x - _truncated_quotient(x, y) * y


@adapter
def elementwise_add(x: Any, y: Any, axis: int = -1, act: str | None = None, name: str | None = None) -> Any:
    """`x + y`, where the first axis of `y` lines up with `axis` of `x`."""
    return _binary(ops.add, x, y, axis, act)


@adapter
def elementwise_sub(x: Any, y: Any, axis: int = -1, act: str | None = None, name: str | None = None) -> Any:
    """`x - y`, lined up at `axis`."""
    return _binary(ops.subtract, x, y, axis, act)


@adapter
def elementwise_mul(x: Any, y: Any, axis: int = -1, act: str | None = None, name: str | None = None) -> Any:
    """`x * y`, lined up at `axis`."""
    return _binary(ops.multiply, x, y, axis, act)


@adapter
def elementwise_div(x: Any, y: Any, axis: int = -1, act: str | None = None, name: str | None = None) -> Any:
    """`x / y`, lined up at `axis`. Integers give an integer, rounded towards zero."""
    return _binary(_truncated_quotient if ops.is_integer(x) else ops.divide, x, y, axis, act)


@adapter
def elementwise_floordiv(x: Any, y: Any, axis: int = -1, act: str | None = None, name: str | None = None) -> Any:
    """`x / y`, lined up at `axis`. Despite the name, it rounds towards zero."""
    return _binary(_truncated_quotient, x, y, axis, act)


@adapter
def elementwise_mod(x: Any, y: Any, axis: int = -1, act: str | None = None, name: str | None = None) -> Any:
    """The remainder of `x / y`, lined up at `axis`. It has the sign of `x` for integers, and of `y` for floats."""
    return _binary(_truncated_remainder if ops.is_integer(x) else ops.remainder, x, y, axis, act)


@adapter
def elementwise_pow(x: Any, y: Any, axis: int = -1, act: str | None = None, name: str | None = None) -> Any:
    """`x ** y`, lined up at `axis`."""
    return _binary(ops.pow, x, y, axis, act)


@adapter
def elementwise_max(x: Any, y: Any, axis: int = -1, act: str | None = None, name: str | None = None) -> Any:
    """The larger of `x` and `y`, lined up at `axis`. At a tie the gradient goes to `y`."""
    return _binary(lambda x, y: ops.where(x > y, x, y), x, y, axis, act)


@adapter
def elementwise_min(x: Any, y: Any, axis: int = -1, act: str | None = None, name: str | None = None) -> Any:
    """The smaller of `x` and `y`, lined up at `axis`. At a tie the gradient goes to `y`."""
    return _binary(lambda x, y: ops.where(x < y, x, y), x, y, axis, act)


@adapter
def scale(
    x: Any,
    scale: Any = 1.0,
    bias: float = 0.0,
    bias_after_scale: bool = True,
    act: str | None = None,
    name: str | None = None,
) -> Any:
    """`scale * x + bias`, or `scale * (x + bias)`."""
    return activate(ops.scale(x, scale, bias, bias_after_scale), act)


@adapter
def pow(x: Any, factor: Any = 1.0, name: str | None = None) -> Any:
    """`x ** factor`. A factor that is a tensor gets no gradient."""
    return ops.pow(x, factor.detach().astype(x.dtype) if isinstance(factor, VALUES) else factor)


@adapter
def sign(x: Any) -> Any:
    """-1, 0 or 1 for each element of a tensor or an array."""
    return ops.sign(x if isinstance(x, VALUES) else ops.assign(x))


@adapter
def log1p(x: Any, out: Any = None, name: str | None = None) -> Any:
    """`log(1 + x)`."""
    return written(ops.log1p(x), out)


@adapter
@op(method=False, shape=rules.same)
def round(x: Tensor, name: str | None = None) -> Tensor:
    """The nearest whole number. Halves go away from zero."""
    return round_halves_away(x)


@adapter
def addcmul(
    input: Any, tensor1: Any, tensor2: Any, value: float = 1.0, out: Any = None, name: str | None = None
) -> Any:
    """`input + value * tensor1 * tensor2`."""
    return written(input + ops.scale(tensor1 * tensor2, value), out)


@adapter
def sum(x: Any) -> Any:
    """The sum of a list of tensors of one shape. `reduce_sum` adds up the elements of one."""
    return ops.add_n(x)


@adapter
def sums(input: Any, out: Any = None) -> Any:
    """The sum of a list of tensors of one shape."""
    return written(ops.add_n(input), out)


@adapter
def clip(x: Any, min: Any, max: Any, name: str | None = None) -> Any:
    """`x` brought into [min, max]. No gradient passes at the bounds themselves."""
    return F.hardtanh(x, min, max)


@adapter
def clamp(input: Any, min: Any = None, max: Any = None, output: Any = None, name: str | None = None) -> Any:
    """`clip`, where one of the bounds may be left out."""
    if min is None and max is None:
        raise AssertionError("clamp needs min, max or both.")
    return written(
        F.hardtanh(input, -float("inf") if min is None else min, float("inf") if max is None else max), output
    )


@adapter
def clip_by_norm(x: Any, max_norm: float, name: str | None = None) -> Any:
    """`x`, scaled down if its Euclidean length is above `max_norm`."""
    return x * (max_norm / ops.clip(ops.sqrt(ops.sum(ops.square(x))), min=float(max_norm)))
