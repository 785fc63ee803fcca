"""Normalization, against NumPy formulas."""

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F
from paddle import nn


def sample(*shape, seed=0):
    return np.random.default_rng(seed).normal(1, 2, shape).astype("float32")


def standardized(x, axes):
    return (x - x.mean(axes, keepdims=True)) / np.sqrt(x.var(axes, keepdims=True) + 1e-5)


def check(tensor, expected):
    np.testing.assert_allclose(tensor.numpy(), expected, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize(("data_format", "axes"), [("NCHW", (0, 2, 3)), ("NHWC", (0, 1, 2))])
def test_batch_norm_keeps_momentum_of_the_old_and_tracks_the_biased_variance(data_format, axes):
    layer, mean, variance = nn.BatchNorm2D(3, momentum=0.8, data_format=data_format), 0, 1
    for seed in range(3):
        x = sample(2, 3, 2, 3, seed=seed)
        check(layer(paddle.to_tensor(x)), standardized(x, axes))
        mean = 0.8 * mean + 0.2 * x.mean(axes, keepdims=True)
        variance = 0.8 * variance + 0.2 * x.var(axes, keepdims=True)
    check(layer._variance, variance.ravel())
    layer.eval()
    check(layer(paddle.to_tensor(x)), (x - mean) / np.sqrt(variance + 1e-5))


@pytest.mark.parametrize("shape", [(8, 3, 80, 80), (5, 2, 16000), (2, 4, 30, 30, 20)])
def test_batch_norm_of_a_large_batch(shape):
    x, weights, axes = sample(*shape) + 20, sample(*shape, seed=1), (0, *range(2, len(shape)))
    layer, given = nn.BatchNorm(shape[1], momentum=0.8), paddle.to_tensor(x, stop_gradient=False)
    layer.weight.set_value(paddle.full(shape[1:2], 3.0))
    layer.bias.set_value(paddle.full(shape[1:2], 0.5))
    out = layer(given)
    (out * paddle.to_tensor(weights)).sum().backward()
    x, weights = x.astype("float64"), weights.astype("float64")
    unit = standardized(x, axes)
    slope = weights - weights.mean(axes, keepdims=True) - unit * (weights * unit).mean(axes, keepdims=True)
    np.testing.assert_allclose(out.numpy(), 3 * unit + 0.5, atol=1e-4)
    np.testing.assert_allclose(given.grad.numpy(), 3 * slope / x.std(axes, keepdims=True), atol=1e-4)
    np.testing.assert_allclose(layer.weight.grad.numpy(), (weights * unit).sum(axes), atol=0.5)
    check(layer.bias.grad, weights.sum(axes))
    check(layer._mean, 0.2 * x.mean(axes))
    check(layer._variance, 0.8 + 0.2 * x.var(axes))


def test_second_derivative_of_a_large_batch_norm():
    def curvature(dtype):
        x, ones = paddle.to_tensor(sample(8, 3, 80, 80), dtype, stop_gradient=False), paddle.ones([3], dtype)
        out = F.batch_norm(x, ones * 0, ones.clone(), ones * 2, ones, training=True)
        return paddle.grad(paddle.grad(out.sin().sum(), x, create_graph=True)[0].square().sum(), x)[0].numpy()

    np.testing.assert_allclose(curvature("float32"), curvature("float64"), atol=1e-4)


def test_one_layer_twice_before_backward():
    layer, x = nn.BatchNorm1D(3), paddle.to_tensor(sample(4, 3))
    (layer(x) + layer(x * 2)).sum().backward()
    check(layer.bias.grad, [8, 8, 8])


@pytest.mark.parametrize("training", [True, False])
@pytest.mark.parametrize("frozen", [True, False])
def test_use_global_stats_overrides_the_mode(training, frozen):
    x, mean, variance = sample(4, 3), paddle.zeros([3]), paddle.ones([3])
    out = F.batch_norm(paddle.to_tensor(x), mean, variance, training=training, use_global_stats=frozen)
    check(out, x if frozen else standardized(x, 0))
    check(mean, np.zeros(3) if frozen else 0.1 * x.mean(0))


def test_is_test_only_chooses_the_first_mode():
    layer, x = nn.BatchNorm(3, is_test=True), sample(4, 3)
    check(layer(paddle.to_tensor(x)), x)
    layer.train()
    check(layer(paddle.to_tensor(x)), standardized(x, 0))


def test_a_batch_of_one_value_passes_through():
    layer, x = nn.BatchNorm1D(3), sample(1, 3)
    check(layer(paddle.to_tensor(x)), x)
    check(layer._variance, [1, 1, 1])


def test_names_and_order_of_the_state():
    layer = nn.BatchNorm2D(3)
    state = [(key, p.name.removeprefix(layer.full_name()), p.stop_gradient) for key, p in layer.state_dict().items()]
    assert state == [
        ("weight", ".w_0", False),
        ("bias", ".b_0", False),
        ("_mean", ".w_1", True),
        ("_variance", ".w_2", True),
    ]
    assert list(nn.InstanceNorm2D(3).state_dict()) == ["scale", "bias"]
    assert list(nn.SyncBatchNorm(3, weight_attr=False).state_dict()) == ["bias", "_mean", "_variance", "weight"]


def test_convert_sync_batchnorm_keeps_the_parameters():
    model = nn.Sequential(nn.Sequential(nn.BatchNorm2D(2)), nn.BatchNorm(2))
    before = model.parameters()
    assert nn.SyncBatchNorm.convert_sync_batchnorm(model) is model
    assert (type(model[0][0]), type(model[1])) == (nn.SyncBatchNorm, nn.BatchNorm)
    assert list(map(id, model.parameters())) == list(map(id, before))


def test_layer_norm_has_flat_parameters():
    layer, x, weight = nn.LayerNorm([3, 2]), sample(2, 3, 2), sample(6, seed=1)
    layer.weight.set_value(weight)
    check(layer(paddle.to_tensor(x)), standardized(x, (1, 2)) * weight.reshape(3, 2))


def test_group_and_instance_norm():
    x = sample(2, 4, 3)
    grouped = standardized(x.reshape(2, 2, 6), 2).reshape(x.shape)
    check(nn.GroupNorm(2, 4)(paddle.to_tensor(x)), grouped)
    check(F.group_norm(paddle.to_tensor(x), 2, paddle.full([4], 2.0), paddle.ones([4]), 1e-5), grouped * 2 + 1)
    check(nn.InstanceNorm1D(4)(paddle.to_tensor(x)), standardized(x, 2))


@pytest.mark.parametrize("weight_attr", [None, False])
def test_group_norm_trains_on_a_channels_last_constant(weight_attr):
    layer = nn.GroupNorm(2, 4, weight_attr=weight_attr, data_format="NHWC")
    layer(paddle.to_tensor(sample(2, 3, 3, 4))).sum().backward()
    check(layer.bias.grad, [18] * 4)


def test_local_response_norm_averages_over_channels():
    x = paddle.to_tensor([[[1.0], [2], [3]]])
    check(nn.LocalResponseNorm(2, alpha=1.0, beta=1.0)(x).flatten(), [1 / 1.5, 2 / 3.5, 3 / 7.5])
    volume = paddle.arange(8, dtype="float64").reshape([1, 1, 2, 2, 2]) / 4
    expected = [0, 0.2480645, 0.4545729, 0.6818594, 0.765884, 0.957355, 0.9322572, 1.0876334]
    check(nn.LocalResponseNorm(3, alpha=0.5, data_format="NDHWC")(volume).flatten(), expected)


def test_spectral_norm_divides_by_the_largest_singular_value():
    paddle.seed(0)
    weight = sample(3, 4, 2)
    largest = np.linalg.norm(weight.transpose(1, 0, 2).reshape(4, -1), 2)
    check(nn.SpectralNorm(weight.shape, dim=1, power_iters=100)(paddle.to_tensor(weight)), weight / largest)


@pytest.mark.known_difference
def test_what_paddle_has_on_gpus_only():
    x = sample(4, 3)
    root = np.sqrt((x**2).mean(1) + 1e-5)
    out, inverse = F.rms_norm(paddle.to_tensor(x), [3], paddle.full([3], 2.0))
    check(out, 2 * x / root[:, None])
    check(inverse, 1 / root)
    check(nn.SyncBatchNorm(3)(paddle.to_tensor(x)), standardized(x, 0))


@pytest.mark.known_difference
def test_a_weight_without_a_bias_is_trained():
    layer, x = nn.BatchNorm1D(3, bias_attr=False), sample(4, 3)
    (layer(paddle.to_tensor(x)) * paddle.to_tensor(x)).sum().backward()
    check(layer.weight.grad, (standardized(x, 0) * x).sum(0))
