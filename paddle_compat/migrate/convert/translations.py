"""The ONNX for those of torch's operators that its exporter lacks or gets wrong."""

from __future__ import annotations

from typing import Any

import torch

from ..._core.torch_private import onnx_cond
from ...utils import try_import


def table() -> dict[Any, Any]:
    op = try_import("onnxscript").opset18

    def stable_sort(x: Any, stable: bool | None = None, dim: int = -1, descending: bool = False) -> Any:
        """TopK puts the first of equal values first."""
        dim %= len(x.shape)
        return op.TopK(x, op.Shape(x, start=dim, end=dim + 1), axis=dim, largest=descending)

    def copy(x: Any, source: Any, non_blocking: bool = False) -> Any:
        """torch's translation does not broadcast the source."""
        return op.Expand(op.CastLike(source, x), op.Shape(x))

    def cond(condition: Any, if_true: Any, if_false: Any, inputs: Any) -> Any:
        """torch gives the calls in a branch another version than those in a loop, and then cannot nest the two."""
        outputs = onnx_cond(condition, if_true, if_false, inputs)
        branch = outputs[0].producer()
        for way in branch.attributes.values():
            for call in way.value:
                call.version = branch.version
        return outputs

    aten = torch.ops.aten
    return {aten.sort.stable: stable_sort, aten.copy.default: copy, torch.ops.higher_order.cond: cond}


def name_casts(model: Any) -> None:
    """Turn each CastLike into a Cast. ONNX Runtime would warn of each one on a constant, whenever it loads the file."""
    ir = try_import("onnx_ir")
    for node in [node for node in model.graph.all_nodes() if node.op_type == "CastLike"]:
        value, like = node.inputs
        constant, maker = ir.convenience.get_const_tensor(like), like.producer()
        dtype = like.dtype if constant is None else constant.dtype
        if dtype is None and maker and maker.op_type == "Cast":
            dtype = maker.attributes["to"].value
        if dtype is not None:
            cast = ir.node("Cast", [value], {"to": int(dtype)})
            ir.convenience.replace_nodes_and_values(node.graph, node, [node], [cast], node.outputs, cast.outputs)
    try_import("onnx_ir.passes.common").RemoveUnusedNodesPass()(model)
