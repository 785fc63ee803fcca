"""Losses that compare each element with its label, as layers."""

from __future__ import annotations

from typing import Any

from ...._ops import loss
from ...._ops.loss._shared import check_reduction
from ..._layer import Layer

__all__ = [
    "BCELoss",
    "BCEWithLogitsLoss",
    "GaussianNLLLoss",
    "HuberLoss",
    "L1Loss",
    "MSELoss",
    "PoissonNLLLoss",
    "SmoothL1Loss",
    "SoftMarginLoss",
]


class MSELoss(Layer):
    """The squared difference."""

    def __init__(self, reduction: str = "mean") -> None:
        super().__init__()
        self.reduction = check_reduction(reduction)

    def forward(self, input: Any, label: Any) -> Any:
        return loss.mse_loss(input, label, self.reduction)


class L1Loss(Layer):
    """The absolute difference."""

    def __init__(self, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__()
        self.reduction, self.name = check_reduction(reduction), name

    def forward(self, input: Any, label: Any) -> Any:
        return loss.l1_loss(input, label, self.reduction, self.name)


class SmoothL1Loss(Layer):
    """Quadratic up to a difference of `delta`, then linear."""

    def __init__(
        self, reduction: str = "mean", delta: float = 1.0, is_huber: bool = True, name: str | None = None
    ) -> None:
        super().__init__()
        self.reduction, self.delta, self.is_huber, self.name = reduction, delta, is_huber, name

    def forward(self, input: Any, label: Any) -> Any:
        return loss.smooth_l1_loss(input, label, self.reduction, self.delta, self.is_huber)


HuberLoss = SmoothL1Loss


class BCELoss(Layer):
    """The cross entropy of probabilities."""

    def __init__(self, weight: Any = None, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__()
        self.weight, self.reduction, self.name = weight, check_reduction(reduction), name

    def forward(self, input: Any, label: Any) -> Any:
        return loss.binary_cross_entropy(input, label, self.weight, self.reduction)


class BCEWithLogitsLoss(Layer):
    """The cross entropy of `sigmoid(logit)`."""

    def __init__(
        self, weight: Any = None, reduction: str = "mean", pos_weight: Any = None, name: str | None = None
    ) -> None:
        super().__init__()
        self.weight, self.reduction, self.pos_weight, self.name = weight, check_reduction(reduction), pos_weight, name

    def forward(self, logit: Any, label: Any) -> Any:
        return loss.binary_cross_entropy_with_logits(logit, label, self.weight, self.reduction, self.pos_weight)


class SoftMarginLoss(Layer):
    """`log(1 + exp(-label * input))`, for labels of 1 and -1."""

    def __init__(self, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__()
        self.reduction, self.name = check_reduction(reduction), name

    def forward(self, input: Any, label: Any) -> Any:
        return loss.soft_margin_loss(input, label, self.reduction)


class PoissonNLLLoss(Layer):
    """The negated log-likelihood of counts under Poisson rates."""

    def __init__(
        self,
        log_input: bool = True,
        full: bool = False,
        epsilon: float = 1e-8,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        if epsilon <= 0:
            raise ValueError(f"epsilon must be above 0, but received {epsilon}")
        super().__init__()
        self._log_input, self._full, self._epsilon = log_input, full, epsilon
        self._reduction, self._name = check_reduction(reduction), name

    def forward(self, input: Any, label: Any) -> Any:
        return loss.poisson_nll_loss(input, label, self._log_input, self._full, self._epsilon, self._reduction)


class GaussianNLLLoss(Layer):
    """The negated log-likelihood of `label` under normal distributions."""

    def __init__(
        self, full: bool = False, epsilon: float = 1e-6, reduction: str = "mean", name: str | None = None
    ) -> None:
        super().__init__()
        self.full, self.epsilon, self.reduction, self.name = full, epsilon, check_reduction(reduction), name

    def forward(self, input: Any, label: Any, variance: Any) -> Any:
        return loss.gaussian_nll_loss(input, label, variance, self.full, self.epsilon, self.reduction)
