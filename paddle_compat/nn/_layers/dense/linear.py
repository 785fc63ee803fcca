"""Linear maps, and the lookup table that stands for one."""

from __future__ import annotations

from typing import Any

from ...._core import era
from ...._core.tensor import Tensor
from ...._ops import dense
from ..._layer import Layer
from .._settings import same_as, shown
from .._spellings import aliased

__all__ = ["Bilinear", "Embedding", "Linear"]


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

    def extra_repr(self) -> str:
        inputs, outputs = self.weight.shape
        return shown(in_features=inputs, out_features=outputs, dtype=self._dtype, name=self.name)


class Bilinear(Layer):
    """`x1 @ weight[i] @ x2 + bias[0, i]` for each row, and each output `i`."""

    def __init__(
        self,
        in1_features: int,
        in2_features: int,
        out_features: int,
        weight_attr: Any = None,
        bias_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._dtype = self._helper.get_default_dtype()
        self._weight_attr, self._bias_attr, self._name = weight_attr, bias_attr, name
        self._in1_features, self._in2_features, self._out_features = in1_features, in2_features, out_features
        self.weight = self.create_parameter(
            attr=weight_attr, shape=[out_features, in1_features, in2_features], dtype=self._dtype, is_bias=False
        )
        self.bias = self.create_parameter(attr=bias_attr, shape=[1, out_features], dtype=self._dtype, is_bias=True)

    def forward(self, x1: Any, x2: Any) -> Any:
        return dense.bilinear(x1, x2, self.weight, self.bias)

    def extra_repr(self) -> str:
        return shown(
            in1_features=self._in1_features,
            in2_features=self._in2_features,
            out_features=self._out_features,
            dtype=self._dtype,
            name=self._name,
        )


class Embedding(Layer):
    """A table with a learned vector for each index. The row `padding_idx` reads as zeros."""

    padding_idx = same_as("_padding_idx")

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: Any = 2.0,
        *,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: Any = None,
        _freeze: bool = False,
        device: Any = None,
        dtype: Any = None,
        weight_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        if isinstance(max_norm, bool):  # Before Paddle 3.0, these two places held sparse and weight_attr.
            sparse, max_norm = max_norm, None
            if not isinstance(norm_type, float):
                weight_attr, norm_type = norm_type, 2.0
        if num_embeddings <= 0 or embedding_dim <= 0:
            raise ValueError(f"An Embedding needs sizes above 0, but received {num_embeddings} and {embedding_dim}")
        if padding_idx is not None and not -num_embeddings <= padding_idx < num_embeddings:
            raise ValueError(f"padding_idx must be within [{-num_embeddings}, {num_embeddings})")
        self._num_embeddings, self._embedding_dim, self._padding_idx = num_embeddings, embedding_dim, padding_idx
        self._max_norm, self._norm_type, self._scale_grad_by_freq = max_norm, norm_type, scale_grad_by_freq
        self._sparse, self._weight_attr, self._name = sparse, weight_attr, name
        self._size = [num_embeddings, embedding_dim]
        self._dtype = self._helper.get_default_dtype() if dtype is None else dtype
        if _weight is None:
            _weight = self.create_parameter(
                attr=weight_attr, shape=self._size, dtype=self._dtype, is_bias=False, device=device
            )
        elif list(_weight.shape) != self._size:
            raise AssertionError(f"_weight must have shape {self._size}, but has {list(_weight.shape)}")
        self.weight = _weight
        if _freeze:
            _weight.stop_gradient = True
        if padding_idx is not None and isinstance(_weight, Tensor):
            _weight._t.data[int(padding_idx)] = 0

    @aliased(input="x")
    def forward(self, x: Any) -> Any:
        return dense.embedding(
            x,
            self.weight,
            self._padding_idx,
            max_norm=self._max_norm,
            norm_type=self._norm_type,
            sparse=self._sparse,
            scale_grad_by_freq=self._scale_grad_by_freq,
        )

    def extra_repr(self) -> str:
        padding = {} if self._padding_idx is None else {"padding_idx": self._padding_idx}
        newer = {"scale_grad_by_freq": self._scale_grad_by_freq} if era.EMBEDDING_TAKES_MAX_NORM else {}
        rest = shown(**padding, sparse=self._sparse, **newer, name=self._name)
        return f"{self._num_embeddings}, {self._embedding_dim}, {rest}"
