"""The half of Tensor that knows about gradients."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch

from . import arrays, engine, era, errors, history, hooks, place, row_sparse
from .dtype import is_inexact
from .hooks import Hooks, TensorHookRemoveHelper
from .torch_private import sparse_entries, view_base
from .torch_versions import gradient_dtype

if TYPE_CHECKING:
    from .tensor import Tensor


class BackwardStrategy:
    """Paddle 1's hint for the order in which gradients are summed."""

    sort_sum_gradient = False


def _gradient_dtype(node: torch.Tensor) -> torch.dtype:
    """Mixed precision may keep a float32 gradient for a half-precision leaf."""
    return gradient_dtype(node) if node.is_leaf else node.dtype


class GradientState:
    """`stop_gradient`, `grad`, `backward` and hooks. Rare state defaults on the class, so new tensors pay nothing."""

    __slots__ = ("__dict__", "__weakref__", "_t")
    _t: torch.Tensor

    # stop_gradient is False although torch records no graph, as on an integer tensor.
    _claims_gradient = False
    # While stop_gradient is True: the tensor that is in the graph, and the detached one that ops get instead.
    _parked: tuple[torch.Tensor, torch.Tensor] | None = None
    # clear_grad() has left zeros, which are only allocated if someone looks. The next backward pass replaces them.
    _grad_is_zero = False
    _zeros: torch.Tensor | None = None
    # `.grad` was handed out, so clear_grad() must really write the zeros.
    _grad_is_shared = False
    # The gradient was assigned, or came straight from a PyLayer with stop_gradient=True.
    _grad_stops = False
    # The torch tensor whose `.grad` is this one's, if not `_node`: a write has made a leaf a result, or it is retained.
    _grad_holder: torch.Tensor | None = None
    _retains_grad = False
    # This tensor and its slices that leave nothing out, such as `x[:]`. In Paddle they have one history and gradient.
    _twins: weakref.WeakValueDictionary[int, GradientState] | None = None

    @staticmethod
    def _wrap(value: torch.Tensor) -> Tensor:
        raise NotImplementedError

    @staticmethod
    def _wrap_gradient(value: torch.Tensor) -> Tensor:
        raise NotImplementedError

    @property
    def _stored(self) -> torch.Tensor:
        """`_t`, but a row-sparse gradient stays that."""
        return self._t

    @property
    def _node(self) -> torch.Tensor:
        """The torch tensor that gradients arrive at."""
        value, parked = self._t, self._parked
        return parked[0] if parked is not None and parked[1] is value and not value.requires_grad else value

    def _set(self, **state: Any) -> None:
        """Change the gradient state of this tensor and its twins, but for any whose `_t` was swapped directly."""
        for tensor in [one for one in self._twins.values() if one._t is self._t] if self._twins else (self,):
            for name, value in state.items():
                setattr(tensor, name, value)

    def _become_twin_of(self, other: GradientState) -> Any:
        """Be another object for the memory, history and gradient of `other`."""
        other._twins = other._twins or weakref.WeakValueDictionary({id(other): other})
        other._twins[id(self)] = self
        self._t = other._t
        vars(self).update((name, value) for name, value in vars(other).items() if name in STATE)
        other._pass_layout(self)
        history.note_view(self)
        return self

    def _pass_layout(self, other: GradientState) -> None:
        """Called when `other` has taken over `_t`, for the kind of tensor in which that is only a copy."""

    def _leave_twins(self) -> None:
        if self._twins is not None:
            self._twins.pop(id(self), None)
            self._twins = None

    def _lend(self, view: GradientState) -> Any:
        """Give back a new tensor that may share this one's memory."""
        if view._t.requires_grad:
            history.note_view(view)
        return view

    def _pin(self) -> None:
        """Stop being a view in torch's eyes, so that a write to the same memory leaves this tensor's history alone."""
        node = self._node
        if view_base(node) is not None and not node.is_leaf:
            self._move_history(node)

    def _move_history(self, memory: torch.Tensor) -> None:
        """Keep the place in the graph of a tensor that is not a leaf, and take its values from this memory."""
        old = self._node
        if old.retains_grad and self._grad_holder is None:
            self._set(_grad_holder=old)
        node = history.stand_in(old, memory)
        shown = node if old is self._t else node.detach()
        self._set(_t=shown, _parked=None if shown is node else (node, shown))

    def _take_history(self, value: torch.Tensor) -> None:
        """Become `value`, the result of a recorded write. A gradient that this tensor had as a leaf stays its own."""
        if (old := self._node).is_leaf and (old.requires_grad or old.grad is not None) and self._grad_holder is None:
            self._set(_grad_holder=old)
        self._set(_t=value, _parked=None, _claims_gradient=False)

    @property
    def stop_gradient(self) -> bool:
        """Whether ops that use this tensor from now on pass no gradient to it."""
        return not (self._t.requires_grad or self._claims_gradient)

    @stop_gradient.setter
    def stop_gradient(self, stop: bool) -> None:
        if bool(stop) is not self._t.requires_grad and not self._claims_gradient:
            return  # It is so already, as for each weight in each step of a program.
        value, node = self._t, self._node
        self._set(_claims_gradient=not (stop or is_inexact(value.dtype)))
        if stop:
            if value.requires_grad:  # Graphs that were built already keep the original.
                self._set(_t=(detached := value.detach()), _parked=(value, detached))
        elif not (value.requires_grad or self._claims_gradient):
            if node is value:
                node = value.detach().requires_grad_()
                node.grad = value.grad
            self._set(_t=node, _parked=None)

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

    def _holder(self) -> torch.Tensor | None:
        """The torch tensor whose `.grad` is this one's, if it can have one."""
        if self._grad_holder is not None:
            return self._grad_holder
        node = self._node
        return node if node.is_leaf or node.retains_grad else None

    def _gradient(self) -> torch.Tensor | None:
        """The accumulated gradient as a torch tensor, dense or row-sparse, with the zeros of clear_grad() filled in."""
        if (holder := self._holder()) is None:
            return None
        if (gradient := holder.grad) is not None or not self._grad_is_zero:
            return gradient
        if self._zeros is None:
            self._set(_zeros=torch.zeros_like(holder, dtype=_gradient_dtype(holder)))
        return self._zeros

    def _gradient_values(self) -> torch.Tensor | None:
        """The memory of the gradient, to measure or scale: of a row-sparse one, that of its rows, once each."""
        if (gradient := self._gradient()) is None or not gradient.is_sparse:
            return None if gradient is None else gradient.detach()
        with torch.no_grad():
            return sparse_entries(gradient.copy_(gradient.coalesce()))[1]

    def _grad_ivar(self) -> Tensor | None:
        gradient = self._gradient()
        if gradient is None:
            return None
        self._set(_grad_is_shared=True)
        shown = self._wrap_gradient(gradient)
        shown._claims_gradient = not self._grad_stops
        return shown

    @property
    def grad(self) -> Any:
        """The accumulated gradient, which shares memory with the one that the optimizer reads, or None."""
        return self.gradient() if era.GRAD_IS_ARRAY else self._grad_ivar()

    @grad.setter
    def grad(self, value: Tensor | None) -> None:
        node = self._node
        if value is not None and (not isinstance(value, GradientState) or value._stored.shape != node.shape):
            raise errors.invalid_argument(f"The gradient must be a Tensor of shape {list(node.shape)}.")
        if not node.is_leaf:
            raise errors.fatal("Only a leaf Tensor can be given a gradient.")
        if value is None:
            self.clear_gradient(set_to_zero=False)
        elif value._stored.is_sparse:
            node.grad = value._stored.detach().to(node.device, _gradient_dtype(node), copy=True)
        elif (present := self._gradient()) is not None and not present.is_sparse:
            present.data.copy_(value._t.detach().clone())
        else:
            self._set(_grad_stops=True)
            node.grad = value._t.detach().to(
                node.device, _gradient_dtype(node), copy=True, memory_format=torch.contiguous_format
            )

    def gradient(self) -> Any:
        """A NumPy copy of the accumulated gradient, or None. For a row-sparse one, its values and their rows."""
        if (gradient := self._gradient()) is None or not gradient.is_sparse:
            return None if gradient is None else arrays.to_numpy(gradient)
        rows, values = sparse_entries(gradient)
        return arrays.to_numpy(values), arrays.to_numpy(rows)

    def clear_gradient(self, set_to_zero: bool = True) -> None:
        """Make the gradient zero, or remove it. Optimizers go on updating a parameter whose gradient is zero."""
        holder, zeros = self._holder(), self._zeros
        if holder is not None and (gradient := holder.grad) is not None:
            zeros, holder.grad = gradient, None
        if not set_to_zero or (zeros is not None and zeros.is_sparse):  # No rows are no gradient.
            self._set(_grad_is_zero=False, _zeros=None, _grad_is_shared=False, _grad_stops=False)
        elif zeros is not None and (self._grad_is_shared or zeros is self._zeros):
            self._set(_grad_is_zero=True, _zeros=zeros.data.zero_(), _grad_is_shared=False)
        elif zeros is not None and (self._zeros is not None or not self._grad_is_zero):
            self._set(_grad_is_zero=True, _zeros=None)

    def clear_grad(self) -> None:
        """Make the gradient zero."""
        self.clear_gradient()

    def retain_grads(self) -> None:
        """Keep the gradient of this intermediate tensor. Unlike in torch, each backward pass replaces it."""
        node = self._node
        if node.is_leaf or self._retains_grad or not torch.is_grad_enabled():
            return
        holder = self._grad_holder
        if holder is None or holder.retains_grad or holder.shape != node.shape:
            holder = node.new_empty(()).expand(node.shape)
        self._set(_grad_holder=holder, _retains_grad=True)
        held = weakref.ref(holder)

        def keep(gradient: torch.Tensor) -> torch.Tensor:
            if (holder := held()) is not None:
                holder.grad = gradient.to(holder, copy=True, memory_format=torch.contiguous_format)
            return gradient

        def keep_zeros(gradients: Any, at: int = history.edge(node).output_nr) -> None:
            """A result that nothing used, of an op that is passed for its other results."""
            if gradients[at] is None and (holder := held()) is not None:
                holder.grad = torch.zeros_like(holder, memory_format=torch.contiguous_format)

        hooks.of(node).add(keep)
        history.edge(node).node.register_prehook(keep_zeros)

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
        wrap = self._wrap_gradient

        def call(gradient: torch.Tensor) -> torch.Tensor:
            # Hooks may write in place, and torch's gradients are often shared or expanded.
            given = wrap(
                gradient.clone() if gradient.is_sparse else gradient.clone(memory_format=torch.contiguous_format)
            )
            given._claims_gradient = True
            returned = hook(given)
            result = given if returned is None else returned
            value = row_sparse.like(gradient, result._stored) if gradient.is_sparse else result._t
            return place.send(value.to(gradient.dtype), gradient.device)

        return (hooks.of(self._t) if self._t.requires_grad else Hooks()).add(call)

    def detach(self) -> Tensor:
        """A tensor that shares this one's memory and passes no gradient."""
        return self._lend(self._wrap(self._t.detach()))

    def detach_(self) -> Any:
        """Cut this tensor out of its graph for good."""
        self._leave_twins()
        self._t = self._t.detach()
        for name in STATE:
            vars(self).pop(name, None)
        return self


# What a Tensor knows of its gradient besides `_t`.
STATE = tuple(name for name, default in vars(GradientState).items() if name[1] != "_" and default in (None, False))
