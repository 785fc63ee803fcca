"""Elementwise functions: values against NumPy, and the corners where Paddle is not torch."""

import math

import numpy as np
import pytest

import paddle

T = paddle.to_tensor
nan, inf = math.nan, math.inf
lgamma = np.vectorize(math.lgamma)


def check(tensor, values, dtype=None):
    assert list(tensor.shape) == list(np.shape(values))
    np.testing.assert_allclose(tensor.numpy(), values, rtol=1e-6, atol=1e-9)
    assert dtype is None or tensor.dtype == getattr(paddle, dtype)


def gradients(function, *values):
    leaves = [T(value, stop_gradient=False) for value in values]
    function(*leaves).backward()
    return [None if leaf.grad is None else leaf.grad.tolist() for leaf in leaves]


UNARY = {
    "abs": np.abs, "neg": np.negative, "sin": np.sin, "cos": np.cos, "tan": np.tan, "asin": np.arcsin,
    "acos": np.arccos, "atan": np.arctan, "sinh": np.sinh, "cosh": np.cosh, "tanh": np.tanh, "asinh": np.arcsinh,
    "atanh": np.arctanh, "exp": np.exp, "expm1": np.expm1, "log": np.log, "log2": np.log2, "log10": np.log10,
    "log1p": np.log1p, "sqrt": np.sqrt, "rsqrt": lambda x: x**-0.5, "square": np.square, "reciprocal": np.reciprocal,
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)), "logit": lambda x: np.log(x / (1 - x)), "erf": np.vectorize(math.erf),
    "lgamma": lgamma, "gammaln": lgamma, "i0": np.i0, "i0e": lambda x: np.i0(x) * np.exp(-x), "sinc": np.sinc,
    "deg2rad": np.deg2rad, "rad2deg": np.rad2deg, "ceil": np.ceil, "floor": np.floor, "round": np.round,
    "trunc": np.trunc, "frac": lambda x: x - np.trunc(x), "sign": np.sign,
    "stanh": lambda x: 1.7159 * np.tanh(0.67 * x),
}  # fmt: skip
BINARY = {
    "add": np.add, "subtract": np.subtract, "multiply": np.multiply, "divide": np.divide, "remainder": np.mod,
    "pow": np.power, "maximum": np.maximum, "minimum": np.minimum, "fmax": np.fmax, "fmin": np.fmin,
    "atan2": np.arctan2, "hypot": np.hypot, "copysign": np.copysign, "logaddexp": np.logaddexp,
    "ldexp": lambda x, y: x * 2**y,
}  # fmt: skip
STEP = 1e-6


@pytest.mark.parametrize("name", UNARY)
def test_unary_value_and_gradient(name):
    x, formula = np.random.uniform(0.1, 0.9, (2, 3)), UNARY[name]
    check(getattr(paddle, name)(T(x)), formula(x), "float64")
    slope = (formula(x + STEP) - formula(x - STEP)) / (2 * STEP)
    np.testing.assert_allclose(gradients(lambda leaf: getattr(leaf, name)(), x)[0], slope, rtol=1e-5, atol=1e-8)


@pytest.mark.parametrize("name", [name for name in UNARY if hasattr(paddle.Tensor, f"{name}_") and name != "sinc"])
def test_twin_overwrites_with_the_same_value_and_gradient(name):
    x = np.random.uniform(0.1, 0.9, (2, 3))
    target = T(x)
    assert getattr(target, f"{name}_")() is target
    check(target, UNARY[name](x))
    in_place = gradients(lambda leaf: getattr(leaf.clone(), f"{name}_")(), x)
    np.testing.assert_allclose(in_place, gradients(getattr(paddle, name), x))


