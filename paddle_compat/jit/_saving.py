"""`jit.save`."""

from __future__ import annotations

import os
import pickle
from collections.abc import Sequence
from typing import Any

from .. import static
from .._core import errors, mode, nested
from .._core.parameter import EagerParamBase
from .._core.tensor import Tensor
from .._formats import files, writing
from .._formats.properties import Property
from .._ir.scope import Scope
from .._ir.variable import Variable
from .._ops.members.settings import saves_pir
from ..nn import Layer
from ..utils import flatten
from ._static_function import StaticFunction, static_methods, variables_in
from ._trace import Trace

__all__ = ["INFER_MODEL_SUFFIX", "INFER_PARAMS_INFO_SUFFIX", "INFER_PARAMS_SUFFIX", "save"]

INFER_MODEL_SUFFIX, INFER_PARAMS_SUFFIX, INFER_PARAMS_INFO_SUFFIX = ".pdmodel", ".pdiparams", ".pdiparams.info"
# These steer Paddle's own pruning and passes, and change no result.
_HINTS = ("with_hook", "clip_extra", "skip_prune_program")
_OPTIONS = ("combine_params", "separate_parameters", "skip_forward", "output_spec", "input_names_after_prune")


def _functions(layer: Any, skip_forward: bool) -> dict[str, StaticFunction]:
    """What is saved, by the suffix of its files: forward, and a layer's other methods that went through to_static."""
    if not isinstance(layer, Layer):
        if not callable(layer):
            raise TypeError(f"jit.save takes a Layer or a function, but received {type(layer).__name__}")
        return {"": layer if isinstance(layer, StaticFunction) else StaticFunction(layer)}
    others = {f".{name}": method for name, method in static_methods(layer).items() if name != "forward"}
    forward = layer.forward if isinstance(layer.forward, StaticFunction) else StaticFunction(layer.forward)
    return others if skip_forward else {"": forward, **others}


def _inputs(traced: Trace, input_spec: Sequence[Any] | None, kept: Sequence[str] | None) -> list[Variable]:
    """An `input_spec` that is shorter than the decorator's names the inputs to keep."""
    inputs = variables_in(traced.inputs)
    specs = [one for one in flatten(input_spec) if isinstance(one, (static.InputSpec, Tensor))]
    if kept is None and 0 < len(specs) < len(inputs):
        kept = [str(spec.name) for spec in specs]
        if unknown := set(kept) - {one.name for one in inputs}:
            raise ValueError(f"input_spec has the names {unknown}, which the input_spec of to_static lacks.")
    return inputs if kept is None else [one for one in inputs if one.name in kept]


def _outputs(function: StaticFunction, traced: Trace, output_spec: Sequence[Any] | None) -> list[Variable]:
    """`output_spec` has positions, or results of earlier calls. As in Paddle, a full list of those picks nothing."""
    outputs, as_returned = variables_in(traced.outputs), list(nested.find(Variable, traced.outputs))
    if not output_spec or (len(output_spec) == len(outputs) and not isinstance(output_spec[0], int)):
        return outputs
    return [outputs[one] if isinstance(one, int) else as_returned[function.position_of(one)] for one in output_spec]


def _write_names(path: str, layer: Any, traces: Sequence[Trace]) -> None:
    """Paddle 2's link from a program's variables to the keys of the state dict."""
    keys = {tensor: key for key, tensor in layer.state_dict().items()} if isinstance(layer, Layer) else {}
    info = {}
    for traced in traces:
        for tensor in traced.parameters:
            facts = info[traced.variable_for(tensor).name] = {"stop_gradient": tensor.stop_gradient}
            facts.update({"structured_name": keys[tensor]} if tensor in keys else {})
            facts.update({"trainable": tensor.trainable} if isinstance(tensor, EagerParamBase) else {})
    if info:
        with files.writing(path + INFER_PARAMS_INFO_SUFFIX) as file:
            pickle.dump(info, file, protocol=2)


def _write_weights(path: str, layer: Any, models: Sequence[tuple[Trace, writing.Model]]) -> None:
    """One file for the weights of these programs."""
    scope, stored = Scope(), {}
    for traced, model in models:
        for variable in model.stored:
            stored[variable.name] = variable
            scope.var(variable.name).get_tensor().value = variable.get_value(traced.scope)._held()
    writing.write_all({path + INFER_PARAMS_SUFFIX: list(stored.values())} if stored else {}, scope)
    if not saves_pir():
        _write_names(path, layer, [traced for traced, _ in models])


@files.together()
def save(layer: Any, path: Any, input_spec: Sequence[Any] | None = None, **configs: Any) -> None:
    """Write a Layer or function as a program and its weights, in files that start with `path`.

    Unknown sizes stay unknown. A branch or loop that depends on a tensor is kept, or the save is refused.
    """
    if unknown := configs.keys() - {*_HINTS, *_OPTIONS}:
        raise ValueError(f"The additional config ({', '.join(sorted(unknown))}) of `paddle.jit.save` is not supported.")
    if not os.path.basename(path := os.fspath(path)):
        raise ValueError(f"The path must end in a prefix for the file names, but is {path!r}")
    if not isinstance(input_spec, (list, tuple, type(None))):
        raise TypeError(f"input_spec must be a list or tuple, but received {type(input_spec).__name__}")
    layer = getattr(layer, "_layers", layer) if type(layer).__name__ == "DataParallel" else layer
    functions, combines = _functions(layer, bool(configs.get("skip_forward"))), configs.get("combine_params")
    if configs.get("separate_parameters"):
        raise errors.unimplemented("jit.save cannot write separate_parameters.")
    models, properties = {}, Property()
    for suffix, function in functions.items():
        if function.is_property and combines:  # Otherwise Paddle leaves it out.
            properties.add(type(layer).__name__ + suffix, function.dygraph_function())
        if function.is_property:
            continue
        specs = None if suffix else input_spec
        traced = function.concrete_program_specify_input_spec(specs)
        inputs = _inputs(traced, specs, configs.get("input_names_after_prune"))
        outputs = _outputs(function, traced, configs.get("output_spec"))
        with mode.using(static=True), static.scope_guard(traced.scope):
            models[path + suffix] = traced, writing.export(traced.main_program, inputs, outputs)
    writing.write_all({prefix + model.suffix: model.program for prefix, (_, model) in models.items()}, None)
    writing.write_all({f"{path}.meta": properties.serialize_to_string()} if combines else {}, None)
    groups = {path: list(models.values())} if combines else {prefix: [pair] for prefix, pair in models.items()}
    for prefix, group in groups.items():
        _write_weights(prefix, layer, group)
