"""`--rng paddle`. Each figure is real Paddle 3.3.1's."""

import os
import subprocess
import sys

import numpy as np
import pytest

import paddle
from paddle import nn
from paddle.nn import functional as F
from paddle_compat._core import stream

# After paddle.seed(7): a call, its elements weighted by cos(0), cos(1)..., and the next uniform number.
CASES = [
    (lambda x: paddle.rand([7]), -0.143115, 0.707655),
    (lambda x: paddle.rand([7], "float64"), -0.143115, 0.707655),
    (lambda x: paddle.uniform([7], min=-2.0, max=3.0, seed=5), -1.32941, 0.014892),
    (lambda x: paddle.randn([701]), -5.80025, 0.750356),
    (lambda x: paddle.randint(0, 10, [7]), -1.57555, 0.707655),
    (lambda x: paddle.randperm(10), 1.58592, 0.925366),
    (lambda x: paddle.randperm(1001), 3030.63, 0.864574),
    (lambda x: paddle.bernoulli(x), 0.371743, 0.804495),
    (lambda x: paddle.multinomial(x[0], 3, True), 0.387523, 0.453757),
    (lambda x: paddle.multinomial(x[0], 3, False), 1.16791, 0.453757),
    (lambda x: F.dropout(x, 0.3), -0.873541, 0.804495),
    (lambda x: F.dropout(x, 1.0), 0, 0.014892),
    (lambda x: F.dropout2d(x[None]), -1.03303, 0.802539),
    (lambda x: F.rrelu(x - 0.5), -0.464442, 0.878125),
    (lambda x: nn.Linear(4, 3)(x), -0.673859, 0.878125),
    (lambda x: nn.Conv1D(3, 2, 3)(x), 0.757255, 0.697762),
    (lambda x: nn.LSTM(4, 2)(x)[0], -0.333883, 0.271652),
    (lambda x: nn.TransformerEncoderLayer(4, 2, 8)(x), 0.788414, 0.470007),
    (lambda x: nn.Linear(4, 3, nn.initializer.TruncatedNormal())(x), -0.825512, 0.878125),
]


@pytest.fixture(autouse=True)
def paddles_stream(monkeypatch):
    monkeypatch.setattr(stream, "paddles", stream._from_seed(0))
    monkeypatch.setattr(stream, "_reported", set())


@pytest.mark.parametrize(("call", "weighted", "following"), CASES)
def test_a_seed_gives_paddles_numbers(call, weighted, following):
    x = paddle.linspace(0.1, 0.9, 24).reshape([2, 3, 4])
    paddle.seed(7)
    values = call(x).numpy().ravel().astype("float64")
    assert values @ np.cos(np.arange(values.size)) == pytest.approx(weighted, rel=1e-5, abs=2e-5)
    assert paddle.rand([1]).item() == pytest.approx(following, abs=1e-6)


def test_a_saved_state_resumes_the_stream():
    paddle.rand([500])
    state, expected = paddle.get_rng_state(), paddle.randn([400]).numpy()
    paddle.set_rng_state(state)
    np.testing.assert_array_equal(paddle.randn([400]).numpy(), expected)


def test_a_draw_that_is_not_reproduced_warns():
    with pytest.warns(stream.UnmatchedDrawWarning, match="poisson"):
        paddle.poisson(paddle.ones([2]))


def test_the_flag_reaches_child_processes(tmp_path):
    child = "import paddle; paddle.seed(1); print(round(paddle.rand([2])[1].item(), 4))"
    (script := tmp_path / "main.py").write_text(
        f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    )
    line = [sys.executable, "-m", "paddle_compat", "run", "--rng", "paddle", os.fspath(script)]
    assert subprocess.check_output(line, text=True) == "0.7649\n"
