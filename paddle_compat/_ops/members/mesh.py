"""Where a tensor lies on a mesh of workers. One that lies on none answers None."""

from __future__ import annotations

from typing import Any

from ..._core.tensor import Tensor, wrap
from ._attach import eager_member, member


def _layout(tensor: Any) -> Any:
    return getattr(tensor._t, "mesh_layout", None) if isinstance(tensor, Tensor) else None


@member
def is_dist(self: Any) -> bool:
    """Whether the tensor lies on a mesh."""
    return _layout(self) is not None


@eager_member  # type: ignore[misc]
@property
def process_mesh(self: Tensor) -> Any:
    """The mesh."""
    return _layout(self).mesh if is_dist(self) else None


@eager_member  # type: ignore[misc]
@property
def placements(self: Tensor) -> list[Any] | None:
    """How the tensor lies along each axis of its mesh."""
    return list(_layout(self).placements) if is_dist(self) else None


@eager_member  # type: ignore[misc]
@property
def num_shard(self: Tensor) -> int | None:
    """Into how many parts the tensor is cut."""
    return _layout(self).num_shard if is_dist(self) else None


@eager_member
def _local_value(self: Any) -> Tensor | None:
    """This worker's part, which shares its memory and passes no gradient."""
    return wrap(self._t.local().detach()) if is_dist(self) else None


@eager_member  # type: ignore[misc]
@property
def _local_shape(self: Any) -> list[int] | None:
    """The shape of this worker's part."""
    return list(self._t.local().shape) if is_dist(self) else None
