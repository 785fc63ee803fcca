"""Losses of scores for several classes, against one class or a distribution over them."""

from __future__ import annotations

import math
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import era, errors
from ..._core.scalars import beside
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._axes import check_axis
from .._half import HALVES, in_float32, widened
from ..activation import log_softmax
from ..dense.labels import refuse_split_classes
from . import _many_logits
from ._shared import check_reduction, check_same_shape, is_free_to_read, ratio_or_zero, reduced

__all__ = [
    "cross_entropy",
    "dice_loss",
    "kl_div",
    "margin_cross_entropy",
    "nll_loss",
    "npair_loss",
    "softmax_with_cross_entropy",
]

# Paddle's CPU kernel takes no logit to be further than this below the largest. Its GPU kernels have no such limit.
_WIDEST_GAP = 64.0
_LOG_OF_ZERO = -1e20


def _floored(x: Tensor, floor: float) -> Tensor:
    """`x` raised to `floor`, with the gradient that it had."""
    x = x.clone()
    x.data.clamp_(min=max(floor, torch.finfo(x.dtype).min))
    return x


def _log_probabilities(x: Tensor, axis: int) -> Tensor:
    """Paddle's log-softmax, which takes two more passes over `x` than torch's and is seldom different."""
    logs = x.log_softmax(axis)
    if is_free_to_read(logs) and logs.data.min().item() < -_WIDEST_GAP:
        return log_softmax.kernel(x, axis)
    return logs


def _nll(logs: Tensor, classes: Tensor, weight: Tensor | None, ignore_index: int, reduction: str) -> Tensor:
    """torch's fused kernel, with Paddle's error and Paddle's mean of nothing."""
    try:
        loss = F.nll_loss(logs, classes, weight, ignore_index=ignore_index, reduction=reduction)
    except IndexError as error:
        what = f"Each label must be ignore_index ({ignore_index}) or in [0, {logs.shape[1]})"
        raise errors.out_of_range(f"{what}, but they span {int(classes.min())} to {int(classes.max())}.") from error
    if reduction != "mean" or not classes.numel() or (is_free_to_read(loss) and math.isfinite(loss.item())):
        return loss
    if weight is None:
        return torch.where((classes != ignore_index).any(), loss, 0)
    total = F.nll_loss(logs, classes, weight, ignore_index=ignore_index, reduction="sum")
    return ratio_or_zero(total, _weights_of(classes, weight, ignore_index).sum())


def _weights_of(classes: Tensor, weight: Tensor, ignore_index: int) -> Tensor:
    counted = classes != ignore_index
    return weight[classes * counted] * counted


def _classes(label: Tensor, input: Tensor, axis: int) -> Tensor:
    """Hard labels without the axis of length 1 that they may have in place of the classes."""
    classes = label.squeeze(axis) if label.ndim == input.ndim else label
    if classes.shape != input.shape[:axis] + input.shape[axis + 1 :]:
        raise errors.invalid_argument(
            f"A hard label has the input's shape, with axis {axis} left out or of length 1, but received "
            f"{describe(label)} for the input {describe(input)}.",
            hint="Pass soft_label=True if the label is a distribution.",
        )
    # A copy for backward: code from when `astype` always copied goes on to overwrite the ignored labels.
    return classes.to(torch.int64, copy=input.requires_grad)


