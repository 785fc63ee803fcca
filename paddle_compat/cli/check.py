"""Tell which Paddle names in scripts, notebooks and saved models work here, without running them."""

from __future__ import annotations

import argparse
import io
import json
import sys

from .._releases import choice, program

EXAMPLE = "paddle-compat check src/ train.ipynb export/inference.pdmodel"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("-v", "--verbose", action="store_true", help="also list known differences, and every use")
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a script with what it imports, a notebook, a saved model or a folder"
    )


def execute(options: argparse.Namespace) -> int:
    try:
        release = choice.given() or choice.infer(program.of_paths(options.paths))
    except ValueError as error:
        options.fail(str(error))
    choice.assume(release)  # Before the API loads, so that the code's own tests of the version go as they will.
    from ..migrate.check import check

    try:
        report = check(options.paths, release)
    except FileNotFoundError as error:
        options.fail(str(error))
    if not report.files and not report.errors:
        options.fail(f"no script, notebook or saved model in {', '.join(map(repr, options.paths))}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # For a file name that the terminal cannot show.
    print(json.dumps(report.as_json(), indent=1) if options.json else "\n".join(report.lines(options.verbose)))
    if not report.files:
        options.fail(program.printable(f"nothing was checked: {report.errors[0][0]}: {report.errors[0][1]}"))
    return 1 if report.obstacles() else 0
