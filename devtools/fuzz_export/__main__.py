"""Saves random functions, and runs them at other sizes through `jit.load`, the predictor and real Paddle."""

from __future__ import annotations

import argparse
import collections
import contextlib
import dataclasses
import linecache
import os
import pickle
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any
from unittest import mock

import numpy as np
import torch

import paddle_compat
from paddle_compat import pir_utils
from paddle_compat._core import mode, nested
from paddle_compat._ir.plan import Body

from ..oracle import ONE_THREAD, interpreter
from . import grammar

Arrays = list[np.ndarray]

_SMALL, _LARGE = [0, 1, 1, 2, 2, 3, 3, 4, 5, 7], [300, 841, 1681, 2003, 4097, 4500]
_FEEDS = 6
_FINE = ("equal", "refused", "never runs")


@dataclasses.dataclass
class Outcome:
    """What became of one function: one of `_FINE`, or what went wrong."""

    kind: str
    detail: str = ""


class RealPaddle:
    """A process of real Paddle that runs the models which it is pointed to."""

    def __init__(self, python: str) -> None:
        environment = {**os.environ, **ONE_THREAD, "PYTHONPATH": "", "GLOG_minloglevel": "2"}
        self.runs = 0
        script, pipe = str(Path(__file__).with_name("real.py")), subprocess.PIPE
        self._process = subprocess.Popen(
            [python, script], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment, text=True
        )

    def run(self, folder: Path, feeds: Sequence[Arrays]) -> list[Arrays | str]:
        self.runs += len(feeds)
        assert self._process.stdin and self._process.stdout
        (folder / "feeds").write_bytes(
            pickle.dumps([[(one.shape, one.tobytes()) for one in feed] for feed in feeds], 4)
        )
        print(folder, file=self._process.stdin, flush=True)
        if "answered\n" not in iter(self._process.stdout.readline, ""):
            raise SystemExit("Real Paddle could not be started.")
        if not (folder / "answers").exists():
            return ["it crashed"] * len(feeds)
        return [
            answer
            if isinstance(answer, str)
            else [np.frombuffer(data, dtype).reshape(shape) for dtype, shape, data in answer]
            for answer in pickle.loads((folder / "answers").read_bytes())
        ]

    def close(self) -> None:
        self._process.communicate()


def feeds_from(random: Random) -> list[Arrays]:
    """Small whole numbers, so that no condition hangs on rounding. Half of the feeds have a long axis."""
    feeds = []
    for number in range(_FEEDS):
        sizes = [random.choice(_SMALL) for _ in range(4)]
        for axis in random.sample([0, 1, random.choice([2, 3])], random.choice([1, 1, 2]) * (number % 2)):
            sizes[axis] = random.choice(_LARGE)
        numbers = np.random.RandomState(random.getrandbits(32))
        shapes = [sizes[:1], sizes[1:2], sizes[2:]]
        feeds.append([(numbers.randint(-3, 4, shape) + random.randint(-1, 1)).astype("float32") for shape in shapes])
    return feeds


def _layer(text: str) -> Any:
    namespace: dict[str, Any] = {"__name__": "drawn", "paddle": paddle_compat}
    for part in (grammar.HEAD, text):
        name = f"<drawn {hash(part)}>"
        linecache.cache[name] = len(part), None, part.splitlines(keepends=True), name
        exec(compile(part, name, "exec", dont_inherit=True), namespace)
    return namespace["Net"]()


def _answers(run: Callable[..., Any], feeds: Sequence[Arrays]) -> list[Arrays | str]:
    answers: list[Arrays | str] = []
    for feed in feeds:
        try:
            found = run(*map(paddle_compat.to_tensor, feed))
            answers.append([one.numpy() for one in (found if isinstance(found, list) else [found])])
        except Exception as error:
            answers.append(f"{type(error).__name__}: {error}")
    return answers


def _difference(wanted: Arrays, got: Arrays) -> str | None:
    if len(wanted) != len(got):
        return f"{len(got)} results for {len(wanted)}"
    for at, (a, b) in enumerate(zip(wanted, got)):
        scale = np.abs(a[np.isfinite(a)]).max(initial=1)
        if (a.shape, a.dtype) != (b.shape, b.dtype) or not np.allclose(b, a, 1e-4, 1e-5 * scale, equal_nan=True):
            return (
                f"result {at} is {b.dtype}{list(b.shape)} {b.ravel()[:8]}, not {a.dtype}{list(a.shape)} {a.ravel()[:8]}"
            )
    return None


def _compared(runner: str, feeds: Sequence[Arrays], expected: Sequence[Any], answers: Sequence[Any]) -> Outcome | None:
    raised = None
    for feed, wanted, got in zip(feeds, expected, answers):
        where = f"at {[list(one.shape) for one in feed]}"
        if isinstance(wanted, str):  # Only the function's own checks must fail in the model too.
            if re.fullmatch("(ValueError|AssertionError): ", wanted) and not isinstance(got, str):
                return Outcome(f"wrong in {runner}", f"{where}: a result, where the function raises")
        elif isinstance(got, str):
            raised = Outcome(f"raises in {runner}", f"{where}: {got[-400:]}")
        elif difference := _difference(wanted, got):
            return Outcome(f"wrong in {runner}", f"{where}: {difference}")
    return raised


