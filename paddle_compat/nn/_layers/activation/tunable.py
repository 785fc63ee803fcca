"""Elementwise activation layers that have settings."""

from __future__ import annotations

from typing import Any

from ...._core import era
from ...._core.positions import inserted
from ...._ops import activation
from ..._layer import Layer
from ...initializer import Constant
from .._settings import same_as, shown
from .._spellings import aliased

__all__ = [
    "CELU",
    "ELU",
    "GELU",
    "SELU",
    "Hardshrink",
    "Hardtanh",
    "LeakyReLU",
    "PReLU",
    "RReLU",
    "SiLU",
    "Silu",
    "Softplus",
    "Softshrink",
    "ThresholdedReLU",
]


class LeakyReLU(Layer):
    """`x` where it is positive, and `negative_slope * x` elsewhere."""

    def __init__(self, negative_slope: float = 0.01, name: str | None = None) -> None:
        super().__init__()
        self._negative_slope, self._name = negative_slope, name

    def forward(self, x: Any) -> Any:
        return activation.leaky_relu(x, self._negative_slope)

    def extra_repr(self) -> str:
        return shown(negative_slope=self._negative_slope, name=self._name)


class ThresholdedReLU(Layer):
    """`x` where it is above `threshold`, and `value` elsewhere."""

    @inserted(value="3.0")
    def __init__(self, threshold: float = 1.0, value: float = 0.0, name: str | None = None) -> None:
        super().__init__()
        self._threshold, self._value, self._name = threshold, value, name

    def forward(self, x: Any) -> Any:
        return activation.thresholded_relu(x, self._threshold, self._value)

    def extra_repr(self) -> str:
        value = {"value": self._value} if era.THRESHOLDED_RELU_TAKES_VALUE or self._value else {}
        return shown(threshold=self._threshold, **value, name=self._name)


class ELU(Layer):
    """`x` where it is positive, and `alpha * (exp(x) - 1)` elsewhere."""

    def __init__(self, alpha: float = 1.0, name: str | None = None) -> None:
        super().__init__()
        self._alpha, self._name = alpha, name

    def forward(self, x: Any) -> Any:
        return activation.elu(x, self._alpha)

    def extra_repr(self) -> str:
        return shown(alpha=self._alpha, name=self._name)


class CELU(Layer):
    """`x` where it is positive, and `alpha * (exp(x / alpha) - 1)` elsewhere."""

    def __init__(self, alpha: float = 1.0, name: str | None = None) -> None:
        super().__init__()
        self._alpha, self._name = alpha, name

    def forward(self, x: Any) -> Any:
        return activation.celu(x, self._alpha)

    def extra_repr(self) -> str:
        return shown(alpha=self._alpha, name=self._name)


class SELU(Layer):
    """`scale * elu(x, alpha)`."""

    def __init__(
        self, scale: float = 1.0507009873554805, alpha: float = 1.6732632423543772, name: str | None = None
    ) -> None:
        super().__init__()
        self._scale, self._alpha, self._name = scale, alpha, name

    def forward(self, x: Any) -> Any:
        return activation.selu(x, self._scale, self._alpha)

    def extra_repr(self) -> str:
        return shown(scale=f"{self._scale:.16f}", alpha=f"{self._alpha:.16f}", name=self._name)


class GELU(Layer):
    """`x` times the normal distribution function of `x`, or its tanh approximation."""

    def __init__(self, approximate: bool | str = False, name: str | None = None) -> None:
        super().__init__()
        self._approximate, self._name = approximate, name

    def forward(self, x: Any) -> Any:
        return activation.gelu(x, self._approximate)

    def extra_repr(self) -> str:
        return shown(approximate=self._approximate, name=self._name)


class Hardtanh(Layer):
    """`x`, kept between `min` and `max`."""

    def __init__(self, min: float = -1.0, max: float = 1.0, name: str | None = None) -> None:
        super().__init__()
        self._min, self._max, self._name = min, max, name

    def forward(self, x: Any) -> Any:
        return activation.hardtanh(x, self._min, self._max)

    def extra_repr(self) -> str:
        return shown(min=self._min, max=self._max, name=self._name)


class Hardshrink(Layer):
    """`x` where its size is at least `threshold`, and 0 elsewhere."""

    lambd = same_as("_threshold")

    @aliased(lambd="threshold")
    def __init__(self, threshold: float = 0.5, name: str | None = None) -> None:
        super().__init__()
        self._threshold, self._name = threshold, name

    @aliased(input="x")
    def forward(self, x: Any) -> Any:
        return activation.hardshrink(x, self._threshold)

    def extra_repr(self) -> str:
        return shown(threshold=self._threshold, name=self._name)


class Softshrink(Layer):
    """`x` moved towards 0 by `threshold`, and no further than 0."""

    lambd = same_as("_threshold")

    @aliased(lambd="threshold")
    def __init__(self, threshold: float = 0.5, name: str | None = None) -> None:
        super().__init__()
        self._threshold, self._name = threshold, name

    @aliased(input="x")
    def forward(self, x: Any) -> Any:
        return activation.softshrink(x, self._threshold)

    def extra_repr(self) -> str:
        return shown(threshold=self._threshold, name=self._name)


class Softplus(Layer):
    """`log(1 + exp(beta * x)) / beta`."""

    def __init__(self, beta: float = 1, threshold: float = 20, name: str | None = None) -> None:
        super().__init__()
        self._beta, self._threshold, self._name = beta, threshold, name

    def forward(self, x: Any) -> Any:
        return activation.softplus(x, self._beta, self._threshold)

    def extra_repr(self) -> str:
        return shown(beta=self._beta, threshold=self._threshold, name=self._name)


class Silu(Layer):
    """`x * sigmoid(x)`."""

    def __init__(self, inplace: bool = False, name: str | None = None) -> None:
        super().__init__()
        self._inplace, self._name = (False, inplace) if isinstance(inplace, str) else (inplace, name)

    def forward(self, x: Any) -> Any:
        return activation.silu(x, self._inplace)

    def extra_repr(self) -> str:
        return shown(**{"inplace": self._inplace} if era.SILU_TAKES_INPLACE else {}, name=self._name)


SiLU = Silu


class PReLU(Layer):
    """`LeakyReLU` with a learned slope: one for all, or one for each channel."""

    def __init__(
        self,
        num_parameters: int = 1,
        init: float = 0.25,
        weight_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._num_parameters, self._init, self._weight_attr = num_parameters, init, weight_attr
        self._data_format, self._name = data_format, name
        self._weight = self.create_parameter(
            attr=weight_attr,
            shape=[num_parameters],
            dtype=self._helper.get_default_dtype(),
            is_bias=False,
            default_initializer=Constant(init),
        )

    def forward(self, x: Any) -> Any:
        return activation.prelu(x, self._weight, self._data_format)

    def extra_repr(self) -> str:
        return shown(
            num_parameters=self._num_parameters,
            data_format=self._data_format,
            init=self._init,
            dtype=self._dtype,
            name=self._name,
        )


class RReLU(Layer):
    """`LeakyReLU` with a random slope for each element in training, and the middle slope otherwise."""

    def __init__(self, lower: float = 1 / 8, upper: float = 1 / 3, name: str | None = None) -> None:
        super().__init__()
        self._lower, self._upper, self._name = lower, upper, name

    def forward(self, x: Any) -> Any:
        return activation.rrelu(x, self._lower, self._upper, training=self.training)

    def extra_repr(self) -> str:
        return shown(lower=self._lower, upper=self._upper, training=self.training, dtype=self._dtype, name=self._name)
