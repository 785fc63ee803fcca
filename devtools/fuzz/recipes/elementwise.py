"""Elementwise ops and Python's operators."""

from collections.abc import Callable

import numpy as np

from devtools.fuzz import (
    ALL,
    COMPLEX,
    DEFAULT,
    FLOATS,
    FULL_FLOATS,
    INDICES,
    INTS,
    Draw,
    DrawnTensor,
    Finding,
    known,
    recipe,
    snippet,
)

BITS = ("bool", *INTS)


def _pair(draw: Draw, dtype: tuple[str, ...] = ALL) -> dict:
    x = draw.tensor(dtype=dtype)
    other = x.dtype if draw.chance(0.9) else dtype
    return {"x": x, "y": draw.tensor(draw.broadcastable(x.shape), other)}


def _methods(stems: str) -> list[str]:
    return [f"paddle.Tensor.__{stem}__" for stem in stems.split()]


@recipe("paddle.pow")
def power(draw: Draw) -> dict:
    pair = _pair(draw)
    # Paddle never returns from raising integers to a negative number.
    low = 0 if pair["x"].dtype in INTS else -2
    return pair if draw.bool() else {**pair, "y": draw.choice([draw.int(low, 4), draw.float(low, 3)])}


@recipe(*[f"paddle.bitwise_{name}" for name in ("and", "or", "xor", "left_shift", "right_shift")])
def bits(draw: Draw) -> dict:
    return {**_pair(draw, BITS), "out": DEFAULT}


@recipe("paddle.bitwise_not")
def some_bits(draw: Draw) -> dict:
    return {"x": draw.tensor(dtype=BITS), "out": DEFAULT}


@recipe(*_methods("and or xor lshift rshift rand ror rxor rlshift rrshift"))
def bit_operands(draw: Draw) -> dict:
    x = draw.tensor(dtype=BITS)
    return {"self": x, "other": draw.tensor(draw.broadcastable(x.shape), x.dtype) if draw.bool() else draw.int(0, 9)}


@recipe("paddle.logit")
def logit(draw: Draw) -> dict:
    return {"x": draw.tensor(low=-0.5, high=1.5), "eps": draw.choice([None, 0.0, 1e-6, draw.float(0, 0.49)])}


@recipe("paddle.gcd", "paddle.lcm")
def integers(draw: Draw) -> dict:
    return _pair(draw, INDICES)


@recipe("paddle.gammainc", "paddle.gammaincc")
def not_negative(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, low=0)
    return {"x": x, "y": draw.like(x, low=0)}


@recipe("paddle.isclose", "paddle.allclose")
def close(draw: Draw) -> dict:
    tolerances = [DEFAULT, 0.0, 1e-7, 0.02]
    return {**nearly_equal(draw), "rtol": draw.choice(tolerances), "atol": draw.choice(tolerances)}


@recipe("paddle.equal_all")
def nearly_equal(draw: Draw) -> dict:
    x = draw.tensor()
    with np.errstate(invalid="ignore"):
        return {"x": x, "y": draw.array(x.values * draw.choice([1, 1, 1 + 1e-6, 1.01]), x.dtype)}


@recipe("paddle.real", "paddle.imag", "paddle.as_real")
def complex_input(draw: Draw) -> dict:
    return {"x": draw.tensor(dtype=COMPLEX)}


@recipe("paddle.view_as_real")
def complex_view(draw: Draw) -> dict:
    return {"input": draw.tensor(dtype=COMPLEX)}


@recipe("paddle.as_complex")
def pairs(draw: Draw) -> dict:
    return {"x": draw.tensor([*draw.shape((0, 3)), 2], FULL_FLOATS)}


@recipe("paddle.view_as_complex")
def pairs_view(draw: Draw) -> dict:
    return {"input": pairs(draw)["x"]}


@recipe("paddle.clip")
def clip(draw: Draw) -> dict:
    bounds = sorted(draw.choice([draw.int(), draw.float()]) for _ in range(2))
    forms = [draw.choice([bound, bound, bound, None, draw.array([bound])]) for bound in bounds]
    return {"x": draw.tensor(), "min": forms[0], "max": forms[1]}


@recipe("paddle.scale")
def scale(draw: Draw) -> dict:
    factor = draw.float() if draw.chance(0.8) else draw.tensor([1], "float32")
    return {"x": draw.tensor(), "scale": factor, "act": draw.choice([None] * 6 + ["tanh"])}


