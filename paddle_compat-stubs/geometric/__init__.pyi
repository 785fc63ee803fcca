# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from .._types import IntLike
from .. import Tensor

def reindex_graph(x: Tensor, neighbors: Tensor, count: Tensor, value_buffer: Tensor | None = None, index_buffer: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor, Tensor]: "Number the nodes from 0, `x` first: each edge's new source and destination, and each number's old id."
def reindex_heter_graph(x: Tensor, neighbors: Sequence[Tensor], count: Sequence[Tensor], value_buffer: Tensor | None = None, index_buffer: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor, Tensor]: 'Like `reindex_graph`, for the neighbours and counts of several kinds of edge.'
def sample_neighbors(row: Tensor, colptr: Tensor, input_nodes: Tensor, sample_size: IntLike = -1, eids: Tensor | None = None, return_eids: _b.bool = False, perm_buffer: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: "Up to `sample_size` neighbours of each node, drawn evenly; how many each got; and if asked, the edges' ids."
def segment_max(data: Tensor, segment_ids: Tensor, name: _b.str | None = None) -> Tensor: 'Row `i` is the maximum of the rows whose id is `i`, or zeros if there are none. The ids must be sorted.'
def segment_mean(data: Tensor, segment_ids: Tensor, name: _b.str | None = None) -> Tensor: 'Row `i` is the mean of the rows whose id is `i`, or zeros if there are none. The ids must be sorted.'
def segment_min(data: Tensor, segment_ids: Tensor, name: _b.str | None = None) -> Tensor: 'Row `i` is the minimum of the rows whose id is `i`, or zeros if there are none. The ids must be sorted.'
def segment_sum(data: Tensor, segment_ids: Tensor, name: _b.str | None = None) -> Tensor: 'Row `i` is the sum of the rows whose id is `i`, or zeros if there are none. The ids must be sorted.'
def send_u_recv(x: Tensor, src_index: Tensor, dst_index: Tensor, reduce_op: _b.str = 'sum', out_size: IntLike | None = None, name: _b.str | None = None) -> Tensor: 'Each node reduces the rows of `x` at the sources of its incoming edges. One that has none gets zeros.'
def send_ue_recv(x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: _b.str = 'add', reduce_op: _b.str = 'sum', out_size: IntLike | None = None, name: _b.str | None = None) -> Tensor: "Like `send_u_recv`, with each message first combined with its edge's row of `y`."
def send_uv(x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: _b.str = 'add', name: _b.str | None = None) -> Tensor: 'For each edge, the row of `x` at its source combined with the row of `y` at its destination.'
def weighted_sample_neighbors(row: Tensor, colptr: Tensor, edge_weight: Tensor, input_nodes: Tensor, sample_size: IntLike = -1, eids: Tensor | None = None, return_eids: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'Like `sample_neighbors`, with each edge drawn in proportion to its weight.'
math: Any
message_passing: Any
reindex: Any
sampling: Any
