"""Schedules that fall and rise again."""

from __future__ import annotations

import math
from collections.abc import Callable

from ._base import LRScheduler, require, require_type

__all__ = ["CosineAnnealingDecay", "CosineAnnealingWarmRestarts", "CyclicLR", "OneCycleLR"]


def _cosine(start: float, end: float, progress: float, length: float = 1) -> float:
    return end + (start - end) * (1 + math.cos(math.pi * progress / length)) / 2


def _linear(start: float, end: float, progress: float) -> float:
    return start + (end - start) * progress


class CosineAnnealingDecay(LRScheduler):
    """Follows a cosine that reaches `eta_min` at epoch `T_max`, and then rises again."""

    def __init__(
        self, learning_rate: float, T_max: int, eta_min: float = 0, last_epoch: int = -1, verbose: bool = False
    ) -> None:
        require_type(int, T_max=T_max)
        require_type((float, int), eta_min=eta_min)
        require(T_max > 0, AssertionError, f"T_max must be positive, but is {T_max}")
        self.T_max, self.eta_min = T_max, float(eta_min)
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        # Relative to the last rate, as in Paddle: a changed `last_lr` carries on.
        epoch, period = self.last_epoch, self.T_max
        if epoch == 0:
            return self.base_lr
        if (epoch - 1) % (2 * period) == period:  # The last rate was at the bottom, which gives no ratio.
            return self.last_lr + _cosine(0, self.base_lr - self.eta_min, 1, period)
        ratio = _cosine(1, 0, epoch, period) / _cosine(1, 0, epoch - 1, period)
        return self.eta_min + ratio * (self.last_lr - self.eta_min)

    def _get_closed_form_lr(self) -> float:
        return _cosine(self.base_lr, self.eta_min, self.last_epoch, self.T_max)


