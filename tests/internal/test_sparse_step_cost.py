"""A step on a sparse table allocates by the rows that it touches."""

import numpy as np
import pytest
import torch

import paddle
from paddle import nn

HEIGHT, IDS = 100_000, np.array([5, 99_999, 5])
RULES = {
    "SGD": paddle.optimizer.SGD,
    "Adagrad": paddle.optimizer.Adagrad,
    "Adam": lambda *args, **options: paddle.optimizer.Adam(*args, lazy_mode=True, **options),
    "AdamW": lambda *args, **options: paddle.optimizer.AdamW(*args, lazy_mode=True, **options),
}


def largest_allocation(step):
    step()  # This makes the accumulators.
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU], profile_memory=True) as profile:
        step()
    return max(event.self_cpu_memory_usage for event in profile.events())


@pytest.mark.parametrize("name", RULES)
def test_in_dynamic_mode(name):
    layer = nn.Embedding(HEIGHT, 4, sparse=True)
    rule = RULES[name](0.1, parameters=layer.parameters(), grad_clip=nn.ClipGradByGlobalNorm(1.0))

    def step():
        for _ in range(2):
            layer(paddle.to_tensor(IDS)).sum().backward()
        rule.minimize(paddle.zeros([]))
        rule.clear_grad()

    assert 0 < largest_allocation(step) < HEIGHT


@pytest.mark.parametrize("name", RULES)
def test_in_a_program(name):
    paddle.enable_static()
    main, startup, executor = paddle.static.Program(), paddle.static.Program(), paddle.static.Executor()
    with paddle.static.program_guard(main, startup), paddle.static.scope_guard(paddle.static.Scope()):
        ids = paddle.static.data("ids", [-1], "int64")
        rows = [paddle.static.nn.embedding(ids, [HEIGHT, 4], True, param_attr="table") for _ in range(2)]
        RULES[name](0.1, grad_clip=nn.ClipGradByNorm(1.0)).minimize(paddle.add_n(rows).sum())
        executor.run(startup)
        assert 0 < largest_allocation(lambda: executor.run(main, {"ids": IDS})) < HEIGHT
