"""Run a script, and rewrite the models that it uses as plain PyTorch, with their weights and with tests."""

from __future__ import annotations

import argparse
import importlib.util
import os
import sys
from pathlib import Path
from types import CodeType
from typing import Any

from . import run

EXAMPLE = "paddle-compat port --out ported train.py --epochs 1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s --out DIR [--package NAME] [--pdopt FILE] [--force] [--paddle-version V] SCRIPT [args ...]"
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder to write")
    parser.add_argument(
        "--package", action="append", default=[], metavar="NAME", help="port this installed package's modules too"
    )
    parser.add_argument("--pdopt", metavar="FILE", help="convert this state in place of that of the script's optimizer")
    parser.add_argument("-f", "--force", action="store_true", help="write into DIR although it holds files")
    parser.add_argument("argv", nargs=argparse.REMAINDER, metavar="SCRIPT [args ...]", help="what to run")


def _watch(argv: list[str], packages: list[str]) -> Any:
    """Run the script, which may exit or be interrupted, and give what was noted of its models."""
    watched = []

    def compiler(source: bytes, path: str) -> CodeType:
        importlib.import_module("paddle")  # Only now is the script known, by which the release is chosen.
        from ..migrate.port import porting

        watched.append(porting.start_watching(packages))
        return watched[0].notes.compile("__main__", path, source)

    try:
        run.run_file(argv, compiler)
    except (KeyboardInterrupt, SystemExit) as stop:
        if getattr(stop, "code", None) or not watched:
            raise
    return watched[0]


def execute(options: argparse.Namespace) -> int:
    argv, folder = options.argv[1:] if options.argv[:1] == ["--"] else options.argv, options.out.absolute()
    if not argv or argv[0].endswith(".pyc"):
        options.fail("give the source of a script")
    for path in filter(None, (argv[0], options.pdopt)):
        if not os.path.isfile(path):
            options.fail(f"cannot open {path!r}: no such file")
    if folder.exists() and not folder.is_dir():
        options.fail(f"{str(options.out)!r} is a file: name a folder")
    if folder.exists() and any(folder.iterdir()) and not options.force:
        options.fail(f"{str(options.out)!r} is not empty: pass --force to write into it")
    if importlib.util.find_spec("pytest") is None:
        options.fail("the port is tested before it is reported, which needs pytest: pip install pytest")
    for package in options.package:
        if not package.isidentifier() or importlib.util.find_spec(package) is None:
            options.fail(f"--package: no package named {package!r} is installed")
    pdopt = options.pdopt and os.path.abspath(options.pdopt)
    script, models = argv[0], _watch(argv, options.package)
    from ..migrate.port import porting

    try:
        result = porting.port(models, script, pdopt)
        porting.write(result, folder)
    except (porting.NothingToPort, OSError) as error:
        print(f"paddle-compat port: {error}", file=sys.stderr)
        return 1
    tests = porting.run_tests(folder)
    for mark in sorted(result.marks, key=lambda mark: mark.ran):
        print(f"{options.out / mark.path}:{mark.line}: {mark.reason}" + " (this line ran)" * mark.ran)
    print(*result.faults, sep="\n", end="\n" * bool(result.faults))
    if tests.returncode:
        print(tests.stdout + tests.stderr)
    modules = sum(name.endswith(".py") for name in result.files)
    print(f"wrote {options.out}: {', '.join(result.models)}, in {modules} modules")
    print(f"it needs: {', '.join(['torch', *result.packages])}")
    print(f"marked lines: {len(result.marks)}, of which {sum(mark.ran for mark in result.marks)} ran")
    print(f"tests: {(tests.stdout.strip().splitlines() or ['did not start'])[-1]}")
    return int(bool(tests.returncode or result.marks or result.faults))
