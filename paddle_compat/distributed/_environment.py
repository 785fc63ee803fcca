"""What a launcher tells a worker: Paddle's variables, or else torchrun's."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import torch

if TYPE_CHECKING:
    from ._groups import Group


def setting(*names: str, default: str = "") -> str:
    """The first of these environment variables that is set."""
    return next((os.environ[name] for name in names if os.environ.get(name)), default)


def get_rank(group: Group | None = None) -> int:
    """This process's number in the job, or in `group`, where a process that is no member has -1."""
    return int(setting("PADDLE_TRAINER_ID", "RANK", default="0")) if group is None else group.rank


def get_world_size(group: Group | None = None) -> int:
    """How many processes the job has, or `group`, which answers -1 to a process that is no member."""
    return int(setting("PADDLE_TRAINERS_NUM", "WORLD_SIZE", default="1")) if group is None else group.world_size


class ParallelEnv:
    """This process's place in the job. As in Paddle, `local_rank` is the rank in the whole job."""

    device_type = ""
    nrings = 1

    def __init__(self) -> None:
        self.rank = self.local_rank = self._rank = get_rank()
        self.world_size = self.nranks = self._world_size = get_world_size()
        selected = setting("FLAGS_selected_gpus", "LOCAL_RANK", default="0")
        self.device_id = self.dev_id = self._device_id = int(selected.split(",")[0])
        self.current_endpoint = setting("PADDLE_CURRENT_ENDPOINT")
        self.trainer_endpoints = setting("PADDLE_TRAINER_ENDPOINTS").split(",")
        self.pg_timeout = int(setting("PADDLE_PG_TIMEOUT", default="1800000"))


def gpu_numbers(devices: str | None) -> list[int]:
    """torch's numbers for a list such as "0,1", or for all GPUs. As in Paddle, the list has the machine's numbers."""
    if not devices:
        return list(range(torch.accelerator.device_count()))
    wanted = [name.strip() for name in devices.split(",") if name.strip()]
    visible = [name.strip() for name in setting("CUDA_VISIBLE_DEVICES").split(",") if name.strip()]
    if visible and not set(wanted) <= set(visible):
        raise ValueError(f"The GPUs {devices} are not all in CUDA_VISIBLE_DEVICES, which is {','.join(visible)}.")
    return [visible.index(name) if visible else int(name) for name in wanted]


def worker_variables(
    master: str, machines: Sequence[tuple[str, int]], machine: int, gpus: Sequence[int], first_port: int = 6070
) -> list[dict[str, str]]:
    """Paddle's variables for each worker of one machine. `machines` has the address and worker count of each."""
    hosts = [host for host, count in machines for _ in range(count)]
    endpoints = [f"{host}:{first_port + rank}" for rank, host in enumerate(hosts)]  # Names only: nothing listens.
    first, count = sum(count for _, count in machines[:machine]), machines[machine][1]
    tables = [
        {
            "PADDLE_MASTER": master,
            "PADDLE_NNODES": len(machines),
            "PADDLE_LOCAL_SIZE": count,
            "PADDLE_CURRENT_ENDPOINT": endpoints[first + local],
            "PADDLE_TRAINER_ENDPOINTS": ",".join(endpoints),
            **dict.fromkeys(["PADDLE_TRAINERS_NUM", "PADDLE_GLOBAL_SIZE"], len(hosts)),
            **dict.fromkeys(["PADDLE_TRAINER_ID", "PADDLE_GLOBAL_RANK"], first + local),
            **dict.fromkeys(["PADDLE_RANK_IN_NODE", "PADDLE_LOCAL_RANK"], local),
            **({"FLAGS_selected_gpus": gpus[local % len(gpus)]} if gpus else {}),
        }
        for local in range(count)
    ]
    return [{name: str(value) for name, value in table.items()} for table in tables]
