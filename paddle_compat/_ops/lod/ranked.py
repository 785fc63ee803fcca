"""Stepping through all sequences at once, the longest first.

A rank table is a tensor here: for each sequence in that order, its number, its length and its level. The table's own
LoD is that of the levels above.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core.dtype import VarType
from ..._ir.values import TensorArray
from .layout import check_items
from .ragged import Items, Ragged, Steps, offsets_of
from .recording import Declared, level_of, lod_op, rows_of

__all__ = [
    "array_to_lod_tensor", "lod_rank_table", "lod_tensor_to_array", "max_sequence_len", "reorder_lod_tensor_by_rank",
    "shrink_rnn_memory",
]  # fmt: skip


def _levels(table: Ragged) -> list[list[int]]:
    """The LoD of the ranked tensor, down to the ranked level."""
    numbers, lengths, level = table.values.T
    return [*table.lod[: int(level[:1].sum())], offsets_of(lengths[numbers.argsort()])]


def _steps(table: Ragged) -> Steps:
    return Steps(table.values.new_tensor(_levels(table)[-1]))


def _same_rows(x: Any, *_: Any) -> Declared:
    return rows_of(x, level_of(x))


@lod_op(lambda x, level: Declared([-1, 3], "int64", level, VarType.LOD_RANK_TABLE), grad=False)
def lod_rank_table(x: Ragged, level: int) -> Ragged:
    """The order of the sequences at this level, from the longest to the shortest."""
    lengths, numbers = x.level(level).diff().sort(descending=True, stable=True)
    return Ragged(torch.stack([numbers, lengths, torch.full_like(lengths, level)], 1), x.lod[:level])


@lod_op(lambda table: Declared([1], "int64"), grad=False)
def max_sequence_len(table: Tensor) -> Tensor:
    """The length of the longest sequence."""
    return table[:1, 1].clone()


def _array_of_steps(x: Any, table: Any) -> Declared:
    return Declared([-1, *x.shape[1:]], x.dtype, max(level_of(x) - level_of(table) - 1, 0), VarType.DENSE_TENSOR_ARRAY)


@lod_op(_array_of_steps)
def lod_tensor_to_array(x: Ragged, table: Items) -> TensorArray:
    """For each step, the items of the sequences that are still running."""
    steps, items = _steps(table), Ragged(x.values, x.lod[len(_levels(table)) :])
    return TensorArray(items.take(visits) for visits in steps.visits.split(steps.sizes))


@lod_op(lambda array, table: rows_of(array, level_of(array) + level_of(table) + 1))
def array_to_lod_tensor(array: Sequence[Items], table: Items) -> Ragged:
    """The inverse of `lod_tensor_to_array`."""
    items = Ragged.joined(array).take(_steps(table).restore)
    return Ragged(items.values, [*_levels(table), *items.lod])


@lod_op(_same_rows)
def shrink_rnn_memory(x: Items, table: Tensor, step: Tensor) -> Ragged:
    """The first items of `x`: one for each sequence that is still running at this step."""
    return x.first(int((table[:, 1] > int(step)).sum()))


@lod_op(_same_rows)
def reorder_lod_tensor_by_rank(x: Items, table: Tensor) -> Ragged:
    """The items of `x` in the table's order."""
    check_items(x, len(table))
    return x.take(table[:, 0])
