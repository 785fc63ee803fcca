"""Losses. Most give one value for each sample, on a last axis of length 1."""

from __future__ import annotations

from typing import Any

from ..._optypes.kernels import loss
from ..._optypes.kernels.legacy import losses
from ...nn import functional as F
from ._adapter import adapter

__all__ = [
    "bpr_loss", "cross_entropy", "dice_loss", "huber_loss", "kldiv_loss", "log_loss", "margin_rank_loss", "mse_loss",
    "npair_loss", "rank_loss", "sigmoid_cross_entropy_with_logits", "smooth_l1", "softmax_with_cross_entropy",
    "square_error_cost", "teacher_student_sigmoid_loss",
]  # fmt: skip

dice_loss, log_loss, npair_loss = map(adapter, (F.dice_loss, F.log_loss, F.npair_loss))
softmax_with_cross_entropy, square_error_cost = map(adapter, (F.softmax_with_cross_entropy, F.square_error_cost))


@adapter
def cross_entropy(input: Any, label: Any, soft_label: bool = False, ignore_index: int = -100) -> Any:
    """The cross entropy of probabilities, not logits, along the last axis."""
    return F.cross_entropy(input, label, None, ignore_index, "none", soft_label, use_softmax=False)


@adapter
def sigmoid_cross_entropy_with_logits(
    x: Any, label: Any, ignore_index: int = -100, name: str | None = None, normalize: bool = False
) -> Any:
    """The binary cross entropy of each logit. `normalize` divides by the number of labels that are not ignored."""
    return loss.sigmoid_cross_entropy_with_logits(x, label, None, normalize, ignore_index)


@adapter
def mse_loss(input: Any, label: Any) -> Any:
    """The mean of the squared differences."""
    return F.mse_loss(input, label)


@adapter
def huber_loss(input: Any, label: Any, delta: float) -> Any:
    """Half the squared difference up to `delta`, and a straight line from there."""
    return F.smooth_l1_loss(input, label, "none", delta)


@adapter
def smooth_l1(x: Any, y: Any, inside_weight: Any = None, outside_weight: Any = None, sigma: float | None = None) -> Any:
    """The smooth L1 distance of each sample. The weights scale the differences, and the losses before their sum."""
    return losses.smooth_l1_loss(x, y, inside_weight, outside_weight, sigma=1.0 if sigma is None else sigma)[0]


@adapter
def kldiv_loss(x: Any, target: Any, reduction: str = "mean", name: str | None = None) -> Any:
    """The Kullback-Leibler divergence of `target` from the log-probabilities `x`."""
    return F.kl_div(x, target, reduction)


@adapter
def rank_loss(label: Any, left: Any, right: Any, name: str | None = None) -> Any:
    """RankNet's loss, where `label` is the probability that `left` ranks above `right`."""
    return losses.rank_loss(label, left, right)


@adapter
def margin_rank_loss(label: Any, left: Any, right: Any, margin: float = 0.1, name: str | None = None) -> Any:
    """`max(0, margin - label * (left - right))`, for labels of 1 and -1."""
    return F.margin_ranking_loss(left, right, label.detach(), margin, "none")


@adapter
def bpr_loss(input: Any, label: Any, name: str | None = None) -> Any:
    """The mean of `-log(sigmoid(lead))` over the label's lead on each other class."""
    return losses.bpr_loss(input, label)


@adapter
def teacher_student_sigmoid_loss(
    input: Any, label: Any, soft_max_up_bound: float = 15.0, soft_max_lower_bound: float = -15.0
) -> Any:
    """The cross entropy against a click and against a teacher's score. No gradient passes beyond the bounds.

    A label of -2 is no click and -1 a click, with no teacher. Otherwise it is the click plus the teacher's score.
    """
    return losses.teacher_student_sigmoid_loss(input, label, soft_max_up_bound, soft_max_lower_bound)
