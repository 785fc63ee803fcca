"""What the layer itself costs: small ops against real Paddle, and the import against torch."""

from __future__ import annotations

import json
import sys
import time
import timeit
from collections.abc import Callable
from typing import Any

import harness

IMPORT_SECONDS, IMPORT_MEGABYTES = 0.15, 30


def microseconds(call: Callable[[], Any], number: int) -> float:
    return min(timeit.repeat(call, number=number, repeat=5, timer=time.process_time)) / number * 1e6


def calls() -> dict[str, float]:
    import paddle

    paddle.set_device("cpu")
    x, y = paddle.rand([8, 8]), paddle.rand([8, 8])
    small = {"add": lambda: x + y, "matmul": lambda: paddle.matmul(x, y), "reshape": lambda: x.reshape([4, 16])}
    return {f"8x8 {name}": microseconds(call, 5000) for name, call in small.items()}


def importing() -> dict[str, float]:
    import torch  # noqa: F401

    start, before = time.process_time(), harness.peak_megabytes()
    import paddle_compat

    paddle_compat.to_tensor  # noqa: B018  The API loads on first use, and that counts.
    return {"seconds": time.process_time() - start, "megabytes": harness.peak_megabytes() - before}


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
    best = harness.in_short_turns(harness.on_both(options.paddle_python, __file__, "calls"), [""] * 10 * options.rounds)
    ratios = {name: figure / best["paddle"][name] for name, figure in best["ours"].items()}
    for name, ratio in ratios.items():
        print(f"{name}: {ratio:.2f}x Paddle's time ({best['ours'][name]:.1f} against {best['paddle'][name]:.1f} µs)")
    cost = harness.best_of(options.rounds, {"ours": [sys.executable, __file__, "importing"]})["ours"]
    print(f"import: {cost['seconds']:.3f} s and {cost['megabytes']:.0f} MB over torch")
    per_op = harness.measure(harness.on_both("", __file__, "growth")["ours"])
    factor = per_op["10000"] / per_op["1000"]
    print(f"a program of 10,000 ops: {factor:.2f}x the time per op of one of 1,000")
    is_heavy = cost["seconds"] > IMPORT_SECONDS or cost["megabytes"] > IMPORT_MEGABYTES
    return max(ratios.values()) > 1 or is_heavy or factor > 1.5


if __name__ == "__main__":
    if sys.argv[1:] == ["calls"]:
        for _ in sys.stdin:
            print(json.dumps(calls()), flush=True)
    elif worker := {"importing": importing, "growth": growth}.get("".join(sys.argv[1:2])):
        print(json.dumps(worker()))
    else:
        sys.exit(main())
