"""Rules for losses. Each is made of the op types that Paddle makes it of, so that the gradient is the same too."""

from __future__ import annotations

import math
from typing import Any

import torch

from .... import tensor as ops
from ...._ops.loss import entropy, hierarchical, margins
from ....nn import functional as F
from ..graph import Dialect, Refusal
from .table import Legacy, Native, Var, axis_of, cast, known_size, lowers, shape_of, size_of


def reduced(losses: Var, reduction: str | None) -> Var:
    """The mean or sum of the losses, or the losses."""
    return ops.mean(losses) if reduction == "mean" else ops.sum(losses) if reduction == "sum" else losses


def _weighted(losses: Var, weight: Var, reduction: str) -> Var:
    return reduced(losses if weight is None else ops.multiply(losses, cast(weight, losses._dtype)), reduction)


def _ratio_or_zero(total: Var, count: Var) -> Var:
    count = cast(count, total._dtype)
    return total / (count + cast(count == 0, total._dtype))


def _gaps(input: Var, label: Var, result: Var) -> Var:
    return ops.subtract(cast(input, result._dtype), cast(label, result._dtype))


lowers(F.square_error_cost)(lambda input, label, result: ops.square(_gaps(input, label, result)))
lowers(F.mse_loss)(lambda input, label, reduction, result: reduced(ops.square(_gaps(input, label, result)), reduction))
lowers(F.l1_loss)(lambda input, label, reduction, result: reduced(ops.abs(_gaps(input, label, result)), reduction))
lowers(F.soft_margin_loss)(
    lambda input, label, reduction: reduced(ops.log(1 + ops.exp(-cast(label, input._dtype) * input)), reduction)
)
lowers(margins._triplet_hinge)(
    lambda near, far, margin, reduction: reduced(ops.clip(near - far + margin, 0), reduction)
)


@lowers(F.smooth_l1_loss)
def smooth_l1_loss(input: Var, label: Var, reduction: str, delta: float, is_huber: bool) -> Any:
    losses = Native("huber_loss", input, label, delta=delta).giving_all(*[(input._sizes, input._dtype)] * 2)[0]
    return reduced(losses if is_huber else losses / delta, reduction)


@lowers(F.binary_cross_entropy)
def binary_cross_entropy(input: Var, label: Var, weight: Var, reduction: str) -> Any:
    return _weighted(Native("bce_loss", input, label).giving(input._sizes, input._dtype), weight, reduction)


@lowers(F.binary_cross_entropy_with_logits)
def binary_cross_entropy_with_logits(logit: Var, label: Var, weight: Var, reduction: str, pos_weight: Var) -> Any:
    label = cast(label, logit._dtype)
    losses = Native("sigmoid_cross_entropy_with_logits", logit, label).giving(logit._sizes, logit._dtype)
    if pos_weight is not None:  # Releases differ in what the op does with it.
        counted = label * cast(label != -100, label._dtype)
        losses = losses - ops.multiply(counted * F.log_sigmoid(logit), cast(pos_weight, logit._dtype) - 1)
    return _weighted(losses, weight, reduction)


@lowers(F.sigmoid_focal_loss)
def sigmoid_focal_loss(logit: Var, label: Var, normalizer: Var, alpha: float, gamma: float, reduction: str) -> Any:
    chance = ops.sigmoid(logit)
    wrong, balance = chance * (1 - label) + (1 - chance) * label, alpha * label + (1 - alpha) * (1 - label)
    losses = wrong**gamma * balance * F.binary_cross_entropy_with_logits(logit, label, reduction="none")
    return reduced(losses if normalizer is None else ops.divide(losses, normalizer), reduction)


@lowers(F.poisson_nll_loss)
def poisson_nll_loss(input: Var, label: Var, log_input: bool, full: bool, epsilon: float, reduction: str) -> Any:
    label = cast(label, input._dtype)
    losses = ops.exp(input) - label * input if log_input else input - label * ops.log(input + epsilon)
    if full:
        large = ops.clip(label, 1)
        losses = losses + cast(label > 1, input._dtype) * (
            large * ops.log(large) - large + ops.log(large * 2 * math.pi) / 2
        )
    return reduced(losses, reduction)


