"""Callbacks that send the loss and metrics to VisualDL or to Weights & Biases."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import Any

from .._core import errors
from ..utils import try_import
from ._base import Callback, Logs, first_number, is_main_process


def _scalars(mode: str, names: Sequence[str], logs: Logs) -> dict[str, Any]:
    """The logged numbers, under tags such as `train/loss`."""
    values = {f"{mode}/{name}": first_number(logs[name]) for name in names if logs and name in logs}
    return {tag: value for tag, value in values.items() if isinstance(value, numbers.Number)}


class VisualDL(Callback):
    """Writes scalars into `log_dir`: by step in training, and by epoch in evaluation. Needs `visualdl`."""

    def __init__(self, log_dir: str) -> None:
        super().__init__()
        self.log_dir = log_dir
        self.epoch = self.train_step = 0
        self.writer: Any = None
        self._is_fit = False

    def _write(self, scalars: dict[str, Any], step: int) -> None:
        if is_main_process():
            self.writer = self.writer or try_import("visualdl").LogWriter(self.log_dir)
            for tag, value in scalars.items():
                self.writer.add_scalar(tag=tag, step=step, value=value)

    def _close(self) -> None:
        if self.writer is not None:
            self.writer.close()
        self.writer, self._is_fit = None, False

    def on_train_begin(self, logs: Logs = None) -> None:
        self._is_fit, self.train_step = True, 0

    def on_epoch_begin(self, epoch: int | None = None, logs: Logs = None) -> None:
        self.epoch = epoch or 0

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        self.train_step += 1
        self._write(_scalars("train", self.params["metrics"], logs), self.train_step)

    def on_eval_begin(self, logs: Logs = None) -> None:
        self.eval_metrics = (logs or {}).get("metrics", [])

    def on_train_end(self, logs: Logs = None) -> None:
        self._close()

    def on_eval_end(self, logs: Logs = None) -> None:
        self._write(_scalars("eval", self.eval_metrics, logs), self.epoch)
        if not self._is_fit:
            self._close()


class WandbCallback(Callback):
    """Logs to a Weights & Biases run. The arguments go to `wandb.init`, unless a run is already open."""

    def __init__(
        self,
        project: str | None = None,
        entity: str | None = None,
        name: str | None = None,
        dir: str | None = None,
        mode: str | None = None,
        job_type: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        self.wandb = try_import("wandb")
        self.wandb_args = {"project": project, "entity": entity, "name": name, "dir": dir, "mode": mode}
        self.wandb_args.update(job_type=job_type, **kwargs)
        self.epoch = self.train_step = 0
        self._is_fit = False
        self._run = self._open() if is_main_process() else None

    def _open(self) -> Any:
        if self.wandb.run is None:
            return self.wandb.init(**self.wandb_args)
        errors.warn("WandbCallback logs to the run that is already open. Call wandb.finish() first to get a new one.")
        return self.wandb.run

    @property
    def run(self) -> Any:
        """The run, or None in a process that does not log."""
        return self._run

    def on_train_begin(self, logs: Logs = None) -> None:
        self._is_fit, self.train_step = True, 0
        if self.run is not None:
            for axis, tags in (("train/step", "train/*"), ("epoch", "eval/*")):
                self.run.define_metric(axis)
                self.run.define_metric(tags, step_metric=axis)

    def on_epoch_begin(self, epoch: int, logs: Logs = None) -> None:
        self.epoch = epoch

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        self.train_step += 1
        if self.run is not None:
            self.run.log({"train/step": self.train_step, **_scalars("train", self.params["metrics"], logs)})

    def on_eval_begin(self, logs: Logs = None) -> None:
        self.eval_metrics = (logs or {}).get("metrics", [])

    def on_train_end(self, logs: Logs = None) -> None:
        if self.run is not None:
            self.run.finish()

    def on_eval_end(self, logs: Logs = None) -> None:
        if self.run is not None and self._is_fit:
            self.run.log({"epoch": self.epoch, **_scalars("eval", self.eval_metrics, logs)})
        elif self.run is not None:
            self.run.summary.update(_scalars("test", self.eval_metrics, logs))
            self.run.finish()
