"""The op types of a saved `DynamicRNN`, which steps through all sequences at once, the longest first."""

from __future__ import annotations

from .... import tensor as ops
from ...._ops import lod
from ...op_type import PROGRAM_DESC

PROGRAM_DESC.relay("lod_rank_table", lod.lod_rank_table, "X level")
PROGRAM_DESC.relay("max_sequence_len", lod.max_sequence_len, "RankTable")
PROGRAM_DESC.relay("lod_tensor_to_array", lod.lod_tensor_to_array, "X RankTable")
PROGRAM_DESC.relay("array_to_lod_tensor", lod.array_to_lod_tensor, "X RankTable")
PROGRAM_DESC.relay("shrink_rnn_memory", lod.shrink_rnn_memory, "X RankTable I")
PROGRAM_DESC.relay("reorder_lod_tensor_by_rank", lod.reorder_lod_tensor_by_rank, "X RankTable")
PROGRAM_DESC.relay("rnn_memory_helper", ops.clone, "X", ignores="dtype")
