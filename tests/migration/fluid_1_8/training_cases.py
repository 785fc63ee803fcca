"""Optimizers, clipping, averages and schedules."""

import os
import runpy

import numpy as np
from fluid_recording import HERE, case, cases, given, rand, regression, started, stored, ten_steps

import paddle.fluid as fluid
from paddle.fluid import dygraph as D
from paddle.fluid import layers as L
from paddle.fluid import optimizer as O


def example(name):
    return list(runpy.run_path(os.path.join(HERE, "..", "..", "..", "examples", "fluid", name))["train"]())


cases("curve", example, {name: f"{name}.py" for name in ("linear_regression", "digits_cnn", "word2vec", "dqn")})

is_weight = lambda param: ".w" in param.name  # noqa: E731
OPTIMIZERS = {
    "sgd": lambda **given: O.SGD(0.1, **given),
    "nesterov": lambda **given: O.Momentum(0.1, 0.9, use_nesterov=True, **given),
    "adam": lambda **given: O.Adam(0.1, epsilon=0.01, **given),
    "adamax": lambda **given: O.Adamax(0.1, epsilon=0.01, **given),
    "adagrad": lambda **given: O.Adagrad(0.1, 0.01, initial_accumulator_value=0.5, **given),
    "adadelta": lambda **given: O.Adadelta(0.1, 0.01, **given),
    "rmsprop": lambda **given: O.RMSPropOptimizer(0.01, momentum=0.5, centered=True, **given),
    "decayed_adagrad": lambda **given: O.DecayedAdagrad(0.1, 0.9, 0.01, **given),
    "lars": lambda **given: O.LarsMomentum(0.5, 0.9, 0.1, 0.01, **given),
    "ftrl": lambda **given: O.Ftrl(0.5, 0.1, 0.3, **given),
    "ftrl_power": lambda **given: O.Ftrl(0.5, lr_power=-0.7, **given),
    "lamb": lambda **given: O.LambOptimizer(0.1, 0.2, exclude_from_weight_decay_fn=is_weight, **given),
    "dpsgd": lambda **given: O.Dpsgd(0.1, 0.5, 4.0, 1e-9, **given),
    "l1": lambda **given: O.Momentum(0.1, 0.5, regularization=fluid.regularizer.L1Decay(0.1), **given),
    "clip_value": lambda **given: O.SGD(0.1, grad_clip=fluid.clip.GradientClipByValue(0.2, -0.1), **given),
    "clip_some": lambda **given: O.SGD(
        0.1, grad_clip=fluid.clip.GradientClipByGlobalNorm(0.3, "g", is_weight), **given
    ),
    "piecewise": lambda **given: O.SGD(L.piecewise_decay([2, 5], [0.3, 0.1, 0.01]), **given),
    "warmup": lambda **given: O.SGD(L.linear_lr_warmup(L.cosine_decay(0.2, 2, 6), 4, 0.05, 0.2), **given),
}


def static_training(make):
    make().minimize(regression()[1])
    return ten_steps()


def dygraph_training(make):
    layer = D.Linear(2, 2, given(2, 2), given(2, seed=1, learning_rate=0.5))
    optimizer = make(parameter_list=layer.parameters())
    for step in range(10):
        loss = L.mean(L.square(layer(D.to_variable(rand(3, 2, seed=step)))))
        loss.backward()
        optimizer.minimize(loss)
        layer.clear_gradients()
    return [layer.parameters(), optimizer.current_step_lr(), sorted(optimizer.state_dict())]


cases("static", static_training, {**OPTIMIZERS, "lookahead": lambda: O.LookaheadOptimizer(O.SGD(0.1), 0.3, 4)})
cases("dygraph", dygraph_training, OPTIMIZERS)


def sparse_training(make):
    vectors = fluid.embedding(fluid.data("ids", [None], "int64"), [4, 1], True, param_attr=given(4, 1))
    make().minimize(L.mean(L.square(vectors)))
    executor = started()
    for ids in ([0, 1], [1, 1], [0, 2], [0, 0]):
        executor.run(feed={"ids": np.array(ids, "int64")})
    return stored()["embedding_0.w_0"]


SPARSE = {name: OPTIMIZERS[name] for name in ("nesterov", "adam", "adagrad", "rmsprop", "l1", "lamb")}
cases("sparse", sparse_training, {**SPARSE, "lazy_adam": lambda: O.Adam(0.1, lazy_mode=True)})


@case
def clipping_set_beforehand():
    hidden, loss = regression()
    hidden._set_error_clip(fluid.clip.ErrorClipByValue(0.3))
    fluid.clip.set_gradient_clip(fluid.clip.GradientClipByNorm(0.1))
    O.SGD(0.1).minimize(loss)
    return ten_steps()


def averaging(make):
    O.SGD(0.1).minimize(regression()[1])
    average = make()
    getattr(average, "update", list)()
    executor = started()
    ten_steps(executor)
    with average.apply(executor):
        inside = stored()["fc_0.w_0"]
    return [inside, stored()["fc_0.w_0"]]


cases(
    "average", averaging, {"model": lambda: O.ModelAverage(0.5, 2, 3), "ema": lambda: O.ExponentialMovingAverage(0.7)}
)

DECAYS = {
    "exponential": lambda: L.exponential_decay(1.0, 3, 0.5),
    "natural_exp": lambda: L.natural_exp_decay(1.0, 3, 0.5, True),
    "inverse_time": lambda: L.inverse_time_decay(1.0, 3, 0.5, True),
    "polynomial": lambda: L.polynomial_decay(1.0, 3, 0.1, 2.0),
    "polynomial_cycle": lambda: L.polynomial_decay(1.0, 3, 0.1, 2.0, True),
    "noam": lambda: L.noam_decay(4, 3, 2.0),
}


def static_rates(make):
    rate, executor = make(), started()
    return np.concatenate([executor.run(fetch_list=[rate])[0] for _ in range(9)])


def dygraph_rates(make):
    schedule, rates = make(), []
    for loss in (3, 2, 2, 2, 2, 2, 2, 1, 1):
        rates.append(schedule().numpy())
        getattr(schedule, "epoch", list)()
        if isinstance(schedule, D.ReduceLROnPlateau):
            schedule.step(D.to_variable(np.array([loss], "float32")))
    return [np.concatenate(rates), schedule.state_dict()]


cases("rates", static_rates, DECAYS)
cases("dygraph rates", dygraph_rates, {
    **DECAYS,
    "step": lambda: D.StepDecay(1.0, 2, 0.5),
    "multi_step": lambda: D.MultiStepDecay(1.0, [2, 3]),
    "lambda": lambda: D.LambdaDecay(0.5, lambda epoch: epoch + 2.0),
    "plateau": lambda: D.ReduceLROnPlateau(1.0, patience=1, cooldown=1, min_lr=0.05),
})  # fmt: skip
