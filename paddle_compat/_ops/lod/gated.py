"""fluid's LSTM and GRU. torch's fused kernels have neither their peepholes nor their choice of activations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..._core import errors
from ._cells import ACTIVATIONS, Activation, Gru, GruOptions, Lstm, LstmOptions, before
from .ragged import Ragged, Steps
from .recording import Declared, level_of, lod_op

__all__ = ["dynamic_gru", "dynamic_lstm", "gru_steps", "gru_unit"]


def _activations(names: Sequence[str]) -> list[Activation]:
    if unknown := set(names) - ACTIVATIONS.keys():
        raise errors.invalid_argument(f"An activation must be one of {list(ACTIVATIONS)}, not {unknown.pop()!r}.")
    return [ACTIVATIONS[name] for name in names]


def _first_state(x: Ragged, steps: Steps, given: Tensor | None, width: int) -> Tensor:
    if given is not None and given.shape != (x.count, width):
        raise errors.invalid_argument(f"An initial state must be {[x.count, width]}, but is {list(given.shape)}.")
    return x.values.new_zeros(x.count, width) if given is None else given.index_select(0, steps.order)


def _in_sequences(x: Ragged, steps: Steps, states: Tensor) -> Ragged:
    return x.holding(states.index_select(0, steps.restore + x.count))


def _rows(x: Any, width: int) -> Declared:
    return Declared([x.shape[0], width], x.dtype, level_of(x))


class Projection(NamedTuple):
    """What the LSTM with a projection adds. A limit of 0 does not clip."""

    weight: Any
    activation: str
    cell_limit: float
    limit: float


@lod_op(lambda x, weight, *_: [_rows(x, weight.shape[0]), _rows(x, weight.shape[1] // 4)])
def dynamic_lstm(
    x: Ragged,
    weight: Tensor,
    bias: Tensor,
    first: tuple[Tensor | None, Tensor | None],
    reverse: bool,
    activations: Sequence[str],
    projection: Projection | None,
) -> list[Ragged]:
    """The hidden and cell states. Gates are in the order candidate, input, forget, output; peepholes end the bias."""
    (gate, squash, propose), size, steps = _activations(activations), weight.shape[1] // 4, Steps(x.offsets, reverse)
    if len(weight) != (width := projection.weight.shape[1] if projection else size):
        raise errors.invalid_argument(f"The weight must be {[width, 4 * size]}, but is {list(weight.shape)}.")
    how = LstmOptions(gate, squash, propose)
    if projection:
        # Paddle applies the cell's activation for any but "identity", and saved weights were trained with that.
        project = how.project if projection.activation == "identity" else squash
        how = LstmOptions(gate, squash, propose, project, projection.cell_limit, projection.limit)
    rows = x.values.index_select(0, steps.visits).add_(bias[:, : 4 * size])
    states = (_first_state(x, steps, *pair) for pair in zip(first, (width, size)))
    peepholes = bias[:, 4 * size :].view(3, size) if bias.shape[1] > 4 * size else None
    found = Lstm.apply(steps.sizes, how, rows, *states, weight, peepholes, projection and projection.weight)
    return [_in_sequences(x, steps, one) for one in found]


def _gru_weights(weight: Tensor) -> list[Tensor]:
    """Those of the gates and of the candidate. They lie one after the other in memory, not side by side."""
    return [part.view(len(weight), -1) for part in weight.flatten().split(2 * len(weight) ** 2)]


def _gru(
    x: Ragged, steps: Steps, weight: Tensor, bias: Tensor | None, first: Tensor | None, names: Sequence[str], mode: bool
) -> tuple[Tensor, Tensor]:
    (gate, propose), rows = _activations(names), x.values.index_select(0, steps.visits)
    given = rows if bias is None else rows.add_(bias), _first_state(x, steps, first, len(weight))
    return Gru.apply(steps.sizes, GruOptions(gate, propose, mode), *given, *_gru_weights(weight))


@lod_op(lambda x, weight, *_: _rows(x, weight.shape[0]))
def dynamic_gru(
    x: Ragged,
    weight: Tensor,
    bias: Tensor | None,
    first: Tensor | None,
    reverse: bool,
    activations: Sequence[str],
    origin_mode: bool,
) -> Ragged:
    """The hidden states. The gates are in the order update, reset, candidate."""
    steps = Steps(x.offsets, reverse)
    return _in_sequences(x, steps, _gru(x, steps, weight, bias, first, activations, origin_mode)[0])


@lod_op(lambda x, weight, *_: [Declared([x.shape[0], n * weight.shape[0]], x.dtype) for n in (1, 1, 3)], grad=False)
def gru_steps(
    x: Ragged,
    weight: Tensor,
    bias: Tensor | None,
    first: Tensor | None,
    reverse: bool,
    activations: Sequence[str],
    origin_mode: bool,
) -> list[Tensor]:
    """What `gru_unit` gives at each step of `dynamic_gru`, one step after another."""
    steps = Steps(x.offsets, reverse)
    hiddens, gates = _gru(x, steps, weight, bias, first, activations, origin_mode)
    return [hiddens[x.count :], gates.chunk(3, 1)[1] * before(hiddens, steps.sizes), gates]


@lod_op(lambda x, weight, *_: tuple(Declared([x.shape[0], n * weight.shape[0]], x.dtype) for n in (1, 1, 3)))
def gru_unit(
    x: Tensor, weight: Tensor, bias: Tensor | None, hidden: Tensor, activations: Sequence[str], origin_mode: bool
) -> tuple[Tensor, Tensor, Tensor]:
    """One step: the new state, the state after the reset gate, and the three gates. Only the first has a gradient."""
    (gate, propose), (to_gates, to_candidate) = _activations(activations), _gru_weights(weight)
    gates, candidate = (x if bias is None else x + bias).split(2 * len(weight), 1)
    update, reset = gate.apply(gates.addmm(hidden, to_gates)).chunk(2, 1)
    kept = reset * hidden
    candidate = propose.apply(candidate.addmm(kept, to_candidate))
    new_hidden = candidate.lerp(hidden, update) if origin_mode else hidden.lerp(candidate, update)
    return new_hidden, kept.detach(), torch.cat([update, reset, candidate], 1).detach()
