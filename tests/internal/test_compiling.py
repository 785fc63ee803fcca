"""Compiled runs against eager ones. `aot_eager` traces as Inductor does, and needs no C++ compiler."""

import copy

import numpy as np
import pytest
import torch

import paddle
from paddle import inference, nn, static
from paddle.nn import functional as F

BACKEND = "aot_eager"
pytestmark = pytest.mark.filterwarnings("error:.*could not be compiled")


@pytest.fixture
def graphs(monkeypatch):
    """Switches compiling on as `run --compile` does, and lists the graphs that are compiled."""
    compiled, compile = [], torch.compile

    def backend(graph, inputs):
        compiled.append(graph)
        return torch._dynamo.lookup_backend(BACKEND)(graph, inputs)

    torch.compiler.reset()
    monkeypatch.setenv("PADDLE_COMPAT_COMPILE", BACKEND)
    monkeypatch.setattr(
        torch, "compile", lambda function, **options: compile(function, backend=backend, fullgraph=True)
    )
    return compiled


def convolutional():
    return nn.Sequential(
        nn.Conv2D(2, 3, 3), nn.BatchNorm2D(3), nn.ReLU(), nn.MaxPool2D(2), nn.Flatten(), nn.Linear(12, 2)
    )


def close(actual, expected):
    for one, other in zip(actual, expected, strict=True):
        np.testing.assert_allclose(np.asarray(one), np.asarray(other), atol=1e-5)


@pytest.mark.parametrize(
    ("make", "shape"),
    [
        (convolutional, [4, 2, 6, 6]),
        (lambda: nn.TransformerEncoderLayer(4, 2, 8, 0.0), [2, 3, 4]),
        (lambda: nn.LSTM(4, 3), [2, 3, 4]),
    ],
)
def test_training_gives_the_eager_weights_and_statistics(graphs, make, shape):
    eager, x = make(), paddle.randn(shape)
    compiled = paddle.jit.to_static(copy.deepcopy(eager))
    for network in (eager, compiled):
        optimizer = paddle.optimizer.SGD(0.1, network.parameters())
        for _ in range(3):
            paddle.utils.flatten(network(x))[0].sin().mean().backward()
            optimizer.step()
            optimizer.clear_grad()
    assert len(graphs) == 1
    close(compiled.state_dict().values(), eager.state_dict().values())


def test_results_share_memory_as_eager_ones_do():
    def function(x):
        y = x * 2
        y[0] = 5
        x.add_(paddle.ones([1]))
        return x.reshape([-1]), x.expand([2, 2]), paddle.split(x, 2)[0], y

    seen = []
    for call in (function, paddle.jit.to_static(function, backend=BACKEND)):
        results = call(x := paddle.arange(4.0).reshape([2, 2]))
        x.scale_(3)
        seen.append([x, *results])
    close(*seen)


def test_what_cannot_be_compiled_warns_once_and_runs_once():
    calls = []

    @paddle.jit.to_static(backend=BACKEND)
    def function(x):
        calls.append(1)
        return x + 1 if x.sum() > 0 else x - 1

    with pytest.warns(UserWarning, match="could not be compiled"):
        assert function(paddle.ones([1])).item() == 2
    assert function(-paddle.ones([1])).item() == -2 and len(calls) == 2


def test_a_static_program_trains_as_it_does_eagerly(graphs, monkeypatch):
    def losses():
        paddle.enable_static()
        paddle.seed(0)
        with static.program_guard(main := static.Program(), start := static.Program()):
            loss = F.mse_loss(convolutional()(static.data("x", [None, 2, 6, 6])), paddle.ones([4, 2]))
            paddle.optimizer.SGD(0.1).minimize(loss)
        executor, feed = static.Executor(), {"x": np.random.RandomState(0).randn(4, 2, 6, 6).astype("float32")}
        executor.run(start)
        test = main.clone(for_test=True)
        return [executor.run(program, feed, [loss.name])[0] for program in (main, main, main, test)]

    compiled = losses()
    assert len(graphs) == 2
    monkeypatch.delenv("PADDLE_COMPAT_COMPILE")
    close(compiled, losses())


def test_a_predictor_and_a_loaded_layer(graphs, tmp_path):
    network, x, prefix = convolutional(), paddle.randn([1, 2, 6, 6]), str(tmp_path / "model")
    network.eval()
    paddle.jit.save(network, prefix, [static.InputSpec([None, 2, 6, 6])])
    expected = network(x).detach()
    predictor = inference.create_predictor(inference.Config(f"{prefix}.json", f"{prefix}.pdiparams"))
    close([*predictor.run([x]), paddle.jit.load(prefix)(x).detach()], [expected, expected])
    assert len(graphs) == 2
