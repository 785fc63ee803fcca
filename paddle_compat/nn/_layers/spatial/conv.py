"""Convolutions and their transposes."""

from __future__ import annotations

import math
import numbers
from collections.abc import Sequence
from typing import Any, TypeAlias

from ...._core.tensor import Tensor
from ...._dispatch import Op
from ...._ops import spatial
from ...._ops.spatial._geometry import FORMATS, Margins, explicit_margins, padding_algorithm, per_axis
from ..._layer import Layer
from ...initializer import Normal
from .._spellings import aliased, also_by_position
from ._attributes import listed

__all__ = [
    "Conv1D",
    "Conv1DTranspose",
    "Conv1d",
    "Conv2D",
    "Conv2DTranspose",
    "Conv2d",
    "Conv3D",
    "Conv3DTranspose",
    "Conv3d",
]

Sizes: TypeAlias = int | Sequence[int]

_PADDING_MODES = ("zeros", "reflect", "replicate", "circular")
_old_order = also_by_position("padding_mode", "weight_attr", "bias_attr", "data_format")


def _integers(value: Any, dims: int, what: str) -> list[int]:
    sizes = per_axis(value.tolist() if hasattr(value, "tolist") else value, dims, what)
    if not all(isinstance(size, numbers.Integral) for size in sizes):
        raise ValueError(f"{what} must be one integer or {dims}, but received {value!r}.")
    return sizes


def _flat(margins: Margins) -> list[int]:
    """One number for each axis if both of its sides are alike, or else two."""
    before, after = zip(*margins)
    return list(before) if before == after else [side for pair in margins for side in pair]


class Convolving(Layer):
    """Applies the settings of a convolution layer, with its own weight or with a quantized one."""

    def _convolve(self, convolve: Op, x: Tensor, padding: Any, weight: Tensor | None = None) -> Tensor:
        if self._padding_mode != "zeros":
            x = spatial.pad(x, self._reversed_padding_repeated_twice, self._padding_mode, data_format=self._data_format)
            padding = 0
        weight = self.weight if weight is None else weight
        return convolve(x, weight, self.bias, self._stride, padding, self._dilation, self._groups, self._data_format)

    def _settled_padding(self) -> Any:
        return self._updated_padding if self._padding_algorithm == "EXPLICIT" else self._padding_algorithm

    def _transpose(self, transpose: Op, x: Tensor, output_size: Sizes | None, weight: Tensor | None = None) -> Tensor:
        return transpose(
            x,
            self.weight if weight is None else weight,
            self.bias,
            self._stride,
            self._padding,
            self.output_padding if output_size is None else 0,
            groups=self._groups,
            dilation=self._dilation,
            output_size=output_size,
            data_format=self._data_format,
        )


