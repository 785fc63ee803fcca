"""OpTest passes a right expectation and fails a wrong one."""

import numpy as np
import pytest

import paddle
from paddle_compat.testing import environment, gradients, op_test, testsuite

X = np.random.RandomState(0).uniform(0.5, 2, (3, 4))


def case(op_type, inputs, outputs, attrs=None, **others):
    test = op_test.OpTest()
    vars(test).update(op_type=op_type, inputs=inputs, outputs=outputs, attrs=attrs, **others)
    return test


def filled(expected):
    return case("fill_constant", {}, {"Out": expected}, {"shape": [2, 3], "value": 3.8})


def test_check_output_passes_the_right_values():
    filled(np.full((2, 3), 3.8)).check_output()


@pytest.mark.parametrize("wrong", [np.full((2, 3), 3.801), np.full((3, 2), 3.8), np.array(3.8)])
def test_check_output_fails_wrong_values_and_shapes(wrong):
    with pytest.raises(AssertionError):
        filled(wrong).check_output()


def test_check_output_fails_a_result_that_the_op_lacks():
    with pytest.raises(AssertionError, match="no result Other"):
        case("fill_constant", {}, {"Out": np.zeros(1), "Other": np.zeros(1)}, {"shape": [1]}).check_output()


def test_an_unknown_op_type_or_attribute_is_refused():
    with pytest.raises(NotImplementedError, match="no_such_op"):
        case("no_such_op", {}, {"Out": X}).check_output()
    with pytest.raises(NotImplementedError, match="fuse_activation"):
        case("softplus", {"X": X}, {"Out": X}, {"fuse_activation": "relu"}).check_output()


def test_an_op_can_run_through_its_python_api():
    test = case("untabled", {"X": X}, {"Out": X.sum(1, keepdims=True)}, {"dim": [1], "keep_dim": True})
    test.python_api = paddle.sum
    test.check_output(check_pir=True)
    test.check_grad(["X"], "Out", check_pir=True)


def test_check_grad_fails_a_wrong_gradient():
    test = case("untabled", {"X": X}, {"Out": X * X}, python_api=lambda x: x * x.detach())
    test.check_output()
    with pytest.raises(AssertionError, match="gradient of X"):
        test.check_grad(["X"], "Out")


def test_check_grad_compares_with_given_gradients():
    test = case("untabled", {"X": X}, {"Out": X * X}, python_api=lambda x: x * x)
    test.check_grad(["X"], "Out", user_defined_grads=[2 * X / X.size])
    test.check_grad(["X"], "Out", user_defined_grads=[2 * X * X], user_defined_grad_outputs=[X])
    with pytest.raises(AssertionError):
        test.check_grad(["X"], "Out", user_defined_grads=[2.1 * X / X.size])


def test_bfloat16_bits():
    assert environment.convert_float_to_uint16([1.0, -2.5]).tolist() == [0x3F80, 0xC020]
    assert environment.convert_uint16_to_float([0x3F80, 0xC020]).tolist() == [1.0, -2.5]


def cube_with_wrong_curvature(x):
    """Its value and slope are those of a cube."""
    fixed = x.detach()
    return fixed**3 + 3 * fixed**2 * (x - fixed)


@pytest.mark.parametrize(("function", "is_right"), [(lambda x: x**3, True), (cube_with_wrong_curvature, False)])
def test_higher_derivatives_are_checked(function, is_right):
    found = gradients.double_grad_check_for_dygraph(lambda xs: function(xs[0]), None, None, X, raise_exception=False)
    with environment.static_guard(), environment.prog_scope():
        x = paddle.static.data("x", X.shape, "float64")
        assert gradients.grad_check([x], function(x), X)
        assert gradients.double_grad_check([x], function(x), X, raise_exception=False) == found == is_right


def test_sequences_go_in_and_their_lengths_are_checked():
    def reversed_rows(lengths):
        return case("sequence_reverse", {"X": (X, [[1, 2]])}, {"Y": (X[[0, 2, 1]], lengths)})

    reversed_rows([[1, 2]]).check_output()
    reversed_rows([[1, 2]]).check_grad(["X"], "Y")
    with pytest.raises(AssertionError, match="LoD"):
        reversed_rows([[2, 1]]).check_output()


def test_each_result_in_a_list_is_checked():
    def halves(second):
        return case("split", {"X": X}, {"Out": [("a", X[:, :2]), ("b", second)]}, {"axis": 1, "num": 2})

    halves(X[:, 2:]).check_output()
    halves(X[:, 2:]).check_grad(["X"], ["a", "b"])
    with pytest.raises(AssertionError, match="b of split"):
        halves(X[:, :2]).check_output()


