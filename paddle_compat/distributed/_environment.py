"""What a launcher tells a worker: Paddle's variables, or else torchrun's."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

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
