"""Paddle 1's learning-rate schedules. An optimizer calls one on each step, which moves it on."""

from __future__ import annotations

import bisect
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .. import tensor as ops
from .._core import mode
from .._core.tensor import Tensor
from .._ir.variable import Variable
from ..optimizer.lr import ReduceOnPlateau

__all__ = [
    "CosineDecay", "ExponentialDecay", "InverseTimeDecay", "LambdaDecay", "LearningRateDecay", "LinearLrWarmup",
    "MultiStepDecay", "NaturalExpDecay", "NoamDecay", "PiecewiseDecay", "PolynomialDecay", "ReduceLROnPlateau",
    "StepDecay",
]  # fmt: skip


# A formula's step is a number, or the Variable that a saved program computes the rate from.


def _apply(name: str, x: Any) -> Any:
    return getattr(ops if isinstance(x, Variable) else math, name)(x)


def _share(step: Any, steps: Any) -> Any:
    """`step / steps`. In a program, `/` would multiply by the reciprocal, and so miss whole numbers."""
    return ops.divide(step, ops.zeros_like(step) + steps) if isinstance(step, Variable) else step / steps


def until(step: Any, end: Any, before: Any, after: Any) -> Any:
    """`before` while `step` is less than `end`, and else `after`."""
    if not isinstance(step, Variable):
        return before if step < end else after
    end, before, after = (x if isinstance(x, Variable) else ops.full([1], x, "float32") for x in (end, before, after))
    return ops.where(ops.less_than(step, end), before, after)


