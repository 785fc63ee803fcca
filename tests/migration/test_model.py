"""paddle.Model and its callbacks, against gradient descent in NumPy."""

import os
import re
import sys
import types
from unittest import mock

import numpy as np
import pytest

import paddle
from paddle import callbacks, nn
from paddle.static import InputSpec

rng = np.random.RandomState(0)
X, Y = rng.randn(10, 4).astype("float32"), rng.randint(0, 3, (10, 1))
START = np.linspace(-1, 1, 12, dtype="float32").reshape(4, 3) ** 3


class Samples(paddle.io.Dataset):
    def __len__(self):
        return len(X)

    def __getitem__(self, index):
        return X[index], Y[index]


def build(metrics=None, specs=False, rate=0.1, kind=paddle.optimizer.SGD):
    with paddle.utils.unique_name.guard():
        net = nn.Sequential(nn.Linear(4, 3, weight_attr=nn.initializer.Assign(START), bias_attr=False))
    given = [InputSpec([None, 4], "float32", "x"), InputSpec([None, 1], "int64", "y")] if specs else []
    model = paddle.Model(net, *given)
    model.prepare(kind(rate, parameters=net.parameters()), nn.CrossEntropyLoss(), metrics)
    return model


def descend(updates, rates=None):
    """The weight after these updates, each of which sums the gradients of a list of batches."""
    weight = START.astype("float64")
    for step, batches in enumerate(updates):
        chances = np.exp(X @ weight) / np.exp(X @ weight).sum(1, keepdims=True)
        errors = chances - np.eye(3)[Y[:, 0]]
        weight = weight - (rates[step] if rates else 0.1) * sum(X[b].T @ errors[b] / len(X[b]) for b in batches)
    return weight


def assert_weight(model, expected):
    np.testing.assert_allclose(model.predict_batch([np.eye(4, dtype="float32")])[0], expected, atol=1e-5)


def printed(capsys):
    return re.sub(r" - \d+[mu]?s/step", "", capsys.readouterr().out).splitlines()


def test_fit_shuffles_by_the_number_of_the_epoch():
    model = build()
    model.fit(Samples(), batch_size=4, epochs=2, verbose=0)
    orders = [np.random.RandomState(epoch).permutation(10) for epoch in range(2)]
    assert_weight(model, descend([[order[at : at + 4]] for order in orders for at in (0, 4, 8)]))


def test_accumulated_gradients_are_summed_and_flushed_at_the_end():
    model = build()
    model.fit(Samples(), batch_size=4, shuffle=False, verbose=0, accumulate_grad_batches=2)
    assert_weight(model, descend([[slice(4), slice(4, 8)], [slice(8, 10)]]))


@pytest.mark.parametrize(
    "eval_data", [None, pytest.param(Samples(), marks=pytest.mark.known_difference("evaluation uses up no steps"))]
)
def test_num_iters_replaces_epochs(eval_data):
    model = build()
    model.fit(Samples(), eval_data, batch_size=5, shuffle=False, verbose=0, num_iters=3)
    assert_weight(model, descend([[slice(5)], [slice(5, 10)], [slice(5)]]))


@pytest.mark.parametrize(("given", "rates"), [([], [0.4, 0.2, 0.1, 0.05]), ([(False, True)], [0.4, 0.4, 0.2, 0.2])])
def test_a_schedule_steps_by_batch_or_by_epoch(given, rates):
    model = build(rate=paddle.optimizer.lr.StepDecay(0.4, 1, 0.5))
    chosen = [callbacks.LRScheduler(*flags) for flags in given]
    model.fit(Samples(), batch_size=5, epochs=2, shuffle=False, verbose=0, callbacks=chosen)
    assert_weight(model, descend([[slice(5)], [slice(5, 10)]] * 2, rates))


def test_log_lines(capsys):
    build(paddle.metric.Accuracy((1, 2))).fit(Samples(), Samples(), batch_size=6, shuffle=False, log_freq=1)
    lines = printed(capsys)
    assert lines[1:3] == ["Epoch 1/1", "step 1/2 - loss: 0.9079 - acc_top1: 0.5000 - acc_top2: 0.8333"]
    assert (len(lines), lines[4], lines[7]) == (8, "Eval begin...", "Eval samples: 10")
    build().evaluate(Samples(), batch_size=6, verbose=1)
    assert "step 2/2 [==============================] - loss: 1.2182" in printed(capsys)


def test_evaluate_and_predict():
    model = build(paddle.metric.Accuracy())
    assert model.evaluate(Samples(), 6, verbose=0) == {"loss": [pytest.approx(1.2182159)], "acc": 0.5}
    assert model.evaluate(Samples(), 2, verbose=0, num_iters=2)["acc"] == 0.25
    assert [batch.shape for batch in model.predict(Samples(), 6, verbose=0)[0]] == [(6, 3), (4, 3)]
    np.testing.assert_allclose(model.predict(Samples(), 6, stack_outputs=True, verbose=0)[0], X @ START, atol=1e-6)
    assert model.eval_batch([X], [Y]) == ([pytest.approx(1.0320346)], [0.5])


def test_order_of_events():
    spy = mock.Mock(spec=callbacks.Callback)
    build().fit(Samples(), Samples(), batch_size=10, verbose=0, callbacks=[spy])
    events = "train_begin epoch_begin train_batch_begin train_batch_end epoch_end eval_begin eval_batch_begin"
    events += " eval_batch_end eval_end train_end"
    assert [call[0][3:] for call in spy.method_calls[2:]] == events.split()
    assert spy.on_train_batch_end.call_args.args[1]["batch_size"] == 10


