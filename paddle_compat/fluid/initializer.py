"""Initializers, with the names and arguments of Paddle 1."""

from __future__ import annotations

from .._alias.namespaces import resolver as _resolver
from ..nn import initializer as _modern
from ..nn.initializer import (
    Bilinear,
    ConstantInitializer,
    Initializer,
    MSRAInitializer,
    NormalInitializer,
    NumpyArrayInitializer,
    UniformInitializer,
    XavierInitializer,
    set_global_initializer,
)

__all__ = [
    "MSRA", "Bilinear", "BilinearInitializer", "Constant", "ConstantInitializer", "Initializer", "MSRAInitializer",
    "Normal", "NormalInitializer", "NumpyArrayInitializer", "TruncatedNormal", "TruncatedNormalInitializer", "Uniform",
    "UniformInitializer", "Xavier", "XavierInitializer", "set_global_initializer",
]  # fmt: skip


class TruncatedNormalInitializer(_modern.TruncatedNormalInitializer):
    """Normal values that lie within two standard deviations of `loc`."""

    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0) -> None:
        super().__init__(loc, scale, seed, loc - 2 * scale, loc + 2 * scale)


BilinearInitializer = Bilinear
Constant = ConstantInitializer
MSRA = MSRAInitializer
Normal = NormalInitializer
TruncatedNormal = TruncatedNormalInitializer
Uniform = UniformInitializer
Xavier = XavierInitializer

__getattr__ = _resolver(__name__)
