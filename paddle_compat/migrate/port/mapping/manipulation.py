"""Reshaping, joining, splitting and indexing."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ...._core.era import NONZERO_TUPLE_IS_2D
from ._entry import Sizes, is_plain, known, made_of, ports, table, with_sizes

table("x: Tensor", {"shape": "x.shape", "Tensor.dim": "x.dim()", "Tensor.ndimension": "x.dim()", "t": "torch.t"})
table("x: Tensor", {f"Tensor.{name}": f"x.{name}()" for name in "detach contiguous cpu tolist item".split()})
table("x: Tensor", {"clone": "x.clone()", "numel": "x.numel()", "Tensor.numpy": "x.numpy(force=True).copy()"})
table("x: Tensor, perm", {"transpose": "torch.permute"})
table("x: Tensor, shape: Sizes", {"expand": "x.expand(shape)", "broadcast_to": "x.expand(shape)"})
table("x: Tensor, y: Tensor", {"expand_as": "x.expand_as(y)"})
table("x: Tensor, repeat_times: Sizes", {"tile": "torch.tile"})
table("x: Tensor, source, destination", {"moveaxis": "torch.moveaxis"})
table("x: Tensor, mask: Tensor", {"masked_select": "torch.masked_select"})
table("x: Tensor, mask: Tensor, value", {"masked_fill": "x.masked_fill(mask, value)"})
table("x: Tensors, axis=0", {"concat": "torch.cat(x, dim=axis)", "stack": "torch.stack(x, dim=axis)"})
table("input: Tensor, axis=0", {"unbind": "list(torch.unbind(input, axis))"})
table("x: Tensor, axis=0", {"unstack": "list(torch.unbind(x, axis))"})
table("x: Tensor, index: Tensor", {"index_sample": "torch.gather(x, 1, index.long())"})


@ports("reshape")
def reshape(x: Tensor, shape: Sizes) -> Tensor:
    """As torch's, but a 0 keeps the size of that axis."""
    if known(is_plain(shape)):
        return torch.reshape(x, shape)
    return torch.reshape(x, with_sizes(x, shape))


@ports("flatten")
def flatten(x: Tensor, start_axis: int = 0, stop_axis: int = -1) -> Tensor:
    if known(start_axis == 0 and stop_axis == -1):
        return torch.flatten(x)
    if known(stop_axis == -1):
        return torch.flatten(x, start_axis)
    return torch.flatten(x, start_axis, stop_axis)


@ports("squeeze")
def squeeze(x: Tensor, axis: Any = None) -> Tensor:
    """Drop these axes, or all, where their size is 1."""
    if known(isinstance(axis, int)):
        return torch.squeeze(x, axis)
    if axis is None or (isinstance(axis, (list, tuple)) and len(axis) == 0):
        return torch.squeeze(x)
    return torch.squeeze(x, axis)


@ports("unsqueeze")
def unsqueeze(x: Tensor, axis: Any) -> Tensor:
    """Insert axes of size 1, one after the other."""
    if known(isinstance(axis, int)):
        return torch.unsqueeze(x, axis)
    if known(len(axis) == 1):
        return torch.unsqueeze(x, axis[0])
    if known(len(axis) == 2):
        return x.unsqueeze(axis[0]).unsqueeze(axis[1])
    for one in [axis] if isinstance(axis, int) else axis:
        x = x.unsqueeze(int(one))
    return x


@ports("flip")
def flip(x: Tensor, axis: Any) -> Tensor:
    """Reverse these axes."""
    if isinstance(axis, int):
        return torch.flip(x, [axis])
    return torch.flip(x, axis)


@ports("roll")
def roll(x: Tensor, shifts: Sizes, axis: Any = None) -> Tensor:
    return torch.roll(x, shifts, dims=axis)


@ports("repeat_interleave")
def repeat_interleave(x: Tensor, repeats: Any, axis: Any = None) -> Tensor:
    return torch.repeat_interleave(x, repeats, dim=axis)


