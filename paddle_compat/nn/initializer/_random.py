"""Initializers that draw at random."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch

from ..._core import era
from ..._ops.creation import draws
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


class _Centred(Initializer):
    """Draws with mean 0, and a standard deviation that follows from the shape."""

    _uniform: bool
    _seed: int

    def _deviation(self, shape: Sequence[int]) -> float:
        raise NotImplementedError

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        if self._uniform:
            limit = math.sqrt(3) * self._deviation(shape)
            return draws.uniform(shape, dtype, -limit, limit, device=device, seed=self._seed)
        return draws.normal(shape, dtype, 0.0, self._deviation(shape), device=device, seed=self._seed)

    def _op(self, shape: Sequence[int], dtype: torch.dtype) -> tuple[str, dict[str, Any]]:
        if self._uniform:
            limit = math.sqrt(3) * self._deviation(shape)
            return "uniform_random", {"min": -limit, "max": limit, "seed": self._seed}
        return "gaussian_random", {"mean": 0.0, "std": self._deviation(shape), "seed": self._seed}


class UniformInitializer(Initializer):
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

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        values = draws.uniform(shape, dtype, float(self._low), float(self._high), device=device, seed=self._seed)
        values.view(-1)[:: self._diag_step + 1][: self._diag_num] = self._diag_val
        return values

    def _op(self, shape: Sequence[int], dtype: torch.dtype) -> tuple[str, dict[str, Any]]:
        diagonal = {"diag_num": self._diag_num, "diag_step": self._diag_step, "diag_val": self._diag_val}
        return "uniform_random", {"min": float(self._low), "max": float(self._high), "seed": self._seed, **diagonal}


class Uniform(UniformInitializer):
    """Uniform between `low` and `high`."""

    def __init__(self, low: float = -1.0, high: float = 1.0, name: str | None = None) -> None:
        super().__init__(low, high)


class NormalInitializer(Initializer):
    """Normal, with mean `loc` and standard deviation `scale`."""

    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0) -> None:
        if loc is None or scale is None:
            raise AssertionError("The mean and the standard deviation must not be None")
        self._mean, self._std_dev, self._seed = loc, scale, seed

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        if dtype.is_complex:
            return draws.normal(shape, dtype, 0.0, self._std_dev, device=device, seed=self._seed) + self._mean
        return draws.normal(shape, dtype, float(self._mean), float(self._std_dev), device=device, seed=self._seed)

    def _op(self, shape: Sequence[int], dtype: torch.dtype) -> tuple[str, dict[str, Any]]:
        return "gaussian_random", {"mean": float(self._mean), "std": float(self._std_dev), "seed": self._seed}


class Normal(NormalInitializer):
    """Normal, with the given mean and standard deviation."""

    def __init__(self, mean: float = 0.0, std: float = 1.0, name: str | None = None) -> None:
        super().__init__(mean, std)


class TruncatedNormalInitializer(Initializer):
    """Normal, kept between the values `a` and `b`."""

    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0, a: float = -2.0, b: float = 2.0) -> None:
        if None in (loc, scale, a, b):
            raise AssertionError("The mean, the standard deviation and the bounds must not be None")
        self._mean, self._std_dev, self._seed, self._a, self._b = loc, scale, seed, a, b

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        mean, spread = float(self._mean), abs(float(self._std_dev))
        low, high = (mean - 2 * spread, mean + 2 * spread) if era.TRUNCATION_IS_TWO_DEVIATIONS else (self._a, self._b)
        scale = spread * math.sqrt(2) or math.inf
        shares = (math.erf((low - mean) / scale), math.erf((high - mean) / scale))
        even = draws.uniform(shape, torch.promote_types(dtype, torch.float32), *shares, device=device, seed=self._seed)
        # erfinv(-1) is infinite, and would be clamped to a bound that may be hundreds of deviations away.
        even.clamp_(min=torch.finfo(even.dtype).eps / 2 - 1)
        return even.erfinv_().mul_(spread * math.sqrt(2)).add_(mean).clamp_(low, high).to(dtype)

    def _op(self, shape: Sequence[int], dtype: torch.dtype) -> tuple[str, dict[str, Any]]:
        bounds = {} if era.TRUNCATION_IS_TWO_DEVIATIONS else {"a": self._a, "b": self._b}
        return "truncated_gaussian_random", {"mean": self._mean, "std": self._std_dev, "seed": self._seed, **bounds}


class TruncatedNormal(TruncatedNormalInitializer):
    """Normal, kept between the values `a` and `b`."""

    def __init__(
        self, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0, name: str | None = None
    ) -> None:
        super().__init__(mean, std, 0, a, b)


class XavierInitializer(_Centred):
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

    def _deviation(self, shape: Sequence[int]) -> float:
        given = (self._fan_in, self._fan_out)
        total = sum(found if fan is None else fan for fan, found in zip(given, fans(shape)))
        return self._gain * math.sqrt(2 / (total or 1))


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


class MSRAInitializer(_Centred):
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

    def _deviation(self, shape: Sequence[int]) -> float:
        fan = fans(shape)[self._mode == "fan_out"] if self._fan_in is None else self._fan_in
        gain = calculate_gain(self._nonlinearity, self._negative_slope)
        return gain / math.sqrt(fan or 1)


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


class Orthogonal(Initializer):
    """Orthonormal rows or columns, whichever are fewer, times `gain`. Axes after the first count as one."""

    def __init__(self, gain: float = 1.0, name: str | None = None) -> None:
        if gain is None:
            raise AssertionError("gain must not be None")
        self._gain, self._seed = gain, 0

    def _values(self, shape: Sequence[int], dtype: torch.dtype, device: torch.device) -> torch.Tensor:
        if len(shape) < 2:
            raise AssertionError(f"Orthogonal needs at least 2 axes, but the shape is {list(shape)}.")
        rows, columns = shape[0], math.prod(shape[1:])
        tall = (max(rows, columns), min(rows, columns))
        q, r = torch.linalg.qr(
            draws.normal(tall, torch.promote_types(dtype, torch.float32), device=device, seed=self._seed)
        )
        q *= r.diagonal().sign() * self._gain  # Without the signs, some matrices would be likelier than others.
        return (q.T if rows < columns else q).reshape(shape).to(dtype).contiguous()
