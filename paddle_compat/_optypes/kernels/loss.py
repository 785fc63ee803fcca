"""Op types of losses."""

from __future__ import annotations

from typing import Any

from ... import tensor as ops
from ..._ops import lod
from ..._ops.loss.hierarchical import softplus_on_paths
from ...nn import functional as F
from ..calls import Call, Tensor, call
from ..op_type import PIR

PIR.same(F, "nll_loss log_loss")
PIR.relay("bce_loss", F.binary_cross_entropy, "input label", reduction="none")
PIR.relay("kldiv_loss", F.kl_div, "x label reduction log_target")
PIR.relay("warprnnt", F.rnnt_loss, "input label input_lengths label_lengths blank fastemit_lambda", reduction="none")


@PIR.kernel("out", "residual")
def huber_loss(input: Tensor, label: Tensor, delta: float) -> tuple[Tensor, Tensor]:
    return F.smooth_l1_loss(input, label, "none", delta), label - input


@PIR.kernel()
def sigmoid_cross_entropy_with_logits(
    x: Tensor, label: Tensor, pos_weight: Tensor | None, normalize: bool, ignore_index: int
) -> Tensor:
    counted = ops.cast(ops.cast(label, "int64") != ignore_index, x.dtype)
    losses = F.binary_cross_entropy_with_logits(x, label.detach() * counted, counted, "none", pos_weight)
    return losses / ops.clip(ops.sum(counted), 1e-5) if normalize else losses


@PIR.kernel(ignores="numeric_stable_mode")
def cross_entropy_with_softmax(
    input: Tensor, label: Tensor, soft_label: bool, use_softmax: bool, ignore_index: int, axis: int
) -> tuple[Tensor, Tensor]:
    losses = F.cross_entropy(
        input, label, None, -100 if soft_label else ignore_index, "none", soft_label, axis, use_softmax
    )
    return F.softmax(input, axis) if use_softmax else ops.clone(input), losses


@PIR.kernel(ignores="x")
def accuracy(indices: Tensor, label: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    hits = ops.any(indices == label, 1)
    return ops.mean(ops.cast(hits, "float32")), ops.sum(hits, dtype="int32"), ops.cast(ops.numel(hits), "int32")


@PIR.kernel()
def warpctc(
    logits: Tensor,
    label: Tensor,
    logits_length: Tensor | None,
    labels_length: Tensor | None,
    blank: int,
    norm_by_times: bool,
) -> Tensor:
    if logits_length is None:  # The tensors hold sequences.
        return lod.warpctc(logits, label, None, blank, norm_by_times)
    return ops.unsqueeze(F.ctc_loss(logits, label, logits_length, labels_length, blank, "none", norm_by_times), 1)


@PIR.kernel(names="nll_loss")
def nll_loss_and_weight(
    input: Tensor, label: Tensor, weight: Tensor | None, ignore_index: int, reduction: str
) -> tuple[Tensor, Tensor]:
    total = -F.nll_loss(ops.ones_like(input), label, weight, ignore_index, "sum")
    return F.nll_loss(input, label, weight, ignore_index, reduction), total * (reduction != "none")


@PIR.kernel()
def hinge_loss(logits: Tensor, labels: Tensor) -> Tensor:
    return F.relu(1 - logits * (2 * labels - 1))


@PIR.kernel()
def identity_loss(x: Tensor, reduction: int) -> Call:
    return call([ops.sum, ops.mean, ops.clone][reduction], x)


@PIR.kernel(ignores="return_softmax")
def margin_cross_entropy(
    logits: Tensor, label: Tensor, margin1: float, margin2: float, margin3: float, scale: float
) -> tuple[Tensor, Tensor]:
    return F.margin_cross_entropy(logits, label, margin1, margin2, margin3, scale, False, True, None)[::-1]


def _hsigmoid_loss_and_scores(*arguments: Any) -> tuple[Tensor, Tensor]:
    return F.hsigmoid_loss(*arguments), softplus_on_paths(*arguments)


_HIERARCHY = "x label num_classes w bias path code"
PIR.relay("hsigmoid_loss", F.hsigmoid_loss, _HIERARCHY, outputs="out", ignores="is_sparse")
PIR.relay("hsigmoid_loss", _hsigmoid_loss_and_scores, _HIERARCHY, outputs="out pre_out", ignores="is_sparse")
