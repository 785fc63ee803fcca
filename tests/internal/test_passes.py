"""Each pass against the unoptimized program: the results stay, and the ops that it is meant to remove are gone."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import paddle
from paddle import inference, nn
from paddle.nn import functional as F
from paddle_compat._core.torch_private import onednn

needs_onednn = pytest.mark.skipif(not onednn.is_usable(), reason="this torch has no oneDNN")
IMAGES = [None, 4, None, None]


class Network(nn.Layer):
    def __init__(self, compute, *layers):
        super().__init__()
        self.compute, self.parts = compute, nn.LayerList(layers)

    def forward(self, x):
        return self.compute(x, *self.parts)


def norm(channels=4, kind=nn.BatchNorm2D):
    layer = kind(channels)
    for value in layer.parameters():
        value.set_value(np.random.uniform(0.5, 1.5, channels).astype("float32"))
    return layer


def conv(inputs=4, outputs=4, size=3, **settings):
    bias = nn.initializer.Uniform()
    return nn.Conv2D(inputs, outputs, size, **{"padding": size // 2, "bias_attr": bias, **settings})


def per_channel():
    return paddle.to_tensor(np.random.uniform(0.5, 1.5, (4, 1, 1)).astype("float32"))


def export(folder, network, shape=IMAGES):
    network.eval()
    paddle.jit.save(network, str(folder / "model"), [paddle.static.InputSpec(shape)])
    return str(folder / "model")


def predictor(prefix, optimizes=True):
    config = inference.Config(f"{prefix}.json", f"{prefix}.pdiparams")
    config.switch_ir_optim(optimizes)
    return inference.create_predictor(config)


def op_types(loaded):
    return [operator.type for operator in loaded._model.program.global_block().instructions]


def run(loaded, x):
    given = paddle.to_tensor(x)
    results = [one.numpy() for one in loaded.run([given])]
    np.testing.assert_array_equal(given.numpy(), x)
    return results


def compared(folder, network, shape=IMAGES, sizes=((2, 4, 8, 6), (1, 4, 5, 9), (2, 4, 8, 6))):
    """The optimized program's op types, once its results are those of the plain one at each size."""
    prefix = export(folder, network, shape)
    quick, plain, layer = predictor(prefix), predictor(prefix, False), paddle.jit.load(prefix)
    for size in sizes:
        x = np.random.randn(*size).astype("float32")
        with paddle.no_grad():
            live = layer(paddle.to_tensor(x))
        live = [one.numpy() for one in (live if isinstance(live, list) else [live])]
        for expected, *results in zip(run(plain, x), run(quick, x), live, strict=True):
            for result in results:
                np.testing.assert_allclose(result, expected, rtol=1e-4, atol=2e-5 * max(np.abs(expected).max(), 1))
    return op_types(quick)


def test_switching_off_leaves_the_saved_ops(tmp_path):
    prefix = export(tmp_path, nn.Sequential(conv(), norm()))
    assert any("batch_norm" in name for name in op_types(predictor(prefix, False)))


def test_copies_and_idle_dropout_are_dropped(tmp_path):
    network = Network(lambda x, drop: paddle.exp(drop(paddle.scale(paddle.sin(x).clone()))), nn.Dropout())
    assert compared(tmp_path, network) == ["sin", "exp"]


def test_constants_are_folded(tmp_path):
    network = Network(lambda x, layer: paddle.maximum(x, paddle.sqrt(layer.weight).reshape([4, 1, 1])), norm())
    assert compared(tmp_path, network) == ["maximum"]


def test_random_ops_are_not_folded(tmp_path):
    loaded = predictor(export(tmp_path, Network(lambda x: x + paddle.rand([4, 1, 1]))))
    x = np.zeros((1, 4, 2, 2), "float32")
    assert not np.array_equal(run(loaded, x)[0], run(loaded, x)[0])


@pytest.mark.parametrize(
    "make",
    [conv, lambda: conv(groups=2, stride=2), lambda: nn.Conv2DTranspose(4, 4, 2, 2, groups=2)],
    ids=["plain", "grouped", "transposed"],
)
def test_what_follows_a_convolution_is_folded_into_it(tmp_path, make):
    scale = per_channel()
    network = Network(lambda x, layer, after: 3 - after(layer(x)) * scale, make(), norm())
    assert len(compared(tmp_path, network)) == 1


@pytest.mark.parametrize(("size", "count"), [(1, 1), (3, 2)])
def test_a_shift_is_folded_into_the_next_convolution_unless_that_pads(tmp_path, size, count):
    scale, shift = per_channel(), per_channel()
    assert len(compared(tmp_path, Network(lambda x, layer: layer(x * scale + shift), conv(size=size)))) == count


def test_a_value_with_two_readers_is_not_folded_away(tmp_path):
    def compute(x, layer, after):
        y = layer(x)
        return after(y), y

    assert len(compared(tmp_path, Network(compute, conv(), norm()))) == 2


def test_a_shared_weight_keeps_its_value_for_the_other_layer(tmp_path):
    compared(tmp_path, Network(lambda x, layer, after: layer(after(layer(x)).tanh()), conv(), norm()))


