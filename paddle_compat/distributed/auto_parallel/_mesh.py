"""Meshes, and the ways in which a tensor can lie along an axis of one."""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Sequence
from typing import Any

import numpy as np

__all__ = ["Partial", "Placement", "ProcessMesh", "ReduceType", "Replicate", "Shard", "get_mesh", "set_mesh"]


class ProcessMesh:
    """Ranks in an array whose axes have names."""

    def __init__(
        self,
        mesh: Any = None,
        dim_names: Sequence[str] | None = None,
        shape: Sequence[int] | None = None,
        process_ids: Sequence[int] | None = None,
    ) -> None:
        self.mesh = np.array(process_ids).reshape(shape) if mesh is None else np.array(mesh)
        self.shape, self.ndim, self.process_ids = list(self.mesh.shape), self.mesh.ndim, self.mesh.ravel().tolist()
        self.dim_names = [f"d{axis}" for axis in range(self.ndim)] if dim_names is None else list(dim_names)
        if len(set(self.process_ids)) != len(self.process_ids) or len(set(self.dim_names)) != self.ndim:
            raise AssertionError(f"A mesh needs distinct ranks and a distinct name for each axis, but has {self}.")

    def get_dim_size(self, dim: str | int) -> int:
        """The length of an axis."""
        return self.shape[self.dim_names.index(dim) if isinstance(dim, str) else dim]

    dim_size = get_dim_size

    @property
    def size(self) -> int:
        """The number of workers."""
        return self.mesh.size

    def contains(self, process_id: int) -> bool:
        """Whether a rank is in the mesh."""
        return process_id in self.process_ids

    def get_rank_by_dim_and_process_id(self, dim: str | int, process_id: int) -> int:
        """A rank's position along an axis, or -1 if it is not in the mesh."""
        found = np.argwhere(self.mesh == process_id)
        return int(found[0, self.dim_names.index(dim) if isinstance(dim, str) else dim]) if len(found) else -1

    def get_mesh_with_dim(self, dim_name: str, index: Any = None) -> ProcessMesh:
        """The mesh with this axis moved to the front, or its part at `index` on that axis."""
        names = [dim_name, *(name for name in self.dim_names if name != dim_name)]
        moved = ProcessMesh(np.moveaxis(self.mesh, self.dim_names.index(dim_name), 0), names)
        return moved if index is None else moved[index]

    def __getitem__(self, index: int | slice | tuple[int | slice, ...]) -> ProcessMesh:
        keys = index if isinstance(index, tuple) else (index,)
        if not all(isinstance(key, (int, slice)) for key in keys):
            raise TypeError(f"A mesh is indexed by integers and slices here, not by {index!r}.")
        names = [name for key, name in zip(keys, self.dim_names) if isinstance(key, slice)] + self.dim_names[
            len(keys) :
        ]
        return ProcessMesh(np.atleast_1d(self.mesh[keys]), names or None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ProcessMesh) and (self.shape, self.process_ids) == (other.shape, other.process_ids)

    def __hash__(self) -> int:
        return hash(tuple(self.process_ids))

    def __repr__(self) -> str:
        return f"shape {self.shape}, process_ids {self.process_ids}, dim_names {self.dim_names}"


_chosen: ProcessMesh | None = None


def set_mesh(mesh: ProcessMesh) -> None:
    """Choose the mesh that `get_mesh` gives."""
    global _chosen
    _chosen = mesh


def get_mesh() -> ProcessMesh | None:
    """The mesh that `set_mesh` was given."""
    return _chosen


class ReduceType(enum.IntEnum):
    """How the workers' values of a partial tensor make the whole."""

    kRedSum, kRedMax, kRedMin, kRedProd, kRedAvg, kRedAny, kRedAll = range(7)


class Placement:
    """How a tensor lies along one axis of a mesh."""

    def is_shard(self, dim: int | None = None) -> bool:
        """Whether the tensor is split, and if `dim` is given, on that axis."""
        return isinstance(self, Shard) and dim in (None, self.dim)

    def is_replicated(self) -> bool:
        """Whether each worker has the whole."""
        return isinstance(self, Replicate)

    def is_partial(self) -> bool:
        """Whether the workers' values are still to be combined."""
        return isinstance(self, Partial)


@dataclasses.dataclass(frozen=True)
class Replicate(Placement):
    """Each worker has the whole."""


@dataclasses.dataclass(frozen=True)
class Shard(Placement):
    """Each worker has a run of the tensor's axis `dim`."""

    dim: int

    def get_dim(self) -> int:
        """The axis that is split."""
        return self.dim


@dataclasses.dataclass(frozen=True)
class Partial(Placement):
    """The tensor is the sum, or another reduction, of the workers' values."""

    reduce_type: ReduceType = ReduceType.kRedSum

    def __repr__(self) -> str:
        return f"Partial(reduce_type={self.reduce_type.name.removeprefix('kRed').upper()})"
