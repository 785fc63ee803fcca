"""`python -m devtools.programs RELEASE PYTHON`: train each case's program in four ways, and compare with real Paddle.

We build it ("built"), run real Paddle's bytes ("theirs"), run our own bytes ("ours"), and have real Paddle run ours
("written"). `--spelling` also compares the op types and the result's name.
"""

from __future__ import annotations

import argparse
import importlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import paddle_compat

from .. import oracle
from . import worker

PLAIN_MODEL, PLAIN_OPTIMIZER = "h", "O.SGD(0.1)"


def cases(release: str) -> list[tuple[str, str]]:
    """A line is a model, an optimizer if it starts with `O.`, or both with ` ; ` between."""
    text = Path(__file__).with_name("fluid.txt" if release == "1.8" else "paddle_2.txt").read_text("utf-8")
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    parts = (f"{PLAIN_MODEL} ; {line}" if line.startswith("O.") else f"{line} ; {PLAIN_OPTIMIZER}" for line in lines)
    return [(model, optimizer) for model, optimizer, *_ in (line.split(" ; ") for line in parts)]


def differences(found: Any, expected: dict[str, Any]) -> Iterator[str]:
    """What is wrong with the losses and the last state."""
    if isinstance(found, str):
        yield found
        return
    for name in (name for name in expected if name in found):
        if not np.allclose(found[name], expected[name], rtol=1e-3, atol=1e-5):
            yield f"{name} is {np.round(found[name][:4], 5)}, not {np.round(expected[name][:4], 5)}"


def main() -> int:
    """Print each difference, and how many cases have none."""
    parser = argparse.ArgumentParser(prog="python -m devtools.programs", description=__doc__)
    parser.add_argument("release", choices=["1.8", "2.6"])
    parser.add_argument("python", type=oracle.interpreter)
    parser.add_argument("-k", default="", metavar="REGEX")
    parser.add_argument("--spelling", action="store_true")
    parser.add_argument("--record", action="store_true", help="keep the cases that match, for the tests")
    options = parser.parse_args()
    paddle_compat.install(options.release)
    paddle = importlib.import_module("paddle")
    from . import recorded  # Only now is the release chosen.

    chosen = [case for case in cases(options.release) if re.search(options.k, " ; ".join(case))]
    real = oracle.ask(options.python, worker, [("build", *case, {}) for case in chosen])
    judged = [(case, theirs) for case, theirs in zip(chosen, real) if not isinstance(theirs, str)]
    print(*(f"real Paddle fails {case}: {why}\n" for case, why in zip(chosen, real) if isinstance(why, str)), end="")
    built = [worker.attempt(paddle, "build", *case, theirs["state"]) for case, theirs in judged]
    written = iter(oracle.ask(options.python, worker, [("resume", one) for one in built if not isinstance(one, str)]))
    matches = {}
    for (case, theirs), ours in zip(judged, built):
        runs, notes = {"theirs": worker.attempt(paddle, "resume", theirs)}, []
        if isinstance(ours, str):
            runs["built"] = ours
        else:
            runs.update(built=ours["trained"], ours=worker.attempt(paddle, "resume", ours), written=next(written))
            if reasons := re.findall(rb"reason\x10\x02\*.([ -~]+)", ours["main"] + ours["startup"]):
                runs["written"] = f"no op for it: {reasons[0].decode()}"
            spelt = (key for key in ("types", "name") if options.spelling and ours[key] != theirs[key])
            notes = [f"{key}: {ours[key]}, not {theirs[key]}" for key in spelt]
        notes += [
            f"{way}: {why}" for way, run in runs.items() if (why := next(differences(run, theirs["trained"]), ""))
        ]
        if notes:
            print(" ; ".join(case), *notes, sep="\n    ")
        else:
            matches[case] = theirs | {"accepted": recorded.outline(ours["main"])}
    if options.record:
        recorded.write(matches)
    print(f"{len(matches)}/{len(judged)} match")
    return len(matches) < len(judged)


if __name__ == "__main__":
    sys.exit(main())
