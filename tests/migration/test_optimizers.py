"""The update rules, groups, clipping, checkpoints and subclassing. Recorded figures are from Paddle 3.3.1."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import paddle
from paddle import nn, regularizer
from paddle import optimizer as optim

CASES = {
    "SGD": {"weight_decay": 0.1},
    "Momentum": {"use_nesterov": True, "weight_decay": 0.1},
    "ASGD": {"batch_num": 3},
    "Adam": {"epsilon": 1e-3, "beta2": 0.5, "amsgrad": True, "weight_decay": 0.1},
    "AdamW": {"epsilon": 1e-3, "weight_decay": 0.3},
    "Adamax": {"epsilon": 1e-3},
    "NAdam": {"epsilon": 1e-3, "momentum_decay": 0.5},
    "RAdam": {"epsilon": 1e-3},
    "Lamb": {"epsilon": 1e-3},
    "Adagrad": {"epsilon": 1e-3, "initial_accumulator_value": 0.01},
    "Adadelta": {"epsilon": 1e-2},
    "RMSProp": {"epsilon": 1e-3, "momentum": 0.5, "centered": True},
    "Rprop": {},
}


ENDS = {
    "SGD": [0.151711, -1.119164, 0.460627],
    "Momentum": [-0.144436, 0.555429, 0.341899],
    "ASGD": [0.085591, -1.184678, 0.4992],
    "Adam": [0.258038, -1.210776, -0.09674],
    "AdamW": [0.113894, -0.868875, 0.091682],
    "Adamax": [0.344313, -1.27514, 0.263702],
    "NAdam": [0.443008, -1.403896, 0.238171],
    "RAdam": [0.19416, -1.428963, 0.498745],
    "Lamb": [0.120603, -1.071033, 0.102064],
    "Adagrad": [0.604445, -1.583114, 0.492136],
    "Adadelta": [0.680085, -1.673995, 0.499201],
    "RMSProp": [0.049871, 0.114785, 0.457043],
    "Rprop": [-0.291591, -0.350091, 0.0064],
}


def param(values=(1.0, -2.0, 0.5), dtype="float32", **attr):
    values = np.array(values, dtype)
    start = paddle.nn.initializer.Assign(values)
    return paddle.create_parameter(list(values.shape), dtype, attr=paddle.ParamAttr(initializer=start, **attr))


def loss_of(w):
    return (w * w * paddle.to_tensor([1.0, 0.3, 1e-3])).sum()  # The tiny term shows where epsilon sits.


def train(optimizer, *ws, steps=8):
    for _ in range(steps):
        sum(loss_of(w) for w in ws).backward()
        optimizer.step()
        optimizer.clear_grad()
    return np.concatenate([w.numpy() for w in ws])


def walk(kind, options, steps=8):
    with paddle.utils.unique_name.guard():
        w = param()
        optimizer = getattr(paddle.optimizer, kind)(0.1, parameters=[w], **options)
        return train(optimizer, w, steps=steps), optimizer


def one_step(o, *ws):
    sum((w * w).sum() for w in ws).backward()
    o.step()
    return np.concatenate([w.numpy() for w in ws])


@pytest.mark.parametrize("kind", CASES)
def test_eight_steps_end_where_paddle_does(kind):
    assert_allclose(walk(kind, CASES[kind])[0], ENDS[kind], atol=5e-6)


@pytest.mark.parametrize("kind", CASES)
@pytest.mark.parametrize("before_first_step", [True, False])
def test_a_run_resumes_from_its_state_as_arrays(kind, before_first_step):
    middle, first = walk(kind, CASES[kind], steps=3)
    state = {key: value.numpy() for key, value in first.state_dict().items()}
    with paddle.utils.unique_name.guard():
        w = param()
        second = getattr(optim, kind)(0.1, parameters=[w], **CASES[kind])
        train(second, w, steps=0 if before_first_step else 1)
        w.set_value(middle)
        second.set_state_dict(state)
        assert_allclose(train(second, w, steps=5), ENDS[kind], atol=5e-6)


@pytest.mark.parametrize("kind", [kind for kind in CASES if kind != "ASGD"])
def test_a_static_program_takes_the_same_steps(kind):
    paddle.enable_static()
    main, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, startup), paddle.static.scope_guard(paddle.static.Scope()):
        ws = [param(), param([[1.0, -2.0, 0.5]])]
        getattr(optim, kind)(0.1, **CASES[kind]).minimize(loss_of(ws[0]) + loss_of(ws[1]))
        executor = paddle.static.Executor()
        executor.run(startup)
        ends = [executor.run(main, fetch_list=ws) for _ in range(8)][-1]
    assert_allclose([ends[0], ends[1][0]], [ENDS[kind]] * 2, atol=5e-6)


def test_a_static_program_follows_its_schedule_clips_and_decays():
    paddle.enable_static()
    main, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, startup), paddle.static.scope_guard(paddle.static.Scope()):
        a, b, schedule = param([3.0]), param([1.0], learning_rate=2.0), optim.lr.ExponentialDecay(0.1, 0.5)
        o = optim.SGD(schedule, weight_decay=0.5, grad_clip=nn.ClipGradByGlobalNorm(1.0))
        o.minimize((a + b).sum())  # Both gradients may be one tensor.
        executor, expected = paddle.static.Executor(), np.array([3.0, 1.0])
        executor.run(startup)
        for rate in (0.1, 0.05):
            expected -= rate * np.array([1, 2]) * (0.5**0.5 + 0.5 * expected)
            assert_allclose(np.concatenate(executor.run(main, fetch_list=[a, b])), expected, rtol=1e-6)
            main.lr_scheduler.step()


@pytest.mark.parametrize("seed", range(5))
def test_adamw_keeps_each_parameters_own_bias_correction(seed):
    rng = np.random.default_rng(seed)
    beta1, beta2, decay = rng.uniform(0.5, 0.99, 3).tolist()
    values = [rng.normal(size=shape) for shape in ([4, 5], [3], [1, 2])]
    ws = [param(value, "float64") for value in values]
    o = optim.AdamW(0.05, beta1, beta2, 1e-3, ws, decay)
    firsts, seconds, counts = [0, 0, 0], [0, 0, 0], [0, 0, 0]
    for _ in range(8):
        for at in rng.choice(3, 2, replace=False):
            gradient = rng.normal(size=values[at].shape)
            ws[at].grad = paddle.to_tensor(gradient)
            counts[at] += 1
            firsts[at] = beta1 * firsts[at] + (1 - beta1) * gradient
            seconds[at] = beta2 * seconds[at] + (1 - beta2) * gradient**2
            spread = np.sqrt(seconds[at] / (1 - beta2 ** counts[at])) + 1e-3
            values[at] = values[at] * (1 - 0.05 * decay) - 0.05 * firsts[at] / (1 - beta1 ** counts[at]) / spread
        o.step()
        o.clear_grad(set_to_zero=False)
    for w, value in zip(ws, values):
        assert_allclose(w.numpy(), value, atol=1e-6)


def test_state_has_paddles_keys_and_shapes():
    state = walk("Adam", {}, steps=1)[1].state_dict()
    kinds = ["moment1", "moment2", "beta1_pow_acc", "beta2_pow_acc"]
    assert list(state) == [f"create_parameter_0.w_0_{kind}_0" for kind in kinds]
    assert_allclose(state["create_parameter_0.w_0_beta1_pow_acc_0"].numpy(), [0.81], rtol=1e-6)
    powers = walk("RAdam", {}, steps=2)[1].state_dict()["create_parameter_0.w_0_beta1_pow_0"]
    assert (powers.shape, powers.dtype) == ([3], paddle.float32)
    assert_allclose(powers.numpy(), 0.81, rtol=1e-6)


def test_an_idle_group_does_not_change_the_order_of_the_state():
    idle, w = param(), param()
    o = optim.Adam(0.1, parameters=[{"params": [idle]}, {"params": [w]}])
    train(o, w, steps=1)
    assert next(iter(o.state_dict())) == f"{w.name}_moment1_0"


def test_state_under_other_names_is_refused():
    w = param()
    o = optim.Adam(0.1, parameters=[w])
    o.set_state_dict({"other_moment1_0": paddle.zeros([3])})
    with pytest.raises(AssertionError, match="should in state dict"):
        train(o, w)


def test_a_groups_rate_is_a_factor_and_its_options_win():
    a, b = param([1.0], regularizer=regularizer.L1Decay(9.0)), param([1.0])
    groups = [{"params": [a]}, {"params": [b], "learning_rate": 0.5, "weight_decay": 1.0}]
    assert_allclose(one_step(optim.SGD(0.1, groups, weight_decay=0.2), a, b), [0.78, 0.85], rtol=1e-6)


@pytest.mark.parametrize("kind", ["SGD", "Momentum"])
def test_a_parameters_own_regularizer_wins(kind):
    ws = param([2.0], regularizer=regularizer.L1Decay(1.0)), param([2.0], regularizer=regularizer.L2Decay(0.0))
    ws += (param([2.0]),)
    o = getattr(optim, kind)(0.1, parameters=ws, weight_decay=2.0)
    assert_allclose(one_step(o, *ws), [1.5, 1.6, 1.2], rtol=1e-6)


@pytest.mark.parametrize(
    ("clip", "clipped"),
    [
        (nn.ClipGradByValue(3.5, -1.0), [3.0, 3.5, -1.0]),
        (nn.ClipGradByNorm(6.0), [3.0, 4.0, -6.0]),
        (nn.ClipGradByGlobalNorm(6.5), [1.5, 2.0, -6.0]),
        (nn.ClipGradByGlobalNorm(20.0), [3.0, 4.0, -12.0]),
    ],
)
def test_clipping_comes_before_decay(clip, clipped):
    ws, start = [param([1.5, 2.0]), param([-6.0]), param([50.0], need_clip=False)], np.array([1.5, 2.0, -6.0, 50.0])
    end = one_step(optim.SGD(0.1, ws, weight_decay=0.5, grad_clip=clip), *ws)
    assert_allclose(end, start - 0.1 * (np.array([*clipped, 100.0]) + 0.5 * start), rtol=1e-6)


def test_the_global_norm_is_clipped_in_place():
    w = param([3.0, 4.0])
    one_step(optim.SGD(0.1, [w], grad_clip=nn.ClipGradByGlobalNorm(1.0)), w)
    assert_allclose(w.grad.numpy(), [0.6, 0.8], rtol=1e-6)


def test_a_cleared_gradient_moves_a_weight_and_a_removed_one_does_not():
    w = param([1.0])
    o = optim.Momentum(0.1, parameters=[w])
    one_step(o, w)
    for set_to_zero in (True, False):
        o.clear_grad(set_to_zero)
        o.step()
        assert_allclose(w.numpy(), [0.62], rtol=1e-6)


def test_a_step_counts_as_no_inplace_write_and_a_repeated_parameter_takes_two():
    w = param([1.0])
    version = w.inplace_version
    assert_allclose(one_step(optim.Adam(0.1, parameters=[w, w]), w), [0.8], rtol=1e-5)
    assert w.inplace_version == version


def test_the_rate_changes_through_set_lr_only():
    w = param([1.0])
    o = optim.SGD(0.1, [w])
    one_step(o, w)
    o._learning_rate = 0.3
    o.step()
    o.set_lr(0.05)
    o.step()
    assert_allclose(w.numpy(), [0.5], rtol=1e-6)


@pytest.mark.parametrize(("lazy", "end"), [(True, [0.925587, 0.936119, 1]), (False, [0.868065, 0.936119, 1])])
def test_lazy_adam_leaves_rows_that_were_not_looked_up(lazy, end):
    paddle.set_device("cpu")
    table = nn.Embedding(3, 1, sparse=True, weight_attr=nn.initializer.Constant(1.0))
    o = optim.Adam(0.1, parameters=table.parameters(), lazy_mode=lazy)
    for rows in ([0, 0], [1]):
        table(paddle.to_tensor(rows)).sum().backward()
        o.step()
        o.clear_grad()
    o.step()
    assert_allclose(table.weight.numpy()[:, 0], end, atol=2e-6)


@pytest.mark.known_difference("Paddle's SGD leaves master weights unused on a CPU")
def test_master_weights_keep_steps_that_bfloat16_would_round_away():
    layer = nn.Linear(1, 1, nn.initializer.Constant(1.0), bias_attr=False).to(dtype="bfloat16")
    o = optim.SGD(0.001, layer.parameters(), multi_precision=True)
    layer.weight.astype("float32").sum().backward()
    for _ in range(16):
        o.step()
    master = o.state_dict()["master_weights"][layer.weight.name]
    assert master.name == f"{layer.weight.name}_fp32_master_0"
    assert master.item() == pytest.approx(0.984, abs=1e-6)
    assert layer.weight.astype("float32").item() == 0.984375


@pytest.mark.known_difference("Paddle has lr_ratio on accelerators only")
def test_lr_ratio_scales_the_step_and_the_decay():
    w = param()
    o = optim.AdamW(0.4, parameters=[w], lr_ratio=lambda _: 0.25, **CASES["AdamW"])
    assert_allclose(train(o, w), ENDS["AdamW"], atol=5e-6)


class SignDescent(optim.Optimizer):
    """An optimizer as packages write them, on Paddle's private methods."""

    def _create_accumulators(self, block, parameters):
        for p in self._update_param_group(parameters) if isinstance(parameters, dict) else parameters:
            if p.name not in self._already_create_accumulator:
                self._add_accumulator("count", p, fill_value=1.0, shape=[1])
                self._already_create_accumulator.add(p.name)

    def _update_param_group(self, parameters):
        return parameters["params"]

    def _append_optimize_op(self, block, param_and_grad):
        p, g = pair = self._update_param_group(param_and_grad) if isinstance(param_and_grad, dict) else param_and_grad
        count = self._get_accumulator("count", p)
        p.subtract_(self._create_param_lr(pair) * g.sign() / count)
        count.add_(paddle.ones([1]))


