"""Losses."""

from __future__ import annotations

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ...._core.era import MEAN_SKIPS_EVERY_IGNORED_LABEL
from ._entry import known, ports, table
from .arithmetic import at_least_1d

_PAIR = "input: Tensor, label: Tensor"
for _name in ("l1_loss", "mse_loss"):
    table(f"{_PAIR}, reduction='mean'", {f"F.{_name}": f"at_least_1d(F.{_name}(input, label, reduction=reduction))"})
table(
    f"{_PAIR}, reduction='mean', delta=1.0",
    {"F.smooth_l1_loss": "at_least_1d(F.huber_loss(input, label, reduction=reduction, delta=delta))"},
)
for _name in ("L1Loss", "MSELoss"):
    table("reduction='mean'", {f"nn.{_name}": f"nn.{_name}(reduction=reduction)"}, instance_of=f"nn.{_name}")
table("reduction='mean', delta=1.0", {"nn.SmoothL1Loss": "nn.HuberLoss(reduction=reduction, delta=delta)"})


def reduced(losses: Tensor, reduction: str) -> Tensor:
    return losses if reduction == "none" else at_least_1d({"mean": torch.mean, "sum": torch.sum}[reduction](losses))


@ports("F.binary_cross_entropy")
def binary_cross_entropy(input: Tensor, label: Tensor, weight: Any = None, reduction: str = "mean") -> Tensor:
    """As torch's, but the weight gets a gradient and the label gets none."""
    if known(weight is None):
        return at_least_1d(F.binary_cross_entropy(input, label.detach(), reduction=reduction))
    losses = F.binary_cross_entropy(input, label.detach(), reduction="none")
    return reduced(losses if weight is None else losses * weight, reduction)


@ports("F.binary_cross_entropy_with_logits")
def binary_cross_entropy_with_logits(
    logit: Tensor, label: Tensor, weight: Any = None, reduction: str = "mean"
) -> Tensor:
    """As torch's, but the weight gets a gradient and the label gets none."""
    if known(weight is None):
        return at_least_1d(F.binary_cross_entropy_with_logits(logit, label.detach(), reduction=reduction))
    losses = F.binary_cross_entropy_with_logits(logit, label.detach(), reduction="none")
    return reduced(losses if weight is None else losses * weight, reduction)


@ports("F.sigmoid_focal_loss")
def sigmoid_focal_loss(
    logit: Tensor,
    label: Tensor,
    normalizer: Any = None,
    alpha: float = 0.25,
    gamma: float = 2.0,
    reduction: str = "sum",
) -> Tensor:
    """Binary cross entropy that weighs the easy samples down."""
    right = logit.sigmoid() * label + (1 - logit.sigmoid()) * (1 - label)
    losses = F.binary_cross_entropy_with_logits(logit, label.detach(), reduction="none")
    losses = losses * (alpha * label + (1 - alpha) * (1 - label)) * (1 - right) ** gamma
    return reduced(losses if normalizer is None else losses / normalizer, reduction)


@ports("F.cross_entropy")
def cross_entropy(
    input: Tensor,
    label: Tensor,
    weight: Any = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    soft_label: bool = False,
    axis: int = -1,
) -> Tensor:
    """Cross entropy with the classes along `axis`, where a label may have an axis of size 1."""
    if soft_label:
        if weight is not None or ignore_index >= 0:
            raise NotImplementedError("Soft labels were ported without weight and ignore_index")
        # The second term is 0. It makes the gradient softmax - label, also for labels that do not sum to 1.
        label, total = label.detach(), input.logsumexp(axis, keepdim=True)
        losses = -(label * input.log_softmax(axis)).sum(axis, keepdim=True)
        return reduced(losses + (1 - label.sum(axis, keepdim=True)) * (total - total.detach()), reduction)
    classes = (label.squeeze(axis) if label.ndim == input.ndim else label).long()
    logits = input.movedim(axis, min(1, input.ndim - 1))
    losses = F.cross_entropy(logits, classes, weight, ignore_index=ignore_index, reduction="none")
    if reduction != "mean":
        return reduced(losses.unsqueeze(axis) if label.ndim == input.ndim else losses, reduction)
    if weight is None and ignore_index < 0 and not MEAN_SKIPS_EVERY_IGNORED_LABEL:
        return reduced(losses, reduction)  # Ignored samples count in the divisor.
    counted = classes != ignore_index
    total = (counted if weight is None else weight[classes * counted] * counted).sum()
    return at_least_1d(losses.sum() / torch.where(total == 0, 1, total))


@ports("F.ctc_loss")
def ctc_loss(
    log_probs: Tensor,
    labels: Tensor,
    input_lengths: Tensor,
    label_lengths: Tensor,
    blank: int = 0,
    reduction: str = "mean",
) -> Tensor:
    """CTC of logits, where torch's takes log-probabilities. A label that is too long for its input costs 0."""
    lengths = input_lengths.flatten(), label_lengths.flatten()
    losses = F.ctc_loss(log_probs.log_softmax(-1), labels.long(), *lengths, blank, "none", zero_infinity=True)
    return reduced(losses / lengths[1].to(losses) if reduction == "mean" else losses, reduction)


@ports("nn.CrossEntropyLoss")
class CrossEntropyLoss(nn.Module):
    """The function `cross_entropy` as a layer."""

    def __init__(
        self,
        weight: Any = None,
        ignore_index: int = -100,
        reduction: str = "mean",
        soft_label: bool = False,
        axis: int = -1,
    ) -> None:
        super().__init__()
        self.register_buffer("weight", weight, persistent=False)
        self.ignore_index, self.reduction, self.soft_label, self.axis = ignore_index, reduction, soft_label, axis

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return cross_entropy(input, label, self.weight, self.ignore_index, self.reduction, self.soft_label, self.axis)


@ports("nn.CTCLoss")
class CTCLoss(nn.Module):
    """The function `ctc_loss` as a layer."""

    def __init__(self, blank: int = 0, reduction: str = "mean") -> None:
        super().__init__()
        self.blank, self.reduction = blank, reduction

    def forward(self, log_probs: Tensor, labels: Tensor, input_lengths: Tensor, label_lengths: Tensor) -> Tensor:
        return ctc_loss(log_probs, labels, input_lengths, label_lengths, self.blank, self.reduction)


for _name in ("BCELoss", "BCEWithLogitsLoss"):
    _call = f"nn.{_name}(weight=weight, reduction=reduction)"
    table("weight=None, reduction='mean'", {f"nn.{_name}": _call}, instance_of=f"nn.{_name}")
