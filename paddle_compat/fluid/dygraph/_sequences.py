"""Layers on sequences and trees."""

from __future__ import annotations

from typing import Any

from ... import tensor as ops
from ..._optypes import PROGRAM_DESC, evaluate
from ..._optypes.kernels.legacy import sequences
from ...base.layer_helper import LayerHelper
from ...nn._by_name import activate
from ..layers._adapter import one_op
from ._layer import Layer

__all__ = ["RowConv", "SequenceConv", "TreeConv"]


class SequenceConv(Layer):
    """A convolution along each sequence, centred on each step. It makes its parameters when it is first called."""

    def __init__(
        self,
        name_scope: str,
        num_filters: int,
        filter_size: int = 3,
        filter_stride: int = 1,
        padding: Any = None,
        bias_attr: Any = None,
        param_attr: Any = None,
        act: str | None = None,
    ) -> None:
        super().__init__(name_scope)
        self._num_filters, self._filter_size, self._filter_stride = num_filters, filter_size, filter_stride
        self._param_attr, self._bias_attr, self._act = param_attr, bias_attr, act

    def _build_once(self, input: Any) -> None:
        shape = [self._filter_size * input.shape[1], self._num_filters]
        self.weight = self.create_parameter(shape, self._param_attr, input.dtype)
        self.bias = self.create_parameter(shape[1:], self._bias_attr, input.dtype, is_bias=True)

    def forward(self, input: Any) -> Any:
        size, stride = self._filter_size, self._filter_stride
        window = {"contextLength": size, "contextStart": -(size // 2), "contextStride": stride}
        [out] = PROGRAM_DESC["sequence_conv"]({"X": [input], "Filter": [self.weight]}, window)["Out"]
        return activate(out if self.bias is None else out + self.bias, self._act)


class RowConv(Layer):
    """Each step and the next ones, summed with weights for each column. It makes these when it is first called."""

    def __init__(
        self, name_scope: str, future_context_size: int, param_attr: Any = None, act: str | None = None
    ) -> None:
        super().__init__(name_scope)
        self._future_context_size, self._param_attr, self._act = future_context_size, param_attr, act

    def _build_once(self, input: Any) -> None:
        shape = [self._future_context_size + 1, input.shape[-1]]
        self.weight = self.create_parameter(shape, self._param_attr, input.dtype)

    def forward(self, input: Any) -> Any:
        return activate(evaluate(sequences.row_conv(input, self.weight)), self._act)


class TreeConv(Layer):
    """A convolution over each node's subtree. It has a bias only if `bias_attr` is given."""

    def __init__(
        self,
        feature_size: int,
        output_size: int,
        num_filters: int = 1,
        max_depth: int = 2,
        act: str | None = "tanh",
        param_attr: Any = None,
        bias_attr: Any = None,
        name: str | None = None,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        self._max_depth, self._act = max_depth, act
        self.bias = self.create_parameter([num_filters], bias_attr or False, dtype, is_bias=True)
        self.weight = self.create_parameter([feature_size, 3, output_size, num_filters], param_attr, dtype)

    def forward(self, nodes_vector: Any, edge_set: Any) -> Any:
        inputs = {"NodesVector": nodes_vector, "EdgeSet": edge_set, "Filter": self.weight}
        (out,) = one_op(LayerHelper("tree_conv", name=self._full_name), inputs, {"max_depth": self._max_depth})
        # As in Paddle, the bias lines up with the nodes.
        return activate(out if self.bias is None else out + ops.reshape(self.bias, [-1, 1, 1]), self._act)
