"""The detection ops as layers, and the block that most image models are made of."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ... import nn
from ..._core.positions import inserted
from ..._core.tensor import Tensor
from ..._ops import detection
from ..._ops.spatial._geometry import per_axis

__all__ = ["ConvNormActivation", "DeformConv2D", "PSRoIPool", "RoIAlign", "RoIPool"]

Sizes: TypeAlias = int | Sequence[int]


class DeformConv2D(nn.Layer):
    """A deformable convolution. It is called with the offsets, and for the modulated kind with a mask."""

    @inserted(deformable_groups="2.1")
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes = 0,
        dilation: Sizes = 1,
        deformable_groups: int = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
    ) -> None:
        super().__init__()
        if weight_attr is False:
            raise AssertionError("A convolution needs a weight, so weight_attr cannot be False.")
        if in_channels % groups:
            raise ValueError("in_channels must be divisible by groups.")
        self._weight_attr, self._bias_attr = weight_attr, bias_attr
        self._deformable_groups, self._groups = deformable_groups, groups
        self._in_channels, self._out_channels, self._channel_dim = in_channels, out_channels, 1
        self._stride, self._dilation = per_axis(stride, 2, "stride"), per_axis(dilation, 2, "dilation")
        self._kernel_size, self._padding = per_axis(kernel_size, 2, "kernel_size"), per_axis(padding, 2, "padding")
        spread = nn.initializer.Normal(0.0, math.sqrt(2 / (in_channels * math.prod(self._kernel_size))))
        shape = [out_channels, in_channels // groups, *self._kernel_size]
        self.weight = self.create_parameter(shape, weight_attr, default_initializer=spread)
        self.bias = self.create_parameter([out_channels], bias_attr, is_bias=True)

    def forward(self, x: Tensor, offset: Tensor, mask: Tensor | None = None) -> Tensor:
        settings = self._stride, self._padding, self._dilation, self._deformable_groups, self._groups
        return detection.deform_conv2d(x, offset, self.weight, self.bias, *settings, mask)


class RoIAlign(nn.Layer):
    """`roi_align` as a layer."""

    def __init__(self, output_size: Sizes, spatial_scale: float = 1.0) -> None:
        super().__init__()
        self._output_size, self._spatial_scale = output_size, spatial_scale

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor, aligned: bool = True) -> Tensor:
        return detection.roi_align(x, boxes, boxes_num, self._output_size, self._spatial_scale, aligned=aligned)


class RoIPool(nn.Layer):
    """`roi_pool` as a layer."""

    def __init__(self, output_size: Sizes, spatial_scale: float = 1.0) -> None:
        super().__init__()
        self._output_size, self._spatial_scale = output_size, spatial_scale

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor:
        return detection.roi_pool(x, boxes, boxes_num, self._output_size, self._spatial_scale)

    def extra_repr(self) -> str:
        return f"output_size={self._output_size}, spatial_scale={self._spatial_scale}"


class PSRoIPool(nn.Layer):
    """`psroi_pool` as a layer."""

    def __init__(self, output_size: Sizes, spatial_scale: float = 1.0) -> None:
        super().__init__()
        self.output_size, self.spatial_scale = output_size, spatial_scale

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor:
        return detection.psroi_pool(x, boxes, boxes_num, self.output_size, self.spatial_scale)


class ConvNormActivation(nn.Sequential):
    """A convolution that by default keeps the size, then a normalization and an activation, unless they are None."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any = 3,
        stride: Sizes = 1,
        padding: Sizes | str | None = None,
        groups: int = 1,
        norm_layer: Callable[[int], nn.Layer] | None = nn.BatchNorm2D,
        activation_layer: Callable[[], nn.Layer] | None = nn.ReLU,
        dilation: int = 1,
        bias: Any = None,
    ) -> None:
        if padding is None:
            padding = (kernel_size - 1) // 2 * dilation
        if bias is None:
            bias = norm_layer is None
        layers: list[nn.Layer] = [
            nn.Conv2D(in_channels, out_channels, kernel_size, stride, padding, dilation, groups, bias_attr=bias)
        ]
        if norm_layer is not None:
            layers.append(norm_layer(out_channels))
        if activation_layer is not None:
            layers.append(activation_layer())
        super().__init__(*layers)
