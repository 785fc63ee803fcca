"""Loads exported models as Programs."""

from __future__ import annotations

import io
import os
from typing import Any

from .._formats import reading
from .._ir.program import Program
from .._ir.scope import global_scope
from ._executor import Executor

__all__ = ["deserialize_persistables", "deserialize_program", "load_from_file", "load_inference_model"]


def _as_file(data: Any, what: str) -> io.BytesIO:
    if not isinstance(data, (bytes, bytearray, memoryview)):
        raise ValueError(f"{what} must be bytes, but received {type(data).__name__}")
    return io.BytesIO(data)


def _store_weights(model: reading.SavedModel, source: Any, executor: Executor) -> None:
    """Nothing reaches the scope unless every weight could be read."""
    if not isinstance(executor, Executor):
        raise TypeError(f"executor must be an Executor, but received {type(executor).__name__}")
    for name, value in reading.read_weights(model, source, executor.place._device).items():
        global_scope().var(name).get_tensor().value = value


def load_inference_model(path_prefix: Any, executor: Executor, **kwargs: Any) -> list[Any]:
    """The program, the names to feed and the variables to fetch. The weights go to the global scope.

    The path is a prefix or a folder, in which `model_filename` and `params_filename` may name the files.
    If it is None, those two are the files' bytes.
    """
    if unknown := kwargs.keys() - {"model_filename", "params_filename"}:
        raise ValueError(f"load_inference_model does not take {', '.join(sorted(unknown))}")
    names = kwargs.get("model_filename"), kwargs.get("params_filename")
    program: Any
    weights: Any
    if path_prefix is None:
        program, weights = _as_file(names[0], "model_filename"), _as_file(names[1] or b"", "params_filename")
    else:
        program, weights = reading.model_files(os.fsdecode(path_prefix), *names)
    model = reading.read_program(program, as_layer=False)
    _store_weights(model, weights, executor)
    return [model.program, [variable.name for variable in model.inputs], [variable for _, variable in model.outputs]]


def deserialize_program(data: bytes) -> Program:
    """The program in the bytes of a `.pdmodel` or `.json` file."""
    return reading.read_program(_as_file(data, "data"), as_layer=False).program


def deserialize_persistables(program: Program, data: bytes, executor: Executor) -> Program:
    """Put the weights in the bytes of a `.pdiparams` file into the global scope."""
    if not isinstance(program, Program):
        raise TypeError(f"program must be a Program, but received {type(program).__name__}")
    stored = sorted((variable for variable in program.list_vars() if variable._is_stored), key=lambda one: one.name)
    _store_weights(reading.SavedModel(program, [], [], stored), _as_file(data, "data"), executor)
    return program


def load_from_file(path: Any) -> bytes:
    """The bytes of a file."""
    with open(path, "rb") as file:
        return file.read()