def _against_classes(
    logs: Tensor, classes: Tensor, axis: int, weight: Tensor | None, ignore_index: int, reduction: str
) -> Tensor:
    if logs.dtype in HALVES and reduction != "none":  # torch's kernel stores the sum and the count in half precision.
        weights = classes != ignore_index if weight is None else _weights_of(classes, weight.float(), ignore_index)
        total = (_against_classes(logs, classes, axis, None, ignore_index, "none").float() * weights).sum()
        loss = ratio_or_zero(total, weights.sum()) if reduction == "mean" else total
        return loss.to(logs.dtype if weight is None else torch.promote_types(logs.dtype, weight.dtype))
    if weight is not None and (weight.requires_grad or weight.dtype is not logs.dtype):  # The kernel takes neither.
        weights = _weights_of(classes, weight, ignore_index)
        losses = _against_classes(logs, classes, axis, None, ignore_index, "none") * weights
        return ratio_or_zero(losses.sum(), weights.sum()) if reduction == "mean" else reduced(losses, reduction)
    if axis == 1 and (logs.ndim == 2 or logs.numel()):
        return _nll(logs.contiguous(), classes.contiguous(), weight, ignore_index, reduction)
    rows = logs.movedim(axis, -1).reshape(-1, logs.shape[axis])
    loss = _nll(rows, classes.reshape(-1), weight, ignore_index, reduction)
    return loss.view(classes.shape) if reduction == "none" else loss


def _against_distribution(input: Tensor, label: Tensor, axis: int, use_softmax: bool) -> Tensor:
    check_same_shape("cross_entropy with soft labels", input, label)
    logs = _log_probabilities(input, axis) if use_softmax else _floored(input.log(), _LOG_OF_ZERO)
    label = label.detach()
    if use_softmax and label.dtype is input.dtype and _many_logits.are_many(input):
        return _many_logits.AgainstShares.apply(input, logs, label, axis)
    losses = -(label * logs).sum(axis, keepdim=True)
    if not (use_softmax and losses.requires_grad):
        return losses
    # Paddle's gradient is softmax - label, even for labels that do not sum to 1.
    normalizer = input.logsumexp(axis, keepdim=True)
    return losses + (1 - label.sum(axis, keepdim=True)) * (normalizer - normalizer.detach())


def counts_in_divisor(ignore_index: int) -> bool:
    """Whether the samples with this label, which add no loss, still count in `cross_entropy`'s mean."""
    if era.MEAN_SKIPS_IGNORED_LABELS_BUT_MINUS_100:
        return ignore_index == -100
    return ignore_index < 0 and not era.MEAN_SKIPS_EVERY_IGNORED_LABEL


@op(method=False, aliases={"target": "label"}, shape=rules.class_loss)
def cross_entropy(
    input: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    soft_label: bool = False,
    axis: int = -1,
    use_softmax: bool = True,
    label_smoothing: float = 0.0,
    name: str | None = None,
) -> Tensor:
    """The cross entropy of logits, or without `use_softmax` of probabilities, with the classes along `axis`."""
    check_reduction(reduction)
    if soft_label and ignore_index > 0:
        raise ValueError(f"Soft labels cannot be ignored, but ignore_index is {ignore_index}")
    if input.ndim == 0:
        raise ValueError("cross_entropy needs an input with at least one axis")
    axis = check_axis(axis, input.ndim) % input.ndim
    count = input.shape[axis]
    if weight is not None and weight.shape != (count,):
        raise ValueError(f"weight must have one entry for each of the {count} classes, but is {describe(weight)}")
    if label_smoothing > 0:
        if label.ndim < input.ndim or (label.shape[axis] == 1 and not label.is_floating_point()):
            classes = _classes(label, input, axis).unsqueeze(axis)
            label = torch.zeros_like(input).scatter_(axis, classes, 1.0)
        label = (label.to(input.dtype) * (1 - label_smoothing)).add_(label_smoothing / count)
    elif not soft_label and (not use_softmax or _many_logits.are_many(input)):
        classes = _classes(label, input, axis)
        if use_softmax:
            logs = _log_probabilities(input, axis)
            losses = _many_logits.AgainstClasses.apply(
                input,
                logs,
                classes,
                axis,
                ignore_index,
                lambda x: _against_classes(x, classes, axis, None, ignore_index, "none"),
            )
        else:
            losses = _of_probabilities(input, classes, axis, ignore_index)
        loss = _weighed(losses, classes, weight, ignore_index, reduction)
        return loss.unsqueeze(axis) if reduction == "none" and label.ndim == input.ndim else loss
    elif not soft_label:
        logs = _log_probabilities(input, axis)
        classes = _classes(label, input, axis)
        if reduction == "mean" and weight is None and counts_in_divisor(ignore_index):
            # Unlike in torch, samples with a negative ignore_index, such as the default, still count in the divisor.
            if logs.dtype in HALVES:
                return _against_classes(logs, classes, axis, None, ignore_index, "none").mean()
            return _against_classes(logs, classes, axis, None, ignore_index, "sum") / beside(logs, classes.numel())
        loss = _against_classes(logs, classes, axis, weight, ignore_index, reduction)
        return loss.unsqueeze(axis) if reduction == "none" and label.ndim == input.ndim else loss

    losses = _against_distribution(input, label, axis, use_softmax)
    # Unlike torch, Paddle weighs a whole sample, by the weight that its distribution expects.
    weights = None if weight is None else (label.movedim(axis, -1).to(weight.dtype) @ weight).unsqueeze(axis)
    if weights is not None:
        losses = losses.to(weights.dtype) * weights
    counts_entries = ignore_index >= 0
    if era.MEAN_SKIPS_EVERY_IGNORED_LABEL and counts_entries:
        counts_entries = not label.is_meta and bool((label == ignore_index).any())
    if reduction != "mean" or (weights is None and not counts_entries):
        return reduced(losses, reduction)
    if counts_entries:  # Paddle then divides by the number of entries of the label that differ from it.
        weights = (label != ignore_index) * (1 if weights is None else weights)
    assert weights is not None
    return ratio_or_zero(widened(losses).sum(), widened(weights).sum()).to(losses.dtype)


