"""Losses that ask one score or distance to beat another by a margin, as layers."""

from __future__ import annotations

from typing import Any

from ...._ops import loss
from ...._ops.loss._shared import check_reduction
from ..._layer import Layer

__all__ = [
    "CosineEmbeddingLoss",
    "HingeEmbeddingLoss",
    "MarginRankingLoss",
    "MultiLabelMarginLoss",
    "MultiLabelSoftMarginLoss",
    "MultiMarginLoss",
    "TripletMarginLoss",
    "TripletMarginWithDistanceLoss",
]


class MarginRankingLoss(Layer):
    """By how much `input` fails to be `margin` above `other`, or below it where the label is -1."""

    def __init__(self, margin: float = 0.0, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__()
        self.margin, self.reduction, self.name = margin, check_reduction(reduction), name

    def forward(self, input: Any, other: Any, label: Any) -> Any:
        return loss.margin_ranking_loss(input, other, label, self.margin, self.reduction)


class HingeEmbeddingLoss(Layer):
    """A distance where the label is 1, and by how much it falls short of `margin` where the label is -1."""

    def __init__(self, margin: float = 1.0, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__()
        self.margin, self.reduction, self.name = margin, reduction, name

    def forward(self, input: Any, label: Any) -> Any:
        return loss.hinge_embedding_loss(input, label, self.margin, self.reduction)


class CosineEmbeddingLoss(Layer):
    """`1 - cos` of pairs whose label is 1, and by how much `cos` exceeds `margin` where it is -1."""

    def __init__(self, margin: float = 0, reduction: str = "mean", name: str | None = None) -> None:
        if not -1 <= margin <= 1:
            raise ValueError(f"margin must be between -1 and 1, but received {margin}")
        super().__init__()
        self.margin, self.reduction, self.name = margin, check_reduction(reduction), name

    def forward(self, input1: Any, input2: Any, label: Any) -> Any:
        return loss.cosine_embedding_loss(input1, input2, label, self.margin, self.reduction)


class TripletMarginLoss(Layer):
    """By how much `negative` fails to be `margin` further from `input` than `positive` is, in the `p`-norm."""

    def __init__(
        self,
        margin: float = 1.0,
        p: float = 2.0,
        epsilon: float = 1e-6,
        swap: bool = False,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.margin, self.p, self.epsilon, self.swap = margin, p, epsilon, swap
        self.reduction, self.name = check_reduction(reduction), name

    def forward(self, input: Any, positive: Any, negative: Any) -> Any:
        settings = self.margin, self.p, self.epsilon, self.swap, self.reduction
        return loss.triplet_margin_loss(input, positive, negative, *settings)


class TripletMarginWithDistanceLoss(Layer):
    """`TripletMarginLoss` with any distance."""

    def __init__(
        self,
        distance_function: Any = None,
        margin: float = 1.0,
        swap: bool = False,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.margin, self.swap, self.reduction = margin, swap, check_reduction(reduction)
        self.distance_function, self.name = distance_function, name

    def forward(self, input: Any, positive: Any, negative: Any) -> Any:
        settings = self.distance_function, self.margin, self.swap, self.reduction
        return loss.triplet_margin_with_distance_loss(input, positive, negative, *settings)


class MultiMarginLoss(Layer):
    """By how much the label's score fails to be `margin` above each other class's, to the power `p`."""

    def __init__(
        self, p: int = 1, margin: float = 1.0, weight: Any = None, reduction: str = "mean", name: str | None = None
    ) -> None:
        super().__init__()
        self.p, self.margin, self.weight, self.reduction, self.name = (
            p,
            margin,
            weight,
            check_reduction(reduction),
            name,
        )

    def forward(self, input: Any, label: Any) -> Any:
        return loss.multi_margin_loss(input, label, self.p, self.margin, self.weight, self.reduction)


class MultiLabelMarginLoss(Layer):
    """By how much each listed class fails to score 1 above each other class."""

    def __init__(self, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__()
        self.reduction, self.name = check_reduction(reduction), name

    def forward(self, input: Any, label: Any) -> Any:
        return loss.multi_label_margin_loss(input, label, self.reduction)


class MultiLabelSoftMarginLoss(Layer):
    """The sigmoid cross entropy, averaged over the last axis."""

    def __init__(self, weight: Any = None, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__()
        self.weight, self.reduction, self.name = weight, check_reduction(reduction), name

    def forward(self, input: Any, label: Any) -> Any:
        return loss.multi_label_soft_margin_loss(input, label, self.weight, self.reduction)
