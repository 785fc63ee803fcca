"""An exported model to a `torch.export` archive or to ONNX."""

from __future__ import annotations

import contextlib
import io
import logging
import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import torch

from ..._core import nested, place
from ..._core.dtype import name_of
from ..._core.tensor import describe
from ..._core.torch_private import drop_size_conditions, exporting_any_size, size_conditions
from ..._formats import files, reading
from ..._formats.reading.layout import PROGRAM_SUFFIXES, WEIGHTS_SUFFIX
from ...utils import try_import
from . import tracing, trials

SUFFIXES = (".pt2", ".onnx")
OLDEST_OPSET = 18
TOLERANCE = 1e-3
STAGES = ("running the original", "tracing", "translating", "checking")
_LARGEST_ONNX = 2**31  # Protocol buffers' limit.

Runner = Callable[[Sequence[torch.Tensor]], list[torch.Tensor]]


class NotConvertible(RuntimeError):
    """The model is sound, but torch cannot export it, or the result fails its check."""


class Report(NamedTuple):
    """The inputs of what was written, how many trials it passed, and its largest error in them."""

    inputs: list[str]
    trials: int
    error: float


def locate(source: str) -> reading.ModelFiles:
    """The files of a model, from its folder, its prefix or any one of them."""
    stem, suffix = os.path.splitext(source)
    if not os.path.isfile(source):
        return reading.model_files(source)
    if suffix.lower() in PROGRAM_SUFFIXES:
        return reading.ModelFiles(source, stem + WEIGHTS_SUFFIX)
    if suffix.lower() == WEIGHTS_SUFFIX:
        return reading.model_files(stem)
    if suffix.lower() in (".pdparams", ".pdopt"):
        raise files.BadFile(f"{source!r} holds weights and no program: export the model with paddle.jit.save first")
    return reading.model_files(os.path.dirname(source) or ".", os.path.basename(source))


def _declared(model: reading.SavedModel, chosen: Mapping[str, Sequence[int]]) -> trials.Shapes:
    shapes = {variable.name: tuple(variable._sizes) for variable in model.inputs}
    for name, sizes in chosen.items():
        if name not in shapes:
            raise ValueError(f"the model has no input {name!r}. It has: {', '.join(shapes)}")
        if len(sizes) != len(shapes[name]) or any(own not in (-1, new) for own, new in zip(shapes[name], sizes)):
            raise ValueError(f"{list(sizes)} does not fit the input {name}, whose shape is {list(shapes[name])}")
        shapes[name] = tuple(sizes)
    return tuple(shapes.values())


def _refuse_unexportable(model: reading.SavedModel) -> None:
    if not model.inputs or not model.outputs:
        raise NotConvertible("the program names no inputs or no outputs")
    if sequences := [variable.name for variable in model.inputs if variable.lod_level]:
        raise NotConvertible(f"{sequences[0]} holds sequences (LoD), which neither format has")
    plan = model.plan()
    if state := sorted(plan.writes.keys() & plan.reads.keys() & {variable.name for variable in model.stored}):
        raise NotConvertible(f"the model changes its own {state[0]} at each call")


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """torch's exporters print whole graphs, and advice on code that the user never wrote."""
    previous = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        with warnings.catch_warnings(), contextlib.redirect_stderr(io.StringIO()):
            warnings.simplefilter("ignore")
            yield
    finally:
        logging.disable(previous)


def _as_archive(program: torch.export.ExportedProgram) -> tuple[bytes, Runner]:
    torch.export.save(program, buffer := io.BytesIO())
    module = torch.export.load(io.BytesIO(data := buffer.getvalue())).module()
    return data, lambda inputs: list(nested.find(torch.Tensor, module(*(one.clone() for one in inputs))))


def _as_onnx(
    program: torch.export.ExportedProgram, model: reading.SavedModel, opset: int | None
) -> tuple[bytes, Runner]:
    names = [variable.name for variable in model.inputs]
    made: Any = torch.onnx.export(
        program,
        input_names=names,
        output_names=[name for name, _ in model.outputs],
        opset_version=opset or OLDEST_OPSET,
        verbose=False,
    )
    # Each node would carry a Python traceback.
    try_import("onnx_ir.passes.common").ClearMetadataAndDocStringPass()(made.model)
    data, runtime = made.model_proto.SerializeToString(), try_import("onnxruntime")
    options = runtime.SessionOptions()
    options.log_severity_level, options.intra_op_num_threads = 4, torch.get_num_threads()
    session = runtime.InferenceSession(data, options, providers=["CPUExecutionProvider"])

    def run(inputs: Sequence[torch.Tensor]) -> list[torch.Tensor]:
        feed = {name: value.numpy() for name, value in zip(names, inputs)}
        return [torch.from_numpy(output) for output in session.run(None, feed)]

    return data, run


