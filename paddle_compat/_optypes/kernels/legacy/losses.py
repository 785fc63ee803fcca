"""Paddle 1's losses and distances. Most give one value for each sample, on a last axis of length 1."""

from __future__ import annotations

import torch

from .... import tensor as ops
from ...._dispatch import op
from ...._ops import rules
from ...._ops.dense.distance import dot_products
from ....nn import functional as F
from ...calls import Call, Tensor, call
from ...op_type import PROGRAM_DESC


@PROGRAM_DESC.kernel("Y", names="cross_entropy cross_entropy2")
def cross_entropy(X: Tensor, Label: Tensor, *, soft_label: bool = False, ignore_index: int) -> Call:
    ignored = -100 if soft_label else ignore_index
    return call(F.cross_entropy, X, Label, None, ignored, "none", soft_label, use_softmax=False)


@PROGRAM_DESC.kernel("Y", "MatchX", names="cross_entropy2")
def cross_entropy_and_match(X: Tensor, Label: Tensor, *, ignore_index: int) -> tuple[Tensor, Tensor]:
    losses = F.cross_entropy(X, Label, None, ignore_index, "none", use_softmax=False)
    return losses, ops.exp(-losses.detach()) * ops.cast(Label != ignore_index, X.dtype)


@PROGRAM_DESC.kernel()
@op(method=False, shape=rules.signature("... _, ... 1 -> ... 1"))
def bpr_loss(X: Tensor, Label: Tensor) -> Tensor:
    losses = -torch.nn.functional.logsigmoid(X.gather(-1, Label) - X)
    return losses.scatter(-1, Label, 0.0).sum(-1, keepdim=True) / (X.shape[-1] - 1)


@PROGRAM_DESC.kernel()
@op(method=False, shape=rules.broadcast)
def teacher_student_sigmoid_loss(
    X: Tensor, Label: Tensor, soft_max_up_bound: float, soft_max_lower_bound: float
) -> Tensor:
    """A label of -2 is no click and -1 a click, with no teacher. Otherwise it is the click plus the teacher's score."""
    x = X.where((soft_max_lower_bound < X) & (soft_max_up_bound > X), X.detach())
    softplus, label = torch.nn.functional.softplus(x), Label.detach()
    return torch.where(label < 0, softplus - x * (label >= -1), 2 * softplus - x * label)


@PROGRAM_DESC.kernel()
def rank_loss(Label: Tensor, Left: Tensor, Right: Tensor) -> Tensor:
    left, right = (x if x.ndim == Label.ndim else ops.reshape(x, [-1, 1][: Label.ndim]) for x in (Left, Right))
    return F.binary_cross_entropy_with_logits(left - right, Label.detach(), reduction="none")


@PROGRAM_DESC.kernel("Out", "Activated")
def margin_rank_loss(X1: Tensor, X2: Tensor, Label: Tensor, *, margin: float) -> tuple[Tensor, Tensor]:
    losses = F.margin_ranking_loss(X1, X2, Label.detach(), margin, "none")
    return losses, ops.cast(losses > 0, losses.dtype)


@PROGRAM_DESC.kernel("Out", "Diff")
def smooth_l1_loss(
    X: Tensor, Y: Tensor, InsideWeight: Tensor | None, OutsideWeight: Tensor | None, *, sigma: float
) -> tuple[Tensor, Tensor]:
    knee, difference = 1 / sigma**2, X - Y if InsideWeight is None else (X - Y) * InsideWeight.detach()
    losses = F.smooth_l1_loss(difference, ops.zeros_like(difference), "none", knee) / knee
    weighted = losses if OutsideWeight is None else losses * OutsideWeight.detach()
    return ops.sum(ops.flatten(weighted, 1), 1, keepdim=True), difference


@PROGRAM_DESC.kernel("Out", "IntermediateVal")
def modified_huber_loss(X: Tensor, Y: Tensor) -> tuple[Tensor, Tensor]:
    margin = X * (2 * Y.detach() - 1)
    return ops.where(margin < -1, -4 * margin, ops.square(F.relu(1 - margin))), margin


@PROGRAM_DESC.kernel()
def sigmoid_focal_loss(X: Tensor, Label: Tensor, FgNum: Tensor, *, gamma: float, alpha: float) -> Tensor:
    """Classes count from 1. A label of 0 is the background, and -1 is ignored."""
    label = ops.reshape(Label, [-1, 1])
    wanted = ops.cast(ops.equal(label, ops.arange(1, X.shape[1] + 1, dtype=label.dtype)), X.dtype)
    losses = F.sigmoid_focal_loss(X, wanted, ops.clip(ops.cast(FgNum, X.dtype), min=1), alpha, gamma, "none")
    return losses * ops.cast(label != -1, X.dtype)


@PROGRAM_DESC.kernel(ignores="cluster_num")
def center_loss(
    X: Tensor, Label: Tensor, Centers: Tensor, CenterUpdateRate: Tensor, *, need_update: bool
) -> tuple[Tensor, Tensor, Tensor]:
    classes, centres = ops.reshape(Label, [-1, 1]), Centers.detach()
    offsets = X - ops.gather(centres, classes)
    loss = ops.sum(ops.square(offsets), 1, keepdim=True) / 2
    if need_update:
        counts = ops.gather(ops.scatter_nd(classes, ops.ones_like(loss), [centres.shape[0], 1]), classes)
        centres = ops.scatter_nd_add(centres, classes, offsets.detach() * (CenterUpdateRate / (counts + 1)))
    return centres, offsets, loss


@PROGRAM_DESC.kernel("Out", "sub_result")
def squared_l2_distance(X: Tensor, Y: Tensor) -> tuple[Tensor, Tensor]:
    difference = ops.flatten(X, 1) - ops.flatten(Y, 1)
    return ops.sum(ops.square(difference), 1, keepdim=True), difference


@PROGRAM_DESC.kernel("Out", "XNorm", "YNorm")
def cos_sim(X: Tensor, Y: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    first, second, mixed = (ops.unsqueeze(one, 1) for one in dot_products(ops.flatten(X, 1), ops.flatten(Y, 1), 1))
    lengths = ops.sqrt(first), ops.sqrt(second)
    return mixed / (lengths[0] * lengths[1]), *lengths
