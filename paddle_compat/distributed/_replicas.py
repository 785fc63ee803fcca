"""Keeps copies of a model on several workers equal, outside DataParallel's backward pass."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import torch
import torch.distributed as c10d

from .._core import row_sparse
from ..nn import Layer
from ._groups import Group, resolved
from .communication import stream

_NONE, _ROWS, _DENSE = range(3)  # The forms of a gradient. The sum has the last that any worker has.


def sync_params_buffers(
    model: Layer,
    comm_group: Group | None = None,
    src_rank: int = 0,
    is_model_parallel: bool = False,
    fuse_params: bool = True,
    is_moe_sharding_parallel: bool = False,
) -> None:
    """Copy the parameters and buffers of `src_rank` to the others, except those that are meant to differ."""
    if not resolved(comm_group).is_member():
        return
    for tensor in model._state_dict_impl(include_non_persistable_buffer=True, use_hook=False).values():
        is_split = is_model_parallel and getattr(tensor, "is_distributed", False)
        if not is_split and (is_moe_sharding_parallel or not getattr(tensor, "no_sync", False)):
            stream.broadcast(tensor, src_rank, comm_group)


def _summed_rows(gradient: torch.Tensor | None, table: torch.Tensor, group: Group) -> torch.Tensor:
    """The rows that all workers have, merged. Only those rows travel."""
    if gradient is None:
        rows, values = (
            table.new_empty(0, dtype=torch.int64),
            table.new_empty(0, *table.shape[1:], dtype=table.grad_dtype),
        )
    else:
        rows, values = row_sparse.merged(gradient)
    counts = _gathered(rows.new_tensor([len(rows)]), 1, group)
    longest = int(counts.max())
    is_real = (torch.arange(longest, device=rows.device) < counts[:, None]).flatten()
    rows, values = (_gathered(part, longest, group)[is_real] for part in (rows, values))
    return row_sparse.from_rows(rows, values, len(table)).coalesce()


def _gathered(part: torch.Tensor, length: int, group: Group) -> torch.Tensor:
    """Every worker's part, each padded to one length, end to end."""
    padded = torch.cat([part, part.new_zeros(length - len(part), *part.shape[1:])])
    parts = [torch.empty_like(padded) for _ in range(group.nranks)]
    c10d.all_gather(parts, padded, group=group.process_group)
    return torch.cat(parts)


def sum_gradients(parameters: Iterable[Any], group: Group, divisor: float = 1.0) -> None:
    """Sum the gradients over the group and divide them. One that only some workers have counts as zero elsewhere."""
    trained = [parameter for parameter in parameters if not parameter.stop_gradient]
    if not (trained and group.is_member()):
        return
    held = [one._gradient() for one in trained]
    kinds = torch.tensor([_NONE if one is None else _ROWS if one.is_sparse else _DENSE for one in held])
    kinds = kinds.to(trained[0]._t.device)
    c10d.all_reduce(kinds, c10d.ReduceOp.MAX, group=group.process_group)
    gradients = []
    for parameter, gradient, kind in zip(trained, held, kinds.tolist()):
        holder = parameter._holder()
        if kind == _ROWS:
            holder.grad = _summed_rows(gradient, holder, group) / divisor
        elif kind == _DENSE:
            parameter._set(_grad_is_zero=True)
            holder.grad = parameter._gradient().to_dense()  # Also the zeros: a later backward pass must add to them.
            gradients.append(holder.grad.data)
    dense = [gradient.div_(divisor).contiguous() for gradient in gradients]
    works = [c10d.all_reduce(value, group=group.process_group, async_op=True) for value in dense]
    for work, gradient, value in zip(works, gradients, dense):
        work.wait()
        gradient.copy_(value)
