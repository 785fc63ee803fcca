"""`python -m devtools.fuzz`: run the same drawn calls here and on real Paddle, and report what differs."""

from __future__ import annotations

import argparse
import functools
import importlib
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import oracle
from ..forks import map_forked
from ..public import PACKAGE, Listing, public_names
from . import observe, registry
from .cases import Case, draw_case
from .compare import lacks_package
from .report import Report
from .targets import find_targets

RECIPES = Path(__file__).parent / "recipes"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m devtools.fuzz", description=__doc__)
    parser.add_argument("--paddle-python", required=True, type=oracle.interpreter, help="a Python with real Paddle")
    parser.add_argument("-k", type=re.compile, default="", metavar="REGEX", help="only ops whose name matches")
    parser.add_argument("--family", action="append", default=[], help="only this family of ops; may be repeated")
    parser.add_argument("--calls", type=int, default=60, metavar="N", help="calls per op (default: 60)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--examples", type=int, default=1, metavar="N", help="calls shown per group (default: 1)")
    parser.add_argument("--strict", action="store_true", help="also judge unusual argument forms that Paddle refuses")
    return parser


def main(
    argv: Sequence[str] | None = None, package: str = PACKAGE, listing: Listing | None = None, recipes: Path = RECIPES
) -> int:
    """Fuzz `package` and print the report. Returns the exit status."""
    options = _parser().parse_args(argv)
    book = registry.read(recipes)
    report = Report(book.known, options.strict)
    targets, report.warnings = find_targets(package, listing or public_names(), book)
    families = set(options.family)
    targets = [each for each in targets if not families or families & each.families]
    targets = [each for each in targets if any(map(options.k.search, each.names))]
    if not targets:
        report.errors["no op matches"] = "check -k and --family"
    for family, error in book.broken.items():
        if family in families.union(*(each.families for each in targets)) or not (families or options.k.pattern):
            report.errors[f"recipes/{family}.py"] = error
        else:
            report.warnings.append(f"recipes/{family}.py is left out: {error}")

    cases: dict[tuple[str, observe.Call], Case] = {}
    for target in targets:
        for number in range(options.calls):
            try:
                case = draw_case(target, options.seed, number)
                cases.setdefault((target.name, case.call), case)
            except Exception as error:
                report.errors.setdefault(f"drawing {target.name}", registry.explain(error))
    calls = [case.call for case in cases.values()]
    theirs = oracle.ask(options.paddle_python, observe, calls, is_stale=lacks_package)
    ours = map_forked(functools.partial(observe.observe, importlib.import_module(package)), calls, batch=len(calls))
    for judged in zip(cases.values(), theirs, ours):
        report.add(*judged)
    print(*report.lines(options.examples), sep="\n")
    return 0 if report.passed else 1


if __name__ == "__main__":
    os.environ.update(oracle.ONE_THREAD)
    sys.exit(main())