class _ConvNd(Convolving):
    """The parameters and settings of every convolution. Packages read and change the private attributes."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        transposed: bool,
        dims: int,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        padding_mode: str = "zeros",
        output_padding: Sizes = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(dtype=dtype)
        if weight_attr is False:
            raise AssertionError("A convolution needs a weight, so weight_attr cannot be False.")
        if padding_mode not in _PADDING_MODES:
            raise ValueError(f"padding_mode must be one of {_PADDING_MODES}, but received {padding_mode!r}.")
        if padding_mode != "zeros" and not isinstance(padding, int):
            raise TypeError(f"With padding_mode {padding_mode!r}, padding must be an int, but received {padding!r}.")
        if not any(data_format in formats for formats in FORMATS.values()):
            raise ValueError(f"data_format must be one of {FORMATS[dims]}, but received {data_format!r}.")
        if not transposed and in_channels % groups:
            raise ValueError("in_channels must be divisible by groups.")
        self._param_attr, self._bias_attr, self._device = weight_attr, bias_attr, device
        self._in_channels, self._out_channels, self._groups = in_channels, out_channels, groups
        self._data_format, self._channel_dim = data_format, data_format.index("C")
        self._stride = _integers(stride, dims, "stride")
        self._dilation = _integers(dilation, dims, "dilation")
        self._kernel_size = _integers(kernel_size, dims, "kernel_size")
        self._padding, self._padding_mode, self.output_padding = padding, padding_mode, output_padding
        self._padding_algorithm = padding_algorithm(padding)
        self._updated_padding = [0] * dims
        if padding_mode != "zeros":
            self._reversed_padding_repeated_twice = [padding] * 2 * dims
        elif self._padding_algorithm == "EXPLICIT":
            self._updated_padding = _flat(explicit_margins(padding, dims, data_format))
        self._op_type, self._use_cudnn = f"conv{dims}d", False
        if dims == 2 and in_channels == groups != 1 and out_channels % in_channels == 0:
            self._op_type = "depthwise_conv2d"

        if transposed:
            channels, initializer = [in_channels, out_channels // groups], None
        else:
            channels = [out_channels, in_channels // groups]
            initializer = Normal(0.0, math.sqrt(2 / (in_channels * math.prod(self._kernel_size))))
        self.weight = self.create_parameter(
            channels + self._kernel_size, weight_attr, dtype, False, initializer, device
        )
        self.bias = self.create_parameter([out_channels], bias_attr, dtype, is_bias=True, device=device)

    def extra_repr(self) -> str:
        ones = [1] * len(self._kernel_size)
        optional = {
            "stride": (self._stride, ones),
            "padding": (self._padding, 0),
            "padding_mode": (self._padding_mode, "zeros"),
            "output_padding": (self.output_padding, 0),
            "dilation": (self._dilation, ones),
            "groups": (self._groups, 1),
        }
        changed = {key: value for key, (value, default) in optional.items() if value != default}
        settings = listed(kernel_size=self._kernel_size, **changed, data_format=self._data_format)
        return f"{self._in_channels}, {self._out_channels}, {settings}"


class Conv1D(_ConvNd):
    """A convolution of sequences. The weight is `[out, in / groups, *kernel]`."""

    @_old_order
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        *,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: Any = None,
        dtype: Any = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
    ) -> None:
        super().__init__(
            in_channels, out_channels, kernel_size, False, 1, stride, padding, padding_mode, 0, dilation, groups,
            weight_attr, bias_attr if bias else False, data_format, device, dtype,
        )  # fmt: skip

    @aliased(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return self._convolve(spatial.conv1d, x, self._padding)


class Conv2D(_ConvNd):
    """A convolution of images. The weight is `[out, in / groups, *kernel]`."""

    @_old_order
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        *,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: Any = None,
        dtype: Any = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
    ) -> None:
        super().__init__(
            in_channels, out_channels, kernel_size, False, 2, stride, padding, padding_mode, 0, dilation, groups,
            weight_attr, bias_attr if bias else False, data_format, device, dtype,
        )  # fmt: skip

    @aliased(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return self._convolve(spatial.conv2d, x, self._settled_padding())


class Conv3D(_ConvNd):
    """A convolution of volumes. The weight is `[out, in / groups, *kernel]`."""

    @_old_order
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        *,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: Any = None,
        dtype: Any = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCDHW",
    ) -> None:
        super().__init__(
            in_channels, out_channels, kernel_size, False, 3, stride, padding, padding_mode, 0, dilation, groups,
            weight_attr, bias_attr if bias else False, data_format, device, dtype,
        )  # fmt: skip

    @aliased(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return self._convolve(spatial.conv3d, x, self._settled_padding())


class Conv1DTranspose(_ConvNd):
    """The transpose of `Conv1D`. The weight is `[in, out / groups, *kernel]`."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        output_padding: Sizes = 0,
        groups: int = 1,
        dilation: Sizes = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
    ) -> None:
        super().__init__(
            in_channels, out_channels, kernel_size, True, 1, stride, padding, "zeros", output_padding, dilation, groups,
            weight_attr, bias_attr, data_format,
        )  # fmt: skip

    def forward(self, x: Tensor, output_size: Sizes | None = None) -> Tensor:
        return self._transpose(spatial.conv1d_transpose, x, output_size)


class Conv2DTranspose(_ConvNd):
    """The transpose of `Conv2D`. The weight is `[in, out / groups, *kernel]`."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        output_padding: Sizes = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
    ) -> None:
        super().__init__(
            in_channels, out_channels, kernel_size, True, 2, stride, padding, "zeros", output_padding, dilation, groups,
            weight_attr, bias_attr, data_format,
        )  # fmt: skip

    def forward(self, x: Tensor, output_size: Sizes | None = None) -> Tensor:
        return self._transpose(spatial.conv2d_transpose, x, output_size)


class Conv3DTranspose(_ConvNd):
    """The transpose of `Conv3D`. The weight is `[in, out / groups, *kernel]`."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        output_padding: Sizes = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCDHW",
    ) -> None:
        super().__init__(
            in_channels, out_channels, kernel_size, True, 3, stride, padding, "zeros", output_padding, dilation, groups,
            weight_attr, bias_attr, data_format,
        )  # fmt: skip

    def forward(self, x: Tensor, output_size: Sizes | None = None) -> Tensor:
        return self._transpose(spatial.conv3d_transpose, x, output_size)


Conv1d = Conv1D
Conv2d = Conv2D
Conv3d = Conv3D
