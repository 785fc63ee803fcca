"""How a tensor lies in memory, and the members that replace or share that memory."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ..._core import errors, inplace
from ..._core.reversed_view import ReversedView
from ..._core.tensor import Tensor, describe, wrap
from ._attach import eager_member, member

__all__ = ["resize_", "set_"]


@eager_member
def get_strides(self: Tensor) -> list[int]:
    """How many elements apart the neighbours along each axis are."""
    return self._strides()


@eager_member
def stride(self: Tensor, dim: int | None = None, /) -> Any:
    """The strides, or the stride of one axis."""
    if dim is not None and not -self.ndim <= dim < self.ndim:
        raise errors.invalid_argument(f"The axis {dim} is out of range for {describe(self._t)}.")
    return get_strides(self) if dim is None else self._strides()[dim]


@eager_member
def _offset(self: Tensor) -> int:
    """How many bytes into its memory the tensor starts."""
    return self._start() * self._t.element_size()


Tensor.strides = property(get_strides)  # type: ignore[attr-defined]
Tensor.offset = property(_offset)  # type: ignore[attr-defined]
Tensor.layout = "NCHW"  # type: ignore[attr-defined]


@eager_member
def data_ptr(self: Tensor) -> int:
    """The address of the first element."""
    return self._t.data_ptr()


@member
def is_contiguous(self: Any) -> bool:
    """Whether the elements lie in memory in order, with no gaps."""
    return not isinstance(self, Tensor) or (self._t.is_contiguous() and not isinstance(self, ReversedView))


@member
def contiguous(self: Any) -> Any:
    """This tensor. Unlike in torch, if its elements are out of order it is itself moved to new memory."""
    if not is_contiguous(self):
        version = self.inplace_version
        inplace.replace_data(self, self._t.detach().clone(memory_format=torch.contiguous_format))
        self._set(_version_offset=self._version_offset + version - self.inplace_version)
    return self


def _require_tensor(value: Any, role: str) -> torch.Tensor:
    if not isinstance(value, Tensor):
        raise errors.invalid_argument(f"{role} must be a Tensor, but received {type(value).__name__}.")
    return value._t.detach()


@eager_member
def copy_(self: Tensor, other: Tensor, blocking: bool = True, non_blocking: bool = False) -> Tensor:
    """Take the values and shape of `other`. Unlike torch's, it has no broadcasting, casting or gradient."""
    value, old = _require_tensor(other, "The source of copy_"), self._t
    if value.dtype != old.dtype and _is_initialized(self):
        raise errors.precondition_not_met(
            f"copy_ cannot copy {describe(value)} into {describe(old)}.", "Cast it first."
        )
    if value.shape == old.shape and value.dtype == old.dtype:
        inplace.overwrite(self, value)
    else:
        inplace.replace_data(self, value.to(old.device, copy=True))
    return self


def _whole_memory(value: torch.Tensor) -> torch.Tensor:
    return value.as_strided([value.untyped_storage().nbytes() // value.element_size()], [1], 0)


@eager_member
def set_(
    x: Tensor,
    source: Tensor | None = None,
    shape: Sequence[int] | None = None,
    stride: Sequence[int] | None = None,
    offset: int = 0,
    name: str | None = None,
) -> Tensor:
    """Share the memory of `source`, as it is or with a shape, strides and an offset in bytes. With none, be empty."""
    inplace.check_writable(x)
    value = x._t.new_empty(0) if source is None else _require_tensor(source, "source")
    if value.dtype != x._t.dtype:
        raise errors.invalid_argument(f"set_ cannot give {describe(x._t)} the memory of {describe(value)}.")
    if source is not None and (shape is not None or stride is not None or offset):
        if stride is None:
            stride = value.stride() if shape is None else torch.empty(shape, device="meta").stride()
        shape = value.shape if shape is None else shape
        start, misaligned = divmod(offset, value.element_size())
        last = start + sum((size - 1) * step for size, step in zip(shape, stride))
        if misaligned or len(shape) != len(stride) or (0 not in shape and last >= len(_whole_memory(value))):
            raise errors.invalid_argument(
                f"The shape {list(shape)}, strides {list(stride)} and offset {offset} do not fit the source's memory."
            )
        value = value.as_strided(shape, stride, start)
    inplace.rebind(x, value)
    return x


@eager_member
def resize_(x: Tensor, shape: Sequence[int], fill_zero: bool = False, name: str | None = None) -> Tensor:
    """Take a shape of any size, keeping the first elements. New elements are zeros."""
    inplace.check_writable(x)
    if not isinstance(shape, (list, tuple)) or not all(isinstance(size, int) and size >= 0 for size in shape):
        raise ValueError(f"shape must be a list of non-negative ints, but received {shape}")
    flat, count = (x._t.detach() if x.is_leaf else x._t).reshape(-1), math.prod(shape)
    flat = flat[:count] if count <= len(flat) else torch.cat([flat, flat.new_zeros(count - len(flat))])
    inplace.rebind(x, flat.view(shape))
    return x


@eager_member
def apply(self: Tensor, func: Callable[[Tensor], Tensor]) -> Tensor:
    """`func(self)`, for a tensor that needs no gradient. Unlike torch's, `func` takes the whole tensor."""
    if not self.stop_gradient:
        raise RuntimeError("A function cannot be applied to a tensor that requires a gradient.")
    return func(self)


@eager_member
def apply_(self: Tensor, func: Callable[[Tensor], Tensor]) -> Tensor:
    """Become `func(self)`."""
    inplace.replace_data(self, _require_tensor(apply(self, func), "The result of func"))
    return self


@eager_member
def reconstruct_from_(self: Tensor, other: Tensor, /) -> None:
    """Become another name for `other`."""
    _require_tensor(other, "other")
    self.detach_()._become_twin_of(other)


# Published packages use the private members below.


@eager_member
def _is_initialized(self: Tensor) -> bool:
    return self._t.numel() > 0


@eager_member
def _clear_data(self: Tensor) -> None:
    """Let go of the memory."""
    inplace.replace_data(self, self._t.new_empty(0))


Tensor._clear = Tensor._clear_dataptr = _clear_data  # type: ignore[attr-defined]


@eager_member
def _share_buffer_to(self: Tensor, other: Tensor) -> None:
    """Make `other` a view of this tensor's memory. It keeps its shape, if it has one."""
    value = self._t.detach()
    inplace.replace_data(other, value.view(-1)[: other.size].view(other._t.shape) if _is_initialized(other) else value)


@eager_member
def _inplace_assign(self: Tensor, other: Tensor) -> None:
    """Become `other`: take its memory and its history."""
    inplace.rebind(self, other._t.view_as(other._t))


@eager_member
def _share_underline_tensor_to(self: Tensor, other: Tensor) -> None:
    inplace.replace_data(other, self._t.detach())


@eager_member
def _is_shared_buffer_with(self: Tensor, other: Tensor) -> bool:
    return inplace.shares_memory(self._t, other._t)


@eager_member
def _slice(self: Tensor, begin: int, end: int) -> Tensor:
    return wrap(self._t.detach()[begin:end])


@eager_member
def _numel(self: Tensor) -> int:
    return self._t.numel()


@eager_member
def _inplace_version(self: Tensor) -> int:
    return self.inplace_version


@eager_member
def _md5sum(self: Tensor) -> str:
    return hashlib.md5(self.numpy().tobytes(), usedforsecurity=False).hexdigest()