def _of_probabilities(input: Tensor, classes: Tensor, axis: int, ignore_index: int) -> Tensor:
    """Only the probability at each label needs its logarithm."""
    picked = (classes == ignore_index).to(input) - _against_classes(input, classes, axis, None, ignore_index, "none")
    return 0 - _floored(picked.log(), _LOG_OF_ZERO)


def _weighed(losses: Tensor, classes: Tensor, weight: Tensor | None, ignore_index: int, reduction: str) -> Tensor:
    weights = classes != ignore_index if weight is None else _weights_of(classes, weight, ignore_index)
    losses = losses if weight is None else losses * weights
    if reduction != "mean" or (weight is None and counts_in_divisor(ignore_index)):
        return reduced(losses, reduction)
    return ratio_or_zero(widened(losses).sum(), widened(weights).sum()).to(losses.dtype)


@op(method=False, shape=rules.column_loss)
def softmax_with_cross_entropy(
    logits: Tensor,
    label: Tensor,
    soft_label: bool = False,
    ignore_index: int = -100,
    numeric_stable_mode: bool = True,
    return_softmax: bool = False,
    axis: int = -1,
) -> Tensor | tuple[Tensor, Tensor]:
    """The cross entropy of each sample, with `axis` kept at length 1. No gradient flows through the softmax."""
    if label.ndim == logits.ndim - 1:
        label = label.unsqueeze(axis)
    losses = cross_entropy.kernel(logits, label, None, -100 if soft_label else ignore_index, "none", soft_label, axis)
    return (losses, logits.detach().softmax(axis)) if return_softmax else losses


