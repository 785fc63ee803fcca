"""The calls on tensors. They write into their arguments, pass no gradients, and give None outside the group.

`src` and `dst` are ranks in the job. `use_calc_stream` changes nothing, because torch orders the streams itself.
"""

from __future__ import annotations

from collections.abc import Sequence

import torch.distributed as c10d

from ..._alias.namespaces import resolver as _resolver
from ..._core.tensor import Tensor
from .._environment import get_rank
from .._groups import Group
from ._transfer import Parts, ReduceOp, Task, member_of, memory


def all_reduce(
    tensor: Tensor,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    """Combine the workers' tensors, and leave the result in each."""
    if not (group := member_of(group)):
        return None
    task = Task(group)
    value = task._target(tensor)
    return task._run(sync_op, c10d.all_reduce, value, task._reduction(op, value))


def reduce(
    tensor: Tensor,
    dst: int = 0,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    """Combine the workers' tensors, and leave the result in that of `dst`."""
    if not (group := member_of(group)):
        return None
    task = Task(group)
    # Gloo uses the senders' tensors as scratch space.
    value = task._target(tensor) if get_rank() == dst else memory(tensor).contiguous().clone()
    return task._run(sync_op, c10d.reduce, value, task._check_peer(dst), task._reduction(op, value))


def broadcast(
    tensor: Tensor, src: int, group: Group | None = None, sync_op: bool = True, use_calc_stream: bool = False
) -> Task | None:
    """Copy the tensor of `src` into those of the others."""
    if not (group := member_of(group)):
        return None
    task = Task(group)
    return task._run(sync_op, c10d.broadcast, task._target(tensor), task._check_peer(src))


def all_gather(
    tensor_or_tensor_list: Parts,
    tensor: Tensor,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    """Give each worker the tensors of all, as a list or joined along the first axis."""
    if not (group := member_of(group)):
        return None
    task, value = Task(group), memory(tensor).contiguous()
    return task._run(sync_op, c10d.all_gather, task._targets(tensor_or_tensor_list, [value] * group.nranks), value)


def gather(
    tensor: Tensor,
    gather_list: list[Tensor] | None = None,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    """Give `dst` the tensors of all workers."""
    if not (group := member_of(group)):
        return None
    task, value, results = Task(group), memory(tensor).contiguous(), None
    if get_rank() == dst:
        results = task._targets([] if gather_list is None else gather_list, [value] * group.nranks)
    return task._run(sync_op, c10d.gather, value, results, task._check_peer(dst))


def scatter(
    tensor: Tensor,
    tensor_or_tensor_list: Parts | None = None,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    """Give each worker its part of what `src` has."""
    if not (group := member_of(group)):
        return None
    task = Task(group)
    value = task._target(tensor)
    parts = [part.view(value.shape) for part in task._sources(tensor_or_tensor_list)] if get_rank() == src else None
    return task._run(sync_op, c10d.scatter, value, parts, task._check_peer(src))


def reduce_scatter(
    tensor: Tensor,
    tensor_or_tensor_list: Parts,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    """Combine the workers' parts, and leave the n-th result with the n-th worker."""
    if not (group := member_of(group)):
        return None
    task = Task(group)
    parts = task._sources(tensor_or_tensor_list)
    value = task._target(tensor).view(parts[group.rank].shape)
    return task._run(sync_op, c10d.reduce_scatter, value, parts, task._reduction(op, value))


def alltoall(
    out_tensor_or_tensor_list: Parts,
    in_tensor_or_tensor_list: Parts,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    """Send the n-th part to the n-th worker, and receive one part from each."""
    if not (group := member_of(group)):
        return None
    task = Task(group)
    parts = task._sources(in_tensor_or_tensor_list)
    return task._run(sync_op, c10d.all_to_all, task._targets(out_tensor_or_tensor_list, parts), parts)


def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    out_split_sizes: Sequence[int] | None = None,
    in_split_sizes: Sequence[int] | None = None,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    """`alltoall` on the rows of one tensor, in equal parts or in parts of the given sizes."""
    if not (group := member_of(group)):
        return None
    task = Task(group)
    sizes = [None if given is None else list(map(int, given)) for given in (out_split_sizes, in_split_sizes)]
    return task._run(sync_op, c10d.all_to_all_single, task._target(out_tensor), memory(in_tensor).contiguous(), *sizes)


def send(
    tensor: Tensor, dst: int = 0, group: Group | None = None, sync_op: bool = True, use_calc_stream: bool = False
) -> Task | None:
    """Send a tensor to `dst`."""
    if not (group := member_of(group)):
        return None
    task = Task(group)
    return task._start(sync_op, c10d.isend(memory(tensor).contiguous(), task._check_peer(dst), group.process_group))


def recv(
    tensor: Tensor, src: int = 0, group: Group | None = None, sync_op: bool = True, use_calc_stream: bool = False
) -> Task | None:
    """Receive a tensor from `src`."""
    if not (group := member_of(group)):
        return None
    task = Task(group)
    return task._start(sync_op, c10d.irecv(task._target(tensor), task._check_peer(src), group.process_group))


__getattr__ = _resolver(__name__)
