"""Rules for the ops on graphs and segments."""

from __future__ import annotations

from ..._ir.sizes import Outline, Size, Sizes, Unknown, broadcast, equal, follows, is_known, pin

__all__ = ["edges", "messages", "renumbered", "segments"]


def _edge_count(src_index: Outline, dst_index: Outline) -> Size:
    for size in (*src_index[1:], *dst_index[1:]):
        pin(size, 1)
    return equal(src_index[0], dst_index[0])


def edges(x: Outline, y: Outline, src_index: Outline, dst_index: Outline) -> Sizes:
    """A row for each edge. A vector counts as a column."""
    return (_edge_count(src_index, dst_index), *broadcast(x[1:], y[1:], (1,)))


def messages(x: Outline, src_index: Outline, dst_index: Outline, out_size: Size, y: Outline | None = None) -> Sizes:
    """A row for each node."""
    count = _edge_count(src_index, dst_index)
    nodes = Unknown() if not is_known(out_size) else out_size if out_size is not None and out_size > 0 else x[0]
    if y is None:
        return (nodes, *x[1:])
    equal(count, y[0])
    return (nodes, *broadcast(x[1:], y[1:], (1,)))


def renumbered(*tensors: Outline) -> list[Sizes]:
    """A source and a target for each neighbour, and any number of nodes."""
    return [(follows(tensors[1:]),)] * 2


def segments(data: Outline, ids: Outline, /) -> Sizes:
    """As many rows as the ids say."""
    equal(data[0], ids[0])
    return (Unknown(), *data[1:])
