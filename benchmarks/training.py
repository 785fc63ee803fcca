"""Whole training and inference steps: time and peak memory against real Paddle and against eager torch."""

from __future__ import annotations

import json
import math
import os
import re
import statistics
import sys
import time
from pathlib import Path

import harness
from workloads import PIPELINES, WORKLOADS, framework, mlp

MEASURED = WORKLOADS | PIPELINES


def serve(written_in: str, name: str) -> None:
    """For each thread count on stdin: the quickest of a few steps, and the process's peak memory."""
    spelling = framework(written_in)
    step = MEASURED[name](spelling)
    for threads in sys.stdin:
        spelling.set_threads(int(threads))
        best, count, end = math.inf, 0, time.perf_counter() + 0.2
        while count < 2 or time.perf_counter() < end:
            start = time.perf_counter()
            step()
            best, count = min(best, time.perf_counter() - start), count + 1
        print(json.dumps({"seconds": best, "megabytes": harness.peak_megabytes()}), flush=True)


def long_run() -> dict[str, float]:
    """How much the peak grows from step 1,000 to step 30,000."""
    step, peaks = mlp(framework("paddle")), []
    for count in (1000, 29_000):
        for _ in range(count):
            step()
        peaks.append(harness.peak_megabytes())
    return {"growth": peaks[1] - peaks[0]}


def plot(speedups: dict[str, dict[str, float]], path: Path) -> None:
    """A pair of bars for each workload: the speed-ups of this package and of eager torch over Paddle."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 5), layout="constrained")
    axes = figure.subplots()
    for side, label, shift, color in ("ours", "paddle_compat", -0.2, "#1f6fb2"), ("torch", "eager torch", 0.2, "#bbb"):
        rows = [row + shift for row in range(len(speedups))]
        bars = axes.barh(rows, [each[side] for each in speedups.values()], 0.4, label=label, color=color)
        axes.bar_label(bars, fmt="%.1f", padding=2, fontsize=8)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(yticks=range(len(speedups)), yticklabels=list(speedups), xlabel="speed-up over Paddle")
    axes.invert_yaxis()
    axes.legend(frameon=False)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("-k", default="", metavar="REGEX", help="only the workloads whose name matches")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="also draw the speed-ups")
    parser.set_defaults(rounds=10)
    options = parser.parse_args()
    print("| Workload | Speed-up over Paddle | Time against torch | Memory against torch | Memory against Paddle |")
    print("|---|---:|---:|---:|---:|")
    speedups = {}
    for name in filter(re.compile(options.k).search, MEASURED):
        commands = harness.on_both(options.paddle_python, __file__, "serve", "paddle", name)
        commands["torch"] = [sys.executable, __file__, "serve", "torch", name]
        best = harness.in_short_turns(commands, [*map(str, sorted({1, os.cpu_count() or 1}))] * options.rounds)
        speedups[name] = {side: best["paddle"]["seconds"] / best[side]["seconds"] for side in best}
        against = [("torch", "seconds"), ("torch", "megabytes"), ("paddle", "megabytes")]
        ratios = [speedups[name]["ours"], *(best["ours"][figure] / best[side][figure] for side, figure in against)]
        print(f"| {name} | {' | '.join(f'{ratio:.2f}x' for ratio in ratios)} |", flush=True)
    if not options.k:
        for side in "ours", "torch":
            mean = statistics.geometric_mean(speedups[name][side] for name in WORKLOADS)
            print(f"Geometric mean of the {len(WORKLOADS)} workloads, {side}: {mean:.2f}x Paddle's speed")
        growth = harness.measure(harness.on_both("", __file__, "long_run")["ours"])["growth"]
        print(f"Peak memory grows by {growth:.1f} MB over 30,000 training steps.")
    if options.plot:
        plot(speedups, options.plot)


if __name__ == "__main__":
    if sys.argv[1:2] == ["serve"]:
        serve(*sys.argv[2:])
    elif sys.argv[1:] == ["long_run"]:
        print(json.dumps(long_run()))
    else:
        main()
