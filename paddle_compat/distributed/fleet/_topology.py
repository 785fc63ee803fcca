"""The workers as a grid, with one axis for each kind of parallelism."""

from __future__ import annotations

import collections
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core import errors
from .._environment import get_rank, get_world_size
from .._groups import Group, new_group

# The strategy's short name for each axis.
AXES = {"dp": "data", "pp": "pipe", "sharding": "sharding", "sep": "sep", "cp": "context", "mp": "model"}

# The latest grid. Packages read it under this name.
_HYBRID_PARALLEL_GROUP: HybridCommunicateGroup | None = None


class ParallelMode:
    """The kind of parallelism that decides how `fleet.distributed_model` wraps a model."""

    DATA_PARALLEL, TENSOR_PARALLEL, PIPELINE_PARALLEL, SHARDING_PARALLEL, SEGMENT_PARALLEL = range(5)


class CommunicateTopology:
    """Ranks laid out on named axes, of which the last varies fastest."""

    def __init__(
        self, hybrid_group_names: Sequence[str] = tuple(AXES.values()), dims: Sequence[int] = (1,) * 6
    ) -> None:
        self._parallel_names, self._dims = list(hybrid_group_names), list(dims)
        self.coordinate: Any = collections.namedtuple("Coordinate", self._parallel_names)  # type: ignore[misc]
        self._ranks = np.arange(np.prod(self._dims)).reshape(self._dims)

    def get_hybrid_group_names(self) -> list[str]:
        """The names of the axes."""
        return self._parallel_names

    def get_dim(self, axis_name: str) -> int:
        """The length of an axis."""
        return self._dims[self._parallel_names.index(axis_name)]

    get_dim_size = get_dim

    def world_size(self) -> int:
        """The number of ranks."""
        return self._ranks.size

    def get_rank(self, **args: int) -> int:
        """The rank at these coordinates."""
        return int(self._ranks[self.coordinate(**args)])

    def get_coord(self, rank: int) -> Any:
        """The coordinates of a rank."""
        return self.coordinate(*map(int, np.unravel_index(rank, self._dims)))

    def get_axis_list(self, axis_name: str, index: int) -> list[int]:
        """The ranks that have this coordinate on an axis."""
        return self._ranks.take(index, self._parallel_names.index(axis_name)).ravel().tolist()

    def get_fused_ranks(self, fused_axis: Sequence[str]) -> list[list[int]]:
        """The sets of ranks that differ on these axes only."""
        axes = sorted(map(self._parallel_names.index, fused_axis))
        last = np.moveaxis(self._ranks, axes, range(-len(axes), 0))
        return last.reshape(-1, int(np.prod([self._dims[axis] for axis in axes]))).tolist()

    def get_comm_list(self, axis_name: str) -> list[list[int]]:
        """The sets of ranks that differ on this axis only."""
        return self.get_fused_ranks([axis_name])

    def get_rank_from_stage(self, global_rank: int, **kwargs: int) -> int:
        """The rank that differs from `global_rank` in the given coordinates."""
        return self.get_rank(**{**self.get_coord(global_rank)._asdict(), **kwargs})


def _accessors(axis: str) -> tuple[Any, Any, Any, Any]:
    """The four methods that each axis has."""

    def rank(self: HybridCommunicateGroup) -> int:
        """This worker's coordinate on the axis."""
        return self._along[axis].ranks.index(self.global_rank)

    def world_size(self: HybridCommunicateGroup) -> int:
        """The length of the axis."""
        return self._along[axis].nranks

    def group(self: HybridCommunicateGroup) -> Group:
        """The workers that differ from this one on this axis only."""
        return self._along[axis]

    def src_rank(self: HybridCommunicateGroup) -> int:
        """The first rank of the axis's group."""
        return self._along[axis].ranks[0]

    return rank, world_size, group, src_rank


