"""Initializers that draw at random."""

from __future__ import annotations

import math
from collections.abc import Sequence

import torch

from ._base import Initializer

__all__ = [
    "KaimingNormal",
    "KaimingUniform",
    "MSRAInitializer",
    "Normal",
    "NormalInitializer",
    "Orthogonal",
    "TruncatedNormal",
    "TruncatedNormalInitializer",
    "Uniform",
    "UniformInitializer",
    "XavierInitializer",
    "XavierNormal",
    "XavierUniform",
    "calculate_gain",
]

_GAINS = {
    **dict.fromkeys(["linear", "sigmoid", "conv1d", "conv2d", "conv3d"], 1),
    **dict.fromkeys(["conv1d_transpose", "conv2d_transpose", "conv3d_transpose"], 1),
    **dict.fromkeys(["conv_transpose1d", "conv_transpose2d", "conv_transpose3d"], 1),
    "tanh": 5 / 3,
    "relu": math.sqrt(2),
    "selu": 3 / 4,
}


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    """The factor that keeps the variance steady through an activation. `param` is the slope of leaky_relu."""
    if not isinstance(param, (int, float, type(None))):
        raise AssertionError(f"param must be a number, but received {type(param).__name__}")
    if nonlinearity == "leaky_relu":
        return math.sqrt(2 / (1 + (0.01 if param is None else param) ** 2))
    if nonlinearity not in _GAINS:
        raise ValueError(f"There is no recommended gain for the nonlinearity {nonlinearity!r}.")
    return _GAINS[nonlinearity]


def fans(shape: Sequence[int]) -> tuple[int, int]:
    """Inputs and outputs per unit. A matrix is [in, out], and a convolution's weight is [out, in, ...]."""
    if len(shape) <= 2:
        return (shape[0], shape[-1]) if shape else (1, 1)
    window = math.prod(shape[2:])
    return shape[1] * window, shape[0] * window


class _Random(Initializer):
    _seed = 0

    def _draw(self, blank: torch.Tensor, generator: torch.Generator | None) -> torch.Tensor:
        raise NotImplementedError

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        generator = torch.Generator(device).manual_seed(self._seed) if self._seed else None
        blank = torch.empty(shape, dtype=torch.promote_types(dtype, torch.float32), device=device)
        return (self._draw(blank, generator) if blank.numel() else blank).to(dtype)


def _with_deviation(
    blank: torch.Tensor, deviation: float, uniform: bool, generator: torch.Generator | None
) -> torch.Tensor:
    if uniform:
        return blank.uniform_(-math.sqrt(3) * abs(deviation), math.sqrt(3) * abs(deviation), generator=generator)
    return blank.normal_(0, abs(deviation), generator=generator)


class UniformInitializer(_Random):
    """Uniform between `low` and `high`, with `diag_val` at `diag_num` places, `diag_step` elements apart."""

    def __init__(
        self,
        low: float = -1.0,
        high: float = 1.0,
        seed: int = 0,
        diag_num: int = 0,
        diag_step: int = 0,
        diag_val: float = 1.0,
    ) -> None:
        if low is None or high is None or high < low:
            raise AssertionError(f"high must not be below low, but received low={low}, high={high}")
        self._low, self._high, self._seed = low, high, seed
        self._diag_num, self._diag_step, self._diag_val = diag_num, diag_step, diag_val

    def _draw(self, blank: torch.Tensor, generator: torch.Generator | None) -> torch.Tensor:
        blank.uniform_(float(self._low), float(self._high), generator=generator)
        blank.view(-1)[:: self._diag_step + 1][: self._diag_num] = self._diag_val
        return blank


class Uniform(UniformInitializer):
    """Uniform between `low` and `high`."""

    def __init__(self, low: float = -1.0, high: float = 1.0, name: str | None = None) -> None:
        super().__init__(low, high)


class NormalInitializer(_Random):
    """Normal, with mean `loc` and standard deviation `scale`."""

    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0) -> None:
        if loc is None or scale is None:
            raise AssertionError("The mean and the standard deviation must not be None")
        self._mean, self._std_dev, self._seed = loc, scale, seed

    def _draw(self, blank: torch.Tensor, generator: torch.Generator | None) -> torch.Tensor:
        mean = self._mean if isinstance(self._mean, complex) else float(self._mean)
        return blank.normal_(generator=generator).mul_(float(self._std_dev)).add_(mean)


class Normal(NormalInitializer):
    """Normal, with the given mean and standard deviation."""

    def __init__(self, mean: float = 0.0, std: float = 1.0, name: str | None = None) -> None:
        super().__init__(mean, std)


