"""`jit.load`."""

from __future__ import annotations

import contextlib
import os
import re
import types
from collections.abc import Mapping, Sequence
from typing import Any

import torch

from .._core import era, names, nested
from .._core.parameter import EagerParamBase
from .._core.tensor import Tensor
from .._formats import reading
from .._formats.files import BadFile
from .._formats.reading.layout import PROGRAM_SUFFIXES
from .._ir.program import Program
from .._ir.variable import Parameter, Variable
from .._passes import LiveModel
from ..nn import Layer
from ..static import InputSpec
from ..tensor import clone, to_tensor
from ._replay import replay
from ._saving import INFER_PARAMS_SUFFIX

__all__ = ["TranslatedLayer", "load"]


class TranslatedLayer(Layer):
    """A saved model as a Layer, which can be trained further. `jit.load` makes it, in eval mode."""

    def __init__(self, programs: Mapping[str, reading.SavedModel], persistable_vars: Mapping[str, Tensor]) -> None:
        super().__init__()
        self._programs = dict(programs)
        self._optimized = {method: LiveModel(model) for method, model in programs.items()}
        # The attribute that holds each of the programs' variables.
        self._attributes: dict[str, str] = {}
        for name, value in persistable_vars.items():
            if isinstance(value, EagerParamBase):
                self._attributes[name] = f"param_{len(self._parameters)}"
                self.add_parameter(self._attributes[name], value)
            else:
                self._attributes[name] = f"buffer_{len(self._buffers)}"
                self.register_buffer(self._attributes[name], value)
        self.eval()

    def _model(self, method_name: str) -> reading.SavedModel:
        if method_name not in self._programs:
            raise ValueError(f"The method `{method_name}` was not saved. There are: {', '.join(self._programs)}.")
        return self._programs[method_name]

    def _run(self, method_name: str, *inputs: Any) -> Any:
        model = self._model(method_name)
        given = [one if isinstance(one, (Tensor, Variable)) else to_tensor(one) for one in _flattened(inputs)]
        wanted = [variable.name for variable in model.inputs]
        if len(given) != len(wanted):
            raise ValueError(f"The model takes the {len(wanted)} inputs {wanted}, but received {len(given)}.")
        feed: dict[str, Any] = dict(zip(wanted, given))
        weights = {name: getattr(self, attribute) for name, attribute in self._attributes.items()}
        if model.follows_training_mode:
            model.set_training(self.training)
        if next(nested.find(Variable, given), None) is None:
            shared = {id(tensor) for tensor in (*given, *weights.values())}
            run = model.run if self.training else self._optimized[method_name].run
            results = [clone(one) if id(one) in shared else one for one in run(feed, weights)]
            for result, (_, variable) in (
                zip(results, model.outputs) if torch.is_grad_enabled() and era.SAVES_PIR else ()
            ):
                if isinstance(result, Tensor) and result.stop_gradient and not variable.stop_gradient:
                    result._claims_gradient = True  # As in Paddle 3, the file decides, whatever the inputs say.
        else:
            results = replay(model.program.global_block(), {**weights, **feed}, [one.name for _, one in model.outputs])
        return results[0] if len(results) == 1 else results

    def forward(self, *inputs: Any) -> Any:
        """The model's output, or a list if it has several."""
        return self._run("forward", *inputs)

    def __getattr__(self, name: str) -> Any:
        if name in vars(self).get("_programs", ()):
            return types.MethodType(self._run, name)
        return super().__getattr__(name)

    def program(self, method_name: str = "forward") -> Program:
        """The Program of a saved method."""
        return self._model(method_name).program

    def _input_spec(self, method_name: str = "forward") -> list[InputSpec]:
        return [InputSpec(one._sizes, one.dtype, one.name) for one in self._model(method_name).inputs]

    def _output_spec(self, method_name: str = "forward") -> list[InputSpec]:
        return [InputSpec(one._sizes, one.dtype, name) for name, one in self._model(method_name).outputs]


def _flattened(inputs: Any) -> list[Any]:
    """The inputs in the order in which they were saved."""
    if isinstance(inputs, dict):
        return _flattened([inputs[key] for key in sorted(inputs)])
    return [one for item in inputs for one in _flattened(item)] if isinstance(inputs, (list, tuple)) else [inputs]


def _other_methods(prefix: str) -> dict[str, reading.ModelFiles]:
    """A method other than forward is saved under the prefix and its own name."""
    folder, stem = os.path.split(prefix)
    pattern = re.compile(rf"{re.escape(stem)}\.([^\W\d]\w*)({'|'.join(map(re.escape, PROGRAM_SUFFIXES))})")
    listing = sorted(os.listdir(folder or ".")) if os.path.isdir(folder or ".") else []
    methods = {
        match[1]: reading.model_files(f"{prefix}.{match[1]}") for match in map(pattern.fullmatch, listing) if match
    }
    return {name: found for name, found in methods.items() if not _is_other_json(found.program)}


def _is_other_json(path: str) -> bool:
    """Such as model.config.json, beside model.json."""
    with open(path, "rb") as file:
        return path.endswith(".json") and b"base_code" not in file.read(256)


def _combined_weights(prefix: str, models: Sequence[reading.SavedModel]) -> dict[str, Tensor] | None:
    """The weights of all methods, if they were saved with `combine_params`, which alone writes a `.meta` file."""
    stored = {variable.name: variable for model in models for variable in model.stored}
    if os.path.exists(f"{prefix}.meta"):
        with contextlib.suppress(BadFile):  # An earlier save may have left it.
            return reading.read_values([stored[name] for name in sorted(stored)], prefix + INFER_PARAMS_SUFFIX)
    return None


def _held(variable: Variable, value: Tensor, facts: Mapping[str, Any]) -> Tensor:
    name = names.generate(variable.name)
    if "trainable" in facts if facts else isinstance(variable, Parameter):
        stops = facts.get("stop_gradient", variable.stop_gradient)
        return EagerParamBase.holding(value._t, name=name, trainable=not stops)
    value.name, value.persistable = name, True
    return value


def load(path: Any, **configs: Any) -> TranslatedLayer:
    """The model that any release's `jit.save` or `save_inference_model` wrote, by its prefix or its folder."""
    if unknown := configs.keys() - {"model_filename", "params_filename"}:
        raise ValueError(f"The additional config ({', '.join(sorted(unknown))}) of `paddle.jit.load` is not supported.")
    path = os.fsdecode(path)
    methods = _other_methods(path)
    if not methods or reading.find_model(path, **configs):
        methods = {"forward": reading.model_files(path, **configs), **methods}
    programs = {method: reading.read_program(found.program) for method, found in methods.items()}
    combined = _combined_weights(path, list(programs.values()))
    held: dict[str, Tensor] = {}
    for method, found in methods.items():
        weights = combined or reading.read_weights(programs[method], found.weights)
        facts = reading.read_facts(found._replace(weights=path + INFER_PARAMS_SUFFIX) if combined else found)
        for variable in programs[method].stored:
            if variable.name not in held:  # Methods share their parameters.
                held[variable.name] = _held(variable, weights[variable.name], facts.get(variable.name, {}))
    return TranslatedLayer(programs, held)
