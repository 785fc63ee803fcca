"""Initializers, `nn.init`, `LazyGuard` and `nn.utils`."""

import math

import numpy as np
import pytest

import paddle
from paddle import nn
from paddle.nn import initializer as init


def made(shape, initializer, dtype="float32"):
    return paddle.create_parameter(shape, dtype, default_initializer=initializer).numpy()


@pytest.mark.parametrize(
    ("shape", "fan_in", "fan_out"), [([9000], 9000, 9000), ([30, 400], 30, 400), ([40, 20, 3, 4], 240, 480)]
)
def test_spread_follows_the_fans(shape, fan_in, fan_out):
    variances = [
        (init.XavierNormal(gain=2.0), 8 / (fan_in + fan_out)),
        (init.XavierUniform(fan_in=7), 2 / (7 + fan_out)),
        (init.KaimingNormal(), 2 / fan_in),
        (init.KaimingUniform(mode="fan_out"), 2 / fan_out),
        (init.KaimingUniform(negative_slope=1.0, nonlinearity="leaky_relu"), 1 / fan_in),
        (None, 2 / (fan_in + fan_out)),
    ]
    for initializer, variance in variances:
        assert made(shape, initializer).std() == pytest.approx(math.sqrt(variance), rel=0.04)


def test_plain_distributions():
    uniform, normal = made([9000], init.Uniform(2, 3)), made([9000], init.Normal(5, 2))
    assert (uniform.min(), uniform.max()) == pytest.approx((2, 3), abs=0.01)
    assert (normal.mean(), normal.std()) == pytest.approx((5, 2), abs=0.1)


def test_truncation_is_at_values_and_not_at_deviations():
    assert made([9000], init.TruncatedNormal(std=0.02)).std() == pytest.approx(0.02, rel=0.04)
    half = made([9000], init.TruncatedNormal(1.0, 2.0, a=1.0, b=50.0))
    assert half.min() >= 1
    assert half.mean() == pytest.approx(1 + 2 * math.sqrt(2 / math.pi), abs=0.06)


@pytest.mark.parametrize("shape", [[3, 5], [5, 3], [2, 2, 3]])
def test_orthogonal(shape):
    matrix = made(shape, init.Orthogonal(2.0)).reshape(shape[0], -1)
    np.testing.assert_allclose(np.linalg.svd(matrix, compute_uv=False), 2, rtol=1e-5)


def test_fixed_values():
    assert made([2], init.Assign([1, 2])).dtype == np.float32
    assert made([2], init.Constant(7), "int64").tolist() == [7, 7]
    assert np.argwhere(made([4, 3, 3], init.Dirac(2))).tolist() == [[0, 0, 1], [1, 1, 1], [2, 0, 1], [3, 1, 1]]
    expected = [[0.0625, 0.3125, 0.4375], [0.1875, 0.6875, 0.6875], [0.1875, 0.4375, 0.3125]]
    np.testing.assert_allclose(made([2, 1, 3, 3], init.Bilinear())[1, 0], expected)
    assert init.calculate_gain("leaky_relu", 0.5) == pytest.approx(math.sqrt(1.6))


def test_an_integer_parameter_has_no_default():
    with pytest.raises(TypeError, match="initializer"):
        made([1], None, "int32")


def test_global_initializers_beat_defaults_but_not_attrs():
    init.set_global_initializer(init.Constant(2.0), init.Constant(3.0))
    try:
        values = [p.item() for layer in (nn.PReLU(), nn.Linear(1, 1, init.Constant(5.0))) for p in layer.parameters()]
    finally:
        init.set_global_initializer(None)
    assert values == [2, 5, 3]


def test_filling_a_trainable_tensor_keeps_it_trainable():
    weight = nn.Linear(2, 3).weight
    nn.init.eye_(weight)
    assert weight.tolist() == np.eye(2, 3).tolist()
    init.Constant(4.0)(weight)
    assert (weight.sum().item(), weight.stop_gradient, weight.is_leaf) == (24, False, True)


