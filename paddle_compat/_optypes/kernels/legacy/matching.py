"""Op types of text matching and of trees, where each sample is an image or a graph of its own size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ...._ops import lod
from ...._ops.lod.gated import ACTIVATIONS
from ...._ops.lod.ragged import Ragged
from ...._ops.lod.recording import Declared, lod_op
from ...calls import Call, Tensor, call
from ...op_type import PIR, PROGRAM_DESC


@PIR.kernel(ignores="dim_t")
def match_matrix_tensor(x: Tensor, y: Tensor, w: Tensor) -> Call:
    return call(lod.match_matrix_tensor, x, y, w)


@PROGRAM_DESC.kernel(ignores="OutputChannel")
def var_conv_2d(
    X: Tensor,
    ROW: Tensor,
    COLUMN: Tensor,
    W: Tensor,
    *,
    InputChannel: int,
    StrideH: int,
    StrideW: int,
    KernelH: int,
    KernelW: int,
) -> Call:
    return call(lod.var_conv_2d, X, ROW, COLUMN, W, InputChannel, (KernelH, KernelW), (StrideH, StrideW))


@PROGRAM_DESC.kernel("Out", "pos")
def sequence_topk_avg_pooling(
    X: Tensor, ROW: Tensor, COLUMN: Tensor, *, topks: Sequence[int], channel_num: int
) -> Call:
    return call(lod.sequence_topk_avg_pooling, X, ROW, COLUMN, topks, channel_num)


@PROGRAM_DESC.kernel()
def tree_conv(NodesVector: Tensor, EdgeSet: Tensor, Filter: Tensor, *, max_depth: int) -> Call:
    return call(lod.tree_conv, NodesVector, EdgeSet, Filter, max_depth)


@lod_op(lambda x, first, *_: (Declared([x.shape[0], first[0].shape[1]], x.dtype, 1),) * 2)
def attending_lstm(
    x: Ragged,
    first: Sequence[Any],
    attention: Sequence[Any],
    weight: Tensor,
    bias: Tensor,
    activations: Sequence[str],
) -> tuple[Ragged, ...]:
    """An LSTM whose input at each step is a mean of its whole sequence, weighted by what the cell attends to."""
    (gate, squash, propose), (mixing, offset, scalar, shift) = (ACTIVATIONS[name] for name in activations), attention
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


@PIR.kernel()
def attention_lstm(
    x: Tensor,
    c0: Tensor,
    h0: Tensor | None,
    attention_weight: Tensor,
    attention_bias: Tensor | None,
    attention_scalar: Tensor | None,
    attention_scalar_bias: Tensor | None,
    lstm_weight: Tensor,
    lstm_bias: Tensor,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
) -> Call:
    attention = (attention_weight, attention_bias, attention_scalar, attention_scalar_bias)
    activations = (gate_activation, cell_activation, candidate_activation)
    return call(attending_lstm, x, (c0, h0), attention, lstm_weight, lstm_bias, activations)
