"""Putting tensors on a mesh, moving them, and taking them off."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch

from ..._core import errors
from ..._core.parameter import EagerParamBase
from ..._core.tensor import Tensor, wrap
from ..._ops.creation import to_tensor
from .._environment import get_world_size
from .._groups import init_parallel_env
from ..communication import all_gather_object
from ._distributed_tensor import DistributedTensor, Memory, part_under, whole
from ._layout import Layout
from ._mesh import Partial, Placement, ProcessMesh, Shard

__all__ = ["dtensor_from_fn", "reshard", "shard_tensor", "unshard_dtensor"]

_PARAMETER_OPTIONS = ("optimize_attr", "regularizer", "do_model_average", "need_clip")


def laid_out(value: torch.Tensor, layout: Layout) -> DistributedTensor:
    """A copy of any tensor under a layout, outside the graph."""
    part = part_under(value.detach(), layout).clone(memory_format=torch.contiguous_format)
    return DistributedTensor(Memory(layout, part, value.shape))


def keep_gradient_under(leaf: torch.Tensor, layout: Layout) -> None:
    """Have each gradient of a leaf arrive under this layout."""

    def move(gradient: Any) -> Any:
        is_there = gradient is None or getattr(gradient, "mesh_layout", None) == layout
        return gradient if is_there else _Convert.apply(gradient, lambda one: laid_out(one, layout), lambda one: one)

    if leaf.requires_grad:
        leaf.register_hook(move)


class _Convert(torch.autograd.Function):
    """Changes where a value lies. `back` does the opposite for its gradient."""

    @staticmethod
    def forward(ctx: Any, value: torch.Tensor, there: Callable[..., Any], back: Callable[..., Any]) -> torch.Tensor:
        ctx.functions = back, there
        return there(value)

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> Any:
        return _Convert.apply(gradients[0], *ctx.functions), None, None


def _distributed(tensor: Any) -> DistributedTensor:
    if not isinstance(getattr(tensor, "_t", None), DistributedTensor):
        raise errors.invalid_argument("The input should be a distributed tensor.", "Make one with shard_tensor.")
    return tensor._t


def _in_place_of(old: Any, value: torch.Tensor, name: str) -> Any:
    options = {option: getattr(old, option) for option in _PARAMETER_OPTIONS}
    return EagerParamBase.holding(value, name=name, trainable=old.trainable, **options)


def shard_tensor(
    data: Any,
    mesh: ProcessMesh,
    placements: Sequence[Placement],
    dtype: Any = None,
    place: Any = None,
    stop_gradient: bool | None = None,
) -> Tensor:
    """A new leaf on `mesh`, from a value that every worker has. A parameter gives a parameter."""
    if hasattr(data, "block") and not isinstance(data, Tensor):
        raise errors.unimplemented("A static program cannot hold tensors on a mesh.")
    source = data.detach() if isinstance(data, Tensor) and dtype is place is None else to_tensor(data, dtype, place)
    layout = Layout.checked(mesh, placements, source.ndim)
    value = laid_out(source._t, layout)
    result = _in_place_of(data, value, f"{data.name}.dist") if isinstance(data, EagerParamBase) else wrap(value)
    result.stop_gradient = getattr(data, "stop_gradient", True) if stop_gradient is None else stop_gradient
    keep_gradient_under(result._t, layout.without(Partial))
    return result


def dtensor_from_fn(
    fn: Callable[..., Tensor], mesh: ProcessMesh, placements: Sequence[Placement], *args: Any, **kwargs: Any
) -> Tensor:
    """`shard_tensor` of what `fn(*args, **kwargs)` makes."""
    return shard_tensor(fn(*args, **kwargs), mesh, placements)


def reshard(dist_tensor: Tensor, mesh: ProcessMesh, placements: Sequence[Placement]) -> Tensor:
    """The same value under other placements. Gradients pass, and a plain tensor counts as replicated."""
    value, layout = dist_tensor._t, Layout.checked(mesh, placements, dist_tensor.ndim)
    before = getattr(value, "mesh_layout", layout.without()).without(Partial)
    return wrap(_Convert.apply(value, lambda one: laid_out(one, layout), lambda one: laid_out(one, before)))


def unshard_dtensor(dist_tensor: Tensor) -> Tensor:
    """The whole value as a plain tensor on every worker, or as a new parameter for a parameter."""
    value = _distributed(dist_tensor)
    before = value.mesh_layout.without(Partial)
    plain = _Convert.apply(value, lambda one: whole(one).clone(), lambda one: laid_out(one, before))
    return (
        _in_place_of(dist_tensor, plain, dist_tensor.name) if isinstance(dist_tensor, EagerParamBase) else wrap(plain)
    )


def _exchange(layout: Layout, shape: torch.Size) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """The functions from a part to the distributed tensor, and back."""
    return (
        lambda part: DistributedTensor(Memory(layout, part.detach().clone(), shape)),
        lambda value: part_under(value, layout).clone(),
    )


def dtensor_from_local(local_tensor: Tensor, mesh: ProcessMesh, placements: Sequence[Placement]) -> Tensor:
    """The tensor of which this worker has `local_tensor`. The workers' parts must have one shape."""
    layout, sizes = Layout.checked(mesh, placements, local_tensor.ndim), list(local_tensor._t.shape)
    if local_tensor.is_dist():
        raise errors.invalid_argument("The input should be a local tensor, but lies on a mesh.")
    if get_world_size() > 1:
        init_parallel_env()
        all_gather_object(shapes := [], sizes)  # type: ignore[var-annotated]
        if any(other != sizes for other in shapes):
            raise errors.invalid_argument(f"The workers' parts must have one shape, but have {shapes}.")
    for count, placement in zip(mesh.shape, layout.placements):
        if isinstance(placement, Shard):
            sizes[placement.dim] *= count
    shape = torch.Size(sizes)
    join, split = _exchange(layout, shape)[0], _exchange(layout.without(Partial), shape)[1]
    return wrap(_Convert.apply(local_tensor._t, join, split))


def dtensor_to_local(dist_tensor: Tensor, mesh: ProcessMesh | None, placements: Sequence[Placement] | None) -> Tensor:
    """This worker's part. Its gradient is taken to lie as `placements` says, or else as the tensor does."""
    value = _distributed(dist_tensor)
    layout = value.mesh_layout.without(Partial)
    if placements is not None:
        layout = Layout.checked(mesh or layout.mesh, placements, value.ndim)
    return wrap(_Convert.apply(value, _exchange(value.mesh_layout, value.shape)[1], _exchange(layout, value.shape)[0]))
