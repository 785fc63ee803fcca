"""An exported model to a `torch.export` archive, to ONNX, or to the other of Paddle's formats."""

from __future__ import annotations

import contextlib
import io
import logging
import math
import os
import shutil
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import torch

from ..._core import nested, place
from ..._core.dtype import name_of
from ..._core.tensor import Tensor, describe
from ..._core.torch_private import exporting_any_size, set_size_conditions, size_conditions
from ..._formats import files, reading, writing
from ..._formats.reading.layout import PROGRAM_SUFFIXES, WEIGHTS_SUFFIX
from ..._formats.writing.graph import Dialect
from ..._ir.scope import Scope
from ...utils import try_import
from . import guards, sizes, tracing, translations, trials
from .sizes import Axis, Open

SUFFIXES = (".pt2", ".onnx", *PROGRAM_SUFFIXES)
DATA_SUFFIX = ".data"
OLDEST_OPSET = 18
TOLERANCE = 1e-3
STAGES = ("running the original", "tracing", "translating", "checking")
_LARGEST_ONNX = 2**31 - 2**26  # Protocol buffers' limit, less room for the graph.

Chosen = Mapping[str, Sequence[int | Open]]
Runner = Callable[[Sequence[torch.Tensor]], list[torch.Tensor]]


class NotConvertible(RuntimeError):
    """The model is sound, but torch cannot export it, or the result fails its check."""


class Report(NamedTuple):
    """The inputs of what was written, how many trials it passed, its largest error, and the outputs that were empty."""

    inputs: list[str]
    trials: int
    error: float
    unchecked: list[str]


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


def _declared(model: reading.SavedModel, chosen: Chosen) -> tuple[trials.Shapes, dict[Axis, Open]]:
    """The shapes of the inputs, and the limits that the user has put on their open axes."""
    shapes, asked = {variable.name: tuple(variable._sizes) for variable in model.inputs}, {}
    for name, given in chosen.items():
        if name not in shapes:
            raise ValueError(f"the model has no input {name!r}. It has: {', '.join(shapes)}")
        shape = tuple(-1 if isinstance(size, Open) else size for size in given)
        if len(shape) != len(shapes[name]) or any(own not in (-1, new) for own, new in zip(shapes[name], shape)):
            raise ValueError(f"{list(shape)} does not fit the input {name}, whose shape is {list(shapes[name])}")
        shapes[name] = shape
        asked.update({(list(shapes).index(name), axis): one for axis, one in enumerate(given) if isinstance(one, Open)})
    return tuple(shapes.values()), asked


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


def _as_archive(program: torch.export.ExportedProgram, path: str) -> Runner:
    with open(path, "wb") as file:
        torch.export.save(program, file)
    with open(path, "rb") as written:
        module = torch.export.load(written).module()
    return lambda inputs: list(nested.find(torch.Tensor, module(*(one.clone() for one in inputs))))


def _as_onnx(program: torch.export.ExportedProgram, model: reading.SavedModel, opset: int | None, path: str) -> Runner:
    names, conditions = [variable.name for variable in model.inputs], tracing.conditions(program)
    made: Any = torch.onnx.export(
        program,
        input_names=names,
        output_names=[name for name, _ in model.outputs],
        opset_version=opset or OLDEST_OPSET,
        custom_translation_table=translations.table(),
        # onnxscript's optimizer mixes up shapes when it folds a branch. The runtime optimizes too, as it loads.
        optimize=not program.graph.find_nodes(op="call_function", target=torch.ops.higher_order.cond),
        verbose=False,
    )
    translations.name_casts(made.model)
    # Each node would carry a Python traceback.
    try_import("onnx_ir.passes.common").ClearMetadataAndDocStringPass()(made.model)
    is_large = sum(value.nbytes for value in program.state_dict.values()) >= _LARGEST_ONNX
    try_import("onnx_ir").save(
        made.model, path, external_data=os.path.basename(path) + DATA_SUFFIX if is_large else None
    )
    onnx, runtime = try_import("onnx"), try_import("onnxruntime")
    guards.add(proto := onnx.load(path, "protobuf", load_external_data=False), conditions, onnx)
    onnx.save(proto, path, "protobuf")
    options = runtime.SessionOptions()
    options.log_severity_level, options.intra_op_num_threads = 4, torch.get_num_threads()
    session = runtime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

    def run(inputs: Sequence[torch.Tensor]) -> list[torch.Tensor]:
        feed = {name: value.numpy() for name, value in zip(names, inputs)}
        return [torch.from_numpy(output) for output in session.run(None, feed)]

    return run


