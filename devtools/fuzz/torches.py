"""Run the fuzzer's calls on other releases of torch, and compare with this one. Needs no real Paddle."""

from __future__ import annotations

import argparse
import functools
import os
import pickle
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import paddle_compat as paddle

from .. import oracle
from ..forks import map_forked
from ..public import PACKAGE, ROOT, public_names
from . import registry
from .cases import first_cases
from .compare import differences
from .observe import Call, Outcome, observe
from .targets import find_targets


def _outcomes(calls: list[Call]) -> list[Outcome | None]:
    return map_forked(functools.partial(observe, paddle), calls, batch=len(calls))


def _ask(python: str, calls: list[Call]) -> list[Outcome | None]:
    with tempfile.TemporaryDirectory() as folder:
        exchange = Path(folder) / "exchange.pickle"
        exchange.write_bytes(pickle.dumps(calls))
        command = [python, "-m", __spec__.name, "--answer", str(exchange)]
        subprocess.run(command, env={**os.environ, **oracle.ONE_THREAD, "PYTHONPATH": str(ROOT)}, check=True)
        return pickle.loads(exchange.read_bytes())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m devtools.fuzz.torches", description=__doc__)
    parser.add_argument("pythons", nargs="*", type=oracle.interpreter, help="each has another torch")
    parser.add_argument("-k", type=re.compile, default="", metavar="REGEX", help="only ops whose name matches")
    parser.add_argument("--calls", type=int, default=4, metavar="N", help="calls per op (default: 4)")
    parser.add_argument("--answer", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.answer:
        options.answer.write_bytes(pickle.dumps(_outcomes(pickle.loads(options.answer.read_bytes()))))
        return 0
    targets, _ = find_targets(PACKAGE, public_names(), registry.read(Path(__file__).parent / "recipes"))
    chosen = [target for target in targets if options.k.search(target.name)]
    cases = [case for target in chosen for _, case in first_cases(target, options.calls)]
    calls = [case.call for case in cases]
    ours, differs = _outcomes(calls), False
    for python in options.pythons:
        shown, total, matches = set(), 0, 0
        for case, expected, found in zip(cases, ours, _ask(python, calls)):
            if expected is None or expected.skipped:
                continue
            dtypes = {tensor.dtype for tensor in case.tensors}
            first = next(differences(expected, found, dtypes, case.target.recipe.tol), None)
            total, matches = total + 1, matches + (first is None)
            if first is not None and (case.target.name, first[0]) not in shown:
                shown.add((case.target.name, first[0]))
                print(f"{case.target.name} {first[0]}: {first[2]}, not {first[1]}\n    {case.call.text[:600]}")
        print(f"{python}: {matches}/{total} match", flush=True)
        differs |= matches != total or not total
    return differs


if __name__ == "__main__":
    sys.exit(main())
