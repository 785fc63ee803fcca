"""Op types of losses."""

from __future__ import annotations

from ... import tensor as ops
from ..._ops import lod
from ..._ops.loss.hierarchical import softplus_on_paths
from ...nn import functional as F
from ..calls import Call, Tensor, call
from ..op_type import PIR

PIR.same(F, "nll_loss log_loss")


@PIR.kernel()
def bce_loss(input: Tensor, label: Tensor) -> Call:
    return call(F.binary_cross_entropy, input, label, reduction="none")


@PIR.kernel()
def kldiv_loss(x: Tensor, label: Tensor, reduction: str = "mean", log_target: bool = False) -> Call:
    return call(F.kl_div, x, label, reduction, log_target)


@PIR.kernel("out", "residual")
def huber_loss(input: Tensor, label: Tensor, delta: float) -> tuple[Tensor, Tensor]:
    return F.smooth_l1_loss(input, label, "none", delta), label - input


@PIR.kernel()
def sigmoid_cross_entropy_with_logits(
    x: Tensor, label: Tensor, pos_weight: Tensor | None = None, normalize: bool = False, ignore_index: int = -100
) -> Tensor:
    counted = ops.cast(ops.cast(label, "int64") != ignore_index, x.dtype)
    losses = F.binary_cross_entropy_with_logits(x, label.detach() * counted, counted, "none", pos_weight)
    return losses / ops.clip(ops.sum(counted), 1e-5) if normalize else losses


@PIR.kernel(ignores="numeric_stable_mode")
def cross_entropy_with_softmax(
    input: Tensor,
    label: Tensor,
    soft_label: bool = False,
    use_softmax: bool = True,
    ignore_index: int = -100,
    axis: int = -1,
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
    blank: int = 0,
    norm_by_times: bool = False,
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


@PIR.kernel("out", ignores="is_sparse")
def hsigmoid_loss(
    x: Tensor, label: Tensor, w: Tensor, bias: Tensor | None, path: Tensor | None, code: Tensor | None, num_classes: int
) -> Call:
    return call(F.hsigmoid_loss, x, label, num_classes, w, bias, path, code)


@PIR.kernel("out", "pre_out", names="hsigmoid_loss", ignores="is_sparse")
def hsigmoid_loss_and_scores(
    x: Tensor, label: Tensor, w: Tensor, bias: Tensor | None, path: Tensor | None, code: Tensor | None, num_classes: int
) -> tuple[Tensor, Tensor]:
    arguments = x, label, num_classes, w, bias, path, code
    return F.hsigmoid_loss(*arguments), softplus_on_paths(*arguments)


@PIR.kernel(ignores="return_softmax")
def margin_cross_entropy(
    logits: Tensor, label: Tensor, margin1: float, margin2: float, margin3: float, scale: float
) -> tuple[Tensor, Tensor]:
    return F.margin_cross_entropy(logits, label, margin1, margin2, margin3, scale, False, True, None)[::-1]


@PIR.kernel()
def warprnnt(
    input: Tensor, label: Tensor, input_lengths: Tensor, label_lengths: Tensor, blank: int, fastemit_lambda: float
) -> Call:
    return call(F.rnnt_loss, input, label, input_lengths, label_lengths, blank, fastemit_lambda, "none")
