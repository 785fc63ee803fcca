"""Activation functions and layers."""

import math

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F
from paddle import nn


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


FORMULAS = [
    (nn.ReLU, (), lambda x: np.maximum(x, 0)),
    (nn.ReLU6, (), lambda x: x.clip(0, 6)),
    (nn.LeakyReLU, (0.25,), lambda x: np.where(x < 0, x / 4, x)),
    (nn.ThresholdedReLU, (0.5, 2.0), lambda x: np.where(x > 0.5, x, 2)),
    (nn.ELU, (2.0,), lambda x: np.where(x > 0, x, 2 * np.expm1(x))),
    (nn.CELU, (2.0,), lambda x: np.where(x > 0, x, 2 * np.expm1(x / 2))),
    (nn.SELU, (1.5, 2.0), lambda x: 1.5 * np.where(x > 0, x, 2 * np.expm1(x))),
    (nn.GELU, (), lambda x: x * (1 + np.vectorize(math.erf)(x / 2**0.5)) / 2),
    (nn.GELU, (True,), lambda x: x * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x**3))) / 2),
    (nn.Silu, (), lambda x: x * sigmoid(x)),
    (nn.Swish, (), lambda x: x * sigmoid(x)),
    (nn.Mish, (), lambda x: x * np.tanh(np.log1p(np.exp(x)))),
    (nn.Hardswish, (), lambda x: x * (x + 3).clip(0, 6) / 6),
    (nn.Hardsigmoid, (), lambda x: (x / 6 + 0.5).clip(0, 1)),
    (nn.Hardtanh, (-2.0, 0.5), lambda x: x.clip(-2, 0.5)),
    (nn.Hardshrink, (1.0,), lambda x: x * (abs(x) >= 1)),
    (nn.Softshrink, (1.0,), lambda x: x - x.clip(-1, 1)),
    (nn.Tanhshrink, (), lambda x: x - np.tanh(x)),
    (nn.Softplus, (2, 3), lambda x: np.where(2 * x > 3, x, np.log1p(np.exp(2 * x)) / 2)),
    (nn.Softsign, (), lambda x: x / (1 + abs(x))),
    (nn.Sigmoid, (), sigmoid),
    (nn.Tanh, (), np.tanh),
    (nn.LogSigmoid, (), lambda x: np.log(sigmoid(x))),
    (nn.Softmax, (0,), lambda x: np.exp(x) / np.exp(x).sum(0)),
    (nn.LogSoftmax, (), lambda x: x - np.log(np.exp(x).sum(-1, keepdims=True))),
    (nn.GLU, (), lambda x: x[:, :3] * sigmoid(x[:, 3:])),
]


@pytest.mark.parametrize(("kind", "settings", "formula"), FORMULAS, ids=[row[0].__name__ for row in FORMULAS])
def test_values_and_gradients_follow_the_formula(kind, settings, formula):
    values, direction = np.random.uniform(-7, 7, [2, 4, 6])
    x = paddle.to_tensor(values, stop_gradient=False)
    y = kind(*settings)(x)
    np.testing.assert_allclose(y.numpy(), formula(values), atol=1e-6)
    (y * y).sum().backward()
    ahead, behind = ((formula(values + step * direction) ** 2).sum() for step in (1e-6, -1e-6))
    assert (x.grad.numpy() * direction).sum() == pytest.approx((ahead - behind) / 2e-6, rel=1e-4, abs=1e-5)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_leaky_relu_passes_the_whole_gradient_at_zero(dtype):
    x = paddle.to_tensor([-1e-30, 0, 1], dtype, stop_gradient=False)
    y = F.leaky_relu(x, 0.5)
    y.sum().backward()
    assert (y[1].item(), x.grad.tolist()) == (0, [0.5, 1, 1])


def test_hardshrink_keeps_the_threshold_itself():
    assert F.hardshrink(paddle.to_tensor([-0.5, 0.25, 0.5])).tolist() == [-0.5, 0, 0.5]


def test_softmax_has_a_floor_on_the_cpu():
    x = paddle.to_tensor([0, 200, -np.inf], place="cpu", stop_gradient=False)
    assert F.softmax(x).log().tolist() == pytest.approx([-64, 0, -64])
    y = F.log_softmax(x)
    y.sum().backward()
    assert (y.tolist(), x.grad.tolist()) == ([-64, 0, -64], [1, -2, 1])


def test_the_top_level_softmax_has_torchs_default_axis():
    assert [paddle.ones([2, 4, 5][:rank]).softmax().max().item() for rank in (1, 2, 3)] == [0.5, 0.25, 0.5]
    assert paddle.softmax(paddle.ones([2, 4]), dim=0).max().item() == 0.5


@pytest.mark.parametrize("name", ["relu", "elu", "hardtanh", "leaky_relu", "thresholded_relu", "softmax", "tanh"])
def test_in_place_forms(name):
    x = paddle.randn([2, 3]) * 2
    expected = getattr(F, name)(x).numpy()
    assert getattr(F, name + "_")(x) is x
    np.testing.assert_allclose(x.numpy(), expected, rtol=1e-6)


def test_in_place_by_argument():
    x = paddle.ones([1])
    assert F.softmax_(x * 2, dtype="float64").dtype == paddle.float64
    assert nn.SiLU(inplace=True)(x) is x
    assert x.item() == pytest.approx(sigmoid(1))


@pytest.mark.parametrize("function", [F.relu6, F.selu, F.glu])
def test_the_input_may_change_before_backward(function):
    gradients = []
    for change in (False, True):
        x = paddle.to_tensor([-1.0, 2.0], stop_gradient=False)
        given = x * 1
        y = function(given)
        if change:
            given.scale_(-9)
        y.sum().backward()
        gradients.append(x.grad.tolist())
    assert gradients[0] == gradients[1]


def test_channel_activations():
    x = paddle.to_tensor([[[-1.0, -2], [-3, 4]]])
    slopes = paddle.to_tensor([1.0, 10])
    assert F.prelu(x, slopes, "NCL").tolist() == [[[-1, -2], [-30, 4]]]
    assert F.prelu(x, slopes, "NLC").tolist() == [[[-1, -20], [-3, 4]]]
    assert list(nn.PReLU().state_dict()) == ["_weight"]
    assert F.maxout(x.reshape([1, 4, 1, 1]), 2).flatten().tolist() == [-1, 4]
    np.testing.assert_allclose(F.swiglu(x).numpy().ravel(), [2 * sigmoid(-1), -12 * sigmoid(-3)], rtol=1e-6)


def test_rrelu():
    layer, x = nn.RReLU(0.25, 0.75), -paddle.ones([2000])
    slopes = -layer(x).numpy()
    assert (slopes.min(), slopes.max()) == pytest.approx((0.25, 0.75), abs=0.01)
    assert set(layer.eval()(x).tolist()) == {-0.5}


def test_gumbel_softmax_samples_the_categories():
    x = paddle.to_tensor(np.log([[0.2, 0.8]] * 4000), stop_gradient=False)
    y = F.gumbel_softmax(x, temperature=0.5, hard=True)
    assert np.unique(y.numpy()).tolist() == [0, 1]
    np.testing.assert_allclose(y.numpy().mean(0), [0.2, 0.8], atol=0.03)
