"""Normalization layers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ... import nn
from ..._core import mode
from ...nn import ParamAttr
from ...nn import functional as F
from ...nn._by_name import activate
from ...nn.initializer import Constant
from ._layer import Layer

__all__ = ["BatchNorm", "GroupNorm", "InstanceNorm", "LayerNorm", "SpectralNorm"]


def _scale_and_shift(layer: Layer, count: int, param_attr: Any, bias_attr: Any) -> tuple[Any, Any]:
    scale = layer.create_parameter([count], param_attr, layer._dtype, default_initializer=Constant(1.0))
    return scale, layer.create_parameter([count], bias_attr, layer._dtype, is_bias=True)


class BatchNorm(Layer):
    """Normalizes each channel over the batch. `is_test` counts in a static program, and `eval()` in dygraph."""

    def __init__(
        self,
        num_channels: int,
        act: str | None = None,
        is_test: bool = False,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        param_attr: Any = None,
        bias_attr: Any = None,
        dtype: Any = "float32",
        data_layout: str = "NCHW",
        in_place: bool = False,
        moving_mean_name: str | None = None,
        moving_variance_name: str | None = None,
        do_model_average_for_mean_and_var: bool = True,
        use_global_stats: bool = False,
        trainable_statistics: bool = False,
    ) -> None:
        super().__init__(dtype="float32" if dtype == "float16" else dtype)
        self.weight, self.bias = _scale_and_shift(self, num_channels, param_attr, bias_attr)
        if use_global_stats and self.weight is not None and self.weight.optimize_attr["learning_rate"] == 0:
            for parameter in self.parameters():
                parameter.stop_gradient = True
        self._mean, self._variance = (
            self.create_parameter(
                [num_channels],
                ParamAttr(name, Constant(first), trainable=False, do_model_average=do_model_average_for_mean_and_var),
                self._dtype,
            )
            for name, first in ((moving_mean_name, 0.0), (moving_variance_name, 1.0))
        )
        self._act, self._is_test, self._momentum, self._epsilon = act, is_test, momentum, epsilon
        self._data_layout, self._use_global_stats = data_layout, use_global_stats
        self._trainable_statistics = trainable_statistics

    def forward(self, input: Any) -> Any:
        training = self._trainable_statistics or (self.training and not (self._is_test and mode.current.static))
        settings = self._momentum, self._epsilon, self._data_layout, self._use_global_stats or None
        out = F.batch_norm(input, self._mean, self._variance, self.weight, self.bias, training, *settings)
        return activate(out, self._act)


class LayerNorm(Layer):
    """Normalizes the trailing axes `normalized_shape` of each sample. The parameters are flat."""

    def __init__(
        self,
        normalized_shape: int | Sequence[int],
        scale: bool = True,
        shift: bool = True,
        epsilon: float = 1e-05,
        param_attr: Any = None,
        bias_attr: Any = None,
        act: str | None = None,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        self._normalized_shape = (
            list(normalized_shape) if isinstance(normalized_shape, Sequence) else [normalized_shape]
        )
        self._epsilon, self._act = epsilon, act
        attrs = param_attr if scale else False, bias_attr if shift else False
        self.weight, self.bias = _scale_and_shift(self, math.prod(self._normalized_shape), *attrs)

    def forward(self, input: Any) -> Any:
        return activate(F.layer_norm(input, self._normalized_shape, self.weight, self.bias, self._epsilon), self._act)


class GroupNorm(Layer):
    """Normalizes each group of a sample's channels. It has a scale or shift only if its attribute is given."""

    def __init__(
        self,
        channels: int,
        groups: int,
        epsilon: float = 1e-05,
        param_attr: Any = None,
        bias_attr: Any = None,
        act: str | None = None,
        data_layout: str = "NCHW",
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        if data_layout != "NCHW":
            raise ValueError(f"fluid's GroupNorm only takes the layout 'NCHW', but received {data_layout!r}")
        self._groups, self._epsilon, self._act = groups, epsilon, act
        self.weight, self.bias = _scale_and_shift(self, channels, param_attr or False, bias_attr or False)

    def forward(self, input: Any) -> Any:
        return activate(F.group_norm(input, self._groups, self._epsilon, self.weight, self.bias), self._act)


class InstanceNorm(Layer):
    """Normalizes each channel of each sample."""

    def __init__(
        self,
        num_channels: int,
        epsilon: float = 1e-05,
        param_attr: Any = None,
        bias_attr: Any = None,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        self._epsilon = epsilon
        self.scale, self.bias = _scale_and_shift(self, num_channels, param_attr, bias_attr)

    def forward(self, input: Any) -> Any:
        return F.instance_norm(input, weight=self.scale, bias=self.bias, eps=self._epsilon)


class SpectralNorm(nn.SpectralNorm, Layer):
    """Divides a weight by an estimate of its largest singular value."""

    def forward(self, weight: Any) -> Any:
        return super().forward(weight)