def _as_paddles(model: reading.SavedModel, weights: Mapping[str, Tensor], path: str) -> Runner:
    """The model in the other of Paddle's own formats."""
    (prefix, suffix), scope = os.path.splitext(path), Scope()
    dialect = Dialect.PIR if suffix.lower() == ".json" else Dialect.PROGRAM_DESC
    for variable in model.stored:
        scope.var(variable.name).get_tensor().set(weights[variable.name].numpy(), place.default())
    written = writing.export(model.program, model.inputs, [variable for _, variable in model.outputs], dialect)
    writing.write_all({path: written.program, prefix + WEIGHTS_SUFFIX: written.stored}, scope)
    twin = reading.read_program(path)
    twin.set_training(False)
    search = trials.Search(twin, reading.read_weights(twin, prefix + WEIGHTS_SUFFIX), {})
    names = [variable.name for variable in model.inputs]
    return lambda inputs: search.run([inputs[names.index(variable.name)] for variable in twin.inputs]).outputs


def _root(error: BaseException) -> BaseException:
    return error if error.__cause__ is None else _root(error.__cause__)


def _cause(error: BaseException) -> str:
    """One line on why torch failed, with the op where that is known."""
    _, found, where = str(error).rpartition("[operator < ")
    reason = str(_root(error)).strip().partition("\n")[0][:300]
    if "DataDependent" in type(_root(error)).__name__:
        reason = "what it does depends on the values in a tensor"
    return f"op {where.split()[0]}: {reason}" if found else reason


def _fault(run: Runner, trial: trials.Trial, tolerance: float) -> tuple[str | None, float]:
    """How the result differs in a trial, and its error."""
    outputs = run(trial.inputs)
    if (kinds := [*map(describe, outputs)]) != (wanted := [*map(describe, trial.outputs)]):
        return f"gives {', '.join(kinds)} on {trial}, not {', '.join(wanted)}", math.inf
    error = trials.error_of(outputs, trial.outputs)
    return f"is off by {error:.1e} on {trial}, and {tolerance:g} is allowed" if error > tolerance else None, error


def _checked(run: Runner, search: trials.Search, promised: Mapping[Axis, Open], tolerance: float) -> list[float]:
    """The error in each trial. One at a size that is not promised may fail, and is left out, but must not mislead."""
    found, unstable = [], []
    for trial in search.trials:
        # The first trial is the one that was traced.
        advice = (
            "" if str(trial) == str(search.trials[0]) else ". If you do not need this size, rule it out with --shape"
        )
        try:
            fault, error = _fault(run, trial, tolerance)
        except Exception as failure:
            if not sizes.takes(promised, [x.shape for x in trial.inputs]):
                continue
            raise NotConvertible(f"the result fails on {trial}: {_cause(failure)}{advice}") from failure
        if fault is None:
            found.append(error)
        elif search.is_unstable(trial, tolerance):
            unstable.append(fault)
        else:
            raise NotConvertible(f"the result {fault}{advice}")
    if len(unstable) >= len(found):
        reason = "rounding decides what the model gives for most made-up inputs, so give real ones with --sample"
        raise NotConvertible(
            f"the result {unstable[0]}: {reason}" if unstable else "the result takes no size that was tried"
        )
    return found


def _described(at: int, name: str, example: torch.Tensor, promised: Mapping[Axis, Open]) -> str:
    listed = [str(promised.get((at, axis), size)) for axis, size in enumerate(example.shape)]
    return f"{name}: {name_of(example.dtype)}[{', '.join(listed)}]"


