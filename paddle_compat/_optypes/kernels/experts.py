"""Op types that route tokens to the experts of a mixture, and that walk the trees of retrieval models."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

import torch
from torch import Tensor

from ..._dispatch import op
from ..._ops.creation import draws
from ..op_type import PIR

_counting = op(method=False, grad=False)


@PIR.kernel()
@_counting
def number_count(numbers: Tensor, upper_range: int) -> Tensor:
    return (numbers.reshape(-1, 1) == torch.arange(upper_range, device=numbers.device)).sum(0).to(numbers.dtype)


@PIR.kernel()
@_counting
def assign_pos(x: Tensor, cum_count: Tensor, eff_num_len: Tensor) -> Tensor:
    """The tokens' positions, by expert. A negative expert is none."""
    experts = x.flatten()
    return experts.masked_fill(experts < 0, len(cum_count)).argsort(stable=True)[: int(eff_num_len)].to(cum_count.dtype)


@PIR.kernel()
@_counting
def limit_by_capacity(expert_count: Tensor, capacity: Tensor, n_worker: int) -> Tensor:
    counts = expert_count.reshape(n_worker, -1)
    return torch.minimum(counts, (capacity - counts.cumsum(0) + counts).clamp(min=0)).reshape(expert_count.shape)


@PIR.kernel(ignores="n_expert n_worker")
@_counting
def prune_gate_by_capacity(gate_idx: Tensor, expert_count: Tensor) -> Tensor:
    gates, room = gate_idx.flatten(), expert_count.flatten()
    turns = (gates[:, None] == torch.arange(len(room), device=gates.device)).cumsum(0).gather(1, gates[:, None])
    return gates.masked_fill(turns.flatten() > room[gates], -1).reshape(gate_idx.shape)


@PIR.kernel()
@_counting
def random_routing(prob: Tensor, topk_value: Tensor, topk_idx: Tensor) -> Tensor:
    return torch.stack([topk_idx[:, 0], topk_idx[:, 1].masked_fill(2 * topk_value[:, 1] < prob, -1)], 1)


@PIR.kernel()
@_counting
def tdm_child(x: Tensor, tree_info: Tensor, child_nums: int, dtype: torch.dtype) -> tuple[Tensor, Tensor]:
    """A row of the tree is a node's item, layer, parent and children. Node 0 is padding."""
    nodes = x.long()
    children = tree_info[nodes, 3 : 3 + child_nums] * ((nodes != 0) & (tree_info[nodes, 3] != 0)).unsqueeze(-1)
    has_children = (children[..., :1] != 0).expand_as(children)
    return children.to(dtype), (has_children & (tree_info[children.long(), 0] != 0)).to(dtype)


@PIR.kernel()
@_counting
def tdm_sampler(
    x: Tensor,
    travel: Tensor,
    layer: Tensor,
    output_positive: bool,
    neg_samples_num_list: Sequence[int],
    layer_offset: Sequence[int],
    seed: int,
    dtype: torch.dtype,
) -> tuple[Tensor, ...]:
    """In each layer of the tree, the item's own node and others that are drawn. A path that has ended gives zeros."""
    nodes, labels, masks = list[Tensor](), list[Tensor](), list[Tensor]()
    for own, count, (start, end) in zip(
        travel[x.flatten().long()].T, neg_samples_num_list, itertools.pairwise(layer_offset)
    ):
        choices, own = layer.flatten()[start:end], own[:, None]
        chances = draws.uniform([len(own), len(choices)], torch.float32, device=x.device, seed=seed)
        found = torch.cat([own, choices[chances.masked_fill(choices == own, -1).topk(count).indices]], 1)
        is_own = torch.arange(count + 1, device=x.device) == 0
        for listed, part in ((nodes, found), (labels, is_own), (masks, torch.ones_like(found))):
            listed.append((part * (own != 0))[:, 1 - output_positive :])
    return tuple(torch.cat(parts, 1).to(dtype) for parts in (nodes, labels, masks))
