"""Weight decay, with the names and arguments of Paddle 1."""

from __future__ import annotations

from .. import regularizer as _modern
from .._alias.namespaces import resolver as _resolver
from ..regularizer import WeightDecayRegularizer

__all__ = ["L1Decay", "L1DecayRegularizer", "L2Decay", "L2DecayRegularizer", "WeightDecayRegularizer"]


class L1DecayRegularizer(_modern.L1Decay):
    """Adds `regularization_coeff * sign(weight)` to the gradient."""

    def __init__(self, regularization_coeff: float = 0.0) -> None:
        super().__init__(regularization_coeff)
        self._regularization_coeff = regularization_coeff


class L2DecayRegularizer(_modern.L2Decay):
    """Adds `regularization_coeff * weight` to the gradient."""

    def __init__(self, regularization_coeff: float = 0.0) -> None:
        super().__init__(regularization_coeff)
        self._regularization_coeff = regularization_coeff


L1Decay = L1DecayRegularizer
L2Decay = L2DecayRegularizer

__getattr__ = _resolver(__name__)