@op(method=False, shape=rules.picked_loss)
def nll_loss(
    input: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The negated log-probability of each label, with the classes along axis 1."""
    check_reduction(reduction)
    if input.ndim < 2:
        raise ValueError(f"nll_loss needs an input with at least 2 axes, but received {describe(input)}")
    if label.is_floating_point():
        raise errors.invalid_argument(f"nll_loss takes integer labels, but received {describe(label)}.")
    weight = None if weight is None else weight.detach()
    try:
        return _against_classes(input, _classes(label, input, 1), 1, weight, ignore_index, reduction)
    except IndexError as error:
        raise errors.invalid_argument(str(error).removeprefix("(OutOfRange) ")) from error


def _name_came_fourth(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Older releases have the name where `log_target` is now."""
    return (args[:3] if len(args) == 4 and isinstance(args[3], str) else args), kwargs


@op(method=False, respell=_name_came_fourth, shape=rules.paired_loss)
def kl_div(
    input: Tensor, label: Tensor, reduction: str = "mean", log_target: bool = False, name: str | None = None
) -> Tensor:
    """The Kullback-Leibler divergence of `label` from the log-probabilities `input`. The label gets no gradient."""
    check_same_shape("kl_div", input, label)
    label = label.detach().to(torch.promote_types(input.dtype, label.dtype))
    losses = label.exp() * (label - input) if log_target else torch.where(label <= 0, 0, label * (label.log() - input))
    if check_reduction(reduction, ("batchmean", "sum", "mean", "none")) == "batchmean":
        return (widened(losses).sum() / (len(input) if input.ndim else 1)).to(losses.dtype)
    return reduced(losses, reduction)


@op(method=False, shape=rules.column_loss)
def margin_cross_entropy(
    logits: Tensor,
    label: Tensor,
    margin1: float = 1.0,
    margin2: float = 0.5,
    margin3: float = 0.0,
    scale: float = 64.0,
    group: Any = None,
    return_softmax: bool = False,
    reduction: str | None = "mean",
) -> Tensor | tuple[Tensor, Tensor]:
    """ArcFace: the label's cosine `cos(t)` becomes `cos(margin1 * t + margin2) - margin3` before the softmax."""
    refuse_split_classes("margin_cross_entropy", group)
    classes = _classes(label, logits, 1).unsqueeze(1)
    own = logits.gather(1, classes)
    if (margin1, margin2) != (1, 0):
        own = (own.acos() * margin1 + margin2).cos()
    logs = (logits.scatter(1, classes, own - margin3) * scale).log_softmax(1)
    loss = reduced(-logs.gather(1, classes), reduction or "none")
    return (loss, logs.detach().exp()) if return_softmax else loss


@op(method=False, shape=rules.signature("... _, ... 1 ->"))
def dice_loss(input: Tensor, label: Tensor, epsilon: float = 0.00001, name: str | None = None) -> Tensor:
    """One minus the overlap of each sample's probabilities, along the last axis, with its labels."""
    if input.dtype in HALVES:
        return in_float32(dice_loss.kernel, input, label, epsilon)
    if input.ndim < 2 or label.shape != (*input.shape[:-1], 1) or label.is_floating_point() or not input.numel():
        raise AssertionError(f"The input {describe(input)} needs integer labels of its shape with a last size of 1")
    overlap = input.gather(-1, label.long()).flatten(1).sum(1)
    return (1 - 2 * overlap / (input.flatten(1).sum(1) + label.shape[1:].numel() + epsilon)).mean()


@op(method=False, shape=rules.signature("n k, n k ->"))
def npair_loss(anchor: Tensor, positive: Tensor, labels: Tensor, l2_reg: float = 0.002) -> Tensor:
    """The cross entropy of each anchor's similarities to all positives, with a penalty on their lengths."""
    if anchor.dtype in HALVES:
        return in_float32(npair_loss.kernel, anchor, positive, labels, l2_reg)
    if not anchor.numel() or not positive.numel():
        raise ValueError("npair_loss needs at least one anchor and one positive")
    labels = labels.reshape(len(labels), 1)
    shares = (labels == labels.T).to(anchor.dtype)
    entropies = _against_distribution(anchor @ positive.T, shares / shares.sum(1, keepdim=True), 1, True)
    return entropies.mean() + 0.25 * l2_reg * (anchor.square().sum(1).mean() + positive.square().sum(1).mean())
