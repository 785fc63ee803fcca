"""Role makers, which have nothing to decide in collective mode, and `fleet.util`."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._environment import get_rank, get_world_size
from .._refusals import parameter_server
from ..communication import all_gather_object, barrier


class Role:
    """What a process does in parameter-server mode."""

    WORKER, SERVER, HETER_WORKER, ALL, COORDINATOR = range(1, 6)


class PaddleCloudRoleMaker:
    """Takes each process's place from the launcher's variables."""

    def __init__(self, is_collective: bool = False, **kwargs: Any) -> None:
        self._is_collective = is_collective


class UserDefinedRoleMaker(PaddleCloudRoleMaker):
    """Names the servers of parameter-server mode, which is refused."""

    def __init__(self, is_collective: bool = False, init_gloo: bool = False, **kwargs: Any) -> None:
        parameter_server()


class UtilBase:
    """Small exchanges of Python values between the workers."""

    def all_gather(self, input: Any, comm_world: str = "worker") -> list[Any]:
        """The value of each worker."""
        if get_world_size() == 1:
            return [input]
        values: list[Any] = []
        all_gather_object(values, input)
        return values

    def all_reduce(self, input: Any, mode: str = "sum", comm_world: str = "worker") -> Any:
        """The "sum", "min" or "max" of the workers' arrays."""
        if mode not in ("sum", "min", "max"):
            raise ValueError(f"mode must be 'sum', 'min' or 'max', but is {mode!r}")
        return getattr(np, mode)(self.all_gather(input), axis=0)

    def barrier(self, comm_world: str = "worker") -> None:
        """Wait for all workers."""
        if get_world_size() > 1:
            barrier()

    def get_file_shard(self, files: list[str]) -> list[str]:
        """This worker's run of the files. The first workers take one more if they do not divide."""
        return [files[at] for at in np.array_split(np.arange(len(files)), get_world_size())[get_rank()]]

    def print_on_rank(self, message: str, rank_id: int) -> None:
        """Print on one worker only."""
        if get_rank() == rank_id:
            print(message)
