"""Normalizations that look at one sample at a time."""

from __future__ import annotations

import math
import numbers
from collections.abc import Sequence
from typing import Any

from ...._core.dtype import get_default_dtype
from ...._core.tensor import Tensor
from ...._ops import normalization
from ..._layer import Layer
from ...initializer import Constant
from .._spellings import aliased, also_by_position
from ..spatial._attributes import listed, unusual_format

__all__ = ["GroupNorm", "InstanceNorm1D", "InstanceNorm2D", "InstanceNorm3D", "LayerNorm", "LocalResponseNorm"]


def _scale_and_shift(layer: Layer, size: int, device: Any = None) -> tuple[Any, Any]:
    """A weight of ones and a bias of zeros. Each is None if the layer's attr for it is False."""
    weight = layer.create_parameter([size], layer._weight_attr, layer._dtype, False, Constant(1.0), device)
    return weight, layer.create_parameter([size], layer._bias_attr, layer._dtype, is_bias=True, device=device)


class LayerNorm(Layer):
    """`layer_norm` with a learned weight and bias, which are stored flat."""

    @aliased(eps="epsilon")
    @also_by_position("weight_attr", "bias_attr", "name")
    def __init__(
        self,
        normalized_shape: int | Sequence[int],
        epsilon: float = 1e-05,
        *,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtype or get_default_dtype())
        shape: Any = [normalized_shape] if isinstance(normalized_shape, numbers.Integral) else normalized_shape
        self._normalized_shape, self._epsilon, self._device = list(shape), epsilon, device
        self._weight_attr = weight_attr if elementwise_affine else False
        self._bias_attr = bias_attr if elementwise_affine and bias else False
        self.weight, self.bias = _scale_and_shift(self, math.prod(shape), device)

    def forward(self, input: Tensor) -> Tensor:
        return normalization.layer_norm(input, self._normalized_shape, self.weight, self.bias, self._epsilon)

    def extra_repr(self) -> str:
        return listed(normalized_shape=self._normalized_shape, epsilon=self._epsilon)


class GroupNorm(Layer):
    """`group_norm` with a learned weight and bias."""

    @aliased(eps="epsilon")
    @also_by_position("weight_attr", "bias_attr", "data_format", "name")
    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        epsilon: float = 1e-05,
        *,
        affine: bool = True,
        device: Any = None,
        dtype: Any = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=dtype or get_default_dtype())
        if data_format not in ("NCL", "NCHW", "NCDHW", "NLC", "NHWC", "NDHWC"):
            raise ValueError(f"data_format must have the channels first or last, but received {data_format!r}.")
        self._num_groups, self._num_channels, self._epsilon, self._device = num_groups, num_channels, epsilon, device
        self._data_format = "NCHW" if data_format[1] == "C" else "NHWC"
        self._weight_attr = weight_attr if affine else False
        self._bias_attr = bias_attr if affine else False
        self.weight, self.bias = _scale_and_shift(self, num_channels, device)
        for parameter, attr in ((self.weight, weight_attr), (self.bias, bias_attr)):
            if parameter is not None:  # In this layer Paddle goes by the learning rate alone, and not by `trainable`.
                parameter.stop_gradient = getattr(attr, "learning_rate", 1.0) == 0

    def forward(self, input: Tensor) -> Tensor:
        return normalization.group_norm(
            input, self._num_groups, self._epsilon, self.weight, self.bias, self._data_format
        )

    def extra_repr(self) -> str:
        return listed(num_groups=self._num_groups, num_channels=self._num_channels, epsilon=self._epsilon)


class _InstanceNormBase(Layer):
    _ranks: tuple[int, ...]

    def __init__(
        self,
        num_features: int,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=get_default_dtype())
        if (weight_attr is False) != (bias_attr is False):
            raise AssertionError("weight_attr and bias_attr must both be False, or neither.")
        self._num_features, self._epsilon, self._momentum = num_features, epsilon, momentum
        self._weight_attr, self._bias_attr, self._data_format = weight_attr, bias_attr, data_format
        self.scale, self.bias = _scale_and_shift(self, num_features)

    def _check_input_dim(self, input: Tensor) -> None:
        if input.ndim not in self._ranks:
            expected = " or ".join(f"{rank}D" for rank in self._ranks)
            raise ValueError(f"expected {expected} input (got {input.ndim}D input)")

    def forward(self, input: Tensor) -> Tensor:
        self._check_input_dim(input)
        return normalization.instance_norm(
            input, weight=self.scale, bias=self.bias, eps=self._epsilon, data_format=self._data_format
        )

    def extra_repr(self) -> str:
        return listed(num_features=self._num_features, epsilon=self._epsilon)


class InstanceNorm1D(_InstanceNormBase):
    """`instance_norm` of sequences. The weight is called `scale`."""

    _ranks = (2, 3)

    def __init__(
        self,
        num_features: int,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, epsilon, momentum, weight_attr, bias_attr, data_format, name)


class InstanceNorm2D(_InstanceNormBase):
    """`instance_norm` of images. The weight is called `scale`."""

    _ranks = (4,)


class InstanceNorm3D(_InstanceNormBase):
    """`instance_norm` of volumes. The weight is called `scale`."""

    _ranks = (5,)

    def __init__(
        self,
        num_features: int,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCDHW",
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, epsilon, momentum, weight_attr, bias_attr, data_format, name)


class LocalResponseNorm(Layer):
    """`local_response_norm` as a layer."""

    def __init__(
        self,
        size: int,
        alpha: float = 0.0001,
        beta: float = 0.75,
        k: float = 1.0,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.size, self.alpha, self.beta, self.k = size, alpha, beta, k
        self.data_format, self.name = data_format, name

    def forward(self, input: Tensor) -> Tensor:
        return normalization.local_response_norm(input, self.size, self.alpha, self.beta, self.k, self.data_format)

    def extra_repr(self) -> str:
        return listed(
            size=self.size,
            alpha=self.alpha,
            beta=self.beta,
            k=self.k,
            **unusual_format(self.data_format),
            name=self.name,
        )
