"""The files of a saved model. All is lowered before a file is opened, and no file is replaced until all are written."""

from __future__ import annotations

import base64
import dataclasses
import json
import os
from collections.abc import Mapping, Sequence
from typing import IO, Any

from ..._core import era
from ..._ir.program import Program
from ..._ir.pruning import for_inference, needed
from ..._ir.scope import Scope
from ..._ir.variable import Variable
from .. import files, records
from ..messages import WHOLE_PROGRAM
from . import inference, pir
from .graph import Dialect
from .lowering import lower


@dataclasses.dataclass
class Model:
    """An encoded program, and the variables whose values go with it."""

    program: bytes
    suffix: str
    stored: list[Variable]
    # The names that a ProgramDesc has for the results.
    results: Sequence[str] = ()


def export(
    program: Program,
    feeds: Sequence[Variable],
    fetches: Sequence[Variable],
    dialect: Dialect | None = None,
    legacy_format: bool = False,
) -> Model:
    """The part of the program between the feeds and fetches, for inference, in the chosen release's format."""
    dialect = dialect or Dialect.current()
    if dialect is Dialect.PIR:
        block = for_inference(program, feeds, fetches).global_block()
        # A loaded program keeps the ops for constants that its instructions hold as numbers.
        block.instructions = needed(block.instructions, [one.name for one in feeds], [one.name for one in fetches])
        graph = lower(block.program, feeds, fetches, dialect)
        return Model(pir.encode(graph), ".json", list(graph.stored.values()))
    twin = inference.normalized(program, feeds, fetches, dialect)
    stored = inference.finish(twin, dialect)
    return Model(twin.desc.serialize_to_string(legacy_format), ".pdmodel", stored, twin.desc.get_fetch_target_names())


def normalize(program: Program, feeds: Sequence[Variable], fetches: Sequence[Variable]) -> Program:
    """The program that `export` writes."""
    if (dialect := Dialect.current()) is Dialect.PIR:
        return for_inference(program, feeds, fetches)
    return inference.normalized(program, feeds, fetches, dialect)


def whole(program: Program) -> Model:
    """A program as it is, with its backward pass and its updates."""
    if Dialect.current() is not Dialect.PIR:
        return Model(program.desc.serialize_to_string(), ".pdmodel", [])
    is_forward = all(one.role == "forward" for block in program.blocks for one in block.instructions)
    try:
        content = json.loads(_forward(program).program)
    except (NotImplementedError, ValueError):
        is_forward, content = False, json.loads(_forward(Program()).program)
    if not is_forward:  # We write PIR only for inference. Paddle passes over this entry, and we read nothing else.
        twin = program.clone()
        inference.forget_pir_ops(twin)
        content[WHOLE_PROGRAM] = base64.b64encode(twin.desc.serialize_to_string()).decode()
    return Model(json.dumps(content, separators=(",", ":"), ensure_ascii=False).encode(), ".json", [])


def _forward(program: Program) -> Model:
    """A whole program's forward part: from its data to the values that no op reads."""
    block = program.clone(for_test=True).global_block()
    last: dict[str, Variable] = {}
    for instruction in block.instructions:
        for name in instruction.input_arg_names:
            last.pop(name, None)
        if not any(output.persistable for output in instruction.outputs):
            last.update({output.name: output for output in instruction.outputs})
    return export(program, [variable for variable in block.vars.values() if variable.is_data], list(last.values()))


def write_values(file: IO[bytes], variables: Sequence[Variable], scope: Scope | None) -> None:
    """The variables' records, in the order of their names."""
    for variable in sorted(variables, key=lambda one: one.name):
        slot = variable.get_value(scope)
        records.write(file, slot._held()._t, slot.lod())


def write_all(contents: Mapping[str, bytes | Sequence[Variable]], scope: Scope | None) -> None:
    """Write each path's bytes, or its variables' values."""
    for content in contents.values():
        for variable in () if isinstance(content, bytes) else content:
            variable.get_value(scope)._held()  # A missing value is refused before a folder is made.
    with files.together():
        for path, content in contents.items():
            with files.writing(path) as file:
                if isinstance(content, bytes):
                    file.write(content)
                else:
                    write_values(file, content, scope)


def in_folder(folder: Any, variables: Sequence[Variable], filename: str | None) -> dict[str, Any]:
    """The contents of one file for each variable, or of one for all."""
    if filename is None:
        return {files.inside(folder, variable.name): [variable] for variable in variables}
    return {os.path.join(folder, filename): variables} if variables else {}


def save_pair(prefix: str, model: Model, scope: Scope | None = None) -> None:
    """Write `prefix.json` or `prefix.pdmodel`, and `prefix.pdiparams` if there are weights."""
    weights = {f"{prefix}.pdiparams": model.stored} if model.stored else {}
    write_all({prefix + model.suffix: model.program, **weights}, scope)


def save_folder(
    dirname: Any,
    program: Program,
    feeds: Sequence[Variable],
    fetches: Sequence[Variable],
    scope: Scope | None = None,
    model_filename: str | None = None,
    params_filename: str | None = None,
    program_only: bool = False,
) -> list[str]:
    """Write the folder of Paddle 1.8, and return the names that the results have in it."""
    is_fluid = era.DATA_STARTS_STATIC  # Paddle 2 kept the folder, with its own ops in it.
    model = export(program, feeds, fetches, Dialect.FLUID if is_fluid else Dialect.PROGRAM_DESC)
    weights = in_folder(
        dirname, [] if program_only else model.stored, params_filename and os.path.basename(params_filename)
    )
    write_all({os.path.join(dirname, os.path.basename(model_filename or "__model__")): model.program, **weights}, scope)
    return list(model.results)
