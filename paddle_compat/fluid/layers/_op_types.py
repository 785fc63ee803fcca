"""The layer functions that are one op of Paddle's, where the write rules for their parts would give other ops."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Mapping
from typing import Any

from ..._optypes import schema


@dataclasses.dataclass(frozen=True)
class LayerOp:
    """A function's first parameters are the op's required inputs, and the others its attributes of the same name."""

    type: str
    renamed: Mapping[str, str] = dataclasses.field(default_factory=dict)
    # The slot of the function's result.
    output: str = "Out"
    # How many other variables Paddle's function names before its result.
    skipped: int = 0

    def arguments(self, given: inspect.BoundArguments) -> dict[str, Any] | None:
        """The op's inputs and attributes, or None if it has no place for an argument that is used."""
        row, found = schema.PROGRAM_DESC.row(self.type, "1.8"), {}
        required = iter(name for name, field in row.inputs.items() if not field.optional)
        for name, value in given.arguments.items():
            own = self.renamed.get(name, name)
            if own in row.attributes or name in self.renamed:
                found[own] = value
            elif (parameter := given.signature.parameters[name]).default is parameter.empty:
                found[next(required, name)] = value
            elif name != "name" and value is not parameter.default:
                return None
        return found


_SAME = """brelu cos_sim elementwise_add elementwise_div elementwise_max elementwise_min
    elementwise_mul elementwise_pow elementwise_sub fill_constant_batch_size_like hard_swish leaky_relu mean mul one_hot
    rank_loss relu6 round shuffle_channel sigmoid_cross_entropy_with_logits soft_relu space_to_depth sum swish"""

LAYER_OPS = {
    **{name: LayerOp(name) for name in _SAME.split()},
    "affine_channel": LayerOp("affine_channel", {"scale": "Scale", "bias": "Bias"}),
    "bpr_loss": LayerOp("bpr_loss", output="Y"),
    "cross_entropy": LayerOp("cross_entropy2", output="Y"),
    "flatten": LayerOp("flatten2"),
    "huber_loss": LayerOp("huber_loss", skipped=1),
    "l2_normalize": LayerOp("norm"),
    "lrn": LayerOp("lrn", skipped=1),
    "matmul": LayerOp("matmul", {"transpose_x": "transpose_X", "transpose_y": "transpose_Y"}),
    "smooth_l1": LayerOp("smooth_l1_loss", skipped=1),
    "softmax_with_cross_entropy": LayerOp("softmax_with_cross_entropy", output="Loss", skipped=1),
    "sums": LayerOp("sum"),
    "unstack": LayerOp("unstack", output="Y"),
    "zeros_like": LayerOp("fill_zeros_like"),
}
# The functions whose results are named after something else than the function or its row above.
STEMS = {
    "adaptive_pool2d": "pool2d", "adaptive_pool3d": "pool3d", "argmax": "arg_max", "argmin": "arg_min",
    "cross_entropy": "cross_entropy2", "mse_loss": "reduce_mean", "reshape": "reshape2", "smooth_l1": "smooth_l1_loss",
    "sums": "sum", "topk": "top_k", "unsqueeze": "unsqueeze2", "_share_of_hits": "accuracy",
}  # fmt: skip
