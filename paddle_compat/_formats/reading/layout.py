"""Which files make up a model."""

from __future__ import annotations

import os
from typing import NamedTuple

from ..._core import era
from ..files import BadFile

PROGRAM_SUFFIXES = (".json", ".pdmodel") if era.SAVES_PIR else (".pdmodel", ".json")
WEIGHTS_SUFFIX = ".pdiparams"
_OLD_WEIGHTS = ("__params__", "__variables__")


class ModelFiles(NamedTuple):
    """The path of a program, and that of its weights: one file, or a folder with a file for each."""

    program: str
    weights: str


def _by_prefix(prefix: str) -> ModelFiles | None:
    programs = (prefix + suffix for suffix in PROGRAM_SUFFIXES)
    return next((ModelFiles(path, prefix + WEIGHTS_SUFFIX) for path in programs if os.path.isfile(path)), None)


def _in_folder(folder: str, model_filename: str | None) -> ModelFiles | None:
    program = os.path.join(folder, model_filename or "__model__")
    stem, suffix = os.path.splitext(program)
    if os.path.isfile(program):
        beside = [stem + WEIGHTS_SUFFIX] if suffix in PROGRAM_SUFFIXES else []
        combined = [*beside, *(os.path.join(folder, name) for name in _OLD_WEIGHTS)]
        return ModelFiles(program, next(filter(os.path.isfile, combined), folder))
    if model_filename:
        return _by_prefix(program)
    # A downloaded model: a folder with one pair such as inference.pdmodel and inference.pdiparams.
    stems = [name.removesuffix(WEIGHTS_SUFFIX) for name in sorted(os.listdir(folder)) if name.endswith(WEIGHTS_SUFFIX)]
    found = [model for stem in stems if (model := _by_prefix(os.path.join(folder, stem)))]
    if len(found) > 1:
        raise BadFile(
            f"Cannot load {folder!r}: it holds several models. Add one of these prefixes: {', '.join(stems)}."
        )
    return found[0] if found else None


def find_model(path: str, model_filename: str | None = None, params_filename: str | None = None) -> ModelFiles | None:
    """The model that a prefix or a folder stands for. The file names are within the folder, or beside the prefix."""
    found = None if model_filename and os.path.isdir(path) else _by_prefix(path)
    if found is None and os.path.isdir(path):
        found = _in_folder(path, model_filename)
    elif model_filename:
        found = _in_folder(os.path.dirname(path), model_filename) or found
    if found and params_filename:
        weights = os.path.join(os.path.dirname(found.program), params_filename)
        return found._replace(weights=weights + WEIGHTS_SUFFIX if os.path.isfile(weights + WEIGHTS_SUFFIX) else weights)
    return found


def model_files(path: str, model_filename: str | None = None, params_filename: str | None = None) -> ModelFiles:
    """`find_model`, for a model that has to exist."""
    if found := find_model(path, model_filename, params_filename):
        return found
    if os.path.isdir(path):
        cause = f"the folder has no {model_filename or '__model__, and no .pdmodel or .json with a .pdiparams'}"
    elif os.path.isfile(path):
        cause = f"this takes the prefix of the model's files, such as {os.path.splitext(path)[0]!r}"
    else:
        cause = "there is no such folder, and no .json or .pdmodel file with that prefix"
    raise BadFile(f"Cannot load {path!r}: {cause}.")
