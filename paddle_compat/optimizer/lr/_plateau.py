"""The schedule that watches a metric."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core.tensor import Tensor
from ._base import LRScheduler, require, require_type


class ReduceOnPlateau(LRScheduler):
    """Multiplies the rate by `factor` once the metric has not improved for more than `patience` epochs."""

    def __init__(
        self,
        learning_rate: float,
        mode: str = "min",
        factor: float = 0.1,
        patience: int = 10,
        threshold: float = 1e-4,
        threshold_mode: str = "rel",
        cooldown: int = 0,
        min_lr: float = 0,
        epsilon: float = 1e-8,
        verbose: bool = False,
    ) -> None:
        self.mode, self.threshold_mode = mode.lower(), threshold_mode.lower()
        require(self.mode in ("min", "max"), ValueError, f"mode is min or max, not {mode!r}")
        require(factor < 1, ValueError, f"factor must be below 1, but is {factor}")
        require(self.threshold_mode in ("rel", "abs"), ValueError, f"threshold_mode is rel or abs: {threshold_mode!r}")
        require_type((float, int), learning_rate=learning_rate)
        self.factor, self.patience, self.threshold = factor, patience, threshold
        self.cooldown, self.min_lr, self.epsilon = cooldown, min_lr, epsilon
        self.cooldown_counter = self.num_bad_epochs = self.last_epoch = 0
        self.best: Any = None
        self.base_lr = self.last_lr = float(learning_rate)
        self.verbose = verbose

    def state_keys(self) -> None:
        self.keys = ["cooldown_counter", "best", "num_bad_epochs", "last_epoch", "last_lr"]

    def step(self, metrics: Any, epoch: int | None = None) -> None:  # type: ignore[override]
        """Take this epoch's metric: a number, or a Tensor or array of one element."""
        require_type((int, float, np.floating, np.ndarray, Tensor), metrics=metrics)
        if isinstance(metrics, (Tensor, np.ndarray)):
            size = math.prod(metrics.shape)
            require(size == 1, AssertionError, f"metrics must have one element, but has {size}: take its mean")
            metrics = metrics.item()
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        if self.cooldown_counter > 0:  # Unlike in torch, the metric is not looked at meanwhile.
            self.cooldown_counter -= 1
            return
        if self.best is None or self._is_better(metrics, self.best):
            self.best, self.num_bad_epochs = metrics, 0
        else:
            self.num_bad_epochs += 1
        if self.num_bad_epochs > self.patience:
            self.cooldown_counter, self.num_bad_epochs = self.cooldown, 0
            lowered = max(self.last_lr * self.factor, self.min_lr)
            if self.last_lr - lowered > self.epsilon:
                self.last_lr = lowered
                self._report()

    def _is_better(self, current: float, best: float) -> bool:
        margin = best * self.threshold if self.threshold_mode == "rel" else self.threshold
        return current < best - margin if self.mode == "min" else current > best + margin
