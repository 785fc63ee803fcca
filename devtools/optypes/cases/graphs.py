"""Op types that pass messages over graphs."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, recipe

POOLS = ("SUM", "MEAN", "MAX", "MIN")

recipe("segment_pool", skip="summed_ids")(
    lambda d: {"x": d.floats(4, 2), "segment_ids": np.int64([0, 0, 1, 3]), "pooltype": d.choice(*POOLS)}
)
recipe("reindex_graph")(lambda d: {"x": np.int64([0, 5]), "neighbors": d.ints(9, 3), "count": np.int32([2, 1])})


@recipe("send_u_recv send_ue_recv send_uv", skip="dst_count")
def messages(draw: Draw) -> dict:
    edges = {"src_index": draw.ints(3, 3), "dst_index": draw.ints(3, 3), "out_size": [draw.choice(0, 4)]}
    how = {"reduce_op": draw.choice(*POOLS), "message_op": draw.choice("ADD", "MUL")}
    return {"x": draw.floats(3, 2), "y": draw.floats(3, 2), **edges, **how}


@recipe("graph_sample_neighbors weighted_sample_neighbors")
def neighbors(draw: Draw) -> dict:
    graph = {
        "row": draw.ints(3, 4),
        "colptr": np.int64([0, 2, 3, 4]),
        "edge_weight": draw.positive(4),
        "eids": np.arange(4),
    }
    nodes = dict.fromkeys(("x", "input_nodes"), np.int64([0, 2]))
    return graph | nodes | {"sample_size": -1, "return_eids": True, "flag_perm_buffer": False}
