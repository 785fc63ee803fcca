"""Keeps copies of a model on several workers equal, outside DataParallel's backward pass."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import torch
import torch.distributed as c10d

from ..nn import Layer
from ._groups import Group, resolved
from .communication import stream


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


def sum_gradients(parameters: Iterable[Any], group: Group, divisor: float = 1.0) -> None:
    """Sum the gradients over the group and divide them. One that only some workers have counts as zero elsewhere."""
    trained = [parameter for parameter in parameters if not parameter.stop_gradient]
    if not (trained and group.is_member()):
        return
    exists = torch.tensor([one._gradient() is not None for one in trained], device=trained[0]._t.device).int()
    c10d.all_reduce(exists, group=group.process_group)
    gradients = []
    for parameter, count in zip(trained, exists.tolist()):
        if count:
            parameter._set(_grad_is_zero=True)
            parameter._holder().grad = gradient = parameter._gradient()  # A later backward pass must add to it.
            gradients.append(gradient.data)
    dense = [gradient.div_(divisor).contiguous() for gradient in gradients]
    works = [c10d.all_reduce(value, group=group.process_group, async_op=True) for value in dense]
    for work, gradient, value in zip(works, gradients, dense):
        work.wait()
        gradient.copy_(value)
