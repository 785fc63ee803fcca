"""Reading and writing through `[]`."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .._core import arrays, errors, inplace, nested
from .._core.dtype import VarType
from .._core.tensor import Tensor as PaddleTensor
from .._core.tensor import describe, wrap
from .._core.torch_private import version
from .._dispatch import attach, op
from .._ir.record import holds_variable, record
from .._ir.stand_ins import values_of
from .._ir.variable import Variable
from . import rules
from ._positions import merged_positions
from ._writing import last_write_wins, scalar_for
from .tensor_array import array_read

__all__: list[str] = []

Index = tuple[Any, ...]
_ALL = slice(None)
_MANY = 4096
_PLAIN_BOUNDS = (int, type(None))


def _bound(value: Any) -> Any:
    if value is None or type(value) is int or type(value) is torch.SymInt:
        return value
    if isinstance(value, Tensor) and value.numel() == 1 and not value.is_floating_point():
        return torch.sym_int(values_of(value).item())
    if isinstance(value, (int, np.integer)) or (isinstance(value, np.ndarray) and value.dtype.kind in "iu"):
        return int(np.asarray(value).item())
    raise errors.invalid_argument(f"A slice takes None, integers and integer tensors, but got {type(value).__name__}.")


def _item(item: Any, device: torch.device) -> Any:
    if type(item) is int or item is None or item is Ellipsis or type(item) is bool:
        return item
    if type(item) is slice:
        return slice(_bound(item.start), _bound(item.stop), _bound(item.step))
    if isinstance(item, (int, np.integer, torch.SymInt)):
        return torch.sym_int(item)
    if isinstance(item, (list, tuple, range, np.ndarray, np.bool_)):
        is_empty_list = isinstance(item, (list, tuple, range)) and not item
        item = arrays.from_data(
            list(item) if type(item) is range else item, torch.int64 if is_empty_list else None, device
        )
    if not isinstance(item, Tensor) or item.is_floating_point() or item.is_complex():
        shown = describe(item) if isinstance(item, Tensor) else type(item).__name__
        raise errors.invalid_argument(f"An index takes integers, bools, slices, None and ..., but got {shown}.")
    if item.dtype is torch.bool:
        return item
    # torch would read uint8 as a mask.
    return _bound(item) if item.ndim == 0 else item.long()


def _normalized(x: Tensor, index: Any) -> Index:
    """The index as a tuple. A list is always one index array, never a tuple of indices."""
    if not isinstance(index, tuple):
        return (_item(index, x.device),)
    if sum(item is Ellipsis for item in index) > 1:
        raise errors.invalid_argument("An index can only have a single ellipsis ('...').")
    return tuple([_item(item, x.device) for item in index])


def _reverses(item: Any) -> bool:
    return type(item) is slice and item.step is not None and item.step < 0


def _axes_taken(item: Any) -> int:
    if item is None or item is Ellipsis or type(item) is bool:
        return 0
    return item.ndim if isinstance(item, Tensor) and item.dtype is torch.bool else 1


def _without_reversals(x: Tensor, index: Index) -> tuple[Tensor, list[int], Index]:
    """torch has no negative steps. Gives a forward view of `x`, the axes to flip, and the index that remains."""
    forward, flips, axis = [_ALL] * x.ndim, [], 0
    for item in index:
        if _reverses(item):
            picked = range(*item.indices(x.shape[axis]))[::-1]
            forward[axis] = slice(picked.start, picked.stop, picked.step) if picked else slice(0)
            flips.append(axis)
        axis += x.ndim - sum(map(_axes_taken, index)) if item is Ellipsis else _axes_taken(item)
    return x[tuple(forward)], flips, tuple(_ALL if _reverses(item) else item for item in index)


def _out_of_range(x: Tensor, index: Any, error: IndexError) -> Exception:
    items = index if isinstance(index, tuple) else (index,)
    # Paddle takes an integer after the last axis as out of range, and anything else there as invalid.
    has_surplus = sum(map(_axes_taken, items)) > x.ndim
    if has_surplus and (type(items[-1]) is not int or any(item is Ellipsis for item in items)):
        return errors.invalid_argument(f"Too many indices for {describe(x)}.")
    if "broadcast" in str(error):
        return errors.invalid_argument(f"The index arrays for {describe(x)} cannot be broadcast together.")
    return errors.out_of_range(f"The index is out of bounds for {describe(x)}, or has too many axes.")


def _picks_many(x: Tensor, index: Index) -> bool:
    """Whether the index is only large integer tensors. The CPU is then several times faster along one merged axis."""
    return (
        0 < len(index) <= x.ndim
        and all(isinstance(item, Tensor) and item.dtype is torch.int64 and item.numel() > _MANY for item in index)
        and x.is_cpu
        and x.is_contiguous()
    )


@op(method=False, view=True, shape=rules.subscript, moves=True)
def getitem(x: Tensor, index: Any) -> Tensor:
    """`x[index]`."""
    try:
        if type(index) is int:
            return x[index]
        index = _normalized(x, index)
        if _picks_many(x, index):
            merged = merged_positions(x.shape, index, errors.out_of_range)
            picked = x.flatten(0, len(index) - 1).index_select(0, merged.flatten())
            return picked.unflatten(0, merged.shape)
        if not any(map(_reverses, index)):
            return x[index]
        forward, flips, index = _without_reversals(x, index)
        return forward.flip(flips)[index]
    except IndexError as error:
        raise _out_of_range(x, index, error) from error


def store(x: Tensor, index: Index, value: Any) -> None:
    """`x[index] = value`, for an index in torch's form."""
    if not any(isinstance(item, Tensor) for item in index):
        x[index] = value
        return
    # A mask of the tensor itself, as in `x[x] = False`, must not change underfoot.
    index = tuple(inplace.unshared(item, x) if isinstance(item, Tensor) else item for item in index)
    if len(index) == x.ndim and _picks_many(x, index) and isinstance(value, Tensor) and value.ndim <= index[0].ndim:
        merged = merged_positions(x.shape, index, errors.out_of_range)
        x.view(-1).scatter_(0, merged.flatten(), value.expand_as(merged).flatten())
        return
    with last_write_wins(x):
        x[index] = value


