"""The half of Tensor that knows about gradients."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch.utils.hooks import RemovableHandle

from . import arrays, engine, era, errors
from .dtype import is_inexact

if TYPE_CHECKING:
    from .tensor import Tensor


class TensorHookRemoveHelper:
    """The handle of a gradient hook."""

    def __init__(self, handle: RemovableHandle | None) -> None:
        self._handle = handle

    def remove(self) -> bool:
        """Remove the hook, and say whether it was still there."""
        handle, self._handle = self._handle, None
        if handle is not None:
            handle.remove()
        return handle is not None


class BackwardStrategy:
    """Paddle 1's hint for the order in which gradients are summed."""

    sort_sum_gradient = False


def _gradient_dtype(node: torch.Tensor) -> torch.dtype:
    """Mixed precision may keep a float32 gradient for a half-precision leaf."""
    return (node.is_leaf and node.grad_dtype) or node.dtype


class GradientState:
    """`stop_gradient`, `grad`, `backward` and hooks. Rare state defaults on the class, so new tensors pay nothing."""

    __slots__ = ("__dict__", "__weakref__", "_t")
    _t: torch.Tensor

    # stop_gradient is False although torch records no graph, as on an integer tensor.
    _claims_gradient = False
    # While stop_gradient is True: the tensor that is in the graph, and the detached twin that stands in for it.
    _parked: tuple[torch.Tensor, torch.Tensor] | None = None
    # clear_grad() has left zeros, which are only allocated if someone looks.
    _grad_is_zero = False
    # `.grad` was handed out, so clear_grad() must really write the zeros.
    _grad_is_shared = False
    # The gradient came straight from a PyLayer, and keeps the stop_gradient that it had there.
    _grad_stops = False

    @staticmethod
    def _wrap(value: torch.Tensor) -> Tensor:
        raise NotImplementedError

    @property
    def _node(self) -> torch.Tensor:
        """The torch tensor that gradients arrive at."""
        value, parked = self._t, self._parked
        return parked[0] if parked is not None and parked[1] is value and not value.requires_grad else value

    @property
    def stop_gradient(self) -> bool:
        """Whether ops that use this tensor from now on pass no gradient to it."""
        return not (self._t.requires_grad or self._claims_gradient)

    @stop_gradient.setter
    def stop_gradient(self, stop: bool) -> None:
        value, node = self._t, self._node
        self._claims_gradient = False
        if stop:
            if value.requires_grad:  # Graphs that were built already keep the original.
                self._t = value.detach()
                self._parked = (value, self._t)
        elif not is_inexact(value.dtype):
            self._claims_gradient = True
        elif not value.requires_grad:
            self._t, self._parked = (value.detach().requires_grad_() if node is value else node), None

    @property
    def requires_grad(self) -> bool:
        """The opposite of `stop_gradient`."""
        return not self.stop_gradient

    @requires_grad.setter
    def requires_grad(self, required: bool) -> None:
        if not isinstance(required, bool):
            raise TypeError(f"requires_grad must be a bool, but received {type(required).__name__}")
        self.stop_gradient = not required

    def requires_grad_(self, requires_grad: bool = True) -> Any:
        """Set `requires_grad` and return this tensor."""
        self.requires_grad = requires_grad
        return self

    @property
    def is_leaf(self) -> bool:
        """Whether no recorded op made this tensor."""
        return self._node.is_leaf

    @property
    def grad_fn(self) -> Any:
        """The node of the backward graph that made this tensor."""
        return self._node.grad_fn

    def _gradient(self) -> torch.Tensor | None:
        """The accumulated gradient as a torch tensor, with the zeros of clear_grad() filled in."""
        node = self._node
        if not (node.is_leaf or node.retains_grad):
            return None
        if node.grad is None and self._grad_is_zero:
            node.grad = torch.zeros_like(node, dtype=_gradient_dtype(node))
        return node.grad

    def _grad_ivar(self) -> Tensor | None:
        gradient = self._gradient()
        if gradient is None:
            return None
        self._grad_is_shared = True
        shown = self._wrap(gradient)
        shown._claims_gradient = not self._grad_stops
        return shown

    @property
    def grad(self) -> Any:
        """The accumulated gradient, which shares memory with the one that the optimizer reads, or None."""
        return self.gradient() if era.GRAD_IS_ARRAY else self._grad_ivar()

    @grad.setter
    def grad(self, value: Tensor | None) -> None:
        node = self._node
        if value is not None and (not isinstance(value, GradientState) or value._t.shape != node.shape):
            raise errors.invalid_argument(f"The gradient must be a Tensor of shape {list(node.shape)}.")
        node.grad = None if value is None else value._t.detach().to(node.device, _gradient_dtype(node))
        self._grad_is_zero = self._grad_is_shared = False

    def gradient(self) -> np.ndarray | None:
        """A NumPy copy of the accumulated gradient, or None."""
        gradient = self._gradient()
        return None if gradient is None else arrays.to_numpy(gradient)

    def clear_gradient(self, set_to_zero: bool = True) -> None:
        """Make the gradient zero, or remove it. Optimizers go on updating a parameter whose gradient is zero."""
        node = self._node
        if (node.is_leaf or node.retains_grad) and node.grad is not None:
            if self._grad_is_shared and set_to_zero:
                node.grad.detach().zero_()
            node.grad, self._grad_is_shared, self._grad_is_zero = None, False, True
        if not set_to_zero:
            self._grad_is_zero = self._grad_stops = False

    def clear_grad(self) -> None:
        """Make the gradient zero."""
        self.clear_gradient()

    def retain_grads(self) -> None:
        """Keep the gradient of this intermediate tensor. Unlike in torch, each backward pass replaces it."""
        if not (self._t.is_leaf or self._t.retains_grad):
            node = weakref.ref(self._t)
            engine.add_hook(self._t, lambda _: None if node() is None else setattr(node(), "grad", None))
            self._t.retain_grad()

    def backward(
        self,
        grad_tensor: Tensor | None = None,
        retain_graph: bool = False,
        *,
        dump_backward_graph_path: str | None = None,
    ) -> None:
        """Accumulate this tensor's gradient into the leaves that it depends on, starting from ones by default."""
        if isinstance(grad_tensor, BackwardStrategy):  # In Paddle 1, that came first.
            grad_tensor = None
        if dump_backward_graph_path:
            raise errors.unimplemented("paddle_compat cannot dump the backward graph.")
        if grad_tensor is not None and (
            not isinstance(grad_tensor, GradientState) or grad_tensor._t.shape != self._t.shape
        ):
            raise AssertionError(f"grad_tensor must be a Tensor of shape {list(self._t.shape)}")
        engine.backward([self._t], [None if grad_tensor is None else grad_tensor._t], retain_graph)

    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> TensorHookRemoveHelper:
        """Call `hook` with each gradient of this tensor. What it returns, if anything, replaces the gradient."""
        if self.stop_gradient:
            raise RuntimeError("A hook cannot be registered on a tensor whose stop_gradient is True.")
        wrap = self._wrap

        def call(gradient: torch.Tensor | None) -> torch.Tensor | None:
            if gradient is None:
                return None
            # Hooks may write in place, and torch's gradients are often shared or expanded.
            given = wrap(gradient.clone(memory_format=torch.contiguous_format))
            given._claims_gradient = True
            returned = hook(given)
            return (given if returned is None else returned)._t.to(gradient.dtype)

        return TensorHookRemoveHelper(engine.add_hook(self._t, call) if self._t.requires_grad else None)

    def detach(self) -> Tensor:
        """A tensor that shares this one's memory and passes no gradient."""
        return self._wrap(self._t.detach())

    def detach_(self) -> Any:
        """Cut this tensor out of its graph for good."""
        self._t, self._parked, self._claims_gradient = self._t.detach(), None, False
        return self
