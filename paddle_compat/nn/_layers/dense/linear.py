"""Linear maps."""

from __future__ import annotations

from typing import Any

from ...._ops import dense
from ..._layer import Layer

__all__ = ["Linear"]


class Linear(Layer):
    """`input @ weight + bias`, with a weight of shape [in_features, out_features]."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: Any = None,
        bias_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._dtype = self._helper.get_default_dtype()
        self._weight_attr, self._bias_attr, self.name = weight_attr, bias_attr, name
        self.weight = self.create_parameter(
            shape=[in_features, out_features], attr=weight_attr, dtype=self._dtype, is_bias=False
        )
        self.bias = self.create_parameter(shape=[out_features], attr=bias_attr, dtype=self._dtype, is_bias=True)

    def forward(self, input: Any) -> Any:
        return dense.linear(input, self.weight, self.bias)