class HybridCommunicateGroup:
    """This worker's coordinates in a topology, and its group along each axis."""

    def __init__(self, topology: CommunicateTopology, hybrid_configs: Any = None) -> None:
        global _HYBRID_PARALLEL_GROUP
        self._topo, self.nranks, self.global_rank = topology, get_world_size(), get_rank()
        if topology.world_size() != self.nranks:
            degrees = dict(zip(topology._parallel_names, topology._dims))
            raise AssertionError(f"The degrees {degrees} need {topology.world_size()} workers, not {self.nranks}.")
        self._along = {axis: self._own_group(axis) for axis in AXES.values()}
        if self._along["sep"].nranks > 1 or self._along["context"].nranks > 1:
            raise errors.unimplemented("paddle_compat does not support a sep_degree or cp_degree above 1.")
        self._check_group = self._own_group("pipe", "sharding", "model")
        self._pp_mp_group = self._own_group("pipe", "model")
        self._dp_degree, self._pp_degree, self._sharding_degree, self._sep_degree, _, self._mp_degree = (
            group.nranks for group in self._along.values()
        )
        self.stage_id = self.get_stage_id()
        self.is_first_stage, self.is_last_stage = self.stage_id == 0, self.stage_id == self._pp_degree - 1
        _HYBRID_PARALLEL_GROUP = self

    def _own_group(self, *axes: str) -> Group:
        present = [axis for axis in axes if axis in self._topo.get_hybrid_group_names()]
        groups = [new_group(ranks) for ranks in self._topo.get_fused_ranks(present)]
        return next(group for group in groups if self.global_rank in group.ranks)

    get_data_parallel_rank, get_data_parallel_world_size, get_data_parallel_group, get_data_parallel_group_src_rank = (
        _accessors("data")
    )
    (
        get_model_parallel_rank,
        get_model_parallel_world_size,
        get_model_parallel_group,
        get_model_parallel_group_src_rank,
    ) = _accessors("model")
    (
        get_sharding_parallel_rank,
        get_sharding_parallel_world_size,
        get_sharding_parallel_group,
        get_sharding_parallel_group_src_rank,
    ) = _accessors("sharding")
    get_sep_parallel_rank, get_sep_parallel_world_size, get_sep_parallel_group, get_sep_parallel_group_src_rank = (
        _accessors("sep")
    )
    get_stage_id, get_pipe_parallel_world_size, get_pipe_parallel_group = _accessors("pipe")[:3]
    get_dp_sep_parallel_group = get_data_parallel_group

    def topology(self) -> CommunicateTopology:
        """The grid."""
        return self._topo

    def get_global_rank(self) -> int:
        """This worker's rank in the job."""
        return self.global_rank

    def get_check_parallel_group(self, sharding: bool = False) -> Group:
        """The workers that hold one copy of the model and its optimizer between them, or one shard of it."""
        return self._pp_mp_group if sharding else self._check_group

    def get_pp_mp_parallel_group(self) -> Group:
        """The workers that hold one copy of the model between them."""
        return self._pp_mp_group

    def get_rank_from_stage(self, stage_id: int, **kwargs: int) -> int:
        """The rank that has this worker's place in another stage of the pipeline."""
        return self._topo.get_rank_from_stage(self.global_rank, pipe=stage_id, **kwargs)

    def get_parallel_mode(self) -> int | None:
        """The most demanding kind of parallelism in use, or None with one worker."""
        degrees = {
            ParallelMode.PIPELINE_PARALLEL: self._pp_degree,
            ParallelMode.TENSOR_PARALLEL: self._mp_degree,
            ParallelMode.SHARDING_PARALLEL: self._sharding_degree,
            ParallelMode.DATA_PARALLEL: self._dp_degree,
        }
        return next((mode for mode, degree in degrees.items() if degree > 1), None)


def current() -> HybridCommunicateGroup:
    """The grid that `fleet.init` made. Packages catch the AttributeError to learn that there is none."""
    if _HYBRID_PARALLEL_GROUP is None:
        raise AttributeError("There is no hybrid communicate group: call fleet.init() first.")
    return _HYBRID_PARALLEL_GROUP
