"""Linear, softmax, patches and average pooling."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from ... import nn
from ..._core.tensor import Tensor
from ...nn._layers._settings import shown
from .._keywords import refuses
from . import functional

__all__ = ["AvgPool1D", "AvgPool1d", "AvgPool2D", "AvgPool2d", "AvgPool3D", "AvgPool3d", "Linear", "Softmax", "Unfold"]

Sizes: TypeAlias = int | Sequence[int]


class Linear(nn.Layer):
    """`input @ weight.T + bias`, with torch's `[out, in]` weight and initial values."""

    @refuses("weight_attr bias_attr name", "nn.Linear")
    def __init__(
        self, in_features: int, out_features: int, bias: bool = True, device: Any = None, dtype: Any = None
    ) -> None:
        super().__init__()
        self.in_features, self.out_features = in_features, out_features
        self.weight = self.create_parameter([out_features, in_features], dtype=dtype, device=device)
        self.bias = self.create_parameter([out_features], dtype=dtype, is_bias=True, device=device) if bias else None
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draw the weight and bias evenly from within `1 / sqrt(in_features)` of zero."""
        bound = self.in_features**-0.5 if self.in_features else 0.0
        for parameter in (self.weight, self.bias):
            if parameter is not None:
                nn.init.uniform_(parameter, -bound, bound)

    def forward(self, input: Tensor) -> Tensor:
        return functional.linear(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        return shown(in_features=self.in_features, out_features=self.out_features, bias=self.bias is not None)


class Softmax(nn.Layer):
    """Softmax along `dim`. The default is 0 for ranks 0, 1 and 3, and otherwise 1."""

    @refuses("axis name", "nn.Softmax")
    def __init__(self, dim: int | None = None) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, input: Tensor) -> Tensor:
        return functional.softmax(input, self.dim)

    def extra_repr(self) -> str:
        return shown(dim=self.dim)


class Unfold(nn.Unfold):
    """The sliding patches of images, as columns."""

    @refuses("kernel_sizes dilations paddings strides", "nn.Unfold")
    def __init__(self, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1) -> None:
        super().__init__(kernel_size, dilation, padding, stride)


class _AvgPool(nn.Layer):
    @refuses("exclusive data_format name", "nn.AvgPool2D")
    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> None:
        super().__init__()
        self.kernel_size, self.stride, self.padding = kernel_size, kernel_size if stride is None else stride, padding
        self.ceil_mode, self.count_include_pad, self.divisor_override = ceil_mode, count_include_pad, divisor_override

    def _pool(self, pool: Any, input: Tensor, **more: Any) -> Tensor:
        window = self.kernel_size, self.stride, self.padding
        return pool(input, *window, ceil_mode=self.ceil_mode, exclusive=not self.count_include_pad, **more)

    def extra_repr(self) -> str:
        return shown(kernel_size=self.kernel_size, stride=self.stride, padding=self.padding)


class AvgPool1D(_AvgPool):
    """The mean of each window of a sequence. Unlike in `nn.AvgPool1D`, the padding counts by default."""

    @refuses("exclusive name", "nn.AvgPool1D")
    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
    ) -> None:
        super().__init__(kernel_size, stride, padding, ceil_mode, count_include_pad)

    def forward(self, input: Tensor) -> Tensor:
        return self._pool(nn.functional.avg_pool1d, input)


class AvgPool2D(_AvgPool):
    """The mean of each window of an image. Unlike in `nn.AvgPool2D`, the padding counts by default."""

    def forward(self, input: Tensor) -> Tensor:
        return self._pool(nn.functional.avg_pool2d, input, divisor_override=self.divisor_override)


class AvgPool3D(_AvgPool):
    """The mean of each window of a volume. Unlike in `nn.AvgPool3D`, the padding counts by default."""

    def forward(self, input: Tensor) -> Tensor:
        return self._pool(nn.functional.avg_pool3d, input, divisor_override=self.divisor_override)


AvgPool1d, AvgPool2d, AvgPool3d = AvgPool1D, AvgPool2D, AvgPool3D
