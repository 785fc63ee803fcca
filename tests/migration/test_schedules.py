"""Learning-rate schedules. Recorded figures are from Paddle 3.3.1."""

import pytest

import paddle
from paddle.optimizer import lr

RATES = {
    "noam": [0.0, 0.03125, 0.0625, 0.09375, 0.125, 0.1118, 0.10206],
    "piecewise": [1.0, 1.0, 0.5, 0.5, 0.5, 0.1, 0.1],
    "natural": [1.0, 0.60653, 0.36788, 0.22313, 0.13534, 0.08208, 0.04979],
    "inverse": [1.0, 0.66667, 0.5, 0.4, 0.33333, 0.28571, 0.25],
    "exponential": [1.0, 0.5, 0.25, 0.125, 0.0625, 0.03125, 0.01562],
    "polynomial": [1.0, 0.5, 0.2, 0.1, 0.2, 0.125, 0.1],
    "warmup": [0.0, 0.5, 0.8, 0.6, 0.2, 0.0, 0.2],
    "multi step": [1.0, 0.5, 0.5, 0.5, 0.25, 0.25, 0.25],
    "step": [1.0, 1.0, 1.0, 0.5, 0.5, 0.5, 0.25],
    "lambda": [0.5, 0.33333, 0.25, 0.2, 0.16667, 0.14286, 0.125],
    "multiplicative": [1.0, 0.66667, 0.5, 0.4, 0.33333, 0.28571, 0.25],
    "linear": [0.2, 0.3, 0.4, 0.5, 0.6, 0.6, 0.6],
    "cosine": [1.0, 0.775, 0.325, 0.1, 0.325, 0.775, 1.0],
    "restarts": [1.0, 0.5, 1.0, 0.85355, 0.5, 0.14645, 1.0],
    "one cycle": [0.04, 0.81928, 0.62681, 0.03978, 0.03249, 0.01856, 0.00543],
    "cyclic": [0.1, 1.0, 0.7, 0.4, 0.1, 0.55, 0.4],
}
SCHEDULES = {
    "noam": lambda: lr.NoamDecay(16, 4),
    "piecewise": lambda: lr.PiecewiseDecay([2, 5], [1.0, 0.5, 0.1]),
    "natural": lambda: lr.NaturalExpDecay(1.0, 0.5),
    "inverse": lambda: lr.InverseTimeDecay(1.0, 0.5),
    "exponential": lambda: lr.ExponentialDecay(1.0, 0.5),
    "polynomial": lambda: lr.PolynomialDecay(1.0, 3, 0.1, 2.0, cycle=True),
    "warmup": lambda: lr.LinearWarmup(lr.CosineAnnealingDecay(0.8, 3), 2, 0.0, 1.0),
    "multi step": lambda: lr.MultiStepDecay(1.0, [1, 4], 0.5),
    "step": lambda: lr.StepDecay(1.0, 3, 0.5),
    "lambda": lambda: lr.LambdaDecay(1.0, lambda epoch: 1 / (2 + epoch)),
    "multiplicative": lambda: lr.MultiplicativeDecay(1.0, lambda epoch: 1 - 1 / (2 + epoch)),
    "linear": lambda: lr.LinearLR(1.0, 4, 0.2, 0.6),
    "cosine": lambda: lr.CosineAnnealingDecay(1.0, 3, 0.1),
    "restarts": lambda: lr.CosineAnnealingWarmRestarts(1.0, 2, 2),
    "one cycle": lambda: lr.OneCycleLR(1.0, 8, three_phase=True),
    "cyclic": lambda: lr.CyclicLR(0.1, 1.0, 1, 3, mode="triangular2"),
}


def rates(schedule, count):
    seen = []
    for _ in range(count):
        seen.append(schedule())
        schedule.step()
    return seen


@pytest.mark.parametrize("name", SCHEDULES)
def test_first_rates(name):
    assert rates(SCHEDULES[name](), 7) == pytest.approx(RATES[name], abs=1e-5)


# Paddle does not save the position within a period of warm restarts.
@pytest.mark.parametrize("name", [name for name in SCHEDULES if name != "restarts"])
def test_a_schedule_resumes_through_its_optimizer(name):
    first, second = SCHEDULES[name](), SCHEDULES[name]()
    weights = paddle.nn.Linear(1, 1).parameters()
    rates(first, 3)
    paddle.optimizer.SGD(second, weights).set_state_dict(paddle.optimizer.SGD(first, weights).state_dict())
    assert rates(second, 4) == pytest.approx(RATES[name][3:], abs=1e-5)


def test_a_jump_to_an_epoch():
    cosine, restarts = SCHEDULES["cosine"](), SCHEDULES["restarts"]()
    cosine.step(5)
    restarts.step(4.0)
    assert (cosine(), restarts()) == pytest.approx((0.775, 0.5))


def test_a_plateau_ignores_the_metric_while_it_cools_down(capsys):
    schedule, seen = lr.ReduceOnPlateau(1.0, factor=0.5, patience=0, cooldown=1, verbose=True), []
    for metric in (5.0, 5.0, 1.0, 4.0, 4.0):
        schedule.step(paddle.to_tensor(metric))
        seen.append(schedule())
    assert seen == [1, 0.5, 0.5, 0.5, 0.25]
    assert schedule.state_dict()["best"] == 4
    assert capsys.readouterr().out.startswith("Epoch 2: ReduceOnPlateau set learning rate to 0.5.\n")


def test_a_subclass_saves_the_keys_that_it_names():
    class Halving(lr.LRScheduler):
        def __init__(self):
            self.halvings = -1
            super().__init__(1.0)

        def get_lr(self):
            self.halvings += 1
            return self.base_lr / 2**self.halvings

        def state_keys(self):
            self.keys = ["halvings", "last_lr"]

    schedule = Halving()
    assert rates(schedule, 2) == [1, 0.5]
    assert schedule.state_dict() == {"halvings": 2, "last_lr": 0.25}


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: lr.StepDecay(1.0, 2.0), TypeError),
        (lambda: lr.StepDecay(-1.0, 2), ValueError),
        (lambda: lr.PolynomialDecay(1.0, 0), AssertionError),
        (lambda: lr.PiecewiseDecay([1], [0.1]), ValueError),
        (lambda: lr.OneCycleLR(1.0, 10).step(11), ValueError),
        (lambda: lr.StepDecay(1.0, 2).set_state_dict({"last_epoch": 1}), RuntimeError),
    ],
)
def test_refusals(make, error):
    with pytest.raises(error):
        make()
