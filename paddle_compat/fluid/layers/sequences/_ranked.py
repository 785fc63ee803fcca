"""The steps that `DynamicRNN` and `IfElse` are made of, for scripts that write such a loop or branch themselves."""

from __future__ import annotations

from typing import Any

from ...._core import errors, nested
from ...._core.dtype import VarType
from ...._ir.variable import Variable
from ...._ops import lod
from ....base.data_feeder import check_type
from .._adapter import adapter

__all__ = [
    "array_to_lod_tensor", "lod_rank_table", "lod_tensor_to_array", "max_sequence_len", "merge_lod_tensor",
    "reorder_lod_tensor_by_rank", "shrink_memory", "split_lod_tensor",
]  # fmt: skip


def _table(table: Any) -> Variable:
    if getattr(table, "type", None) is not VarType.LOD_RANK_TABLE:
        raise TypeError(f"The rank table must come from lod_rank_table, but is {table!r}")
    return table


@adapter
def lod_rank_table(x: Variable, level: int = 0) -> Variable:
    """The order of the sequences of `x`, from the longest to the shortest."""
    (x,) = nested.as_list(x)
    check_type(x, "x", Variable, "lod_rank_table")
    return lod.lod_rank_table(x, level)


@adapter
def max_sequence_len(rank_table: Variable) -> Variable:
    """The length of the longest sequence."""
    return lod.max_sequence_len(_table(rank_table))


@adapter
def lod_tensor_to_array(x: Variable, table: Variable) -> Variable:
    """An array with an item for each step: the rows of the sequences that are still running, the longest first."""
    return lod.lod_tensor_to_array(x, _table(table))


@adapter
def array_to_lod_tensor(x: Variable, table: Variable) -> Variable:
    """The inverse of `lod_tensor_to_array`."""
    return lod.array_to_lod_tensor(x, _table(table))


@adapter
def shrink_memory(x: Variable, i: Variable, table: Variable) -> Variable:
    """The rows of a state that belong to the sequences that are still running at step `i`."""
    return lod.shrink_rnn_memory(x, _table(table), i)


@adapter
def reorder_lod_tensor_by_rank(x: Variable, rank_table: Variable) -> Variable:
    """The sequences of `x`, or its rows if it has none, in the order of a `lod_rank_table`."""
    return lod.reorder_lod_tensor_by_rank(x, _table(rank_table))


def _check_outermost(level: int) -> None:
    if level:
        raise errors.unimplemented(f"A mask chooses among the outermost sequences here, not those of level {level}.")


@adapter
def split_lod_tensor(input: Variable, mask: Variable, level: int = 0) -> tuple[Variable, Variable]:
    """The sequences, or rows, where `mask` holds, and the others."""
    _check_outermost(level)
    return lod.split_lod_tensor(input, mask)


@adapter
def merge_lod_tensor(in_true: Variable, in_false: Variable, x: Variable, mask: Variable, level: int = 0) -> Variable:
    """The inverse of `split_lod_tensor`. The parts have their own LoD, so that of `x` is not needed."""
    _check_outermost(level)
    return lod.merge_lod_tensor(in_true, in_false, mask)