def test_training_resumes_from_a_checkpoint(tmp_path):
    first, second = build(kind=paddle.optimizer.Momentum), build(kind=paddle.optimizer.Momentum)
    with paddle.utils.unique_name.guard():
        first.fit(Samples(), batch_size=5, epochs=3, verbose=0, save_dir=str(tmp_path), save_freq=2)
    assert sorted(os.listdir(tmp_path)) == [f"{n}.{s}" for n in ("0", "2", "final") for s in ("pdopt", "pdparams")]
    second.load(str(tmp_path / "final"))
    for model in (first, second):
        with paddle.utils.unique_name.guard():
            model.train_batch([X], [Y])
    assert_weight(second, first.parameters()[0].numpy())


def test_saving_for_inference_takes_the_shapes_of_the_first_batch(tmp_path):
    model, path = build(), str(tmp_path / "deployed")
    with pytest.raises(RuntimeError, match="inputs"):
        model.save(path, training=False)
    model.train_batch([X], [Y])
    model.save(path, training=False)
    np.testing.assert_allclose(paddle.jit.load(path)(paddle.to_tensor(X)), X @ descend([[slice(10)]]), atol=1e-5)


@pytest.mark.known_difference("Paddle's skip_mismatch fails when the first weight is skipped")
def test_load_checks_shapes(tmp_path):
    build().save(str(tmp_path / "model"))
    other = paddle.Model(nn.Sequential(nn.Linear(4, 3)))
    with pytest.raises(ValueError, match="0.bias is not found"):
        other.load(str(tmp_path / "model"))
    with pytest.warns(UserWarning, match="Skip loading for 0.bias"):
        other.load(str(tmp_path / "model.pdparams"), skip_mismatch=True)
    assert_weight(other, START)


def test_early_stopping_keeps_the_best_model(tmp_path, capsys):
    model, stopper = build(rate=0.0), callbacks.EarlyStopping(patience=2)
    model.fit(Samples(), Samples(), 10, epochs=9, verbose=0, save_dir=str(tmp_path), callbacks=[stopper])
    assert "Epoch 3: Early stopping." in printed(capsys)
    assert (tmp_path / "best_model.pdparams").exists()
    assert not (tmp_path / "3.pdparams").exists()


@pytest.mark.known_difference("Paddle reports the lower rate, and trains on at the old one")
def test_a_plateau_lowers_the_rate():
    model, plateau = build(), callbacks.ReduceLROnPlateau(factor=0.5, patience=1, min_delta=9, min_lr=0.03, verbose=0)
    model.fit(Samples(), Samples(), 10, epochs=4, verbose=0, callbacks=[plateau])
    assert_weight(model, descend([[slice(10)]] * 4, [0.1, 0.1, 0.05, 0.03]))


def test_visualdl_gets_scalars(monkeypatch):
    writer = mock.Mock()
    monkeypatch.setitem(sys.modules, "visualdl", types.SimpleNamespace(LogWriter=lambda folder: writer))
    build().fit(Samples(), Samples(), 6, shuffle=False, verbose=0, callbacks=callbacks.VisualDL("logs"))
    calls = [call.kwargs for call in writer.add_scalar.call_args_list]
    assert [(call["tag"], call["step"]) for call in calls] == [("train/loss", 1), ("train/loss", 2), ("eval/loss", 0)]
    assert calls[0]["value"] == pytest.approx(0.9079139)


def test_wandb_gets_scalars(monkeypatch):
    run = mock.Mock()
    monkeypatch.setitem(sys.modules, "wandb", types.SimpleNamespace(run=None, init=lambda **settings: run))
    build().fit(Samples(), batch_size=10, verbose=0, callbacks=callbacks.WandbCallback("project"))
    assert run.log.call_args.args[0]["train/loss"] == pytest.approx(1.0320346)
    run.finish.assert_called_once()


@pytest.mark.known_difference("Paddle 3 cannot predict with a Model in static mode")
def test_static_mode_trains_saves_and_loads(tmp_path):
    paddle.enable_static()
    static = paddle.static
    with static.program_guard(static.Program(), static.Program()), static.scope_guard(static.Scope()):
        model = build(paddle.metric.Accuracy(), specs=True)
        model.save(str(tmp_path / "start"))
        model.fit(Samples(), Samples(), 5, shuffle=False, verbose=0)
        assert_weight(model, descend([[slice(5)], [slice(5, 10)]]))
        model.load(str(tmp_path / "start"))
        assert model.evaluate(Samples(), 10, verbose=0) == {"loss": [pytest.approx(1.0320346)], "acc": 0.5}


def convolutional():
    pools = [nn.AvgPool2D(2), nn.AdaptiveAvgPool2D(2)]
    return nn.Sequential(nn.Conv2D(2, 4, 3, groups=2), nn.BatchNorm2D(4), *pools, nn.Flatten(), nn.Linear(16, 3))


def test_summary(capsys):
    with paddle.utils.unique_name.guard():
        net = convolutional()
    assert paddle.summary(net, (-1, 2, 12, 12)) == {"total_params": 107, "trainable_params": 99}
    assert "     Conv2D-1         [[1, 2, 12, 12]]      [1, 4, 10, 10]          40       " in printed(capsys)
    assert net.training
    assert net[1]._mean.numpy().tolist() == [0] * 4


def test_flops(capsys):
    def count_flatten(layer, inputs, output):
        layer.total_ops += 7

    assert paddle.flops(convolutional(), [2, 2, 12, 12]) == 8000 + 1600 + 200 + 160 + 96
    assert paddle.flops(convolutional(), [2, 2, 12, 12], {nn.Flatten: count_flatten}, print_detail=True) == 10063
    assert printed(capsys)[-1] == "Total Flops: 10063     Total Params: 107"
