"""Losses over the alignments of two sequences, as layers."""

from __future__ import annotations

from typing import Any

from ...._ops import loss
from ..._layer import Layer

__all__ = ["CTCLoss", "RNNTLoss"]


class CTCLoss(Layer):
    """Connectionist temporal classification of logits, [time, batch, classes]."""

    def __init__(self, blank: int = 0, reduction: str = "mean", zero_infinity: bool = False) -> None:
        super().__init__()
        self.blank, self.reduction, self.zero_infinity = blank, reduction, zero_infinity

    def forward(
        self, log_probs: Any, labels: Any, input_lengths: Any, label_lengths: Any, norm_by_times: bool = False
    ) -> Any:
        settings = self.blank, self.reduction, norm_by_times, self.zero_infinity
        return loss.ctc_loss(log_probs, labels, input_lengths, label_lengths, *settings)


class RNNTLoss(Layer):
    """The transducer loss of log-probabilities, [batch, time, labels + 1, classes]."""

    def __init__(
        self, blank: int = 0, fastemit_lambda: float = 0.001, reduction: str = "mean", name: str | None = None
    ) -> None:
        super().__init__()
        self.blank, self.reduction, self.fastemit_lambda, self.name = blank, reduction, fastemit_lambda, name

    def forward(self, input: Any, label: Any, input_lengths: Any, label_lengths: Any) -> Any:
        settings = self.blank, self.fastemit_lambda, self.reduction
        return loss.rnnt_loss(input, label, input_lengths, label_lengths, *settings)
