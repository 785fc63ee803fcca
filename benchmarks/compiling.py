"""What `run --compile` gains on each model, and what the first step costs. It needs a C++ compiler, and no Paddle."""

from __future__ import annotations

import argparse
import json
import math
import os
import re
import sys
import tempfile
import time
import warnings

import harness
import workloads

# These have no forward pass of a model, or take a second derivative, which a compiled function does not have.
SKIPPED = ("50 rounds of 8x8 ops", "second-derivative training")


def measure(name: str) -> dict[str, float]:
    """The first step and the quickest one, with the model under `to_static`."""
    warnings.filterwarnings("error", ".*could not be compiled")
    spelling = workloads.framework("paddle")
    spelling.prepared = spelling.core.jit.to_static
    spelling.set_threads(os.cpu_count() or 1)
    step, times = workloads.WORKLOADS[name](spelling), []
    while len(times) < 5 or math.fsum(times[1:]) < 1.5:
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    return {"first": times[0], "seconds": min(times)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", default="", metavar="REGEX", help="only the workloads whose name matches")
    pattern, run = re.compile(parser.parse_args().k), [sys.executable, "-m", "paddle_compat", "run"]
    print("| Workload | Speed-up over eager | First step, s |\n|---|---:|---:|")
    for name in (name for name in workloads.WORKLOADS if pattern.search(name) and name not in SKIPPED):
        with tempfile.TemporaryDirectory() as os.environ["TORCHINDUCTOR_CACHE_DIR"]:
            eager, compiled = (
                harness.measure([*run, *flag, __file__, "measure", name]) for flag in ([], ["--compile"])
            )
        print(f"| {name} | {eager['seconds'] / compiled['seconds']:.2f}x | {compiled['first']:.0f} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["measure"]:
        print(json.dumps(measure(sys.argv[2])))
    else:
        main()
