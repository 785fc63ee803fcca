"""Each op on a million elements: time against real Paddle, and peak memory against the size of input and output.

The calls are the lines of `cases/*.txt`. They can use the tensors that `inputs` makes.
"""

from __future__ import annotations

import json
import math
import sys
import time
from typing import Any

import harness


def inputs(side: int) -> dict[str, Any]:
    import numpy as np

    import paddle

    rng = np.random.RandomState(0)

    def floats(*shape: int) -> Any:
        return paddle.to_tensor(rng.uniform(0.1, 0.9, shape).astype("float32"))

    def integers(*shape: int) -> Any:
        return paddle.to_tensor(rng.randint(1, side, shape).astype("int64"))

    x, y = floats(side, side), floats(side, side)
    return {
        "paddle": paddle, "np": np, "n": side, "x": x, "y": y, "v": floats(side * side), "w": floats(side * side),
        "row": floats(side), "i": integers(side, side), "j": integers(side, side), "rows": integers(side),
        "flat": integers(side * side), "mask": x > 0.5, "other_mask": y > 0.5, "z": paddle.complex(x, y),
        "spd": paddle.matmul(x, y.T) / side**2 + paddle.matmul(y, x.T) / side**2 + paddle.eye(side),
    }  # fmt: skip


def seconds(pattern: str) -> dict[str, float]:
    names, best = inputs(1000), {}
    for call in harness.calls(pattern):
        code, spent, best[call] = compile(call, call, "eval"), 0.0, math.inf
        for _ in range(20):
            start = time.process_time()
            eval(code, names)
            took = time.process_time() - start
            best[call], spent = min(best[call], took), spent + took
            if spent > 0.1:
                break
    return best


def memory_growth(pattern: str) -> dict[str, float]:
    """How the largest allocation grows, relative to the input and output, when the input grows fourfold."""
    import torch

    import paddle

    def share(call: str, names: dict[str, Any]) -> float:
        with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU], profile_memory=True) as profile:
            result = eval(call, names)
        parts = result if isinstance(result, (list, tuple)) else [result]
        elements = names["n"] ** 2 + sum(math.prod(part.shape) for part in parts if isinstance(part, paddle.Tensor))
        return max([elements, *(event.self_cpu_memory_usage for event in profile.events())]) / elements

    small, large = inputs(200), inputs(400)
    return {call: share(call, large) / share(call, small) for call in harness.calls(pattern)}


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("-k", default="", metavar="REGEX", help="only the calls whose 'file call' matches")
    options = parser.parse_args()
    best = harness.best_of(options.rounds, harness.on_both(options.paddle_python, __file__, "seconds", options.k))
    # Calls that only make a view take microseconds, which say nothing about a million elements.
    ratios = {call: max(best["ours"][call], 1e-4) / max(best["paddle"][call], 1e-4) for call in best["ours"]}
    slow = {call: ratio for call, ratio in ratios.items() if ratio > harness.TIME_LIMIT}
    for call, ratio in slow.items():
        print(f"{ratio:5.2f}x Paddle's time ({best['ours'][call] * 1e3:.2f} ms)  {call}")
    growth = harness.measure(harness.on_both("", __file__, "memory_growth", options.k)["ours"])
    hungry = {call: factor for call, factor in growth.items() if factor > 1.5}
    for call, factor in hungry.items():
        print(f"a temporary grows {factor:.1f}x faster than the data  {call}")
    mean = math.exp(sum(map(math.log, ratios.values())) / len(ratios))
    print(
        f"{len(ratios)} calls: {mean:.2f}x Paddle's time (geometric mean), {len(slow)} over {harness.TIME_LIMIT}x, ",
        end="",
    )
    print(f"{len(hungry)} with a temporary that outgrows the data")
    return bool(slow or hungry)


if __name__ == "__main__":
    if worker := {"seconds": seconds, "memory_growth": memory_growth}.get("".join(sys.argv[1:2])):
        print(json.dumps(worker(sys.argv[2])))
    else:
        sys.exit(main())