class LearningRateDecay:
    """The base of schedules. A subclass defines `step()`, the rate for `self.step_num`."""

    keys: Sequence[str] = ("step_num",)

    def __init__(self, begin: int = 0, step: int = 1, dtype: Any = "float32") -> None:
        self.step_num, self.step_size, self.dtype = begin, step, dtype

    def __call__(self) -> Tensor:
        rate = self.step()
        self.step_num += self.step_size
        return rate if isinstance(rate, Tensor) else self.create_lr_var(rate)

    def create_lr_var(self, lr: float) -> Tensor:
        """A rate as a tensor of shape `[1]`."""
        with mode.using(static=False):
            return ops.full([1], float(lr), self.dtype)

    def _rate(self) -> float:
        raise NotImplementedError(f"{type(self).__name__} must define step()")

    def step(self) -> Any:
        """The present rate."""
        return self.create_lr_var(self._rate())

    def state_dict(self) -> dict[str, Any]:
        """How far the schedule has come."""
        return {key: getattr(self, key) for key in self.keys}

    def set_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Continue from the result of `state_dict`."""
        if missing := [key for key in self.keys if key not in state_dict]:
            raise RuntimeError(f"This is not the state of a {type(self).__name__}: it lacks {missing}.")
        vars(self).update((key, state_dict[key]) for key in self.keys)

    set_state_dict = set_dict


class PiecewiseDecay(LearningRateDecay):
    """`values[i]` before step `boundaries[i]`, and the last value after them all."""

    def __init__(
        self, boundaries: Sequence[int], values: Sequence[float], begin: int, step: int = 1, dtype: Any = "float32"
    ) -> None:
        super().__init__(begin, step, dtype)
        self.boundaries, self.values = list(boundaries), list(values)

    def _rate(self) -> float:
        rate = self.values[-1]
        for boundary, earlier in reversed(list(zip(self.boundaries, self.values))):
            rate = until(self.step_num, boundary, earlier, rate)
        return rate


class _PeriodicDecay(LearningRateDecay):
    def __init__(
        self,
        learning_rate: float,
        decay_steps: int,
        decay_rate: float,
        staircase: bool = False,
        begin: int = 0,
        step: int = 1,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(begin, step, dtype)
        self.learning_rate, self.decay_steps = learning_rate, decay_steps
        self.decay_rate, self.staircase = decay_rate, staircase

    def _periods(self) -> float:
        periods = _share(self.step_num, self.decay_steps)
        return _apply("floor", periods) if self.staircase else periods


class ExponentialDecay(_PeriodicDecay):
    """`learning_rate * decay_rate ** (step / decay_steps)`. `staircase` rounds the quotient down."""

    def _rate(self) -> float:
        return self.learning_rate * self.decay_rate ** self._periods()


class NaturalExpDecay(_PeriodicDecay):
    """`learning_rate * exp(-decay_rate * step / decay_steps)`. `staircase` rounds the quotient down."""

    def _rate(self) -> float:
        return self.learning_rate * _apply("exp", -self.decay_rate * self._periods())


class InverseTimeDecay(_PeriodicDecay):
    """`learning_rate / (1 + decay_rate * step / decay_steps)`. `staircase` rounds the quotient down."""

    def _rate(self) -> float:
        return self.learning_rate / (1 + self.decay_rate * self._periods())


class PolynomialDecay(LearningRateDecay):
    """Falls to `end_learning_rate` in `decay_steps`. With `cycle`, the end moves on whenever it is passed."""

    def __init__(
        self,
        learning_rate: float,
        decay_steps: int,
        end_learning_rate: float = 0.0001,
        power: float = 1.0,
        cycle: bool = False,
        begin: int = 0,
        step: int = 1,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(begin, step, dtype)
        self.learning_rate, self.decay_steps, self.end_learning_rate = learning_rate, decay_steps, end_learning_rate
        self.power, self.cycle = power, cycle

    def _rate(self) -> float:
        step, end = self.step_num, self.decay_steps
        if self.cycle:
            end = end * until(step, 1, 1, _apply("ceil", _share(step, end)))
        left = until(step, end, 1 - _share(step, end), 0)
        return (self.learning_rate - self.end_learning_rate) * left**self.power + self.end_learning_rate


class CosineDecay(LearningRateDecay):
    """Half a cosine wave over `epochs`, constant within each epoch."""

    def __init__(
        self,
        learning_rate: float,
        step_each_epoch: int,
        epochs: int,
        begin: int = 0,
        step: int = 1,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(begin, step, dtype)
        self.learning_rate, self.step_each_epoch, self.epochs = learning_rate, step_each_epoch, epochs

    def _rate(self) -> float:
        epoch = _apply("floor", _share(self.step_num, self.step_each_epoch))
        return self.learning_rate * (_apply("cos", epoch * math.pi / self.epochs) + 1) / 2


class NoamDecay(LearningRateDecay):
    """Rises linearly for `warmup_steps`, then falls with the inverse root of the step."""

    def __init__(
        self,
        d_model: int,
        warmup_steps: int,
        begin: int = 1,
        step: int = 1,
        dtype: Any = "float32",
        learning_rate: float = 1.0,
    ) -> None:
        super().__init__(begin, step, dtype)
        self.learning_rate, self.d_model, self.warmup_steps = learning_rate, d_model, warmup_steps

    def _rate(self) -> float:
        step, warmup = self.step_num, self.warmup_steps
        factor = until(step, warmup, step * warmup**-1.5, until(step, 1, 1, step) ** -0.5)
        return self.learning_rate * self.d_model**-0.5 * factor


class LinearLrWarmup(LearningRateDecay):
    """Rises by `end_lr - start_lr` over `warmup_steps`, and then is `learning_rate`, a number or a schedule."""

    def __init__(
        self,
        learning_rate: float | LearningRateDecay,
        warmup_steps: int,
        start_lr: float,
        end_lr: float,
        begin: int = 1,
        step: int = 1,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(begin, step, dtype)
        if not isinstance(learning_rate, (int, float, LearningRateDecay)):
            raise TypeError(f"learning_rate must be a number or a schedule, not {type(learning_rate).__name__}")
        if end_lr <= start_lr:
            raise AssertionError(f"end_lr {end_lr} must be greater than start_lr {start_lr}")
        self.learning_rate, self.warmup_steps = learning_rate, warmup_steps
        self.lr_ratio_before_warmup = (end_lr - start_lr) / warmup_steps

    def _rate(self) -> float:
        later = self.learning_rate() if callable(self.learning_rate) else self.learning_rate
        # Paddle 1.8 rises from zero here, not from start_lr, and its scripts were tuned with that.
        return self.lr_ratio_before_warmup * self.step_num if self.step_num < self.warmup_steps else float(later)


class _EpochDecay(LearningRateDecay):
    """Moves on when the script calls `epoch()`, and not with each step."""

    keys = ("epoch_num", "learning_rate")

    def __init__(self, learning_rate: float) -> None:
        if not isinstance(learning_rate, (int, float)):
            raise TypeError(f"learning_rate must be a number, but received {type(learning_rate).__name__}")
        if learning_rate < 0:
            raise ValueError(f"learning_rate cannot be negative, but is {learning_rate}")
        self.base_lr, self.dtype = float(learning_rate), "float32"
        self.epoch(0)

    def __call__(self) -> Tensor:
        return self.create_lr_var(self.learning_rate)

    def _rate(self) -> float:
        return self.learning_rate

    def get_lr(self) -> float:
        """The rate for `self.epoch_num`."""
        raise NotImplementedError(f"{type(self).__name__} must define get_lr()")

    def epoch(self, epoch: int | None = None) -> None:
        """Go to the next epoch, or to the one given."""
        self.epoch_num: int = self.epoch_num + 1 if epoch is None else epoch
        self.learning_rate = self.get_lr()


def _checked_factor(decay_rate: float) -> float:
    if decay_rate >= 1:
        raise ValueError(f"decay_rate must be below 1, but is {decay_rate}")
    return decay_rate


class StepDecay(_EpochDecay):
    """Multiplies the rate by `decay_rate` every `step_size` epochs."""

    def __init__(self, learning_rate: float, step_size: int, decay_rate: float = 0.1) -> None:
        self.step_size, self.decay_rate = step_size, _checked_factor(decay_rate)
        super().__init__(learning_rate)

    def get_lr(self) -> float:
        """The rate for `self.epoch_num`."""
        return self.base_lr * self.decay_rate ** (self.epoch_num // self.step_size)


class MultiStepDecay(_EpochDecay):
    """Multiplies the rate by `decay_rate` at each epoch in `milestones`."""

    def __init__(self, learning_rate: float, milestones: Sequence[int], decay_rate: float = 0.1) -> None:
        if list(milestones) != sorted(set(milestones)):
            raise ValueError(f"milestones must increase, but are {milestones}")
        self.milestones, self.decay_rate = milestones, _checked_factor(decay_rate)
        super().__init__(learning_rate)

    def get_lr(self) -> float:
        """The rate for `self.epoch_num`."""
        return self.base_lr * self.decay_rate ** bisect.bisect_right(self.milestones, self.epoch_num)


class LambdaDecay(_EpochDecay):
    """`learning_rate * lr_lambda(epoch)`."""

    def __init__(self, learning_rate: float, lr_lambda: Callable[[int], float]) -> None:
        self.lr_lambda = lr_lambda
        super().__init__(learning_rate)

    def get_lr(self) -> float:
        """The rate for `self.epoch_num`."""
        return self.base_lr * self.lr_lambda(self.epoch_num)


class ReduceLROnPlateau(LearningRateDecay):
    """Multiplies the rate by `decay_rate` when more than `patience` calls of `step(loss)` bring no improvement."""

    # Each key of Paddle 1's state, with the attribute of today's schedule that holds it.
    _STATE = (
        ("cooldown_counter", "cooldown_counter"),
        ("best_loss", "best"),
        ("num_bad_epochs", "num_bad_epochs"),
        ("epoch_num", "last_epoch"),
        ("learning_rate", "last_lr"),
    )

    def __init__(
        self,
        learning_rate: float,
        mode: str = "min",
        decay_rate: float = 0.1,
        patience: int = 10,
        verbose: bool = False,
        threshold: float = 1e-4,
        threshold_mode: str = "rel",
        cooldown: int = 0,
        min_lr: float = 0,
        eps: float = 1e-8,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        self._plateau = ReduceOnPlateau(
            float(learning_rate), mode, decay_rate, patience, threshold, threshold_mode, cooldown, min_lr, eps, verbose
        )

    @property
    def learning_rate(self) -> Tensor:
        """The present rate."""
        return self()

    def __getattr__(self, name: str) -> Any:
        if (attribute := dict(self._STATE).get(name)) is None:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        value = getattr(self._plateau, attribute)
        return self.create_lr_var(float(value)) if name == "best_loss" and value is not None else value

    def __call__(self) -> Tensor:
        return self.create_lr_var(self._plateau.last_lr)

    def step(self, loss: Any) -> None:  # type: ignore[override]
        """Take note of an epoch's loss."""
        self._plateau.step(float(loss))

    def state_dict(self) -> dict[str, Any]:
        """How far the schedule has come."""
        return {key: getattr(self._plateau, attribute) for key, attribute in self._STATE}

    def set_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Continue from the result of `state_dict`."""
        vars(self._plateau).update({attribute: state_dict[key] for key, attribute in self._STATE})
