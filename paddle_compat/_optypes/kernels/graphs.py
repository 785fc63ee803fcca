"""Op types that pass messages over graphs."""

from __future__ import annotations

from ... import tensor as ops
from ..._core import nested
from ..._ops import graph
from ..calls import Call, IntArray, Scalar, Tensor, call, evaluate, is_plain
from ..op_type import PIR

PIR.same(graph, "reindex_graph", results=3)


def _rows(out_size: IntArray) -> Scalar | None:
    [count] = nested.as_list(out_size)
    return None if is_plain(count) and count <= 0 else count


def _counts(x: Tensor, dst_index: Tensor, out_size: IntArray) -> Tensor:
    """How many messages each node gets."""
    return graph.send_u_recv(ops.ones(ops.shape(x)[:1], "int32"), dst_index * 0, dst_index, "sum", _rows(out_size))


@PIR.kernel()
def segment_pool(x: Tensor, segment_ids: Tensor, pooltype: str) -> Call:
    return call(getattr(graph, f"segment_{pooltype.lower()}"), x, segment_ids)


@PIR.kernel()
def send_u_recv(x: Tensor, src_index: Tensor, dst_index: Tensor, reduce_op: str, out_size: IntArray) -> Call:
    return call(graph.send_u_recv, x, src_index, dst_index, reduce_op.lower(), _rows(out_size))


@PIR.kernel("out", "dst_count", names="send_u_recv")
def send_u_recv_with_counts(
    x: Tensor, src_index: Tensor, dst_index: Tensor, reduce_op: str, out_size: IntArray
) -> tuple[Tensor, Tensor]:
    return evaluate(send_u_recv(x, src_index, dst_index, reduce_op, out_size)), _counts(x, dst_index, out_size)


@PIR.kernel()
def send_ue_recv(
    x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: str, reduce_op: str, out_size: IntArray
) -> Call:
    return call(graph.send_ue_recv, x, y, src_index, dst_index, message_op.lower(), reduce_op.lower(), _rows(out_size))


@PIR.kernel("out", "dst_count", names="send_ue_recv")
def send_ue_recv_with_counts(
    x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: str, reduce_op: str, out_size: IntArray
) -> tuple[Tensor, Tensor]:
    out = evaluate(send_ue_recv(x, y, src_index, dst_index, message_op, reduce_op, out_size))
    return out, _counts(x, dst_index, out_size)


@PIR.kernel()
def send_uv(x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: str) -> Call:
    return call(graph.send_uv, x, y, src_index, dst_index, message_op.lower())


@PIR.kernel(ignores="perm_buffer flag_perm_buffer")
def graph_sample_neighbors(
    row: Tensor, colptr: Tensor, x: Tensor, eids: Tensor | None, sample_size: int, return_eids: bool
) -> tuple[Tensor | None, ...]:
    return (*graph.sample_neighbors(row, colptr, x, sample_size, eids, return_eids), None)[:3]


@PIR.kernel()
def weighted_sample_neighbors(
    row: Tensor,
    colptr: Tensor,
    edge_weight: Tensor,
    input_nodes: Tensor,
    eids: Tensor | None,
    sample_size: int,
    return_eids: bool,
) -> tuple[Tensor | None, ...]:
    found = graph.weighted_sample_neighbors(row, colptr, edge_weight, input_nodes, sample_size, eids, return_eids)
    return (*found, None)[:3]
