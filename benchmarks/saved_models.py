"""Models that real Paddle exported: loading time against file size, and peak memory."""

from __future__ import annotations

import json
import os
import resource
import subprocess
import sys
import tempfile
import time

import harness

DEPTHS, WIDTH = (16, 64), 1024
MOST_MEMORY, MOST_GROWTH = 1.3, 1.5


def export(folder: str) -> None:
    import paddle

    for depth in (1, *DEPTHS):
        net = paddle.nn.Sequential(*[paddle.nn.Linear(WIDTH, WIDTH) for _ in range(depth)])
        paddle.jit.save(net, f"{folder}/mlp{depth}", [paddle.static.InputSpec([None, WIDTH])])


def resident_bytes() -> int:
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1]) * resource.getpagesize()


def load(folder: str, name: str) -> dict[str, float]:
    import paddle

    paddle.jit.load(f"{folder}/mlp1")  # So that no import is measured.
    size, before, start = os.path.getsize(f"{folder}/{name}.pdiparams"), resident_bytes(), time.process_time()
    paddle.jit.load(f"{folder}/{name}")
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    return {"seconds per GB": seconds / size * 1e9, "peak memory / weights": (peak - before) / size}


def main() -> int:
    options = harness.parser(__doc__).parse_args()
    ours = {}
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([options.paddle_python, __file__, "export", folder], check=True, capture_output=True)
        for name in (f"mlp{depth}" for depth in DEPTHS):
            best = harness.best_of(
                options.rounds, harness.on_both(options.paddle_python, __file__, "load", folder, name)
            )
            ours[name] = best["ours"]
            for figure, value in best["ours"].items():
                real = best["paddle"][figure]
                print(f"{name:20} {figure:22} {value:7.2f}  Paddle {real:7.2f}  ratio {value / real:.2f}")
    small, large = (ours[f"mlp{depth}"] for depth in DEPTHS)
    is_linear = large["seconds per GB"] <= MOST_GROWTH * small["seconds per GB"]
    return 0 if is_linear and large["peak memory / weights"] <= MOST_MEMORY else 1


if __name__ == "__main__":
    if sys.argv[1:2] in (["export"], ["load"]):
        print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
    else:
        sys.exit(main())
