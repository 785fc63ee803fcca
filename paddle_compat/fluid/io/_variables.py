"""A program's variables as tensor records: one file for each, or one file for all in the order of their names."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Any

import torch

from ..._core import errors
from ..._core.tensor import describe, wrap
from ..._formats import checkpoints, files, records
from ..._ir.program import Program, default_main_program
from ..._ir.scope import DenseTensor, Lod, global_scope
from ..._ir.variable import Variable
from ...base.framework import is_parameter, is_persistable

__all__ = [
    "get_program_parameter", "get_program_persistable_vars", "load_params", "load_persistables", "load_vars",
    "save_params", "save_persistables", "save_vars",
]  # fmt: skip

Predicate = Callable[[Variable], bool] | None


def as_program(program: Any) -> Program:
    """The default main program for None, and the program inside a CompiledProgram."""
    program = default_main_program() if program is None else getattr(program, "_program", program)
    if not isinstance(program, Program):
        raise TypeError(f"main_program must be a Program, but received {type(program).__name__}")
    return program


def get_program_parameter(program: Program) -> list[Variable]:
    """The parameters."""
    return list(filter(is_parameter, program.list_vars()))


def get_program_persistable_vars(program: Program) -> list[Variable]:
    """The parameters, and whatever else keeps its value between runs."""
    return list(filter(is_persistable, program.list_vars()))


def _chosen(program: Any, listed: Iterable[Variable] | None, predicate: Predicate) -> list[Variable]:
    variables = filter(predicate, as_program(program).list_vars()) if listed is None else listed
    return [variable for _, variable in sorted({variable.name: variable for variable in variables}.items())]


def _path(dirname: Any, name: str) -> str:
    if os.path.isabs(name) or os.pardir in name.replace(os.sep, "/").split("/"):
        raise ValueError(f"The variable {name!r} cannot have a file of its own in a folder: give a filename.")
    return os.path.join(dirname, name)


def _slot(variable: Variable) -> DenseTensor:
    found = global_scope().find_var(variable.name)
    if found is None or not found.get_tensor()._is_initialized():
        raise errors.not_found(f"{variable.name} has no value to save.", "Run the startup program first.")
    return found.get_tensor()


def save_vars(
    executor: Any,
    dirname: Any,
    main_program: Any = None,
    vars: Iterable[Variable] | None = None,
    predicate: Predicate = None,
    filename: str | None = None,
) -> None:
    """Save `vars`, or the program's variables that `predicate` accepts. A file is replaced only when it is whole."""
    slots = {variable.name: _slot(variable) for variable in _chosen(main_program, vars, predicate)}
    if not slots:
        return errors.warn("No variable was saved: the program has none of the kind that was asked for.")
    contents = {_path(dirname, name): [slot] for name, slot in slots.items()} if filename is None else {}
    for path, held in (contents or {os.path.join(dirname, filename or ""): list(slots.values())}).items():
        with files.writing(path) as file:
            for slot in held:
                records.write(file, slot._held()._t, slot.lod())


def save_params(executor: Any, dirname: Any, main_program: Any = None, filename: str | None = None) -> None:
    """Save the parameters."""
    save_vars(executor, dirname, main_program, predicate=is_parameter, filename=filename)


def save_persistables(executor: Any, dirname: Any, main_program: Any = None, filename: str | None = None) -> None:
    """Save the parameters and the optimizer's state."""
    save_vars(executor, dirname, main_program, predicate=is_persistable, filename=filename)


def _read(path: str, count: int) -> list[tuple[torch.Tensor, Lod]]:
    with files.reading(path) as file:
        found = [records.read(file) for _ in range(count)]
        if files.remaining(file):
            raise files.BadFile(f"it holds more tensors than the {count} asked for, and not their names")
    return found


def _fitted(variable: Variable, value: torch.Tensor) -> torch.Tensor:
    if value.numel() == 1 and {tuple(value.shape), variable._sizes} == {(), (1,)}:  # Releases differ in this.
        value = value.reshape(variable._sizes)
    if is_parameter(variable) and (tuple(value.shape) != variable._sizes or value.dtype is not variable._dtype):
        raise RuntimeError(
            f"Variable's shape does not match, or its dtype: {variable.name} is {variable.dtype} "
            f"{list(variable._sizes)} in the program, but {describe(value)} in the file."
        )
    return value


def load_vars(
    executor: Any,
    dirname: Any,
    main_program: Any = None,
    vars: Iterable[Variable] | None = None,
    predicate: Predicate = None,
    filename: str | None = None,
) -> None:
    """Load `vars`, or the program's variables that `predicate` accepts. If one fails, none changes."""
    variables = _chosen(main_program, vars, predicate)
    if filename is None:
        found = [_read(_path(dirname, variable.name), 1)[0] for variable in variables]
    else:
        found = _read(os.path.join(dirname, filename), len(variables))
    values = [_fitted(variable, value) for variable, (value, _) in zip(variables, found)]
    for variable, value, (_, lod) in zip(variables, values, found):
        slot = (global_scope().find_var(variable.name) or global_scope().var(variable.name)).get_tensor()
        slot.value = wrap(value.to(executor.place._device))
        slot.set_lod(lod)


def load_params(executor: Any, dirname: Any, main_program: Any = None, filename: str | None = None) -> None:
    """Load what `save_params` wrote."""
    load_vars(executor, dirname, main_program, predicate=is_parameter, filename=filename)


def load_persistables(executor: Any, dirname: Any, main_program: Any = None, filename: str | None = None) -> None:
    """Load what `save_persistables` wrote."""
    load_vars(executor, dirname, main_program, predicate=is_persistable, filename=filename)


def read_arrays(path: str, keep_name_table: bool = False) -> Any:
    """The pickled dict of arrays in a file, or None if there is no such file."""
    if not os.path.exists(path):
        return None
    with files.reading(path) as file:
        return checkpoints.read(file, as_arrays=True, keep_names=keep_name_table)


def without_suffix(model_path: Any) -> str:
    """The prefix that a checkpoint's files share, from itself or from one of their names."""
    stem, suffix = os.path.splitext(model_path)
    return str(stem if suffix in (".pdparams", ".pdopt", ".pdmodel") else os.fspath(model_path))
