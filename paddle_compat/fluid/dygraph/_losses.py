"""Loss layers. A reduced loss has shape `[1]`."""

from __future__ import annotations

from typing import Any

from ... import nn
from ...nn import functional as F
from ..layers._adapter import with_an_axis
from ._layer import Layer

__all__ = ["BCELoss", "L1Loss", "MSELoss", "NLLLoss"]


class _Loss(Layer):
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any:
        return with_an_axis(super().__call__(*inputs, **kwargs))


class BCELoss(nn.BCELoss, _Loss):
    """The binary cross entropy of probabilities."""


class L1Loss(nn.L1Loss, _Loss):
    """The absolute difference."""


class MSELoss(nn.MSELoss, _Loss):
    """The squared difference."""


class NLLLoss(_Loss):
    """The negated log-probability of each label."""

    def __init__(self, weight: Any = None, reduction: str = "mean", ignore_index: int = -100) -> None:
        super().__init__()
        self.weight, self.reduction, self.ignore_index = weight, reduction, ignore_index

    def forward(self, input: Any, label: Any) -> Any:
        return F.nll_loss(input, label, self.weight, self.ignore_index, self.reduction)
