"""Pooling to a given size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...._core.tensor import Tensor
from ...._ops import spatial
from ..._layer import Layer
from .._spellings import aliased
from ._attributes import listed, other_name_for

__all__ = [
    "AdaptiveAvgPool1D",
    "AdaptiveAvgPool1d",
    "AdaptiveAvgPool2D",
    "AdaptiveAvgPool2d",
    "AdaptiveAvgPool3D",
    "AdaptiveAvgPool3d",
    "AdaptiveMaxPool1D",
    "AdaptiveMaxPool1d",
    "AdaptiveMaxPool2D",
    "AdaptiveMaxPool2d",
    "AdaptiveMaxPool3D",
    "AdaptiveMaxPool3d",
    "FractionalMaxPool2D",
    "FractionalMaxPool3D",
]


class AdaptiveAvgPool1D(Layer):
    """`adaptive_avg_pool1d` as a layer."""

    def __init__(self, output_size: int | Sequence[int], name: str | None = None) -> None:
        super().__init__()
        self.output_size = output_size
        self.name = name

    def forward(self, input: Tensor) -> Tensor:
        return spatial.adaptive_avg_pool1d(input, self.output_size)

    def extra_repr(self) -> str:
        return listed(output_size=self.output_size)


class AdaptiveAvgPool2D(Layer):
    """`adaptive_avg_pool2d` as a layer."""

    output_size = other_name_for("_output_size")

    def __init__(self, output_size: int | Sequence[int], data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__()
        self._output_size = output_size
        self._data_format = data_format
        self._name = name

    @aliased(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return spatial.adaptive_avg_pool2d(x, self._output_size, self._data_format)

    def extra_repr(self) -> str:
        return listed(output_size=self._output_size)


class AdaptiveAvgPool3D(Layer):
    """`adaptive_avg_pool3d` as a layer."""

    output_size = other_name_for("_output_size")

    def __init__(self, output_size: int | Sequence[int], data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__()
        self._output_size = output_size
        self._data_format = data_format
        self._name = name

    @aliased(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return spatial.adaptive_avg_pool3d(x, self._output_size, self._data_format)

    def extra_repr(self) -> str:
        return listed(output_size=self._output_size)


class AdaptiveMaxPool1D(Layer):
    """`adaptive_max_pool1d` as a layer."""

    return_indices = other_name_for("return_mask")

    @aliased(return_indices="return_mask")
    def __init__(self, output_size: int | Sequence[int], return_mask: bool = False, name: str | None = None) -> None:
        super().__init__()
        self.output_size = output_size
        self.return_mask = return_mask
        self.name = name

    def forward(self, input: Tensor) -> Any:
        return spatial.adaptive_max_pool1d(input, self.output_size, self.return_mask)

    def extra_repr(self) -> str:
        return listed(output_size=self.output_size, return_mask=self.return_mask)


class AdaptiveMaxPool2D(Layer):
    """`adaptive_max_pool2d` as a layer."""

    return_indices = other_name_for("_return_mask")

    @aliased(return_indices="return_mask")
    def __init__(self, output_size: int | Sequence[int], return_mask: bool = False, name: str | None = None) -> None:
        super().__init__()
        self._output_size = output_size
        self._return_mask = return_mask
        self._name = name

    @aliased(input="x")
    def forward(self, x: Tensor) -> Any:
        return spatial.adaptive_max_pool2d(x, self._output_size, self._return_mask)

    def extra_repr(self) -> str:
        return listed(output_size=self._output_size, return_mask=self._return_mask)


class AdaptiveMaxPool3D(Layer):
    """`adaptive_max_pool3d` as a layer."""

    return_indices = other_name_for("_return_mask")

    @aliased(return_indices="return_mask")
    def __init__(self, output_size: int | Sequence[int], return_mask: bool = False, name: str | None = None) -> None:
        super().__init__()
        self._output_size = output_size
        self._return_mask = return_mask
        self._name = name

    @aliased(input="x")
    def forward(self, x: Tensor) -> Any:
        return spatial.adaptive_max_pool3d(x, self._output_size, self._return_mask)

    def extra_repr(self) -> str:
        return listed(output_size=self._output_size, return_mask=self._return_mask)


class FractionalMaxPool2D(Layer):
    """`fractional_max_pool2d` as a layer."""

    def __init__(
        self,
        output_size: int | Sequence[int],
        kernel_size: int | Sequence[int] | None = None,
        random_u: float | None = None,
        return_mask: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._output_size = output_size
        self._kernel_size = kernel_size
        self._random_u = random_u
        self._return_mask = return_mask
        self._name = name

    def forward(self, x: Tensor) -> Any:
        return spatial.fractional_max_pool2d(x, self._output_size, self._kernel_size, self._random_u, self._return_mask)

    def extra_repr(self) -> str:
        return listed(output_size=self._output_size, return_mask=self._return_mask)


class FractionalMaxPool3D(Layer):
    """`fractional_max_pool3d` as a layer."""

    def __init__(
        self,
        output_size: int | Sequence[int],
        kernel_size: int | Sequence[int] | None = None,
        random_u: float | None = None,
        return_mask: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._output_size = output_size
        self._kernel_size = kernel_size
        self._random_u = random_u
        self._return_mask = return_mask
        self._name = name

    def forward(self, x: Tensor) -> Any:
        return spatial.fractional_max_pool3d(x, self._output_size, self._kernel_size, self._random_u, self._return_mask)

    def extra_repr(self) -> str:
        return listed(output_size=self._output_size, return_mask=self._return_mask)


AdaptiveAvgPool1d = AdaptiveAvgPool1D
AdaptiveAvgPool2d = AdaptiveAvgPool2D
AdaptiveAvgPool3d = AdaptiveAvgPool3D
AdaptiveMaxPool1d = AdaptiveMaxPool1D
AdaptiveMaxPool2d = AdaptiveMaxPool2D
AdaptiveMaxPool3d = AdaptiveMaxPool3D
