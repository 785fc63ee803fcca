"""Losses over very many classes, which are arranged in a tree so that a sample meets few of them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from ..activation import log_softmax
from ..graph.edges import dots_with_rows
from ._shared import is_free_to_read

__all__ = ["adaptive_log_softmax_with_loss", "hsigmoid_loss"]

_LARGEST_SCORE = 40.0


def _path_scores(
    input: Tensor,
    label: Tensor,
    num_classes: int,
    weight: Tensor,
    bias: Tensor | None,
    path_table: Tensor | None,
    path_code: Tensor | None,
    is_sparse: bool = False,
) -> tuple[Tensor, Tensor]:
    """The score at each node on the path to each label, and the turn that the path takes there."""
    if path_table is None or path_code is None:
        ancestors = (label.reshape(-1, 1) + num_classes) >> torch.arange(
            (num_classes - 1).bit_length(), device=label.device
        )
        path_table, path_code = (ancestors >> 1) - 1, ancestors & 1
    on_path = (path_table < 0).cumsum(1) == 0
    nodes = torch.where(on_path, path_table, path_table[:, :1].clamp(min=0))  # No further row gets a gradient.
    scores = dots_with_rows(input, weight, nodes, is_sparse)
    scores = torch.where(
        on_path, scores if bias is None else scores + bias.flatten().index_select(0, nodes.flatten()).view_as(nodes), 0
    )
    scores.data.clamp_(-_LARGEST_SCORE, _LARGEST_SCORE)  # The gradient passes.
    return scores, path_code


@op(method=False, grad=False, shape=rules.signature("n _ -> n _"))
def softplus_on_paths(
    input: Tensor,
    label: Tensor,
    num_classes: int,
    weight: Tensor,
    bias: Tensor | None,
    path: Tensor | None,
    code: Tensor | None,
) -> Tensor:
    """The softplus of each score of `hsigmoid_loss`, which Paddle's op keeps for its gradient."""
    return F.softplus(_path_scores(input, label, num_classes, weight, bias, path, code)[0], threshold=_LARGEST_SCORE)


@op(method=False, shape=rules.tree_loss)
def hsigmoid_loss(
    input: Tensor,
    label: Tensor,
    num_classes: int,
    weight: Tensor,
    bias: Tensor | None = None,
    path_table: Tensor | None = None,
    path_code: Tensor | None = None,
    is_sparse: bool = False,
    name: str | None = None,
) -> Tensor:
    """The sigmoid cross entropies on the path to each label, in a complete binary tree or a given one, as [N, 1].

    As in Paddle, a path that is shorter than the longest costs log(2) for each missing node.
    """
    if num_classes < 2:
        raise ValueError(f"num_classes must be at least 2, but received {num_classes}")
    if input.ndim != 2 or len(label) != len(input):
        raise errors.invalid_argument(f"The labels {describe(label)} do not fit the input {describe(input)}.")
    scores, path_code = _path_scores(input, label, num_classes, weight, bias, path_table, path_code, is_sparse)
    return (F.softplus(scores, threshold=_LARGEST_SCORE) - scores * (path_code != 0)).sum(1, keepdim=True)


def _head(input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    return log_softmax.kernel(input @ weight if bias is None else input @ weight + bias, -1)


@op(method=False, shape=rules.signature("... k, ..., k _ -> ..., "))
def adaptive_log_softmax_with_loss(
    input: Tensor,
    label: Tensor,
    head_weight: Tensor,
    tail_weights: Any,
    cutoffs: Sequence[int],
    head_bias: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """The log-probability of each label, and their negated mean. Classes from each cutoff on share a cluster."""
    if label.ndim > 1 or input.shape[:-1] != label.shape or input.ndim == 0:
        raise ValueError(f"The labels {describe(label)} do not fit the input {describe(input)}")
    if input.is_meta:
        return input.new_empty(label.shape), input.new_empty(())
    rows, classes = input.reshape(-1, input.shape[-1]), label.reshape(-1).long()
    if is_free_to_read(classes) and not 0 <= classes.min() <= classes.max() < cutoffs[-1]:
        raise ValueError(f"Each label must be in [0, {cutoffs[-1]}), but they span {classes.min()} to {classes.max()}")
    in_head, within = classes, rows.new_zeros(len(rows))
    for cluster, (low, high) in enumerate(itertools.pairwise(cutoffs)):
        members = ((low <= classes) & (classes < high)).nonzero().squeeze(1)
        if len(members):
            shrink, expand = tail_weights[cluster]
            logs = log_softmax.kernel(rows[members] @ shrink @ expand, 1)
            within = within.index_copy(0, members, logs.gather(1, classes[members, None] - low).squeeze(1))
            in_head = in_head.index_fill(0, members, cutoffs[0] + cluster)
    output = within + _head(rows, head_weight, head_bias).gather(1, in_head[:, None]).squeeze(1)
    return output.reshape(label.shape), -output.mean()


@op(method=False, shape=rules.all_classes)
def adaptive_log_probabilities(
    input: Tensor, head_weight: Tensor, tail_weights: Any, head_bias: Tensor | None
) -> Tensor:
    """The log-probabilities of all classes under an adaptive softmax."""
    head, first = _head(input, head_weight, head_bias), head_weight.shape[1] - len(tail_weights)
    tails = [
        log_softmax.kernel(input @ shrink @ expand, -1) + head[..., cluster, None]
        for cluster, (shrink, expand) in enumerate(tail_weights, first)
    ]
    return torch.cat([head[..., :first], *tails], -1)
