"""Resizing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...._core import era
from ...._core.tensor import Tensor
from ...._ops import spatial
from ..._layer import Layer
from .._spellings import aliased
from ._attributes import listed

__all__ = ["Upsample", "UpsamplingBilinear2D", "UpsamplingBilinear2d", "UpsamplingNearest2D", "UpsamplingNearest2d"]


def _target(layer: Layer) -> dict[str, Any]:
    return {"size": layer.size} if layer.scale_factor is None else {"scale_factor": layer.scale_factor}


class Upsample(Layer):
    """`interpolate` as a layer."""

    def __init__(
        self,
        size: int | Sequence[int] | None = None,
        scale_factor: float | Sequence[float] | None = None,
        mode: str = "nearest",
        align_corners: bool = False,
        align_mode: int = 0,
        data_format: str | None = None,
        recompute_scale_factor: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.size = size
        self.scale_factor = scale_factor
        self.mode = mode.lower()
        self.align_corners = align_corners
        self.align_mode = align_mode
        self.data_format = data_format
        self.recompute_scale_factor = recompute_scale_factor
        self.name = name

    def forward(self, x: Tensor) -> Tensor:
        return spatial.interpolate(
            x,
            self.size,
            self.scale_factor,
            self.mode,
            self.align_corners,
            self.align_mode,
            self.data_format,
            self.recompute_scale_factor,
        )

    def extra_repr(self) -> str:
        return listed(
            **_target(self),
            mode=self.mode,
            align_corners=self.align_corners,
            align_mode=self.align_mode,
            data_format=self.data_format or (None if era.UPSAMPLE_FORMAT_FOLLOWS_RANK else "NCHW"),
            name=self.name,
        )


class _Upsampling2D(Layer):
    _mode: str
    _align_corners: bool

    def __init__(
        self,
        size: int | Sequence[int] | None = None,
        scale_factor: float | Sequence[float] | None = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.size = [size, size] if isinstance(size, int) else size
        self.scale_factor = scale_factor
        self.data_format = data_format
        self.name = name

    @aliased(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return spatial.interpolate(
            x, self.size, self.scale_factor, self._mode, self._align_corners, 0, self.data_format
        )

    def extra_repr(self) -> str:
        return listed(**_target(self), data_format=self.data_format, name=self.name)


class UpsamplingNearest2D(_Upsampling2D):
    """Resize images by repeating or skipping pixels."""

    _mode, _align_corners = "nearest", False


class UpsamplingBilinear2D(_Upsampling2D):
    """Resize images bilinearly, with the corner pixels aligned."""

    _mode, _align_corners = "bilinear", True


UpsamplingBilinear2d = UpsamplingBilinear2D
UpsamplingNearest2d = UpsamplingNearest2D
