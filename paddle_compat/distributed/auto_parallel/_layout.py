"""Where the elements of a tensor lie, and moving them elsewhere with DTensor."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ..._core import errors, place
from .._environment import get_rank, get_world_size
from .._groups import init_parallel_env
from ._mesh import Partial, Placement, ProcessMesh, ReduceType, Replicate, Shard

_REDUCTIONS = dict(zip(ReduceType, ("sum", "max", "min", "product", "avg", "max", "min")))
# What the workers other than the first hold, so that the reduction gives the first one's value.
_NEUTRAL = {ReduceType.kRedSum: 0, ReduceType.kRedProd: 1}


@functools.cache
def _connected(mesh: ProcessMesh, job: object) -> Any:
    from torch.distributed.device_mesh import DeviceMesh

    return DeviceMesh(place.default().type, mesh.mesh.tolist())


def device_mesh(mesh: ProcessMesh) -> Any:
    """torch's form of a mesh. As in Paddle, the first use joins the job."""
    if (job := init_parallel_env()) is None:
        raise errors.not_found(
            f"The mesh has the workers {mesh.process_ids}, but this process runs alone.",
            "Start the job with `-m paddle.distributed.launch`.",
        )
    return _connected(mesh, job)


def _for_torch(placement: Placement) -> Any:
    from torch.distributed import tensor as kinds

    if isinstance(placement, Partial):
        return kinds.Partial(_REDUCTIONS[placement.reduce_type])
    return kinds.Shard(placement.dim) if isinstance(placement, Shard) else kinds.Replicate()


def _check(mesh: ProcessMesh) -> None:
    if not isinstance(mesh, ProcessMesh):
        raise errors.invalid_argument(f"The mesh must be a ProcessMesh, but is {type(mesh).__name__}.")
    workers = get_world_size()
    if get_rank() not in mesh.process_ids or (workers > 1 and sorted(mesh.process_ids) != list(range(workers))):
        raise errors.unimplemented(
            f"A mesh must hold all {workers} workers of the job, but this one has {mesh.process_ids}.",
            "For pipeline stages, use fleet's PipelineLayer.",
        )
    # torch numbers the members of a group in rising order, and would join the parts in that order.
    if any((np.diff(mesh.mesh, axis=axis) < 0).any() for axis in range(mesh.ndim)):
        raise errors.unimplemented(f"Ranks must rise along each axis of a mesh, but it is {mesh.mesh.tolist()}.")


@dataclasses.dataclass(frozen=True)
class Layout:
    """A mesh, with one placement for each of its axes."""

    mesh: ProcessMesh
    placements: tuple[Placement, ...]

    @classmethod
    def checked(cls, mesh: ProcessMesh, placements: Sequence[Placement], ndim: int) -> Layout:
        """The layout that a script asks for, for a tensor with `ndim` axes. Missing placements replicate."""
        _check(mesh)
        given = list(placements)
        if not all(isinstance(one, Placement) for one in given) or any(map(Placement.is_shard, given[mesh.ndim :])):
            raise errors.invalid_argument(f"A mesh of shape {mesh.shape} cannot take the placements {given}.")
        if any(isinstance(one, Shard) and not -ndim <= one.dim < ndim for one in given):
            raise errors.invalid_argument(f"The placements {given} name an axis that a {ndim}-D tensor lacks.")
        given = [Shard(one.dim % ndim) if isinstance(one, Shard) else one for one in given]
        return cls(mesh, tuple([*given, *[Replicate()] * mesh.ndim][: mesh.ndim]))

    def __str__(self) -> str:
        ranks, names = ",".join(map(str, self.mesh.process_ids)), ",".join(self.mesh.dim_names)
        mesh = f"{{shape: [{','.join(map(str, self.mesh.shape))}], process_ids: [{ranks}], dim_names: [{names}]}}"
        return f"process_mesh={mesh}, placements={list(self.placements)}"

    def without(self, kind: type[Placement] = Placement) -> Layout:
        """This layout with the placements of a kind, or all, changed to Replicate."""
        return Layout(self.mesh, tuple(Replicate() if isinstance(one, kind) else one for one in self.placements))

    @property
    def is_whole(self) -> bool:
        """Whether each worker has the whole value."""
        return all(size == 1 or one.is_replicated() for size, one in zip(self.mesh.shape, self.placements))

    @property
    def num_shard(self) -> int:
        """Into how many parts the tensor is cut."""
        return int(np.prod([size for size, one in zip(self.mesh.shape, self.placements) if one.is_shard()]))

    @property
    def coordinate(self) -> list[int]:
        """This worker's position on each axis of the mesh."""
        return np.argwhere(self.mesh.mesh == get_rank())[0].tolist()

    def region(self, shape: Sequence[int]) -> tuple[slice, ...]:
        """This worker's part of a tensor. Runs are as long as the first, so the last are short or empty."""
        spans = [range(size) for size in shape]
        for count, position, one in zip(self.mesh.shape, self.coordinate, self.placements):
            if isinstance(one, Shard):
                length = -(-len(spans[one.dim]) // count)
                spans[one.dim] = spans[one.dim][position * length : (position + 1) * length]
        return tuple(slice(span.start, span.stop) for span in spans)

    def cut(self, whole: torch.Tensor) -> torch.Tensor:
        """This worker's part of a value that all workers have. It may share that value's memory."""
        part = whole[self.region(whole.shape)]
        for position, one in zip(self.coordinate, self.placements):
            if position and isinstance(one, Partial) and one.reduce_type in _NEUTRAL:
                part = torch.full_like(part, _NEUTRAL[one.reduce_type])
        return part

    def dtensor(self, part: torch.Tensor, shape: torch.Size) -> Any:
        """The DTensor of which this worker has `part`."""
        from torch.distributed.tensor import DTensor

        placements, strides = list(map(_for_torch, self.placements)), torch.empty(shape, device="meta").stride()
        return DTensor.from_local(part.detach(), device_mesh(self.mesh), placements, shape=shape, stride=strides)

    def part_of(self, dtensor: Any) -> torch.Tensor:
        """This worker's part of a DTensor, after it is moved to this layout."""
        part = dtensor.redistribute(placements=list(map(_for_torch, self.placements))).to_local()
        return part if type(part) is torch.Tensor else part.wait()

    def moved(self, part: torch.Tensor, shape: torch.Size, target: Layout) -> torch.Tensor:
        """This worker's part under `target`, from its part under this layout."""
        if self == target:
            return part
        if self.is_whole:
            return target.cut(part)
        if self.mesh != target.mesh or target != target.without(Partial):
            return target.cut(self.moved(part, shape, self.without()))
        if part.dtype is torch.int16:  # Neither Gloo nor NCCL carries it.
            return self.moved(part.int(), shape, target).short()
        return target.part_of(self.dtensor(part, shape))


def settled(mesh: ProcessMesh, dtensor: Any) -> Layout:
    """The layout for a result of DTensor's. Sums are finished at once, so that one worker alone can print a loss."""
    from torch.distributed import tensor as kinds

    return Layout(
        mesh, tuple(Shard(one.dim) if type(one) is kinds.Shard else Replicate() for one in dtensor.placements)
    )
