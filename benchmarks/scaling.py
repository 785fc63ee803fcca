"""Ten times the usual size: how time and memory grow, as ratios in which 10 is linear. It needs no Paddle."""

from __future__ import annotations

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import harness


def _weights(count: int) -> dict[str, Any]:
    import paddle

    return {f"w{at}": paddle.full([250, 1000], at, "float32") for at in range(count)}


def saving(scale: int, folder: str) -> Callable[[], Any]:
    import paddle

    state = _weights(100 * scale)
    return lambda: paddle.save(state, f"{folder}/weights")


def loading(scale: int, folder: str) -> Callable[[], Any]:
    import paddle

    return lambda: paddle.load(f"{folder}/weights")  # The file that `saving` left.


def building(scale: int, folder: str) -> Callable[[], Any]:
    import paddle

    paddle.enable_static()

    def build() -> None:
        x = paddle.static.data("x", [None, 8])
        for _ in range(1000 * scale):
            x = paddle.tanh(x) + 1

    return build


def checking(scale: int, folder: str) -> Callable[[], Any]:
    from paddle_compat.migrate.check import check

    example = Path(__file__).parents[1] / "examples" / "train_spirals.py"
    check([str(example)])
    for number in range(100 * scale):
        Path(folder, f"script_{number}.py").write_bytes(example.read_bytes() * 8)
    return lambda: check([folder])


def batching(scale: int, folder: str) -> Callable[[], Any]:
    import paddle

    loader = paddle.io.DataLoader(range(100_000 * scale), batch_size=50, shuffle=True)
    return lambda: sum(1 for _ in loader)


CASES = {
    "saving 100 MB": saving,
    "loading 100 MB": loading,
    "building 2,000 ops": building,
    "checking 100 files of 280 lines": checking,
    "a DataLoader over 100,000 samples": batching,
}


def measure(name: str, scale: str, folder: str) -> dict[str, float]:
    """The time of the work alone, and what it adds to the peak memory."""
    work = CASES[name](int(scale), folder)
    before, start = harness.peak_megabytes(), time.perf_counter()
    work()
    return {"seconds": time.perf_counter() - start, "megabytes": harness.peak_megabytes() - before}


def round_trip(folder: str) -> dict[str, float]:
    """One tensor of 4.4 GB, which is past what 32 bits can count."""
    import paddle

    value = paddle.arange(1_100_000_000, dtype="int32")
    paddle.save({"large": value}, f"{folder}/large")
    is_equal = bool(paddle.equal_all(paddle.load(f"{folder}/large")["large"], value))
    return {"is_equal": is_equal, "gigabytes": os.path.getsize(f"{folder}/large") / 1e9}


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    command = harness.on_both("", __file__)["ours"]
    print("| Work | Seconds | Ten times that, s | Growth | Added MB | Ten times that, MB |")
    print("|---|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        for name in CASES:
            small, large = (harness.measure([*command, "measure", name, *at]) for at in (("1", first), ("10", second)))
            times = f"{small['seconds']:.2f} | {large['seconds']:.2f} | {large['seconds'] / small['seconds']:.1f}x"
            print(f"| {name} | {times} | {small['megabytes']:.0f} | {large['megabytes']:.0f} |", flush=True)
        trip = harness.measure([*command, "round_trip", first])
    print(f"A checkpoint of {trip['gigabytes']:.1f} GB comes back {'equal' if trip['is_equal'] else 'CHANGED'}.")
    return 0 if trip["is_equal"] else 1


if __name__ == "__main__":
    if worker := {"measure": measure, "round_trip": round_trip}.get("".join(sys.argv[1:2])):
        print(json.dumps(worker(*sys.argv[2:])))
    else:
        sys.exit(main())
