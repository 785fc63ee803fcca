"""Metrics that a program computes."""

from __future__ import annotations

from typing import Any

from ... import static
from ..._optypes.kernels.legacy import metrics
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
def mean_iou(input: Any, label: Any, num_classes: int) -> tuple[Any, Any, Any]:
    """The mean intersection over union of the classes that occur, and for each class its wrong and correct counts."""
    return metrics.mean_iou(input, label, num_classes)
