"""Measures of one batch, as ops."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .._core import errors
from .._dispatch import op
from .._ops import rules
from ..tensor import assign, topk


@op(method=False, grad=False, shape=rules.signature("n _, n 1 -> , , "))
def count_hits(guesses: Tensor, label: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The share of rows whose label is among their guesses, the number of those rows, and that of all rows."""
    if guesses.ndim != 2 or label.shape != (guesses.shape[0], 1):
        raise errors.invalid_argument(
            f"accuracy takes scores of shape [N, classes] and labels of shape [N, 1], but the {list(guesses.shape)} "
            f"best guesses meet labels of shape {list(label.shape)}."
        )
    if label.is_floating_point() or (label.is_cpu and bool((label < 0).any())):
        raise errors.invalid_argument("The labels of accuracy must be integers that are not negative.")
    correct = (guesses == label).any(1).sum(dtype=torch.int32)
    return correct.float() / max(len(label), 1), correct, torch.full_like(correct, len(label))


def accuracy(
    input: Any, label: Any, k: int = 1, correct: Any = None, total: Any = None, name: str | None = None
) -> Any:
    """The share of rows of `input` whose label has one of the `k` highest scores.

    `correct` and `total`, if given, are set to the two counts.
    """
    share, *counts = count_hits(topk(input, k)[1], label)
    for count, target in zip(counts, (correct, total)):
        if target is not None:
            assign(count, target)
    return share


@op(method=False, grad=False, shape=rules.scalar)
def area_under_roc(positives: Tensor, negatives: Tensor) -> Tensor:
    """The area under the ROC curve, from the counts of both classes in buckets of rising score. 0 if one is absent."""
    positives, negatives = positives.flatten().double(), negatives.flatten().double()
    ordered_pairs = (positives * (negatives.cumsum(0) - negatives / 2)).sum()
    return ordered_pairs / (positives.sum() * negatives.sum()).clamp(min=1)


def warn_unless_roc(curve: str) -> None:
    """Paddle takes `curve="PR"`, and still measures the ROC curve."""
    if curve != "ROC":
        errors.warn(f"curve={curve!r} has no effect: as in Paddle, the area is that under the ROC curve.")
