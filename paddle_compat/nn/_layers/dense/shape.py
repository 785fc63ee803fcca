"""Layers that leave the values as they are."""

from __future__ import annotations

from typing import Any

from ...._ops import manipulation
from ..._layer import Layer
from .._settings import shown

__all__ = ["Flatten", "Identity", "Unflatten"]


class Identity(Layer):
    """Returns its input. It takes any arguments, so that it can stand in for another layer."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def forward(self, input: Any) -> Any:
        return input


class Flatten(Layer):
    """Merges the axes from `start_axis` to `stop_axis` into one."""

    def __init__(self, start_axis: int = 1, stop_axis: int = -1) -> None:
        super().__init__()
        self.start_axis, self.stop_axis = start_axis, stop_axis

    def forward(self, input: Any) -> Any:
        return manipulation.flatten(input, self.start_axis, self.stop_axis)


class Unflatten(Layer):
    """Splits one axis into several, of the sizes `shape`."""

    def __init__(self, axis: int, shape: Any, name: str | None = None) -> None:
        super().__init__()
        self.axis, self.shape, self.name = axis, shape, name

    def forward(self, input: Any) -> Any:
        return manipulation.unflatten(input, self.axis, self.shape)

    def extra_repr(self) -> str:
        return shown(axis=self.axis, shape=self.shape, name=self.name)
