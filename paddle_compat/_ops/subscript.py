"""Reading and writing through `[]`."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .. import _ir
from .._core import arrays, era, errors, flags, history, inplace, nested
from .._core.dtype import VarType
from .._core.parameter import EagerParamBase
from .._core.reversed_view import ReversedView, reverse
from .._core.tensor import Tensor as PaddleTensor
from .._core.tensor import describe, wrap
from .._core.torch_private import is_transforming
from .._dispatch import attach, op
from .._ir.stand_ins import values_of
from .._ir.variable import Variable, holds_variable
from . import rules
from ._positions import merged_positions
from ._writing import last_write_wins, scalar_for
from .manipulation.reshaping import squeeze, unsqueeze
from .tensor_array import array_read

__all__: list[str] = []

Index = tuple[Any, ...]
_ALL = slice(None)
_flags = flags.current
_MANY = 4096
_PLAIN_BOUNDS = (int, type(None))
_DENSE = (PaddleTensor, EagerParamBase)
_is_compiling = torch.compiler.is_dynamo_compiling
_HAVE_MEMORY = (Tensor, torch.nn.Parameter)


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


def _forward(item: slice, size: Any) -> slice:
    """The slice with a positive step that picks the same elements as one with a negative step."""
    picked = range(*item.indices(size))[::-1]
    return slice(picked.start, picked.stop, picked.step) if picked else slice(0)


def _without_reversals(x: Tensor, index: Index) -> tuple[Tensor, list[int], Index]:
    """torch has no negative steps. Gives a forward view of `x`, the axes to flip, and the index that remains."""
    forward, flips, axis = [_ALL] * x.ndim, [], 0
    for item in index:
        if _reverses(item):
            forward[axis] = _forward(item, x.shape[axis])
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


@op(method=False)
def _flipped(x: Tensor, axes: Any) -> Tensor:
    return x.flip(axes)


def _basic(source: PaddleTensor, index: Any) -> Index | None:
    """The index with its ellipsis spelled out, unless it holds index arrays and so gives a copy."""
    items = _normalized(source._t, nested.replace(PaddleTensor, lambda tensor: tensor._t, index))
    rest = source.ndim - sum(map(_axes_taken, items))
    if rest < 0 or any(isinstance(item, (Tensor, bool)) for item in items):
        return None
    return tuple(one for item in items for one in ([_ALL] * rest if item is Ellipsis else [item]))


def _view(source: PaddleTensor, index: Index) -> PaddleTensor:
    """`source[index]` for a basic index, where either may run backwards through memory."""
    sizes, axes = iter(source.shape), []
    forward: list[Any] = []
    for item in index:
        size = None if item is None else next(sizes)
        if _reverses(item):
            axes.append(sum(type(earlier) is not int for earlier in forward))
            item = _forward(item, size)
        forward.append(item)
    view = getitem(source, tuple(forward))
    return reverse(view, _flipped(view, axes), axes) if axes else view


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


_with_new_axes = op(method=False, view=True, needs_strides=False)(_plain_view.kernel)


def _or_twin(result: PaddleTensor, source: PaddleTensor, items: Index) -> PaddleTensor:
    """Paddle runs no op for slices that leave nothing out, and gives another object for the same tensor."""
    has_plain_sizes = type(source) is not ReversedView and not _is_compiling() and type(result._t) is Tensor
    if has_plain_sizes and result._t.shape != source._t.shape:  # The usual answer, found quickly.
        return result
    for item in items:
        if not (item is Ellipsis or (type(item) is slice and item.step in (None, 1))):
            return result
    if type(source) not in (*_DENSE, ReversedView) or history.is_traced() or result.shape != source.shape:
        return result
    return wrap(source._t)._become_twin_of(source)


def _read(self: Any, index: Any) -> Any:
    items = index if type(index) is tuple else (index,)
    if type(index) is not int and type(self) in _DENSE and all(map(_is_plain, items)) and items.count(Ellipsis) < 2:
        only_adds_axes = not _flags.use_stride_kernel and all(item in (None, Ellipsis, _ALL) for item in items)
        try:
            result = (_with_new_axes if only_adds_axes else _plain_view)(self, operator.itemgetter(index))
        except ValueError:
            pass  # getitem raises the error that Paddle has for it.
        else:
            return _or_twin(result, self, items)
    if isinstance(self, Variable):
        if self.type is not VarType.DENSE_TENSOR_ARRAY:
            return getitem(self, index)
        if not isinstance(index, (int, Variable)):
            raise errors.unimplemented("A list of unknown length takes one position as its index.")
        return array_read(self, index)
    if type(self) is ReversedView:
        if all(map(_is_plain, items)):
            return _or_twin(self._lend(getitem(self._unchecked(), index)), self, items)
    elif type(index) is int:
        return getitem(self, index)
    if any(map(_steps_back, items)):
        has_memory = type(self._t) in _HAVE_MEMORY and not is_transforming() and not holds_variable(index)
        basic = _basic(self, index) if has_memory and _flags.use_stride_kernel else None
        return getitem(self, index) if basic is None else _view(self, basic)
    result = getitem(self, index)
    return _or_twin(result, self, items) if type(result) in (PaddleTensor, ReversedView) else result


def _is_one_position(item: Any) -> bool:
    if isinstance(item, Variable):
        return item._sizes == (1,) and item._dtype in (torch.int32, torch.int64)
    return isinstance(item, PaddleTensor) and item._t.shape == (1,) and item._t.dtype in (torch.int32, torch.int64)


def _read_with_one_axis(x: Any, items: Index) -> Any:
    """Until 2.6 a number was a tensor of shape [1]: as an index, it takes its axis away, and one element is one."""
    positions = [at for at, item in enumerate(items) if _is_one_position(item)]
    if positions and sum(type(item) is slice or _is_plain(item) for item in items) + len(positions) == len(items):
        at = positions[0]
        follows_ellipsis = any(item is Ellipsis for item in items[:at])
        axis = x.ndim - sum(map(_axes_taken, items[at:])) if follows_ellipsis else sum(map(_axes_taken, items[:at]))
        return _read_with_one_axis(squeeze(getitem(x, (*[_ALL] * axis, items[at])), axis), items[:at] + items[at + 1 :])
    result = _read(x, items) if items else x
    return result if result.ndim else unsqueeze(result, 0)


def __getitem__(self: Any, index: Any) -> Any:
    if _flags.set_to_1d and getattr(self, "type", None) is not VarType.DENSE_TENSOR_ARRAY:
        return _read_with_one_axis(self, index if type(index) is tuple else (index,))
    return _read(self, index)


def __setitem__(self: Any, index: Any, value: Any) -> None:
    if isinstance(self, Variable):
        _ir.record.record("set_value", setitem, (self, index, value), {}, into=self)
        return
    if holds_variable((index, value)):
        raise errors.invalid_type("A static Variable cannot be used to write into a dynamic Tensor.")
    inplace.check_writable(self)
    is_trained = isinstance(value, PaddleTensor) and value._t.requires_grad
    needs_graph = torch.is_grad_enabled() and (is_trained or self._t.requires_grad)
    inplace.modify(self, needs_graph, lambda target: _put(wrap(target), index, value))
    if isinstance(value, PaddleTensor) and not value.stop_gradient and self.stop_gradient and not history.is_traced():
        if torch.is_grad_enabled():
            self._set(_claims_gradient=True)
        elif _basic(self, index) is not None:  # Paddle passes stop_gradient on even where it records nothing.
            self.stop_gradient = False


attach("__getitem__", __getitem__ if era.HAS_SET_TO_1D_FLAG else _read)
attach("__setitem__", __setitem__)
