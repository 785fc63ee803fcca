"""The older spellings of `paddle.geometric`, and sampling over several hops."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .. import geometric
from .._dispatch import op
from .._ir.sizes import Unknown
from .._ops.graph.neighbors import choose_edges, extend, renumber
from ..geometric import segment_max, segment_mean, segment_min, segment_sum

__all__ = [
    "graph_khop_sampler",
    "graph_reindex",
    "graph_sample_neighbors",
    "graph_send_recv",
    "segment_max",
    "segment_mean",
    "segment_min",
    "segment_sum",
]


def graph_send_recv(
    x: Any, src_index: Any, dst_index: Any, pool_type: str = "sum", out_size: Any = None, name: str | None = None
) -> Any:
    """`paddle.geometric.send_u_recv`."""
    return geometric.send_u_recv(x, src_index, dst_index, pool_type, out_size)


def graph_sample_neighbors(
    row: Any,
    colptr: Any,
    input_nodes: Any,
    eids: Any = None,
    perm_buffer: Any = None,
    sample_size: int = -1,
    return_eids: bool = False,
    flag_perm_buffer: bool = False,
    name: str | None = None,
) -> Any:
    """`paddle.geometric.sample_neighbors`."""
    if flag_perm_buffer and perm_buffer is None:
        raise ValueError("flag_perm_buffer needs a perm_buffer.")
    return geometric.sample_neighbors(row, colptr, input_nodes, sample_size, eids, return_eids)


def graph_reindex(
    x: Any,
    neighbors: Any,
    count: Any,
    value_buffer: Any = None,
    index_buffer: Any = None,
    flag_buffer_hashtable: bool = False,
    name: str | None = None,
) -> Any:
    """`paddle.geometric.reindex_graph`. The neighbours and counts of several kinds of edge may be concatenated."""
    return geometric.reindex_graph(x, neighbors, count)


@op(
    method=False,
    grad=False,
    shape=lambda input_nodes: [(Unknown(), 1), (Unknown(), 1), None, (math.prod(input_nodes),)],
)
def graph_khop_sampler(
    row: Tensor,
    colptr: Tensor,
    input_nodes: Tensor,
    sample_sizes: Sequence[int],
    sorted_eids: Tensor | None = None,
    return_eids: bool = False,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Sample neighbours, then those of the new nodes, and so on, and number the nodes from 0.

    Gives the edges' sources and destinations as columns, each number's old id, the numbers of the input nodes and,
    if asked, the edges' ids.
    """
    if return_eids and sorted_eids is None:
        raise ValueError("return_eids needs sorted_eids.")
    row, inputs = row.flatten(), input_nodes.flatten().to(row.dtype)
    nodes, own = renumber(inputs)
    edges, sources, targets, done = [], [], [], 0
    for size in sample_sizes:
        chosen, counts = choose_edges(colptr, nodes[done:], size)
        edges.append(chosen)
        targets.append(torch.repeat_interleave(counts.to(row.dtype)) + done)
        done, (nodes, numbers) = len(nodes), extend(nodes, row.index_select(0, chosen))
        sources.append(numbers)
    chosen, source, target = map(torch.cat, (edges, sources, targets))
    ids = [sorted_eids.flatten()[chosen]] if return_eids and sorted_eids is not None else []
    return source.unsqueeze(1), target.unsqueeze(1), nodes, own, *ids
