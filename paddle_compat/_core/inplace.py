"""Paddle's rules for writing into a tensor that already exists."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import torch

from . import errors, history, hooks
from .dtype import is_inexact
from .torch_private import has_accumulation_hooks, version, view_base
from .torch_versions import gradient_dtype, is_exporting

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
    return value.detach() if is_exporting() else value.data


def modify(tensor: Tensor, needs_graph: bool, kernel: Callable[[torch.Tensor], object]) -> None:
    """Run one of torch's in-place kernels on a tensor, as Paddle's would run: no other tensor's history changes."""
    history.pin_views()
    if not needs_graph:
        kernel(tensor._t)
        tensor._write_back()
        return
    source = _source(tensor)
    is_own = view_base(source) is None and not (source.is_leaf and source.requires_grad)
    target = source if is_own else history.attach(source, source)
    kernel(target)
    tensor._write_back()
    _settle(tensor, source, target)


def _source(tensor: Tensor) -> torch.Tensor:
    """What a recorded write reads. Paddle clears the target's stop_gradient first, so its old values get a gradient."""
    node = tensor._node
    if node.requires_grad or not is_inexact(node.dtype) or history.is_traced():
        return node
    return node.detach().requires_grad_()


def _settle(tensor: Tensor, source: torch.Tensor, result: torch.Tensor) -> None:
    if result is not tensor._t:
        if source is not (node := tensor._node):
            source.grad = node.grad
            tensor._set(_t=source, _parked=None)
        tensor._take_history(result)


def compute(tensor: Tensor, needs_graph: bool, function: Callable[[torch.Tensor], torch.Tensor]) -> None:
    """Make `function` of a tensor's values the result of one in-place call on it. Shape and dtype may change."""
    if not needs_graph:
        write(tensor, function(tensor._t))
        return
    history.pin_views()
    source = _source(tensor)
    value = function(source.clone())  # Backward may need the values that are about to be overwritten.
    if value.requires_grad:
        _settle(tensor, source, source)
    write(tensor, value)


def write(tensor: Tensor, value: torch.Tensor) -> None:
    """Make `value` the result of one in-place call on `tensor`. A constant leaves it in its graph, passing zeros."""
    old = tensor._t
    if value.shape != old.shape or value.dtype != old.dtype:
        rebind(tensor, value)
    elif not (torch.is_grad_enabled() and (old.requires_grad or value.requires_grad)):
        tensor._copy_in(value, counted=True)
    elif value.requires_grad and not history.is_traced():
        tensor._copy_in(value, counted=True)
        tensor._take_history(history.attach(value, old))
    else:
        modify(tensor, True, lambda target: target.copy_(unshared(value, target)))


def rebind(tensor: Tensor, value: torch.Tensor) -> None:
    """Point `tensor` at other memory, or another view of its own, and count one in-place call."""
    history.pin_views()
    count = tensor.inplace_version + 1
    torch.autograd.graph.increment_version(tensor._t)
    if value.requires_grad:
        tensor._take_history(value)
        history.note_view(tensor)
    else:
        replace_data(tensor, value)
    tensor._set(_version_offset=count - version(tensor._t))


def replace_data(tensor: Tensor, value: torch.Tensor) -> None:
    """Swap in a tensor that has no graph. Graphs that exist keep the old values.

    `stop_gradient` and hooks stay, and so do history and gradient where they still fit.
    """
    node, stop_gradient = tensor._node, tensor.stop_gradient
    on_mesh = hasattr(node, "mesh_layout") or hasattr(value, "mesh_layout")
    fits = node.shape == value.shape
    if on_mesh or not (node.requires_grad and is_inexact(value.dtype) and (fits or node.is_leaf)):
        gradient = node.grad if node.is_leaf and fits and not on_mesh and is_inexact(value.dtype) else None
        tensor._set(_t=value.detach(), _parked=None)
        tensor._t.grad = None if gradient is None else gradient.to(value.device, value.dtype)
    elif not node.is_leaf:
        tensor._move_history(value)
    elif fits and (type(node) is not torch.Tensor or has_accumulation_hooks(node)):
        node.data = value  # A torch module or a sharded optimizer holds this very leaf.
        node.grad = None if node.grad is None else node.grad.to(value.device, value.dtype)
        tensor._set(_t=node, _parked=None)
    else:
        tensor._set(_t=_succeed(node, value), _parked=None)
    tensor._set(_zeros=None)
    tensor.stop_gradient = stop_gradient


def _succeed(old: torch.Tensor, value: torch.Tensor) -> torch.Tensor:
    """A new leaf that takes over from an old one, also as the receiver of what earlier graphs send."""
    new = value.detach().requires_grad_()
    vars(new).update((key, item) for key, item in vars(old).items() if key != history.EARLIER)
    if (own := hooks.existing(old)) is not None:
        own.move_to(new)
    if new.numel() != old.numel():
        return new
    history.note_successor(old, new)
    if gradient_dtype(old) != old.dtype == new.dtype:
        new.grad_dtype = old.grad_dtype
    if old.grad is not None:
        new.grad, old.grad = history.shaped_for(new, old.grad, gradient_dtype(new)), None

    def hand_over(leaf: torch.Tensor) -> None:
        gradient, leaf.grad = leaf.grad, None
        if gradient is not None and (own := hooks.existing(new)) is not None and own.functions:
            own.collect(gradient)
        elif gradient is not None:
            new.backward(history.shaped_for(new, gradient, new.dtype))

    old.register_post_accumulate_grad_hook(hand_over)
    return new


def overwrite(tensor: Tensor, value: torch.Tensor) -> None:
    """Change the values unseen by autograd and the version count, as `set_value` and optimizers do."""
    tensor._copy_in(value, counted=False)


def assign(tensor: Tensor, value: torch.Tensor, counted: bool = True) -> None:
    """What `assign(value, tensor)` and `out=tensor` do, also to a trainable leaf. A constant keeps the history."""
    old = tensor._t
    if value.shape != old.shape or value.dtype != old.dtype:
        rebind(tensor, value)
    elif value.requires_grad and not (old.requires_grad and old.is_leaf and history.is_traced()):
        write(tensor, value)
    else:
        tensor._copy_in(value, counted)
