"""Segment reductions, message passing and renumbering."""

import numpy as np

from devtools.fuzz import FULL_FLOATS, INDICES, Draw, recipe

_REDUCTIONS = ("sum", "mean", "max", "min")
_MESSAGES = ("add", "sub", "mul", "div")


def _edges(draw: Draw, nodes: int, count: int) -> dict:
    dtype = draw.dtype(INDICES)
    return {end: draw.array(draw.rng.integers(nodes, size=count), dtype) for end in ("src_index", "dst_index")}


@recipe(*[f"paddle.geometric.segment_{kind}" for kind in _REDUCTIONS], invalid=0)
def segments(draw: Draw) -> dict:
    data = draw.tensor(dtype=(*FULL_FLOATS, *INDICES), rank=(1, 3), finite=True, empty=False)
    return {"data": data, "segment_ids": draw.array(np.sort(draw.rng.integers(4, size=data.shape[0])), INDICES)}


@recipe("paddle.geometric.send_u_recv", invalid=0)
def send_u_recv(draw: Draw) -> dict:
    x = draw.tensor(dtype=(*FULL_FLOATS, *INDICES), rank=(1, 3), finite=True, empty=False)
    size = draw.choice([None, 0, x.shape[0] + 2])
    return {"x": x, **_edges(draw, x.shape[0], draw.int(1, 7)), "reduce_op": draw.choice(_REDUCTIONS), "out_size": size}


def _sides(draw: Draw, nodes: int, rows: int) -> dict:
    dtype, tail = draw.dtype(FULL_FLOATS), draw.choice([([], []), ([3], []), ([2, 3], [3]), ([2, 1], [2, 3])])
    x, y = (draw.rng.uniform(1, 3, [count, *rest]) for count, rest in zip((nodes, rows), tail))
    return {"x": draw.array(x, dtype), "y": draw.array(y, dtype), "message_op": draw.choice(_MESSAGES)}


@recipe("paddle.geometric.send_ue_recv", invalid=0)
def send_ue_recv(draw: Draw) -> dict:
    nodes, count = draw.int(1, 4), draw.int(1, 7)
    options = {"reduce_op": draw.choice(_REDUCTIONS), "out_size": draw.choice([None, nodes + 1])}
    return {**_sides(draw, nodes, count), **_edges(draw, nodes, count), **options}


@recipe("paddle.geometric.send_uv", invalid=0)
def send_uv(draw: Draw) -> dict:
    nodes = draw.int(1, 4)
    return {**_sides(draw, nodes, nodes), **_edges(draw, nodes, draw.int(1, 7))}


@recipe("paddle.geometric.reindex_graph", invalid=0)
def reindex_graph(draw: Draw) -> dict:
    dtype, count = draw.dtype(INDICES), draw.rng.integers(1, 4, size=draw.int(1, 4))
    return {
        "x": draw.array(draw.rng.permutation(9)[: len(count)], dtype),
        "neighbors": draw.array(draw.rng.integers(9, size=count.sum()), dtype),
        "count": draw.array(count, "int32"),
        "value_buffer": None,
        "index_buffer": None,
    }


@recipe("paddle.geometric.reindex_heter_graph", invalid=0)
def reindex_heter_graph(draw: Draw) -> dict:
    arguments = reindex_graph(draw)
    return {**arguments, "neighbors": [arguments["neighbors"]] * 2, "count": [arguments["count"]] * 2}


@recipe("paddle.geometric.sample_neighbors", invalid=0, random=True)
def sample_neighbors(draw: Draw) -> dict:
    dtype, degrees = draw.dtype(INDICES), draw.rng.integers(1, 5, size=4)
    return {
        "row": draw.array(draw.rng.integers(4, size=degrees.sum()), dtype),
        "colptr": draw.array(np.cumsum([0, *degrees]), dtype),
        "input_nodes": draw.array(draw.rng.permutation(4)[:3], dtype),
        "sample_size": draw.choice([-1, 1, 2, 9]),
        "eids": draw.array(np.arange(degrees.sum()), dtype),
        "return_eids": draw.bool(),
        "perm_buffer": None,
    }


@recipe("paddle.geometric.weighted_sample_neighbors", invalid=0, random=True)
def weighted_sample_neighbors(draw: Draw) -> dict:
    arguments = sample_neighbors(draw)
    del arguments["perm_buffer"]
    weights = draw.array(draw.rng.uniform(1, 2, arguments["row"].shape), "float32", grad=False)
    return {**arguments, "edge_weight": weights}
