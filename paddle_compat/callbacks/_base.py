"""The base class of callbacks, and the list that passes each event on to them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from ..io._samplers import _from_launcher

Logs: TypeAlias = dict[str, Any] | None


def is_main_process() -> bool:
    """Whether this is the process that prints and saves."""
    return _from_launcher("PADDLE_TRAINER_ID", "RANK", 0) == 0


def first_number(value: Any) -> Any:
    """A logged value as one number. Losses are logged as a list."""
    return value[0] if isinstance(value, (list, tuple)) else value


class Callback:
    """Base class: override the events that you need. `model` and `params` are set before the first one."""

    def __init__(self) -> None:
        self.model: Any = None
        self.params: dict[str, Any] = {}

    def set_params(self, params: dict[str, Any]) -> None:
        """Receive the loop's batch_size, epochs, steps, verbose and metrics."""
        self.params = params

    def set_model(self, model: Any) -> None:
        """Receive the `Model`."""
        self.model = model

    def on_train_begin(self, logs: Logs = None) -> None:
        """Before the first epoch."""

    def on_train_end(self, logs: Logs = None) -> None:
        """After the last epoch."""

    def on_eval_begin(self, logs: Logs = None) -> None:
        """Before an evaluation. `logs` has its steps and the names of its metrics."""

    def on_eval_end(self, logs: Logs = None) -> None:
        """After an evaluation, with its results."""

    def on_predict_begin(self, logs: Logs = None) -> None:
        """Before predicting. `logs` has the steps."""

    def on_predict_end(self, logs: Logs = None) -> None:
        """After predicting."""

    def on_epoch_begin(self, epoch: int, logs: Logs = None) -> None:
        """Before an epoch of training."""

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        """After an epoch of training, and before its evaluation."""

    def on_train_batch_begin(self, step: int, logs: Logs = None) -> None:
        """Before a batch of training."""

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        """After a batch of training, with its loss and the metrics so far."""

    def on_eval_batch_begin(self, step: int, logs: Logs = None) -> None:
        """Before a batch of evaluation."""

    def on_eval_batch_end(self, step: int, logs: Logs = None) -> None:
        """After a batch of evaluation, with its loss and the metrics so far."""

    def on_predict_batch_begin(self, step: int, logs: Logs = None) -> None:
        """Before a batch of prediction."""

    def on_predict_batch_end(self, step: int, logs: Logs = None) -> None:
        """After a batch of prediction."""


class CallbackList:
    """Calls several callbacks in order. `mode` is "train", "eval" or "predict"."""

    def __init__(self, callbacks: Iterable[Callback] | None = None) -> None:
        self.callbacks = list(callbacks or ())

    def append(self, callback: Callback) -> None:
        self.callbacks.append(callback)

    def __iter__(self) -> Iterator[Callback]:
        return iter(self.callbacks)

    def _tell(self, event: str, *args: Any) -> None:
        for callback in self.callbacks:
            getattr(callback, event)(*args)

    def set_params(self, params: dict[str, Any]) -> None:
        self._tell("set_params", params)

    def set_model(self, model: Any) -> None:
        self._tell("set_model", model)

    def on_begin(self, mode: str, logs: Logs = None) -> None:
        self._tell(f"on_{mode}_begin", logs)

    def on_end(self, mode: str, logs: Logs = None) -> None:
        self._tell(f"on_{mode}_end", logs)

    def on_epoch_begin(self, epoch: int | None = None, logs: Logs = None) -> None:
        self._tell("on_epoch_begin", epoch, logs)

    def on_epoch_end(self, epoch: int | None = None, logs: Logs = None) -> None:
        self._tell("on_epoch_end", epoch, logs)

    def on_batch_begin(self, mode: str, step: int | None = None, logs: Logs = None) -> None:
        self._tell(f"on_{mode}_batch_begin", step, logs)

    def on_batch_end(self, mode: str, step: int | None = None, logs: Logs = None) -> None:
        self._tell(f"on_{mode}_batch_end", step, logs)
