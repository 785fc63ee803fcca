"""Groups of processes, and joining the job."""

from __future__ import annotations

import atexit
import datetime
import itertools
import time
from collections.abc import Sequence
from typing import Any

import torch.distributed as c10d

from .._core import errors, place
from ._environment import ParallelEnv, get_rank, setting

__all__ = [
    "destroy_process_group", "get_backend", "get_group", "init_parallel_env", "is_available", "is_initialized",
    "new_group",
]  # fmt: skip


class Group:
    """Some processes of the job. As in Paddle, a group of one has no members: its `rank` is -1."""

    def __init__(
        self,
        rank_in_group: int,
        id: int,
        ranks: list[int],
        pg: c10d.ProcessGroup | None = None,
        name: str | None = None,
    ) -> None:
        self.rank, self.id, self.ranks, self.process_group, self.name = rank_in_group, id, ranks, pg, name
        self.nranks = len(ranks)
        self.world_size = self.nranks if rank_in_group >= 0 else -1
        # The tasks that nobody has waited for yet.
        self._running: list[Any] = []

    @property
    def backend(self) -> str:
        """The library that carries the messages: "NCCL" or "GLOO"."""
        return c10d.get_backend(self.process_group).upper()

    def is_member(self) -> bool:
        """Whether this process takes part in the group's calls."""
        return self.rank >= 0 and self.nranks > 1

    def get_group_rank(self, rank: int) -> int:
        """The place in this group of a rank of the job, or -1."""
        return self.ranks.index(rank) if self.is_member() and rank in self.ranks else -1

    def get_global_rank(self, rank: int) -> int:
        """The rank in the job of a place in this group, or -1."""
        return self.ranks[rank] if self.is_member() and 0 <= rank < self.nranks else -1

    def __deepcopy__(self, memo: dict[int, Any]) -> Group:
        return self  # Layers hold groups, and a connection cannot be copied.

    def __repr__(self) -> str:
        ranks = ", ".join(map(str, self.ranks))
        return f"rank: {self.rank}, nranks: {self.nranks}, id: {self.id}, ranks: {ranks}; name: {self.name}"


_groups: dict[int, Group] = {}
_ids = itertools.count(10)


def is_available() -> bool:
    """Whether this torch can run in several processes."""
    return c10d.is_available()


def is_initialized() -> bool:
    """Whether this process has joined a job of several."""
    return 0 in _groups


_is_parallel_ctx_initialized = is_initialized


def _get_global_group() -> Group:
    if not is_initialized():
        raise RuntimeError("The global group is not initialized. Call init_parallel_env() in a job of several workers.")
    return _groups[0]


_get_default_group = _get_global_group


def resolved(group: Group | None) -> Group:
    """`group`, or the whole job for None, and for the 0 of Paddle 2.0."""
    return _get_global_group() if group is None or group == 0 else group


def _backend(name: str | None) -> str:
    if name in (None, "", "auto"):
        usual = c10d.get_default_backend_for_device(place.default())
        return "gloo" if usual == "nccl" and not c10d.is_nccl_available() else usual  # Windows has no NCCL.
    if name not in ("gloo", "nccl"):
        raise errors.invalid_argument(f"The backend must be 'gloo', 'nccl' or 'auto', but is {name!r}.")
    return name


def _meeting_point(env: ParallelEnv) -> str:
    if setting("MASTER_ADDR") and setting("MASTER_PORT"):
        return "env://"
    if address := setting("PADDLE_MASTER", default=env.trainer_endpoints[0]):
        return f"tcp://{address}"
    raise ValueError(
        f"This is one of {env.world_size} workers, but neither PADDLE_MASTER nor PADDLE_TRAINER_ENDPOINTS says where "
        "they meet. Start the job with `-m paddle.distributed.launch`."
    )


def _leave() -> None:
    """Gloo's threads abort the process if they free a message's tensors once Python has begun to shut down."""
    destroy_process_group()
    time.sleep(0.2)  # A DataParallel that still lives keeps those threads, so they cannot be joined.


def init_parallel_env(nccl_config: Any = None) -> Group | None:
    """Join the job and take this worker's GPU. Returns the group of all workers, or None if there is only one."""
    env = ParallelEnv()
    if env.world_size < 2 or is_initialized():
        return _groups.get(0)
    if place.default().type != "cpu":
        place.set_device(f"gpu:{env.device_id}")
    if not c10d.is_initialized():
        c10d.init_process_group(
            _backend(setting("PADDLE_DISTRI_BACKEND")),
            _meeting_point(env),
            datetime.timedelta(milliseconds=env.pg_timeout),
            env.world_size,
            env.rank,
        )
        atexit.register(_leave)
    _groups[0] = Group(env.rank, 0, list(range(env.world_size)), c10d.group.WORLD, "_default_pg")
    return _groups[0]


def new_group(
    ranks: Sequence[int] | None = None,
    backend: str | None = None,
    timeout: datetime.timedelta = datetime.timedelta(seconds=1800),
    nccl_comm_init_option: int = 0,
    nccl_config: Any = None,
) -> Group:
    """A group of these ranks. Every worker must make the call, also those that are not among them."""
    members = list(range(ParallelEnv().world_size)) if ranks is None else sorted(map(int, ranks))
    connection = None
    if len(members) > 1:
        _get_global_group()
        connection = c10d.new_group(members, timeout, backend and _backend(backend))
    number = next(_ids)
    rank = members.index(get_rank()) if len(members) > 1 and get_rank() in members else -1
    _groups[number] = Group(rank, number, members, connection if rank >= 0 else None, f"_default_pg{number}")
    return _groups[number]


def get_group(id: int = 0) -> Group | None:
    """The group with this `id`, or None. That of all workers has 0."""
    return _groups.get(id)


def get_backend(group: Group | None = None) -> str:
    """The library that carries a group's messages: "NCCL" or "GLOO"."""
    return resolved(group).backend


def destroy_process_group(group: Group | None = None) -> None:
    """Close a group, or by default leave the job."""
    if group is None or group.id == 0:
        if is_initialized() and c10d.is_initialized():
            c10d.destroy_process_group()
        _groups.clear()
    elif _groups.pop(group.id, None) and group.process_group is not None:
        c10d.destroy_process_group(group.process_group)
