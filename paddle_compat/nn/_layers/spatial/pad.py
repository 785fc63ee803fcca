"""Padding."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral
from typing import TypeAlias

from ...._core import era
from ...._core.tensor import Tensor
from ...._ops import spatial
from ..._layer import Layer
from .._spellings import aliased
from ._attributes import listed

__all__ = [
    "CircularPad1D",
    "CircularPad1d",
    "CircularPad2D",
    "CircularPad2d",
    "CircularPad3D",
    "CircularPad3d",
    "ConstantPad1D",
    "ConstantPad1d",
    "ConstantPad2D",
    "ConstantPad2d",
    "ConstantPad3D",
    "ConstantPad3d",
    "Pad1D",
    "Pad2D",
    "Pad3D",
    "ReflectionPad1D",
    "ReflectionPad1d",
    "ReflectionPad2D",
    "ReflectionPad2d",
    "ReflectionPad3D",
    "ReflectionPad3d",
    "ReplicationPad1D",
    "ReplicationPad1d",
    "ReplicationPad2D",
    "ReplicationPad2d",
    "ReplicationPad3D",
    "ReplicationPad3d",
    "ZeroPad1D",
    "ZeroPad1d",
    "ZeroPad2D",
    "ZeroPad2d",
    "ZeroPad3D",
    "ZeroPad3d",
]

Padding: TypeAlias = int | Sequence[int] | Tensor


class _PadnD(Layer):
    _n_dim: int
    _shows_filling = True

    def __init__(self, padding: Padding, mode: str, value: float, data_format: str, name: str | None) -> None:
        super().__init__()
        self.padding = [padding] * 2 * self._n_dim if isinstance(padding, Integral) else padding
        self._mode = mode
        self.value = value
        self._data_format = data_format
        self._name = name

    @aliased(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return spatial.pad(x, self.padding, self._mode, self.value, self._data_format)

    def extra_repr(self) -> str:
        filling = {"mode": self._mode, "value": self.value} if self._shows_filling else {}
        return listed(padding=self.padding, **filling, data_format=self._data_format, name=self._name)


class Pad1D(_PadnD):
    """Pad sequences by `[left, right]`, or by one number on every side."""

    _n_dim = 1

    def __init__(
        self,
        padding: Padding,
        mode: str = "constant",
        value: float = 0.0,
        data_format: str = "NCL",
        name: str | None = None,
    ) -> None:
        super().__init__(padding, mode, value, data_format, name)


class Pad2D(_PadnD):
    """Pad images by `[left, right, top, bottom]`, or by one number on every side."""

    _n_dim = 2

    def __init__(
        self,
        padding: Padding,
        mode: str = "constant",
        value: float = 0.0,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(padding, mode, value, data_format, name)


class Pad3D(_PadnD):
    """Pad volumes by `[left, right, top, bottom, front, back]`, or by one number on every side."""

    _n_dim = 3

    def __init__(
        self,
        padding: Padding,
        mode: str = "constant",
        value: float = 0.0,
        data_format: str = "NCDHW",
        name: str | None = None,
    ) -> None:
        super().__init__(padding, mode, value, data_format, name)


class ZeroPad1D(Pad1D):
    """Pad sequences with zeros."""

    _shows_filling = era.ZERO_PAD_PRINTS_AS_PAD

    def __init__(self, padding: Padding, data_format: str = "NCL", name: str | None = None) -> None:
        super().__init__(padding, "constant", 0.0, data_format, name)


class ZeroPad2D(Pad2D):
    """Pad images with zeros."""

    _shows_filling = era.ZERO_PAD_PRINTS_AS_PAD

    def __init__(self, padding: Padding, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(padding, "constant", 0.0, data_format, name)


class ZeroPad3D(Pad3D):
    """Pad volumes with zeros."""

    _shows_filling = era.ZERO_PAD_PRINTS_AS_PAD

    def __init__(self, padding: Padding, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(padding, "constant", 0.0, data_format, name)


class ConstantPad1D(Pad1D):
    """Pad sequences with `value`."""

    def __init__(self, padding: Padding, value: float, data_format: str = "NCL", name: str | None = None) -> None:
        super().__init__(padding, "constant", value, data_format, name)


class ConstantPad2D(Pad2D):
    """Pad images with `value`."""

    def __init__(self, padding: Padding, value: float, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(padding, "constant", value, data_format, name)


class ConstantPad3D(Pad3D):
    """Pad volumes with `value`."""

    def __init__(self, padding: Padding, value: float, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(padding, "constant", value, data_format, name)


class ReflectionPad1D(Pad1D):
    """Pad sequences with a mirror image that leaves out the edge."""

    def __init__(self, padding: Padding, data_format: str = "NCL", name: str | None = None) -> None:
        super().__init__(padding, "reflect", 0.0, data_format, name)


class ReflectionPad2D(Pad2D):
    """Pad images with a mirror image that leaves out the edge."""

    def __init__(self, padding: Padding, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(padding, "reflect", 0.0, data_format, name)


class ReflectionPad3D(Pad3D):
    """Pad volumes with a mirror image that leaves out the edge."""

    def __init__(self, padding: Padding, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(padding, "reflect", 0.0, data_format, name)


class ReplicationPad1D(Pad1D):
    """Pad sequences with copies of the edge."""

    def __init__(self, padding: Padding, data_format: str = "NCL", name: str | None = None) -> None:
        super().__init__(padding, "replicate", 0.0, data_format, name)


class ReplicationPad2D(Pad2D):
    """Pad images with copies of the edge."""

    def __init__(self, padding: Padding, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(padding, "replicate", 0.0, data_format, name)


class ReplicationPad3D(Pad3D):
    """Pad volumes with copies of the edge."""

    def __init__(self, padding: Padding, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(padding, "replicate", 0.0, data_format, name)


class CircularPad1D(Pad1D):
    """Pad sequences with the other end."""

    def __init__(self, padding: Padding, data_format: str = "NCL", name: str | None = None) -> None:
        super().__init__(padding, "circular", 0.0, data_format, name)


class CircularPad2D(Pad2D):
    """Pad images with the other end."""

    def __init__(self, padding: Padding, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(padding, "circular", 0.0, data_format, name)


class CircularPad3D(Pad3D):
    """Pad volumes with the other end."""

    def __init__(self, padding: Padding, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(padding, "circular", 0.0, data_format, name)


ZeroPad1d, ZeroPad2d, ZeroPad3d = ZeroPad1D, ZeroPad2D, ZeroPad3D
ConstantPad1d, ConstantPad2d, ConstantPad3d = ConstantPad1D, ConstantPad2D, ConstantPad3D
ReflectionPad1d, ReflectionPad2d, ReflectionPad3d = ReflectionPad1D, ReflectionPad2D, ReflectionPad3D
ReplicationPad1d, ReplicationPad2d, ReplicationPad3d = ReplicationPad1D, ReplicationPad2D, ReplicationPad3D
CircularPad1d, CircularPad2d, CircularPad3d = CircularPad1D, CircularPad2D, CircularPad3D
