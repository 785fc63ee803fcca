"""Losses that compare each element with its label."""

from __future__ import annotations

import functools
import math

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import era, errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._large import Elementwise, InPieces, is_large
from ._shared import check_reduction, check_same_shape, is_free_to_read, reduced

__all__ = [
    "binary_cross_entropy",
    "binary_cross_entropy_with_logits",
    "gaussian_nll_loss",
    "l1_loss",
    "log_loss",
    "mse_loss",
    "poisson_nll_loss",
    "sigmoid_focal_loss",
    "smooth_l1_loss",
    "soft_margin_loss",
    "square_error_cost",
]

_op = op(method=False, shape=rules.paired_loss)
_promoting_op = op(method=False, promote=True, shape=rules.loss)

_IGNORED_LABEL = -100


@_promoting_op
def mse_loss(input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None) -> Tensor:
    """The squared difference."""
    if input.shape == label.shape and input.is_floating_point():
        return F.mse_loss(input, label, reduction=check_reduction(reduction))
    return reduced((input - label).square(), reduction)


@_promoting_op
def square_error_cost(input: Tensor, label: Tensor) -> Tensor:
    """The squared difference of each element."""
    return (input - label).square()


@_promoting_op
def l1_loss(input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None) -> Tensor:
    """The absolute difference."""
    return reduced((input - label).abs(), reduction)


@op(method=False, promote=True, shape=rules.paired_loss)
def smooth_l1_loss(
    input: Tensor,
    label: Tensor,
    reduction: str = "mean",
    delta: float = 1.0,
    is_huber: bool = True,
    name: str | None = None,
) -> Tensor:
    """Quadratic up to a difference of `delta`, then linear. By default this is torch's `huber_loss`."""
    check_same_shape("smooth_l1_loss", input, label)
    loss = F.huber_loss(input, label, check_reduction(reduction), delta)
    return loss if is_huber else loss / delta


def _is_within_0_and_1(x: Tensor) -> bool:
    least, most = x.detach().aminmax()
    return least.item() >= 0 and most.item() <= 1


def _binary_entropies(chance: Tensor, label: Tensor) -> Tensor:
    """torch's formula, with the logarithms taken a vector at a time."""
    return (
        chance.neg().log1p_().clamp_(min=-100).mul_(label - 1).addcmul_(chance.log().clamp_(min=-100), label, value=-1)
    )


def _binary_entropies_backward(gradient: Tensor, chance: Tensor, label: Tensor) -> Tensor:
    return torch.ops.aten.binary_cross_entropy_backward(gradient, chance, label, None, 0)  # 0 is for no reduction.


