"""Fused linear, dropout and normalization layers."""

from __future__ import annotations

from typing import Any

from ..._core.tensor import Tensor
from ...nn import Dropout, Layer
from ...nn._layers._settings import shown
from ...nn.initializer import Constant
from . import functional

__all__ = ["FusedBiasDropoutResidualLayerNorm", "FusedDropout", "FusedDropoutAdd", "FusedLinear"]


def norm_parameters(layer: Layer, size: int, scale_attr: Any, bias_attr: Any) -> tuple[Any, Any]:
    """The scale and bias of a layer norm."""
    scale = layer.create_parameter([size], scale_attr, default_initializer=Constant(1.0))
    return scale, layer.create_parameter([size], bias_attr, is_bias=True)


class FusedDropout(Dropout):
    """`Dropout`, which checks its settings at once."""

    def __init__(
        self, p: float = 0.5, axis: Any = None, mode: str = "upscale_in_train", name: str | None = None
    ) -> None:
        if not isinstance(p, int | float) or not isinstance(axis, int | list | tuple | None):
            raise TypeError(f"p must be a number and axis one or several ints, but received {p!r} and {axis!r}.")
        if not 0 <= p <= 1 or mode not in ("upscale_in_train", "downscale_in_infer"):
            raise ValueError(f"FusedDropout cannot have p={p} with mode {mode!r}.")
        super().__init__(p, axis=axis, mode=mode, name=name)


class FusedLinear(Layer):
    """`input @ weight + bias`. With `transpose_weight`, the weight is stored as `[out, in]`."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: Any = None,
        bias_attr: Any = None,
        transpose_weight: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        shape = [out_features, in_features] if transpose_weight else [in_features, out_features]
        self.weight = self.create_parameter(shape, weight_attr)
        self.bias = self.create_parameter([out_features], bias_attr, is_bias=True)
        self.transpose_weight, self.name = transpose_weight, name

    def forward(self, input: Tensor) -> Tensor:
        return functional.fused_linear(input, self.weight, self.bias, self.transpose_weight)


class FusedDropoutAdd(Layer):
    """`dropout(x) + y`."""

    def __init__(self, p: float = 0.5, mode: str = "upscale_in_train", name: str | None = None) -> None:
        super().__init__()
        self.p, self.mode, self.name = p, mode, name

    def forward(self, x: Tensor, y: Tensor) -> Tensor:
        return functional.fused_dropout_add(x, y, self.p, self.training, self.mode)

    def extra_repr(self) -> str:
        return shown(p=self.p, mode=self.mode, name=self.name)


class FusedBiasDropoutResidualLayerNorm(Layer):
    """`layer_norm(residual + dropout(x + bias))`."""

    def __init__(
        self,
        embed_dim: int,
        dropout_rate: float = 0.5,
        weight_attr: Any = None,
        bias_attr: Any = None,
        epsilon: float = 1e-05,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.linear_bias = self.create_parameter([embed_dim], bias_attr, is_bias=True)
        self.ln_scale, self.ln_bias = norm_parameters(self, embed_dim, weight_attr, bias_attr)
        self.embed_dim, self.dropout_rate, self._epsilon, self.name = embed_dim, dropout_rate, epsilon, name

    def forward(self, x: Tensor, residual: Tensor) -> Tensor:
        return functional.fused_bias_dropout_residual_layer_norm(
            x, residual, self.linear_bias, self.ln_scale, self.ln_bias, self.dropout_rate, self._epsilon, self.training
        )
