"""Rules for ops that make one tensor of several, or several of one."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

from ..._ir.sizes import (
    Outline,
    Size,
    Sizes,
    Unchecked,
    Unknown,
    UnknownRank,
    alike,
    follows,
    inserted,
    is_known,
    pin,
    replaced,
    unknown,
)

__all__ = [
    "column_stack", "concat", "cut", "cut_every", "dstack", "hstack", "join_array", "split", "stack", "unbind",
    "vstack",
]  # fmt: skip


def _is_empty(x: Sizes) -> bool:
    return any(is_known(size) and size == 0 for size in x)


def concat(parts: Sequence[Sizes], /, axis: int = 0) -> Sizes:
    """The sizes on one axis add up, and all others are equal. An empty part need not fit."""
    if isinstance(parts, Outline):  # An array, of any length.
        return replaced(parts, axis, Unknown())
    parts = [part or (1,) for part in parts]
    full = [part for part in parts if not _is_empty(part)] or parts
    axis %= len(full[0])
    rest = alike(*(replaced(part, axis) for part in full))
    may_count = any(_is_empty(part) and len(part) == len(full[0]) and not _is_empty(part[axis:][:1]) for part in parts)
    return inserted(rest, axis, follows(parts if may_count else [part[axis] for part in full]))


def stack(parts: Sequence[Outline], /, axis: int = 0) -> Sizes:
    """Equal shapes, with a new axis."""
    if isinstance(parts, Outline):  # An array, of any length.
        return inserted(parts, axis, Unknown())
    return inserted(alike(*parts), axis, len(parts))


def hstack(parts: Sequence[Outline], /) -> Sizes:
    """`concat` along the second axis, or of vectors."""
    return concat(parts, int(len(parts[0]) > 1))


def vstack(parts: Sequence[Outline], /) -> Sizes:
    """`concat`, with vectors as rows."""
    return concat([(*[1] * (2 - len(part)), *part) for part in parts])


def dstack(parts: Sequence[Outline], /) -> Sizes:
    """`concat` along the third axis."""
    return concat([part if len(part) > 2 else (*[1] * (2 - len(part)), *part, 1) for part in parts], 2)


def column_stack(parts: Sequence[Outline], /) -> Sizes:
    """`concat` along the second axis, with vectors as columns."""
    return concat([(*part, *[1] * (2 - len(part))) for part in parts], 1)


def join_array(array: Any, /, axis: int, use_stack: bool) -> list[Sizes]:
    """An array's tensors joined, and a size for each of them."""
    return [(stack if use_stack else concat)(array, axis), (Unknown() if isinstance(array, Outline) else len(array),)]


def split(x: Outline, sections: Any, /, axis: int = 0) -> list[Sizes] | Unchecked:
    """A number of equal parts, or parts of the given sizes, of which one may be -1."""
    if not is_known(axis):
        return Unchecked([unknown(len(x))] * (len(sections) if isinstance(sections, list) else _count(sections)))
    if not isinstance(sections, list):
        pin(x[axis], sections)
        return cut(x, sections, axis)
    is_rest = [is_known(size) and size == -1 for size in sections]
    if is_known(x[axis], sections) or sum(is_rest) > 1:
        return [replaced(x, axis, follows(x[axis], sections))] * len(sections)
    sizes = [size if is_known(size) and size >= 0 else Unknown() for size in sections]
    return Unchecked([replaced(x, axis, size) for size in sizes])


def cut(x: Outline, places: Any, /, axis: int = 0) -> list[Sizes]:
    """A number of nearly equal parts, or the parts between some positions."""
    if not isinstance(places, list):
        return [replaced(x, axis, follows(x[axis]))] * _count(places)
    return [replaced(x, axis, follows(x[axis], ends)) for ends in itertools.pairwise([0, *places, 0])]


def cut_every(x: Outline, sizes: Any, axis: int, /) -> list[Sizes] | Unchecked:
    """Parts of the given sizes, or as many as it takes of one size."""
    if isinstance(sizes, list):
        return split(x, sizes, axis)
    return [replaced(x, axis, follows())] * math.ceil(_count(x[axis]) / _count(sizes))


def _count(size: Size) -> int:
    if not is_known(size):
        raise UnknownRank("The number of this op's results depends on a size that is not known yet.")
    return size


def unbind(x: Outline, /, axis: int, num: Size = None) -> list[Sizes]:
    """One result for each position on an axis, without that axis."""
    count = _count(x[axis] if num is None or not is_known(num) or num <= 0 else num)
    pin(x[axis], count)
    return [replaced(x, axis)] * count
