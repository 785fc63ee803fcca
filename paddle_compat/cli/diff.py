"""Run a script on real Paddle and here, with the same random numbers, and report the first line where they differ."""

from __future__ import annotations

import argparse
import functools
import os
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from .._releases import choice, program

if TYPE_CHECKING:
    from ..migrate.diff.comparison import Comparison

EXAMPLE = "paddle-compat diff --paddle-python paddle-venv/bin/python --html diff.html train.py --epochs 1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s (--paddle-python PYTHON [--record FILE] | --against FILE) [options] SCRIPT [args ...]"
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--paddle-python", metavar="PYTHON", help="a Python that has real Paddle")
    source.add_argument("--against", metavar="FILE", help="compare with a recording, with no Paddle at hand")
    parser.add_argument("--record", metavar="FILE", help="only run on Paddle, and keep the recording in this new file")
    parser.add_argument("--html", metavar="FILE", help="also write a page that plots the error by layer and step")
    parser.add_argument("--steps", type=int, metavar="N", help="stop after this many optimizer or Executor steps")
    parser.add_argument(
        "--watch", action="append", default=[], metavar="PACKAGE", help="also compare the ops of an installed package"
    )
    parser.add_argument(
        "--tolerance",
        type=float,
        default=1e-4,
        metavar="T",
        help="allowed error, as a share of a tensor's largest value; gradients get 100 times that (default: 0.0001)",
    )
    parser.add_argument("argv", nargs=argparse.REMAINDER, metavar="SCRIPT [args ...]", help="what to run")


def _check(options: argparse.Namespace, argv: list[str]) -> None:
    if not argv or not os.path.isfile(argv[0]):
        options.fail(f"cannot open {argv[0]!r}: no such file" if argv else "give a script")
    if options.against and (options.record or options.steps is not None or options.watch):
        options.fail("--record, --steps and --watch go with --paddle-python: a recording keeps its own")
    if options.record and options.html:
        options.fail("--record compares nothing, so --html has nothing to show")
    if options.record and os.path.lexists(options.record):
        options.fail(f"{options.record!r} exists: name a new file")
    if options.html and not options.html.lower().endswith((".html", ".htm")):
        options.fail(f"--html takes the name of the page to write, ending in .html, but got {options.html!r}")
    for path in filter(None, (options.html, options.record)):
        if not Path(path).parent.is_dir():
            options.fail(f"cannot write {path!r}: no such folder")
    if not 0 < options.tolerance < float("inf") or (options.steps is not None and options.steps < 1):
        options.fail("--tolerance and --steps must be above 0")


def _summary(comparison: Comparison) -> str:
    version = comparison.about["version"]
    other = "a recording of paddle_compat itself" if comparison.about["is_ours"] else f"Paddle {version}"
    if comparison.unrepeatable:
        lines = [f"the script does not repeat itself: two runs on {other} differ", str(comparison.unrepeatable)]
        lines.append(
            "It takes something from the clock, the system, threads or a set's order. Pin that, and try again."
        )
    elif comparison.divergence:
        lines = [f"differs from {other}", str(comparison.divergence)]
        if not version.startswith(choice.in_force().release):
            lines.append(f"For that release's own behaviour, add --paddle-version {version[:3]}")
    else:
        lines = [f"agrees with {other}: {comparison.compared} tensors, up to step {comparison.steps}"]
        lines += [f"closest to the limit: {comparison.closest[1]}"] if comparison.closest else []
        if comparison.spikes:
            lines.append(f"{comparison.spikes} gradients passed the limit for a single step, as a flipped ReLU causes.")
    if comparison.roundings:
        lines.append(f"{comparison.roundings} values passed the limit by rounding: Paddle's own move about as far.")
    if comparison.takes_first_weights:
        lines.append("That Paddle draws other random numbers, so the layers' first weights were copied from it.")
    if comparison.drifts_from is not None:
        lines.append(f"From step {comparison.drifts_from} the recording has no whole gradients, so rounding builds up.")
    if comparison.unreadable:
        lines.append(f"{comparison.unreadable} sparse or empty tensors were not compared.")
    return "\n".join(lines)


def _run(options: argparse.Namespace, argv: list[str], folder: str) -> int:
    from ..migrate.diff import page, runs

    path = options.against or os.path.join(folder, "recording")
    html = options.html and Path(options.html).absolute()  # The script may change the working folder.
    controls = None
    if options.paddle_python:
        python = os.path.abspath(shutil.which(options.paddle_python) or options.paddle_python)
        record = functools.partial(runs.record, python, argv, packages=options.watch)
        record(path, steps=options.steps)
        controls = runs.Controls(path, record, options.tolerance)
    with open(path, "rb") as file:
        reader = runs.Reader(file)
        if not reader.about:
            options.fail(f"{argv[0]!r} never imports paddle")
        if options.paddle_python and reader.about["is_ours"]:
            options.fail(f"{options.paddle_python!r} has paddle_compat switched on in place of real Paddle")
        comparison = None if options.record else runs.compare(reader, argv, options.tolerance, bool(html), controls)
    if comparison is None:
        os.replace(path, options.record)
        print(f"wrote {options.record}: {reader.size / 1e6:.1f} MB from Paddle {reader.about['version']}")
        return 0
    if not (comparison.compared or comparison.divergence):
        options.fail("the script gave no tensor to compare: if a package does its work, name that with --watch")
    print(summary := _summary(comparison))
    if html:
        html.write_text(page.page(argv[0], summary, comparison.history), encoding="utf-8")
    return 2 if comparison.unrepeatable else 1 if comparison.divergence else 0


def execute(options: argparse.Namespace) -> int:
    import tempfile

    from ..migrate.diff import runs

    argv = options.argv[1:] if options.argv[:1] == ["--"] else options.argv
    _check(options, argv)
    choice.expect(program.started_as(argv[0], argv[1:]))
    try:
        with tempfile.TemporaryDirectory(dir=options.record and Path(options.record).absolute().parent) as folder:
            return _run(options, argv, folder)
    except runs.FailedOnPaddle as error:
        print(error.log.rstrip(), file=sys.stderr)
        return options.fail(str(error))
    except (runs.BadRecording, OSError) as error:
        return options.fail(str(error))
