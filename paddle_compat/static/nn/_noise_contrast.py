"""Noise-contrastive estimation."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ... import tensor as ops
from ..._core import errors
from ..._dispatch import op
from ..._ops import rules
from ..._ops.creation import draws
from ..._ops.graph.edges import dots_with_rows
from ...nn._parameters import ParamAttr
from ...nn.initializer import Assign
from ._building import building, known_size

__all__ = ["nce"]


def log_uniform_probability(classes: Tensor, count: int) -> Tensor:
    """The chance of each class under Zipf's law over `count` classes."""
    return (1 / (classes + 1)).log1p() / math.log(count + 1)


def _noise(
    label: Tensor, total: int, count: int, sampler: str, given: Tensor | None, seed: int, fixed: Sequence[int] = ()
) -> tuple[Tensor, Tensor]:
    """Each row's labels followed by `count` drawn or `fixed` classes, and the probability of each under the noise."""
    drawn = draws.uniform([len(label), count], torch.float64, device=label.device, seed=seed)
    if given is not None:
        drawn = torch.searchsorted(given.double().cumsum(0), drawn, right=True).clamp(max=total - 1)
    else:  # Paddle's log-uniform sampler never draws the last class.
        drawn = drawn * total if sampler == "uniform" else (drawn * math.log(total)).expm1()
    classes = torch.cat([label, label.new_tensor(fixed).expand(len(label), -1) if fixed else drawn.long()], 1)
    if given is not None:
        return classes, given[classes]
    if sampler == "uniform":
        return classes, torch.full(classes.shape, 1 / total, device=label.device)
    return classes, log_uniform_probability(classes, total - 1)


@op(method=False, shape=rules.tree_loss)
def nce_loss(
    input: Tensor,
    label: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    sample_weight: Tensor | None,
    num_neg_samples: int,
    sampler: str,
    custom_dist: Tensor | None,
    seed: int,
    is_sparse: bool = False,
) -> Tensor:
    """The logistic loss of telling each row's labels from drawn classes, divided by `num_neg_samples + 1`."""
    noise = (num_neg_samples, sampler, custom_dist, seed)
    costs = nce_samples.kernel(input, label, weight, bias, sample_weight, *noise, (), is_sparse)[0]
    return costs / (num_neg_samples + 1)


@op(method=False, shape=rules.signature("n _, n ... -> n f(), n _, n _"))
def nce_samples(
    input: Tensor,
    label: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    sample_weight: Tensor | None,
    num_neg_samples: int,
    sampler: str,
    custom_dist: Tensor | None,
    seed: int,
    fixed: Sequence[int] = (),
    is_sparse: bool = False,
) -> tuple[Tensor, Tensor, Tensor]:
    """Each row's summed loss, the model's probability of each of its classes, and those classes."""
    if input.ndim != 2 or len(input) != len(label):
        raise errors.invalid_argument(f"The labels {list(label.shape)} do not fit the input {list(input.shape)}.")
    label = label.reshape(len(label), -1)
    classes, chances = _noise(label, len(weight), num_neg_samples, sampler, custom_dist, seed, fixed)
    scores = dots_with_rows(input, weight, classes, is_sparse)
    scores = scores if bias is None else scores + bias.flatten().index_select(0, classes.flatten()).view_as(classes)
    # Paddle takes the sigmoid of a score, not its exponential, as the model's probability.
    odds = F.logsigmoid(scores) - (chances * num_neg_samples).log()
    true = label.shape[1]
    losses = torch.cat([F.softplus(-odds[:, :true]), F.softplus(odds[:, true:])], 1).sum(1, keepdim=True)
    return (
        losses if sample_weight is None else losses * sample_weight.detach().reshape(-1, 1),
        scores.sigmoid(),
        classes,
    )


def nce(
    input: Any,
    label: Any,
    num_total_classes: int,
    sample_weight: Any = None,
    param_attr: Any = None,
    bias_attr: Any = None,
    num_neg_samples: int | None = None,
    name: str | None = None,
    sampler: str = "uniform",
    custom_dist: Any = None,
    seed: int = 0,
    is_sparse: bool = False,
) -> Any:
    """The noise-contrastive loss of each row, against classes drawn by "uniform", "log_uniform" or "custom_dist"."""
    if sampler not in ("uniform", "log_uniform", "custom_dist"):
        raise ValueError(f"sampler must be 'uniform', 'log_uniform' or 'custom_dist', but received {sampler!r}")
    if sampler == "custom_dist" and (custom_dist is None or len(custom_dist) != num_total_classes):
        raise AssertionError(f"custom_dist must hold a probability for each of the {num_total_classes} classes.")
    with building("nce", name) as layer:
        weight = layer.create_parameter(param_attr, [num_total_classes, known_size(input, 1)], input.dtype)
        bias = layer.create_parameter(bias_attr, [num_total_classes, 1], input.dtype, is_bias=True)
        chances = None
        if sampler == "custom_dist":
            fixed = ParamAttr(initializer=Assign([float(chance) for chance in custom_dist]), trainable=False)
            chances = layer.create_parameter(fixed, [num_total_classes], "float32")
        count = 10 if num_neg_samples is None else int(num_neg_samples)
        return layer.finish(
            nce_loss(input, label, weight, bias, sample_weight, count, sampler, chances, seed, is_sparse)
        )


@op(method=False, grad=False, shape=rules.signature("_ _, n t -> n f(t), n f(t)"))
def distinct_log_uniform(logits: Tensor, label: Tensor, count: int, seed: int) -> tuple[Tensor, Tensor]:
    """Each row's labels, then `count` distinct classes that all rows share; and how likely each was to be drawn."""
    classes = logits.shape[1]
    if count > classes:
        raise errors.invalid_argument(f"{count} distinct samples cannot be drawn from {classes} classes.")
    drawn, tries = label.new_empty(count), count
    if not logits.is_meta:
        generator = torch.Generator(logits.device).manual_seed(seed) if seed else None
        stream = first = label.new_empty(0)
        while len(first) < count:
            more = torch.rand(len(stream) + 2 * count, generator=generator, dtype=torch.float64, device=logits.device)
            stream = torch.cat([stream, (more * math.log(classes + 1)).expm1().long() % classes])
            first = ops.unique.kernel(stream, return_index=True)[1]
        turns = first.sort().values[:count]
        drawn, tries = stream[turns], int(turns[-1]) + 1
    samples = torch.cat([label, drawn.expand(len(label), count)], 1)
    each_try = log_uniform_probability(samples, classes)
    return samples, (each_try * count if tries == count else -(tries * (-each_try).log1p()).expm1()).to(logits.dtype)