def test_runs_of_scales_and_shifts_are_merged(tmp_path):
    scale, shift = per_channel(), per_channel()
    assert compared(tmp_path, Network(lambda x: (x * scale + shift) * 2 - shift)) == ["scale_and_shift"]


def test_one_scale_and_shift_for_all_channels_is_done_in_place(tmp_path):
    assert compared(tmp_path, Network(lambda x: x.sin() * 3 + 2)) == ["sin", "scale_and_shift_"]


def test_a_gated_residual_passes_over_the_image_once(tmp_path):
    network = Network(lambda x: x + x * F.sigmoid(F.adaptive_avg_pool2d(x, 1)))
    assert not any(name.startswith("add") for name in compared(tmp_path, network))


@needs_onednn
@pytest.mark.parametrize("name", "relu relu6 hardswish swish gelu sigmoid leaky_relu tanh hardtanh".split())
def test_activations_are_fused(tmp_path, name):
    (fused,) = compared(tmp_path, Network(lambda x, layer: getattr(F, name)(layer(x * 4)), conv()))
    assert fused.startswith("onednn_conv2d+")


@needs_onednn
def test_residuals_are_fused_and_never_written_over_while_in_use(tmp_path):
    def compute(x, first, second, third):
        y = first(x)
        return F.relu(third(F.relu(second(y) + y)) + y)

    assert len(compared(tmp_path, Network(compute, conv(), conv(), conv()))) == 3


@needs_onednn
def test_a_large_linear_layer_is_packed(tmp_path):
    network = nn.Sequential(nn.Linear(256, 256), nn.GELU())
    assert compared(tmp_path, network, [None, None, 256], [(2, 3, 256), (1, 1, 256)]) == ["onednn_linear+gelu"]


def test_memory_is_reused_but_not_under_a_view(tmp_path):
    def compute(x):
        y = paddle.sin(x)
        view = y.flatten(1)
        return F.relu(y), view, F.relu(paddle.cos(x))

    types = compared(tmp_path, Network(compute))
    assert (types.count("relu"), types.count("relu_")) == (1, 1)


def test_a_bad_input_gets_paddles_error(tmp_path):
    loaded = predictor(export(tmp_path, nn.Sequential(conv(), nn.ReLU())))
    with pytest.raises(ValueError, match="InvalidArgument"):
        run(loaded, np.zeros((1, 3, 5, 5), "float32"))


def test_clones_agree_across_threads_from_the_first_run(tmp_path):
    prefix = export(tmp_path, nn.Sequential(conv(), norm(), nn.ReLU(), conv()))
    first, images = predictor(prefix), np.random.randn(8, 1, 4, 9, 9).astype("float32")
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda x: run(first.clone(), x), images))
    np.testing.assert_allclose(results, [run(predictor(prefix, False), x) for x in images], atol=1e-5)


def test_a_loaded_layer_follows_its_weights_and_keeps_its_gradients(tmp_path):
    network = nn.Sequential(conv(), norm(), nn.ReLU(), conv(size=1))
    layer, x = paddle.jit.load(export(tmp_path, network)), paddle.randn([2, 4, 5, 5])
    for _ in range(2):
        for one in (network, layer):
            one(x).square().mean().backward()
            optimizer = paddle.optimizer.SGD(0.1, one.parameters())
            optimizer.step()
            optimizer.clear_grad()
        with paddle.no_grad():
            np.testing.assert_allclose(layer(x).numpy(), network(x).numpy(), atol=1e-5)


@pytest.mark.parametrize("seed", range(25))
def test_random_networks(tmp_path, seed):
    """Each step reads any earlier values, so that they are shared, fetched and dead in every combination."""
    choose = random.Random(seed).choice
    makers = [
        lambda: Network(lambda v, layer: layer(v[0]), conv(size=choose([1, 3]), groups=choose([1, 2, 4]))),
        lambda: Network(lambda v, layer: layer(v[0]), norm()),
        lambda: Network(lambda v, act=choose([F.relu, F.hardswish, F.sigmoid]): act(v[0])),  # noqa: B008
        lambda: Network(lambda v, scale=per_channel(): v[0] * scale),  # noqa: B008
        lambda: Network(lambda v, shift=per_channel(): shift - v[0]),  # noqa: B008
        lambda: Network(lambda v: v[0] * 0.5 + 1),
        lambda: Network(lambda v: v[0] + v[1]),
        lambda: Network(lambda v: v[0] + v[0] * F.sigmoid(F.adaptive_avg_pool2d(v[1], 1))),
        lambda: Network(lambda v: v[0].transpose([0, 1, 3, 2]).transpose([0, 1, 3, 2]).clone()),
    ]
    steps = [choose([*makers, makers[0]])() for _ in range(12)]
    reads = [(choose([at, at, choose(range(at + 1))]), choose(range(at + 1))) for at in range(12)]
    also = choose(range(1, 12))

    def compute(x, *parts):
        values = [x]
        for part, (first, second) in zip(parts, reads):
            values.append(part((values[first], values[second])))
        return values[-1], values[also]

    compared(tmp_path, Network(compute, *steps))
