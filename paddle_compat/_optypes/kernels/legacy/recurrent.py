"""Paddle 1's recurrent op types, and the forms that its passes fuse with the product before them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from .... import tensor as ops
from ...._ops import lod
from ...._ops.lod.gated import Projection
from ...._ops.sequence.recurrent import rnn
from ...calls import Call, Results, Tensor, call
from ...op_type import PROGRAM_DESC

ACTIVATIONS = ("identity", "sigmoid", "tanh", "relu")
LSTM_ACTIVATIONS = ("gate_activation", "cell_activation", "candidate_activation")
_FUSED = "use_seq Scale_data Shift_data Scale_weights"


def _gru_and_steps(*arguments: Any) -> Results:
    return lod.dynamic_gru(*arguments), *lod.gru_steps(*arguments)


_GRU = "Input Weight Bias H0 is_reverse", ("gate_activation", "activation"), "origin_mode"
PROGRAM_DESC.relay("gru", lod.dynamic_gru, *_GRU, outputs="Hidden")
PROGRAM_DESC.relay("gru", _gru_and_steps, *_GRU, outputs="Hidden BatchHidden BatchResetHiddenPrev BatchGate")
_LSTM = "Input Weight Bias", ("H0", "C0"), "is_reverse", LSTM_ACTIVATIONS
_PROJECTION = Projection._make(["ProjWeight", "proj_activation", "cell_clip", "proj_clip"])
PROGRAM_DESC.relay("lstm", lod.dynamic_lstm, *_LSTM, None, outputs="Hidden Cell", ignores="is_test use_peepholes")
PROGRAM_DESC.relay("lstmp", lod.dynamic_lstm, *_LSTM, _PROJECTION, outputs="Projection Cell", ignores="use_peepholes")


@PROGRAM_DESC.kernel("Hidden", "ResetHiddenPrev", "Gate")
def gru_unit(
    Input: Tensor,
    HiddenPrev: Tensor,
    Weight: Tensor,
    Bias: Tensor | None,
    *,
    activation: int,
    gate_activation: int,
    origin_mode: bool,
) -> Call:
    activations = (ACTIVATIONS[gate_activation], ACTIVATIONS[activation])
    return call(lod.gru_unit, Input, Weight, Bias, HiddenPrev, activations, origin_mode)


@PROGRAM_DESC.kernel()
def lstm_unit(X: Tensor, C_prev: Tensor, *, forget_bias: float) -> tuple[Tensor, Tensor]:
    admit, forget, emit, candidate = ops.split(X, 4, 1)
    cell = ops.sigmoid(forget + forget_bias) * C_prev + ops.sigmoid(admit) * ops.tanh(candidate)
    return cell, ops.sigmoid(emit) * ops.tanh(cell)


@PROGRAM_DESC.kernel("Out", "LastH", "LastC", ignores="Cache max_len input_size seed")
def cudnn_lstm(
    Input: Tensor,
    InitH: Tensor,
    InitC: Tensor,
    W: Tensor | None,
    WeightList: Sequence[Tensor] | None,
    SequenceLength: Tensor | None,
    *,
    dropout_prob: float,
    is_bidirec: bool,
    hidden_size: int,
    num_layers: int,
    is_test: bool,
) -> tuple[Tensor, ...]:
    directions, gates = 1 + is_bidirec, 4 * hidden_size
    widths = [Input.shape[-1]] * directions + [hidden_size * directions] * directions * (num_layers - 1)
    shapes = [[gates, size] for width in widths for size in (width, hidden_size)] + [[gates]] * 2 * len(widths)
    parts = WeightList or ops.split(W, [math.prod(shape) for shape in shapes])
    weights = [ops.reshape(part, shape) for part, shape in zip(parts, shapes)]
    how = ("LSTM", num_layers, is_bidirec, dropout_prob, True, not is_test)
    out, states = rnn(Input, weights, [InitH, InitC], SequenceLength, *how)
    return out, *states


def _projected(x: Tensor, weight: Tensor) -> Tensor:
    return lod.lod_reset(ops.matmul(x, weight), x)


@PROGRAM_DESC.kernel("Hidden", ignores=_FUSED)
def fusion_gru(
    X: Tensor,
    H0: Tensor | None,
    WeightX: Tensor,
    WeightH: Tensor,
    Bias: Tensor | None,
    *,
    activation: str,
    gate_activation: str,
    is_reverse: bool,
    origin_mode: bool,
    use_mkldnn: bool,
) -> Tensor:
    origin_mode = origin_mode and use_mkldnn  # Paddle's plain kernel does not read it.
    return lod.dynamic_gru(
        _projected(X, WeightX), WeightH, Bias, H0, is_reverse, (gate_activation, activation), origin_mode
    )


def _fused_lstm(gates: Tensor, weight: Tensor, bias: Tensor, first: Any, how: dict[str, Any]) -> list[Tensor]:
    bias = bias if how["use_peepholes"] else bias[:, : weight.shape[1]]  # Its length tells whether there are any.
    return lod.dynamic_lstm(gates, weight, bias, first, how["is_reverse"], [how[one] for one in LSTM_ACTIVATIONS], None)


@PROGRAM_DESC.kernel("Hidden", "Cell", ignores=_FUSED)
def fusion_lstm(
    X: Tensor, WeightX: Tensor, WeightH: Tensor, Bias: Tensor, H0: Tensor | None, C0: Tensor | None, **how: Any
) -> list[Tensor]:
    return _fused_lstm(_projected(X, WeightX), WeightH, Bias, (H0, C0), how)


@PROGRAM_DESC.kernel("Hidden", "Cell", ignores=_FUSED)
def fused_embedding_fc_lstm(
    Ids: Tensor, Embeddings: Tensor, WeightH: Tensor, Bias: Tensor, H0: Tensor | None, C0: Tensor | None, **how: Any
) -> list[Tensor]:
    # The table holds the product and the gates' bias already.
    gates, width = lod.lod_reset(ops.gather(Embeddings, ops.flatten(Ids)), Ids), WeightH.shape[1]
    bias = ops.concat([ops.zeros_like(Bias[:, :width]), Bias[:, width:]], 1)
    return _fused_lstm(gates, WeightH, bias, (H0, C0), how)
