"""Rules for losses. A `reduction` other than "none" leaves one number."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._ir.sizes import Outline, Sizes, alike, broadcast, equal, follows, inserted, pin, replaced
from .signatures import signature

__all__ = [
    "all_classes", "class_loss", "column_loss", "gaussian_loss", "loss", "paired_loss", "picked_loss", "sample_loss",
    "transducer_loss", "tree_loss",
]  # fmt: skip


def _reduced(losses: Sizes, reduction: str | None) -> Sizes:
    return losses if reduction in ("none", None) else ()


def loss(*tensors: Sizes, reduction: str = "none") -> Sizes:
    """A loss for each element."""
    return _reduced(broadcast(*tensors), reduction)


def paired_loss(input: Outline, label: Outline, /, *tensors: Outline, reduction: str = "none") -> Sizes:
    """`loss`, with a label of the input's very shape."""
    return loss(alike(input, label), *tensors[2:], reduction=reduction)


def sample_loss(pattern: str) -> Callable[..., Sizes]:
    """The losses that a `signature` gives."""
    each = signature(pattern)
    return lambda *tensors, reduction: _reduced(each(*tensors)[0], reduction)


def _samples(scores: Outline, label: Outline, axis: int, is_soft: bool) -> Sizes:
    """The shape without the classes, which a hard label may lack."""
    if len(label) < len(scores):
        return alike(replaced(scores, axis), label)
    equal(label[axis], scores[axis]) if is_soft else pin(label[axis], 1)
    return alike(replaced(scores, axis), replaced(label, axis))


def class_loss(
    scores: Outline, label: Outline, weight: Any, /, axis: int, reduction: str, soft_label: bool, label_smoothing: float
) -> Sizes:
    """A loss for each sample. The axis of the classes stays, unless a hard label lacks it."""
    if weight is not None:
        equal(scores[axis], weight[0])
    samples = _samples(scores, label, axis, soft_label or (label_smoothing > 0 and label.dtype.is_floating_point))
    keeps_axis = len(label) == len(scores) or label_smoothing > 0
    return _reduced(inserted(samples, axis, 1) if keeps_axis else samples, reduction)


def column_loss(
    scores: Outline, label: Outline, /, axis: int = 1, reduction: str | None = None, soft_label: bool = False
) -> list[Sizes]:
    """A loss for each sample, with the axis of the classes at 1. Then the probabilities."""
    samples = _samples(scores, label, axis, soft_label)
    return [_reduced(inserted(samples, axis, 1), reduction), inserted(samples, axis, scores[axis])]


def picked_loss(scores: Outline, label: Outline, weight: Any, /, reduction: str) -> Sizes:
    """A loss for each sample, without the second axis."""
    if weight is not None:
        equal(scores[1], weight[0])
    return _reduced(_samples(scores, label, 1, False), reduction)


def gaussian_loss(input: Outline, label: Outline, variance: Outline, /, reduction: str) -> Sizes:
    """`loss`, with a variance that may lack the last axis."""
    alike(input[:-1], variance[: len(input) - 1])
    return loss(input, label, *[variance] * (len(variance) == len(input)), reduction=reduction)


def transducer_loss(input: Outline, label: Outline, /, reduction: str) -> Sizes:
    """A loss for each sequence."""
    pin(input[2], 1)
    return _reduced((equal(input[0], label[0]),), reduction)


def tree_loss(input: Outline, label: Outline, /, weight: Outline) -> Sizes:
    """A column of losses, from a row of weights for each node or class."""
    equal(input[1], weight[1])
    return equal(input[0], label[0]), 1


def all_classes(*tensors: Outline) -> Sizes:
    """A score for each class, of which the weights tell the number."""
    equal(tensors[0][-1], tensors[1][0])
    return (*tensors[0][:-1], follows(tensors[1:]))
