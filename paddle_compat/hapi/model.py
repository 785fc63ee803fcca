"""`paddle.Model`: a network with its loops for training, evaluation and prediction."""

from __future__ import annotations

import inspect
import itertools
import os
from collections.abc import Iterable, Sized
from typing import Any

import numpy as np

from .. import framework, io
from .._core import errors
from .._core import mode as modes
from .._core.nested import as_list
from .._core.positions import inserted
from ..callbacks import CallbackList, config_callbacks
from ..callbacks._base import is_main_process
from ..metric import Metric
from ..nn import Layer
from ..static import InputSpec
from ..utils import flatten
from ._steps import DynamicSteps, StaticSteps, amp_settings
from ._workers import gathered, worker_count
from .model_summary import summary


def to_list(value: Any) -> list[Any] | None:
    """A value, or several, as a list. None stays None."""
    return None if value is None else as_list(value)


def _loader(data: Any, batch_size: int, num_workers: int, shuffle: bool = False, drop_last: bool = False) -> Any:
    if isinstance(data, io.IterableDataset):
        return io.DataLoader(data, batch_size=batch_size, drop_last=drop_last, num_workers=num_workers)
    if not isinstance(data, io.Dataset):
        return data
    # This sampler shuffles by the number of the epoch, so the batches are Paddle's whatever the seed.
    sampler = io.DistributedBatchSampler(data, batch_size, shuffle=shuffle, drop_last=drop_last)
    return io.DataLoader(data, batch_sampler=sampler, num_workers=num_workers)


def _length(loader: Any) -> int | None:
    is_stream = isinstance(getattr(loader, "dataset", None), io.IterableDataset)
    return len(loader) if isinstance(loader, Sized) and not is_stream else None


def _check_num_iters(num_iters: int | None) -> None:
    if num_iters is not None and num_iters <= 0:
        raise AssertionError(f"num_iters must be greater than 0, but is {num_iters}")


def _all_gather(x: Any, nranks: int | None = None) -> Any:
    return gathered([x])[0]  # Packages call this.