class CosineAnnealingWarmRestarts(LRScheduler):
    """Falls along a cosine for `T_0` epochs and restarts. Each period is `T_mult` times the one before."""

    def __init__(
        self,
        learning_rate: float,
        T_0: int,
        T_mult: int = 1,
        eta_min: float = 0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        for name, value in ("T_0", T_0), ("T_mult", T_mult):
            require(isinstance(value, int) and value > 0, ValueError, f"{name} must be a positive integer: {value}")
        self.T_0, self.T_mult, self.eta_min = T_0, T_mult, eta_min
        # The length of the current period, and the position in it.
        self.T_i = T_0
        self.T_cur: float = last_epoch
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return _cosine(self.base_lr, self.eta_min, self.T_cur, self.T_i)

    def step(self, epoch: float | None = None) -> None:
        """Move on by one epoch, or to the given one, which may be a fraction."""
        if epoch is None and self.last_epoch >= 0:
            self.last_epoch, self.T_cur = self.last_epoch + 1, self.T_cur + 1
            if self.T_cur >= self.T_i:
                self.T_cur, self.T_i = self.T_cur - self.T_i, self.T_i * self.T_mult
        else:
            self._seek(epoch or 0)
        self.last_lr = self.get_lr()
        self._report()

    def _seek(self, epoch: float) -> None:
        require(epoch >= 0, ValueError, f"Expected non-negative epoch, but got {epoch}")
        self.last_epoch, self.T_i = math.floor(epoch), self.T_0
        self.T_cur = epoch % self.T_0 if self.T_mult == 1 else epoch
        while self.T_cur >= self.T_i:
            self.T_cur, self.T_i = self.T_cur - self.T_i, self.T_i * self.T_mult


class OneCycleLR(LRScheduler):
    """Rises to `max_learning_rate` in the first `phase_pct` of the steps, then falls to `end_learning_rate`."""

    def __init__(
        self,
        max_learning_rate: float,
        total_steps: int,
        divide_factor: float = 25.0,
        end_learning_rate: float = 0.0001,
        phase_pct: float = 0.3,
        anneal_strategy: str = "cos",
        three_phase: bool = False,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        rates = {"max_learning_rate": max_learning_rate, "end_learning_rate": end_learning_rate}
        require_type((float, int), divide_factor=divide_factor, **rates)
        require_type(int, total_steps=total_steps)
        require_type(float, phase_pct=phase_pct)
        require(min(rates.values()) >= 0, ValueError, f"The learning rates cannot be negative: {rates}")
        require(total_steps > 0, ValueError, f"total_steps must be positive, but is {total_steps}")
        require(0 <= phase_pct <= 1, ValueError, f"phase_pct must be in [0, 1], but is {phase_pct}")
        require(not three_phase or phase_pct < 0.5, ValueError, "With three_phase, phase_pct must be below 0.5")
        require(
            anneal_strategy in ("cos", "linear"), ValueError, f"anneal_strategy is cos or linear: {anneal_strategy}"
        )
        self.total_steps = total_steps
        self.anneal_func = _cosine if anneal_strategy == "cos" else _linear
        initial, peak = max_learning_rate / divide_factor, phase_pct * total_steps - 1
        # The (step, rate) corners of the curve.
        self._corners: list[tuple[float, float]] = [(0, initial), (peak, max_learning_rate)]
        if three_phase:
            self._corners.append((2 * peak, initial))
        self._corners.append((total_steps - 1, end_learning_rate))
        super().__init__(initial, last_epoch, verbose)

    def get_lr(self) -> float:
        step, corners = self.last_epoch, self._corners
        if step > self.total_steps:
            raise ValueError(f"Tried to step {step} times. However the number of total steps is {self.total_steps}")
        at = next((at for at in range(1, len(corners)) if step <= corners[at][0]), len(corners) - 1)
        (first, start), (last, end) = corners[at - 1], corners[at]
        return self.anneal_func(start, end, (step - first) / (last - first))


class CyclicLR(LRScheduler):
    """Moves up and down between two rates. `mode`, or `scale_fn` of the cycle or iteration, shrinks the swing."""

    def __init__(
        self,
        base_learning_rate: float,
        max_learning_rate: float,
        step_size_up: int,
        step_size_down: int | None = None,
        mode: str = "triangular",
        exp_gamma: float = 1.0,
        scale_fn: Callable[[float], float] | None = None,
        scale_mode: str = "cycle",
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        step_size_down = step_size_up if step_size_down is None else step_size_down
        require_type((float, int), max_learning_rate=max_learning_rate)
        require_type(int, step_size_up=step_size_up, step_size_down=step_size_down)
        require_type(float, exp_gamma=exp_gamma)
        require(max_learning_rate >= 0, ValueError, f"max_learning_rate cannot be negative: {max_learning_rate}")
        require(min(step_size_up, step_size_down) > 0, ValueError, "step_size_up and step_size_down must be positive")
        is_known = scale_fn is not None or mode in ("triangular", "triangular2", "exp_range")
        require(is_known, ValueError, f"Without scale_fn, mode is triangular, triangular2 or exp_range, not {mode!r}")
        require(scale_mode in ("cycle", "iterations"), ValueError, f"scale_mode is cycle or iterations: {scale_mode!r}")
        self.cycle_size = float(step_size_up + step_size_down)
        self.step_up_pct = step_size_up / self.cycle_size
        self.max_lr = float(max_learning_rate)
        self.amplitude = self.max_lr - base_learning_rate
        self.mode, self.gamma = mode, exp_gamma
        self.scale_fn = scale_fn or self._scale_by_mode
        self.scale_mode = scale_mode if scale_fn else "iterations" if mode == "exp_range" else "cycle"
        super().__init__(base_learning_rate, last_epoch, verbose)

    def _scale_by_mode(self, count: float) -> float:
        if self.mode == "exp_range":
            return self.gamma**count
        return 0.5 ** (count - 1) if self.mode == "triangular2" else 1.0

    def get_lr(self) -> float:
        cycle = 1 + self.last_epoch // self.cycle_size
        progress = 1 + self.last_epoch / self.cycle_size - cycle  # In this order it rounds as in Paddle.
        height = min(progress / self.step_up_pct, (1 - progress) / (1 - self.step_up_pct))
        scale = self.scale_fn(cycle if self.scale_mode == "cycle" else self.last_epoch)
        return self.base_lr + self.amplitude * height * scale
