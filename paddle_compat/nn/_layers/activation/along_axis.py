"""Activation layers that work along an axis."""

from __future__ import annotations

from typing import Any

from ...._ops import activation
from ..._layer import Layer
from .._settings import same_as, shown
from .._spellings import aliased
from .fixed import Named

__all__ = ["GLU", "LogSoftmax", "Maxout", "Softmax", "Softmax2D"]


class Softmax(Layer):
    """`exp(x)`, scaled to sum to 1 along `axis`."""

    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__()
        self._axis, self._name = axis, name

    def forward(self, x: Any) -> Any:
        return activation.softmax(x, self._axis)

    def extra_repr(self) -> str:
        return shown(axis=self._axis, name=self._name)


class LogSoftmax(Layer):
    """The logarithm of `Softmax`."""

    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__()
        self._axis, self._name = axis, name

    def forward(self, x: Any) -> Any:
        return activation.log_softmax(x, self._axis)

    def extra_repr(self) -> str:
        return shown(axis=self._axis, name=self._name)


class GLU(Layer):
    """The first half of `x` along `axis`, times the sigmoid of the second half."""

    dim = same_as("_axis")

    @aliased(dim="axis")
    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__()
        self._axis, self._name = axis, name

    @aliased(input="x")
    def forward(self, x: Any) -> Any:
        return activation.glu(x, self._axis)

    def extra_repr(self) -> str:
        return shown(axis=self._axis, name=self._name)


class Maxout(Layer):
    """The largest of each `groups` neighbouring channels."""

    def __init__(self, groups: int, axis: int = 1, name: str | None = None) -> None:
        super().__init__()
        self._groups, self._axis, self._name = groups, axis, name

    def forward(self, x: Any) -> Any:
        return activation.maxout(x, self._groups, self._axis)

    def extra_repr(self) -> str:
        return shown(groups=self._groups, axis=self._axis, name=self._name)


class Softmax2D(Named):
    """`Softmax` over the channels of [N, C, H, W] or [C, H, W]."""

    def forward(self, x: Any) -> Any:
        if x.ndim not in (3, 4):
            raise AssertionError(f"Softmax2D takes a 3-D or 4-D input, but received shape {list(x.shape)}")
        return activation.softmax(x, -3)