@pytest.mark.parametrize("name", BINARY)
def test_binary_value_and_gradients_broadcast(name):
    x, y, formula = np.random.uniform(0.5, 2, (2, 3)), np.random.uniform(-2, 2, 3), BINARY[name]
    check(getattr(paddle, name)(T(x), T(y)), formula(x, y), "float64")
    by_x, by_y = gradients(getattr(paddle, name), x, y)
    np.testing.assert_allclose(by_x, (formula(x + STEP, y) - formula(x - STEP, y)) / (2 * STEP), rtol=1e-5, atol=1e-8)
    slope = (formula(x, y + STEP) - formula(x, y - STEP)) / (2 * STEP)
    np.testing.assert_allclose(by_y, slope.sum(0), rtol=1e-5, atol=1e-8)


@pytest.mark.parametrize("shape", [[], [0], [2, 0]])
def test_0d_and_empty_tensors_keep_their_shape(shape):
    x = paddle.ones(shape)
    for result in (x.exp(), x.sign(), x.clip(0, 2), x.scale(2, 1), x + x, x.maximum(x), x > 0, x.isnan()):
        assert list(result.shape) == shape


def test_integers_give_floats_in_some_functions():
    x = T([1, 4], "int32")
    check(paddle.sqrt(x), [1, 2], "float32")
    check(paddle.divide(x, x + 1), [0.5, 0.8], "float32")
    check(paddle.atan2(x, x), [math.pi / 4] * 2, "float64")
    check(paddle.ldexp(x, x), [2, 64], "float32")
    check(paddle.pow(x, 2.0), [1, 16], "int32")
    check(paddle.frac(x), [0, 0], "int32")
    check(paddle.copysign(x, -1), [-1, -4], "int32")


def test_rounded_division():
    x, y = T([7, -7]), T([2, 2])
    check(paddle.divide(x, y, rounding_mode="trunc"), [3, -3], "int64")
    check(paddle.div(x, y, rounding_mode="floor"), [3, -4], "int64")
    check(paddle.floor_divide(x, y), [3, -4], "int64")
    check(paddle.mod(x, -y), [-1, -1], "int64")
    with pytest.raises(ValueError, match="rounding_mode"):
        paddle.divide(x, y, rounding_mode="up")


def test_torch_spellings_and_out():
    x, out = T([1.0, 2.0]), paddle.zeros([2])
    paddle.sub(input=x, other=x, alpha=3, out=out)
    check(out, [-2, -4])
    check(paddle.pow(x, exponent=2), [1, 4])
    check(x.clamp(max=1.5), [1, 1.5])


def test_functions_refuse_numbers_and_mixed_dtypes():
    with pytest.raises(ValueError, match="must be Tensor"):
        paddle.add(T([1.0]), 1)
    with pytest.raises(TypeError, match="Type promotion"):
        paddle.add(T([1]), T([1.5]))
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.bitwise_and(T([1]), T([1], "int32"))


def test_gradients_at_ties_and_kinks():
    assert gradients(paddle.maximum, [1.0], [1.0]) == [[0.5], [0.5]]
    assert gradients(paddle.fmax, [1.0, nan], [1.0, 2.0]) == [[1, 0], [0, 1]]
    assert gradients(lambda x: x.clip(0, 1), [0.0, 1.0, 2.0]) == [[1, 1, 0]]
    assert gradients(paddle.heaviside, [0.0, 1.0], [0.5, 2.0]) == [[0, 0], [1, 0]]
    assert gradients(paddle.abs, [0.0]) == [[0]]
    assert gradients(paddle.i0e, [0.0])[0] == pytest.approx([-1])
    assert T([np.nan]).frexp()[1].isnan()
    assert gradients(lambda x: x.frexp()[0], [0.0, 8.0]) == [[0, 1 / 16]]
    assert gradients(paddle.sign, [1 + 1j]) == [[0]]


def test_weights_bounds_and_factors_get_no_gradient():
    assert gradients(paddle.lerp, [1.0], [3.0], [0.25]) == [[0.75], [0.25], None]
    assert gradients(paddle.clip, [1.0, 5.0], [0.0], [2.0]) == [[1, 0], None, None]
    assert gradients(paddle.scale, [1.0], [3.0]) == [[3], None]