@lowers(F.gaussian_nll_loss)
def gaussian_nll_loss(input: Var, label: Var, variance: Var, full: bool, epsilon: float, reduction: str) -> Any:
    variance = ops.clip((ops.unsqueeze(variance, -1) if variance.ndim < input.ndim else variance).detach(), epsilon)
    losses = (ops.log(variance) + ops.square(input - label) / variance + math.log(2 * math.pi) * full) / 2
    return reduced(losses, reduction)


@lowers(F.kl_div)
def kl_div(input: Var, label: Var, reduction: str, log_target: bool, result: Var) -> Any:
    input, label = cast(input, result._dtype), cast(label, result._dtype)
    native = Native("kldiv_loss", input, ops.exp(label) if log_target else label, reduction="none")
    losses = native.giving(input._sizes, input._dtype)
    if reduction == "batchmean":
        return ops.sum(losses) / cast(size_of(input, 0) if input.ndim else 1, input._dtype)
    return reduced(losses, reduction)


def _entropies(
    input: Var, label: Var, is_soft: bool, ignore_index: int, axis: int, use_softmax: bool, dialect: Dialect
) -> list[Var]:
    """The softmax, and each sample's loss with `axis` at length 1."""
    types = (
        (input._sizes, input._dtype),
        ([1 if at == axis else size for at, size in enumerate(input._sizes)], input._dtype),
    )
    how = {"soft_label": is_soft, "ignore_index": ignore_index}
    if use_softmax or dialect is Dialect.PIR:
        return Native("cross_entropy_with_softmax", input, label, use_softmax=use_softmax, axis=axis, **how).giving_all(
            *types
        )
    last, labels = (ops.moveaxis(one, axis, -1) for one in (input, label))
    losses = Legacy("cross_entropy", last, labels, **how).giving([*last._sizes[:-1], 1], input._dtype)
    return [input, ops.moveaxis(losses, -1, axis)]


def _column(label: Var, input: Var, axis: int) -> Var:
    return cast(label if label.ndim == input.ndim else ops.unsqueeze(label, axis), torch.int64)


@lowers(F.softmax_with_cross_entropy)
def softmax_with_cross_entropy(
    logits: Var,
    label: Var,
    soft_label: bool,
    ignore_index: int,
    numeric_stable_mode: bool,
    return_softmax: bool,
    axis: int,
    dialect: Dialect,
) -> Any:
    axis = axis_of(logits, axis)
    label = label if soft_label else _column(label, logits, axis)
    softmax, losses = _entropies(logits, label, soft_label, ignore_index, axis, True, dialect)
    return (losses, softmax) if return_softmax else losses


@lowers(F.cross_entropy)
def cross_entropy(
    input: Var,
    label: Var,
    weight: Var,
    ignore_index: int,
    reduction: str,
    soft_label: bool,
    axis: int,
    use_softmax: bool,
    label_smoothing: float,
    result: Var,
    dialect: Dialect,
) -> Any:
    axis = axis_of(input, axis)
    if label_smoothing > 0:
        count = known_size(input, axis)
        if label.ndim < input.ndim or (label._sizes[axis] == 1 and not label._dtype.is_floating_point):
            label = ops.moveaxis(F.one_hot(ops.squeeze(_column(label, input, axis), axis), count), -1, axis)
        label = cast(label, input._dtype) * (1 - label_smoothing) + label_smoothing / count
    if soft_label or label_smoothing > 0:
        if reduction == "mean" and ignore_index >= 0:
            raise Refusal("a mean over soft labels cannot be saved with an ignore_index")
        losses, counts = _entropies(input, cast(label, input._dtype), True, -100, axis, use_softmax, dialect)[1], None
        if weight is not None:
            counts = ops.unsqueeze(
                ops.sum(ops.multiply(ops.moveaxis(cast(label, weight._dtype), axis, -1), weight), -1), axis
            )
    else:
        classes = _column(label, input, axis)
        losses = _entropies(input, classes, False, ignore_index, axis, use_softmax, dialect)[1]
        counts = None if weight is None and entropy.counts_in_divisor(ignore_index) else classes != ignore_index
        if weight is not None:
            chosen = ops.gather_nd(weight, ops.unsqueeze(classes * cast(counts, torch.int64), -1))
            counts = chosen * cast(counts, weight._dtype)
    if weight is not None:
        losses = cast(losses, result._dtype) * cast(counts, result._dtype)
    if reduction == "mean" and counts is not None:
        return _ratio_or_zero(ops.sum(losses), ops.sum(cast(counts, losses._dtype)))
    return (
        ops.squeeze(losses, axis) if reduction == "none" and result.ndim < losses.ndim else reduced(losses, reduction)
    )


