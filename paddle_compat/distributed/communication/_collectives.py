"""The calls of `paddle.distributed` itself, which are those of `stream` with fewer arguments."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

import torch.distributed as c10d

from ..._core.positions import ordered_before, renamed
from ..._core.tensor import Tensor
from .._groups import Group, resolved
from . import stream
from ._transfer import ReduceOp, Task, member_of, memory

__all__ = [
    "P2POp", "all_gather", "all_reduce", "alltoall", "alltoall_single", "barrier", "batch_isend_irecv", "broadcast",
    "gather", "irecv", "isend", "recv", "reduce", "reduce_scatter", "scatter", "send", "wait",
]  # fmt: skip

_as_before_2_4 = renamed(use_calc_stream="sync_op")


@_as_before_2_4
def all_reduce(tensor: Tensor, op: int = ReduceOp.SUM, group: Group | None = None, sync_op: bool = True) -> Task | None:
    """Combine the workers' tensors, and leave the result in each."""
    return stream.all_reduce(tensor, op, group, sync_op)


@_as_before_2_4
def reduce(
    tensor: Tensor, dst: int, op: int = ReduceOp.SUM, group: Group | None = None, sync_op: bool = True
) -> Task | None:
    """Combine the workers' tensors, and leave the result in that of `dst`."""
    return stream.reduce(tensor, dst, op, group, sync_op)


@_as_before_2_4
def broadcast(tensor: Tensor, src: int, group: Group | None = None, sync_op: bool = True) -> Task | None:
    """Copy the tensor of `src` into those of the others."""
    return stream.broadcast(tensor, src, group, sync_op)


@_as_before_2_4
def all_gather(
    tensor_list: list[Tensor], tensor: Tensor, group: Group | None = None, sync_op: bool = True
) -> Task | None:
    """Fill each worker's list with the tensors of all."""
    return stream.all_gather(tensor_list, tensor, group, sync_op)


def gather(
    tensor: Tensor,
    gather_list: list[Tensor] | None = None,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task | None:
    """Fill the list of `dst` with the tensors of all workers."""
    return stream.gather(tensor, gather_list, dst, group, sync_op)


@_as_before_2_4
def scatter(
    tensor: Tensor,
    tensor_list: list[Tensor] | None = None,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task | None:
    """Give the n-th worker the n-th tensor of the list of `src`."""
    return stream.scatter(tensor, tensor_list, src, group, sync_op)


def reduce_scatter(
    tensor: Tensor, tensor_list: list[Tensor], op: int = ReduceOp.SUM, group: Group | None = None, sync_op: bool = True
) -> Task | None:
    """Combine the workers' lists, and leave the n-th result with the n-th worker."""
    return stream.reduce_scatter(tensor, tensor_list, op, group, sync_op)


@_as_before_2_4
@ordered_before("3.0", "in_tensor_list out_tensor_list group sync_op")
def alltoall(
    out_tensor_list: list[Tensor], in_tensor_list: list[Tensor], group: Group | None = None, sync_op: bool = True
) -> Task | None:
    """Send the n-th tensor to the n-th worker, and receive one from each."""
    if in_tensor_list == []:  # Code for another release, whose order is the other one.
        out_tensor_list, in_tensor_list = in_tensor_list, out_tensor_list
    return stream.alltoall(out_tensor_list, in_tensor_list, group, sync_op)


@ordered_before("3.0", "in_tensor out_tensor in_split_sizes out_split_sizes group sync_op")
def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    in_split_sizes: Sequence[int] | None = None,
    out_split_sizes: Sequence[int] | None = None,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task | None:
    """`alltoall` on the rows of one tensor, in equal parts or in parts of the given sizes."""
    return stream.alltoall_single(out_tensor, in_tensor, out_split_sizes, in_split_sizes, group, sync_op)


@_as_before_2_4
def send(tensor: Tensor, dst: int = 0, group: Group | None = None, sync_op: bool = True) -> Task | None:
    """Send a tensor to `dst`."""
    return stream.send(tensor, dst, group, sync_op)


@_as_before_2_4
def recv(tensor: Tensor, src: int = 0, group: Group | None = None, sync_op: bool = True) -> Task | None:
    """Receive a tensor from `src`."""
    return stream.recv(tensor, src, group, sync_op)


def isend(tensor: Tensor, dst: int, group: Group | None = None) -> Task | None:
    """Start to send a tensor to `dst`."""
    return stream.send(tensor, dst, group, False)


def irecv(tensor: Tensor, src: Any = None, group: Group | None = None) -> Task | None:
    """Start to receive a tensor from `src`."""
    return stream.recv(tensor, src, group, False)


@dataclasses.dataclass(eq=False)
class P2POp:
    """One `isend` or `irecv` of a batch."""

    op: Callable[..., Any]
    tensor: Tensor
    peer: int
    group: Group | None = None

    def __post_init__(self) -> None:
        if self.op not in (isend, irecv):
            raise RuntimeError("op must be paddle.distributed.isend or paddle.distributed.irecv.")
        self.group = resolved(self.group)


def batch_isend_irecv(p2p_op_list: Sequence[P2POp]) -> list[Task] | None:
    """Start transfers together, so that their order cannot block them."""
    if not (group := member_of(p2p_op_list[0].group)):
        return None
    tasks, transfers = [Task(group) for _ in p2p_op_list], []
    for task, one in zip(tasks, p2p_op_list):
        value = memory(one.tensor).contiguous() if one.op is isend else task._target(one.tensor)
        call = c10d.isend if one.op is isend else c10d.irecv
        transfers.append(c10d.P2POp(call, value, task._check_peer(one.peer), resolved(one.group).process_group))
    works = c10d.batch_isend_irecv(transfers)
    # NCCL gives one handle for the whole batch.
    return [task._start(False, work) for task, work in zip(tasks, works * len(tasks))]


def barrier(group: Group | None = None) -> None:
    """Return when all workers of the group have called this."""
    if (group := resolved(group)).is_member():
        c10d.barrier(group.process_group)


def wait(tensor: Tensor, group: Group | None = None, use_calc_stream: bool = True) -> None:
    """Return when the calls that were started in the group are over."""
    for task in resolved(group)._running:
        task.wait()
