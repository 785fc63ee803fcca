"""Layers, losses, detection, sequence and sparse ops and optimizers against real Paddle: time and added memory.

The calls are the lines of `cases/layers/*.txt` and, in static programs of Paddle 1.8, of `cases/fluid/*.txt`. Each runs
with `n` as 1, a realistic size, and as 10, forward and backward. `layer_costs.py` makes their inputs. Needs Linux.
"""

from __future__ import annotations

import json
import math
import statistics
import sys
from collections.abc import Sequence
from pathlib import Path

import harness
from harness import TIME_LIMIT, calls

LIMITS = {"forward": TIME_LIMIT, "backward": TIME_LIMIT, "memory": 2.0}
# Smaller figures count as these. They are what any call costs, whatever its size.
FLOORS = {"forward": 5e-4, "backward": 5e-4, "memory": 8.0}

Case = tuple[int, str]


def commands(paddle_python: str, release: str, cases: list[Case]) -> dict[str, Sequence[str]]:
    script = str(Path(__file__).with_name("layer_costs.py"))
    return harness.on_both(paddle_python, script, json.dumps(cases), release=release)


def ratios(best: dict[str, dict[str, float]]) -> dict[tuple[str, Case], float]:
    """Our figure over Paddle's, which is infinite where either side failed."""
    found = {}
    for key in best["ours"].keys() & best["paddle"].keys():
        what, n, call = key.split(" ", 2)
        ours, theirs = (max(side[key], FLOORS[what]) for side in best.values())
        found[what, (int(n), call)] = ours / theirs if theirs < math.inf else math.inf
    return found


def over(found: dict[tuple[str, Case], float]) -> list[tuple[str, Case]]:
    return sorted((key for key in found if found[key] > LIMITS[key[0]]), key=found.__getitem__, reverse=True)


def compared(paddle_python: str, release: str, cases: list[Case], rounds: int) -> dict[tuple[str, Case], float]:
    """Only a case that is over a limit gets more rounds."""
    best: dict[str, dict[str, float]] = {"ours": {}, "paddle": {}}
    for _ in range(rounds):
        for side, figures in harness.best_of(bool(cases), commands(paddle_python, release, cases)).items():
            best[side].update({key: min(one, best[side].get(key, one)) for key, one in figures.items()})
        cases = sorted({case for _, case in over(ratios(best))})
    found = ratios(best)
    for what, (n, call) in over(found):
        figure = best["ours"][f"{what} {n} {call}"]
        amount = f"{figure:.0f} MB" if what == "memory" else f"{figure * 1e3:.1f} ms"
        print(f"{found[what, (n, call)]:5.2f}x {what:8} ({amount}, n={n})  {call}")
    return found


def main() -> int:
    parser = harness.parser_with_fluid(__doc__)
    options, found = parser.parse_args(), {}
    for python, release, folder in ((options.paddle_python, "3.3", "layers"), (options.fluid_python, "1.8", "fluid")):
        if python:
            cases = [(n, call) for call in calls(options.k, folder) for n in (1, 10)]
            found.update(compared(python, release, cases, options.rounds))
    if not found:
        parser.error(f"no call matches {options.k!r}")
    mean = statistics.geometric_mean(ratio for (what, _), ratio in found.items() if what != "memory")
    slow, hungry = ({call for what, (_, call) in over(found) if (what == "memory") == kind} for kind in (False, True))
    print(f"{len({call for _, (_, call) in found})} calls: {mean:.2f}x Paddle's time (geometric mean), ", end="")
    print(f"{len(slow)} over {TIME_LIMIT}x, {len(hungry)} over {LIMITS['memory']:.0f}x its added memory")
    return bool(slow or hungry)


if __name__ == "__main__":
    sys.exit(main())
