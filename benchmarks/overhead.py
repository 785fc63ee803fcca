"""What the layer itself costs: small ops against real Paddle, and the import against torch."""

from __future__ import annotations

import json
import statistics
import sys
import time
import timeit
from pathlib import Path

import harness

IMPORT_SECONDS, IMPORT_MEGABYTES = 0.15, 30


def calls() -> dict[str, float]:
    """Microseconds for each line of `small_calls.txt`."""
    import paddle
    from paddle import nn

    paddle.set_device("cpu")
    x, y = paddle.rand([8, 8]), paddle.rand([8, 8])
    names = {
        "paddle": paddle, "F": nn.functional, "x": x, "y": y, "z": x.clone(), "mask": x > 0.5, "number": x.sum(),
        "array": x.numpy(), "labels": paddle.arange(8), "image": paddle.rand([1, 4, 4, 4]), "relu": nn.ReLU(),
        "words": paddle.rand([2, 4, 8]), "conv": nn.Conv2D(4, 4, 1), "batch_norm": nn.BatchNorm2D(4),
        "linear": nn.Linear(8, 8), "hardswish": nn.Hardswish(), "hardsigmoid": nn.Hardsigmoid(),
        "global_pool": nn.AdaptiveAvgPool2D(1), "max_pool": nn.MaxPool2D(2), "avg_pool": nn.AvgPool2D(2),
        "layer_norm": nn.LayerNorm(8), "dropout": nn.Dropout(0.1), "embedding": nn.Embedding(8, 8),
        "lstm": nn.LSTMCell(8, 8), "gru": nn.GRUCell(8, 8), "attention": nn.MultiHeadAttention(8, 2),
    }  # fmt: skip
    lines = Path(__file__).with_name("small_calls.txt").read_text(encoding="utf-8").splitlines()
    return {line: min(timeit.repeat(line, number=100, repeat=3, globals=names)) * 1e4 for line in lines}


def importing() -> dict[str, float]:
    import torch  # noqa: F401

    start, before = time.process_time(), harness.peak_megabytes()
    import paddle_compat

    paddle_compat.to_tensor  # noqa: B018  The API loads on first use, and that counts.
    return {"seconds": time.process_time() - start, "megabytes": harness.peak_megabytes() - before}


def first_step() -> dict[str, float]:
    """CPU seconds from the start of Python to the end of a small static program's first step."""
    import workloads

    workloads.static_mlp(workloads.framework("paddle"))()
    return {"seconds": time.process_time()}


def growth() -> dict[str, float]:
    """Seconds per op to build and run a long program."""
    import numpy as np

    import paddle

    paddle.enable_static()
    figures = {}
    for count in (100, 1000, 10_000):  # The first only warms up.
        start = time.process_time()
        with paddle.static.program_guard(paddle.static.Program()):
            y = x = paddle.static.data("x", [None, 8])
            for _ in range(count // 2):
                y = paddle.tanh(y) + x
            paddle.static.Executor().run(feed={"x": np.ones((4, 8), "float32")}, fetch_list=[y])
        figures[str(count)] = (time.process_time() - start) / count
    return figures


def main() -> int:
    options = harness.parser(__doc__).parse_args()
    best = harness.in_short_turns(harness.on_both(options.paddle_python, __file__, "calls"), [""] * 2 * options.rounds)
    ratios = {name: figure / best["paddle"][name] for name, figure in best["ours"].items()}
    for name in sorted(ratios, key=ratios.__getitem__)[-10:]:
        print(f"{ratios[name]:.2f}x Paddle's time ({best['ours'][name]:.1f} µs)  {name}")
    mean, added = (
        statistics.geometric_mean(ratios.values()),
        (best["ours"][one] - best["paddle"][one] for one in ratios),
    )
    print(f"{len(ratios)} small calls: {mean:.2f}x Paddle's time (geometric mean), at most {max(added):.0f} µs more")
    cost = harness.best_of(options.rounds, {"ours": [sys.executable, __file__, "importing"]})["ours"]
    print(f"import: {cost['seconds']:.3f} s and {cost['megabytes']:.0f} MB over torch")
    start = harness.best_of(options.rounds, harness.on_both(options.paddle_python, __file__, "first_step"))
    print("a static script's first step:", ", ".join(f"{side} {one['seconds']:.1f} s" for side, one in start.items()))
    per_op = harness.measure(harness.on_both("", __file__, "growth")["ours"])
    factor = per_op["10000"] / per_op["1000"]
    print(f"a program of 10,000 ops: {factor:.2f}x the time per op of one of 1,000")
    is_heavy = cost["seconds"] > IMPORT_SECONDS or cost["megabytes"] > IMPORT_MEGABYTES
    return mean > 1.5 or is_heavy or factor > 1.5


if __name__ == "__main__":
    if sys.argv[1:] == ["calls"]:
        for _ in sys.stdin:
            print(json.dumps(calls()), flush=True)
    elif worker := {"importing": importing, "first_step": first_step, "growth": growth}.get("".join(sys.argv[1:2])):
        print(json.dumps(worker()))
    else:
        sys.exit(main())
