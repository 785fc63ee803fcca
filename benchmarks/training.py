"""Whole training and inference steps: time and peak memory against real Paddle and against eager torch."""

from __future__ import annotations

import json
import math
import re
import resource
import sys
import time

import harness
from workloads import WORKLOADS, framework, mlp


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(written_in: str, name: str) -> dict[str, float]:
    """The quickest step of about two seconds' worth, and the process's peak memory."""
    step, best, spent, count = WORKLOADS[name](framework(written_in)), math.inf, 0.0, 0
    while count < 4 or spent < 2:
        start = time.process_time()
        step()
        took = time.process_time() - start
        best, spent, count = min(best, took), spent + took, count + 1
    return {"seconds": best, "megabytes": peak_megabytes()}


def long_run() -> dict[str, float]:
    """How much the peak grows from step 1,000 to step 30,000."""
    step, peaks = mlp(framework("paddle")), []
    for count in (1000, 29_000):
        for _ in range(count):
            step()
        peaks.append(peak_megabytes())
    return {"growth": peaks[1] - peaks[0]}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("-k", default="", metavar="REGEX", help="only the workloads whose name matches")
    options = parser.parse_args()
    print("| Workload | Speed-up over Paddle | Time against torch | Peak memory against torch |\n|---|---|---|---|")
    speedups = []
    for name in filter(re.compile(options.k).search, WORKLOADS):
        commands = harness.on_both(options.paddle_python, __file__, "measure", "paddle", name)
        best = harness.best_of(
            options.rounds, {**commands, "torch": [sys.executable, __file__, "measure", "torch", name]}
        )
        speedups.append(best["paddle"]["seconds"] / best["ours"]["seconds"])
        against = [best["ours"][figure] / best["torch"][figure] for figure in ("seconds", "megabytes")]
        print(f"| {name} | {speedups[-1]:.2f}x | {against[0]:.2f}x | {against[1]:.2f}x |", flush=True)
    print(f"| geometric mean | {math.prod(speedups) ** (1 / len(speedups)):.2f}x | | |")
    if not options.k:
        growth = harness.measure(harness.on_both("", __file__, "long_run")["ours"])["growth"]
        print(f"\nPeak memory grows by {growth:.1f} MB over 30,000 training steps.")


if __name__ == "__main__":
    if worker := {"measure": measure, "long_run": long_run}.get("".join(sys.argv[1:2])):
        print(json.dumps(worker(*sys.argv[2:])))
    else:
        main()
