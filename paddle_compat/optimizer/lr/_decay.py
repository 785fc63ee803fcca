"""Schedules that warm up or decay once."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ._base import LRScheduler, require, require_type

__all__ = [
    "ExponentialDecay",
    "InverseTimeDecay",
    "LambdaDecay",
    "LinearLR",
    "LinearWarmup",
    "MultiStepDecay",
    "MultiplicativeDecay",
    "NaturalExpDecay",
    "NoamDecay",
    "PiecewiseDecay",
    "PolynomialDecay",
    "StepDecay",
]


def _require_count(name: str, value: Any) -> None:
    require(isinstance(value, int) and value > 0, AssertionError, f"{name} must be a positive integer, but is {value}")


def _require_function(lr_lambda: Any) -> None:
    require(callable(lr_lambda), TypeError, f"lr_lambda must be a function, but received {type(lr_lambda).__name__}")


class NoamDecay(LRScheduler):
    """Rises linearly for `warmup_steps`, then falls with the root of the epoch. Scaled by `d_model ** -0.5`."""

    def __init__(
        self, d_model: int, warmup_steps: int, learning_rate: float = 1.0, last_epoch: int = -1, verbose: bool = False
    ) -> None:
        require(d_model > 0, ValueError, f"d_model must be positive, but is {d_model}")
        self.d_model, self.warmup_steps = d_model, warmup_steps
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        falling = self.last_epoch**-0.5 if self.last_epoch else 1
        return self.base_lr * self.d_model**-0.5 * min(falling, self.warmup_steps**-1.5 * self.last_epoch)


class PiecewiseDecay(LRScheduler):
    """`values[i]` before epoch `boundaries[i]`, and the last value after them all."""

    def __init__(
        self, boundaries: Sequence[int], values: Sequence[float], last_epoch: int = -1, verbose: bool = False
    ) -> None:
        require(
            0 < len(boundaries) < len(values), ValueError, "There must be boundaries, and one more value than those"
        )
        self.boundaries, self.values = boundaries, values
        super().__init__(last_epoch=last_epoch, verbose=verbose)

    def get_lr(self) -> float:
        return next(
            (value for end, value in zip(self.boundaries, self.values) if self.last_epoch < end), self.values[-1]
        )


class NaturalExpDecay(LRScheduler):
    """`learning_rate * exp(-gamma * epoch)`."""

    def __init__(self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False) -> None:
        require(gamma > 0, AssertionError, f"gamma must be positive, but is {gamma}")
        self.gamma = gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * math.exp(-self.gamma * self.last_epoch)


class InverseTimeDecay(LRScheduler):
    """`learning_rate / (1 + gamma * epoch)`."""

    def __init__(self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False) -> None:
        self.gamma = gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr / (1 + self.gamma * self.last_epoch)


class ExponentialDecay(LRScheduler):
    """`learning_rate * gamma ** epoch`."""

    def __init__(self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False) -> None:
        require(0 < gamma < 1, AssertionError, f"gamma must lie between 0 and 1, but is {gamma}")
        self.gamma = gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma**self.last_epoch


class PolynomialDecay(LRScheduler):
    """Falls to `end_lr` over `decay_steps`. With `cycle`, the end then moves on by `decay_steps` at a time."""

    def __init__(
        self,
        learning_rate: float,
        decay_steps: int,
        end_lr: float = 0.0001,
        power: float = 1.0,
        cycle: bool = False,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        _require_count("decay_steps", decay_steps)
        require(power > 0, AssertionError, f"power must be positive, but is {power}")
        self.decay_steps, self.end_lr, self.power, self.cycle = decay_steps, end_lr, power, cycle
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        end = self.decay_steps * (max(1, math.ceil(self.last_epoch / self.decay_steps)) if self.cycle else 1)
        return (self.base_lr - self.end_lr) * (1 - min(self.last_epoch, end) / end) ** self.power + self.end_lr


class LinearWarmup(LRScheduler):
    """Goes from `start_lr` to `end_lr` over `warmup_steps`. Then `learning_rate` follows, counting from 0."""

    def __init__(
        self,
        learning_rate: float | LRScheduler,
        warmup_steps: int,
        start_lr: float,
        end_lr: float,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        require_type((float, int, LRScheduler), learning_rate=learning_rate)
        _require_count("warmup_steps", warmup_steps)
        require(end_lr > start_lr, AssertionError, f"end_lr {end_lr} must be greater than start_lr {start_lr}")
        self.learning_rate, self.warmup_steps = learning_rate, warmup_steps
        self.start_lr, self.end_lr = start_lr, end_lr
        super().__init__(start_lr, last_epoch, verbose)

    def get_lr(self) -> float:
        if self.last_epoch < self.warmup_steps:
            return (self.end_lr - self.start_lr) * self.last_epoch / self.warmup_steps + self.start_lr
        if not isinstance(self.learning_rate, LRScheduler):
            return self.learning_rate
        self.learning_rate.step(self.last_epoch - self.warmup_steps)
        return self.learning_rate()

    def state_dict(self) -> dict[str, Any]:
        state = super().state_dict()
        if isinstance(self.learning_rate, LRScheduler):
            state["LinearWarmup_LR"] = self.learning_rate.state_dict()
        return state

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        super().set_state_dict(state_dict)
        if isinstance(self.learning_rate, LRScheduler):
            self.learning_rate.set_state_dict(state_dict["LinearWarmup_LR"])


class MultiStepDecay(LRScheduler):
    """Multiplies the rate by `gamma` at each milestone."""

    def __init__(
        self,
        learning_rate: float,
        milestones: Sequence[int],
        gamma: float = 0.1,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        require_type((tuple, list), milestones=milestones)
        require(all(a < b for a, b in itertools.pairwise(milestones)), ValueError, "milestones must increase")
        require(gamma < 1, ValueError, f"gamma must be below 1, but is {gamma}")
        self.milestones, self.gamma = milestones, gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma ** sum(milestone <= self.last_epoch for milestone in self.milestones)


class StepDecay(LRScheduler):
    """Multiplies the rate by `gamma` every `step_size` epochs."""

    def __init__(
        self, learning_rate: float, step_size: int, gamma: float = 0.1, last_epoch: int = -1, verbose: bool = False
    ) -> None:
        require_type(int, step_size=step_size)
        require(gamma < 1, ValueError, f"gamma must be below 1, but is {gamma}")
        _require_count("step_size", step_size)
        self.step_size, self.gamma = step_size, gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma ** (self.last_epoch // self.step_size)


class LambdaDecay(LRScheduler):
    """`learning_rate * lr_lambda(epoch)`."""

    def __init__(
        self, learning_rate: float, lr_lambda: Callable[[int], float], last_epoch: int = -1, verbose: bool = False
    ) -> None:
        _require_function(lr_lambda)
        self.lr_lambda = lr_lambda
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.lr_lambda(self.last_epoch)


class MultiplicativeDecay(LRScheduler):
    """Multiplies the rate by `lr_lambda(epoch)` at each epoch after the first."""

    def __init__(
        self, learning_rate: float, lr_lambda: Callable[[int], float], last_epoch: int = -1, verbose: bool = False
    ) -> None:
        _require_function(lr_lambda)
        self.lr_lambda = lr_lambda
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return math.prod(map(self.lr_lambda, range(1, self.last_epoch + 1)), start=self.base_lr)


class LinearLR(LRScheduler):
    """Takes a factor on the rate from `start_factor` to `end_factor` over `total_steps`."""

    def __init__(
        self,
        learning_rate: float,
        total_steps: int,
        start_factor: float = 1.0 / 3,
        end_factor: float = 1.0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        require(0 < start_factor <= 1, ValueError, f"start_factor must be in (0, 1], but is {start_factor}")
        require(0 <= end_factor <= 1, ValueError, f"end_factor must be in [0, 1], but is {end_factor}")
        require(total_steps > 0, ValueError, f"total_steps must be positive, but is {total_steps}")
        self.start_factor, self.end_factor, self.total_steps = start_factor, end_factor, total_steps
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        if self.last_epoch == 0:
            return self.base_lr * self.start_factor
        if self.last_epoch > self.total_steps:
            return self.last_lr
        # Relative to the last rate, as in Paddle: a jump with `step(epoch)` moves by one epoch's ratio only.
        rise = self.end_factor - self.start_factor
        return self.last_lr * (1 + rise / (self.total_steps * self.start_factor + (self.last_epoch - 1) * rise))
