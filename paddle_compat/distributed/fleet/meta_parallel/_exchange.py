"""Exchanges that pass gradients. Each is a pair of moves, one for either direction."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import torch
import torch.distributed as c10d

from ...._core import errors
from ...._core.tensor import Tensor, wrap
from ....nn.functional import embedding
from ..._environment import get_world_size
from ..._groups import Group, resolved
from ...communication import ReduceOp
from .._topology import current

Move: TypeAlias = Callable[[torch.Tensor, Group, int], torch.Tensor]


def model_group(group: Group | None) -> Group:
    """`group`, or for None the workers that split each layer between them."""
    return current().get_model_parallel_group() if group is None else group


def unchanged(value: torch.Tensor, group: Group, axis: int) -> torch.Tensor:
    return value.view_as(value)


def summed(value: torch.Tensor, group: Group, axis: int = 0, op: Any = c10d.ReduceOp.SUM) -> torch.Tensor:
    total = value.clone(memory_format=torch.contiguous_format)
    if group.is_member():
        c10d.all_reduce(total, op, group.process_group)
    return total


def _parts(value: torch.Tensor, group: Group, axis: int) -> list[torch.Tensor]:
    if value.shape[axis] % group.nranks:
        raise AssertionError(f"An axis of length {value.shape[axis]} cannot be split among {group.nranks} workers.")
    return list(value.tensor_split(group.nranks, axis))


def own_part(value: torch.Tensor, group: Group, axis: int) -> torch.Tensor:
    return _parts(value, group, axis)[max(group.rank, 0)].clone(memory_format=torch.contiguous_format)


def joined(value: torch.Tensor, group: Group, axis: int) -> torch.Tensor:
    if not group.is_member():
        return value.clone()
    parts = [value.new_empty(value.shape) for _ in group.ranks]
    c10d.all_gather(parts, value.contiguous(), group.process_group)
    return torch.cat(parts, axis)


def summed_part(value: torch.Tensor, group: Group, axis: int) -> torch.Tensor:
    if not group.is_member():
        return value.clone()
    parts = [part.contiguous() for part in _parts(value, group, axis)]
    total = torch.empty_like(parts[0])
    c10d.reduce_scatter(total, parts, group=group.process_group)
    return total


class _Exchange(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, value: torch.Tensor, group: Group, there: Move, back: Move, axis: int) -> torch.Tensor:
        ctx.reverse = group, back, there, axis
        return there(value, group, axis)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        return _Exchange.apply(gradient, *ctx.reverse), None, None, None, None


def exchange(tensor: Tensor, group: Group, there: Move, back: Move, axis: int = -1) -> Tensor:
    """Move a tensor with `there`, and its gradient with `back`. A group of one leaves it alone."""
    return wrap(_Exchange.apply(tensor._t, group, there, back, axis)) if group.is_member() else tensor


def _whole_job_or(group: Group | None) -> Group:
    return Group(-1, 0, [0]) if group is None and get_world_size() == 1 else resolved(group)


def _c_identity(tensor: Tensor, group: Group | None = None, skip_c_identity_dynamic: bool = False) -> Tensor:
    """The tensor itself. Its gradient is summed over the workers."""
    return exchange(tensor, _whole_job_or(group), unchanged, summed)


def _c_concat(tensor: Tensor, group: Group | None = None) -> Tensor:
    """The workers' tensors, joined along the last axis."""
    return exchange(tensor, _whole_job_or(group), joined, own_part)


def _c_split(tensor: Tensor, group: Group | None = None) -> Tensor:
    """This worker's part of the last axis."""
    return exchange(tensor, _whole_job_or(group), own_part, joined)


def _mp_allreduce(
    tensor: Tensor,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    use_calc_stream: bool = True,
    use_model_parallel: bool = True,
    skip_c_identity_dynamic: bool = False,
) -> Tensor:
    """The sum over the workers. Its gradient passes unchanged."""
    if op != ReduceOp.SUM:
        raise AssertionError(f"_mp_allreduce can only sum, but op is {op!r}")
    return exchange(tensor, _whole_job_or(group), summed, unchanged)


def _c_lookup_table(
    table: Tensor, index: Tensor, start_index: int = 0, vocab_size: int = -1, name: str | None = None
) -> Tensor:
    """The rows of a table that starts at `start_index`, and zeros for the ids that other workers hold."""
    ids = index._t - start_index
    is_here = (ids >= 0) & (ids < len(table._t))
    if vocab_size >= 0 and ids.is_cpu and ((index._t < 0) | (index._t >= vocab_size)).any():
        raise errors.invalid_argument(f"The ids must be in [0, {vocab_size}).")
    rows = embedding(wrap(ids * is_here), table)._t
    return wrap(rows.where(is_here.unsqueeze(-1), 0))


def _c_softmax_with_cross_entropy(
    logits: Tensor, label: Tensor, group: Group | None = None, return_softmax: bool = False, ignore_index: int = -100
) -> Any:
    """The loss of each position, with a last axis of 1, for logits whose classes are split over the workers."""
    group, scores = _whole_job_or(group), logits._t
    labels = label._t.unsqueeze(-1) if label.ndim == scores.ndim - 1 else label._t
    if labels.shape != (*scores.shape[:-1], 1):
        raise errors.invalid_argument(f"label has the shape {label.shape}, but logits have {logits.shape}.")
    scores = scores.to(torch.promote_types(scores.dtype, torch.float32))
    scores = scores - summed(scores.detach().amax(-1, keepdim=True), group, op=c10d.ReduceOp.MAX)
    ids = labels.long() - max(group.rank, 0) * scores.shape[-1]
    is_here = (ids >= 0) & (ids < scores.shape[-1])
    local = torch.cat([scores.exp().sum(-1, keepdim=True), scores.gather(-1, ids * is_here).where(is_here, 0)], -1)
    total, chosen = _mp_allreduce(wrap(local), group=group)._t.split(1, -1)
    loss = wrap((total.log() - chosen).where(labels != ignore_index, 0).to(logits._t.dtype))
    return (loss, wrap((scores.exp() / total).detach().to(logits._t.dtype))) if return_softmax else loss
