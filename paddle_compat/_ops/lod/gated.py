"""fluid's LSTM and GRU. torch's fused kernels have neither their peepholes nor their choice of activations."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..elementwise._large_tanh import hyperbolic_tangent
from .ragged import Ragged, Steps
from .recording import Declared, level_of, lod_op

__all__ = ["dynamic_gru", "dynamic_lstm", "gru_steps", "gru_unit"]

Activation = Callable[[Tensor], Tensor]

ACTIVATIONS: dict[str, Activation] = {
    "identity": lambda x: x,
    "relu": torch.relu,
    "sigmoid": lambda x: F.hardtanh(x, -40, 13).sigmoid_(),  # The bounds in Paddle's recurrent kernels.
    "tanh": hyperbolic_tangent,
}


def _activations(names: Sequence[str]) -> list[Activation]:
    if unknown := set(names) - ACTIVATIONS.keys():
        raise errors.invalid_argument(f"An activation must be one of {list(ACTIVATIONS)}, not {unknown.pop()!r}.")
    return [ACTIVATIONS[name] for name in names]


def _scan(
    x: Ragged, step: Callable[..., Sequence[Tensor]], first: Sequence[tuple[Tensor | None, int]], reverse: bool
) -> list[Ragged]:
    """Each state after every row. `first` has each state's initial value, or None for zeros, and its width."""
    steps, states = Steps(x.offsets, reverse), []
    for given, width in first:
        if given is not None and given.shape != (x.count, width):
            raise errors.invalid_argument(f"An initial state must be {[x.count, width]}, but is {list(given.shape)}.")
        states.append(x.values.new_zeros(x.count, width) if given is None else given[steps.order])
    history = [[state[:0] for state in states]]
    for size, rows in zip(steps.sizes, steps.split(x.values)):
        states = list(step(rows, *(one if one.shape[0] == size else one[:size] for one in states)))
        history.append(states)
    return [x.holding(steps.join(column)) for column in zip(*history)]


def _rows(x: Any, width: int) -> Declared:
    return Declared([x.shape[0], width], x.dtype, level_of(x))


class Projection(NamedTuple):
    """What the LSTM with a projection adds. A limit of 0 does not clip."""

    weight: Any
    activation: str
    cell_limit: float
    limit: float


def _clipped(x: Tensor, limit: float) -> Tensor:
    return x.clamp(-limit, limit) if limit else x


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
    gate, squash, propose = _activations(activations)
    size = weight.shape[1] // 4
    peepholes = bias[:, 4 * size :].view(-1, size).unbind()

    def step(rows: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
        candidate, admit, forget, emit = torch.addmm(rows, hidden, weight).chunk(4, 1)
        if peepholes:
            admit, forget = admit.addcmul(cell, peepholes[0]), forget.addcmul(cell, peepholes[1])
        cell = (gate(forget) * cell).addcmul(gate(admit), propose(candidate))
        if projection:
            cell = _clipped(cell, projection.cell_limit)
        hidden = gate(emit.addcmul(cell, peepholes[2]) if peepholes else emit) * squash(cell)
        if projection:
            hidden = hidden @ projection.weight
            # Paddle applies the cell's activation for any but "identity", and saved weights were trained with that.
            hidden = _clipped(hidden if projection.activation == "identity" else squash(hidden), projection.limit)
        return hidden, cell

    biased = x.holding(x.values + bias[:, : 4 * size])
    hidden, cell = _scan(biased, step, list(zip(first, (len(weight), size))), reverse)
    return [hidden, cell.holding(cell.values.detach())]  # Paddle takes no gradient from the cell output.


def _gru_step(weight: Tensor, activations: Sequence[str], origin_mode: bool) -> Callable[..., tuple[Tensor, ...]]:
    """One step: the new state, the state after the reset gate, both gates and the candidate."""
    (gate, propose), size = _activations(activations), len(weight)
    # The two matrices lie one after the other in memory, not side by side.
    for_gates, for_candidate = (part.view(size, -1) for part in weight.flatten().split(2 * size * size))

    def step(rows: Tensor, hidden: Tensor) -> tuple[Tensor, ...]:
        to_gates, to_candidate = rows.split(2 * size, 1)
        gates = gate(torch.addmm(to_gates, hidden, for_gates))
        update, reset = gates.chunk(2, 1)
        kept = reset * hidden
        candidate = propose(torch.addmm(to_candidate, kept, for_candidate))
        return candidate.lerp(hidden, update) if origin_mode else hidden.lerp(candidate, update), kept, gates, candidate

    return step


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
    step, biased = _gru_step(weight, activations, origin_mode), x if bias is None else x.holding(x.values + bias)
    return _scan(biased, lambda *now: step(*now)[:1], [(first, len(weight))], reverse)[0]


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
    step, biased = _gru_step(weight, activations, origin_mode), x if bias is None else x.holding(x.values + bias)
    states = [(first, len(weight)), *[(None, len(weight) * n) for n in (1, 2, 1)]]
    found = _scan(biased, lambda rows, hidden, *_: step(rows, hidden), states, reverse)
    hidden, kept, *gates = (one.values[Steps(x.offsets, reverse).visits] for one in found)
    return [hidden, kept, torch.cat(gates, 1)]


@lod_op(lambda x, weight, *_: tuple(Declared([x.shape[0], n * weight.shape[0]], x.dtype) for n in (1, 1, 3)))
def gru_unit(
    x: Tensor, weight: Tensor, bias: Tensor | None, hidden: Tensor, activations: Sequence[str], origin_mode: bool
) -> tuple[Tensor, Tensor, Tensor]:
    """One step: the new state, the state after the reset gate, and the three gates. Only the first has a gradient."""
    hidden, kept, *gates = _gru_step(weight, activations, origin_mode)(x if bias is None else x + bias, hidden)
    return hidden, kept.detach(), torch.cat(gates, 1).detach()
