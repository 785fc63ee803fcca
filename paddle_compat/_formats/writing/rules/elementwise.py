"""Rules for elementwise ops, Python's operators and activations."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from typing import Any

import torch

from .... import tensor as ops
from ...._core import era
from ...._ir.variable import Variable
from ...._ops.activation import torch_style
from ...._ops.elementwise import affine, bounds, operators
from ...._ops.members import variables
from ...._optypes.kernels.legacy.arithmetic import round_halves_outwards
from ....nn import functional as F
from ..graph import Dialect, Refusal
from ..spelling import has_op
from .table import Native, Size, Var, axis_of, cast, known_size, lowers, size_of

_COMPARISONS = ("equal", "not_equal", "less_than", "less_equal", "greater_than", "greater_equal")
# In Paddle 1.8 the others broadcast only y, or swap the two sides.
_BROADCAST_IN_FLUID = ("add", "subtract", "multiply", "divide", "maximum", "minimum")
# For releases that lack the op.
_FORMULAS: dict[str, Callable[[Var], Var]] = {
    "expm1": lambda x: ops.exp(x) - 1,
    "log2": lambda x: ops.log(x) / math.log(2),
    "log10": lambda x: ops.log(x) / math.log(10),
    "silu": F.swish,
    "tan": lambda x: ops.sin(x) / ops.cos(x),
    "trunc": lambda x: ops.sign(x) * ops.floor(ops.abs(x)),
}


def _unary(function: Any, op_type: str) -> None:
    @lowers(function)
    def rule(result: Var, dialect: Dialect, x: Var = None, input: Var = None, inplace: bool = False) -> Any:
        x = input if x is None else x
        if op_type in ("floor", "ceil", "trunc") and not x._dtype.is_floating_point:
            return cast(x, result._dtype)
        if not has_op(op_type, dialect) and op_type in _FORMULAS:
            return _FORMULAS[op_type](x)
        return Native(op_type, x if op_type.startswith("is") or x._dtype.is_complex else cast(x, result._dtype))


for _name in """abs acos acosh asin asinh atan atanh ceil cos cosh digamma erf erfinv exp expm1 floor isfinite isinf
    isnan lgamma log log10 log1p log2 logical_not reciprocal rsqrt sigmoid sign sin sinh sqrt square tan tanh
    trunc""".split():
    _unary(getattr(ops, _name), _name)
for _name in "hardswish relu relu6 silu softsign swish".split():
    _unary(getattr(F, _name), _name)
_unary(F.log_sigmoid, "logsigmoid")
_unary(F.tanhshrink, "tanh_shrink")

lowers(ops.bitwise_not)(lambda x: Native("logical_not" if x._dtype is torch.bool else "bitwise_not", x))
lowers(ops.neg, ops.negative)(lambda x: x * -1)
lowers(ops.frac)(lambda x: x - ops.trunc(x))
lowers(ops.deg2rad)(lambda x: x * (math.pi / 180))
lowers(ops.rad2deg)(lambda x: x * (180 / math.pi))
lowers(ops.lerp)(lambda x, y, weight: x + (y - x) * weight)
lowers(ops.add_n)(lambda inputs: sum(inputs[1:], inputs[0]) if isinstance(inputs, (list, tuple)) else inputs)
lowers(affine._incremented)(lambda x, value: x + cast(value, x._dtype))
lowers(variables.detach)(lambda x: Native("assign", x))


@lowers(ops.cast)
def cast_(x: Var, dtype: torch.dtype) -> Any:
    return x if x._dtype is dtype else Native("cast", x, dtype=dtype, in_dtype=x._dtype)


@lowers(ops.round)
def round_(x: Var, decimals: int, dialect: Dialect) -> Any:
    if not x._dtype.is_floating_point and decimals >= 0:
        return x
    if dialect is Dialect.PIR:
        return Native("round", x, decimals=decimals)
    if decimals:
        return ops.round(x * 10.0**decimals) / 10.0**decimals
    # Releases that read a ProgramDesc disagree on halves.
    down = ops.floor(x)
    is_up = (x > 0) if era.ROUND_HALVES_AWAY else ops.floor(down / 2) * 2 != down
    return ops.where(ops.logical_or(x - down > 0.5, ops.logical_and(x - down == 0.5, is_up)), down + 1, down)


@lowers(round_halves_outwards)
def round_outwards(x: Var) -> Any:
    return ops.sign(x) * cast(ops.floor(cast(ops.abs(x), torch.float64) + 0.5), x._dtype)


def _common(x: Var, y: Size) -> torch.dtype:
    """The dtype that a comparison is made in."""
    left, right = (
        torch.empty([1] * one.ndim, dtype=one._dtype) if isinstance(one, Variable) else one for one in (x, y)
    )
    if not (isinstance(x, Variable) and isinstance(y, Variable)):
        return torch.result_type(left, right)
    return operators._in_one_dtype(left, right)[0].dtype


def _binary(name: str, x: Size, y: Size, result: Var, dialect: Dialect) -> Any:
    dtype = _common(x, y) if name in _COMPARISONS else result._dtype
    if name == "pow" and dtype is torch.float32 and not isinstance(y, Variable):
        return Native("pow", cast(x, dtype), y=y)
    x, y = cast(x, dtype), cast(y, dtype)
    if dtype is torch.bool and name.startswith("bitwise"):
        name = name.replace("bitwise", "logical")
    elif dtype is torch.bool and not name.startswith("logical"):
        return cast(getattr(ops, name)(cast(x, torch.int32), cast(y, torch.int32)), torch.bool)
    grows = x._sizes != result._sizes or (dtype is torch.bool and y._sizes != result._sizes)
    grows |= any(pair == (-1, -1) for pair in zip(x._sizes[::-1], y._sizes[::-1]))  # One of the two may be 1.
    if (grows and dialect is Dialect.FLUID and name not in _BROADCAST_IN_FLUID) or name == "atan2":
        x, y = (cast(one, dtype) for one in ops.broadcast_tensors([x, y]))
    if name == "floor_divide" and era.FLOOR_DIVIDE_TRUNCATES:
        if dtype.is_floating_point:
            return ops.trunc(ops.divide(x, y))
    elif name == "floor_divide" and dialect is not Dialect.PIR:  # Older readers of that op round toward zero.
        if dtype.is_floating_point:
            return ops.round((x - x % y) / y)
        x = x - x % y
    truncates = era.INTEGER_OPERATORS_TRUNCATE and not dtype.is_floating_point
    if name == "remainder" and dialect is Dialect.FLUID and not truncates:  # There, the result has the sign of x.
        rest = Native(name, x, y).giving(result._sizes, dtype)
        return rest + y * cast(ops.logical_and(rest != 0, (rest < 0) != (y < 0)), dtype)
    return Native("elementwise_pow" if name == "pow" else name, x, y)


def _define_binary(name: str) -> None:
    @lowers(getattr(ops, name))
    def rule(x: Var, y: Size, result: Var, dialect: Dialect, alpha: float = 1, rounding_mode: str | None = None) -> Any:
        if rounding_mode == "floor" and era.FLOOR_DIVIDE_TRUNCATES:
            raise Refusal("this release's op rounds toward zero")
        if rounding_mode == "floor":
            return ops.floor_divide(x, y)
        if rounding_mode == "trunc":
            return ops.multiply(ops.floor_divide(ops.abs(x), ops.abs(y)), ops.multiply(ops.sign(x), ops.sign(y)))
        return _binary(name, x, y if alpha == 1 else y * alpha, result, dialect)


for _name in (
    """add subtract multiply divide floor_divide remainder pow maximum minimum fmax fmin atan2 logical_and
    logical_or logical_xor bitwise_and bitwise_or bitwise_xor""".split()
    + list(_COMPARISONS)
):
    _define_binary(_name)


@lowers("_with_number.<locals>.with_number", "_with_tensor.<locals>.with_tensor", operators.divide)
def operator(x: Var, y: Size, kernel: Any, result: Var, dialect: Dialect) -> Any:
    is_reflected = bool(inspect.getclosurevars(kernel).nonlocals.get("reflected"))
    if x._dtype is result._dtype is torch.float32 and isinstance(y, (int, float)):
        line = {"add": (1, y), "multiply": (y, 0), "subtract": (-1, y) if is_reflected else (1, -y)}
        if kernel.__name__ in line or (kernel.__name__ == "divide" and y and not is_reflected):
            return ops.scale(x, *map(float, line.get(kernel.__name__) or (1 / y, 0)))
    if is_reflected:
        x, y = y, x
    return _binary(kernel.__name__, x, y, result, dialect)


@lowers(ops.scale)
def scale(x: Var, scale: Size, bias: float, bias_after_scale: bool, act: str | None) -> Any:
    if act is not None:
        return (getattr(F, act, None) or getattr(ops, act))(ops.scale(x, scale, bias, bias_after_scale))
    if x._dtype is torch.float32 and not isinstance(scale, Variable):
        return Native("scale", x, scale, bias=bias, bias_after_scale=bias_after_scale)
    factor, shift = ops.reshape(cast(scale, x._dtype), []), cast(bias, x._dtype)
    return x * factor + shift if bias_after_scale else (x + shift) * factor


@lowers(ops.clip, bounds._clip_in_own_dtype, F.hardtanh)
def clip(x: Var, min: Size, max: Size, result: Var) -> Any:
    x = cast(x, result._dtype)
    if x._dtype is torch.float32 and not any(isinstance(bound, Variable) for bound in (min, max)):
        limit = torch.finfo(torch.float32).max
        return Native("clip", x, -limit if min is None else min, limit if max is None else max)
    for bound, combine in ((min, ops.maximum), (max, ops.minimum)):
        x = x if bound is None else combine(x, ops.reshape(cast(bound, x._dtype), []))
    return x


@lowers(ops.where)
def where(condition: Var, x: Size, y: Size, result: Var) -> Any:
    if x is None:
        return ops.nonzero(condition, as_tuple=True)
    if result._dtype is torch.bool:
        return ops.where(condition, cast(x, torch.int32), cast(y, torch.int32)).astype("bool")
    condition, x, y = cast(condition, torch.bool), cast(x, result._dtype), cast(y, result._dtype)
    if -1 in result._sizes or not condition._sizes == x._sizes == y._sizes:  # The op does not broadcast.
        condition, x, y = ops.broadcast_tensors([cast(condition, x._dtype), x, y])
    return Native("where", cast(condition, torch.bool), x, y)


lowers(ops.masked_fill)(lambda x, mask, value: ops.where(cast(mask, torch.bool), cast(value, x._dtype), x))


@lowers(ops.logit)
def logit(x: Var, eps: float | None) -> Any:
    x = ops.clip(x, eps, 1 - eps) if eps else x
    return ops.log(x / (1 - x))


lowers(F.gelu)(lambda x, approximate: Native("gelu", x, approximate=approximate not in (False, "none")))
lowers(F.mish)(lambda x: Native("mish", x, **{"lambda": 20}))
lowers(F.hardshrink)(lambda x, threshold: ops.masked_fill(x, ops.abs(x) < threshold, 0))
lowers(F.thresholded_relu)(lambda x, threshold, value: ops.masked_fill(x, x <= threshold, value))
lowers(torch_style.softmax)(
    lambda input, dim, dtype: F.softmax(input, (1 if input.ndim not in (0, 1, 3) else 0) if dim is None else dim, dtype)
)


@lowers(F.rrelu)
def rrelu(x: Var, lower: float, upper: float, training: bool) -> Any:
    if training:
        return Native("rrelu", x, lower=lower, upper=upper, is_test=False)
    return F.leaky_relu(x, (lower + upper) / 2)


@lowers(F.prelu)
def prelu(x: Var, weight: Var, data_format: str) -> Any:
    if x.ndim < 2:
        raise Refusal("Paddle's op needs two axes or more")
    is_shared = all(known_size(weight, axis) == 1 for axis in range(weight.ndim))
    if data_format[1] == "C" or is_shared:
        return Native("prelu", x, weight, data_format="NCHW", mode="all" if is_shared else "channel")
    return F.relu(x) - F.relu(-x) * weight


@lowers(F.softmax)
def softmax(x: Var, axis: int, dtype: Any, result: Var) -> Any:
    return Native("softmax", cast(x, result._dtype), axis=axis)


@lowers(F.log_softmax)
def log_softmax(x: Var, axis: int, dtype: Any, result: Var, dialect: Dialect) -> Any:
    x = cast(x, result._dtype)
    return x - ops.logsumexp(x, axis, True) if dialect is Dialect.FLUID else Native("log_softmax", x, axis=axis)


@lowers(F.glu)
def glu(x: Var, axis: int) -> Any:
    values, gates = ops.split(x, 2, axis_of(x, axis))
    return values * ops.sigmoid(gates)


@lowers(F.swiglu)
def swiglu(x: Var, y: Var) -> Any:
    gates, values = ops.split(x, 2, -1) if y is None else (x, y)
    return F.silu(gates) * values


@lowers(F.maxout)
def maxout(x: Var, groups: int, axis: int) -> Any:
    axis = axis_of(x, axis)
    return ops.max(ops.unflatten(x, axis, [size_of(x, axis) // groups, groups]), axis + 1)


@lowers(ops.nan_to_num)
def nan_to_num(x: Var, nan: float, posinf: float | None, neginf: float | None) -> Any:
    largest = torch.finfo(x._dtype).max
    out = ops.masked_fill(x, ops.isposinf(x), largest if posinf is None else posinf)
    out = ops.masked_fill(out, ops.isneginf(x), -largest if neginf is None else neginf)
    return ops.masked_fill(out, ops.isnan(x), nan)


@lowers(ops.isclose)
def isclose(x: Var, y: Var, rtol: float, atol: float, equal_nan: bool) -> Any:
    gap = ops.abs(x - y)
    close = (ops.isfinite(gap) & (gap <= ops.abs(y) * rtol + atol)) | (ops.isinf(x) & ops.isinf(y) & (x * y > 0))
    return close | (ops.isnan(x) & ops.isnan(y)) if equal_nan else close


lowers(ops.isposinf)(lambda x: ops.isinf(x) & (x > 0))
lowers(ops.isneginf)(lambda x: ops.isinf(x) & (x < 0))
lowers(ops.hypot)(lambda x, y: ops.sqrt(x * x + y * y))


@lowers(ops.logaddexp)
def logaddexp(x: Var, y: Var, result: Var) -> Any:
    x, y = cast(x, result._dtype), cast(y, result._dtype)
    return ops.maximum(x, y) + ops.log1p(ops.exp(-ops.abs(ops.subtract(x, y))))


lowers(ops.true_divide)(lambda input, other: ops.divide(input, other))
lowers(ops.gammainc)(lambda x, y: 1 - ops.gammaincc(x, y))
lowers(ops.ldexp)(lambda x, y, result: ops.multiply(cast(x, result._dtype), 2 ** cast(y, result._dtype)))
lowers(ops.isreal)(lambda x: ops.imag(x) == 0 if x._dtype.is_complex else ops.ones_like(x, "bool"))
lowers(ops.signbit)(lambda x: (x < 0) | (1 / cast(x, torch.float64) < 0))
lowers(ops.sinc)(lambda x: ops.masked_fill(ops.sin(x * math.pi) / (x * math.pi), x == 0, 1))


@lowers(ops.sgn)
def sgn(x: Var) -> Any:
    if not x._dtype.is_complex:
        return ops.sign(x)
    return ops.as_complex(ops.as_real(x) / ops.unsqueeze(ops.masked_fill(ops.abs(x), ops.abs(x) == 0, 1), -1))


@lowers(ops.frexp)
def frexp(x: Var) -> Any:
    wide = cast(x, torch.float64)
    exponent = ops.masked_fill(ops.floor(ops.log2(ops.abs(wide))) + 1, ~ops.isfinite(wide) | (wide == 0), 0)
    size = ops.abs(wide) / 2**exponent  # The logarithm may round across a power of two.
    exponent = (
        exponent
        + cast(ops.isfinite(size) & (size >= 1), torch.float64)
        - cast((size < 0.5) & (size > 0), torch.float64)
    )
    return cast(wide / 2**exponent, x._dtype), cast(exponent, x._dtype)


@lowers(ops.gcd)
def gcd(x: Var, y: Var) -> Any:
    x, y = ops.broadcast_tensors([ops.abs(x), ops.abs(y)])
    for _ in range(math.ceil(torch.iinfo(x._dtype).bits * 1.45)):  # The most steps that Euclid's algorithm takes.
        is_done = cast(y == 0, x._dtype)
        x, y = y + x * is_done, x % (y + is_done)
    return x


@lowers(ops.lcm)
def lcm(x: Var, y: Var) -> Any:
    divisor = ops.gcd(x, y)
    return ops.abs(ops.multiply(ops.floor_divide(x, divisor + cast(divisor == 0, x._dtype)), y))
