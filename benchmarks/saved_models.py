"""Models that real Paddle exported: loading time against file size, peak memory, and a predictor's speed."""

from __future__ import annotations

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import timeit

import harness

DEPTHS, WIDTH = (16, 64), 1024
MOST_MEMORY, MOST_GROWTH = 1.3, 1.5


def export(folder: str) -> None:
    import paddle

    for depth in (1, *DEPTHS):
        net = paddle.nn.Sequential(*[paddle.nn.Linear(WIDTH, WIDTH) for _ in range(depth)])
        paddle.jit.save(net, f"{folder}/mlp{depth}", [paddle.static.InputSpec([None, WIDTH])])
    for name in ("resnet18", "mobilenet_v3_small"):
        net = getattr(paddle.vision.models, name)()
        paddle.jit.save(net, f"{folder}/{name}", [paddle.static.InputSpec([None, 3, 224, 224])])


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


def predict(folder: str, name: str) -> dict[str, float]:
    import numpy as np

    from paddle import inference

    config = inference.Config(folder, name)
    config.disable_glog_info()
    predictor = inference.create_predictor(config)
    image = np.random.RandomState(0).rand(1, 3, 224, 224).astype("float32")
    predictor.get_input_handle(predictor.get_input_names()[0]).copy_from_cpu(image)
    return {"ms per image": min(timeit.repeat(predictor.run, number=1, repeat=15, timer=time.process_time)) * 1e3}


def main() -> int:
    options = harness.parser(__doc__).parse_args()
    ours = {}
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([options.paddle_python, __file__, "export", folder], check=True, capture_output=True)
        cases = [
            *(("load", f"mlp{depth}") for depth in DEPTHS),
            ("predict", "resnet18"),
            ("predict", "mobilenet_v3_small"),
        ]
        for task, name in cases:
            best = harness.best_of(options.rounds, harness.on_both(options.paddle_python, __file__, task, folder, name))
            ours[name] = best["ours"]
            for figure, value in best["ours"].items():
                real = best["paddle"][figure]
                print(f"{name:20} {figure:22} {value:7.2f}  Paddle {real:7.2f}  ratio {value / real:.2f}")
    small, large = (ours[f"mlp{depth}"] for depth in DEPTHS)
    is_linear = large["seconds per GB"] <= MOST_GROWTH * small["seconds per GB"]
    return 0 if is_linear and large["peak memory / weights"] <= MOST_MEMORY else 1


if __name__ == "__main__":
    if sys.argv[1:2] in (["export"], ["load"], ["predict"]):
        print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
    else:
        sys.exit(main())