@_op
def binary_cross_entropy(
    input: Tensor, label: Tensor, weight: Tensor | None = None, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """The cross entropy of probabilities. The label gets no gradient."""
    check_same_shape("binary_cross_entropy", input, label)
    label = label.detach()
    if not label.is_cpu or (is_free_to_read(label) and not _is_within_0_and_1(label)):
        # torch refuses labels outside [0, 1], and on a GPU that ends the process. The loss is linear in them.
        as_one, as_zero = (F.binary_cross_entropy(input, torch.full_like(input, y), reduction="none") for y in (1, 0))
        losses = label * as_one + (1 - label) * as_zero
    elif input.dtype is label.dtype is torch.float32 and is_large(input, 2048) and _is_within_0_and_1(input):
        losses = Elementwise.apply(_binary_entropies, _binary_entropies_backward, False, input, label)
    elif weight is None:
        return F.binary_cross_entropy(input, label, reduction=check_reduction(reduction))
    else:
        losses = F.binary_cross_entropy(input, label, reduction="none")
    return reduced(losses if weight is None else losses * weight, reduction)


@_op
def binary_cross_entropy_with_logits(
    logit: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """The cross entropy of `sigmoid(logit)`. A label of -100 gives a loss of 0, and no label gets a gradient."""
    losses = _sigmoid_cross_entropy(logit, label, pos_weight)
    return reduced(losses if weight is None else losses * weight, reduction)


def _logistic_losses(logit: Tensor, label: Tensor) -> Tensor:
    tails = logit.abs().mul_(-math.log2(math.e)).exp2_().log1p_()  # torch's `exp2` takes half the time of `exp`.
    return logit.relu().addcmul_(logit, label, value=-1).add_(tails)


def _logistic_losses_backward(gradient: Tensor, logit: Tensor, label: Tensor) -> Tensor:
    if torch.is_grad_enabled() or not is_large(gradient):
        return (logit.sigmoid() - label) * gradient
    return logit.sigmoid().sub_(label).mul_(gradient)


def _sigmoid_cross_entropy(logit: Tensor, label: Tensor, pos_weight: Tensor | None = None) -> Tensor:
    check_same_shape("A sigmoid cross entropy", logit, label)
    if not label.is_floating_point():
        raise errors.not_found(f"A sigmoid cross entropy takes floating labels, but received {describe(label)}.")
    dtype = torch.promote_types(logit.dtype, label.dtype)  # torch's result would have the label's.
    logit, label = logit.to(dtype), label.detach().to(dtype)
    pos_weight = None if pos_weight is None else pos_weight.detach()
    if pos_weight is None and dtype is torch.float32 and is_large(logit):
        losses = Elementwise.apply(_logistic_losses, _logistic_losses_backward, False, logit, label)
    else:
        losses = F.binary_cross_entropy_with_logits(logit, label, reduction="none", pos_weight=pos_weight)
    if is_large(label, 2048) and label.amin() > _IGNORED_LABEL:
        return losses
    return losses.masked_fill(label == _IGNORED_LABEL, 0)


@_op
def sigmoid_focal_loss(
    logit: Tensor,
    label: Tensor,
    normalizer: Tensor | None = None,
    alpha: float = 0.25,
    gamma: float = 2.0,
    reduction: str = "sum",
    name: str | None = None,
) -> Tensor:
    """A sigmoid cross entropy in which elements count less the more nearly right they are."""
    if normalizer is not None and normalizer.ndim > 1:
        raise ValueError(f"normalizer must have at most one axis, but is {describe(normalizer)}")

    def focal(_: Tensor, logit: Tensor, label: Tensor) -> Tensor:
        chance = logit.sigmoid()
        right = chance * label + (1 - chance) * (1 - label)
        balance = alpha * label + (1 - alpha) * (1 - label)
        return (1 - right) ** gamma * balance * _sigmoid_cross_entropy(logit, label)

    if is_large(logit, 1 << 19) and label.shape == logit.shape:  # Backward would keep seven tensors of this size.
        losses = InPieces.apply(focal, 1 << 16, logit.new_empty(0), logit.flatten(), label.flatten()).view_as(logit)
    else:
        losses = focal(logit, logit, label)
    return reduced(losses if normalizer is None else losses / normalizer, reduction)


@_op
def log_loss(input: Tensor, label: Tensor, epsilon: float = 1e-4, name: str | None = None) -> Tensor:
    """The cross entropy of each probability, with `epsilon` added inside the logarithms."""
    check_same_shape("log_loss", input, label)
    label = label.detach()
    if input.dtype is label.dtype is torch.float32 and is_large(input):  # Eight ops would each keep a tensor.
        both = (functools.partial(one, epsilon=epsilon) for one in (_log_losses, _log_losses_backward))
        return Elementwise.apply(*both, False, input, label)
    return -label * (input + epsilon).log() - (1 - label) * (1 - input + epsilon).log()


def _log_losses(chance: Tensor, label: Tensor, epsilon: float) -> Tensor:
    return (1 - chance).add_(epsilon).log_().mul_(label - 1).addcmul_(label, (chance + epsilon).log_(), value=-1)


def _log_losses_backward(gradient: Tensor, chance: Tensor, label: Tensor, epsilon: float) -> Tensor:
    return (1 - label).div_((1 - chance).add_(epsilon)).addcdiv_(label, chance + epsilon, value=-1).mul_(gradient)


@_op
def soft_margin_loss(input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None) -> Tensor:
    """`log(1 + exp(-label * input))`, for labels of 1 and -1."""
    check_same_shape("soft_margin_loss", input, label)
    return reduced((-label.to(input.dtype) * input).exp().log1p(), reduction)


@_op
def poisson_nll_loss(
    input: Tensor,
    label: Tensor,
    log_input: bool = True,
    full: bool = False,
    epsilon: float = 1e-8,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The negated log-likelihood of counts under Poisson rates. `full` adds Stirling's term for the factorial."""
    if epsilon <= 0:
        raise ValueError(f"epsilon must be above 0, but received {epsilon}")
    check_same_shape("poisson_nll_loss", input, label)
    if era.POISSON_LOSS_CASTS_LABEL or not label.is_floating_point():
        label = label.to(input.dtype)
    losses = input.exp() - label * input if log_input else input - label * (input + epsilon).log()
    if full:
        large = label.clamp(min=1)
        losses = losses + torch.where(label > 1, large * large.log() - large + 0.5 * (2 * math.pi * large).log(), 0)
    return reduced(losses, reduction)


@op(method=False, shape=rules.gaussian_loss)
def gaussian_nll_loss(
    input: Tensor,
    label: Tensor,
    variance: Tensor,
    full: bool = False,
    epsilon: float = 1e-6,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The negated log-likelihood of `label` under normal distributions, whose variance is at least `epsilon`."""
    if variance.shape == input.shape[:-1] and input.ndim:
        variance = variance.unsqueeze(-1)
    elif variance.shape not in (input.shape, (*input.shape[:-1], 1)):
        raise ValueError(f"The variance {describe(variance)} does not fit the input {describe(input)}")
    if is_free_to_read(variance) and (variance < 0).any():
        raise ValueError("variance must not be negative")
    variance = variance.detach().clamp(min=epsilon)  # Unlike in torch, it gets no gradient.
    losses = 0.5 * (variance.log() + (input - label).square() / variance)
    return reduced(losses + 0.5 * math.log(2 * math.pi) if full else losses, reduction)
