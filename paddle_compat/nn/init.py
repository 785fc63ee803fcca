"""torch-style functions that fill an existing tensor. Fans are Paddle's: a matrix is [in, out]."""

from __future__ import annotations

from typing import Any

import numpy as np

from .initializer import (
    Assign,
    Constant,
    Dirac,
    KaimingNormal,
    KaimingUniform,
    Normal,
    Orthogonal,
    TruncatedNormal,
    Uniform,
    XavierNormal,
    XavierUniform,
    calculate_gain,
)

__all__ = [
    "calculate_gain",
    "constant_",
    "dirac_",
    "eye_",
    "kaiming_normal_",
    "kaiming_uniform_",
    "normal_",
    "ones_",
    "orthogonal_",
    "trunc_normal_",
    "uniform_",
    "xavier_normal_",
    "xavier_uniform_",
    "zeros_",
]


def constant_(tensor: Any, val: float) -> None:
    """Fill with one value."""
    Constant(val)(tensor)


def zeros_(tensor: Any) -> None:
    """Fill with zeros."""
    Constant(0.0)(tensor)


def ones_(tensor: Any) -> None:
    """Fill with ones."""
    Constant(1.0)(tensor)


def eye_(tensor: Any) -> None:
    """Fill a matrix with ones on the diagonal and zeros elsewhere."""
    if tensor.ndim != 2:
        raise AssertionError(f"eye_ fills a matrix, but received shape {list(tensor.shape)}")
    Assign(np.eye(*tensor.shape, dtype=bool))(tensor)


def dirac_(tensor: Any, groups: int = 1) -> None:
    """Fill a convolution's weight so that it passes its input channels through."""
    Dirac(groups)(tensor)


def uniform_(tensor: Any, a: float = 0.0, b: float = 1.0) -> None:
    """Fill with uniform draws between `a` and `b`."""
    Uniform(a, b)(tensor)


def normal_(tensor: Any, mean: float = 0.0, std: float = 1.0) -> None:
    """Fill with normal draws."""
    Normal(mean, std)(tensor)


def trunc_normal_(tensor: Any, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0) -> None:
    """Fill with normal draws between the values `a` and `b`."""
    TruncatedNormal(mean, std, a, b)(tensor)


def orthogonal_(tensor: Any, gain: float = 1) -> None:
    """Fill with orthonormal rows or columns, times `gain`."""
    Orthogonal(gain)(tensor)


def xavier_uniform_(tensor: Any, gain: float = 1.0, fan_in: float | None = None, fan_out: float | None = None) -> None:
    """Fill as `XavierUniform` does."""
    XavierUniform(fan_in, fan_out, gain)(tensor)


def xavier_normal_(tensor: Any, gain: float = 1.0, fan_in: float | None = None, fan_out: float | None = None) -> None:
    """Fill as `XavierNormal` does."""
    XavierNormal(fan_in, fan_out, gain)(tensor)


def kaiming_uniform_(tensor: Any, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu") -> None:
    """Fill as `KaimingUniform` does, with the negative slope `a`."""
    KaimingUniform(None, a, nonlinearity, mode)(tensor)


def kaiming_normal_(tensor: Any, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu") -> None:
    """Fill as `KaimingNormal` does, with the negative slope `a`."""
    KaimingNormal(None, a, nonlinearity, mode)(tensor)
