"""The private members that Paddle's C++ gives a Tensor. Its own Python is written on them, and projects copy that."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ..._core import errors
from ..._core.tensor import Tensor
from ..._ir.variable import GRAD_SUFFIX
from ._attach import eager_member


@eager_member
def _grad_name(self: Tensor) -> str:
    return self.name + GRAD_SUFFIX


@eager_member
def _grad_value(self: Tensor) -> Any:
    gradient: Any = self._grad_ivar()
    return None if gradient is None else gradient.get_tensor()


@eager_member
def _set_grad_ivar(self: Tensor, value: Tensor) -> None:
    self.grad = value


@eager_member
def _copy_gradient_from(self: Tensor, other: Tensor, /) -> None:
    """Despite the name, the gradient becomes `other` itself and shares its memory."""
    self.grad = other


@eager_member
def _reset_grad_inplace_version(self: Tensor, set_to_zero: bool = True, /) -> None:
    """Paddle needs this after a write to the gradient. torch's engine never looks at that version."""


@eager_member
def _bump_inplace_version(self: Tensor) -> None:
    torch.autograd.graph.increment_version(self._t)


@eager_member
def _use_gpudnn(self: Tensor, use_gpudnn: bool, /) -> Tensor:
    """A hint for the choice of kernel, which torch makes by itself."""
    return self


@eager_member
def _zero_grads(self: Tensor) -> None:
    self.clear_gradient()


@eager_member
def _register_backward_hook(self: Tensor, hook: Callable[[], Any], /) -> None:
    """Call `hook` whenever a backward pass has added to this leaf's gradient."""

    if self.stop_gradient or not self.is_leaf:
        raise errors.invalid_argument("A backward hook needs a leaf Tensor whose stop_gradient is False.")

    def call(_: Any) -> None:  # torch refuses a hook that returns something.
        hook()

    self._node.register_post_accumulate_grad_hook(call)


@eager_member  # type: ignore[misc, prop-decorator]
@property
def _place_str(self: Tensor) -> str:
    return repr(self.place)


@eager_member
def _holder_size(self: Tensor) -> int:
    return self._t.untyped_storage().nbytes()


@eager_member
def _is_shared_underline_tensor_with(self: Tensor, other: Tensor, /) -> bool:
    return self._t.is_set_to(other._t)


@eager_member
def _getitem_from_offset(self: Any, *index: int) -> Any:
    """One element as a 0-D array, from its index on each axis or from its place among them all."""
    return self.detach().flatten()[index or 0].numpy(False) if len(index) < 2 else self[index].numpy(False)
