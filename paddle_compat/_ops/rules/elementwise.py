"""Rules for ops that treat each element alike."""

from __future__ import annotations

from ..._ir import sizes
from ..._ir.sizes import Outline, Sizes, equal, replaced
from .reducing import nonzero

__all__ = [
    "alike", "all_alike", "all_broadcast", "broadcast", "broadcast_pair", "normalization", "same", "scalar", "where",
]  # fmt: skip


def same(x: Outline, /) -> Sizes:
    """The shape of the first argument."""
    return x


def scalar() -> Sizes:
    """One number."""
    return ()


def broadcast(*tensors: Outline) -> Sizes:
    """All tensors broadcast together."""
    return sizes.broadcast(*tensors)


def alike(*tensors: Outline) -> Sizes:
    """The shape that all tensors must have."""
    return sizes.alike(*tensors)


def where(*tensors: Outline, x: Outline | None) -> Sizes:
    """`broadcast`, or with a condition alone its coordinates."""
    return nonzero(tensors[0], True) if x is None else broadcast(*tensors)


def normalization(*tensors: Outline, data_format: str = "NCHW") -> Sizes:
    """The first tensor, whose channels match the vectors that follow it."""
    x, axis = tensors[0], 1 if data_format[1] == "C" else -1
    return replaced(x, axis, equal(x[axis], *(vector[0] for vector in tensors[1:])))


def broadcast_pair(x: Outline, y: Outline, /) -> Sizes:
    """The first two tensors broadcast together."""
    return sizes.broadcast(x, y)


def all_alike(*tensors: Outline) -> Sizes:
    """One number for tensors of one shape."""
    return alike(*tensors)[:0]


def all_broadcast(*tensors: Outline) -> Sizes:
    """One number for tensors that are broadcast together."""
    return broadcast(*tensors)[:0]