def test_lazy_parameters_wait_for_initialize():
    with paddle.LazyGuard():
        layer = nn.Linear(2, 3, init.Constant(1.0))
    assert (layer.weight.shape, layer.weight.dtype, layer.weight._is_initialized()) == ([2, 3], paddle.float32, False)
    for parameter in layer.parameters():
        parameter.initialize()
    layer(paddle.ones([1, 2])).sum().backward()
    assert layer.weight.tolist() == layer.weight.grad.tolist() == [[1] * 3] * 2


@pytest.mark.known_difference("a lazy parameter is initialized when it is first used")
def test_lazy_parameters_are_never_read_blank():
    with paddle.LazyGuard():
        layer = nn.Linear(1, 1, init.Constant(2.0))
    layer.bias.set_value(np.ones([1], "float32"))
    assert layer(paddle.ones([1])).item() == 3


@pytest.mark.parametrize(("dim", "others"), [(0, 1), (1, 0), (-1, None), (None, None)])
def test_weight_norm(dim, others):
    layer, x = nn.Linear(2, 3), paddle.rand([4, 2])
    weight = layer.weight.numpy()
    nn.utils.weight_norm(layer, dim=dim)
    assert list(layer.state_dict()) == ["bias", "weight_v", "weight_g"]
    np.testing.assert_allclose(layer.weight_g.numpy(), np.linalg.norm(weight, axis=others), rtol=1e-5)
    layer.weight_g.set_value(np.asarray(layer.weight_g.numpy() * np.float32(2)))
    np.testing.assert_allclose(layer(x).numpy(), x.numpy() @ weight * 2, atol=1e-5)
    nn.utils.remove_weight_norm(layer)
    assert list(layer.state_dict()) == ["bias", "weight"]
    np.testing.assert_allclose(layer.weight.numpy(), weight * 2, atol=1e-5)


def test_spectral_norm_converges_in_training_only():
    layer = nn.utils.spectral_norm(nn.Linear(2, 3, init.Assign([[3.0, 0, 0], [0, 1, 0]])), n_power_iterations=20)
    first, x = layer.weight_u.tolist(), paddle.eye(2)
    layer.eval()(x)
    assert layer.weight_u.tolist() == first
    outputs = [layer.train()(x) for _ in range(2)]
    sum(outputs).sum().backward()
    np.testing.assert_allclose(outputs[1].numpy(), [[1, 0, 0], [0, 1 / 3, 0]], atol=1e-5)
    np.testing.assert_allclose(layer.weight_orig.grad.numpy()[0], [-2 / 9, 2 / 3, 2 / 3], atol=1e-5)


def test_clipping_gradients():
    layer = nn.Linear(1, 2)
    (layer(paddle.ones([1])) * 3).sum().backward()
    assert nn.utils.clip_grad_norm_(layer.parameters(), 1.0).item() == pytest.approx(6)
    assert layer.bias.grad.tolist() == pytest.approx([0.5, 0.5])
    nn.utils.clip_grad_value_(layer.bias, 0.25)
    assert layer.bias.grad.tolist() == [0.25, 0.25]


def test_vectors_round_trip():
    layer = nn.Linear(2, 2)
    nn.utils.vector_to_parameters(paddle.arange(6, dtype="float32"), layer.parameters())
    assert (layer.weight.tolist(), layer.bias.tolist()) == ([[0, 1], [2, 3]], [4, 5])
    assert nn.utils.parameters_to_vector(layer.parameters()).tolist() == list(range(6))


@pytest.mark.old_code
def test_weight_norm_attr_starts_at_the_initializer():
    paddle.enable_static()
    main, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, startup):
        attr = paddle.base.param_attr.WeightNormParamAttr(1, "normed", init.Assign([[3.0, 0], [4, 2]]))
        weight = nn.Linear(2, 2, attr).weight
    executor = paddle.static.Executor()
    executor.run(startup)
    value, lengths = executor.run(main, fetch_list=[weight, "normed_g"])
    np.testing.assert_allclose(value, [[3, 0], [4, 2]], rtol=1e-6)
    np.testing.assert_allclose(lengths, [[5, 2]], rtol=1e-6)
