"""Losses that ask one score or distance to beat another by a margin."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._clamping import clamped
from ..dense import pairwise_distance
from ..elementwise import minimum
from ._shared import check_reduction, reduced

__all__ = [
    "cosine_embedding_loss",
    "hinge_embedding_loss",
    "margin_ranking_loss",
    "multi_label_margin_loss",
    "multi_label_soft_margin_loss",
    "multi_margin_loss",
    "triplet_margin_loss",
    "triplet_margin_with_distance_loss",
]


def _check_fit(fits: bool, *tensors: Any) -> None:
    if not fits:
        raise ValueError(f"These shapes do not fit together: {', '.join(str(list(one.shape)) for one in tensors)}")


@op(method=False, shape=rules.loss)
def margin_ranking_loss(
    input: Tensor, other: Tensor, label: Tensor, margin: float = 0.0, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """By how much `input` fails to be `margin` above `other`, or below it where the label is -1."""
    return reduced(((other - input) * label + margin).relu(), reduction)


@op(method=False, shape=rules.loss)
def hinge_embedding_loss(
    input: Tensor, label: Tensor, margin: float = 1.0, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """A distance where the label is 1, and by how much it falls short of `margin` where the label is -1."""
    return reduced(torch.where(label == 1, input, 0) + torch.where(label == -1, (margin - input).relu(), 0), reduction)


@op(method=False, shape=rules.sample_loss("... k, ... k, ... -> ..."))
def cosine_embedding_loss(
    input1: Tensor, input2: Tensor, label: Tensor, margin: float = 0, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """`1 - cos` of pairs whose label is 1, and by how much `cos` exceeds `margin` where it is -1."""
    _check_fit(label.ndim == 1 and input1.shape == input2.shape and input1.ndim <= 2, input1, input2, label)
    if not input1.is_floating_point() or label.dtype in (torch.int8, torch.int16):
        raise ValueError("cosine_embedding_loss takes floating-point inputs, and no labels of int8 or int16.")
    squares = (input1.square().sum(-1) + 1e-11) * (input2.square().sum(-1) + 1e-11)
    cosine = (input1 * input2).sum(-1) / squares.sqrt()
    losses = torch.where(label == 1, 1 - cosine, 0) + torch.where(label == -1, clamped(cosine - margin, 0), 0)
    return reduced(losses, reduction)


@op(method=False, shape=rules.loss)
def _triplet_hinge(near: Tensor, far: Tensor, margin: float, reduction: str) -> Tensor:
    return reduced(clamped(near - far + margin, 0), reduction)


def triplet_margin_with_distance_loss(
    input: Any,
    positive: Any,
    negative: Any,
    distance_function: Callable[[Any, Any], Any] | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
    name: str | None = None,
) -> Any:
    """By how much `negative` fails to be `margin` further from `input` than `positive` is.

    With `swap`, the negative's distance is to the nearer of the two others.
    """
    check_reduction(reduction)
    if margin < 0:
        raise ValueError(f"margin must not be negative, but received {margin}")
    shapes = [list(one.shape) for one in (input, positive, negative)]
    is_alike = len(set(map(len, shapes))) == 1 and all(len(set(sizes) - {-1}) <= 1 for sizes in zip(*shapes))
    _check_fit(is_alike, input, positive, negative)
    distance = distance_function or pairwise_distance
    near, far = distance(input, positive), distance(input, negative)
    if swap:
        far = minimum(far, distance(positive, negative))
    return _triplet_hinge(near, far, margin, reduction)


def triplet_margin_loss(
    input: Any,
    positive: Any,
    negative: Any,
    margin: float = 1.0,
    p: float = 2,
    epsilon: float = 1e-6,
    swap: bool = False,
    reduction: str = "mean",
    name: str | None = None,
) -> Any:
    """`triplet_margin_with_distance_loss` with the `p`-norm as the distance."""
    return triplet_margin_with_distance_loss(
        input, positive, negative, lambda x, y: pairwise_distance(x, y, p, epsilon), margin, swap, reduction
    )


@op(method=False, shape=rules.sample_loss("n _ -> n"))
def multi_margin_loss(
    input: Tensor,
    label: Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Tensor | None = None,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """By how much the label's score fails to be `margin` above each other class's, to the power `p`."""
    _check_fit(input.ndim == 2 and input.shape[:1] == label.shape[:1], input, label)
    classes = label.reshape(-1, 1).long()
    # The label's own term is the margin, and is taken out again.
    shortfalls = clamped(margin - input.gather(1, classes) + input, 0) ** p
    losses = shortfalls.mean(1) - margin**p / input.shape[1]
    if weight is not None:
        _check_fit(weight.shape[:1] == input.shape[1:], input, weight)
        losses = losses * weight.reshape(-1)[classes.squeeze(1)]
    return reduced(losses, reduction)


@op(method=False, shape=rules.sample_loss("n k, n k -> n"))
def multi_label_margin_loss(input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None) -> Tensor:
    """By how much each listed class fails to score 1 above each other class. A row's list ends at the first -1."""
    _check_fit(input.ndim == 2 and input.shape == label.shape, input, label)
    if label.is_floating_point():
        raise ValueError(f"The labels must be integers, but are {describe(label)}")
    return reduced(F.multilabel_margin_loss(input, label.long(), reduction="none"), reduction)


@op(method=False, shape=rules.sample_loss("... k, ... k -> ..."))
def multi_label_soft_margin_loss(
    input: Tensor, label: Tensor, weight: Tensor | None = None, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """The sigmoid cross entropy, averaged over the last axis."""
    _check_fit(input.shape == label.shape, input, label)
    losses = -(label * F.logsigmoid(input) + (1 - label) * F.logsigmoid(-input))
    return reduced((losses if weight is None else losses * weight).mean(-1), reduction)
