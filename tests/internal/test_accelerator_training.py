"""What mixed precision and the optimizers do on an accelerator, run here on any device."""

import numpy as np
import pytest
import torch

import paddle
from paddle import amp, nn
from paddle_compat._core.tensor import wrap
from paddle_compat._core.torch_private import fused
from paddle_compat.amp import _auto_cast, _policy


@pytest.fixture
def accelerated(monkeypatch):
    monkeypatch.setattr(_auto_cast, "takes_effect", lambda: True)
    monkeypatch.setattr(_policy, "runs_on_host", lambda arguments: False)
    monkeypatch.setattr(_auto_cast.state, "last_dtype", "float16")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "16 16 32 32 16 32"),
        ({"level": "O2"}, "16 16 16 16 16 32"),
        ({"level": "O2", "use_promote": False}, "16 16 16 16 16 16"),
        ({"level": "OD"}, "16 16 32 32 32 32"),
        ({"level": "O0"}, "32 32 16 16 16 32"),
        ({"custom_white_list": ["reduce_sum", "elementwise_add"]}, "16 16 32 16 16 16"),
        ({"custom_black_list": ["matmul_v2", "tanh"]}, "32 32 32 32 32 32"),
    ],
)
def test_lists_and_levels(accelerated, options, expected):
    full, half = paddle.ones([2, 2]), paddle.ones([2, 2], "float16")
    with amp.auto_cast(**options):
        results = [full @ full, nn.Linear(2, 2)(full), half.exp(), half.sum(), half.tanh(), half + full]
        assert (full.astype("float64") @ full.astype("float64")).dtype == paddle.float64
    assert " ".join(str(result.dtype)[-2:] for result in results) == expected
    assert (full @ full).dtype == paddle.float32


def test_writes_are_not_lost_in_converted_copies(accelerated):
    norm, x = nn.BatchNorm1D(1, momentum=0.5), paddle.to_tensor([[1.0], [3.0]])
    with amp.auto_cast(level="O2", use_promote=False):
        assert norm(x).dtype == paddle.float16
        x[0] = 5.0
        x.add_(paddle.full([2, 1], 1e-4))
        assert paddle.ones([2]).fill_(2).index_add_(paddle.to_tensor([0]), 0, paddle.ones([1])).tolist() == [3, 2]
    assert (norm._mean.dtype, norm._mean.item()) == (paddle.float32, 1.0)
    assert x.dtype == paddle.float32
    np.testing.assert_allclose(x.numpy(), [[5.0001], [3.0001]], rtol=1e-6)


@pytest.mark.parametrize(("dtype", "layer_norm"), [("float16", "float32"), ("bfloat16", "bfloat16")])
def test_decorate_spares_norms_and_excluded_layers(accelerated, dtype, layer_norm):
    model = nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1D(2), nn.LayerNorm(2), nn.Sequential(nn.Linear(2, 2)))
    amp.decorate(model, level="O2", dtype=dtype, save_dtype="float32", excluded_layers=model[3])
    found = [str(layer.parameters()[0].dtype) for layer in model]
    assert found == [f"paddle.{name}" for name in (dtype, "float32", layer_norm, "float32")]
    assert {value.dtype for value in model.state_dict().values()} == {paddle.float32}


@pytest.mark.parametrize("master_grad", [False, True] if torch.__version__ >= "2.10" else [False])
def test_half_precision_training_follows_float32_and_resumes(accelerated, master_grad):
    def run(level, steps, state=None):
        with paddle.utils.unique_name.guard():
            layer = nn.Linear(2, 1, nn.initializer.Constant(1.0), bias_attr=False)
            adam, scaler = paddle.optimizer.AdamW(1e-4, parameters=layer.parameters()), amp.GradScaler(True, 64.0)
            amp.decorate(layer, adam, level, master_grad=master_grad)
            adam.set_state_dict(state or {})
            for _ in range(steps):
                with amp.auto_cast(level == "O2", level="O2"):
                    loss = layer(paddle.to_tensor([[1.0, -2.0]])).sum()
                scaler.scale(loss).backward()
                assert (layer.weight.grad.dtype == paddle.float32) == (master_grad or level == "O1")
                scaler.minimize(adam, loss)
                adam.clear_grad()
            return layer.weight, adam.state_dict()

    weight, state = run("O2", 4, run("O2", 4)[1])
    expected = run("O1", 8)[0].numpy()
    assert "linear_0.w_0_fp32_master_0_moment1_0" in state
    np.testing.assert_allclose(state["master_weights"]["linear_0.w_0"].numpy(), expected, rtol=1e-6)
    np.testing.assert_array_equal(weight.numpy(), expected.astype("float16"))


def test_the_scaler_skips_overflows_and_adjusts(accelerated):
    """The figures are those of Paddle 3.3.1's scaler."""
    scaler = amp.GradScaler(init_loss_scaling=8.0, incr_every_n_steps=2, decr_every_n_nan_or_inf=2)
    w = paddle.to_tensor([1.0], stop_gradient=False)
    sgd, seen = paddle.optimizer.SGD(0.1, [w]), []
    for factor in (1, 1, np.inf, 1, np.inf, np.nan, 1):
        scaler.scale((w * w).sum() * factor).backward()
        scaler.step(sgd)
        with pytest.raises(RuntimeError, match="already been called"):
            scaler.step(sgd)
        scaler.update()
        sgd.clear_grad()
        seen.append((round(w.item(), 4), scaler.state_dict()["scale"][0]))
    assert seen == [(0.8, 8), (0.64, 16), (0.64, 16), (0.512, 16), (0.512, 16), (0.512, 8), (0.4096, 8)]
    resumed = amp.GradScaler()
    resumed.load_state_dict(scaler.state_dict())
    assert resumed.state_dict() == scaler.state_dict()


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("AdamW", {"amsgrad": True, "weight_decay": 0.3}),
        ("Momentum", {"use_nesterov": True, "weight_decay": 0.3}),
        ("Adagrad", {"epsilon": 0.1, "initial_accumulator_value": 0.2}),
    ],
)
def test_fused_kernels_agree_with_list_kernels_on_any_layout(monkeypatch, kind, options):
    def run(layout):
        rng = np.random.default_rng(0)
        w = wrap(layout(torch.tensor(rng.normal(size=[5, 7]))).requires_grad_())
        optimizer = getattr(paddle.optimizer, kind)(0.1, parameters=[w], **options)
        for _ in range(4):
            optimizer.apply_gradients([(w, wrap(layout(torch.tensor(rng.normal(size=[5, 7])))))])
        return w.numpy()

    contiguous, transposed = run(lambda value: value), run(lambda value: value.T.contiguous().T)
    monkeypatch.setattr(fused, "DEVICES", ())
    np.testing.assert_allclose([contiguous, transposed], [run(lambda value: value)] * 2, rtol=1e-9)
