"""Convolutions and pooling, on tensors with their channels first."""

from __future__ import annotations

import math
from typing import Any

from ..._ops.spatial._geometry import per_axis
from ...nn import functional as F
from ...nn._by_name import activate
from ...nn.initializer import Normal
from ...static.nn._conv import _per_group
from ..layers import pool2d
from ._layer import Layer

__all__ = ["Conv2D", "Conv2DTranspose", "Conv3D", "Conv3DTranspose", "Pool2D"]


class _Convolution(Layer):
    _rank: int

    def __init__(
        self,
        num_channels: int,
        num_filters: int,
        filter_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        dilation: Any = 1,
        groups: int | None = None,
        param_attr: Any = None,
        bias_attr: Any = None,
        use_cudnn: bool = True,
        act: str | None = None,
        dtype: Any = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        if param_attr is False:
            raise AssertionError("A convolution needs filters: param_attr cannot be False.")
        self._num_channels, self._num_filters, self._filter_size = num_channels, num_filters, filter_size
        self._stride, self._dilation = (
            per_axis(stride, self._rank, "stride"),
            per_axis(dilation, self._rank, "dilation"),
        )
        self._padding, self._groups, self._act = padding, groups, act
        self.weight = self._create_filters(param_attr, per_axis(filter_size, self._rank, "filter_size"))
        self.bias = self.create_parameter([num_filters], bias_attr, dtype, is_bias=True)

    def _create_filters(self, attr: Any, sizes: list[int]) -> Any:
        # The spread counts all input channels, also those of other groups.
        initializer = Normal(0.0, math.sqrt(2 / (self._num_channels * math.prod(sizes))))
        shape = [self._num_filters, _per_group(self._num_channels, self._groups), *sizes]
        return self.create_parameter(shape, attr, self._dtype, default_initializer=initializer)

    def forward(self, input: Any) -> Any:
        convolve = F.conv2d if self._rank == 2 else F.conv3d
        out = convolve(input, self.weight, self.bias, self._stride, self._padding, self._dilation, self._groups or 1)
        return activate(out, self._act)


class Conv2D(_Convolution):
    """A convolution of images, and then `act`."""

    _rank = 2


class Conv3D(_Convolution):
    """A convolution of volumes, and then `act`."""

    _rank = 3


class _Transposed(_Convolution):
    _output_size: Any = None
    _adds_bias = True

    def _create_filters(self, attr: Any, sizes: list[int]) -> Any:
        shape = [self._num_channels, _per_group(self._num_filters, self._groups), *sizes]
        return self.create_parameter(shape, attr, self._dtype)

    def forward(self, input: Any) -> Any:
        convolve = F.conv2d_transpose if self._rank == 2 else F.conv3d_transpose
        options = {"dilation": self._dilation, "groups": self._groups or 1, "output_size": self._output_size}
        bias = self.bias if self._adds_bias else None
        return activate(convolve(input, self.weight, bias, self._stride, self._padding, **options), self._act)


class Conv2DTranspose(_Transposed):
    """The transpose of `Conv2D`, and then `act`."""

    _rank = 2

    def __init__(
        self,
        num_channels: int,
        num_filters: int,
        filter_size: Any,
        output_size: Any = None,
        padding: Any = 0,
        stride: Any = 1,
        dilation: Any = 1,
        groups: int | None = None,
        param_attr: Any = None,
        bias_attr: Any = None,
        use_cudnn: bool = True,
        act: str | None = None,
        dtype: Any = "float32",
    ) -> None:
        options = dilation, groups, param_attr, bias_attr, use_cudnn, act, dtype
        super().__init__(num_channels, num_filters, filter_size, stride, padding, *options)
        self._output_size = output_size


class Conv3DTranspose(_Transposed):
    """The transpose of `Conv3D`, and then `act`. As in Paddle, the bias lies unused unless `bias_attr` is given."""

    _rank = 3

    def __init__(
        self,
        num_channels: int,
        num_filters: int,
        filter_size: Any,
        padding: Any = 0,
        stride: Any = 1,
        dilation: Any = 1,
        groups: int | None = None,
        param_attr: Any = None,
        bias_attr: Any = None,
        use_cudnn: bool = True,
        act: str | None = None,
        dtype: Any = "float32",
    ) -> None:
        options = dilation, groups, param_attr, bias_attr, use_cudnn, act, dtype
        super().__init__(num_channels, num_filters, filter_size, stride, padding, *options)
        self._adds_bias = bool(bias_attr)


class Pool2D(Layer):
    """The maximum or mean of each window of an image, or with `global_pooling` of all of it. The stride starts at 1."""

    def __init__(
        self,
        pool_size: Any = -1,
        pool_type: str = "max",
        pool_stride: Any = 1,
        pool_padding: Any = 0,
        global_pooling: bool = False,
        use_cudnn: bool = True,
        ceil_mode: bool = False,
        exclusive: bool = True,
        data_format: str = "NCHW",
    ) -> None:
        super().__init__()
        if pool_type not in ("max", "avg"):
            raise ValueError(f"pool_type must be 'max' or 'avg', but received {pool_type!r}")
        if pool_size == -1 and not global_pooling:
            raise ValueError("Pool2D needs a pool_size, or global_pooling=True.")
        self._pool_size, self._pool_type, self._pool_stride = pool_size, pool_type, pool_stride
        self._pool_padding, self._global_pooling = pool_padding, global_pooling
        self._options: Any = {"ceil_mode": ceil_mode, "exclusive": exclusive, "data_format": data_format}

    def forward(self, input: Any) -> Any:
        window = self._pool_size, self._pool_type, self._pool_stride, self._pool_padding, self._global_pooling
        return pool2d(input, *window, **self._options)
