"""Op types that read and write parts of a tensor."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, recipe

recipe("gather index_select")(lambda d: {"x": d.floats(4, 3), "index": d.ints(3, 5), "axis": d.choice(0, 1)})
recipe("index_select_strided")(lambda d: {"index": 1, "axis": d.choice(0, 1)})
recipe("gather_nd")(lambda d: {"index": d.ints(2, 3, d.choice(1, 2))})
recipe("index_sample")(lambda d: {"index": d.ints(3, 2, 2)})
recipe("take_along_axis")(lambda d: {"indices": d.ints(3, 2, 2), "axis": 1})
recipe("scatter")(lambda d: {"x": d.floats(4, 3), "index": np.int64([3, 0])})
recipe("scatter_nd_add")(lambda d: {"index": d.ints(2, 2, 1)})
recipe("index_add")(lambda d: {"index": d.ints(2, 2)})
recipe("index_put")(lambda d: {"indices": [np.int64([1, 0]), d.ints(3, 2)], "value": d.floats(2)})
recipe("masked_select masked_fill", skip="gradient:value")(
    lambda d: {"mask": d.ints(2, 2, 3, dtype="bool"), "value": d.floats(1)}
)
recipe("nonzero")(lambda d: {"condition": d.ints(2, 2, 3, dtype="bool")})
recipe("multiplex")(lambda d: {"index": d.ints(2, 2, 1, dtype="int32")})
recipe("shard_index")(lambda d: {"input": d.ints(8, 4, 1), "index_num": 8, "nshards": 2, "shard_id": 1})
recipe("pir.one_hot")(lambda d: {"x": d.ints(3, 2, 2), "num_classes": 3})
recipe("embedding")(lambda d: {"x": d.ints(2, 3, 1), "padding_idx": d.choice(-1, 1), "sparse": False})
recipe("sequence_mask")(lambda d: {"x": d.ints(4, 3, low=1), "max_len": d.choice(-1, 5), "out_dtype": "int64"})
recipe("gather_tree")(lambda d: {"ids": d.ints(9, 3, 2, 2), "parents": d.ints(2, 3, 2, 2)})


@recipe("program_desc.one_hot")
def one_hot(draw: Draw) -> dict:
    is_lenient = draw.choice(True, False)
    return {"X": draw.ints(3 + is_lenient, 4, 1), "depth": 3, "allow_out_of_range": is_lenient}


@recipe("put_along_axis")
def put_along_axis(draw: Draw) -> dict:
    how = {"axis": 1, "reduce": draw.choice("assign", "add", "mul")}
    return {"indices": np.int64([[2, 0], [1, 2]]), "values": draw.floats(2, 2), **how}


@recipe("slice strided_slice")
def slices(draw: Draw) -> dict:
    bounds = draw.choice(
        {"starts": [1], "ends": [2], "decrease_axis": [1]}, {"starts": [-2], "ends": [9], "decrease_axis": []}
    )
    return {"axes": [1], "strides": [draw.choice(1, 2)], "infer_flags": [1], **bounds}


@recipe("set_value set_value_with_tensor")
def set_value(draw: Draw) -> dict:
    where = {"axes": [1], "starts": [0], "ends": [3], "steps": [2], "decrease_axes": [], "none_axes": []}
    if draw.op_type == "set_value_with_tensor":
        return where | {"values": draw.floats(2, 2)}
    return where | {"shape": [2], "values": [1.5, 2.5], "dtype": "float32"}
