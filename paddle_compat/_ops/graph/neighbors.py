"""Sampling neighbours from a graph in CSC form, and renumbering the nodes of the sample.

The buffers that these functions take only make Paddle's GPU kernels faster, so they are not used.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from ..._core import errors, stream
from ..._core.dtype import is_inexact
from ..._dispatch import op
from ..._ir.stand_ins import unknown_size
from .. import rules
from .._empty import refuse_empty
from .._large import is_large
from .._positions import are_within, spans
from ..detection._boxes import best_first

__all__ = ["reindex_graph", "reindex_heter_graph", "sample_neighbors", "weighted_sample_neighbors"]

_MOST_IN_TURN = 128
_ENTRANTS_AT_ONCE = 1 << 16  # Each takes some 70 bytes while they are sorted.


def _drawn_in_turn(degrees: Tensor, size: int) -> Tensor:
    """`[size, nodes]`: distinct numbers below each degree, at a cost that does not depend on it."""
    left = degrees - torch.arange(size, device=degrees.device)[:, None]
    drawn = torch.randint(2**62, left.shape, device=left.device) % left
    for turn in reversed(range(size - 1)):  # Each draw counts among the numbers that those before it have left.
        (later := drawn[turn + 1 :]).add_(later >= drawn[turn])
    return drawn


def _drawn_by_race(starts: Tensor, degrees: Tensor, size: int, weights: Tensor | None) -> Tensor:
    """The first to arrive in a race of exponential times are a sample in proportion to the rates."""
    owners, entrants = spans(starts, degrees)
    leads = torch.rand(len(entrants), device=entrants.device).neg_().log1p_()
    leads = leads if weights is None else leads / weights.flatten().index_select(0, entrants)
    return entrants[best_first(leads, owners, size)]


def choose_edges(colptr: Tensor, nodes: Tensor, size: int, weights: Tensor | None = None) -> tuple[Tensor, Tensor]:
    """Up to `size` incoming edges of each node, or all for a negative size, and how many each node got."""
    bounds, nodes = colptr.flatten().long(), nodes.flatten().long()
    starts = bounds.index_select(0, nodes)
    degrees = bounds.index_select(0, nodes + 1) - starts
    if size < 0:
        return spans(starts, degrees)[1], degrees.int()
    stream.unmatched("neighbour sampling", starts.device)
    counts, crowded = degrees.clamp(max=size), (degrees > size).nonzero()[:, 0]
    starts, degrees, edges = starts[crowded], degrees[crowded], spans(starts, counts)[1]  # The others keep all edges.
    if weights is None and size <= _MOST_IN_TURN:
        drawn = (_drawn_in_turn(degrees, size) + starts).T.flatten()
    else:
        races = min(int(degrees.sum()) // _ENTRANTS_AT_ONCE + 1, len(degrees)) if is_large(degrees, 2) else 1
        drawn = torch.cat(
            [_drawn_by_race(*part, size, weights) for part in zip(starts.chunk(races), degrees.chunk(races))]
        )
    places = (counts.cumsum(0) - counts)[crowded, None] + torch.arange(size, device=edges.device)
    return edges.index_copy_(0, places.flatten(), drawn), counts.int()


def _slots(ids: Tensor) -> tuple[Tensor, int]:
    """Small numbers that are equal and in order as the ids are, and a number above them all."""
    if is_large(ids, 512) and not is_inexact(ids.dtype) and are_within(ids, 16 * len(ids)):
        return ids.long(), int(ids.max()) + 1  # A slot for every number takes less time than a sort.
    return ids.unique(return_inverse=True)[1], ids.shape[0]


def extend(nodes: Tensor, ids: Tensor) -> tuple[Tensor, Tensor]:
    """The distinct `nodes` followed by the other ids in ascending order, and the place of each id among them."""
    both, known = torch.cat([nodes, ids]), len(nodes)
    slots, count = _slots(both)
    new = slots.new_zeros(count).index_fill_(0, slots[known:], 1).index_fill_(0, slots[:known], 0)
    places = new.cumsum(0).add_(known - 1).scatter_(0, slots[:known], torch.arange(known, device=ids.device))
    places = places.index_select(0, slots)
    return both.new_empty(known + int(new.sum())).scatter_(0, places, both), places[known:].to(ids.dtype)


def renumber(ids: Tensor, dtype: torch.dtype | None = None) -> tuple[Tensor, Tensor]:
    """The distinct ids in the order of their first appearance, and the place of each id among them."""
    slots, count = _slots(ids)
    positions = torch.arange(ids.shape[0], device=ids.device)
    firsts = slots.new_empty(count).scatter_reduce_(0, slots, positions, "amin", include_self=False)
    firsts = firsts.index_select(0, slots)
    is_new = firsts == positions
    return ids[is_new], is_new.cumsum(0, dtype=dtype or ids.dtype).sub_(1).index_select(0, firsts)


def _sample(row: Tensor, chosen: tuple[Tensor, Tensor], eids: Tensor | None, return_eids: bool) -> tuple[Tensor, ...]:
    edges, counts = chosen
    neighbors = row.flatten().index_select(0, edges)
    if not return_eids:
        return neighbors, counts
    if eids is None:
        raise ValueError("return_eids needs eids.")
    return neighbors, counts, eids.flatten()[edges]


@op(method=False, grad=False, shape=lambda input_nodes: [None, (math.prod(input_nodes),)])
def sample_neighbors(
    row: Tensor,
    colptr: Tensor,
    input_nodes: Tensor,
    sample_size: int = -1,
    eids: Tensor | None = None,
    return_eids: bool = False,
    perm_buffer: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Up to `sample_size` neighbours of each node, drawn evenly; how many each got; and if asked, the edges' ids."""
    return _sample(row, choose_edges(colptr, input_nodes, sample_size), eids, return_eids)


