"""The form of a quantized model for inference: layers that round to fixed steps, and back."""

from __future__ import annotations

import abc
from typing import Any, TypeVar

from ..._core import errors
from ..._core.tensor import Tensor
from ...tensor import add, cast, clip, expand_as, repeat_interleave
from .._layer import Layer
from ._grid import dequantized, quantized
from ._scales import frozen

_Kind = TypeVar("_Kind", bound="_FixedSteps")


class _FixedSteps(Layer):
    """A matrix of scales has a row for each `group_size` rows of the input. Only then does `zero_point` count."""

    def __init__(
        self,
        scales: Any,
        zero_point: Any = None,
        quant_axis: int | None = None,
        bit_length: int = 8,
        group_size: int = 128,
    ) -> None:
        super().__init__()
        if not isinstance(bit_length, int):
            raise errors.unimplemented(f"Only integer grids are built, but bit_length is {bit_length!r}.")
        self._scales = frozen(self, "quant_dequant.scale", scales)
        self._zero_point = frozen(self, "quant_dequant.zero_point", 0.0 if zero_point is None else zero_point)
        self._quant_axis = -1 if quant_axis is None else quant_axis
        self._bit_length, self._group_size = bit_length, group_size

    @classmethod
    def from_quanter(cls: type[_Kind], quanter: Any) -> _Kind:
        """The steps that an observer or a quanter has settled on."""
        group_size = getattr(quanter, "group_size", 128)
        return cls(quanter.scales(), quanter.zero_points(), quanter.quant_axis(), quanter.bit_length(), group_size)

    def _for_each_row(self, grouped: Tensor) -> Tensor:
        return repeat_interleave(expand_as(grouped, self._scales), self._group_size, 0)


class LinearQuanter(_FixedSteps):
    """Gives the number of the nearest step, as a float."""

    def forward(self, input: Tensor) -> Tensor:
        if self._scales.ndim < 2:
            return cast(quantized(input, self._scales, self._quant_axis, self._bit_length), input.dtype)
        steps = quantized(input, self._for_each_row(self._scales), -1, self._bit_length)
        top = 2 ** (self._bit_length - 1)
        return cast(clip(add(steps, self._for_each_row(self._zero_point)), -top, top - 1), input.dtype)


class LinearDequanter(_FixedSteps):
    """Gives what the numbers of steps stand for."""

    def forward(self, input: Tensor) -> Tensor:
        if self._scales.ndim < 2:
            return cast(dequantized(input, self._scales, self._quant_axis, self._bit_length), input.dtype)
        steps = cast(input, "float32") - self._for_each_row(self._zero_point)
        return cast(dequantized(steps, self._for_each_row(self._scales), -1, self._bit_length), input.dtype)


class LinearQuanterDequanter(Layer):
    """One after the other. Either may be None."""

    def __init__(self, quanter: Layer | None, dequanter: Layer | None) -> None:
        super().__init__()
        self._quanter, self._dequanter = quanter, dequanter

    def forward(self, input: Tensor) -> Tensor:
        steps = input if self._quanter is None else self._quanter(input)
        return steps if self._dequanter is None else self._dequanter(steps)

    @staticmethod
    def from_quanter(quanter: Any) -> LinearQuanterDequanter:
        """Both halves, with the steps that an observer or a quanter has settled on."""
        return LinearQuanterDequanter(LinearQuanter.from_quanter(quanter), LinearDequanter.from_quanter(quanter))


class ConvertibleQuantedLayer(Layer, metaclass=abc.ABCMeta):
    """A layer that says which of its sublayers simulate quantization."""

    def __init__(self) -> None:
        super().__init__()
        self.converted = False

    @abc.abstractmethod
    def weights_to_quanters(self) -> list[tuple[str, str]]:
        """The attribute names of each weight and of the layer that quantizes it."""

    @abc.abstractmethod
    def activation_quanters(self) -> list[str]:
        """The attribute names of the layers that quantize activations."""

    def _convert_quanter_to_qdq(self, quanter_name: str) -> LinearQuanterDequanter | None:
        quanter = getattr(self, quanter_name, None)
        if quanter is None:
            return None
        setattr(self, quanter_name, LinearQuanterDequanter.from_quanter(quanter))
        return getattr(self, quanter_name)

    def _convert(self, remain_weight: bool = False) -> None:
        if self.converted:
            raise AssertionError("The layer has been converted already.")
        for weight_name, quanter_name in self.weights_to_quanters():
            pair = self._convert_quanter_to_qdq(quanter_name)
            if pair is not None and pair._quanter is not None and not remain_weight:
                weight = getattr(self, weight_name)
                weight.set_value(pair._quanter(weight))
                pair._quanter = None
        for quanter_name in self.activation_quanters():
            self._convert_quanter_to_qdq(quanter_name)
        self.converted = True
