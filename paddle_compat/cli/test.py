"""Run Paddle-style unittest files, each in its own process."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys

EXAMPLE = "paddle-compat test test_inplace.py test_diff_op.py"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-k", action="append", default=[], metavar="PATTERN", help="only the tests whose name matches; may be repeated"
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="name each test as it runs")
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file of unittest cases")


def execute(options: argparse.Namespace) -> int:
    for file in options.files:
        if not os.path.isfile(file):
            options.fail(f"cannot open {file!r}: no such file")
    flags = [*(word for pattern in options.k for word in ("-k", pattern)), *(["-v"] if options.verbose else [])]
    several = len(options.files) > 1
    failed = []
    for file in options.files:
        if several:
            print(f"==> {file}", file=sys.stderr, flush=True)
        if subprocess.run([sys.executable, "-m", "paddle_compat.cli.test_process", file, *flags]).returncode:
            failed.append(file)
    if several:
        summary = f"{len(options.files) - len(failed)} of {len(options.files)} files passed"
        print(summary, *(f"failed: {file}" for file in failed), sep="\n", file=sys.stderr)
    return 1 if failed else 0
