"""Callbacks that act on the training: they save it, stop it, or change its learning rate."""

from __future__ import annotations

import math
import os
from typing import Any

from .._core import errors
from ..optimizer import lr
from ._base import Callback, Logs, first_number, is_main_process


class ModelCheckpoint(Callback):
    """Saves into `save_dir` every `save_freq` epochs under the epoch's number, and at the end as `final`."""

    def __init__(self, save_freq: int = 1, save_dir: str | None = None) -> None:
        super().__init__()
        self.save_freq, self.save_dir = save_freq, save_dir

    def _save(self, name: int | str) -> None:
        if self.model and self.save_dir and is_main_process():
            path = os.path.join(self.save_dir, str(name))
            print(f"save checkpoint at {os.path.abspath(path)}")
            self.model.save(path)

    def on_epoch_begin(self, epoch: int | None = None, logs: Logs = None) -> None:
        self.epoch = epoch

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        if epoch % self.save_freq == 0:
            self._save(epoch)

    def on_train_end(self, logs: Logs = None) -> None:
        self._save("final")


class LRScheduler(Callback):
    """Steps the optimizer's schedule after each batch, or after each epoch."""

    def __init__(self, by_step: bool = True, by_epoch: bool = False) -> None:
        super().__init__()
        if by_step and by_epoch:
            raise ValueError("by_step and by_epoch exclude each other: pass by_step=False to step once an epoch.")
        self.by_step, self.by_epoch = by_step, by_epoch

    def _step(self) -> None:
        schedule = getattr(self.model._optimizer, "_learning_rate", None)
        if isinstance(schedule, lr.LRScheduler):
            schedule.step()

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        if self.by_epoch:
            self._step()

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        if self.by_step:
            self._step()


def _direction(mode: str, monitor: str) -> int:
    """1 if the monitored value should rise, and -1 if it should fall."""
    if mode not in ("auto", "min", "max"):
        errors.warn(f"mode must be 'auto', 'min' or 'max', but is {mode!r}: 'auto' is used.")
    return 1 if mode == "max" or (mode != "min" and "acc" in monitor) else -1


def _monitored(logs: Logs, monitor: str) -> Any:
    if logs is None or monitor not in logs:
        errors.warn(f"The monitored value {monitor!r} is neither the loss nor the name of a metric.")
        return None
    return first_number(logs[monitor])


class EarlyStopping(Callback):
    """Ends the training once `patience` evaluations in a row have not improved `monitor` by `min_delta`."""

    def __init__(
        self,
        monitor: str = "loss",
        mode: str = "auto",
        patience: int = 0,
        verbose: int = 1,
        min_delta: float = 0,
        baseline: float | None = None,
        save_best_model: bool = True,
    ) -> None:
        super().__init__()
        self.monitor, self.patience, self.verbose, self.baseline = monitor, patience, verbose, baseline
        self.min_delta, self.save_best_model = abs(min_delta), save_best_model
        self.save_dir: str | None = None  # `fit` sets its own.
        self.stopped_epoch = 0
        self._direction = _direction(mode, monitor)
        self._reset()

    def _reset(self) -> None:
        self.wait_epoch = 0
        self.best_value = -self._direction * math.inf if self.baseline is None else self.baseline

    def on_train_begin(self, logs: Logs = None) -> None:
        self._reset()

    def on_eval_end(self, logs: Logs = None) -> None:
        if (current := _monitored(logs, self.monitor)) is None:
            return
        best_path = self.save_best_model and self.save_dir is not None and os.path.join(self.save_dir, "best_model")
        if self._direction * current - self.min_delta > self._direction * self.best_value:
            self.best_value, self.wait_epoch = current, 0
            if best_path:
                self.model.save(best_path)
        else:
            self.wait_epoch += 1
        self.stopped_epoch += 1
        if self.wait_epoch >= self.patience:
            self.model.stop_training = True
            if self.verbose:
                print(f"Epoch {self.stopped_epoch}: Early stopping.")
            if self.verbose and best_path:
                print(f"Best checkpoint has been saved at {os.path.abspath(best_path)}")


class ReduceLROnPlateau(Callback):
    """Multiplies the learning rate by `factor` once `patience` evaluations in a row have not improved `monitor`."""

    def __init__(
        self,
        monitor: str = "loss",
        factor: float = 0.1,
        patience: int = 10,
        verbose: int = 1,
        mode: str = "auto",
        min_delta: float = 1e-4,
        cooldown: int = 0,
        min_lr: float = 0,
    ) -> None:
        super().__init__()
        if factor >= 1:
            raise ValueError(f"factor must be less than 1, but is {factor}")
        self.monitor, self.factor, self.patience, self.verbose, self.mode = monitor, factor, patience, verbose, mode
        self.min_delta, self.cooldown, self.min_lr = min_delta, cooldown, min_lr
        self.epoch = 0
        self._direction = _direction(mode, monitor)
        self._reset()

    def _reset(self) -> None:
        self.best = -self._direction * math.inf
        self.wait = self.cooldown_counter = 0

    def in_cooldown(self) -> bool:
        """Whether the last reduction was less than `cooldown` evaluations ago."""
        return self.cooldown_counter > 0

    def on_train_begin(self, logs: Logs = None) -> None:
        self._reset()

    def on_eval_end(self, logs: Logs = None) -> None:
        if (current := _monitored(logs, self.monitor)) is None:
            return
        if not isinstance(getattr(self.model._optimizer, "_learning_rate", None), float):
            errors.warn("ReduceLROnPlateau needs an optimizer whose learning rate is a float, and does nothing.")
            return
        self.epoch += 1
        if self.in_cooldown():
            self.cooldown_counter, self.wait = self.cooldown_counter - 1, 0
        if self._direction * current - self.min_delta > self._direction * self.best:
            self.best, self.wait = current, 0
        elif not self.in_cooldown():
            self.wait += 1
            if self.wait >= self.patience and self.model._optimizer.get_lr() > self.min_lr:
                self._reduce()

    def _reduce(self) -> None:
        rate = float(max(self.model._optimizer.get_lr() * self.factor, self.min_lr))
        self.model._optimizer.set_lr(rate)
        self.cooldown_counter, self.wait = self.cooldown, 0
        if self.verbose and is_main_process():
            print(f"\nEpoch {self.epoch}: ReduceLROnPlateau reducing learning rate to {rate}.")
