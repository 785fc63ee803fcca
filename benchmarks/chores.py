"""What a script does around its steps, against real Paddle: building, looking at, saving and loading large networks.

Each chore is a line of `cases/chores/*.txt`, where ` >> ` ends what is not timed. It runs on a network of `n` blocks
and of four times as many, which shows a cost that grows faster than the network. Needs Linux.
"""

from __future__ import annotations

import copy
import json
import math
import signal
import sys
import tempfile
import time
from typing import Any

import harness
from large_ops import TIME_LIMIT, calls

SIZES = 25, 100
FLOOR = 0.05  # Fewer seconds count as this many.
PATIENCE = 60  # Seconds, after which a chore has failed.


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


def names(n: int, folder: str) -> dict[str, Any]:
    """What a chore can use. Static ones begin with `static()`, which defines more."""
    import numpy as np

    import paddle

    array, S = np.ones((4, 8), "float32"), paddle.static

    def minimize() -> None:
        clip = paddle.nn.ClipGradByGlobalNorm(1.0)
        paddle.optimizer.Adam(weight_decay=1e-4, grad_clip=clip).minimize(known["loss"])

    def static(until: str = "started") -> None:
        paddle.enable_static()
        main, executor, x = S.default_main_program(), S.Executor(paddle.CPUPlace()), S.data("x", [None, 8])
        known.update(main=main, block=main.global_block(), executor=executor, x=x, feed={"x": array})
        if until != "empty":
            known["loss"] = network(n)(x).mean()
        if until == "started":
            minimize()
            executor.run(S.default_startup_program())

    known = {"paddle": paddle, "nn": paddle.nn, "S": S, "np": np, "copy": copy, "n": n, "path": f"{folder}/saved"}
    known.update(network=network, static=static, minimize=minimize, array=array, spec=[S.InputSpec([None, 8])])
    return known


def seconds(chore: str, n: int) -> dict[str, float]:
    signal.alarm(PATIENCE)
    before, _, timed = chore.rpartition(" >> ")
    with tempfile.TemporaryDirectory() as folder:
        known = names(n, folder)
        exec(before, known)
        start = time.process_time()
        exec(timed, known)
        return {"forward": time.process_time() - start}


def measure(pattern: str) -> dict[str, float]:
    """Seconds for each chore and size, each in a process of its own in which a small save has loaded the code."""
    from layer_costs import apart

    with tempfile.TemporaryDirectory() as folder:
        exec("paddle.jit.save(network(1), path, spec)", names(1, folder))
    return {f"{n} {chore}": apart(seconds, chore, n)["forward"] for chore in calls(pattern, "chores") for n in SIZES}


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("--paddle-version", default="2.6", help="the release that PYTHON has")
    parser.add_argument("-k", default="", metavar="REGEX", help="only the chores whose 'file chore' matches")
    parser.set_defaults(rounds=1)
    options = parser.parse_args()
    commands = harness.on_both(options.paddle_python, __file__, "measure", options.k)
    commands["ours"] = [*commands["ours"][:4], "--paddle-version", options.paddle_version, *commands["ours"][4:]]
    best = harness.best_of(options.rounds, commands)
    chores, slow = calls(options.k, "chores"), 0
    for chore in chores:
        (small, large), (_, theirs) = ([max(side[f"{n} {chore}"], FLOOR) for n in SIZES] for side in best.values())
        ratio = large / theirs if theirs < math.inf else math.inf
        slow += ratio > TIME_LIMIT
        print(f"{ratio:6.2f}x ({large:5.2f} s, {large / small:4.1f} times a quarter's)  {chore.rpartition(' >> ')[2]}")
    print(f"{len(chores)} chores: {slow} over {TIME_LIMIT}x Paddle's time")
    return bool(slow)


if __name__ == "__main__":
    if sys.argv[1:2] == ["measure"]:
        print(json.dumps(measure(sys.argv[2])))
    else:
        sys.exit(main())
