"""Weight decay, with the names and arguments of Paddle 1."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .. import regularizer as _modern
from .._alias.namespaces import resolver as _resolver
from .._ir.program import default_main_program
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


def append_regularization_ops(
    parameters_and_grads: Iterable[tuple[Any, Any]], regularization: Any = None
) -> list[tuple[Any, Any]]:
    """The pairs with weight decay added to each gradient: the parameter's own, or else `regularization`."""

    def decayed(param: Any, grad: Any) -> Any:
        rule = param.regularizer or regularization
        return grad if grad is None or rule is None else grad + rule(param, grad, grad.block)

    with default_main_program()._optimized_guard([]):
        return [(param, decayed(param, grad)) for param, grad in parameters_and_grads]


L1Decay = L1DecayRegularizer
L2Decay = L2DecayRegularizer

__getattr__ = _resolver(__name__)