@lowers(F.nll_loss)
def nll_loss(input: Var, label: Var, weight: Var, ignore_index: int, reduction: str) -> Any:
    rows, classes = input, cast(ops.flatten(label), torch.int64)
    if input.ndim > 2:
        rows = ops.flatten(ops.moveaxis(input, 1, -1), 0, -2)
    native = Native("nll_loss", rows, classes, weight, ignore_index=ignore_index, reduction=reduction)
    if reduction != "none":
        return native
    return ops.reshape(native.giving(classes._sizes, input._dtype), [size_of(input, 0), *shape_of(input)[2:]])


@lowers(F.dice_loss)
def dice_loss(input: Var, label: Var, epsilon: float) -> Any:
    marks = ops.flatten(cast(F.one_hot(ops.squeeze(label, -1), known_size(input, -1)), input._dtype), 1)
    rows = ops.flatten(input, 1)
    return ops.mean(1 - 2 * ops.sum(rows * marks, 1) / (ops.sum(rows, 1) + ops.sum(marks, 1) + epsilon))


@lowers(F.npair_loss)
def npair_loss(anchor: Var, positive: Var, labels: Var, l2_reg: float) -> Any:
    column = cast(ops.reshape(labels, [-1, 1]), anchor._dtype)
    shares = cast(column - ops.t(column) == 0, anchor._dtype)
    scores = ops.matmul(anchor, positive, transpose_y=True)
    entropies = F.softmax_with_cross_entropy(scores, shares / ops.sum(shares, 1, keepdim=True), True)
    lengths = sum(ops.mean(ops.sum(ops.square(one), 1)) for one in (anchor, positive))
    return ops.mean(entropies) + 0.25 * l2_reg * lengths


@lowers(F.margin_ranking_loss)
def margin_ranking_loss(input: Var, other: Var, label: Var, margin: float, reduction: str, result: Var) -> Any:
    return reduced(F.relu(ops.multiply(_gaps(other, input, result), cast(label, result._dtype)) + margin), reduction)


def _by_label(label: Var, if_alike: Var, if_unlike: Var) -> Var:
    alike, unlike = (cast(label == mark, if_alike._dtype) for mark in (1, -1))
    return ops.multiply(if_alike, alike) + ops.multiply(if_unlike, unlike)


lowers(F.hinge_embedding_loss)(
    lambda input, label, margin, reduction: reduced(_by_label(label, input, F.relu(margin - input)), reduction)
)


@lowers(F.cosine_embedding_loss)
def cosine_embedding_loss(input1: Var, input2: Var, label: Var, margin: float, reduction: str) -> Any:
    first, second = (ops.sum(ops.square(one), -1) + 1e-11 for one in (input1, input2))
    cosine = ops.sum(input1 * input2, -1) / ops.sqrt(first * second)
    return reduced(_by_label(label, 1 - cosine, ops.clip(cosine - margin, 0)), reduction)


@lowers(F.multi_margin_loss)
def multi_margin_loss(input: Var, label: Var, p: int, margin: float, weight: Var, reduction: str) -> Any:
    classes = cast(ops.reshape(label, [-1, 1]), torch.int64)
    shortfalls = ops.clip(margin - ops.index_sample(input, classes) + input, 0) ** p
    losses = ops.mean(shortfalls, 1) - margin**p / cast(size_of(input, 1), input._dtype)
    return _weighted(losses, None if weight is None else ops.gather(ops.flatten(weight), classes), reduction)


@lowers(F.multi_label_margin_loss)
def multi_label_margin_loss(input: Var, label: Var, reduction: str) -> Any:
    # A row's labels end at its first negative one.
    counted = cast(ops.cumsum(cast(label < 0, torch.int64), 1) == 0, input._dtype)
    classes = ops.clip(cast(label, torch.int64), 0)
    marks = cast(F.one_hot(classes, known_size(input, 1)), input._dtype) * ops.unsqueeze(counted, 2)
    gaps = F.relu(1 - ops.unsqueeze(ops.index_sample(input, classes), 2) + ops.unsqueeze(input, 1))
    losses = ops.sum(gaps * ops.unsqueeze(counted, 2) * (1 - ops.max(marks, 1, True)), [1, 2])
    return reduced(losses / known_size(input, 1), reduction)


