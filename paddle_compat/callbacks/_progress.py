"""The callback that prints the progress of a loop."""

from __future__ import annotations

import time
from collections.abc import Sequence

from ._bar import ProgressBar
from ._base import Callback, Logs, is_main_process


class _Pass:
    """One pass over a data set: how far it is, and where the time since the last line went."""

    def __init__(self, steps: int | None, names: Sequence[str], verbose: int) -> None:
        self.steps, self.names, self.shows_costs = steps, names, verbose == 3
        self.bar = ProgressBar(steps or None, verbose=verbose if is_main_process() else 0)
        self.step = self.samples = self.shown_step = self.shown_samples = 0
        self.reading = self.computing = 0.0
        self.clock = time.time()

    def _lap(self) -> float:
        before, self.clock = self.clock, time.time()
        return self.clock - before

    def begin_batch(self) -> None:
        self.reading += self._lap()

    def end_batch(self, logs: Logs, log_freq: int) -> None:
        self.computing += self._lap()
        self.step += 1
        self.samples += (logs or {}).get("batch_size", 1)
        if self.step % log_freq == 0 and (self.steps is None or self.step < self.steps):
            self.show(logs)

    def show(self, logs: Logs) -> None:
        if self.step == self.shown_step:
            return
        values = [(name, logs[name]) for name in self.names if logs and name in logs]
        if self.shows_costs:
            batches, speed = self.step - self.shown_step, (self.samples - self.shown_samples)
            values += [
                ("avg_reader_cost", f"{self.reading / batches:.5f} sec"),
                ("avg_batch_cost", f"{self.computing / batches:.5f} sec"),
                ("ips", f"{speed / max(self.reading + self.computing, 1e-9):.5f} samples/sec"),
            ]
        self.shown_step, self.shown_samples, self.reading, self.computing = self.step, self.samples, 0.0, 0.0
        self.bar.update(self.step, values)


class ProgBarLogger(Callback):
    """Prints the loss and metrics every `log_freq` steps: as a bar (`verbose=1`), as lines (2), with timings (3)."""

    def __init__(self, log_freq: int = 1, verbose: int = 2) -> None:
        super().__init__()
        self.log_freq, self.verbose = log_freq, verbose
        self.epochs: int | None = None
        self.steps: int | None = None

    def _say(self, line: str) -> None:
        if self.verbose and is_main_process():
            print(line)

    def on_train_begin(self, logs: Logs = None) -> None:
        self.epochs = self.params["epochs"]
        self._say(
            "The loss value printed in the log is the current step, "
            "and the metric is the average value of previous steps."
        )

    def on_epoch_begin(self, epoch: int | None = None, logs: Logs = None) -> None:
        self.epoch, self.steps = epoch or 0, self.params["steps"]
        self._say(f"Epoch {self.epoch + 1}/{self.epochs}")
        self._train = _Pass(self.steps, self.params["metrics"], self.verbose)

    def on_train_batch_begin(self, step: int, logs: Logs = None) -> None:
        self._train.begin_batch()

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        self._train.end_batch(logs, self.log_freq)

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        self._train.show(logs)

    def on_eval_begin(self, logs: Logs = None) -> None:
        self._eval = _Pass((logs or {}).get("steps"), (logs or {}).get("metrics", []), self.verbose)
        self._say("Eval begin...")

    def on_eval_batch_begin(self, step: int, logs: Logs = None) -> None:
        self._eval.begin_batch()

    def on_eval_batch_end(self, step: int, logs: Logs = None) -> None:
        self._eval.end_batch(logs, self.log_freq)

    def on_eval_end(self, logs: Logs = None) -> None:
        self._eval.show(logs)
        self._say(f"Eval samples: {self._eval.samples}")

    def on_predict_begin(self, logs: Logs = None) -> None:
        self._predict = _Pass((logs or {}).get("steps"), [], self.verbose)
        self._say("Predict begin...")

    def on_predict_batch_begin(self, step: int, logs: Logs = None) -> None:
        self._predict.begin_batch()

    def on_predict_batch_end(self, step: int, logs: Logs = None) -> None:
        self._predict.end_batch(logs, self.log_freq)

    def on_predict_end(self, logs: Logs = None) -> None:
        if self.verbose == 1 or self._predict.step % self.log_freq:
            self._predict.show(logs)
        self._say(f"Predict samples: {self._predict.samples}")
