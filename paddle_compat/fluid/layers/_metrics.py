"""Metrics that a program computes."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ... import static
from ..._dispatch import op
from ..._ops import rules
from ._adapter import adapter, written

__all__ = ["accuracy", "auc", "mean_iou"]


@adapter
def accuracy(input: Any, label: Any, k: int = 1, correct: Any = None, total: Any = None) -> Any:
    """The share of rows whose label is among the `k` highest scores. The counts go to `correct` and `total`."""
    share = static.accuracy(input, label, k, correct, total)
    for count in (correct, total):
        if count is not None:
            written(count, count)
    return share


@adapter
def auc(
    input: Any, label: Any, curve: str = "ROC", num_thresholds: int = 4095, topk: int = 1, slide_steps: int = 1
) -> Any:
    """The area under the ROC curve over all runs, that over the last `slide_steps`, and four variables of counts."""
    return static.auc(input, label, curve, num_thresholds, topk, slide_steps)


@adapter
@op(method=False, grad=False, shape=rules.signature("..., ... -> , f(), f()"))
def mean_iou(input: Tensor, label: Tensor, num_classes: int) -> tuple[Tensor, Tensor, Tensor]:
    """The mean intersection over union of the classes that occur, and for each class its wrong and correct counts."""
    guessed, true = input.flatten().long(), label.flatten().long()
    hits, zeros = (guessed == true).int(), input.new_zeros(num_classes, dtype=torch.int32)
    correct = zeros.index_add(0, true, hits)
    wrong = zeros.index_add(0, true, 1 - hits).index_add(0, guessed, 1 - hits)
    unions = wrong + correct
    return (correct / unions.clamp(min=1)).sum() / (unions > 0).sum(), wrong, correct
