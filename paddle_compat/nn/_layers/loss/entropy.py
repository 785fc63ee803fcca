"""Losses of scores for several classes, as layers."""

from __future__ import annotations

from typing import Any

from ...._ops import loss
from ...._ops.loss._shared import check_reduction
from ..._layer import Layer
from .._spellings import aliased

__all__ = ["CrossEntropyLoss", "KLDivLoss", "NLLLoss"]


class CrossEntropyLoss(Layer):
    """The cross entropy of logits, or without `use_softmax` of probabilities, with the classes along `axis`."""

    def __init__(
        self,
        weight: Any = None,
        ignore_index: int = -100,
        reduction: str = "mean",
        soft_label: bool = False,
        axis: int = -1,
        use_softmax: bool = True,
        label_smoothing: float = 0.0,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.weight, self.reduction, self.ignore_index, self.soft_label = weight, reduction, ignore_index, soft_label
        self.axis, self.use_softmax, self.label_smoothing, self.name = axis, use_softmax, label_smoothing, name

    @aliased(target="label")
    def forward(self, input: Any, label: Any) -> Any:
        return loss.cross_entropy(
            input,
            label,
            self.weight,
            self.ignore_index,
            self.reduction,
            self.soft_label,
            self.axis,
            self.use_softmax,
            self.label_smoothing,
        )


class NLLLoss(Layer):
    """The negated log-probability of each label, with the classes along axis 1."""

    def __init__(
        self, weight: Any = None, ignore_index: int = -100, reduction: str = "mean", name: str | None = None
    ) -> None:
        super().__init__()
        self._weight, self._ignore_index = weight, ignore_index
        self._reduction, self._name = check_reduction(reduction), name

    def forward(self, input: Any, label: Any) -> Any:
        return loss.nll_loss(input, label, self._weight, self._ignore_index, self._reduction)


class KLDivLoss(Layer):
    """The Kullback-Leibler divergence of `label` from the log-probabilities `input`."""

    def __init__(self, reduction: str = "mean", log_target: bool = False) -> None:
        super().__init__()
        self.reduction, self.log_target = reduction, log_target

    def forward(self, input: Any, label: Any) -> Any:
        return loss.kl_div(input, label, self.reduction, self.log_target)
