"""`python -m devtools.follow`: does a script give real Paddle's losses here, from the same first weights?"""

from __future__ import annotations

import argparse
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .. import oracle

# Adam turns rounding in a gradient near zero into a whole step, so the weights' movement is judged loosely.
TOLERANCES = {"fetch": 1e-3, "loss": 1e-3, "movement": 5e-2}
JUDGED_EVENTS = 8  # Later, two float32 runs have drifted apart.
NUDGE = 1e-6  # The relative change of the first weights that stands for rounding.


def _run(command: list[str], side: str, options: argparse.Namespace, path: str, weights: Path | None) -> Any:
    """The side's recording, or the end of its log if it failed."""
    output, log = options.keep / f"{side}.pickle", options.keep / f"{side}.log"
    output.unlink(missing_ok=True)
    settings = {"output": output, "weights": weights, "steps": options.steps, "dropout": options.dropout}
    nudge = NUDGE * (side == "nudged")
    environment = {
        **os.environ,
        **oracle.ONE_THREAD,
        "FOLLOW_SETTINGS": json.dumps({**settings, "prelude": options.prelude, "nudge": nudge}, default=str),
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent / "site"), path]),
        "PATH": os.pathsep.join([os.path.dirname(command[0]), os.environ["PATH"]]),
        "PYTHONHASHSEED": "0",
        "CPU_NUM": "1",
    }
    with log.open("wb") as file:
        status = subprocess.call([*command, *options.argv], cwd=options.cwd, env=environment, stdout=file, stderr=file)
    if status or not output.exists():
        output.unlink(missing_ok=True)
        return "\n".join([*log.read_text(errors="replace").strip().splitlines()[-6:], f"status {status}"])
    return pickle.loads(output.read_bytes())


def _error(ours: list[float], theirs: list[float]) -> float:
    mine, real = np.nan_to_num([ours, theirs], nan=1e30, posinf=1e30, neginf=-1e30)
    return float(np.linalg.norm(mine - real) / max(np.linalg.norm(real), 1e-6))


def difference(ours: dict[str, Any], theirs: dict[str, Any]) -> str | None:
    """The first thing in which two recordings differ."""
    if not theirs["events"]:
        return "the script fetched nothing and took no gradient"
    weights = [{(name, first[1]) for name, first in side["first"].items()} for side in (ours, theirs)]
    if weights[0] != weights[1]:
        here, there = sorted(weights[0] - weights[1]), sorted(weights[1] - weights[0])
        return f"weights only here: {here[:3]}, only there: {there[:3]}"
    for at, ((kind, mine), (real_kind, real)) in enumerate(zip(ours["events"], theirs["events"][:JUDGED_EVENTS])):
        # Against another release than the script's own, one number may have an axis on one side only.
        lone = () if ours["version"] == theirs["version"] else (1,)
        shapes = [[shape or lone for shape, _ in values] for values in (mine, real)]
        if (kind, shapes[0]) != (real_kind, shapes[1]):
            return f"event {at} is a {kind} of {shapes[0]} here, and a {real_kind} of {shapes[1]} there"
        for index, ((_, own), (_, wanted)) in enumerate(zip(mine, real)):
            if (error := _error(own, wanted)) > TOLERANCES[kind]:
                return f"event {at}, {kind} {index}, is off by {error:.1e}: {own[:3]} here, {wanted[:3]} there"
    if len(ours["events"]) != len(theirs["events"]):
        return f"{len(ours['events'])} events here, {len(theirs['events'])} there"
    return None


def main(argv: Sequence[str] | None = None) -> int:
    """Print the verdict. The status is 1 if the runs differ, and 2 if the script fails on real Paddle."""
    parser = argparse.ArgumentParser(prog="python -m devtools.follow", description=__doc__)
    parser.add_argument("--paddle-python", required=True, type=oracle.interpreter, help="a Python with real Paddle")
    parser.add_argument("--keep", required=True, type=Path, help="a folder for the logs; Paddle's run is reused")
    parser.add_argument("--cwd", default=".", help="where the script starts")
    parser.add_argument("--steps", type=int, default=0, help="stop after this many fetches or backward passes")
    parser.add_argument("--dropout", action="store_true", help="leave dropout on; Paddle 1 draws other numbers")
    parser.add_argument("--prelude", type=os.path.abspath, help="a file to run after `import paddle`, to supply data")
    parser.add_argument("--paths", nargs=2, default=["", ""], metavar=("THERE", "HERE"), help="each side's PYTHONPATH")
    parser.add_argument("argv", nargs=argparse.REMAINDER, metavar="-- SCRIPT [args ...]")
    options = parser.parse_args(argv)
    options.argv, options.keep = options.argv[options.argv[:1] == ["--"] :], options.keep.resolve()
    options.keep.mkdir(parents=True, exist_ok=True)

    if (kept := options.keep / "paddle.pickle").exists():
        theirs = pickle.loads(kept.read_bytes())
    elif isinstance(theirs := _run([options.paddle_python], "paddle", options, options.paths[0], None), str):
        print(f"fails on real Paddle\n{theirs}")
        return 2
    runner = [sys.executable, "-m", "paddle_compat", "run", "--rng", "paddle"]
    if isinstance(ours := _run(runner, "here", options, options.paths[1], kept), str):
        print(f"fails here\n{ours}")
        return 1
    found = difference(ours, theirs)
    print(f"as {ours['version']}, against {theirs['version']}:", found or f"follows ({len(ours['events'])} events)")
    print("CPU seconds, and those after the first step: {:.1f} ({:.2f}) here,".format(*ours["seconds"]), end=" ")
    print("{:.1f} ({:.2f}) there".format(*theirs["seconds"]))
    if found and theirs["events"]:
        # Adam, or a batch norm of two samples, can blow rounding up. Then Paddle does not follow itself either.
        again = _run([options.paddle_python], "nudged", options, options.paths[0], kept)
        own = "it fails" if isinstance(again, str) else difference(again, theirs) or "it follows"
        print(f"Paddle against itself, from weights changed by {NUDGE:.0e}: {own}")
    return int(found is not None)


if __name__ == "__main__":
    sys.exit(main())
