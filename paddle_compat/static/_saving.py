"""Saving static programs, and saving and restoring the values of their variables."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .._core import era, errors, mode, place
from .._core.tensor import Tensor, describe, wrap
from .._formats import checkpoints, files, reading, records, writing
from .._ir.program import Program, default_main_program
from .._ir.pruning import needed
from .._ir.scope import global_scope
from .._ir.variable import Parameter, Variable
from ..tensor import to_tensor

__all__ = [
    "load", "load_program_state", "load_vars", "normalize_program", "save", "save_inference_model", "save_to_file",
    "save_vars", "serialize_persistables", "serialize_program", "set_program_state",
]  # fmt: skip

_STATE_SUFFIXES = (".pdparams", ".pdopt", ".pdmodel", ".json")


def _program(program: Any) -> Program:
    program = default_main_program() if program is None else getattr(program, "_program", program)
    if not isinstance(program, Program):
        raise TypeError(f"program must be a Program, but received {type(program).__name__}")
    return program


def _variables(given: Any, what: str) -> list[Variable]:
    variables = list(given) if isinstance(given, (list, tuple)) else [given]
    if not all(isinstance(variable, Variable) for variable in variables):
        raise ValueError(f"{what} must be a Variable or a list of Variables")
    return variables


def _prefix(path: Any) -> str:
    if not files.is_path(path) or not os.path.basename(os.fsdecode(path)):
        raise ValueError(f"The path must end in a prefix for the file names, but is {path!r}")
    return os.fsdecode(path)


def _exported(feed_vars: Any, fetch_vars: Any, options: Mapping[str, Any]) -> writing.Model:
    feeds, fetches = _variables(feed_vars, "feed_vars"), _variables(fetch_vars, "fetch_vars")
    program = _program(options.get("program"))
    if not era.SAVES_UNUSED_FEEDS:
        kept = needed(program.global_block().instructions, (), [one.name for one in fetches])
        used = {one.name for one in fetches}.union(*(instruction.input_arg_names for instruction in kept))
        if unused := [one.name for one in feeds if one.name not in used]:
            raise ValueError(f"The feeds {unused} are not involved in the target_vars calculation.")
    return writing.export(program, feeds, fetches, legacy_format=bool(options.get("legacy_format")))


def save_inference_model(path_prefix: Any, feed_vars: Any, fetch_vars: Any, executor: Any, **kwargs: Any) -> None:
    """Write what leads from `feed_vars` to `fetch_vars` in `program=`, in inference mode, and its weights.

    If an op cannot be written in Paddle's format, no file is touched.
    """
    if kwargs.get("separate_parameters"):
        raise errors.unimplemented("save_inference_model cannot write separate_parameters.")
    writing.save_pair(_prefix(path_prefix), _exported(feed_vars, fetch_vars, kwargs))


def normalize_program(program: Program, feed_vars: Any, fetch_vars: Any, **kwargs: Any) -> Program:
    """A copy in inference mode, with only what leads from `feed_vars` to `fetch_vars`."""
    feeds, fetches = _variables(feed_vars, "feed_vars"), _variables(fetch_vars, "fetch_vars")
    return writing.normalize(_program(program), feeds, fetches)


def prepend_feed_ops(
    inference_program: Program, feed_target_names: Sequence[str], feed_holder_name: str = "feed"
) -> None:
    """Begin the program with an op that feeds each of these variables."""
    writing.add_feed_ops(inference_program, feed_target_names, feed_holder_name)


def append_fetch_ops(
    inference_program: Program, fetch_target_names: Sequence[str], fetch_holder_name: str = "fetch"
) -> None:
    """End the program with an op that fetches each of these variables."""
    writing.add_fetch_ops(inference_program, fetch_target_names, fetch_holder_name)


def serialize_program(feed_vars: Any, fetch_vars: Any, **kwargs: Any) -> bytes:
    """The program file of `save_inference_model`, as bytes."""
    return _exported(feed_vars, fetch_vars, kwargs).program


def serialize_persistables(feed_vars: Any, fetch_vars: Any, executor: Any, **kwargs: Any) -> bytes:
    """The weights file of `save_inference_model`, as bytes."""
    return _as_records(_exported(feed_vars, fetch_vars, kwargs).stored)


def _as_records(variables: Sequence[Variable]) -> bytes:
    writing.write_values(buffer := io.BytesIO(), variables, None)
    return buffer.getvalue()


def save_to_file(path: Any, content: bytes) -> None:
    """Write these bytes."""
    if not isinstance(content, bytes):
        raise ValueError(f"content must be bytes, but received {type(content).__name__}")
    writing.write_all({path: content}, None)


def _persistables(program: Any) -> list[Variable]:
    return list({variable.name: variable for variable in _program(program).list_vars() if variable._is_stored}.values())


def save(program: Program, model_path: Any, protocol: int = 4, **configs: Any) -> None:
    """Write the parameters to `.pdparams`, the other persistable variables to `.pdopt`, and the program."""
    protocol, prefix = configs.get("pickle_protocol", protocol), _prefix(model_path)
    if protocol not in (2, 3, 4):
        raise ValueError(f"protocol must be 2, 3 or 4, but received {protocol!r}")
    parameters, others = _program(program).state_dict("param"), _program(program).state_dict("opt")
    if era.SAVES_PIR:  # Paddle 3 lists the newest parameter first.
        parameters = dict(reversed(parameters.items()))
    model = writing.whole(_program(program))
    with files.together():
        for suffix, state in ((".pdparams", parameters), (".pdopt", others)):
            with files.writing(prefix + suffix) as file:
                checkpoints.write(file, state, protocol, with_names=False)
        writing.write_all({prefix + model.suffix: model.program}, None)


def _chosen(
    program: Any, variables: Sequence[Variable] | None, predicate: Callable[..., bool] | None
) -> list[Variable]:
    program = _program(program)
    chosen = filter(predicate, program.list_vars()) if variables is None else variables
    return list({variable.name: variable for variable in chosen}.values())


def save_vars(
    executor: Any,
    dirname: Any,
    main_program: Program | None = None,
    vars: Sequence[Variable] | None = None,
    predicate: Callable[[Variable], bool] | None = None,
    filename: str | None = None,
) -> bytes | None:
    """Write a file for each of `vars`, or of those that pass `predicate`, or one for all. With no path, give bytes."""
    variables = _chosen(main_program, vars, predicate)
    if dirname is None and filename is None:
        return _as_records(variables)
    writing.write_all(writing.in_folder(dirname or "", variables, filename), None)
    return None


def _read_records(source: Any, variables: Sequence[Variable]) -> dict[str, Tensor]:
    """From a folder with a file for each variable, or from one file that has them in the order of their names."""
    if files.is_path(source) and os.path.isdir(source):
        parts = [_read_records(files.inside(source, variable.name), [variable]) for variable in variables]
        return {name: value for part in parts for name, value in part.items()}
    with files.reading(source) as file:
        values = {name: wrap(records.read(file)[0]) for name in sorted(variable.name for variable in variables)}
        if files.remaining(file):
            raise files.BadFile(f"it holds more than the {len(values)} tensors that were asked for")
    return values


def _restore(variables: Sequence[Variable], values: Mapping[str, Any], executor: Any = None) -> None:
    """Give the variables these values: all of them, or none if one does not fit."""
    scope, ready = global_scope(), {}
    for variable in variables:
        if variable.name not in values:
            raise AssertionError(f"Can not find [{variable.name}] among the saved values")
        with mode.using(static=False):
            given = values[variable.name]
            value = to_tensor(given if isinstance(given, Tensor) else np.asarray(given))._t
        if value.numel() == 1 and set(variable._sizes) <= {1}:  # Releases disagree on whether one number has an axis.
            value = value.reshape(variable._sizes).to(variable._dtype)
        fits = value.ndim == variable.ndim and all(size in (-1, got) for size, got in zip(variable._sizes, value.shape))
        if not fits or value.dtype != variable._dtype:
            raise RuntimeError(
                f"The saved value of {variable.name} is {describe(value)}, but the program has {variable!r}"
            )
        ready[variable.name] = value
    for name, value in ready.items():
        slot = (scope.find_var(name) or scope.var(name)).get_tensor()
        elsewhere = place.default() if executor is None else executor.place._device
        slot.value = wrap(value.to(elsewhere if slot.value is None else slot.value._t.device))


def load_vars(
    executor: Any,
    dirname: Any,
    main_program: Program | None = None,
    vars: Sequence[Variable] | None = None,
    predicate: Callable[[Variable], bool] | None = None,
    filename: Any = None,
) -> None:
    """Restore what `save_vars` wrote. With no `dirname`, `filename` is the bytes themselves."""
    if variables := _chosen(main_program, vars, predicate):
        is_in_memory = dirname is None and isinstance(filename, bytes)
        source = io.BytesIO(filename) if is_in_memory else os.path.join(dirname or "", filename or "")
        _restore(variables, _read_records(source, variables), executor)


def _stem(path: Any) -> str:
    stem, suffix = os.path.splitext(path := os.fsdecode(path))
    return stem if suffix in _STATE_SUFFIXES else path


class _BadRecords(files.BadFile, RuntimeError):
    """Paddle raises RuntimeError for the files of `save_vars` that do not fit the variables."""


def load_program_state(model_path: Any, var_list: Sequence[Variable] | None = None) -> dict[str, np.ndarray]:
    """The arrays that `save` or `save_vars` wrote, by name. One file of records needs `var_list` for the names."""
    if not os.path.exists(f"{_stem(model_path)}.pdparams"):
        if var_list is None and os.path.isfile(model_path):
            raise ValueError("var_list is needed when model_path is one file of several variables")
        if not os.path.exists(model_path):
            raise ValueError(
                f"Cannot load {os.fsdecode(model_path)!r}: there is no such folder, file or .pdparams file."
            )
        if not all(isinstance(variable, Variable) for variable in var_list or ()):
            raise TypeError("var_list must hold Variables")
        try:
            values = reading.read_folder(model_path) if var_list is None else _read_records(model_path, var_list)
        except files.BadFile as error:
            raise _BadRecords(*error.args) from error.__cause__
        return {name: checkpoints.array_of(value) for name, value in values.items()}
    state = {}
    for path in filter(os.path.exists, (f"{_stem(model_path)}.pdparams", f"{_stem(model_path)}.pdopt")):
        with files.reading(path) as file:
            state.update(checkpoints.read_dict(file))
    return state


def load(program: Program, model_path: Any, executor: Any = None, var_list: Sequence[Variable] | None = None) -> None:
    """Restore the program's persistable variables from the files of `save` or `save_vars`."""
    variables = _persistables(program)
    if executor is None and era.CHECKS_ARGUMENTS_AS and not os.path.exists(f"{_stem(model_path)}.pdparams"):
        raise ValueError(f"There is no {_stem(model_path)}.pdparams, and the files of save_vars need an executor.")
    if os.path.isdir(model_path) and not os.path.exists(f"{_stem(model_path)}.pdparams"):
        variables = var_list = [one for one in variables if os.path.isfile(os.path.join(model_path, one.name))]
        if not variables:
            raise ValueError(f"Cannot load {os.fsdecode(model_path)!r}: it has none of this program's variables.")
    elif not os.path.exists(f"{_stem(model_path)}.pdparams"):
        variables = list(var_list or ())
    state = load_program_state(model_path, var_list)
    if missing := [one.name for one in variables if one.name not in state and not isinstance(one, Parameter)]:
        if not os.path.exists(f"{_stem(model_path)}.pdopt"):
            raise AssertionError(f"The optimizer's file {_stem(model_path)}.pdopt does not exist")
        errors.warn(f"These variables were not saved, and keep their values: {', '.join(missing)}")
    _restore([variable for variable in variables if variable.name not in missing], state, executor)


def set_program_state(program: Program, state_dict: Mapping[str, Any]) -> None:
    """Give the program's persistable variables the values that have their names."""
    variables = [variable for variable in _persistables(program) if variable.name in state_dict]
    _restore(variables, state_dict)
    if unused := sorted(state_dict.keys() - {variable.name for variable in variables} - {checkpoints.NAME_TABLE}):
        errors.warn(f"These values were not set, because the program has no such variables: {', '.join(unused)}")
