"""Python's operators on tensors, numbers and arrays."""

import operator

import numpy as np
import pytest

import paddle

T = paddle.to_tensor
ARITHMETIC = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow"]
COMPARISONS = ["eq", "ne", "lt", "le", "gt", "ge"]


def described(tensor):
    return tensor.tolist(), str(tensor.dtype).removeprefix("paddle.")


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32", "int64"])
@pytest.mark.parametrize("name", ARITHMETIC + COMPARISONS)
def test_agrees_with_numpy_on_either_side(name, dtype):
    apply = getattr(operator, name)
    x, y = np.random.randint(1, 6, (2, 3, 4)).astype(dtype)
    pairs = [(T(x), T(y[0]), x, y[0]), (T(x), y, x, y), (T(x), np.int64(2), x, 2)]
    for number in (3, 2.5):
        pairs += [(T(x), number, x, number), (number, T(x), number, x)]
    for left, right, plain_left, plain_right in pairs:
        np.testing.assert_allclose(apply(left, right).numpy(), apply(plain_left, plain_right), rtol=1e-6)


def test_a_number_only_widens_another_kind():
    assert described(T([1], "int32") + 1) == ([2], "int32")
    assert described(T([1], "int32") * 0.5) == ([0.5], "float32")
    assert described(T([True]) + 1) == ([2], "int64")
    assert described(T([1.0], "float16") * 2.5) == ([2.5], "float16")
    assert described(T([1.0], "float64") + 1j) == ([1 + 1j], "complex128")
    assert described(T([1], "uint8") - 2) == ([255], "uint8")
    assert described(-2 / T([4], "uint8")) == ([-0.5], "float32")
    assert described(T([2**53 + 1]) + 1) == ([2**53 + 2], "int64")


def test_one_number_serves_each_dtype_at_its_own_precision():
    assert (T([1.0]) * 0.1).item() == float(np.float32(0.1))
    assert (T([1.0], "float64") * 0.1).item() == 0.1
    assert (T([0.1]) == 0.1).item()
    assert [(T([1.0]) / zero).item() for zero in (0.0, -0.0)] == [np.inf, -np.inf]


def test_many_different_numbers():
    x = T([1.0])
    assert [(x * number).item() for number in range(600)] == list(range(600))


def test_gradients_with_numbers():
    x = T([2.0], stop_gradient=False)
    (3 - x + 8 / x + x * 5 + x**2).backward()
    assert x.grad.tolist() == [-1 - 2 + 5 + 4]
    assert (x > 1).stop_gradient and (x // 1).stop_gradient


def test_augmented_assignment_makes_a_new_tensor():
    x = y = T([1.0])
    y += 1
    assert (x.item(), y.item()) == (1, 2)


def test_bits():
    x, mask = T([6, -6]), T([True, False])
    assert [each.tolist() for each in (3 & x, x | x, ~x, x << 1, x >> 1)] == [
        [2, 2],
        [6, -6],
        [-7, 5],
        [12, -12],
        [3, -3],
    ]
    assert described(~mask ^ mask) == ([True, True], "bool")
    assert described(2 & mask) == ([True, False], "bool")


def test_signs():
    x = T([-1.5])
    assert +x is x
    assert ((-x).item(), abs(x).item()) == (1.5, 1.5)
    with pytest.raises(TypeError):
        operator.pos(T([True]))


def test_other_operands():
    x = T([1.0, 2.0])
    assert operator.eq(x, None) is False and operator.ne(x, None) is True
    for other in (None, [1.0, 2.0]):
        with pytest.raises(TypeError, match="InvalidType"):
            x + other
    with pytest.raises(ValueError, match="InvalidArgument"):
        x + T([1.0, 2.0, 3.0])


@pytest.mark.old_code
def test_mixed_kinds_take_the_left_dtype_and_warn_if_that_can_lose_data():
    assert described(T([1.5]) + T([1])) == ([2.5], "float32")
    with pytest.warns(UserWarning, match="lose data"):
        assert described(T([1]) + T([1.5])) == ([2], "int64")


@pytest.mark.era("3.3")
def test_mixed_kinds_are_refused():
    with pytest.raises(TypeError, match="Type promotion"):
        T([1.5]) + T([1])


@pytest.mark.parametrize("value", [-2, -0.5, 0, float("nan"), 0.5, 3, True, False])
def test_a_tensor_is_true_only_above_zero(value):
    assert bool(T(value)) is bool(T([value])) is (value > 0)


def test_a_tensor_repeats_a_sequence():
    assert ([7] * T(2), T([3]) * "a") == ([7, 7], "aaa")


def test_numpy_falls_back_on_the_array():
    assert np.iterable(T(1.0))
    np.testing.assert_array_equal(np.transpose(T([[1, 2]])), [[1], [2]])


@pytest.mark.old_code
def test_a_tuple_of_one_tensor_stands_for_it():
    x = T([[1.0, 2.0]])
    assert paddle.matmul((x,), x.T).tolist() == [[5]]
    with pytest.raises(ValueError, match="tuple"):
        paddle.tanh((x, x))


@pytest.mark.parametrize("dtype", ["int32", "int64"])
@pytest.mark.parametrize("code", ["x + 3", "3 - x", "x * -7", "x - x[::-1]", "x * x", "x == 2", "x < 0", "x >= x[0]"])
def test_integer_operators_keep_their_dtype(code, dtype):
    x = np.array([2, -5, 2**30 + 1, 0], dtype)
    found, expected = eval(code, {"x": paddle.to_tensor(x)}).numpy(), eval(code, {"x": x})
    np.testing.assert_array_equal(found, expected)
    assert found.dtype == expected.dtype