def test_what_paddle_does_not_save_may_be_overwritten():
    assert gradients(lambda x: x.tan().add_(T([1.0])), [0.0]) == [[1]]
    assert gradients(lambda x, y: x.pow(y).add_(T([1.0])), [1.0], [3.0]) == [[3], [0]]

    def overwrite_input(x):
        given = x.clone()
        result = given.erfinv()
        given.add_(T([1.0]))
        return result

    np.testing.assert_allclose(gradients(overwrite_input, [0.0]), [[math.sqrt(math.pi) / 2]], rtol=1e-6)


def test_values_that_are_not_finite():
    largest = np.finfo("float32").max
    check(paddle.sign(T([nan, -inf])), [nan, -1])
    check(paddle.sinc(T([0.0, inf, nan])), [1, 1, 1])
    check(paddle.erfinv(T([2.0, -2.0])), [inf, -inf])
    check(paddle.polygamma(T([-1.0, 1.0]), 1), [inf, math.pi**2 / 6])
    check(paddle.clip(T([inf, -inf, nan]), min=0), [largest, 0, nan])
    check(paddle.nan_to_num(T([nan, inf, -inf]), neginf=-1.0), [0, largest, -1])
    check(paddle.nan_to_num(T([nan]), nan=inf, posinf=3.0), [3])
    x = T([nan, inf, -inf, 1.0])
    tests = (paddle.isnan, paddle.isposinf, paddle.isneginf, paddle.isfinite)
    assert [test(x).tolist() for test in tests] == np.eye(4, dtype=bool).tolist()


def test_round_goes_to_even():
    check(paddle.round(T([0.5, 1.5, 2.5, -1.5])), [0, 2, 2, -2])
    check(paddle.round(T([1.234], "float64"), decimals=2), [1.23])
    check(paddle.round(T([15]), -1), [15], "int64")


def test_clip():
    x = T([0, 1, 5])
    check(x.clip(0.5, 2.5), [0.5, 1, 2.5], "float32")
    check(x.clip(T(1), np.int64(2)), [1, 1, 2], "int64")
    check(x.clip_(0.5, 2.5), [0, 1, 2], "int64")
    with pytest.raises(ValueError, match="max should be greater than or equal to min"):
        x.clip(2, 1)


def test_scale():
    check(paddle.scale(T([1.0, -2.0]), 2, 1), [3, -3])
    check(paddle.scale(T([1.0, -2.0]), T([2.0]), 1, bias_after_scale=False), [4, -2])
    check(paddle.scale(T([1.0, -2.0]), 2, act="relu"), [2, 0])
    check(paddle.scale(T([1, -2]), 2.9, 1.9), [3, -3], "int64")


def test_increment_writes_into_a_leaf():
    x = T([1.0], stop_gradient=False)
    assert paddle.increment(x, 2.5) is x
    check(x, [3.5])
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.increment(T([1.0, 2.0]))


def test_add_n():
    x = T([1.0, 2.0])
    check(paddle.add_n([x, x, x]), [3, 6])
    check(x, [1, 2])
    assert paddle.add_n(x).data_ptr() != x.data_ptr()
    with pytest.raises(ValueError, match="same shape"):
        paddle.add_n([x, T([1.0])])


def test_gamma_family():
    y = np.array([0.0, 0.5, 3.0])
    check(paddle.gammaincc(T(np.ones(3)), T(y)), np.exp(-y))
    check(paddle.gammainc(T(np.ones(3)), T(y)), 1 - np.exp(-y))
    assert gradients(lambda y: paddle.gammainc(T([1.0, 2.0]), y), [0.0, 0.0]) == [[1, 0]]
    assert gradients(lambda y: paddle.gammaincc(T([1.0]), y), [0.0]) == [[-1]]
    check(paddle.multigammaln(T(y + 1), 2), math.log(math.pi) / 2 + lgamma(y + 1) + lgamma(y + 0.5))
    check(paddle.digamma(T([1.0])), [-np.euler_gamma])
    with pytest.raises(ValueError):
        paddle.gammainc(T([-1.0]), T([1.0]))


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_integer_ops_agree_with_numpy(dtype):
    x, y = np.random.randint(-50, 50, (2, 40)).astype(dtype)
    for name in ("gcd", "lcm", "bitwise_and", "bitwise_or", "bitwise_xor"):
        check(getattr(paddle, name)(T(x), T(y)), getattr(np, name)(x, y), dtype)
    for name in ("logical_and", "logical_or", "logical_xor", "equal", "not_equal", "less", "greater_equal"):
        assert getattr(paddle, name)(T(x % 3), T(y % 3)).tolist() == getattr(np, name)(x % 3, y % 3).tolist()