class Model:
    """Trains, evaluates and runs `network`.

    `inputs` and `labels` are InputSpecs, which static mode needs. Without them, each parameter of `forward` takes one
    field of a batch, and the other fields are labels.
    """

    def __init__(self, network: Layer, inputs: Any = None, labels: Any = None) -> None:
        if inputs is None and modes.current.static:
            raise TypeError("In static mode, Model needs `inputs`: an InputSpec, or a list or dict of them.")
        if modes.current.static and worker_count() > 1:
            raise errors.unimplemented("In static mode, Model runs in one process only.", "Train in dynamic mode.")
        self.network, self.mode, self.stop_training = network, "train", False
        parameters = inspect.signature(network.forward).parameters.values()
        self._input_names = [one.name for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD]
        if isinstance(inputs, dict):
            inputs = [inputs[name] for name in self._input_names]
        self._inputs, self._labels = as_list(inputs), as_list(labels)
        if not all(isinstance(spec, InputSpec) for spec in self._inputs + self._labels):
            raise AssertionError("The inputs and labels of a Model must be InputSpecs.")
        self._optimizer: Any = None
        self._loss: Any = None
        # Of the evaluation in progress. The sampler repeats some samples, to give all workers the same number.
        self._samples_left: int | None = None
        self._metrics: list[Metric] = []
        self._adapter = StaticSteps(self) if modes.current.static else DynamicSteps(self)

    def prepare(self, optimizer: Any = None, loss: Any = None, metrics: Any = None, amp_configs: Any = None) -> None:
        """Choose the optimizer, the loss (a function of the outputs and labels), the metrics and the precision."""
        if loss is not None and not callable(loss):
            raise TypeError(f"loss must be a Layer or a function, but is {type(loss).__name__}")
        for metric in as_list(metrics):
            if not isinstance(metric, Metric):
                raise AssertionError(f"Each metric must be a paddle.metric.Metric, but one is {type(metric).__name__}")
        self._optimizer, self._loss, self._metrics = optimizer, loss, as_list(metrics)
        self._adapter.prepare(*amp_settings(amp_configs))

    def parameters(self, *args: Any, **kwargs: Any) -> list[Any]:
        """The network's parameters."""
        return self.network.parameters(*args, **kwargs)

    def summary(self, input_size: Any = None, dtype: Any = None) -> dict[str, int]:
        """`paddle.summary` of the network, by default for the Model's own inputs."""
        if input_size is None and not self._inputs:
            raise AssertionError("summary needs input_size, because the Model has no `inputs`.")
        return summary(self.network, self._inputs if input_size is None else input_size, dtype)

    def _run_batch(self, mode: str, inputs: Any, labels: Any = None, update: bool = True) -> tuple[list, list]:
        if mode == "train" and (self._optimizer is None or self._loss is None):
            raise AssertionError(
                "The model is not ready to train: call `model.prepare()` with an optimizer and a loss."
            )
        self.mode, inputs = "test" if mode == "predict" else mode, as_list(inputs)
        values, computed = self._adapter.run(mode, inputs, as_list(labels), update)
        if not self._inputs:  # `save(training=False)` takes the shapes of the first batch.
            arrays = [value if hasattr(value, "dtype") else np.asarray(value) for value in inputs]
            names = itertools.chain(self._input_names, itertools.repeat(None))
            self._inputs = [InputSpec(list(array.shape), array.dtype, name) for array, name in zip(arrays, names)]
        return values, [metric.update(*parts) for metric, parts in zip(self._metrics, computed)]

    def train_batch(self, inputs: Any, labels: Any = None, update: bool = True) -> Any:
        """One step. Returns the losses, or (losses, metrics). `update=False` only accumulates the gradients."""
        losses, metrics = self._run_batch("train", inputs, labels, update)
        return (losses, metrics) if metrics else losses

    def eval_batch(self, inputs: Any, labels: Any = None) -> Any:
        """The losses of one batch, its metrics, or (losses, metrics) if there are both."""
        losses, metrics = self._run_batch("eval", inputs, labels)
        return (losses, metrics) if losses and metrics else losses or metrics

    def predict_batch(self, inputs: Any) -> list[np.ndarray]:
        """The network's outputs for one batch."""
        return self._run_batch("predict", inputs)[0]

    def _metrics_name(self) -> list[str]:
        return ["loss"] * bool(self._loss) + [name for metric in self._metrics for name in as_list(metric.name())]

    def _split(self, batch: Any, mode: str) -> tuple[list[Any], list[Any]]:
        fields = flatten(batch)
        label_count = 0 if mode == "predict" else len(self._labels) or 1
        count = len(self._inputs) or len(self._input_names) or len(fields) - label_count
        return fields[:count], fields[count:]

    def _run_pass(
        self, mode: str, batches: Iterable[Any], callbacks: CallbackList, logs: dict[str, Any], accumulate: int = 1
    ) -> list[Any]:
        """Go through the batches, and keep `logs` up to date. Returns what each batch gave."""
        results: list[Any] = []
        steps = _length(batches)
        for step, batch in enumerate(batches):
            inputs, labels = self._split(batch, mode)
            callbacks.on_batch_begin(mode, step, logs)
            if mode == "predict":
                results.append(self.predict_batch(inputs))
            else:
                update = (step + 1) % accumulate == 0 or step + 1 == steps
                result = (
                    self.train_batch(inputs, labels, update) if mode == "train" else self.eval_batch(inputs, labels)
                )
                losses = [[loss.item() for loss in (result[0] if self._metrics else result)]] if self._loss else []
                totals = [value for metric in self._metrics for value in as_list(metric.accumulate())]
                logs.update(zip(self._metrics_name(), losses + totals, strict=True))
                results.append(losses)
            logs.update(step=step, batch_size=(np.shape(inputs[0]) or [1])[0] * worker_count())
            callbacks.on_batch_end(mode, step, logs)
        for metric in self._metrics:
            metric.reset()
        return results

    def _evaluate(self, loader: Any, limit: int | None, callbacks: CallbackList, logs: dict[str, Any]) -> None:
        steps = min(filter(None, (_length(loader), limit)), default=None)
        dataset = getattr(loader, "dataset", None)
        self._samples_left = len(dataset) if isinstance(dataset, Sized) and _length(loader) else None
        callbacks.on_begin("eval", {"steps": steps, "metrics": self._metrics_name()})
        self._run_pass("eval", loader if limit is None else itertools.islice(loader, limit), callbacks, logs)
        self._samples_left = None
        callbacks.on_end("eval", logs)

    def fit(
        self,
        train_data: Any = None,
        eval_data: Any = None,
        batch_size: int | list[int] = 1,
        epochs: int = 1,
        eval_freq: int = 1,
        log_freq: int = 10,
        save_dir: str | None = None,
        save_freq: int = 1,
        verbose: int = 2,
        drop_last: bool = False,
        shuffle: bool = True,
        num_workers: int = 0,
        callbacks: Any = None,
        accumulate_grad_batches: int = 1,
        num_iters: int | None = None,
    ) -> None:
        """Train on a Dataset or DataLoader for `epochs`, or for `num_iters` batches if that is given.

        `batch_size` may be a pair, for training and for evaluation.
        """
        if train_data is None:
            raise AssertionError("fit needs train_data.")
        _check_num_iters(num_iters)
        train_size, eval_size = batch_size if isinstance(batch_size, (list, tuple)) else (batch_size, batch_size)
        train_loader = _loader(train_data, train_size, num_workers, shuffle, drop_last)
        eval_loader, steps = _loader(eval_data, eval_size, num_workers), _length(train_loader)
        if num_iters is not None and steps:
            epochs, steps = num_iters // steps + 1, min(num_iters, steps)
        names = self._metrics_name()
        events = config_callbacks(callbacks, self, None, epochs, steps, log_freq, verbose, save_freq, save_dir, names)
        self.stop_training = False
        logs: dict[str, Any] = {}
        events.on_begin("train")
        for epoch in range(epochs):
            events.on_epoch_begin(epoch)
            is_cut = num_iters is not None and num_iters < (_length(train_loader) or np.inf)
            batches = itertools.islice(train_loader, num_iters) if is_cut else train_loader
            done = len(self._run_pass("train", batches, events, logs, accumulate_grad_batches))
            num_iters = None if num_iters is None else num_iters - done
            events.on_epoch_end(epoch, logs)
            if eval_loader is not None and epoch % eval_freq == 0:
                self._evaluate(eval_loader, None, events, logs)
            if self.stop_training or num_iters == 0:
                break
        events.on_end("train", logs)

    def evaluate(
        self,
        eval_data: Any,
        batch_size: int = 1,
        log_freq: int = 10,
        verbose: int = 2,
        num_workers: int = 0,
        callbacks: Any = None,
        num_iters: int | None = None,
    ) -> dict[str, Any]:
        """The metrics over a Dataset or DataLoader, by name. As in Paddle, "loss" is that of the last batch only."""
        _check_num_iters(num_iters)
        loader, names = _loader(eval_data, batch_size, num_workers), self._metrics_name()
        events = config_callbacks(callbacks, self, log_freq=log_freq, verbose=verbose, metrics=names)
        logs: dict[str, Any] = {}
        self._evaluate(loader, num_iters, events, logs)
        if not logs:
            raise ValueError("eval_data has no batches.")
        return {name: logs[name] for name in names}

    @inserted(verbose="2.2")
    def predict(
        self,
        test_data: Any,
        batch_size: int = 1,
        num_workers: int = 0,
        stack_outputs: bool = False,
        verbose: int = 1,
        callbacks: Any = None,
    ) -> list[Any]:
        """For each output of the network, a tuple of its batches, or with `stack_outputs` their `np.vstack`."""
        loader, events = _loader(test_data, batch_size, num_workers), config_callbacks(callbacks, self, verbose=verbose)
        logs: dict[str, Any] = {}
        events.on_begin("predict", {"steps": _length(loader)})
        outputs = list(zip(*self._run_pass("predict", loader, events, logs)))
        events.on_end("predict", logs)
        return [np.vstack(batches) for batches in outputs] if stack_outputs else outputs

    def save(self, path: str, training: bool = True) -> None:
        """Write `path.pdparams` and `path.pdopt`, or with `training=False` a model for inference."""
        if not is_main_process():
            return
        if training:
            self._adapter.save(os.fspath(path))
        elif self._inputs:
            self._adapter.export(os.fspath(path))
        else:
            raise RuntimeError(
                "Saving for inference needs the inputs' shapes: give the Model `inputs`, or run a batch."
            )

    def load(self, path: str, skip_mismatch: bool = False, reset_optimizer: bool = False) -> None:
        """Read what `save` wrote. `skip_mismatch` leaves out the weights that are absent or have another shape."""
        path = os.fspath(path)
        if path.endswith((".pdparams", ".pdopt", ".pdmodel")):
            path = os.path.splitext(path)[0]
        if not os.path.exists(f"{path}.pdparams"):
            raise AssertionError(f"Failed to load parameters: there is no file {path}.pdparams")
        saved, weights = framework.load(f"{path}.pdparams", return_numpy=True), {}
        for key, tensor in self.network.state_dict().items():
            if key in saved and list(saved[key].shape) == list(tensor.shape):
                weights[key] = saved[key]
                continue
            found = f"has the shape {list(saved[key].shape)}" if key in saved else "is not found"
            problem = f"{key} {found} in {path}.pdparams, but the network expects the shape {list(tensor.shape)}."
            if not skip_mismatch:
                raise ValueError(problem)
            errors.warn(f"Skip loading for {key}. {problem}")
        resumes = not reset_optimizer and os.path.exists(f"{path}.pdopt")
        self._adapter.load(path, weights, framework.load(f"{path}.pdopt", return_numpy=True) if resumes else None)
