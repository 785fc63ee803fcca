"""Reads a model's weights, and checks that they are those of its program."""

from __future__ import annotations

import math
import os
from typing import IO, Any

import torch

from ..._core import place
from ..._core.dtype import name_of
from ..._core.tensor import Tensor, wrap
from ..._ir.variable import Variable
from .. import checkpoints, files, records
from .layout import ModelFiles
from .model import SavedModel


def _fits(value: torch.Tensor, variable: Variable) -> bool:
    sizes = variable._sizes
    if value.dtype != variable._dtype:
        return value.numel() == 0 and "dropout_state" in variable.name  # A recurrent layer's, saved before any use.
    if value.numel() == 1 == math.prod(sizes):  # Releases disagree on whether one number has an axis.
        return True
    return value.ndim == len(sizes) and all(size in (-1, got) for size, got in zip(sizes, value.shape))


def _read_value(file: IO[bytes], variable: Variable, device: torch.device) -> Tensor:
    if not files.remaining(file):
        raise files.BadFile(f"it is cut short, or holds the weights of another model: it ends before {variable.name}")
    value, _ = records.read(file)
    if not _fits(value, variable):
        raise files.BadFile(
            f"it holds the weights of another model: {variable.name} is {name_of(variable._dtype)}"
            f"{list(variable._sizes)} in the program, and {name_of(value.dtype)}{list(value.shape)} here"
        )
    return wrap(value.to(device))


def _read_combined(source: Any, variables: list[Variable], device: torch.device) -> dict[str, Tensor]:
    with files.reading(source) as file:
        if files.peek(file, 1) == b"\x80":
            raise files.BadFile("it is a state dict from paddle.save, not the weights of an exported model")
        values = {variable.name: _read_value(file, variable, device) for variable in variables}
        if files.remaining(file):
            raise files.BadFile(f"it holds the weights of another model: more than the program's {len(values)} tensors")
        return values


def read_weights(model: SavedModel, source: Any, device: torch.device | None = None) -> dict[str, Tensor]:
    """The value of each stored variable, from one file or from a folder with a file for each."""
    return read_values(model.stored, source, device)


def read_values(variables: list[Variable], source: Any, device: torch.device | None = None) -> dict[str, Tensor]:
    """`read_weights` for these variables."""
    device = device or place.default()
    if not variables:
        return {}
    if not (files.is_path(source) and os.path.isdir(source)):
        return _read_combined(source, variables, device)
    values = {}
    for variable in variables:
        values.update(_read_combined(files.inside(source, variable.name), [variable], device))
    return values


def read_folder(folder: str) -> dict[str, Tensor]:
    """The tensors in a folder that has a file for each, by their names."""
    values = {}
    for root, _, names in os.walk(folder):
        for path in (os.path.join(root, name) for name in sorted(names) if not name.startswith(".")):
            with files.reading(path) as file:
                values[os.path.relpath(path, folder).replace(os.sep, "/")] = wrap(records.read(file)[0])
                if files.remaining(file):
                    raise files.BadFile("it holds several tensors but not their names. Load it with its model file")
    if not values:
        raise files.BadFile(f"Cannot load {folder!r}: it is a folder with no model and no weights.")
    return values


def read_facts(model: ModelFiles) -> dict[str, dict[str, Any]]:
    """What Paddle 2's jit.save notes for each variable: its `structured_name`, and whether it is `trainable`."""
    for path in (model.weights + ".info", os.path.join(os.path.dirname(model.program), "__variables.info__")):
        if os.path.isfile(path):
            with files.reading(path) as file:
                facts = checkpoints.read_dict(file)
                if not all(isinstance(one, dict) for one in facts.values()):
                    raise files.BadFile("it does not hold the notes of jit.save")
                return facts
    return {}
