"""A training step on a sparse table of a million rows that 26 slots share: CPU time against real Paddle.

Give it a Paddle 2: the programs of Paddle 3 have no sparse gradients.
"""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import harness

HEIGHT, WIDTH, SLOTS, BATCH = 1_000_001, 9, 26, 512


def _step(is_static: bool, make_optimizer: Callable[..., Any]) -> Callable[[], Any]:
    import numpy as np

    import paddle

    ids = np.random.RandomState(0).randint(HEIGHT, size=(SLOTS, BATCH)).astype("int64")
    (paddle.enable_static if is_static else paddle.disable_static)()
    main, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, startup):
        table, head = paddle.nn.Embedding(HEIGHT, WIDTH, sparse=True), paddle.nn.Linear(SLOTS * WIDTH, 1)
        optimizer = make_optimizer(1e-3, parameters=[*table.parameters(), *head.parameters()])

        def loss(slots: list[Any]) -> Any:
            return head(paddle.concat([table(slot) for slot in slots], 1)).mean()

        if is_static:
            optimizer.minimize(loss([paddle.static.data(f"s{at}", [-1], "int64") for at in range(SLOTS)]))
            executor = paddle.static.Executor()
            executor.run(startup)
            return lambda: executor.run(main, {f"s{at}": slot for at, slot in enumerate(ids)})

    def step() -> None:
        loss([paddle.to_tensor(slot) for slot in ids]).backward()
        optimizer.step()
        optimizer.clear_grad()

    return step


def seconds() -> dict[str, float]:
    from paddle import optimizer

    rules = {
        "SGD": optimizer.SGD,
        "Adagrad": optimizer.Adagrad,
        "lazy Adam": lambda *args, **options: optimizer.Adam(*args, lazy_mode=True, **options),
        "Adam": optimizer.Adam,
    }
    best = {}
    for is_static in (False, True):
        for name, rule in rules.items():
            step, times = _step(is_static, rule), []
            for _ in range(6):
                start = time.process_time()
                step()
                times.append(time.process_time() - start)
            best[f"{name}, {'static' if is_static else 'dynamic'}"] = min(times)
    return best


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    commands = harness.on_both(options.paddle_python, __file__, "seconds")
    commands["ours"] = [*commands["ours"][:-2], "--paddle-version", "2.6", *commands["ours"][-2:]]
    best = harness.best_of(options.rounds, commands)
    for name, ours in best["ours"].items():
        print(f"{ours / best['paddle'][name]:5.2f}x Paddle's time ({ours * 1e3:.1f} ms)  {name}")


if __name__ == "__main__":
    if sys.argv[1:] == ["seconds"]:
        print(json.dumps(seconds()))
    else:
        main()
