"""Paddle's rules for writing into a tensor that already exists."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import torch

from . import errors
from .dtype import is_inexact
from .torch_private import version, view_base

if TYPE_CHECKING:
    from .tensor import Tensor


def check_writable(tensor: Tensor) -> None:
    """Refuse an in-place op on a trainable leaf, unless gradients are off."""
    value = tensor._t
    if value.requires_grad and value.is_leaf and torch.is_grad_enabled():
        raise errors.invalid_argument(
            f"Leaf Var ({tensor.name}) that doesn't stop gradient can't use inplace strategy.",
            "Write under paddle.no_grad(), or use set_value.",
        )


def shares_memory(a: torch.Tensor, b: torch.Tensor) -> bool:
    """Whether two dense tensors lie in one allocation. A compiler's trace cannot tell, so there they may."""
    if torch.compiler.is_dynamo_compiling():
        return True
    return a.layout is b.layout is torch.strided and a.untyped_storage() is b.untyped_storage()


def unshared(value: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
    """`value`, safe to copy into `target`: torch refuses overlapping memory, as in `x[1:] = x[:-1]`."""
    return value.clone() if shares_memory(value, target) else value


def defensive_copy(value: torch.Tensor) -> torch.Tensor:
    """A copy for the side of an op that torch saves for backward and Paddle does not.

    A valid script may then change that tensor in place before it calls backward.
    """
    return value.clone() if value.requires_grad and torch.is_grad_enabled() else value


def unseen(value: torch.Tensor) -> torch.Tensor:
    """The tensor's memory, for a write that autograd neither records nor counts. torch.export cannot follow `.data`."""
    return value.detach() if torch.compiler.is_exporting() else value.data


class _Attach(torch.autograd.Function):
    """Gives existing memory the history of `value`. A clone would stop sharing with the other views."""

    @staticmethod
    def forward(ctx: Any, value: torch.Tensor, memory: list[torch.Tensor]) -> torch.Tensor:
        return memory[0].detach()

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, None]:
        return gradients[0], None


def torch_can_write(tensor: Tensor, needs_graph: bool) -> bool:
    """Whether torch's own in-place op means what Paddle's does.

    Through a view, Paddle changes the base's values and leaves its history alone. torch rewrites that too, or refuses.
    """
    return "_origin" not in vars(tensor) and (not needs_graph or view_base(tensor._t) is None)


def write(tensor: Tensor, value: torch.Tensor) -> None:
    """Make `value` the result of one in-place call on `tensor`. Shape and dtype may change."""
    old = tensor._t
    if value.shape != old.shape or value.dtype != old.dtype:
        rebind(tensor, value)
    elif not (torch.is_grad_enabled() and (old.requires_grad or value.requires_grad)):
        tensor._copy_in(value, counted=True)
    elif torch_can_write(tensor, needs_graph=True):
        old.copy_(unshared(value, old))
    else:
        if not value.requires_grad:
            value = old.clone().copy_(value)  # Stays in the graph, with a zero gradient.
        tensor._copy_in(value, counted=True)
        tensor._t = _Attach.apply(value, [old])


def rebind(tensor: Tensor, value: torch.Tensor) -> None:
    """Point `tensor` at other memory, or another view of its own, and count one in-place call."""
    count = tensor.inplace_version + 1
    torch.autograd.graph.increment_version(tensor._t)
    if value.requires_grad:
        tensor._t = value
    else:
        replace_data(tensor, value)
    tensor._version_offset = count - version(tensor._t)


def replace_data(tensor: Tensor, value: torch.Tensor) -> None:
    """Swap in a tensor that has no graph, keeping `stop_gradient` and, where they still fit, gradient and hooks."""
    node, stop_gradient = tensor._node, tensor.stop_gradient
    # torch cannot swap the memory of a tensor on a mesh.
    is_swappable = node is tensor._t and not (hasattr(node, "mesh_layout") or hasattr(value, "mesh_layout"))
    if is_swappable and node.requires_grad and node.shape == value.shape and is_inexact(value.dtype):
        node.data = value
        if node.is_leaf and node.grad is not None:
            node.grad = node.grad.to(value)
    else:
        tensor._t, tensor._parked = value.detach(), None
        tensor.stop_gradient = stop_gradient


def overwrite(tensor: Tensor, value: torch.Tensor) -> None:
    """Change the values unseen by autograd and the version count, as `set_value` and optimizers do."""
    tensor._copy_in(value, counted=False)


def assign(tensor: Tensor, value: torch.Tensor) -> None:
    """What `assign(value, tensor)` and `out=tensor` do: a write that is allowed on a trainable leaf too."""
    old = tensor._t
    if not (old.requires_grad and old.is_leaf):
        write(tensor, value)
    elif value.shape != old.shape or value.dtype != old.dtype:
        rebind(tensor, value)
    else:
        tensor._copy_in(value, counted=True)
        if value.requires_grad:
            tensor._t = _Attach.apply(value, [old])
