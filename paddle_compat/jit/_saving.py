"""`jit.save`."""

from __future__ import annotations

import os
import pickle
from collections.abc import Sequence
from typing import Any

from .. import static
from .._core import mode, nested
from .._core.parameter import EagerParamBase
from .._core.tensor import Tensor
from .._formats import files
from .._ir.variable import Variable
from .._ops.members.settings import saves_pir
from ..nn import Layer
from ._static_function import StaticFunction
from ._trace import Trace

__all__ = ["save"]

# These steer Paddle's own pruning and passes, and change no result.
_HINTS = ("with_hook", "clip_extra", "skip_prune_program", "combine_params", "separate_parameters")


def _functions(layer: Any, input_spec: Sequence[Any] | None, skip_forward: bool) -> dict[str, StaticFunction]:
    """What is saved, by the suffix of its files: forward, and a layer's other methods that went through to_static."""
    if not isinstance(layer, Layer):
        if not callable(layer):
            raise TypeError(f"jit.save takes a Layer or a function, but received {type(layer).__name__}")
        return {"": layer if isinstance(layer, StaticFunction) else StaticFunction(layer, input_spec)}
    tables = [vars(layer), *map(vars, type(layer).__mro__)]
    names = {name for table in tables for name, member in table.items() if isinstance(member, StaticFunction)}
    others = {f".{name}": getattr(layer, name) for name in sorted(names - {"forward"})}
    forward = layer.forward if isinstance(layer.forward, StaticFunction) else StaticFunction(layer.forward, input_spec)
    return others if skip_forward else {"": forward, **others}


def _write_names(path: str, layer: Any, traced: Trace) -> None:
    """Paddle 2's link from a program's variables to the keys of the state dict."""
    keys = {tensor: key for key, tensor in layer.state_dict().items()} if isinstance(layer, Layer) else {}
    info = {}
    for tensor in traced.parameters:
        facts = info[traced.variable_for(tensor).name] = {"stop_gradient": tensor.stop_gradient}
        facts.update({"structured_name": keys[tensor]} if tensor in keys else {})
        facts.update({"trainable": tensor.trainable} if isinstance(tensor, EagerParamBase) else {})
    with files.writing(f"{path}.pdiparams.info") as file:
        pickle.dump(info, file, protocol=2)


@files.together()
def save(layer: Any, path: Any, input_spec: Sequence[Any] | None = None, **configs: Any) -> None:
    """Write a Layer or function as a program and its weights, in files that start with `path`.

    Unknown sizes stay unknown. A branch or loop that depends on a tensor is kept, or the save is refused.
    """
    if unknown := configs.keys() - {*_HINTS, "skip_forward", "output_spec", "input_names_after_prune"}:
        raise ValueError(f"The additional config ({', '.join(sorted(unknown))}) of `paddle.jit.save` is not supported.")
    if configs.get("separate_parameters") or any(isinstance(one, Tensor) for one in configs.get("output_spec") or ()):
        raise NotImplementedError("jit.save cannot write separate_parameters, or pick outputs by their Tensors.")
    if not os.path.basename(path := os.fspath(path)):
        raise ValueError(f"The path must end in a prefix for the file names, but is {path!r}")
    layer = getattr(layer, "_layers", layer) if type(layer).__name__ == "DataParallel" else layer
    for suffix, function in _functions(layer, input_spec, bool(configs.get("skip_forward"))).items():
        traced = function.concrete_program_specify_input_spec(None if suffix else input_spec)
        inputs, outputs = list(nested.find(Variable, traced.inputs)), _flattened(traced.outputs)
        if (kept := configs.get("input_names_after_prune")) is not None:
            inputs = [variable for variable in inputs if variable.name in kept]
        if configs.get("output_spec"):
            outputs = [outputs[position] for position in configs["output_spec"]]
        with mode.using(static=True), static.scope_guard(traced.scope):
            static.save_inference_model(path + suffix, inputs, outputs, static.Executor(), program=traced.main_program)
        if not saves_pir() and traced.parameters:
            _write_names(path + suffix, layer, traced)


def _flattened(outputs: Any) -> list[Variable]:
    """The Variables in a result. As in Paddle, a dict's come in the order of its keys."""
    if isinstance(outputs, (dict, list, tuple)):
        items = [outputs[key] for key in sorted(outputs)] if isinstance(outputs, dict) else outputs
        return [variable for item in items for variable in _flattened(item)]
    return [outputs] if isinstance(outputs, Variable) else []
