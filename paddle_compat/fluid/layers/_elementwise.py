"""Arithmetic on each element."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from ... import tensor as ops
from ..._optypes.calls import call, evaluate
from ..._optypes.kernels.legacy import arithmetic
from ...nn import functional as F
from ...nn._by_name import activate
from ._adapter import VALUES, adapter, named_layer, unary, written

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


def _elementwise(
    name: str, function: Callable[..., Any], summary: str, for_integers: Callable[..., Any] | None = None
) -> Callable[..., Any]:
    def layer(x: Any, y: Any, axis: int = -1, act: str | None = None, name: str | None = None) -> Any:
        if not (isinstance(x, VALUES) and isinstance(y, VALUES)):
            raise TypeError(f"An elementwise op takes two Variables, not {type(x).__name__} and {type(y).__name__}")
        chosen = for_integers if for_integers and ops.is_integer(x) else function
        return activate(evaluate(call(chosen, *arithmetic.lined_up(x, y, axis))), act)

    return named_layer(layer, name, f"{summary} The first axis of `y` lines up with `axis` of `x`.")


def _quotient(x: Any, y: Any) -> Any:
    return ops.divide(x, y, rounding_mode="trunc")


def _remainder(x: Any, y: Any) -> Any:
    return x - _quotient(x, y) * y


def _larger(x: Any, y: Any) -> Any:
    return ops.where(x > y, x, y)


def _smaller(x: Any, y: Any) -> Any:
    return ops.where(x < y, x, y)


elementwise_add = _elementwise("elementwise_add", ops.add, "`x + y`.")
elementwise_sub = _elementwise("elementwise_sub", ops.subtract, "`x - y`.")
elementwise_mul = _elementwise("elementwise_mul", ops.multiply, "`x * y`.")
elementwise_pow = _elementwise("elementwise_pow", ops.pow, "`x ** y`.")
elementwise_div = _elementwise("elementwise_div", ops.divide, "`x / y`. Integers round towards zero.", _quotient)
elementwise_floordiv = _elementwise("elementwise_floordiv", _quotient, "`x / y`, despite the name towards zero.")
elementwise_mod = _elementwise(
    "elementwise_mod", ops.remainder, "`x % y`, with the sign of `x` for integers and of `y` for floats.", _remainder
)
elementwise_max = _elementwise("elementwise_max", _larger, "The larger one. At a tie the gradient goes to `y`.")
elementwise_min = _elementwise("elementwise_min", _smaller, "The smaller one. At a tie the gradient goes to `y`.")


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


round = unary("round", arithmetic.round_halves_outwards, "The nearest whole number. Halves go away from zero.")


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
    return written(F.hardtanh(input, -math.inf if min is None else min, math.inf if max is None else max), output)


@adapter
def clip_by_norm(x: Any, max_norm: float, name: str | None = None) -> Any:
    """`x`, scaled down if its Euclidean length is above `max_norm`."""
    return x * (max_norm / ops.clip(ops.sqrt(ops.sum(ops.square(x))), min=float(max_norm)))