def test_shifts():
    x, y = T([-8, -8, -8, -8], "int8"), T([0, 1, 9, -1], "int8")
    check(paddle.bitwise_right_shift(x, y), [-8, -4, -1, -1], "int8")
    check(paddle.bitwise_right_shift(x, y, is_arithmetic=False), [-8, 124, 0, 0], "int8")
    check(paddle.bitwise_left_shift(x, y), [-8, -16, 0, 0], "int8")


def test_comparisons_of_whole_tensors():
    x = T([1.0, 2.0])
    assert paddle.allclose(x, x + 1e-6).shape == []
    assert paddle.allclose(x, x + 1e-6) and not paddle.equal_all(x, x + 1e-6)
    assert not paddle.equal_all(x, x[:1])
    assert paddle.isclose(T([nan, 1.0]), T([nan, 1.1]), equal_nan=True).tolist() == [True, False]
    with pytest.raises(RuntimeError, match="PreconditionNotMet"):
        paddle.isclose(x, x[:1])


def test_comparison_in_place_turns_the_tensor_into_bools():
    x = T([1.0, 2.0])
    x.less_than_(T([2.0, 2.0]))
    assert (x.tolist(), x.dtype) == ([True, False], paddle.bool)


def test_complex_numbers():
    z = paddle.complex(T([3.0, 0.0]), T([4.0, -1.0]))
    check(z.abs(), [5, 1], "float32")
    check(z.conj(), [3 - 4j, 1j])
    np.testing.assert_allclose(paddle.polar(z.abs(), z.angle()).numpy(), z.numpy(), atol=1e-6)
    check(paddle.as_complex(paddle.as_real(z)), z.numpy(), "complex64")
    assert (z < T([3 + 5j, -1 + 0j])).tolist() == [True, False]
    z.real().add_(T([1.0, 1.0]))
    check(z, [4 + 4j, 1 - 1j])


def test_special():
    x = T([[0.0, 0.0]])
    check(paddle.special.expm1(x), [[0, 0]])
    check(paddle.special.softmax(x, 1), [[0.5, 0.5]])
    check(paddle.special.logsumexp(x, 1), [math.log(2)])


@pytest.mark.known_difference("Paddle's results here are plainly wrong")
def test_paddles_bugs_are_not_reproduced():
    check(paddle.pow(T([4, 9]), 0.5), [2, 3], "float32")
    check(paddle.pow(T([2, 1, -1]), -1), [0, 1, -1], "int64")
    check(T([-1.0, 1.0]).scale_(2, act="relu"), [0, 2])
    check(T([-1, 1]).clip_(min=0), [0, 1])
    assert not paddle.isclose(T([1.0]), T([inf]))
    bits = T([0, 0])
    paddle.bitwise_xor(T([1, 3]), T([1, 1]), bits)
    check(bits, [0, 2])


@pytest.mark.era("2.6")
def test_paddle_2_rules():
    check(paddle.round(T([0.5, 2.5, -0.5, 1.2])), [1, 3, -1, 1])
    check(paddle.clip(T([7, -7]), 0.5, 2.5), [2, 0], "int64")
    assert gradients(lambda x: x.clip(0, 1), [0.0, 0.5, 1.0]) == [[0, 1, 0]]
    assert gradients(paddle.maximum, [1.0], [1.0]) == gradients(paddle.minimum, [1.0], [1.0]) == [[0], [1]]
    assert (T([False]) + 1).dtype == paddle.bool
    assert (T([1e-9]) == T([0.0])).item() and not (T([1e-9]) != T([0.0])).item()