@op(method=False, view=True)
def _put(x: Tensor, index: Any, value: Any) -> None:
    if isinstance(value, np.ndarray):
        value = arrays.from_numpy(value)
    elif isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Tensor):
        value = inplace.unshared(value.to(x), x)
    elif isinstance(value, (int, float, complex)):
        if not (x.is_floating_point() or x.is_complex()):
            value = scalar_for(x, value)
    else:
        raise errors.invalid_argument(f"Only a number, array or Tensor can be assigned, not {type(value).__name__}.")
    try:
        index = _normalized(x, index)
        if not any(map(_reverses, index)):
            store(x, index, value)
            return
        forward, flips, index = _without_reversals(x, index)
        flipped = forward.flip(flips)
        store(flipped, index, value)
        forward.copy_(flipped.flip(flips))
    except IndexError as error:
        raise _out_of_range(x, index, error) from error


@op(method=False, shape=rules.update)
def setitem(x: Tensor, index: Any, values: Any) -> Tensor:
    """A copy of `x` after `x[index] = values`."""
    x = x.clone()
    _put.kernel(x, index, values)
    return x


class _ReversedView(PaddleTensor):
    """A slice with a negative step. In Paddle it shares memory; torch can only copy, so it follows its origin."""

    __slots__ = ()
    _origin: tuple[PaddleTensor, Any]

    @property
    def _t(self) -> Tensor:
        source, index = self._origin
        values = source._t
        seen, copy = vars(self)["_copy"]
        # A copy that is in a graph is kept while it is current, so that hooks and paddle.grad can refer to it.
        if not copy.requires_grad or seen != version(values):
            with torch.set_grad_enabled(copy.requires_grad):
                copy = getitem.kernel(values, index)
            vars(self)["_copy"] = version(values), copy
        return copy

    @_t.setter
    def _t(self, value: Tensor) -> None:
        del vars(self)["_origin"], vars(self)["_copy"]
        self.__class__ = PaddleTensor  # type: ignore[assignment]
        self._t = value

    def _copy_in(self, value: Tensor, counted: bool) -> None:
        source, index = self._origin
        source._copy_in(setitem.kernel(source._t.detach(), index, value.detach()), counted)

    @property
    def inplace_version(self) -> int:
        return self._origin[0].inplace_version

    def _stored_type(self) -> type[PaddleTensor]:
        return PaddleTensor


def _follow(result: PaddleTensor, source: PaddleTensor, index: Any) -> None:
    index = _normalized(source._t, nested.replace(PaddleTensor, lambda tensor: tensor._t, index))
    if not any(isinstance(item, (Tensor, bool)) for item in index):
        copy = result._t
        vars(result)["_origin"] = source if type(source) is _ReversedView else wrap(source._t), index
        vars(result)["_copy"] = version(source._t), copy
        result.__class__ = _ReversedView


def _steps_back(item: Any) -> bool:
    return type(item) is slice and item.step is not None and not isinstance(item.step, Variable) and item.step < 0


def _is_plain(item: Any) -> bool:
    if type(item) is slice:
        return item.step is None and type(item.start) in _PLAIN_BOUNDS and type(item.stop) in _PLAIN_BOUNDS
    return type(item) in _PLAIN_BOUNDS or item is Ellipsis


@op(method=False, view=True)
def _plain_view(x: Tensor, pick: operator.itemgetter[Any]) -> Tensor:
    """`getitem` for the usual slices, which need no conversion. Inside `pick`, nothing searches them for tensors."""
    return pick(x)


def __getitem__(self: Any, index: Any) -> Any:
    if type(index) is not int and type(self) is PaddleTensor:
        items = index if type(index) is tuple else (index,)
        if all(map(_is_plain, items)) and items.count(Ellipsis) < 2:
            try:
                return _plain_view(self, operator.itemgetter(index))
            except ValueError:
                pass  # getitem raises the error that Paddle has for it.
    if isinstance(self, Variable) and self.type is VarType.DENSE_TENSOR_ARRAY:
        if not isinstance(index, (int, Variable)):
            raise errors.unimplemented("A list of unknown length takes one position as its index.")
        return array_read(self, index)
    result = getitem(self, index)
    reverses = any(map(_steps_back, index)) if type(index) is tuple else _steps_back(index)
    if (reverses or type(self) is _ReversedView) and isinstance(result, PaddleTensor):
        _follow(result, self, index)
    return result


def __setitem__(self: Any, index: Any, value: Any) -> None:
    if isinstance(self, Variable):
        record("set_value", setitem, (self, index, value), {}, into=self)
        return
    if holds_variable((index, value)):
        raise errors.invalid_type("A static Variable cannot be used to write into a dynamic Tensor.")
    inplace.check_writable(self)
    needs_graph = self._t.requires_grad or (isinstance(value, PaddleTensor) and value._t.requires_grad)
    if inplace.torch_can_write(self, needs_graph and torch.is_grad_enabled()):
        _put(self, index, value)
    else:
        inplace.write(self, setitem(self, index, value)._t)


attach("__getitem__", __getitem__)
attach("__setitem__", __setitem__)
