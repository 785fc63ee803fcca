"""Whole steps on a GPU: time and peak memory against the same models in eager torch."""

from __future__ import annotations

import argparse
import json
import math
import re
import sys
import time
from typing import Any

import harness
import torch
from workloads import WORKLOADS, Step, classifying, floats, framework, inferring, resnet, training


def large_transformer(f: Any) -> Step:
    model = f.nn.TransformerEncoder(f.nn.TransformerEncoderLayer(768, 12, 3072, **f.batch_first), 12)
    x = floats(f, 32, 256, 768)
    return training(f, model, lambda: model(x).square().mean())


# The CPU's workloads leave a GPU waiting for Python, so these are added to keep it busy.
MEASURED = WORKLOADS | {
    "ResNet-50 training, 64 images": lambda f: classifying(f, resnet(f, [3, 4, 6, 3], True), 64, 3, 224, 224),
    "ResNet-50 inference, 64 images": lambda f: inferring(f, resnet(f, [3, 4, 6, 3], True), 64, 3, 224, 224),
    "Transformer training, 12 layers": large_transformer,
}


def serve(written_in: str) -> None:
    """For each name on stdin: the quickest of a few steps, and the most memory that they held."""
    spelling = framework(written_in, on_gpu=True)
    for name in map(str.strip, sys.stdin):
        torch.accelerator.reset_peak_memory_stats()
        step = MEASURED[name](spelling)
        best, count, end = math.inf, 0, time.perf_counter() + 0.5
        while count < 5 or time.perf_counter() < end:
            start = time.perf_counter()
            step()
            torch.accelerator.synchronize()
            best, count = min(best, time.perf_counter() - start), count + 1
        del step
        getattr(spelling.core, "disable_static", lambda: None)()
        print(json.dumps({f"{name} s": best, f"{name} B": torch.accelerator.max_memory_allocated()}), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", default="", metavar="REGEX", help="only the workloads whose name matches")
    parser.add_argument("--rounds", type=int, default=2, help="turns for each side; the best counts")
    options = parser.parse_args()
    names = list(filter(re.compile(options.k).search, MEASURED))
    commands = {
        "ours": harness.on_both("", __file__, "serve", "paddle")["ours"],
        "torch": [sys.executable, __file__, "serve", "torch"],
    }
    ours, plain = harness.in_short_turns(commands, names * options.rounds).values()
    print("| Workload | ms | Time against torch | Memory against torch |\n|---|---:|---:|---:|")
    for name in names:
        ratios = (f"{ours[figure] / plain[figure]:.2f}x" for figure in (f"{name} s", f"{name} B"))
        print(f"| {name} | {ours[f'{name} s'] * 1e3:.1f} | {' | '.join(ratios)} |")


if __name__ == "__main__":
    serve(sys.argv[2]) if sys.argv[1:2] == ["serve"] else main()
