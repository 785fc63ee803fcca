"""Runs random eager programs here and on real Paddle, and prints the smallest form of each that differs."""

from __future__ import annotations

import argparse
import collections
import functools
import sys

import paddle_compat

from .. import oracle
from . import compare, generate, known, observe, recorded


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m devtools.fuzz_eager", description=__doc__)
    parser.add_argument("--paddle-python", type=oracle.interpreter, required=True)
    parser.add_argument("--paddle-version", help="the release that it has, if not the latest")
    parser.add_argument("--programs", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first program")
    parser.add_argument("--shrink", type=int, default=sys.maxsize, help="shrink and show at most this many")
    parser.add_argument("--record", action="store_true", help="keep Paddle's answers for the tests")
    options = parser.parse_args()

    paddle_compat.install(options.paddle_version)
    paddle = functools.partial(oracle.ask, options.paddle_python, observe)
    ours = functools.partial(observe.answer_all, paddle_compat)
    programs = [generate.program(seed) for seed in range(options.first, options.first + options.programs)]
    findings = compare.find(programs, paddle, ours)
    # An error's message explains it at any size. What came before the error must still agree.
    refused = [finding for finding in findings if known.is_known_refusal(finding)]
    others = [finding for finding in findings if not known.is_known_refusal(finding)]
    others += compare.find([finding.before_error for finding in refused], paddle, ours)
    smallest = refused + compare.shrink(others[: options.shrink], paddle, ours, known.explain)
    unexplained = [finding for finding in smallest if known.explain(finding) is None]
    for finding in sorted(unexplained, key=lambda finding: len(finding.program)):
        print(finding, end="\n\n")
    for reason, count in collections.Counter(filter(None, map(known.explain, smallest))).most_common():
        print(f"{count:5}  {reason}")
    unknown = len(unexplained) + len(others[options.shrink :])
    print(f"{len(findings)} of {len(programs)} programs differ, and {unknown} of those for no known reason.")
    if options.record and not unknown:
        meant = {finding.program for finding in findings}
        recorded.write({one: answer for one, answer in zip(programs, paddle(programs)) if answer and one not in meant})
    return int(unknown > 0)


if __name__ == "__main__":
    sys.exit(main())