def _cause(error: BaseException) -> str:
    """One line on why torch failed, with the op where that is known."""
    chain = [error]
    while chain[-1].__cause__ is not None:
        chain.append(chain[-1].__cause__)
    _, found, where = str(error).rpartition("[operator < ")
    reason = str(chain[-1]).strip().partition("\n")[0][:300]
    if "DataDependent" in type(chain[-1]).__name__:
        reason = "what it does depends on the values in a tensor"
    return f"op {where.split()[0]}: {reason}" if found else reason


def _checked(run: Runner, cases: Sequence[trials.Trial], least: list[list[int]], tolerance: float) -> list[float]:
    """The error in each trial. One that is below the least sizes may fail, and is left out, but must not mislead."""
    found = []
    for trial in cases:
        # The first trial is the one that was traced.
        advice = "" if str(trial) == str(cases[0]) else ". If one size is all you need, fix it with --shape"
        try:
            outputs = run(trial.inputs)
        except Exception as failure:
            if any(size < bound for x, bounds in zip(trial.inputs, least) for size, bound in zip(x.shape, bounds)):
                continue
            raise NotConvertible(f"the result fails on {trial}: {_cause(failure)}{advice}") from failure
        if (kinds := [*map(describe, outputs)]) != (wanted := [*map(describe, trial.outputs)]):
            raise NotConvertible(f"the result gives {', '.join(kinds)} on {trial}, not {', '.join(wanted)}{advice}")
        if (error := trials.error_of(outputs, trial.outputs)) > tolerance:
            raise NotConvertible(f"the result is off by {error:.1e} on {trial}, and {tolerance:g} is allowed{advice}")
        found.append(error)
    return found


def _described(name: str, example: torch.Tensor, free: Sequence[int], least: Sequence[int]) -> str:
    open_sizes = {axis: f">={least[axis]}" if least[axis] > 2 else "-1" for axis in free}
    sizes = [open_sizes.get(axis, str(size)) for axis, size in enumerate(example.shape)]
    return f"{name}: {name_of(example.dtype)}[{', '.join(sizes)}]"


def convert(
    source: str,
    target: str,
    shapes: Mapping[str, Sequence[int]] = {},
    samples: Sequence[str] = (),
    tolerance: float = TOLERANCE,
    opset: int | None = None,
    progress: Callable[[str], None] = lambda stage: None,
) -> Report:
    """Write the model in the format of the target's suffix, if the result agrees with it at every size tried."""
    is_onnx = target.lower().endswith(".onnx")
    for library in ("onnx", "onnxscript", "onnxruntime") if is_onnx else ():
        try_import(library, f"ONNX needs {library}: pip install 'paddle-compat[onnx]'")
    with place.using(place.CPU), torch.random.fork_rng(devices=[]):
        progress("running the original")
        found = locate(source)
        model = reading.read_program(found.program)
        model.set_training(False)
        _refuse_unexportable(model)
        declared, weights = _declared(model, shapes), reading.read_weights(model, found.weights)
        if is_onnx and sum(weight._t.nbytes for weight in weights.values()) >= _LARGEST_ONNX:
            raise NotConvertible("one ONNX file holds under 2 GB: convert to .pt2")
        search = trials.Search(model, weights)
        search.collect(declared, samples)
        cases, free = search.trials, trials.varying_axes(search.trials)
        # torch takes a size of 1 in the example to be fixed.
        cases.sort(key=lambda trial: sum(x.shape[axis] < 2 for x, axes in zip(trial.inputs, free) for axis in axes))
        with _quietly(), torch.no_grad():
            try:
                with exporting_any_size():
                    progress("tracing")
                    program = tracing.export(model, weights, cases[0].inputs, free)
                    least = tracing.least_sizes(program)
                    drop_size_conditions(program, search.challenge(size_conditions(program, "inputs"), least))
                    progress("translating")
                    data, run = _as_onnx(program, model, opset) if is_onnx else _as_archive(program)
            except Exception as error:  # The exporters have dozens of classes.
                raise NotConvertible(f"torch cannot export it: {_cause(error)}") from error
            progress("checking")
            found_errors = _checked(run, cases, least, tolerance)
    with files.writing(target) as file:
        file.write(data)
    inputs = map(_described, [variable.name for variable in model.inputs], cases[0].inputs, free, least)
    return Report(list(inputs), len(found_errors), max(found_errors))
