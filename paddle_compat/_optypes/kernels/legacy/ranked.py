"""The op types of a saved `DynamicRNN`, which steps through all sequences at once, the longest first."""

from __future__ import annotations

from .... import tensor as ops
from ...._ops import lod
from ...calls import Call, Tensor, call
from ...op_type import PROGRAM_DESC


@PROGRAM_DESC.kernel()
def lod_rank_table(X: Tensor, *, level: int) -> Call:
    return call(lod.lod_rank_table, X, level)


@PROGRAM_DESC.kernel()
def max_sequence_len(RankTable: Tensor) -> Call:
    return call(lod.max_sequence_len, RankTable)


@PROGRAM_DESC.kernel()
def lod_tensor_to_array(X: Tensor, RankTable: Tensor) -> Call:
    return call(lod.lod_tensor_to_array, X, RankTable)


@PROGRAM_DESC.kernel()
def array_to_lod_tensor(X: Tensor, RankTable: Tensor) -> Call:
    return call(lod.array_to_lod_tensor, X, RankTable)


@PROGRAM_DESC.kernel()
def shrink_rnn_memory(X: Tensor, RankTable: Tensor, I: Tensor) -> Call:  # noqa: E741
    return call(lod.shrink_rnn_memory, X, RankTable, I)


@PROGRAM_DESC.kernel()
def reorder_lod_tensor_by_rank(X: Tensor, RankTable: Tensor) -> Call:
    return call(lod.reorder_lod_tensor_by_rank, X, RankTable)


@PROGRAM_DESC.kernel(ignores="dtype")
def rnn_memory_helper(X: Tensor) -> Tensor:
    return ops.clone(X)
