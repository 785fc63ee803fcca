"""Weight decay that is added to the gradient."""

from __future__ import annotations

from typing import Any

from ._alias.namespaces import resolver as _resolver

__all__ = ["L1Decay", "L2Decay"]


class WeightDecayRegularizer:
    """Called with a parameter, it gives the term to add to that parameter's gradient."""

    def __call__(self, param: Any, grad: Any, block: Any = None) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define __call__(param, grad, block)")


class L1Decay(WeightDecayRegularizer):
    """Adds `coeff * sign(weight)` to the gradient."""

    def __init__(self, coeff: float = 0.0) -> None:
        self._coeff = coeff

    def __call__(self, param: Any, grad: Any, block: Any = None) -> Any:
        return param.sign() * self._coeff

    def __str__(self) -> str:
        return f"L1Decay, coeff={self._coeff:f}"


class L2Decay(WeightDecayRegularizer):
    """Adds `coeff * weight` to the gradient."""

    def __init__(self, coeff: float = 0.0) -> None:
        self._coeff = coeff

    def __call__(self, param: Any, grad: Any, block: Any = None) -> Any:
        return param * self._coeff

    def __str__(self) -> str:
        return f"L2Decay, coeff={self._coeff:f}"


__getattr__ = _resolver(__name__)
