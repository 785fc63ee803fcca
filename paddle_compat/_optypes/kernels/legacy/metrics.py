"""Paddle 1's metrics."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from ...._dispatch import op
from ...._ops import rules
from ...op_type import PROGRAM_DESC


@PROGRAM_DESC.kernel()
@op(method=False, grad=False, shape=rules.signature("..., ... -> , f(), f()"))
def mean_iou(
    Predictions: Tensor,
    Labels: Tensor,
    num_classes: int,
    InWrongs: Sequence[Tensor] | None = None,
    InCorrects: Sequence[Tensor] | None = None,
    InMeanIou: Sequence[Tensor] | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    guessed, true, zeros = (
        Predictions.flatten(),
        Labels.flatten(),
        Predictions.new_zeros(num_classes, dtype=torch.int32),
    )
    hits, ones = zeros.index_add(0, true, (guessed == true).int()), zeros.new_ones(()).expand(true.shape)
    correct = sum(InCorrects or (), hits)
    wrong = sum(InWrongs or (), (-2 * hits).index_add_(0, true, ones).index_add_(0, guessed, ones))
    unions = wrong + correct
    return sum(InMeanIou or (), (correct / unions.clamp(min=1)).sum() / (unions > 0).sum()), wrong, correct


def _scores(states: Tensor) -> Tensor:
    """Precision, recall and F1: of the mean class, and then of all samples. A share of nothing is 1."""
    found = []
    for hits, wrong, _, missed in (states.double().T, states.double().sum(0)):
        precision, recall = (
            torch.where(hits + other > 0, hits / (hits + other), 1).mean() for other in (wrong, missed)
        )
        found += [precision, recall, (2 * precision * recall / (precision + recall)).nan_to_num()]
    return torch.stack(found)


@PROGRAM_DESC.kernel(ignores="MaxProbs")
@op(method=False, grad=False, shape=lambda class_number: [(6,), (6,), (class_number, 4)])
def precision_recall(
    Indices: Tensor, Labels: Tensor, Weights: Tensor | None, StatesInfo: Tensor | None, class_number: int
) -> tuple[Tensor, Tensor, Tensor]:
    classes = torch.arange(class_number, device=Labels.device)
    guessed, true = Indices.reshape(-1, 1) == classes, Labels.reshape(-1, 1) == classes
    cases = torch.stack([guessed & true, guessed & ~true, ~guessed & ~true, ~guessed & true], -1)
    states = (cases.float() if Weights is None else cases * Weights.reshape(-1, 1, 1)).sum(0)
    total = states if StatesInfo is None else states + StatesInfo
    return _scores(states), _scores(total), total


@PROGRAM_DESC.kernel()
@op(method=False, grad=False, shape=rules.scalar)
def positive_negative_pair(
    Score: Tensor,
    Label: Tensor,
    QueryID: Tensor,
    AccumulatePositivePair: Tensor | None,
    AccumulateNegativePair: Tensor | None,
    AccumulateNeutralPair: Tensor | None,
    Weight: Tensor | None,
    column: int,
) -> tuple[Tensor, ...]:
    """The weights of a query's pairs that the scores order as the labels do, that they do not, and that they tie."""
    scores, labels, queries = Score[:, column, None], Label.reshape(-1, 1), QueryID.reshape(-1, 1)
    weights = torch.ones_like(scores) if Weight is None else Weight.reshape(-1, 1)
    pairs = (weights + weights.T) / 2 * ((queries == queries.T) & (labels > labels.T))
    counts = [(pairs * which).sum().reshape(1) for which in (scores > scores.T, scores <= scores.T, scores == scores.T)]
    earlier = (AccumulatePositivePair, AccumulateNegativePair, AccumulateNeutralPair)
    return tuple(count if before is None else count + before for count, before in zip(counts, earlier))
