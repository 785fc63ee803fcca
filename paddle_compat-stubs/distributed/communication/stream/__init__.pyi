# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from ...._types import IntLike
from .... import Tensor as _Tensor

class Group:
    'Some processes of the job. As in Paddle, a group of one has no members: its `rank` is -1.'
    def __init__(self, rank_in_group: IntLike, id: IntLike, ranks: _b.list[IntLike], pg: Any = None, name: _b.str | None = None) -> None: ...
    @property
    def backend(self) -> _b.str: 'The library that carries the messages: "NCCL" or "GLOO".'
    def get_global_rank(self, rank: IntLike) -> _b.int: 'The rank in the job of a place in this group, or -1.'
    def get_group_rank(self, rank: IntLike) -> _b.int: 'The place in this group of a rank of the job, or -1.'
    id: Any
    def is_member(self) -> _b.bool: "Whether this process takes part in the group's calls."
    name: Any
    nranks: Any
    process_group: Any
    rank: Any
    ranks: Any
    world_size: Any
from ....distributed import ReduceOp as ReduceOp
class Task:
    'A call that may still be running. On a CPU, only `isend` and `irecv` return before they are over.'
    def __init__(self, group: Group) -> None: ...
    group: Any
    def is_completed(self) -> _b.bool: 'Whether the call is over.'
    def synchronize(self, timeout: Any = None) -> _b.bool: 'Return when the result can be used.'
    def wait(self, timeout: Any = None) -> _b.bool: 'Return when the result can be used.'
from .... import Tensor as Tensor
def all_gather(tensor_or_tensor_list: Any, tensor: _Tensor, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: 'Give each worker the tensors of all, as a list or joined along the first axis.'
def all_reduce(tensor: _Tensor, op: IntLike = 0, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: "Combine the workers' tensors, and leave the result in each."
def alltoall(out_tensor_or_tensor_list: Any, in_tensor_or_tensor_list: Any, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: 'Send the n-th part to the n-th worker, and receive one part from each.'
def alltoall_single(out_tensor: _Tensor, in_tensor: _Tensor, out_split_sizes: Sequence[IntLike] | None = None, in_split_sizes: Sequence[IntLike] | None = None, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: '`alltoall` on the rows of one tensor, in equal parts or in parts of the given sizes.'
def broadcast(tensor: _Tensor, src: IntLike, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: 'Copy the tensor of `src` into those of the others.'
def gather(tensor: _Tensor, gather_list: _b.list[_Tensor] | None = None, dst: IntLike = 0, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: 'Give `dst` the tensors of all workers.'
from ....distributed import get_rank as get_rank
def member_of(group: Group | None) -> Group | Any: 'The group of a call, or None with a warning if this process has no part in it.'
def memory(tensor: _Tensor) -> Any: "A Tensor's memory, unseen by autograd."
def recv(tensor: _Tensor, src: IntLike = 0, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: 'Receive a tensor from `src`.'
def reduce(tensor: _Tensor, dst: IntLike = 0, op: IntLike = 0, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: "Combine the workers' tensors, and leave the result in that of `dst`."
def reduce_scatter(tensor: _Tensor, tensor_or_tensor_list: Any, op: IntLike = 0, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: "Combine the workers' parts, and leave the n-th result with the n-th worker."
def scatter(tensor: _Tensor, tensor_or_tensor_list: Any = None, src: IntLike = 0, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: 'Give each worker its part of what `src` has.'
def send(tensor: _Tensor, dst: IntLike = 0, group: Group | None = None, sync_op: _b.bool = True, use_calc_stream: _b.bool = False) -> Task | Any: 'Send a tensor to `dst`.'