@lowers(F.multi_label_soft_margin_loss)
def multi_label_soft_margin_loss(input: Var, label: Var, weight: Var, reduction: str) -> Any:
    label = cast(label, input._dtype)
    losses = -(label * F.log_sigmoid(input) + (1 - label) * F.log_sigmoid(-input))
    return reduced(ops.mean(_weighted(losses, weight, "none"), -1), reduction)


@lowers(F.margin_cross_entropy)
def margin_cross_entropy(
    logits: Var,
    label: Var,
    margin1: float,
    margin2: float,
    margin3: float,
    scale: float,
    group: Any,
    return_softmax: bool,
    reduction: str,
) -> Any:
    classes = _column(label, logits, 1)
    own = ops.index_sample(logits, classes)
    moved = (own if (margin1, margin2) == (1, 0) else ops.cos(ops.acos(own) * margin1 + margin2)) - margin3
    marks = cast(F.one_hot(ops.squeeze(classes, 1), known_size(logits, 1)), logits._dtype)
    scores = (logits + marks * (moved - own)) * scale
    losses = reduced(ops.logsumexp(scores, 1, True) - moved * scale, reduction)  # The softmax op would cap them at 64.
    return (losses, F.softmax(scores)) if return_softmax else losses


@lowers(F.ctc_loss)
def ctc_loss(
    log_probs: Var,
    labels: Var,
    input_lengths: Var,
    label_lengths: Var,
    blank: int,
    reduction: str,
    norm_by_times: bool,
    zero_infinity: bool,
) -> Any:
    lengths = [cast(ops.flatten(one), torch.int64) for one in (input_lengths, label_lengths)]
    native = Native("warpctc", log_probs, cast(labels, torch.int32), *lengths, blank=blank, norm_by_times=norm_by_times)
    losses = ops.squeeze(native.giving((log_probs._sizes[1], 1), log_probs._dtype), 1)
    return reduced(losses / cast(lengths[1], losses._dtype) if reduction == "mean" else losses, reduction)


@lowers(F.rnnt_loss)
def rnnt_loss(
    input: Var, label: Var, input_lengths: Var, label_lengths: Var, blank: int, fastemit_lambda: float, reduction: str
) -> Any:
    integers = [cast(one, torch.int32) for one in (label, input_lengths, label_lengths)]
    native = Native("warprnnt", input, *integers, blank=blank, fastemit_lambda=fastemit_lambda)
    return reduced(native.giving(input._sizes[:1], input._dtype), reduction)


@lowers(F.hsigmoid_loss)
def hsigmoid_loss(
    input: Var, label: Var, num_classes: int, weight: Var, bias: Var, path_table: Var, path_code: Var, is_sparse: bool
) -> Any:
    tensors = (input, ops.reshape(cast(label, torch.int64), [-1, 1]), weight, bias, path_table, path_code)
    return Native("hsigmoid_loss", *tensors, num_classes=num_classes, is_sparse=is_sparse)


@lowers(F.adaptive_log_softmax_with_loss)
def adaptive_log_softmax_with_loss(
    input: Var, label: Var, head_weight: Var, tail_weights: Any, cutoffs: list[int], head_bias: Var
) -> Any:
    logs = hierarchical.adaptive_log_probabilities(
        ops.reshape(input, [-1, size_of(input, -1)]), head_weight, tail_weights, head_bias
    )
    picked = ops.index_sample(logs, ops.reshape(cast(label, torch.int64), [-1, 1]))
    return ops.reshape(picked, shape_of(label)), -ops.mean(picked)


@lowers(hierarchical.adaptive_log_probabilities)
def adaptive_log_probabilities(input: Var, head_weight: Var, tail_weights: Any, head_bias: Var) -> Any:
    head, first = F.log_softmax(F.linear(input, head_weight, head_bias)), known_size(head_weight, 1) - len(tail_weights)
    tails = [
        F.log_softmax(ops.matmul(ops.matmul(input, shrink), expand)) + head[..., at : at + 1]
        for at, (shrink, expand) in enumerate(tail_weights, first)
    ]
    return ops.concat([head[..., :first], *tails], -1)