def _traced(
    search: trials.Search, path: str, opset: int | None, progress: Callable[[str], None]
) -> tuple[Runner, dict[Axis, Open]]:
    """Write an archive or ONNX. Gives what runs it, and the sizes that it takes."""
    cases, free, is_onnx = search.trials, trials.varying_axes(search.trials), path.lower().endswith(".onnx")
    # torch takes a size of 1 in the example to be fixed.
    cases.sort(key=lambda trial: sum(x.shape[axis] < 2 for x, axes in zip(trial.inputs, free) for axis in axes))
    try:
        with exporting_any_size():
            progress("tracing")
            program = tracing.export(search.model, search.weights, cases[0].inputs, free, is_onnx)
            assumed = size_conditions(program, "inputs")
            idle, promised = search.challenge(assumed, tracing.least_sizes(program))
            asked = [text for axis, one in search.asked.items() for text in one.conditions(axis)]
            set_size_conditions(program, [*(text for text in assumed if text not in idle), *asked])
            progress("translating")
            return _as_onnx(program, search.model, opset, path) if is_onnx else _as_archive(program, path), promised
    except Exception as error:  # The exporters have dozens of classes.
        raise NotConvertible(f"torch cannot export it: {_cause(error)}") from error


def companion(target: str) -> str:
    """The second file that a conversion may write, which holds the weights."""
    stem, suffix = os.path.splitext(target)
    return stem + WEIGHTS_SUFFIX if suffix.lower() in PROGRAM_SUFFIXES else target + DATA_SUFFIX


def convert(
    source: str,
    target: str,
    shapes: Chosen = {},
    samples: Sequence[str] = (),
    tolerance: float = TOLERANCE,
    opset: int | None = None,
    progress: Callable[[str], None] = lambda stage: None,
) -> Report:
    """Write the model in the format of the target's suffix, if the result agrees with it at every size tried."""
    for library in ("onnx", "onnxscript", "onnxruntime") if target.lower().endswith(".onnx") else ():
        try_import(library, f"ONNX needs {library}: pip install 'paddle-compat[onnx]'")
    folder, name = os.path.split(target)
    with place.using(place.CPU), torch.random.fork_rng(devices=[]), tempfile.TemporaryDirectory() as drafts:
        progress("running the original")
        found = locate(source)
        if os.path.realpath(companion(target)) == os.path.realpath(found.weights):
            raise ValueError(f"{companion(target)!r} holds the source's weights: choose another name or folder")
        model = reading.read_program(found.program)
        model.set_training(False)
        _refuse_unexportable(model)
        (declared, asked), weights = _declared(model, shapes), reading.read_weights(model, found.weights)
        search = trials.Search(model, weights, asked)
        search.collect(declared, samples)
        with _quietly(), torch.no_grad():
            if name.lower().endswith(PROGRAM_SUFFIXES):
                run = _as_paddles(model, weights, os.path.join(drafts, name))
                inputs = enumerate(model.inputs)
                promised = {
                    (at, axis): Open() for at, one in inputs for axis, size in enumerate(one._sizes) if size < 0
                }
            else:
                try:
                    run, promised = _traced(search, os.path.join(drafts, name), opset, progress)
                except NotConvertible as error:
                    single = tuple((1, *shape[1:]) if shape[:1] == (-1,) else shape for shape in declared)
                    if not isinstance(_root(error), tracing.RaggedLoop) or single == declared:
                        raise
                    # The loop is over the images, as in an R-CNN. With a batch of one it can be unrolled.
                    search = trials.Search(model, weights, {axis: one for axis, one in asked.items() if axis[1]})
                    search.collect(single, samples)
                    run, promised = _traced(search, os.path.join(drafts, name), opset, progress)
            progress("checking")
            errors = _checked(run, search, promised, tolerance)
        del run  # It may hold the files open.
        with files.together():
            for one in os.listdir(drafts):
                with open(os.path.join(drafts, one), "rb") as draft, files.writing(os.path.join(folder, one)) as file:
                    shutil.copyfileobj(draft, file)
    examples = enumerate(zip(model.inputs, search.trials[0].inputs))
    described = [_described(at, one.name, x, promised) for at, (one, x) in examples]
    outputs = zip(model.outputs, zip(*(trial.outputs for trial in search.trials)))
    unchecked = [name for (name, _), values in outputs if not any(value.numel() for value in values)]
    return Report(described, len(errors), max(errors), unchecked)
