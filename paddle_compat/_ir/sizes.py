"""Sizes that are not known until a program runs, and the words that shape rules are written in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, NoReturn, TypeAlias

import numpy as np
import torch

from .._core import nested


class Undecided(Exception):
    """Code asked about a number that is not known yet."""


class UnknownRank(ValueError):
    """How many results an op has, or how many axes they have, depends on a number that is not known yet."""


class Unknown:
    """One number that only a run will tell. It cannot be compared or converted, so nothing can rest on a guess."""

    __array_ufunc__ = None

    def __init__(self) -> None:
        # For the call in hand: what must stand in for this number, and the least that may.
        self.pinned: Size | None = None
        self.least = 0

    def _derived(self, other: Any = None) -> Any:
        return Unknown() if other is None or isinstance(other, (int, float, Unknown)) else NotImplemented

    def _undecided(self, *others: Any) -> NoReturn:
        raise Undecided

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = _derived
    __floordiv__ = __rfloordiv__ = __truediv__ = __rtruediv__ = __mod__ = __rmod__ = _derived
    __bool__ = __index__ = __int__ = __float__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _undecided
    __hash__ = _undecided  # A set would compare it by identity.

    def __repr__(self) -> str:
        return "-1"


class _Computed:
    """A size that follows from known numbers alone, so that the kernel gives it whatever stands in for the others."""


COMPUTED = _Computed()
Size: TypeAlias = Any  # An int or an Unknown. In what a rule returns, also COMPUTED.
Sizes: TypeAlias = tuple[Size, ...]


class Outline(tuple[Size, ...]):
    """What a rule sees of a tensor: its sizes, with the dtype and whatever is known of the elements."""

    dtype: torch.dtype
    elements: np.ndarray | None = None
    lod_level = 0
    is_array = False  # Then the sizes are those of each of its tensors.

    @classmethod
    def of(cls, sizes: Iterable[Size], dtype: torch.dtype, elements: np.ndarray | None = None) -> Outline:
        """An outline with these parts."""
        outline = cls(sizes)
        outline.dtype, outline.elements = dtype, elements
        return outline

    def numbers(self) -> np.ndarray:
        """The elements, for a tensor that an op reads as sizes or axes."""
        if self.elements is None:
            self.elements = np.empty(self, object)
            self.elements.flat[:] = [Unknown() for _ in range(self.elements.size)]
        return self.elements

    def declared(self) -> tuple[int, ...]:
        """The sizes as Paddle shows them."""
        return tuple(-1 if isinstance(size, Unknown) else size for size in self)


class Unchecked(NamedTuple):
    """A rule's answer where no stand-ins are sure to suit the kernel. The results have the first tensor's dtype."""

    sizes: Sizes | list[Sizes]


def is_known(*values: Any) -> bool:
    """Whether there is no Unknown anywhere in these."""
    return next(nested.find(Unknown, values), None) is None


def follows(*values: Any) -> Size:
    """A size that depends on these numbers and on nothing else. The rule need not repeat the kernel's arithmetic."""
    return COMPUTED if is_known(*values) else Unknown()


def unknown(count: int) -> Sizes:
    """So many sizes that have nothing to do with each other."""
    return tuple(Unknown() for _ in range(count))


def representative(size: Size) -> Size:
    """The number that a size is pinned to, or the last Unknown on the way to it."""
    while isinstance(size, Unknown) and size.pinned is not None:
        size = size.pinned
    return size


def pin(size: Size, to: Size) -> None:
    """Let `to` stand in for an unknown size, so that the kernel accepts the call. This proves nothing."""
    size, to = representative(size), representative(to)
    if isinstance(size, Unknown) and size is not to:
        size.pinned = to


def at_least(size: Size, least: Size) -> None:
    """Let no smaller number stand in for an unknown size."""
    if isinstance(size, Unknown) and not isinstance(least, Unknown):
        size.least = max(size.least, least)


def equal(*sizes: Size) -> Size:
    """The common value of sizes that the op refuses to run with unless they are equal."""
    common = next((size for size in sizes if not isinstance(size, Unknown)), sizes[0])
    for size in sizes:
        pin(size, common)
        pin(common, size)
    return common


def alike(*shapes: Sequence[Size]) -> Sizes:
    """The common value of shapes that must be equal."""
    return tuple(equal(*sizes) for sizes in zip(*shapes, strict=True))


def broadcast(*shapes: Sequence[Size]) -> Sizes:
    """The shape that these broadcast to. An unknown size beside 5 gives 5, and beside 1 or another stays unknown."""
    result = []
    for axis in range(-max(map(len, shapes), default=0), 0):
        sizes = [shape[axis] for shape in shapes if len(shape) >= -axis]
        stretched = [size for size in sizes if isinstance(size, Unknown) or size != 1] or [1]
        common = equal(*stretched)
        is_proved = not isinstance(common, Unknown) or all(size is common for size in stretched)
        result.append(common if is_proved else Unknown())
    return tuple(result)


def replaced(shape: Sequence[Size], axis: int, *sizes: Size) -> Sizes:
    """`shape` with these sizes in the place of one axis."""
    axis = range(len(shape))[axis]
    return (*shape[:axis], *sizes, *shape[axis + 1 :])


def inserted(shape: Sequence[Size], axis: int, size: Size) -> Sizes:
    """`shape` with a new axis."""
    axis = range(len(shape) + 1)[axis]
    return (*shape[:axis], size, *shape[axis:])


class ShapeRule(NamedTuple):
    """How the results of an op follow from its arguments. A function carries one as its `shape_rule`."""

    # Takes the call's arguments with an Outline for each tensor. `_ops/rules` says what it returns.
    sizes: Callable[..., Any]
    # The result only picks and arranges the elements of the first argument.
    moves: bool = False
