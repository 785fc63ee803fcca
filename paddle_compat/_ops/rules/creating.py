"""Rules for ops that make a tensor of a given shape or structure."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core.nested import as_list
from ..._ir.sizes import Outline, Size, Sizes, Unknown, alike, follows, inserted

__all__ = [
    "blocks", "cartesian", "diag", "diag_embed", "diag_flat", "eye", "given", "grids", "like_or_given", "literal",
    "new_axis", "rank_of", "sizes_of",
]  # fmt: skip


def given(shape: Any) -> Sizes:
    """The shape that is asked for."""
    return tuple(as_list(shape))


def like_or_given(*tensors: Outline, shape: Any) -> Sizes:
    """The shape of the first tensor, if there is one."""
    return tensors[0] if tensors else given(shape)


def literal(data: Any, /) -> Sizes:
    """The shape of nested lists of numbers and tensors."""
    if isinstance(data, Outline):
        return data
    if isinstance(data, (list, tuple)) and data:
        return (len(data), *alike(*map(literal, data)))
    return np.shape(data)


def sizes_of(x: Outline, /) -> np.ndarray:
    """The result's very elements: the sizes of the argument."""
    return np.array(list(x), object)


def new_axis(x: Outline, count: Size, /) -> Sizes:
    """A last axis of `count`, or of a length that the data decides if that is None or negative."""
    return (*x, Unknown() if count is None or isinstance(count, Unknown) or count < 0 else count)


def eye(rows: Size, columns: Size, /) -> Sizes:
    """A matrix, which by default is square."""
    return rows, rows if columns is None else columns


def diag(x: Outline, /, offset: Size) -> Sizes:
    """A vector from a matrix, or a matrix from a vector."""
    return (follows(x, offset),) * (1 if len(x) == 2 else 2)


def diag_embed(x: Outline, /, offset: Size, dim1: int, dim2: int) -> Sizes:
    """The last axis becomes two."""
    first, second = sorted(dim % (len(x) + 1) for dim in (dim1, dim2))
    return inserted(inserted(x[:-1], first, follows(x[-1], offset)), second, follows(x[-1], offset))


def grids(*tensors: Outline, indexing: str) -> Sizes:
    """An axis for each vector."""
    lengths = [vector[0] if len(vector) == 1 else math.prod(vector) for vector in tensors]
    return (*lengths[:2][:: -1 if indexing == "xy" else 1], *lengths[2:])


def rank_of(x: Outline, /) -> np.ndarray:
    """The result's very element: the rank of the argument."""
    return np.array(len(x), object)


def diag_flat(x: Outline, /, offset: Size) -> Sizes:
    """A square that holds all the elements."""
    return (follows(x, offset),) * 2


def blocks(*tensors: Outline) -> Sizes:
    """The rows add up, and so do the columns."""
    return follows([one[:-1] for one in tensors]), follows([one[-1:] for one in tensors])


def cartesian(*vectors: Outline) -> Sizes:
    """A row for each choice. A single vector stays as it is."""
    return vectors[0] if len(vectors) == 1 else (follows(vectors), len(vectors))