def _passes_an_empty_tensor(model: Callable[..., Any], feed: Arrays) -> bool:
    """Whether a branch or loop gives one. Paddle then keeps an older value, with its own exports too."""
    seen, call = [], Body.__call__

    def watched(body: Body, arguments: Any) -> Any:
        results = call(body, arguments)
        seen.extend(one.size for one in results if isinstance(one, paddle_compat.Tensor))
        return results

    with mock.patch.object(Body, "__call__", watched):
        _answers(model, [feed])
    return 0 in seen


def _makes_an_empty_tensor(net: Callable[..., Any], feed: Arrays) -> bool:
    sizes = [one.size for one in feed]
    mode.current.watch = lambda name, values, result: sizes.extend(map(torch.numel, nested.find(torch.Tensor, result)))
    try:
        _answers(net, [feed])
    finally:
        mode.current.watch = None
    return 0 in sizes


def judge(text: str, feeds: Sequence[Arrays], real: RealPaddle | None) -> Outcome:
    """Save the Layer in `text`, and compare each way of running the files with the Layer itself."""
    paddle, net = paddle_compat, _layer(text)
    expected = _answers(net, feeds)
    if sum(not isinstance(answer, str) for answer in expected) < 2:
        return Outcome("never runs")
    with tempfile.TemporaryDirectory() as name:
        folder, specs = Path(name), [paddle.static.InputSpec(shape, name=key) for key, shape in grammar.SHAPES.items()]
        try:
            with warnings.catch_warnings(record=True) as warned:
                warnings.filterwarnings("always", "The saved model will fail")
                paddle.jit.save(net, folder / "net", specs)
        except NotImplementedError as error:
            return Outcome("refused", re.sub(r"<drawn -?\d+>:\d+|\d+", "N", str(error)))
        except Exception as error:
            return Outcome("fails to save", f"{type(error).__name__}: {error}")
        if any("will fail" in str(one.message) for one in warned):
            return Outcome("refused", "for some sizes, with a warning")
        program = next(path for path in folder.iterdir() if path.suffix in (".json", ".pdmodel"))
        try:
            predictor = paddle.inference.create_predictor(
                paddle.inference.Config(str(program), f"{folder}/net.pdiparams")
            )
            runners = {
                "jit.load": paddle.jit.load(folder / "net"),
                "the predictor": lambda *feed: predictor.run(list(feed)),
            }
        except Exception as error:
            return Outcome("fails to load", f"{type(error).__name__}: {error}")
        for runner, run in runners.items():
            if outcome := _compared(runner, feeds, expected, _answers(run, feeds)):
                return outcome
        if real is None:
            return Outcome("equal")
        kept = [pair for pair in zip(feeds, expected) if not _passes_an_empty_tensor(runners["jit.load"], pair[0])]
        feeds, expected = [feed for feed, _ in kept], [answer for _, answer in kept]
        answers = [  # Many of Paddle's kernels refuse an empty tensor.
            wanted if isinstance(answer, str) and _makes_an_empty_tensor(net, feed) else answer
            for feed, wanted, answer in zip(feeds, expected, real.run(folder, feeds))
        ]
        return _compared("real Paddle", feeds, expected, answers) or Outcome("equal")


def _examined(seed: str, real: RealPaddle | None, shrinks: bool) -> tuple[Outcome, str]:
    """The outcome of the function with this seed, and its source. A faulty one is made as short as it can be."""
    random = Random(seed)
    statements, feeds = grammar.draw(random), feeds_from(random)
    text = grammar.source(statements, Random(seed))
    outcome = judge(text, feeds, real)
    candidates = grammar.smaller(statements) if shrinks and outcome.kind not in _FINE else []
    while candidates:
        shorter = grammar.source(statements := candidates.pop(0), Random(seed))
        with contextlib.suppress(SyntaxError):  # A `break` has lost its loop.
            if (again := judge(shorter, feeds, real)).kind == outcome.kind:
                outcome, text, candidates = again, shorter, grammar.smaller(statements)
    return outcome, text


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--functions", type=int, default=200, help="how many functions to draw")
    parser.add_argument("--first", type=int, default=0, help="the number of the first")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--paddle-python", type=interpreter, help="also run each model in this Python's Paddle")
    parser.add_argument("--format", choices=["json", "pdmodel"], default="json")
    parser.add_argument("--no-shrinking", action="store_true", help="show faulty functions as they were drawn")
    parser.add_argument("--refusals", action="store_true", help="also show the functions that are refused")
    options = parser.parse_args(arguments)
    warnings.simplefilter("ignore")
    real = options.paddle_python and RealPaddle(options.paddle_python)
    counts: collections.Counter[str] = collections.Counter()
    for number in range(options.first, options.first + options.functions):
        with pir_utils.DygraphPirGuard() if options.format == "json" else pir_utils.DygraphOldIrGuard():
            outcome, text = _examined(f"{options.seed} {number}", real, not options.no_shrinking)
        counts[outcome.kind] += 1
        if outcome.kind not in _FINE or (options.refusals and outcome.kind == "refused"):
            print(f"# Function {number} {outcome.kind}: {outcome.detail}\n{text}", flush=True)
        if counts.total() % 250 == 0:
            print(f"{dict(counts)} after {time.process_time():.0f} s", file=sys.stderr, flush=True)
    if real:
        real.close()
        print(f"Real Paddle was given {real.runs} inputs.")
    judged = counts.total() - counts.pop("never runs", 0)
    print(f"{judged} functions: {', '.join(f'{count} {kind}' for kind, count in counts.most_common())}")
    return int(not counts["equal"] or not counts.keys() <= set(_FINE) or counts["refused"] > judged / 10)


if __name__ == "__main__":
    torch.set_num_threads(1)
    sys.exit(main())