@pytest.mark.parametrize("in_group", [False, True])
def test_an_optimizer_written_on_the_hooks(in_group):
    w = param(learning_rate=0.5)
    o = SignDescent(0.2, [{"params": [w], "learning_rate": 0.5}] if in_group else [w])
    assert_allclose(train(o, w, steps=2), [0.85, -1.85, 0.35], rtol=1e-6)
    assert o.state_dict()[f"{w.name}_count_0"].item() == 3


def test_overridden_hooks_of_a_builtin_optimizer_are_called():
    class Skipping(optim.AdamW):
        def _append_optimize_op(self, block, param_and_grad):
            if param_and_grad[0] is not skipped:
                super()._append_optimize_op(block, param_and_grad)

    class Slower(optim.AdamW):
        def _create_param_lr(self, param_and_grad):
            return super()._create_param_lr(param_and_grad) * 0.25

    w, skipped = param(), param()
    end = train(Skipping(0.1, parameters=[w, skipped], **CASES["AdamW"]), w, skipped)
    assert_allclose(end, ENDS["AdamW"] + [1, -2, 0.5], atol=5e-6)
    w = param()
    assert_allclose(train(Slower(0.4, parameters=[w], **CASES["AdamW"]), w), ENDS["AdamW"], atol=5e-6)


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda w: optim.SGD(1, [w]), TypeError),
        (lambda w: optim.SGD(0.1), AttributeError),
        (lambda w: optim.SGD(0.1, w), TypeError),
        (lambda w: optim.SGD(0.1, [w], grad_clip=1.0), TypeError),
        (lambda w: optim.SGD(0.1, [{"params": [w]}, {"params": [w]}]), ValueError),
        (lambda w: optim.Adam(beta1=1.0, parameters=[w]), ValueError),
        (lambda w: optim.AdamW(parameters=[w], weight_decay=regularizer.L2Decay(0.1)), TypeError),
        (lambda w: optim.SGD(optim.lr.StepDecay(0.1, 1), [w]).set_lr(0.1), RuntimeError),
    ],
)
def test_refusals(make, error):
    with pytest.raises(error):
        make(param())


