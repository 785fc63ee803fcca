"""Saves drawn calls of each public op, and the tests' models, in the chosen release's format."""

from __future__ import annotations

import argparse
import collections
import importlib.util
import re
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import paddle_compat as paddle
from paddle_compat._optypes import schema

from .. import oracle
from ..forks import map_forked
from ..fuzz import registry
from ..fuzz.cases import first_cases
from ..fuzz.observe import Call
from ..fuzz.targets import find_targets
from ..optypes.compare import differences
from ..optypes.observe import array
from ..public import PACKAGE, ROOT, public_names
from . import load
from .forms import ACCEPTED, FAILS, forms

_NO_KERNEL = re.compile(
    r"is not registered|does not have kernel|no kernel|kernel.*not found|kernel output args", re.IGNORECASE
)
_PLAIN_DTYPES = re.compile(r"float32|float64|int32|int64|bool|complex")


def _files(folder: str) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if not path.name.endswith(".info")}


def _results(call: Call, inputs: list[Any]) -> list[Any]:
    scope = {"paddle": paddle, "np": np, **{f"_t{at}": tensor for at, tensor in enumerate(inputs)}}
    found = paddle.utils.flatten(eval(call.expression, scope))
    return [value for value in found if isinstance(value, (paddle.Tensor, paddle.static.Variable))]


def _saved_call(call: Call, batch_is_unknown: bool) -> Any:
    """The model and its results, a refusal, or None if the call is invalid or not worth saving."""
    paddle.disable_static()
    try:
        inputs = [eval(each.leaf, {"paddle": paddle, "np": np}).detach() for each in call.inputs]
        feed = {f"x{at}": tensor.numpy().copy() for at, tensor in enumerate(inputs)}
        expected = [one.numpy() for one in _results(call, inputs)]
    except Exception:
        return None
    arrays = [*feed.values(), *expected]
    if not expected or not all(
        one.size and _PLAIN_DTYPES.match(str(one.dtype)) and np.isfinite(one).all() for one in arrays
    ):
        return None
    paddle.enable_static()
    with paddle.static.program_guard(paddle.static.Program()), tempfile.TemporaryDirectory() as folder:
        shapes = [list(one.shape) for one in feed.values()]
        if batch_is_unknown and shapes and shapes[0]:
            shapes[0][0] = -1
        try:
            data = [paddle.static.data(name, shape, str(feed[name].dtype)) for name, shape in zip(feed, shapes)]
            results = _results(call, data)
        except Exception:
            return None  # `devtools.fuzz.static` judges that.
        if len(results) != len(expected):  # A size that is a number in dynamic mode.
            return None
        try:
            paddle.static.save_inference_model(f"{folder}/model", data, results, paddle.static.Executor())
        except Exception as error:
            return (
                re.sub(r"^.*?<string>:\d+: ", "", " ".join(str(error).split()))
                if type(error) is NotImplementedError
                else f"CRASH {error!r}"
            )
        model = {"files": _files(folder), "feed": {name: array(one) for name, one in feed.items()}}
    return model, [{**array(one), "values": None} if call.random else array(one) for one in expected]


def _saved_line(tests: Any, line: str) -> Any:
    paddle.disable_static()
    paddle.seed(0)
    with tempfile.TemporaryDirectory() as folder:
        try:
            feed, expected = tests.save(line, f"{folder}/model")[-1]
        except ValueError:
            return None  # Older code that this release refuses.
        except NotImplementedError as error:
            return " ".join(str(error).split())
        model = {"files": _files(folder), "feed": {name: array(one) for (name, *_), one in zip(tests.SPECS, feed)}}
    return model, [array(one) for one in expected]


def _jobs(options: argparse.Namespace) -> Iterator[tuple[str, str, Any]]:
    targets, _ = find_targets(PACKAGE, public_names(), registry.read(ROOT / "devtools" / "fuzz" / "recipes"))
    for target in targets:
        if not (target.recipe.source or target.inplace) and options.k.search(target.name):
            cases = [one for _, one in first_cases(target, 4 * options.calls) if not (one.spoiled or one.disguised)]
            # A saved model runs in inference mode, and writes to none of its inputs.
            cases = [one for one in cases if "dropout" not in target.name or one.arguments.get("training") is False]
            cases = [one for one in cases if one.arguments.get("output") is None]
            for number, case in enumerate(cases[: options.calls]):
                yield target.name, case.call.text, (_saved_call, case.call, bool(number % 2))
    yield from (job for job in line_jobs() if options.k.search(job[0]))


def line_jobs() -> Iterator[tuple[str, str, Any]]:
    """For each model of the tests: its name, its text, and a function with the arguments that save it."""
    paddle.install()
    spec: Any = importlib.util.spec_from_file_location("test_exporting", ROOT / "tests/migration/test_exporting.py")
    spec.loader.exec_module(tests := sys.modules.setdefault(spec.name, importlib.util.module_from_spec(spec)))
    for number, line in enumerate(tests.LINES):
        yield f"line {number}", line, (_saved_line, tests, line)


def _attempt(job: Any) -> Any:
    saved = job[0](*job[1:])
    return (*saved, load.run(paddle, saved[0])) if isinstance(saved, tuple) else saved


def _problem(expected: list[Any], found: Any) -> str | None:
    outputs = {"result": found} if isinstance(found, list) else found
    return next(differences({"result": expected}, outputs, 1e-3), None)


def survey(options: argparse.Namespace) -> int:
    """Print what is refused and what differs. Returns the exit status."""
    warnings.simplefilter("ignore")
    jobs = list(_jobs(options))
    outcomes = map_forked(_attempt, [job for *_, job in jobs], batch=200)
    saved = [(name, text, *one) for (name, text, _), one in zip(jobs, outcomes) if isinstance(one, tuple)]
    answers = oracle.ask(options.paddle_python, load, [model for _, _, model, *_ in saved])
    problems, accepted, counts = {}, set(), collections.Counter[str]()
    for (name, text, model, expected, ours), theirs in zip(saved, answers):
        if problem := _problem(expected, ours):
            problems.setdefault(f"{name}, loaded here", f"{problem}\n    {text[:300]}")
        if isinstance(theirs, str) and _NO_KERNEL.search(theirs):
            continue
        if problem := _problem(expected, theirs):
            problems.setdefault(f"{name}, in Paddle", f"{problem}\n    {text[:300]}")
            accepted |= {f"{FAILS} {name}"} if name.startswith("line") and isinstance(theirs, str) else set()
        else:
            accepted |= forms(model["files"])
            counts[name] += 1
    refusals = {name: one for (name, *_), one in zip(jobs, outcomes) if isinstance(one, str)}
    for name, reason in refusals.items():
        print(f"{name}: {'at times' if counts[name] else 'always'} refused: {reason[:200]}")
    for name, problem in problems.items():
        print(f"{name}: {problem}")
    tried = {name for name in (*refusals, *(one[0] for one in saved)) if not name.startswith("line")}
    print(f"{len(tried & {one[0] for one in saved})}/{len(tried)} ops are saved")
    print(f"{counts.total()}/{len(saved)} models give the same results in Paddle, {len(problems)} problems")
    if options.record:
        path = ACCEPTED / f"{schema.RELEASE}.txt"
        kept = path.read_text(encoding="utf-8").splitlines() if options.k.pattern else ()
        path.write_text("".join(f"{one}\n" for one in sorted(accepted.union(kept))), encoding="utf-8")
    return int(bool(problems) or not accepted)
