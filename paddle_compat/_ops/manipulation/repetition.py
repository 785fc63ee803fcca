"""Repeated elements. Unlike torch's, Paddle's `expand` and `broadcast_to` copy."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from ..._dispatch import Shape, op, varargs
from .. import rules
from .joining import of_one_dtype

__all__ = ["broadcast_tensors", "broadcast_to", "expand", "expand_as", "repeat", "repeat_interleave", "tile"]


def _whole_numbers(sizes: int | Shape) -> Shape:
    """Here Paddle also takes a bare number, and float tensors."""
    listed = sizes if isinstance(sizes, Sequence) else [sizes]
    return [size if type(size) is torch.SymInt else int(size) for size in listed]  # `int` would fix a traced size.


@op(aliases={"dims": "repeat_times"}, shape=rules.tile)
def tile(x: Tensor, repeat_times: int | Shape, name: str | None = None) -> Tensor:
    """Repeat the whole of `x` along each axis. The counts line up with the last axes."""
    return x.tile(_whole_numbers(repeat_times))


@op(respell=varargs(1, "repeats"), shape=rules.tile)
def repeat(input: Tensor, repeats: int | Shape) -> Tensor:
    """`tile`, with the counts also as separate arguments."""
    return tile.kernel(input, repeats)


@op(shape=rules.repeat_each)
def repeat_interleave(
    x: Tensor,
    repeats: int | Tensor,
    axis: int | None = None,
    name: str | None = None,
    *,
    output_size: int | None = None,
) -> Tensor:
    """Repeat each slice along an axis, or each element, next to itself."""
    return x.repeat_interleave(repeats, axis, output_size=None if output_size == -1 else output_size)


def _copy(view: Tensor) -> Tensor:
    return view.clone(memory_format=torch.contiguous_format)


@op(respell=varargs(1, "shape"), aliases={"size": "shape"}, shape=rules.expand)
def expand(x: Tensor, shape: int | Shape, name: str | None = None) -> Tensor:
    """A copy of `x` broadcast to `shape`. A size of -1 keeps that axis."""
    return _copy(x.expand(_whole_numbers(shape)))


@op(aliases={"size": "shape"}, shape=rules.expand)
def broadcast_to(x: Tensor, shape: int | Shape, name: str | None = None) -> Tensor:
    """`expand`, with the shape always as one argument."""
    return expand.kernel(x, shape)


@op(shape=rules.expand)
def expand_as(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """A copy of `x` broadcast to the shape of `y`."""
    return _copy(x.expand(y.shape))


@op(shape=rules.broadcast)
def broadcast_tensors(input: Sequence[Tensor], name: str | None = None) -> list[Tensor]:
    """Copies of the tensors, broadcast to their common shape."""
    return [_copy(view) for view in torch.broadcast_tensors(*of_one_dtype(input))]