@op(method=False, grad=False, shape=lambda input_nodes: [None, (math.prod(input_nodes),)])
def weighted_sample_neighbors(
    row: Tensor,
    colptr: Tensor,
    edge_weight: Tensor,
    input_nodes: Tensor,
    sample_size: int = -1,
    eids: Tensor | None = None,
    return_eids: bool = False,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Like `sample_neighbors`, with each edge drawn in proportion to its weight."""
    return _sample(row, choose_edges(colptr, input_nodes, sample_size, edge_weight), eids, return_eids)


@op(method=False, grad=False, shape=rules.renumbered)
def reindex_heter_graph(
    x: Tensor,
    neighbors: Sequence[Tensor],
    count: Sequence[Tensor],
    value_buffer: Tensor | None = None,
    index_buffer: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """Like `reindex_graph`, for the neighbours and counts of several kinds of edge."""
    if x.is_meta:
        edges = x.new_empty(sum(part.numel() for part in neighbors))
        return edges, edges.clone(), x.new_empty(unknown_size())
    nodes, numbers = renumber(torch.cat([x.flatten(), *(part.flatten() for part in neighbors)]))
    own, sources = numbers[: x.numel()], numbers[x.numel() :]
    targets = torch.cat(
        [own.repeat(part.numel() // max(len(own), 1)).repeat_interleave(part.flatten()) for part in count]
    )
    if len(targets) != len(sources):
        raise errors.invalid_argument(f"count adds up to {len(targets)}, but there are {len(sources)} neighbors.")
    return sources, targets, nodes


@op(method=False, grad=False, shape=rules.renumbered)
def reindex_graph(
    x: Tensor,
    neighbors: Tensor,
    count: Tensor,
    value_buffer: Tensor | None = None,
    index_buffer: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """Number the nodes from 0, `x` first: each edge's new source and destination, and each number's old id."""
    refuse_empty("reindex_graph", x)
    return reindex_heter_graph.kernel(x, [neighbors], [count])
