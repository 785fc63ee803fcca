"""The op types of a saved `DynamicRNN`, which steps through all sequences at once, the longest first.

A rank table is a tensor here: for each sequence in that order, its number and its length.
"""

from __future__ import annotations

import torch

from .... import tensor as ops
from ...._core import errors
from ...._core.tensor import wrap
from ...._ir.values import TensorArray
from ...._ops.lod.ragged import Ragged, Steps, offsets_of
from ...calls import Tensor
from ...op_type import PROGRAM_DESC


def _lengths(table: Tensor) -> torch.Tensor:
    """The sequences' lengths, in their own order."""
    numbers, lengths = table._t.T
    return lengths[numbers.argsort()]


def _steps(table: Tensor) -> Steps:
    return Steps(torch.tensor(offsets_of(_lengths(table).tolist()), device=table._t.device))


@PROGRAM_DESC.kernel()
def lod_rank_table(X: Tensor, *, level: int) -> Tensor:
    if level:
        raise errors.unimplemented("The op type lod_rank_table ranks only the outermost sequences here.")
    lengths, numbers = Ragged.of(X).level(0).diff().sort(descending=True, stable=True)
    return wrap(torch.stack([numbers, lengths], 1))


@PROGRAM_DESC.kernel()
def max_sequence_len(RankTable: Tensor) -> Tensor:
    return ops.clone(RankTable[:1, 1])


@PROGRAM_DESC.kernel()
def lod_tensor_to_array(X: Tensor, RankTable: Tensor) -> TensorArray:
    steps, whole = _steps(RankTable), Ragged.of(X)
    items = Ragged(whole.values, whole.lod[1:])
    return TensorArray(items.take(visits).wrapped() for visits in steps.visits.split(steps.sizes))


@PROGRAM_DESC.kernel()
def array_to_lod_tensor(X: Tensor, RankTable: Tensor) -> Tensor:
    items = Ragged.joined([Ragged.of(step) for step in X]).take(_steps(RankTable).restore)
    return Ragged(items.values, [offsets_of(_lengths(RankTable).tolist()), *items.lod]).wrapped()


@PROGRAM_DESC.kernel()
def shrink_rnn_memory(X: Tensor, RankTable: Tensor, I: Tensor) -> Tensor:  # noqa: E741
    return Ragged.of(X).first(int((RankTable._t[:, 1] > int(I)).sum())).wrapped()


@PROGRAM_DESC.kernel()
def reorder_lod_tensor_by_rank(X: Tensor, RankTable: Tensor) -> Tensor:
    return Ragged.of(X).take(RankTable._t[:, 0]).wrapped()


@PROGRAM_DESC.kernel(ignores="dtype")
def rnn_memory_helper(X: Tensor) -> Tensor:
    return ops.clone(X)