@snippet("increment", "paddle.increment(x, value)")
def increment(draw: Draw) -> dict:
    return {"x": draw.tensor([1] * draw.int(0, 2)), "value": draw.float()}


@recipe("paddle.lerp")
def lerp(draw: Draw) -> dict:
    pair = _pair(draw, FULL_FLOATS)
    x = pair["x"]
    return {**pair, "weight": draw.float() if draw.bool() else draw.tensor(draw.broadcastable(x.shape), x.dtype)}


def _says(words: str) -> Callable[[Finding], bool]:
    return lambda found: words in found.paddle


def _has_complex(found: Finding) -> bool:
    return any("complex" in kind for kind in found.dtypes) or any(type(v) is complex for v in found.args.values())


def _holds(*kinds: str) -> Callable[[Finding], bool]:
    return lambda found: bool(set(kinds) & set(found.dtypes))


def _divides_evenly(x: DrawnTensor, y: DrawnTensor) -> bool:
    with np.errstate(all="ignore"):
        quotient = x.values / y.values
        return bool(np.isclose(quotient, quotient.round()).any())


def _mixes_with_0d(found: Finding) -> bool:
    return len(found.dtypes) == 2 and any(tensor.ndim == 0 for tensor in found.tensors)


def _takes_number(found: Finding) -> bool:
    return len(found.tensors) == 1


_ARITHMETIC = "__r?(add|sub|mul|truediv|div|floordiv|mod|pow)__"
_OPERATORS = f"{_ARITHMETIC}|__(eq|ne|lt|le|gt|ge)__"
_BINARY_TWINS = "(add|sub|subtract|mul|multiply|div|divide|floor_divide|remainder|mod|floor_mod|copysign|hypot)_"
_STRICT_WITH_0D = "(gcd|lcm|pow)_|atan2|fmax|fmin|maximum|minimum|nextafter|logaddexp|logical_(and|or|xor)"
_TO_BOOL = "(equal|not_equal|less|less_than|less_equal|greater_than|greater_equal|logical_(and|or|xor|not))_"

# We accept more.
_REFUSALS = ("accepts", "exception")
known(_OPERATORS, "Paddle 2 took the dtype of the left side", kind=_REFUSALS, when=_says("Type promotion"))
known("__r?matmul__", "integers are converted to complex", kind=_REFUSALS, when=_says("Unavailable"))
known("__r?(and|or|xor|lshift|rshift)__", "any integer is an operand", kind="accepts", when=_says("must be Tensor"))
known("__r?(and|or|xor|lshift|rshift)__", "a float has no kernel", kind="exception")
known("(equal|floor_divide|remainder|mod|floor_mod|pow)_", "the twin takes what the op takes", kind=_REFUSALS,
      when=lambda found: found.paddle.startswith(("AttributeError", "TypeError: y must be scalar")))  # fmt: skip
known("(frac|frexp|sinc|multigammaln|nan_to_num)_?", "a dtype that Paddle lacks is computed", kind="accepts")
known(f"{_BINARY_TWINS}|{_TO_BOOL}|{_STRICT_WITH_0D}", "a 0-D operand promotes, as in `add`",
      kind=_REFUSALS, when=lambda found: "Type promotion" in found.paddle and _mixes_with_0d(found))  # fmt: skip
known("(add|sub|subtract)_?", "a floating alpha promotes integers", kind="accepts", when=lambda f: "alpha" in f.args)
known("scale", "an activation of integers is computed", kind="accepts", when=_says("NotFound"))
known("(view_)?as_complex", "pairs that are not side by side are copied", kind="accepts", when=_says("stride"))
known("isclose|allclose", "a tolerance may be any number", kind="accepts", when=_says("tol) type"))
known(f"{_TO_BOOL}|(exp|expm1|log|log2|log10|log1p|ldexp|abs|div|divide)_", "Paddle cannot change a view's dtype",
      kind="accepts", when=_says("The type of data"))  # fmt: skip

# Both refuse, or we refuse what makes no sense.
known("(copysign|floor_divide|nan_to_num|polar|nextafter|gcd|lcm)_?", "another fault is found first", kind="exception")
known(f"{_BINARY_TWINS}|{_TO_BOOL}", "another fault is found first", kind="exception", when=_says("broadcast output"))
known("(add|sub|subtract)_?", "alpha does not make mixed kinds valid", kind=("raises", "exception"),
      when=lambda found: "alpha" in found.args and "Type promotion" in found.ours)  # fmt: skip
