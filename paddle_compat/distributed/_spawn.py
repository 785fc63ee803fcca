"""`spawn`: a job on one machine, started from Python."""

from __future__ import annotations

import multiprocessing
import os
from collections.abc import Callable, Sequence
from typing import Any

import torch

from .._core import errors
from ._environment import gpu_numbers, worker_variables
from ._loopback import HOST, hosted_store, local_transport


class MultiprocessContext:
    """The workers of a `spawn`. Each puts its function's result in its own of `return_queues`."""

    def __init__(self, context: Any, return_queues: list[Any], store: Any) -> None:
        self.processes, self.return_queues = context.processes, return_queues
        self._context, self._store = context, store

    def join(self, timeout: float | None = None) -> bool:
        """Wait for a worker to end, and say whether all have. If one failed, end the rest and raise its error."""
        return self._context.join(timeout)


def _work(
    rank: int, func: Callable[..., Any], args: Sequence[Any], variables: list[dict[str, str]], results: list[Any]
) -> None:
    os.environ.update(variables[rank])
    results[rank].put(func(*args))


def spawn(
    func: Callable[..., Any],
    args: Sequence[Any] = (),
    nprocs: int = -1,
    join: bool = True,
    daemon: bool = False,
    **options: Any,
) -> MultiprocessContext:
    """Run `func(*args)` in `nprocs` workers, by default one for each GPU, or without any for each CPU.

    The options are `gpus`, such as "0,1", `backend` and `start_method`.
    """
    devices, backend = options.pop("gpus", options.pop("selected_gpus", None)), options.pop("backend", "auto")
    start_method = options.pop("start_method", None) or "spawn"
    if "," in (options.pop("ips", None) or ""):
        raise errors.unimplemented("spawn starts workers on one machine only.", "Use -m paddle.distributed.launch.")
    if options:
        raise ValueError(f"The options {list(options)} are not supported by paddle.distributed.spawn.")
    gpus = gpu_numbers(devices)
    nprocs = nprocs if nprocs > 0 else len(gpus) or os.cpu_count() or 1
    if 0 < len(gpus) < nprocs:
        raise ValueError(f"There are {len(gpus)} GPUs for {nprocs} processes.")
    store = hosted_store()
    shared = {
        **local_transport(),
        "MASTER_ADDR": HOST,
        "MASTER_PORT": str(store.port),
        "TORCHELASTIC_USE_AGENT_STORE": "True",  # All workers are clients of our store.
        **({} if backend == "auto" else {"PADDLE_DISTRI_BACKEND": backend}),
    }
    variables = [{**shared, **own} for own in worker_variables(f"{HOST}:{store.port}", [(HOST, nprocs)], 0, gpus)]
    results = [multiprocessing.get_context(start_method).SimpleQueue() for _ in range(nprocs)]
    started = torch.multiprocessing.start_processes(
        _work, (func, args, variables, results), nprocs, False, daemon, start_method
    )
    context = MultiprocessContext(started, results, store)
    while join and not context.join():
        pass
    return context
