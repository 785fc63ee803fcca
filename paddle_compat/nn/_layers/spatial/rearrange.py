"""Layers that only move elements about."""

from __future__ import annotations

from collections.abc import Sequence

from ...._core.tensor import Tensor
from ...._ops import spatial
from ...._ops.spatial.patches import SINGULARS
from ..._layer import Layer
from .._spellings import aliased
from ._attributes import listed, other_name_for, unusual_format

__all__ = ["ChannelShuffle", "Fold", "PixelShuffle", "PixelUnshuffle", "Unfold"]


def _checked(name: str, count: int, data_format: str) -> int:
    if not isinstance(count, int):
        raise TypeError(f"{name} must be an int, but received {count!r}")
    if count <= 0 or data_format not in ("NCHW", "NHWC"):
        raise ValueError(f"{name} must be positive and the format NCHW or NHWC, but they are {count}, {data_format!r}")
    return count


class PixelShuffle(Layer):
    """`pixel_shuffle` as a layer."""

    def __init__(self, upscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__()
        self._upscale_factor = upscale_factor
        self._data_format = data_format
        self._name = name

    def forward(self, x: Tensor) -> Tensor:
        return spatial.pixel_shuffle(x, self._upscale_factor, self._data_format)

    def extra_repr(self) -> str:
        return listed(upscale_factor=self._upscale_factor, **unusual_format(self._data_format), name=self._name)


class PixelUnshuffle(Layer):
    """`pixel_unshuffle` as a layer."""

    def __init__(self, downscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__()
        self._downscale_factor = _checked("downscale_factor", downscale_factor, data_format)
        self._data_format = data_format
        self._name = name

    def forward(self, x: Tensor) -> Tensor:
        return spatial.pixel_unshuffle(x, self._downscale_factor, self._data_format)

    def extra_repr(self) -> str:
        return listed(downscale_factor=self._downscale_factor, **unusual_format(self._data_format), name=self._name)


class ChannelShuffle(Layer):
    """`channel_shuffle` as a layer."""

    def __init__(self, groups: int, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__()
        self._groups = _checked("groups", groups, data_format)
        self._data_format = data_format
        self._name = name

    def forward(self, x: Tensor) -> Tensor:
        return spatial.channel_shuffle(x, self._groups, self._data_format)

    def extra_repr(self) -> str:
        return listed(groups=self._groups, **unusual_format(self._data_format), name=self._name)


class Unfold(Layer):
    """`unfold` as a layer."""

    def __init__(
        self,
        kernel_sizes: int | Sequence[int],
        dilations: int | Sequence[int] = 1,
        paddings: int | Sequence[int] = 0,
        strides: int | Sequence[int] = 1,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.kernel_sizes = kernel_sizes
        self.dilations = dilations
        self.paddings = paddings
        self.strides = strides
        self.name = name

    def forward(self, input: Tensor) -> Tensor:
        return spatial.unfold(input, self.kernel_sizes, self.strides, self.paddings, self.dilations)

    def extra_repr(self) -> str:
        return listed(
            kernel_size=self.kernel_sizes,
            dilation=self.dilations,
            padding=self.paddings,
            stride=self.strides,
            name=self.name,
        )


class Fold(Layer):
    """`fold` as a layer."""

    output_size = other_name_for("output_sizes")
    kernel_size = other_name_for("kernel_sizes")
    stride = other_name_for("strides")
    padding = other_name_for("paddings")
    dilation = other_name_for("dilations")

    @aliased(**SINGULARS)
    def __init__(
        self,
        output_sizes: int | Sequence[int],
        kernel_sizes: int | Sequence[int],
        dilations: int | Sequence[int] = 1,
        paddings: int | Sequence[int] = 0,
        strides: int | Sequence[int] = 1,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.output_sizes = output_sizes
        self.kernel_sizes = kernel_sizes
        self.dilations = dilations
        self.paddings = paddings
        self.strides = strides
        self.name = name

    def forward(self, input: Tensor) -> Tensor:
        return spatial.fold(input, self.output_sizes, self.kernel_sizes, self.strides, self.paddings, self.dilations)

    def extra_repr(self) -> str:
        return listed(
            kernel_size=self.kernel_sizes,
            dilation=self.dilations,
            padding=self.paddings,
            stride=self.strides,
            name=self.name,
        )