known("__r?matmul__", "Paddle takes a number for a vector of one element", kind="raises", when=_takes_number)
known("(gcd|lcm)_?", "floats have no divisors", kind="raises", when=_holds(*FLOATS, *COMPLEX))
known("clip_|clamp_", "Paddle takes the first element of a bound", kind="raises", when=lambda f: len(f.tensors) > 1)
known(r"bitwise_\w+|__r?(and|or|xor|lshift|rshift)__", "dtypes are checked when empty too", when=lambda f: f.empty)
known(f"{_TO_BOOL}|floor_divide_", "no twin overwrites a trainable leaf", when=lambda f: "Leaf Var" in f.ours)

# Paddle's bugs.
known(_OPERATORS, "a 0-D tensor and a complex or bool number give shape [1]", kind="shape", when=_takes_number)
known("lerp_", "0-D tensors and a number give shape [1]", kind="shape")
known(_OPERATORS, "Paddle truncates np.float32", when=lambda found: "np.float32" in found.call)
known("__r?pow__|(pow|acosh)_?", "Paddle's complex gradient is wrong", kind="gradient", when=_has_complex)
known("(digamma|polygamma)_?", "below zero, digits cancel on both sides, and torch's slope at a pole is finite",
      kind=("value", "gradient"), when=lambda found: (found.tensors[0].values < 0).any())  # fmt: skip
known("pow_?", "Paddle truncates the exponent of integers", kind="dtype", when=_takes_number)
known("deg2rad|rad2deg", "Paddle truncates the factor", kind="dtype", when=_holds("bool", "uint8", "int8", "int16"))
known("scale_", "Paddle ignores act", when=lambda found: bool(found.args.get("act")))
known("sinc_", "Paddle returns a copy", kind="identity")
known("floor_divide_|div_|divide_", "Paddle passes a gradient of one through a rounded quotient", kind="gradient",
      when=lambda found: "floor" in found.op or bool(found.args.get("rounding_mode")))  # fmt: skip
known("__r?mod__|(remainder|mod|floor_mod)_?", "Paddle's gradient rounds the quotient otherwise than its value does",
      kind="gradient", when=lambda found: len(found.tensors) == 2 and _divides_evenly(*found.tensors))  # fmt: skip
known(f"{_ARITHMETIC}|(neg|negative|scale)_?|__neg__", "Paddle's complex infinities turn to nan", kind="value",
      when=lambda found: found.nonfinite and _has_complex(found))  # fmt: skip
known("(hypot|lerp|logaddexp)_?", "Paddle's formula turns infinities to nan", kind="value", when=lambda f: f.nonfinite)

known(
    "clip_|clamp_", "a missing bound overflows int64", when=lambda f: "int64" in f.dtypes and f.args.get("max") is None
)
known("__r?pow__|pow", "int64 overflows differently", kind="value", when=_says("-9223372036854775808"))
known("__r?truediv__|(div|divide|true_divide)_?", "bools divide into bools", kind="dtype", when=_says("bool["))
known("__r?truediv__|(div|divide|true_divide)_?", "bools divide as integers", kind="accepts", when=_says("by zero"))
known("__r?truediv__", "a complex number over zero is nan", kind="value", when=lambda f: "nan+nanj" in f.paddle)
known("isclose|allclose", "everything is close to infinity", kind="value", when=lambda found: found.nonfinite)
known("isclose|allclose", "a tolerance cannot be negative", kind="raises", when=lambda found: "tol=-" in found.ours)
known("sub|subtract|add", "alpha turns bools into float32", kind="dtype", when=_holds("bool"))
known(f"{_BINARY_TWINS}|__rfloordiv__", "a wider 0-D operand widens the result, as in no other form", kind="dtype",
      when=_mixes_with_0d)  # fmt: skip

# No gradient on either side, but told differently.
known("div|divide|gammaincc?|lerp|__r?matmul__", "stop_gradient differs where no gradient flows", kind="stop_gradient")
known("gammaincc?_", "the overwritten shape parameter gets zeros, not None", kind="gradient", when=_says("list(None"))