@pytest.mark.parametrize(
    ("options", "end"), [({"max_iter": 3}, [0.777953, -0.920361]), ({"line_search_fn": "strong_wolfe"}, None)]
)
def test_lbfgs(options, end):
    w = param([1.0, -2.0])
    o = optim.LBFGS(parameters=[w], **options)

    def closure():
        o.clear_grad()
        loss = (w**4).sum()
        loss.backward()
        return loss

    assert o.step(closure).item() == 17
    assert_allclose(w.numpy(), end or [0, 0], atol=2e-6 if end else 0.03)


@pytest.mark.parametrize(("name", "end"), [("bfgs", [-0.64585, -0.332762]), ("lbfgs", [-0.632175, -0.389188])])
def test_functional_minimisers(name, end):
    minimize = getattr(paddle.incubate.optimizer.functional, f"minimize_{name}")
    converged, calls, position, *_ = minimize(lambda x: (x**4).sum(), paddle.to_tensor([1.0, 2.0]), max_iters=2)
    assert (converged.tolist(), calls.tolist()) == ([False], [7])
    assert_allclose(position.numpy(), end, atol=2e-5)


def test_look_ahead_and_model_average():
    w = param([0.0])
    ahead = paddle.incubate.LookAhead(optim.SGD(1.0, [w]), alpha=0.5, k=3)
    average, seen = paddle.incubate.ModelAverage(1.0, [w], 2, 2), []
    for _ in range(5):
        (-w).sum().backward()
        ahead.step()
        average.step()
        ahead.clear_grad()
        seen.append(w.item())
    assert seen == [1, 2, 2, 3, 4]
    with average.apply():
        assert w.item() == pytest.approx(3)
    assert w.item() == 4
