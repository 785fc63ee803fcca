"""A data-parallel step against plain torch DDP, and each worker's memory under sharding. Run it in two workers:

paddle-compat run -m paddle.distributed.launch --nproc_per_node 2 benchmarks/parallel_training.py
"""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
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


def memory_of(tensors: Iterable[Any]) -> int:
    storages = [paddle.to_torch(one).untyped_storage() for one in tensors if one is not None]
    return sum({storage.data_ptr(): storage.nbytes() for storage in storages}.values())


def held_bytes(level: str | None) -> np.ndarray:
    """The memory behind the parameters with the optimizer's state, and behind the gradients, after a step."""
    model = network(paddle.nn)
    adam = paddle.optimizer.Adam(parameters=model.parameters())
    if level:
        model, adam, _ = dist.sharding.group_sharded_parallel(model, adam, level, segment_size=WIDTH)
    stepper(model, adam, paddle.randn([BATCH, WIDTH]), lambda: None)()
    parameters = model.parameters()
    return np.array([memory_of([*parameters, *adam.state_dict().values()]), memory_of(one.grad for one in parameters)])


if __name__ == "__main__":
    dist.init_parallel_env()
    print(f"DataParallel step / torch DDP step: {step_ratio():.2f}")
    for level in ("os_g", "p_g_os"):
        state, gradients = held_bytes(level) / held_bytes(None)
        print(f"{level!r} / unsharded: parameters and optimizer state {state:.2f}, gradients {gradients:.2f}")
