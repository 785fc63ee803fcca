"""Paddle 1's recurrent op types, and the forms that its passes fuse with the product before them."""

from __future__ import annotations

import math
from collections.abc import Sequence

from .... import tensor as ops
from ...._ops import lod
from ...._ops.lod.gated import Projection
from ...._ops.sequence.recurrent import rnn
from ...calls import Call, Tensor, call
from ...op_type import PROGRAM_DESC

ACTIVATIONS = ("identity", "sigmoid", "tanh", "relu")
_FUSED = "use_seq Scale_data Shift_data Scale_weights"


def _peepholes(bias: Tensor, weight: Tensor, use_peepholes: bool) -> Tensor:
    """The bias, whose length tells whether there are peepholes."""
    return bias if use_peepholes else bias[:, : weight.shape[1]]


@PROGRAM_DESC.kernel("Hidden", "Cell", ignores="is_test use_peepholes")
def lstm(
    Input: Tensor,
    Weight: Tensor,
    Bias: Tensor,
    H0: Tensor | None,
    C0: Tensor | None,
    *,
    is_reverse: bool,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
) -> Call:
    activations = (gate_activation, cell_activation, candidate_activation)
    return call(lod.dynamic_lstm, Input, Weight, Bias, (H0, C0), is_reverse, activations, None)


@PROGRAM_DESC.kernel("Projection", "Cell", ignores="use_peepholes")
def lstmp(
    Input: Tensor,
    Weight: Tensor,
    ProjWeight: Tensor,
    Bias: Tensor,
    H0: Tensor | None,
    C0: Tensor | None,
    *,
    is_reverse: bool,
    cell_clip: float,
    proj_clip: float,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
    proj_activation: str,
) -> Call:
    activations = (gate_activation, cell_activation, candidate_activation)
    projection = Projection(ProjWeight, proj_activation, cell_clip, proj_clip)
    return call(lod.dynamic_lstm, Input, Weight, Bias, (H0, C0), is_reverse, activations, projection)


@PROGRAM_DESC.kernel("Hidden")
def gru(
    Input: Tensor,
    Weight: Tensor,
    Bias: Tensor | None,
    H0: Tensor | None,
    *,
    is_reverse: bool,
    gate_activation: str,
    activation: str,
    origin_mode: bool,
) -> Call:
    return call(lod.dynamic_gru, Input, Weight, Bias, H0, is_reverse, (gate_activation, activation), origin_mode)


@PROGRAM_DESC.kernel("Hidden", "BatchHidden", "BatchResetHiddenPrev", "BatchGate", names="gru")
def gru_and_steps(
    Input: Tensor,
    Weight: Tensor,
    Bias: Tensor | None,
    H0: Tensor | None,
    *,
    is_reverse: bool,
    gate_activation: str,
    activation: str,
    origin_mode: bool,
) -> tuple[Tensor, ...]:
    arguments = Input, Weight, Bias, H0, is_reverse, (gate_activation, activation), origin_mode
    return lod.dynamic_gru(*arguments), *lod.gru_steps(*arguments)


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
    origin_mode: bool = False,
    use_mkldnn: bool = False,
) -> Tensor:
    origin_mode = origin_mode and use_mkldnn  # Paddle's plain kernel does not read it.
    return lod.dynamic_gru(
        _projected(X, WeightX), WeightH, Bias, H0, is_reverse, (gate_activation, activation), origin_mode
    )


@PROGRAM_DESC.kernel("Hidden", "Cell", ignores=_FUSED)
def fusion_lstm(
    X: Tensor,
    WeightX: Tensor,
    WeightH: Tensor,
    Bias: Tensor,
    H0: Tensor | None,
    C0: Tensor | None,
    *,
    use_peepholes: bool,
    is_reverse: bool,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
) -> list[Tensor]:
    activations, bias = (
        (gate_activation, cell_activation, candidate_activation),
        _peepholes(Bias, WeightH, use_peepholes),
    )
    return lod.dynamic_lstm(_projected(X, WeightX), WeightH, bias, (H0, C0), is_reverse, activations, None)


@PROGRAM_DESC.kernel("Hidden", "Cell", ignores=_FUSED)
def fused_embedding_fc_lstm(
    Ids: Tensor,
    Embeddings: Tensor,
    WeightH: Tensor,
    Bias: Tensor,
    H0: Tensor | None,
    C0: Tensor | None,
    *,
    use_peepholes: bool,
    is_reverse: bool,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
) -> list[Tensor]:
    # The table holds the product and the gates' bias already.
    gates, width = lod.lod_reset(ops.gather(Embeddings, ops.flatten(Ids)), Ids), WeightH.shape[1]
    bias = _peepholes(ops.concat([ops.zeros_like(Bias[:, :width]), Bias[:, width:]], 1), WeightH, use_peepholes)
    activations = (gate_activation, cell_activation, candidate_activation)
    return lod.dynamic_lstm(gates, WeightH, bias, (H0, C0), is_reverse, activations, None)
