"""Sparse convolution and pooling."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ..._core.tensor import Tensor
from ..._ops.sparse.windows import FORMATS
from ..._ops.spatial._geometry import per_axis
from ...nn import Layer
from ...nn.initializer import Normal
from . import functional

__all__ = ["Conv2D", "Conv3D", "MaxPool3D", "SubmConv2D", "SubmConv3D"]

Sizes: TypeAlias = int | Sequence[int]


class _Conv(Layer):
    _rank: int
    _convolve: Callable[..., Tensor]

    def __init__(
        self,
        channels: tuple[int, int],
        window: tuple[Sizes, Sizes, Sizes | str, Sizes],
        groups: int,
        padding_mode: str,
        weight_attr: Any,
        bias_attr: Any,
        data_format: str,
    ) -> None:
        super().__init__()
        if weight_attr is False or groups != 1 or padding_mode != "zeros":
            raise AssertionError("A sparse convolution needs a weight, groups=1 and padding_mode='zeros'.")
        if data_format != FORMATS[self._rank]:
            raise ValueError(f"data_format must be {FORMATS[self._rank]!r}, but received {data_format!r}.")
        self._in_channels, self._out_channels = channels
        kernel_size, stride, self._padding, dilation = window
        self._kernel_size = per_axis(kernel_size, self._rank, "kernel_size")
        self._stride, self._dilation = (
            per_axis(stride, self._rank, "stride"),
            per_axis(dilation, self._rank, "dilation"),
        )
        self._groups, self._padding_mode, self._data_format = groups, padding_mode, data_format
        initializer = Normal(0.0, math.sqrt(2 / (self._in_channels * math.prod(self._kernel_size))))
        self.weight = self.create_parameter(
            [*self._kernel_size, *channels], weight_attr, default_initializer=initializer
        )
        self.bias = self.create_parameter([self._out_channels], bias_attr, is_bias=True)

    def forward(self, x: Tensor) -> Tensor:
        return self._convolve(x, self.weight, self.bias, self._stride, self._padding, self._dilation)

    def extra_repr(self) -> str:
        ones = [1] * self._rank
        settings = ("stride", self._stride, ones), ("padding", self._padding, 0), ("dilation", self._dilation, ones)
        unusual = "".join(f", {name}={value}" for name, value, default in settings if value != default)
        channels = f"{self._in_channels}, {self._out_channels}"
        return f"{channels}, kernel_size={self._kernel_size}{unusual}, data_format={self._data_format}"


class Conv2D(_Conv):
    """A 2-D convolution of a COO tensor, at each site whose window holds an entry."""

    _rank, _convolve = 2, staticmethod(functional.conv2d)

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NHWC",
    ) -> None:
        window = kernel_size, stride, padding, dilation
        super().__init__((in_channels, out_channels), window, groups, padding_mode, weight_attr, bias_attr, data_format)


class Conv3D(_Conv):
    """A 3-D convolution of a COO tensor, at each site whose window holds an entry."""

    _rank, _convolve = 3, staticmethod(functional.conv3d)

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NDHWC",
    ) -> None:
        window = kernel_size, stride, padding, dilation
        super().__init__((in_channels, out_channels), window, groups, padding_mode, weight_attr, bias_attr, data_format)


class SubmConv2D(_Conv):
    """A 2-D convolution that is computed only at the sites of its input."""

    _rank, _convolve = 2, staticmethod(functional.subm_conv2d)

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        key: str | None = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NHWC",
        backend: str | None = None,
    ) -> None:
        window = kernel_size, stride, padding, dilation
        super().__init__((in_channels, out_channels), window, groups, padding_mode, weight_attr, bias_attr, data_format)


class SubmConv3D(_Conv):
    """A 3-D convolution that is computed only at the sites of its input."""

    _rank, _convolve = 3, staticmethod(functional.subm_conv3d)

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        key: str | None = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NDHWC",
        backend: str | None = None,
    ) -> None:
        window = kernel_size, stride, padding, dilation
        super().__init__((in_channels, out_channels), window, groups, padding_mode, weight_attr, bias_attr, data_format)


class MaxPool3D(Layer):
    """The largest stored value in each window that has one. As in Paddle, no mask is ever returned."""

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes | str = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        data_format: str = "NDHWC",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.ksize, self.stride, self.padding, self.ceil_mode = kernel_size, stride, padding, ceil_mode
        self.return_mask, self.data_format, self.name = return_mask, data_format, name

    def forward(self, x: Tensor) -> Tensor:
        return functional.max_pool3d(x, self.ksize, self.stride, self.padding, self.ceil_mode, self.data_format)

    def extra_repr(self) -> str:
        return f"kernel_size={self.ksize}, stride={self.stride}, padding={self.padding}"
