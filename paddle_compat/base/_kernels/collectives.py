"""The op types that move tensors between workers. `ring_id` is a group's id. With one worker, each is a copy."""

from __future__ import annotations

from collections.abc import Callable

from ... import distributed
from ... import tensor as ops
from ..._optypes import PIR, PROGRAM_DESC
from ..._optypes.calls import Tensor
from ...distributed import ReduceOp
from ...distributed._groups import Group

_REDUCTIONS = {"sum": ReduceOp.SUM, "max": ReduceOp.MAX, "min": ReduceOp.MIN, "prod": ReduceOp.PROD}
_STREAMS = "use_calc_stream use_model_parallel sync_mode"


def _group(ring_id: int) -> Group | None:
    return distributed.get_group(ring_id) if ring_id else None


def _rank(ring_id: int, member: int) -> int:
    """A member's rank in the job."""
    group = _group(ring_id)
    return member if group is None else group.ranks[member]


def _exchanged(x: Tensor, exchange: Callable[[Tensor], object]) -> Tensor:
    copy = ops.clone(x.detach())
    if distributed.get_world_size() > 1:
        exchange(copy)
    return copy


@PIR.kernel()
def all_reduce(x: Tensor, ring_id: int, reduce_type: int) -> Tensor:
    return _exchanged(x, lambda own: distributed.all_reduce(own, reduce_type, _group(ring_id)))


@PIR.kernel(ignores=_STREAMS)
def mp_allreduce_sum(x: Tensor, ring_id: int) -> Tensor:
    """Each worker's gradient is that of the sum."""
    return all_reduce(x, ring_id, ReduceOp.SUM) + (x - x.detach())


@PIR.kernel()
def reduce(x: Tensor, ring_id: int, root_id: int, reduce_type: int) -> Tensor:
    return _exchanged(x, lambda own: distributed.reduce(own, _rank(ring_id, root_id), reduce_type, _group(ring_id)))


@PIR.kernel(ignores=_STREAMS)
def broadcast(x: Tensor, ring_id: int, root: int) -> Tensor:
    return _exchanged(x, lambda own: distributed.broadcast(own, _rank(ring_id, root), _group(ring_id)))


@PIR.kernel(ignores="nranks")
def all_gather(x: Tensor, ring_id: int) -> Tensor:
    parts: list[Tensor] = []
    own = _exchanged(x, lambda own: distributed.all_gather(parts, own, _group(ring_id)))
    return ops.concat(parts or [own])


@PIR.kernel()
def reduce_scatter(x: Tensor, ring_id: int, nranks: int) -> Tensor:
    parts = ops.split(x.detach(), nranks)
    return _exchanged(parts[0], lambda own: distributed.reduce_scatter(own, parts, group=_group(ring_id)))


@PIR.kernel()
def all_to_all(x: Tensor, ring_id: int) -> Tensor:
    return _exchanged(x, lambda own: distributed.alltoall_single(own, x.detach(), group=_group(ring_id)))


@PIR.kernel()
def barrier(x: Tensor, ring_id: int) -> Tensor:
    return _exchanged(x, lambda _: distributed.barrier(_group(ring_id)))


def _older_reductions(name: str, reduce_type: int) -> None:
    @PROGRAM_DESC.kernel(names=f"c_allreduce_{name}", ignores=_STREAMS)
    def c_allreduce(X: Tensor, *, ring_id: int) -> Tensor:
        return all_reduce(X, ring_id, reduce_type)

    @PROGRAM_DESC.kernel(names=f"c_reduce_{name}")
    def c_reduce(X: Tensor, *, ring_id: int, root_id: int) -> Tensor:
        return reduce(X, ring_id, root_id, reduce_type)


for _name, _reduce_type in _REDUCTIONS.items():
    _older_reductions(_name, _reduce_type)


@PROGRAM_DESC.kernel(ignores="nranks")
def c_allgather(X: Tensor, *, ring_id: int) -> Tensor:
    return all_gather(X, ring_id)


@PROGRAM_DESC.kernel()
def c_broadcast(X: Tensor, *, ring_id: int, root: int) -> Tensor:
    return broadcast(X, ring_id, root)


@PROGRAM_DESC.kernel()
def c_reducescatter(X: Tensor, *, ring_id: int, nranks: int) -> Tensor:
    return reduce_scatter(X, ring_id, nranks)


@PROGRAM_DESC.kernel()
def alltoall(X: Tensor, *, ring_id: int) -> Tensor:
    return all_to_all(X, ring_id)


@PIR.kernel(ignores="vocab_size")
def c_embedding(weight: Tensor, x: Tensor, start_index: int) -> Tensor:
    """This worker's share of a table: zeros for the ids that others hold."""
    rows = x - start_index
    is_here = (rows >= 0) & (rows < weight.shape[0])
    found = ops.gather_nd(weight, ops.unsqueeze(rows * ops.cast(is_here, rows.dtype), -1))
    return found * ops.unsqueeze(ops.cast(is_here, weight.dtype), -1)


@PROGRAM_DESC.kernel(ignores="sync_mode")
def allreduce(X: Tensor, *, reduce_type: int) -> Tensor:
    """It numbers the reductions as NCCL does."""
    return all_reduce(X, 0, _REDUCTIONS[("sum", "prod", "max", "min")[reduce_type]])


@PIR.kernel(ignores="use_calc_stream")
def c_scatter(x: Tensor, ring_id: int, root: int, nranks: int) -> Tensor:
    parts = ops.split(x.detach(), nranks)
    return _exchanged(parts[0], lambda own: distributed.scatter(own, parts, _rank(ring_id, root), _group(ring_id)))