@ports("split")
def split(x: Tensor, num_or_sections: Sizes, axis: Any = 0) -> list[Tensor]:
    """So many equal parts, or parts of these sizes, where -1 is the rest."""
    if known(isinstance(num_or_sections, int)):
        return list(torch.tensor_split(x, num_or_sections, dim=axis))
    if known(-1 not in num_or_sections):
        return list(torch.split(x, num_or_sections, dim=axis))
    if not isinstance(num_or_sections, (list, tuple)):
        return list(x.tensor_split(int(num_or_sections), int(axis)))
    rest = x.shape[axis] - sum(int(size) for size in num_or_sections if size != -1)
    return list(x.split([rest if size == -1 else int(size) for size in num_or_sections], int(axis)))


@ports("chunk")
def chunk(x: Tensor, chunks: int, axis: int = 0) -> list[Tensor]:
    return list(torch.chunk(x, chunks, dim=axis))


@ports("slice")
def slice_axes(input: Tensor, axes: Any, starts: Sizes, ends: Sizes) -> Tensor:
    """`input[start:end]` along each of the axes."""
    index = [slice(None)] * input.ndim
    for axis, start, end in zip(axes, starts, ends):
        index[axis] = slice(int(start), int(end))
    return input[tuple(index)]


@ports("gather")
def gather(x: Tensor, index: Tensor, axis: Any = None) -> Tensor:
    """The slices at `index` along an axis, which a 0-D index drops. torch's `gather` is something else."""
    if known(index.ndim == 1 and axis is None):
        return torch.index_select(x, 0, index)
    if known(index.ndim == 1 and axis is not None):
        return torch.index_select(x, axis, index)
    found = x.index_select(int(axis or 0), index.flatten())
    return found if index.ndim else found.squeeze(int(axis or 0))


@ports("index_select")
def index_select(x: Tensor, index: Tensor, axis: int = 0) -> Tensor:
    if known(index.ndim == 1):
        return torch.index_select(x, axis, index)
    return torch.index_select(x, axis, index.flatten())


@ports("gather_nd")
def gather_nd(x: Tensor, index: Tensor) -> Tensor:
    return x[index.long().unbind(-1)]


@ports("take_along_axis")
def take_along_axis(arr: Tensor, indices: Tensor, axis: int) -> Tensor:
    return torch.take_along_dim(arr, indices.long(), axis)


@ports("scatter")
def scatter_rows(x: Tensor, index: Tensor, updates: Tensor, overwrite: bool = True) -> Tensor:
    """`x` with the rows at `index` replaced by the last update of each, or without `overwrite` by their sum."""
    index, updates = index.flatten().long(), updates.reshape(-1, *x.shape[1:])
    if not overwrite:
        return x.index_fill(0, index, 0).index_add(0, index, updates)
    order = torch.arange(len(index), device=x.device)
    last = order.new_zeros(len(x)).scatter_reduce(0, index, order, "amax")
    return x.index_put((index,), updates + (updates[last[index]] - updates).detach())


@ports("nonzero")
def nonzero(x: Tensor, as_tuple: bool = False) -> Any:
    """The coordinates of the elements that are not 0."""
    if not as_tuple:
        return torch.nonzero(x)
    if NONZERO_TUPLE_IS_2D:
        return torch.nonzero(x).split(1, dim=1)
    return torch.nonzero(x, as_tuple=True)


@ports("where")
def where(condition: Tensor, x: Any = None, y: Any = None) -> Any:
    """`x` where the condition holds and `y` elsewhere, or without them its coordinates."""
    if known(made_of(x, Tensor, int, float) and condition.dtype == torch.bool):
        return torch.where(condition, x, y)
    if x is None:
        return nonzero(condition, as_tuple=True)
    return torch.where(condition.bool(), x, y)
