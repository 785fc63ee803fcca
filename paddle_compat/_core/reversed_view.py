"""Views with negative strides, which Paddle has and torch has not."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch

from . import history, inplace
from .gradient_state import GradientState
from .size import make_shape
from .tensor import Tensor, wrap
from .torch_private import version


class ReversedView(Tensor):
    """Shows `_memory` flipped along `_axes`. Ops get a contiguous copy, which has the history and is kept current."""

    __slots__ = ()
    _memory: torch.Tensor
    _axes: list[int]
    _copy: torch.Tensor
    _copied_version: int

    @property
    def _t(self) -> torch.Tensor:
        # Optimizers and set_value leave the version alone, so nothing tells that the copy is still right.
        inplace.unseen(self._copy).copy_(self._memory.flip(self._axes))
        if self._copied_version != (current := version(self._memory)):
            self._copied_version = current
            torch.autograd.graph.increment_version(self._copy)
        return self._copy

    @_t.setter
    def _t(self, value: torch.Tensor) -> None:
        if value.is_set_to(self._copy):  # Only the history changes.
            self._copy = value
            return
        del self._memory, self._axes, self._copy, self._copied_version
        self.__class__ = Tensor  # type: ignore[assignment]
        self._t = value

    @property
    def shape(self) -> list[int]:
        return make_shape(self._copy.shape)

    def __len__(self) -> int:
        return len(self._copy)

    @property
    def inplace_version(self) -> int:
        return version(self._memory)

    def _strides(self) -> list[int]:
        return [-stride if axis in self._axes else stride for axis, stride in enumerate(self._memory.stride())]

    def _start(self) -> int:
        memory = self._memory
        return int(memory.storage_offset()) + sum((memory.shape[axis] - 1) * memory.stride(axis) for axis in self._axes)

    def _stored_type(self) -> type[Tensor]:
        return Tensor

    def _write_back(self, counted: bool = True) -> None:
        (self._memory if counted else self._memory.data).copy_(self._copy.detach().flip(self._axes))
        self._copied_version = version(self._memory)

    def _lend(self, view: GradientState) -> Any:
        """`view` is a view of the copy. Make it one of the memory, if strides can describe that."""
        value, own = view._t, self._copy
        if not inplace.shares_memory(value, own):
            return super()._lend(view)
        place = _locate(value, own.shape, self._strides()) if value.dtype is own.dtype and value.numel() else None
        view._t = value.clone(memory_format=torch.contiguous_format)
        return view if place is None else _show(view, self._memory, self._start() + place[0], place[1])

    def _pass_layout(self, other: GradientState) -> None:
        _show(other, self._memory, self._start(), self._strides())

    def _unchecked(self) -> Tensor:
        """This tensor with values that may be out of date: enough to take a view of, at no cost for its size."""
        plain = wrap(self._copy)
        plain._claims_gradient = self._claims_gradient
        return plain


def reverse(source: Tensor, flipped: Tensor, axes: Sequence[int]) -> Tensor:
    """Turn `flipped`, a new contiguous copy of `source` flipped along `axes`, into a view of the memory of `source`."""
    memory = source._memory if isinstance(source, ReversedView) else source._t.detach()
    if not memory.numel():
        return flipped
    start, strides = source._start(), source._strides()
    for axis in axes:
        start += (memory.shape[axis] - 1) * strides[axis]
        strides[axis] *= -1
    return _show(flipped, memory, start, strides)


def _show(tensor: Any, memory: torch.Tensor, start: int, strides: Sequence[int]) -> Any:
    """Make a tensor that holds a contiguous copy a view of the elements that it was copied from."""
    copy = tensor._t
    axes = [axis for axis, stride in enumerate(strides) if stride < 0 and copy.shape[axis] > 1]
    first = start + sum((copy.shape[axis] - 1) * strides[axis] for axis in axes)
    forward = memory.as_strided(copy.shape, [abs(stride) for stride in strides], first)
    if axes:
        if type(tensor) is not ReversedView:
            del tensor._t
        vars(tensor).update(_memory=forward, _axes=axes, _copy=copy, _copied_version=version(forward))
        tensor.__class__ = ReversedView
    else:
        tensor._t = history.attach(copy, forward) if copy.requires_grad else forward
    return tensor


def _locate(view: torch.Tensor, shape: Sequence[int], strides: Sequence[int]) -> tuple[int, list[int]] | None:
    """The offset and strides that a view of a contiguous tensor would have if that had these strides, if any do."""
    sizes: list[int] = []
    steps: list[int] = []
    for size, stride in zip(shape, strides):  # Axes that follow on in memory count as one.
        if sizes and steps[-1] == size * stride:
            sizes[-1], steps[-1] = sizes[-1] * size, stride
        elif size > 1:
            sizes, steps = [*sizes, size], [*steps, stride]

    def coordinates(position: int) -> list[int]:
        return [position // math.prod(sizes[axis + 1 :]) % size for axis, size in enumerate(sizes)]

    first, moves = coordinates(int(view.storage_offset())), [coordinates(stride) for stride in view.stride()]
    for axis, size in enumerate(sizes):
        if first[axis] + sum((count - 1) * move[axis] for count, move in zip(view.shape, moves)) >= size:
            return None
    offset, *found = (sum(at * step for at, step in zip(place, steps)) for place in (first, *moves))
    return offset, found