def test_python_api_is_checked_beside_the_op_type():
    test = case("scale", {"X": X}, {"Out": 2 * X + 1}, {"scale": 2.0, "bias": 1.0}, python_api=paddle.scale)
    test.check_output(check_pir=True)
    test.python_api = lambda x, factor, bias: x * factor - bias
    test.check_output(check_dygraph=False)
    with pytest.raises(AssertionError, match="python_api"):
        test.check_output()


@pytest.mark.parametrize(("dtype", "error"), [("float64", 1e-6), ("float32", 0.02)])
def test_one_slightly_wrong_element_of_a_large_gradient_fails(dtype, error):
    x = np.random.RandomState(1).uniform(1, 2, 200).astype(dtype)
    off = paddle.to_tensor(error * (np.arange(200) == 77), dtype)
    test = case("untabled", {"X": x}, {"Out": x}, python_api=lambda x: x + off * (x - x.detach()))
    with pytest.raises(AssertionError, match=r"at \[77\]"):
        test.check_grad(["X"], "Out")


def test_an_op_on_a_scope_gives_a_numeric_gradient():
    scope, inputs = paddle.static.Scope(), {"X": X}
    op = testsuite.create_op(scope, "square", inputs, {"Out": X}, {})
    found = testsuite.get_numeric_gradient(paddle.CPUPlace(), scope, op, inputs, "X", ["Out"])
    np.testing.assert_allclose(found, 2 * X / X.size)


def test_check_out_dtype_fails_a_function_that_changes_it():
    environment.check_out_dtype(paddle.abs, [([2, 3],)], ["float32", "int64"])
    with pytest.raises(ValueError, match="gives int64 for float32"):
        environment.check_out_dtype(paddle.argmax, [([2, 3],)], ["float32"])


def test_a_tensor_of_tolerances_overrides_the_default_of_matrix_rank():
    inputs = {"X": np.diag([1.0, 2, 3]), "TolTensor": np.array([0.5, 2.5])}
    case("matrix_rank", inputs, {"Out": np.array([3, 1])}, {"use_default_tol": True}).check_output()


def test_a_mean_of_messages_counts_them():
    inputs = {"X": np.array([[1.0], [2], [4]]), "Src_index": np.array([0, 1, 2]), "Dst_index": np.array([2, 0, 0])}
    outputs = {"Out": np.array([[3.0], [0], [1]]), "Dst_count": np.array([2, 0, 1])}
    case("graph_send_recv", inputs, outputs, {"reduce_op": "MEAN"}).check_output()


def test_the_gates_of_gru_saturate_at_13():
    inputs = {"Input": (np.array([[30.0, 0, 1]]), [[1]]), "Weight": np.zeros((1, 3))}
    [hidden] = case("gru", inputs, {"Hidden": X}).calc_output(paddle.CPUPlace())
    np.testing.assert_allclose(np.array(hidden), [[np.tanh(1) / (1 + np.exp(-13))]], rtol=1e-12)


def test_pooling_that_is_both_global_and_adaptive_keeps_each_pixel():
    outputs = {"Out": X[None, None], "Mask": np.arange(12).reshape(1, 1, 3, 4)}
    attributes = {"ksize": [2, 2], "global_pooling": True, "adaptive": True}
    case("max_pool2d_with_index", {"X": X[None, None]}, outputs, attributes).check_output()


def test_roi_pool_says_where_its_values_lie():
    inputs = {"X": X[None, None], "ROIs": (np.array([[1.0, 0, 3, 2], [9, 9, 9, 9]]), [[2]])}
    largest = X[:, 1:].max()
    outputs = {"Out": [largest, 0], "Argmax": [X.flatten().tolist().index(largest), -1]}
    case("roi_pool", inputs, {name: np.reshape(one, (2, 1, 1, 1)) for name, one in outputs.items()}).check_output()


def test_nce_takes_given_negative_classes():
    inputs = {"Input": X[:1], "Label": np.array([[2]]), "Weight": X}
    chances = 1 / (1 + np.exp(-X[[2, 0]] @ X[0]))
    cost = -np.log(chances[0] / (chances[0] + 1 / 3)) - np.log(1 / 3 / (chances[1] + 1 / 3))
    outputs = {"Cost": np.array([[cost]]), "SampleLogits": chances[None], "SampleLabels": np.array([[2, 0]])}
    case(
        "nce", inputs, outputs, {"num_total_classes": 3, "num_neg_samples": 1, "custom_neg_classes": [0]}
    ).check_output()
