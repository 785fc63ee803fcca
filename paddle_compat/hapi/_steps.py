"""One batch of training, evaluation or prediction, in dynamic mode and in static mode."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .. import amp, framework, jit, static
from .._core import place
from .._core.nested import as_list
from .._core.tensor import Tensor
from .._formats import files
from ..autograd import set_grad_enabled
from ..tensor import add_n, to_tensor
from ._workers import gathered, replicated, worker_count

if TYPE_CHECKING:
    from .model import Model

# The losses (in prediction, the outputs), and for each metric what its `update` takes.
Results: TypeAlias = tuple[list[Any], list[list[Any]]]

_CAST_KEYS = {"custom_white_list", "custom_black_list"}
_SCALER_KEYS = {
    *("init_loss_scaling", "incr_ratio", "decr_ratio"),
    *("incr_every_n_steps", "decr_every_n_nan_or_inf", "use_dynamic_loss_scaling"),
}
_STATIC_KEYS = {"custom_black_varnames", "use_fp16_guard"}


def amp_settings(configs: str | dict[str, Any] | None) -> tuple[str, dict[str, Any]]:
    """The level that `amp_configs` asks for, and its other settings."""
    settings = dict(configs) if isinstance(configs, dict) else {"level": configs or "O0"}
    if (level := settings.pop("level", "O1")) not in ("O0", "O1", "O2"):
        raise ValueError(f"The level of amp_configs must be 'O0', 'O1' or 'O2', but is {level!r}")
    if unknown := settings.keys() - _CAST_KEYS - _SCALER_KEYS - _STATIC_KEYS:
        raise ValueError(f"amp_configs has keys that mixed precision does not take: {sorted(unknown)}")
    return level, settings


def _judged(model: Model, outputs: list[Any], labels: list[Any]) -> Results:
    losses = as_list(model._loss(*outputs, *labels)) if model._loss else []
    if model.mode == "eval" and worker_count() > 1:  # Metrics see the samples of all workers, and losses do not.
        outputs, labels = gathered(outputs, model._samples_left), gathered(labels, model._samples_left)
        if model._samples_left is not None:
            model._samples_left -= len(outputs[0])
    return losses, [as_list(metric.compute(*outputs, *labels)) for metric in model._metrics]


def _tensors(values: Sequence[Any]) -> list[Tensor]:
    return [value if isinstance(value, Tensor) else to_tensor(value) for value in values]


class DynamicSteps:
    """Calls the network."""

    def __init__(self, model: Model) -> None:
        self.model, self._trained = model, replicated(model.network)
        self._cast: dict[str, Any] = {"level": "O0"}
        self._scaler: amp.GradScaler | None = None

    def prepare(self, level: str, settings: dict[str, Any]) -> None:
        if level != "O0" and (keys := settings.keys() & _STATIC_KEYS):
            raise ValueError(f"{sorted(keys)} of amp_configs apply in static mode only.")
        self._cast = {"level": level, **{key: settings[key] for key in settings.keys() & _CAST_KEYS}}
        self._scaler = None
        if level != "O0":
            self._scaler = amp.GradScaler(**{key: settings[key] for key in settings.keys() & _SCALER_KEYS})
        if level == "O2" and place.default() != place.CPU:
            amp.decorate(self.model.network, self.model._optimizer, level="O2")

    def _forward(self, inputs: list[Any], training: bool) -> list[Tensor]:
        network = self._trained if training and worker_count() > 1 else self.model.network
        level = self._cast["level"]
        network.train() if training else network.eval()
        if level == "O2" or (level == "O1" and training):
            with amp.auto_cast(**self._cast):
                return as_list(network(*_tensors(inputs)))
        return as_list(network(*_tensors(inputs)))

    def _learn(self, losses: list[Tensor], update: bool) -> None:
        optimizer, loss = self.model._optimizer, add_n(losses)
        loss = self._scaler.scale(loss) if self._scaler else loss
        loss.backward()
        if update:
            self._scaler.minimize(optimizer, loss) if self._scaler else optimizer.minimize(loss)
            self.model.network.clear_gradients()
            optimizer.clear_grad()  # It may also train the parameters of the loss.

    def run(self, mode: str, inputs: list[Any], labels: list[Any], update: bool = True) -> Results:
        with set_grad_enabled(mode == "train"):
            outputs = self._forward(inputs, training=mode == "train")
            if mode == "predict":
                return list(map(np.asarray, gathered(outputs))), []
            values, computed = _judged(self.model, outputs, _tensors(labels))
            if mode == "train":
                self._learn(values, update)
        return list(map(np.asarray, values)), [list(map(np.asarray, parts)) for parts in computed]

    @files.together()
    def save(self, path: str) -> None:
        framework.save(self.model.network.state_dict(), f"{path}.pdparams")
        for suffix, owner in (("pdopt", self.model._optimizer), ("pdscaler", self._scaler)):
            if owner is not None and (state := owner.state_dict()):
                framework.save(state, f"{path}.{suffix}")

    def export(self, path: str) -> None:
        jit.save(self.model.network, path, input_spec=self.model._inputs)

    def load(self, path: str, weights: dict[str, Any], optimizer_state: dict[str, Any] | None) -> None:
        if optimizer_state is not None and self.model._optimizer is not None:
            self.model._optimizer.set_state_dict(optimizer_state)
        self.model.network.set_state_dict({**self.model.network.state_dict(), **weights})
        if self._scaler is not None and os.path.exists(f"{path}.pdscaler"):
            self._scaler.load_state_dict(framework.load(f"{path}.pdscaler"))


@dataclasses.dataclass
class _Graph:
    program: static.Program
    feeds: list[static.Variable]
    fetches: Results


class StaticSteps:
    """Records the network in one Program for each mode, and runs those."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._main, self._startup = static.default_main_program(), static.default_startup_program()
        self._graphs: dict[str, _Graph] = {}
        self._level = "O0"
        self._settings: dict[str, Any] = {}
        self._executor = static.Executor()

    def prepare(self, level: str, settings: dict[str, Any]) -> None:
        self._level, self._settings = level, settings
        self._graphs.clear()
        if self.model._optimizer is not None:
            self._graph("train")

    def _record(self, mode: str) -> _Graph:
        model, program = self.model, self._main.clone()
        with static.program_guard(program, self._startup):
            specs = model._inputs + ([] if mode == "predict" else model._labels)
            feeds = [static.data(spec.name or f"feed_{i}", spec.shape, spec.dtype) for i, spec in enumerate(specs)]
            model.network.train() if mode == "train" else model.network.eval()
            outputs, labels = as_list(model.network(*feeds[: len(model._inputs)])), feeds[len(model._inputs) :]
            fetches = (outputs, []) if mode == "predict" else _judged(model, outputs, labels)
            if mode == "train":
                self._trainer().minimize(add_n(fetches[0]))
        return _Graph(program if mode == "train" else program.clone(for_test=True), feeds, fetches)

    def _trainer(self) -> Any:
        if self._level == "O0":
            return self.model._optimizer
        settings = dict(self._settings)
        lists = {key: settings.pop(key, None) for key in (*_CAST_KEYS, "custom_black_varnames")}
        return static.amp.decorate(
            self.model._optimizer, static.amp.CustomOpLists(**lists), use_pure_fp16=self._level == "O2", **settings
        )

    def _graph(self, mode: str) -> _Graph:
        if mode not in self._graphs:
            self._graphs[mode] = self._record(mode)
            self._initialize()
        return self._graphs[mode]

    def _initialize(self) -> None:
        """Run the startup program for the variables that have no value yet, so that loaded weights stay."""

        def has_value(variable: static.Variable) -> bool:
            found = static.global_scope().find_var(variable.name)
            return found is not None and found.get_tensor().value is not None

        startup = self._startup.clone()
        block = startup.global_block()
        block.instructions[:] = [
            instruction for instruction in block.instructions if not any(map(has_value, instruction.outputs))
        ]
        self._executor.run(startup)

    def run(self, mode: str, inputs: list[Any], labels: list[Any], update: bool = True) -> Results:
        if not update:
            raise AssertionError("Gradients cannot be accumulated over batches in static mode.")
        graph = self._graph(mode)
        feed = {variable.name: value for variable, value in zip(graph.feeds, inputs + labels)}
        values, computed = graph.fetches
        fetched = iter(self._executor.run(graph.program, feed, [values, computed]))
        return [next(fetched) for _ in values], [[next(fetched) for _ in parts] for parts in computed]

    def _optimizer_variables(self) -> dict[str, static.Variable]:
        variables = self._graphs["train"].program.list_vars() if "train" in self._graphs else ()
        return {variable.name: variable for variable in variables if vars(variable).get("belong_to_optimizer")}

    @files.together()
    def save(self, path: str) -> None:
        self._initialize()
        for suffix, variables in (
            ("pdparams", self.model.network.state_dict()),
            ("pdopt", self._optimizer_variables()),
        ):
            if state := {key: np.array(variable.get_value()) for key, variable in variables.items()}:
                framework.save(state, f"{path}.{suffix}")

    def export(self, path: str) -> None:
        graph = self._graph("predict")
        static.save_inference_model(path, graph.feeds, graph.fetches[0], self._executor, program=graph.program)

    def load(self, path: str, weights: dict[str, Any], optimizer_state: dict[str, Any] | None) -> None:
        self._initialize()
        variables = self.model.network.state_dict()
        pairs = [(variables[key], value) for key, value in weights.items()]
        saved = optimizer_state or {}
        for name, variable in self._optimizer_variables().items() if saved else ():
            if name in saved:
                pairs.append((variable, saved[name]))
            elif not name.startswith("learning_rate"):  # Dynamic mode does not save the rate.
                raise AssertionError(f"{path}.pdopt has no value for {name}. Pass reset_optimizer=True to go without.")
        for variable, value in pairs:
            variable.set_value(np.asarray(value))
