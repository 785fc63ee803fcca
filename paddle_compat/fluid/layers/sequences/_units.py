"""One step of a GRU or LSTM, as a Layer that makes its parameters from its first input."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

from .... import tensor as ops
from ...._core import errors, names
from ....base.layer_helper import LayerObjectHelper
from ....nn import functional as F
from ....static.nn._building import known_size
from ...dygraph._layer import Layer


def with_suffix(attr: Any, suffix: str) -> Any:
    """A ParamAttr whose name, if it has one, is longer by `suffix`."""
    if getattr(attr, "name", None):
        attr = copy.copy(attr)
        attr.name += suffix
    return attr


class _Unit(Layer):
    """Its gates are linear in the input and a state, side by side."""

    def __init__(
        self,
        name_scope: str,
        hidden_size: int,
        param_attr: Any = None,
        bias_attr: Any = None,
        gate_activation: Callable[[Any], Any] | None = None,
        activation: Callable[[Any], Any] | None = None,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(name_scope, dtype)
        self._full_name = names.generate(f"{name_scope}/{type(self).__name__}")
        self._helper = LayerObjectHelper(self._full_name)
        self._hidden_size, self._param_attr, self._bias_attr = hidden_size, param_attr, bias_attr
        self._gate_activation, self._activation = gate_activation or ops.sigmoid, activation or ops.tanh

    def _new_weight(self, input: Any, gates: int, suffix: str = "") -> Any:
        shape = [known_size(input, -1) + self._hidden_size, gates * self._hidden_size]
        return self.create_parameter(shape, with_suffix(self._param_attr, suffix), self._dtype)

    def _new_bias(self, gates: int, suffix: str = "") -> Any:
        attr = with_suffix(self._bias_attr, suffix)
        return self.create_parameter([gates * self._hidden_size], attr, self._dtype, is_bias=True)


class BasicGRUUnit(_Unit):
    """Takes an input and the last hidden state, and gives the next."""

    def _build_once(self, input: Any, pre_hidden: Any) -> None:
        self._gate_weight = self._new_weight(input, 2, "_gate")
        self._candidate_weight = self._new_weight(input, 1, "_candidate")
        self._gate_bias = self._new_bias(2, "_gate")
        self._candidate_bias = self._new_bias(1, "_candidate")

    def forward(self, input: Any, pre_hidden: Any) -> Any:
        gates = F.linear(ops.concat([input, pre_hidden], 1), self._gate_weight, self._gate_bias)
        reset, update = ops.split(self._gate_activation(gates), 2, 1)
        candidate = F.linear(ops.concat([input, reset * pre_hidden], 1), self._candidate_weight, self._candidate_bias)
        return update * pre_hidden + (1 - update) * self._activation(candidate)


class BasicLSTMUnit(_Unit):
    """Takes an input and the last hidden and cell states, and gives the next two."""

    def __init__(
        self,
        name_scope: str,
        hidden_size: int,
        param_attr: Any = None,
        bias_attr: Any = None,
        gate_activation: Callable[[Any], Any] | None = None,
        activation: Callable[[Any], Any] | None = None,
        forget_bias: float = 1.0,
        dtype: Any = "float32",
    ) -> None:
        given = ((gate_activation, "sigmoid"), (activation, "tanh"))
        if any(function and getattr(function, "__name__", "") != usual for function, usual in given):
            errors.warn("As in Paddle 1.8, an LSTM unit ignores its activations: it always uses sigmoid and tanh.")
        super().__init__(name_scope, hidden_size, param_attr, bias_attr, None, None, dtype)
        self._forget_bias = forget_bias

    def _build_once(self, input: Any, pre_hidden: Any, pre_cell: Any) -> None:
        self._weight, self._bias = self._new_weight(input, 4), self._new_bias(4)

    def forward(self, input: Any, pre_hidden: Any, pre_cell: Any) -> tuple[Any, Any]:
        gates = F.linear(ops.concat([input, pre_hidden], 1), self._weight, self._bias)
        admit, candidate, forget, emit = ops.split(gates, 4, 1)
        cell = pre_cell * ops.sigmoid(forget + self._forget_bias) + ops.sigmoid(admit) * ops.tanh(candidate)
        return ops.tanh(cell) * ops.sigmoid(emit), cell
