"""What a quanter and an observer must tell about their steps."""

from __future__ import annotations

import abc
from typing import Any

from .._core.tensor import Tensor
from ..nn import Layer


class BaseQuanter(Layer, metaclass=abc.ABCMeta):
    """A layer that simulates quantization."""

    def __init__(self) -> None:
        super().__init__()

    @abc.abstractmethod
    def forward(self, input: Tensor) -> Tensor:
        """The input as quantization leaves it."""

    @abc.abstractmethod
    def scales(self) -> Any:
        """The magnitudes that the last step stands for."""

    @abc.abstractmethod
    def zero_points(self) -> Any:
        """The steps that stand for zero, or None."""

    @abc.abstractmethod
    def quant_axis(self) -> Any:
        """The axis whose slices have their own scales, or -1."""

    @abc.abstractmethod
    def bit_length(self) -> Any:
        """The number of bits of a step's number."""


class BaseObserver(BaseQuanter):
    """A layer that collects the range of the values that pass through it."""

    @abc.abstractmethod
    def cal_thresholds(self) -> None:
        """Settle the scales from what was seen."""
