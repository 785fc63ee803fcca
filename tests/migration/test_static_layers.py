"""The layer functions of `paddle.static.nn`. Paddle 3 runs most of them only with its old IR."""

import numpy as np
import pytest

import paddle
from paddle import static
from paddle.nn.initializer import Assign, Constant

pytestmark = pytest.mark.old_code

random = np.random.RandomState(0)


def floats(*shape):
    return random.randn(*shape).astype("float32")


@pytest.fixture(autouse=True)
def fresh_programs():
    paddle.enable_static()
    with static.program_guard(static.Program(), static.Program()), paddle.utils.unique_name.guard():
        yield


def run(outputs, program=None, start=True, **feed):
    executor = static.Executor(paddle.CPUPlace())
    if start:
        executor.run(static.default_startup_program())
    return executor.run(program, feed, outputs)


def parameters():
    return {one.name: list(one.shape) for one in static.default_main_program().all_parameters()}


def test_fc_sums_its_inputs_each_with_its_own_weight():
    a, b = floats(2, 3, 2), floats(2, 4)
    out = static.nn.fc([static.data("a", [-1, 3, 2]), static.data("b", [-1, 4])], 5, bias_attr=Constant(1.0))
    assert parameters() == {"fc_0.w_0": [6, 5], "fc_0.w_1": [4, 5], "fc_0.b_0": [5]}
    got, first, second = run([out, "fc_0.w_0", "fc_0.w_1"], a=a, b=b)
    np.testing.assert_allclose(got, a.reshape(2, 6) @ first + b @ second + 1, atol=1e-5)


def test_parameters_of_one_name_are_shared():
    x = static.data("x", [-1, 2])
    out = static.nn.fc(static.nn.fc(x, 2, 1, "shared", False), 2, 1, "shared", False)
    assert parameters() == {"shared": [2, 2]}
    got, weight = run([out, "shared"], x=np.eye(2, dtype="float32"))
    np.testing.assert_allclose(got, weight @ weight, atol=1e-6)


def test_filters_are_spread_by_all_input_channels():
    static.nn.conv2d(static.data("x", [-1, 16, 4, 4]), 64, 3, groups=2)
    (weight,) = run(["conv2d_0.w_0"], x=floats(1, 16, 4, 4))
    assert weight.shape == (64, 8, 3, 3)
    assert weight.std() == pytest.approx(np.sqrt(2 / (16 * 9)), rel=0.05)


def test_a_transposed_convolution_finds_its_filter_size():
    out = static.nn.conv2d_transpose(static.data("x", [-1, 2, 3, 3]), 4, output_size=[8, 7], stride=2, padding=1)
    assert list(out.shape) == [-1, 4, 8, 7]
    assert parameters()["conv2d_transpose_0.w_0"] == [2, 4, 6, 5]


def test_batch_norm_learns_statistics_that_a_test_clone_uses():
    x = floats(8, 3) * 2 + 1
    out = static.nn.batch_norm(static.data("x", [-1, 3]), momentum=0.0)
    clone = static.default_main_program().clone(for_test=True)
    want = (x - x.mean(0)) / np.sqrt(x.var(0) + 1e-5)
    np.testing.assert_allclose(run([out], x=x)[0], want, atol=1e-5)
    np.testing.assert_allclose(run([out], clone, start=False, x=x[:2])[0], want[:2], atol=1e-5)


def test_norms_whose_parameters_need_an_attribute():
    x = static.data("x", [-1, 4, 2, 2])
    static.nn.group_norm(x, 2), static.nn.instance_norm(x), static.nn.layer_norm(x, scale=False)
    static.nn.group_norm(x, 2, param_attr=paddle.ParamAttr())
    assert parameters() == {"layer_norm_0.b_0": [16], "group_norm_1.w_0": [4]}


def test_embedding_reads_zeros_at_the_padding():
    out = static.nn.embedding(static.data("ids", [-1, 2], "int64"), [3, 1], padding_idx=-1, param_attr=Constant(2.0))
    assert run([out], ids=np.int64([[2, 0]]))[0].tolist() == [[[0], [2]]]


def test_row_conv_looks_ahead():
    out = static.nn.row_conv(static.data("x", [-1, 3, 1]), 1, Assign(np.float32([[1], [10]])))
    assert run([out], x=np.float32([[[1], [2], [3]]]))[0].ravel().tolist() == [21, 32, 3]


def test_nce_when_all_classes_score_alike():
    label = static.data("label", [-1, 1], "int64")
    out = static.nn.nce(static.data("x", [-1, 2]), label, 4, param_attr=Constant(0.0), num_neg_samples=6)
    want = (-np.log(0.5 / 2) - 6 * np.log(1.5 / 2)) / 7
    np.testing.assert_allclose(run([out], x=floats(1, 2), label=np.int64([[0]]))[0], [[want]], rtol=1e-5)


def test_data_norm_reports_its_sums_as_gradients():
    x = floats(4, 2)
    out = static.nn.data_norm(static.data("x", [-1, 2]), param_attr={"batch_size": 4.0, "batch_sum": 8.0})
    got, *sums = run([out, *(gradient for _, gradient in static.append_backward(out.sum()))], x=x)
    np.testing.assert_allclose(got, (x - 2) * np.sqrt(4 / 1e4), rtol=1e-5)
    assert len(sums) == 3
    for want in ([4, 4], x.sum(0), ((x - 2) ** 2).sum(0)):
        assert any(np.allclose(one, want, atol=1e-3) for one in sums)
