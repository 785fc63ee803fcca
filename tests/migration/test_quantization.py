"""Quantization in training and after it, against NumPy formulas."""

import numpy as np
import pytest

import paddle
from paddle import nn
from paddle.nn.quant import quant_layers
from paddle.quantization import PTQ, QAT, BaseQuanter, QuantConfig, quanter
from paddle.quantization.observers import AbsmaxObserver, GroupWiseWeightObserver
from paddle.quantization.quanters import FakeQuanterWithAbsMaxObserver

X = np.random.RandomState(0).standard_normal([4, 3]).astype("float32")
W = np.random.RandomState(1).standard_normal([3, 2]).astype("float32")


def on_grid(x, scale, bits=8):
    top = 2 ** (bits - 1) - 1
    return np.round(np.clip(x, -scale, scale) / scale * top) * scale / top


def linear():
    return nn.Linear(3, 2, nn.initializer.Assign(W), False)


def check(found, expected):
    np.testing.assert_allclose(found.numpy(), expected, rtol=1e-5, atol=1e-6)


def test_a_moving_scale_learns_in_training_only_and_passes_gradients_through():
    layer, x = quant_layers.FakeQuantMovingAverageAbsMax(quant_bits=4), paddle.to_tensor(X, stop_gradient=False)
    scale = (0.9 + np.abs(X).max()) / 1.9
    out = layer(x)
    out.sum().backward()
    check(out, on_grid(X, scale, 4))
    check(x.grad, np.ones_like(X))
    layer.eval()
    check(layer(x * 3), on_grid(X * 3, scale, 4))
    assert list(layer.state_dict()) == ["_scale", "_state", "_accum"]
    check(layer._scale, [scale])


def test_halves_round_away_from_zero():
    check(quant_layers.FakeQuantAbsMax(quant_bits=4)(paddle.to_tensor([7, 0.5, -2.5])), [7, 1, -3])


def test_a_linear_weight_has_a_scale_for_each_column():
    layer = quant_layers.QuantizedLinear(linear(), 4, weight_quantize_type="channel_wise_abs_max")
    check(layer(paddle.to_tensor(X)), on_grid(X, np.abs(X).max()) @ on_grid(W, np.abs(W).max(0), 4))
    check(layer._fake_quant_weight._scale, np.abs(W).max(0))


def test_a_quantized_convolution_keeps_its_settings():
    conv, x = nn.Conv2D(1, 2, 2, 2, 1, padding_mode="reflect"), X.reshape(1, 1, 4, 3)
    out = quant_layers.QuantizedConv2D(conv, 3)(paddle.to_tensor(x))
    conv.weight.set_value(on_grid(conv.weight.numpy(), np.abs(conv.weight.numpy()).max(), 3))
    check(out, conv(paddle.to_tensor(on_grid(x, np.abs(x).max()))).numpy())


def test_a_name_outranks_a_type_and_a_parent_passes_its_setting_on():
    model = nn.Sequential(linear(), nn.ReLU(), nn.Sequential(nn.Tanh()), linear())
    config = QuantConfig(None, None)
    config.add_type_config(nn.Linear, weight=FakeQuanterWithAbsMaxObserver(bit_length=4))
    config.add_layer_config([model[2], model[3]], FakeQuanterWithAbsMaxObserver(bit_length=6))
    first, relu, inner, last = QAT(config).quantize(model)
    assert (first.activation_quanter, first.weight_quanter.bit_length()) == (None, 4)
    assert (last.activation_quanter.bit_length(), last.weight_quanter) == (6, None)
    assert (type(relu), type(inner[0]._observed), type(model[0])) == (nn.ReLU, nn.Tanh, nn.Linear)


def test_after_calibration_a_weight_holds_steps():
    model, x = nn.Sequential(linear()), paddle.to_tensor(X)
    model.eval()
    ptq = PTQ(QuantConfig(AbsmaxObserver(), AbsmaxObserver()))
    observed = ptq.quantize(model)
    check(observed(x), X @ W)
    observed(x / 2)
    converted, expected = ptq.convert(observed), on_grid(X, np.abs(X).max()) @ on_grid(W, np.abs(W).max())
    check(converted[0].weight, np.round(W / np.abs(W).max() * 127))
    check(converted(x), expected)


@pytest.mark.known_difference("Paddle 3.3.1 fails on a quanter with no zero points")
def test_a_trained_model_converts_and_saves_to_the_same_results(tmp_path):
    rounding, x = FakeQuanterWithAbsMaxObserver(), paddle.to_tensor(X)
    qat = QAT(QuantConfig(rounding, rounding))
    model = qat.quantize(nn.Sequential(linear()))
    for _ in range(200):
        model(x)
    model.eval()
    for form in model, qat.convert(model):
        paddle.jit.save(form, str(tmp_path / "model"), [paddle.static.InputSpec([None, 3])])
        check(form(x), on_grid(X, np.abs(X).max()) @ on_grid(W, np.abs(W).max()))
        check(paddle.jit.load(str(tmp_path / "model"))(x), form(x).numpy())


@pytest.mark.known_difference("Paddle drops group_size")
def test_groups_of_rows_have_their_own_scales():
    observer, weight = GroupWiseWeightObserver(group_size=64)._instance(None), np.arange(256.0).reshape(128, 2) - 100
    observer(paddle.to_tensor(weight, "float32"))
    check(observer.scales(), [[100, 99], [154, 155]])
    rounded = nn.quant.format.LinearQuanterDequanter.from_quanter(observer)(paddle.to_tensor(weight, "float32"))
    np.testing.assert_allclose(rounded.numpy()[:64, 1], on_grid(weight[:64, 1], 99), rtol=1e-5)


@quanter("Scaling")
class ScalingLayer(BaseQuanter):
    def __init__(self, layer, factor):
        super().__init__()
        self.factor = factor

    def forward(self, input):
        return input * self.factor

    scales = zero_points = quant_axis = bit_length = None


def test_a_quanter_of_ones_own_gets_a_factory():
    model = QAT(QuantConfig(None, globals()["Scaling"](factor=3))).quantize(nn.Sequential(linear()))
    check(model(paddle.to_tensor(X)), X @ W * 3)


def test_each_method_needs_its_mode():
    with pytest.raises(AssertionError, match=r"model\.eval"):
        PTQ(QuantConfig(None, None)).quantize(linear())


def test_the_older_interface_wraps_every_leaf_and_skips_marked_layers():
    model = nn.Sequential(linear(), nn.ReLU(), nn.Linear(2, 2, nn.initializer.Assign(np.eye(2)), False))
    model[2].skip_quant = True
    paddle.quantization.ImperativeQuantAware(moving_rate=0).quantize(model)
    expected = np.maximum(on_grid(X, np.abs(X).max()) @ on_grid(W, np.abs(W).max()), 0)
    check(model(paddle.to_tensor(X)), expected)
    check(model.state_dict()["1._ma_output_scale._scale"], [expected.max()])