class TruncatedNormalInitializer(_Random):
    """Normal, kept between the values `a` and `b`."""

    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0, a: float = -2.0, b: float = 2.0) -> None:
        if None in (loc, scale, a, b):
            raise AssertionError("The mean, the standard deviation and the bounds must not be None")
        self._mean, self._std_dev, self._seed, self._a, self._b = loc, scale, seed, a, b

    def _draw(self, blank: torch.Tensor, generator: torch.Generator | None) -> torch.Tensor:
        return torch.nn.init.trunc_normal_(blank, self._mean, self._std_dev, self._a, self._b, generator)


class TruncatedNormal(TruncatedNormalInitializer):
    """Normal, kept between the values `a` and `b`."""

    def __init__(
        self, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0, name: str | None = None
    ) -> None:
        super().__init__(mean, std, 0, a, b)


class XavierInitializer(_Random):
    """Variance `gain² * 2 / (fan_in + fan_out)`."""

    def __init__(
        self,
        uniform: bool = True,
        fan_in: float | None = None,
        fan_out: float | None = None,
        seed: int = 0,
        gain: float = 1.0,
    ) -> None:
        self._uniform, self._fan_in, self._fan_out, self._seed, self._gain = uniform, fan_in, fan_out, seed, gain

    def _draw(self, blank: torch.Tensor, generator: torch.Generator | None) -> torch.Tensor:
        given = (self._fan_in, self._fan_out)
        total = sum(found if fan is None else fan for fan, found in zip(given, fans(blank.shape)))
        return _with_deviation(blank, self._gain * math.sqrt(2 / total), self._uniform, generator)


class XavierNormal(XavierInitializer):
    """Normal, with variance `gain² * 2 / (fan_in + fan_out)`."""

    def __init__(
        self, fan_in: float | None = None, fan_out: float | None = None, gain: float = 1.0, name: str | None = None
    ) -> None:
        super().__init__(False, fan_in, fan_out, gain=gain)


class XavierUniform(XavierInitializer):
    """Uniform, with variance `gain² * 2 / (fan_in + fan_out)`. The default for weights."""

    def __init__(
        self, fan_in: float | None = None, fan_out: float | None = None, gain: float = 1.0, name: str | None = None
    ) -> None:
        super().__init__(True, fan_in, fan_out, gain=gain)


class MSRAInitializer(_Random):
    """Variance `gain² / fan`, where the gain is that of `nonlinearity`."""

    def __init__(
        self,
        uniform: bool = True,
        fan_in: float | None = None,
        seed: int = 0,
        negative_slope: float = 0,
        nonlinearity: str = "relu",
        mode: str = "fan_in",
    ) -> None:
        if mode not in ("fan_in", "fan_out") or (mode == "fan_out" and fan_in is not None):
            raise ValueError(f"mode must be 'fan_in', or 'fan_out' with no fan_in given, but received {mode!r}")
        self._uniform, self._fan_in, self._seed = uniform, fan_in, seed
        self._negative_slope, self._nonlinearity, self._mode = negative_slope, nonlinearity, mode

    def _draw(self, blank: torch.Tensor, generator: torch.Generator | None) -> torch.Tensor:
        fan = fans(blank.shape)[self._mode == "fan_out"] if self._fan_in is None else self._fan_in
        gain = calculate_gain(self._nonlinearity, self._negative_slope)
        return _with_deviation(blank, gain / math.sqrt(fan), self._uniform, generator)


class KaimingNormal(MSRAInitializer):
    """Normal, with variance `gain² / fan`."""

    def __init__(
        self, fan_in: float | None = None, negative_slope: float = 0.0, nonlinearity: str = "relu", mode: str = "fan_in"
    ) -> None:
        super().__init__(False, fan_in, 0, negative_slope, nonlinearity, mode)


class KaimingUniform(MSRAInitializer):
    """Uniform, with variance `gain² / fan`."""

    def __init__(
        self, fan_in: float | None = None, negative_slope: float = 0.0, nonlinearity: str = "relu", mode: str = "fan_in"
    ) -> None:
        super().__init__(True, fan_in, 0, negative_slope, nonlinearity, mode)


class Orthogonal(_Random):
    """Orthonormal rows or columns, whichever are fewer, times `gain`. Axes after the first count as one."""

    def __init__(self, gain: float = 1.0, name: str | None = None) -> None:
        if gain is None:
            raise AssertionError("gain must not be None")
        self._gain = gain

    def _draw(self, blank: torch.Tensor, generator: torch.Generator | None) -> torch.Tensor:
        if blank.ndim < 2:
            raise AssertionError(f"Orthogonal needs at least 2 axes, but the shape is {list(blank.shape)}.")
        return torch.nn.init.orthogonal_(blank, self._gain, generator)  # type: ignore[arg-type]
