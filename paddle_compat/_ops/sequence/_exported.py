"""A recurrent layer with lengths in a form that `torch.export` can follow. Packing depends on the lengths' values."""

from __future__ import annotations

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor


def _cell(mode: str, given: Tensor, own: Tensor, states: Sequence[Tensor]) -> list[Tensor]:
    """The next states, from what the input and the last output give the gates."""
    if mode == "LSTM":
        enter, forget, candidate, leave = (given + own).unflatten(1, (4, -1)).unbind(1)
        memory = forget.sigmoid() * states[1] + enter.sigmoid() * candidate.tanh()
        return [leave.sigmoid() * memory.tanh(), memory]
    if mode == "GRU":
        given, own = given.unflatten(1, (3, -1)), own.unflatten(1, (3, -1))
        reset, update = (given[:, :2] + own[:, :2]).sigmoid().unbind(1)
        return [update * states[0] + (1 - update) * (given[:, 2] + reset * own[:, 2]).tanh()]
    return [(given + own).tanh() if mode == "RNN_TANH" else (given + own).relu()]


def _one_way(
    mode: str, x: Tensor, weights: Sequence[Tensor], states: Sequence[Tensor], lengths: Tensor, is_reverse: bool
) -> Sequence[Tensor]:
    """The outputs of one cell for `[steps, batch, features]`, and then its final states."""

    def goes_on(step: Tensor, outputs: Tensor, *_: Tensor) -> Tensor:
        return step < outputs.shape[0]

    def advance(step: Tensor, outputs: Tensor, *rest: Tensor) -> tuple[Tensor, ...]:
        *states, given, weight, bias, lengths = rest
        at = (outputs.shape[0] - 1 - step if is_reverse else step).reshape(1)
        counts = (at < lengths)[:, None]
        following = _cell(mode, given.index_select(0, at)[0], F.linear(states[0], weight, bias), states)
        outputs = outputs.index_copy(0, at, torch.where(counts, following[0], 0)[None])
        return step + 1, outputs, *(torch.where(counts, new, old) for new, old in zip(following, states))

    blank = x.new_zeros(*x.shape[:2], states[0].shape[1])
    first = lengths.new_zeros(()), blank, *(state.clone() for state in states)
    constant = F.linear(x, weights[0], weights[2]), weights[1].clone(), weights[3].clone(), lengths
    return torch.ops.higher_order.while_loop(goes_on, advance, first, constant)[1:]


def rnn(
    mode: str, x: Tensor, weights: Sequence[Tensor], states: Sequence[Tensor], lengths: Tensor, ways: int
) -> tuple[Tensor, list[Tensor]]:
    """`x` has time first, and `weights` has the four of each cell together."""
    finals = []
    for first in range(0, len(weights) // 4, ways):
        results = [
            _one_way(mode, x, weights[4 * cell :], [state[cell] for state in states], lengths, cell > first)
            for cell in range(first, first + ways)
        ]
        x = torch.cat([result[0] for result in results], 2)
        finals += [result[1:] for result in results]
    return x, [torch.stack(parts) for parts in zip(*finals)]
