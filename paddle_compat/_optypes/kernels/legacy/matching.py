"""Op types of text matching and of trees, where each sample is an image or a graph of its own size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ...._ops import lod
from ...._ops.lod.gated import ACTIVATIONS
from ...._ops.lod.ragged import Ragged
from ...._ops.lod.recording import Declared, lod_op
from ...calls import Tensor
from ...op_type import PIR, PROGRAM_DESC
from .recurrent import LSTM_ACTIVATIONS

PIR.relay("match_matrix_tensor", lod.match_matrix_tensor, "x y w", ignores="dim_t")
PROGRAM_DESC.relay("tree_conv", lod.tree_conv, "NodesVector EdgeSet Filter max_depth")
_WINDOW = ("KernelH", "KernelW"), ("StrideH", "StrideW")
PROGRAM_DESC.relay("var_conv_2d", lod.var_conv_2d, "X ROW COLUMN W InputChannel", *_WINDOW, ignores="OutputChannel")
PROGRAM_DESC.relay(
    "sequence_topk_avg_pooling", lod.sequence_topk_avg_pooling, "X ROW COLUMN topks channel_num", outputs="Out pos"
)


@lod_op(lambda x, first, *_: (Declared([x.shape[0], first[0].shape[1]], x.dtype, 1),) * 2)
def attending_lstm(
    x: Ragged, first: Sequence[Any], attention: Sequence[Any], weight: Tensor, bias: Tensor, activations: Sequence[str]
) -> tuple[Ragged, ...]:
    """An LSTM whose input at each step is a mean of its whole sequence, weighted by what the cell attends to."""
    gate, squash, propose = (ACTIVATIONS[name].apply for name in activations)
    mixing, offset, scalar, shift = attention
    rows, width, cell = x.padded(), x.values.shape[1], first[0]
    hidden = torch.zeros_like(cell) if first[1] is None else first[1]
    is_padding = torch.arange(rows.shape[1], device=rows.device) >= x.lengths[:, None]
    own, states = (rows @ mixing[:width]).squeeze(2) + (0 if offset is None else offset), []
    for _ in range(rows.shape[1]):
        scores = (own + cell @ mixing[width:]).relu()
        if scalar is not None:
            scores = (scores * scalar + (0 if shift is None else shift)).relu()
        mean = (scores.masked_fill(is_padding, -torch.inf).softmax(1).unsqueeze(1) @ rows).squeeze(1)
        forget, admit, emit, candidate = (torch.cat([hidden, mean], 1) @ weight + bias).chunk(4, 1)
        cell = gate(forget) * cell + gate(admit) * propose(candidate)
        hidden = gate(emit) * squash(cell)
        states.append((hidden, cell))
    return tuple(Ragged.unpadded(torch.stack(steps, 1), x.lengths) for steps in zip(*states))


_ATTENTION = ("attention_weight", "attention_bias", "attention_scalar", "attention_scalar_bias")
PIR.relay("attention_lstm", attending_lstm, "x", ("c0", "h0"), _ATTENTION, "lstm_weight lstm_bias", LSTM_ACTIVATIONS)
