"""A data-parallel step against plain torch DDP, and each worker's memory under stage 3. Run it in two workers:

paddle-compat run -m paddle.distributed.launch --nproc_per_node 2 benchmarks/parallel_training.py
"""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable
from typing import Any

import torch

import paddle
import paddle.distributed as dist

WIDTH, DEPTH, BATCH, ROUNDS = 512, 4, 64, 100


def network(nn: Any) -> Any:
    return nn.Sequential(*(nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU()) for _ in range(DEPTH)))


def stepper(model: Any, optimizer: Any, x: Any, clear: Callable[[], None]) -> Callable[[], float]:
    def step() -> float:
        dist.barrier()
        start = time.perf_counter()
        loss = model(x).square().mean()
        loss.backward()
        optimizer.step()
        clear()
        loss.item()
        return time.perf_counter() - start

    return step


def step_ratio() -> float:
    """The median time of our step over that of torch's. They take turns, so that drift hits them alike."""
    x = paddle.randn([BATCH, WIDTH])
    ours = paddle.DataParallel(network(paddle.nn))
    adam = paddle.optimizer.Adam(parameters=ours.parameters())
    plain = paddle.to_torch(x)
    theirs = torch.nn.parallel.DistributedDataParallel(network(torch.nn).to(plain.device))
    fused = torch.optim.Adam(theirs.parameters(), fused=True)
    steps = stepper(ours, adam, x, adam.clear_grad), stepper(theirs, fused, plain, fused.zero_grad)
    times = [[step() for step in steps] for _ in range(ROUNDS)]
    our_time, their_time = map(statistics.median, zip(*times[10:]))
    return our_time / their_time


def held_bytes(level: str | None) -> int:
    """The memory behind the parameters and the optimizer's state, after a step."""
    model = network(paddle.nn)
    adam = paddle.optimizer.Adam(parameters=model.parameters())
    if level:
        model, adam, _ = dist.sharding.group_sharded_parallel(model, adam, level, segment_size=WIDTH)
    stepper(model, adam, paddle.randn([BATCH, WIDTH]), adam.clear_grad)()
    storages = [paddle.to_torch(one).untyped_storage() for one in (*model.parameters(), *adam.state_dict().values())]
    return sum({storage.data_ptr(): storage.nbytes() for storage in storages}.values())


if __name__ == "__main__":
    dist.init_parallel_env()
    print(f"DataParallel step / torch DDP step: {step_ratio():.2f}")
    for level in ("os", "p_g_os"):
        print(f"parameters and optimizer state at {level!r} / unsharded: {held_bytes(level) / held_bytes(None):.2f}")
