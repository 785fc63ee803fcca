"""What a script does around its steps, against real Paddle 2.6 and 1.8: feeding, building, looking, saving, loading.

Each chore is a line of a file in `cases/chores`, where ` >> ` ends what is not timed. It runs at a size `n` and at four
times that, so a growth of more than 4 shows a cost that outruns the work. Needs Linux.
"""

from __future__ import annotations

import copy
import gc
import json
import math
import os
import signal
import statistics
import sys
import tempfile
import time
from typing import Any

import harness

SIZES = 25, 100
FLOOR = 0.05  # Fewer seconds count as this many.
PATIENCE = 60  # Seconds, after which a chore has failed.
# They load the code, whose cost `overhead.py` has. For Paddle 2, and for 1.8.
WARM_UPS = (
    "paddle.jit.save(network(1), path, spec)",
    "with fluid.program_guard(fluid.Program(), fluid.Program()): str(stack(fluid.data('x', [None, 8]), 1).block)",
)


def network(n: int) -> Any:
    """Residual blocks, with two trained parameters in each of their two layers."""
    from paddle import nn

    class Network(nn.Layer):
        def __init__(self) -> None:
            super().__init__()
            self.blocks = nn.LayerList(nn.Sequential(nn.Linear(8, 8), nn.BatchNorm1D(8), nn.ReLU()) for _ in range(n))

        def forward(self, x: Any) -> Any:
            for at in range(len(self.blocks)):
                x = x + self.blocks[at](x)
            return x

    return Network()


def newer_names(n: int) -> dict[str, Any]:
    """What a chore for Paddle 2 can use. A static one begins with `static()`, which defines more."""
    import paddle

    def minimize() -> None:
        clip = paddle.nn.ClipGradByGlobalNorm(1.0)
        paddle.optimizer.Adam(weight_decay=1e-4, grad_clip=clip).minimize(known["loss"])

    def static(until: str = "started") -> None:
        paddle.enable_static()
        main, executor, x = S.default_main_program(), S.Executor(paddle.CPUPlace()), S.data("x", [None, 8])
        known.update(main=main, block=main.global_block(), executor=executor, x=x, feed={"x": known["array"]})
        if until != "empty":
            known["loss"] = network(n)(x).mean()
        if until == "started":
            minimize()
            executor.run(S.default_startup_program())

    S = paddle.static
    known: dict[str, Any] = {"nn": paddle.nn, "S": S, "copy": copy, "spec": [S.InputSpec([None, 8])]}
    known.update(network=network, static=static, minimize=minimize)
    return known


def fluid_names(n: int) -> dict[str, Any]:
    """What a chore for Paddle 1.8 can use."""
    import numpy as np

    from paddle import fluid

    L, place = fluid.layers, fluid.CPUPlace()
    executor = fluid.Executor(place)

    def start(result: Any, trains: bool = False) -> Any:
        if trains:
            fluid.optimizer.Adagrad(0.01).minimize(result)
        executor.run(fluid.default_startup_program())
        return lambda feed: executor.run(feed=feed, fetch_list=[result], use_program_cache=True)

    def stack(x: Any, count: int) -> Any:
        for _ in range(count):
            x = x + L.batch_norm(L.fc(x, 8), act="relu")
        return x

    def by_steps(rnn: Any, x: Any) -> Any:
        with rnn.block():
            word, state = rnn.step_input(x), rnn.memory(shape=[64])
            following = L.fc([word, state], 64, act="tanh")
            rnn.update_memory(state, following)
            rnn.output(following)
        return rnn()

    lengths = list(range(8, 40))
    sentences = {"words": fluid.create_lod_tensor(np.arange(sum(lengths))[:, None], [lengths], place)}
    known = {"fluid": fluid, "L": L, "place": place, "executor": executor, "sentences": sentences}
    known.update(start=start, stack=stack, by_steps=by_steps, words=lambda: fluid.data("words", [None, 1], "int64", 1))
    return known


def seconds(chore: str, n: int) -> dict[str, float]:
    import numpy as np

    import paddle

    before, _, timed = chore.rpartition(" >> ")
    with tempfile.TemporaryDirectory() as folder:
        known = (fluid_names if paddle.__version__.startswith("1.") else newer_names)(n)
        known.update(paddle=paddle, np=np, n=n, path=f"{folder}/saved", array=np.ones((4, 8), "float32"))
        exec(before, known)
        gc.collect()
        start = time.process_time()
        exec(timed, known)
        return {"forward": time.process_time() - start}


def measure(folder: str, pattern: str) -> dict[str, float]:
    """Seconds for each chore and size, each in a process of its own."""
    from layer_costs import IS_FLUID, apart

    def in_time(chore: str, n: int) -> dict[str, float]:
        signal.alarm(PATIENCE)
        return seconds(chore, n)

    os.chdir(tempfile.gettempdir())  # Paddle leaves a description of each run on a dataset in the working folder.
    seconds(WARM_UPS[IS_FLUID], 1)
    return {
        f"{n} {chore}": apart(in_time, chore, n)["forward"] for chore in harness.calls(pattern, folder) for n in SIZES
    }


def compared(paddle_python: str, release: str, folder: str, pattern: str, rounds: int) -> list[float]:
    """Our time over Paddle's for each chore, which is infinite where either side failed."""
    commands = harness.on_both(paddle_python, __file__, "measure", folder, pattern, release=release)
    best, ratios = harness.best_of(rounds, commands), []
    for chore in harness.calls(pattern, folder):
        (small, large), (_, theirs) = ([max(side[f"{n} {chore}"], FLOOR) for n in SIZES] for side in best.values())
        ratios.append(large / theirs if theirs < math.inf else math.inf)
        print(f"{ratios[-1]:6.2f}x ({large:.2f} s, growth {large / small:.1f}x)  {chore.rpartition(' >> ')[2]}")
    return ratios


def main() -> int:
    parser = harness.parser_with_fluid(__doc__)
    options, ratios = parser.parse_args(), []
    for python, *kind in ((options.paddle_python, "2.6", "chores"), (options.fluid_python, "1.8", "chores/fluid")):
        if python and harness.calls(options.k, kind[1]):
            ratios += compared(python, *kind, options.k, options.rounds)
    if not ratios:
        parser.error(f"no chore matches {options.k!r}")
    slow, mean = sum(ratio > harness.TIME_LIMIT for ratio in ratios), statistics.geometric_mean(ratios)
    print(f"{len(ratios)} chores: {mean:.2f}x Paddle's time (geometric mean), {slow} over {harness.TIME_LIMIT}x")
    return bool(slow)


if __name__ == "__main__":
    if sys.argv[1:2] == ["measure"]:
        print(json.dumps(measure(*sys.argv[2:])))
    else:
        sys.exit(main())
