"""Keeps a tensor's history apart from its memory, as Paddle does.

In Paddle a write changes the values of every view, and the history of the written tensor alone. torch rewrites the
history of the base and of all its views. So no write is made while a Tensor in a graph holds one of torch's views:
each is first given a stand-in, which has the same memory and history but is no view.
"""

from __future__ import annotations

import contextlib
import weakref
from typing import TYPE_CHECKING, Any

import torch
from torch.autograd.graph import GradientEdge, get_gradient_edge

from .torch_private import is_transforming

if TYPE_CHECKING:
    from .gradient_state import GradientState

EARLIER = "paddle_earlier_leaves"
_views: list[weakref.ref[GradientState]] = []
_is_compiling = torch.compiler.is_dynamo_compiling


class _Attach(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, value: torch.Tensor, memory: list[torch.Tensor]) -> torch.Tensor:
        ctx.set_materialize_grads(False)
        return memory[0].detach()

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, None]:
        return gradients[0], None


def attach(value: torch.Tensor, memory: torch.Tensor) -> torch.Tensor:
    """A tensor in `memory` that passes its gradient to `value`. A clone would stop sharing with the other views."""
    with torch.enable_grad():
        return _Attach.apply(value if value.device == memory.device else value.to(memory.device), [memory])


def notes(node: Any) -> dict[Any, Any]:
    """What may be kept on a node of the graph. torch's stubs declare it as a method."""
    return node.metadata


def stand_in(value: torch.Tensor, memory: torch.Tensor) -> torch.Tensor:
    """`attach`, for a result that hooks and `paddle.grad` take to be `value` itself."""
    result = attach(value, memory)
    notes(result.grad_fn)["stands for"] = edge(value)
    return result


def edge(value: torch.Tensor) -> GradientEdge:
    """Where in the graph the whole gradient of a tensor arrives."""
    own = get_gradient_edge(value)
    return notes(own.node).get("stands for", own)


def note_successor(old: torch.Tensor, new: torch.Tensor) -> None:
    """Remember that a leaf has taken the place of another, for as long as a graph holds that one."""
    vars(new)[EARLIER] = [weakref.ref(leaf) for leaf in (*predecessors(old), old)]


def predecessors(leaf: torch.Tensor) -> list[torch.Tensor]:
    """The leaves whose place this one has taken."""
    return [earlier for held in vars(leaf).get(EARLIER, ()) if (earlier := held()) is not None]


def shaped_for(leaf: torch.Tensor, gradient: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    """The gradient of an earlier leaf, as one of this leaf."""
    gradient = gradient.to(leaf.device, dtype)
    return gradient if gradient.shape == leaf.shape else gradient.to_dense().reshape(leaf.shape)


def is_traced() -> bool:
    """Whether torch is compiling or transforming the running code, which it can only do by its own rules."""
    return _is_compiling() or is_transforming()


def note_view(tensor: GradientState) -> None:
    """Remember that a Tensor in a graph holds one of torch's views."""
    if _is_compiling():
        return
    _views.append(weakref.ref(tensor))
    if (count := len(_views)) >= 1024 and not count & (count - 1):
        alive = [view for view in _views[:count] if view() is not None]
        if len(alive) <= count // 2:
            _views[:count] = alive


def pin_views() -> None:
    """Before a write: fix the history of all views made since the last one, which is cheaper than choosing."""
    if _is_compiling() or not _views or is_transforming():
        return
    with contextlib.suppress(IndexError):
        while True:
            if (tensor := _views.pop()()) is not None:
                with contextlib.suppress(RuntimeError):  # Plain torch code has spoiled it, which shows if it is used.
                    tensor._pin()
