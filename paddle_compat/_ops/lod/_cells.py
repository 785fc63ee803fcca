"""The loops of fluid's LSTM and GRU, forward and backward.

A step costs by its number of torch calls. So it writes into its own rows of tensors that hold all steps, and backward
works out the slopes before its loop and the weights' gradients after it. Rows are in the order of `Steps`, and a
tensor of states starts with the initial ones.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from .._first_order import first_order
from ..elementwise._large_tanh import hyperbolic_tangent

aten = torch.ops.aten


class Activation(NamedTuple):
    """`apply(x, out=None)`, and `chain(gradient, result)`, which multiplies by its slope."""

    apply: Callable[..., Tensor]
    chain: Callable[[Tensor, Tensor], Tensor]


ACTIVATIONS = {
    "identity": Activation(lambda x, out=None: x if out is None else out.copy_(x), lambda gradient, _: gradient),
    "relu": Activation(
        lambda x, out=None: torch.threshold(x, 0, 0, out=out), lambda *pair: aten.threshold_backward(*pair, 0)
    ),
    # The bounds are those in Paddle's recurrent kernels.
    "sigmoid": Activation(lambda x, out=None: torch.clamp(x, -40.0, 13.0, out=out).sigmoid_(), aten.sigmoid_backward),
    "tanh": Activation(
        lambda x, out=None: hyperbolic_tangent(x) if out is None else torch.tanh(x, out=out), aten.tanh_backward
    ),
}


def _states(first: Tensor, rows: Tensor) -> Tensor:
    states = first.new_empty(len(first) + len(rows), first.shape[1])
    states[: len(first)] = first
    return states


def _around(states: Tensor, sizes: list[int]) -> tuple[list[Tensor], Sequence[Tensor]]:
    """The states before each step, and after it."""
    parts = states.split_with_sizes([len(states) - sum(sizes), *sizes])
    return [part if part.shape[0] == size else part[:size] for part, size in zip(parts, sizes)], parts[1:]


def before(states: Tensor, sizes: list[int]) -> Tensor:
    """The state that each row starts from."""
    return torch.cat([states[:0], *_around(states, sizes)[0]])


def _each_step(sizes: list[int], states: Sequence[Tensor], rows: Sequence[Tensor]) -> Iterator[tuple[Tensor, ...]]:
    """For each step, views: of each of `states` before and after it, and of its part of each of `rows`."""
    views = [side for one in states for side in _around(one, sizes)]
    return zip(*views, *(one.split_with_sizes(sizes) for one in rows))


class LstmOptions(NamedTuple):
    """The activations, and the limits of the cell and of the projection. A limit of 0 does not clip."""

    gate: Activation
    squash: Activation
    propose: Activation
    project: Activation = ACTIVATIONS["identity"]
    cell_limit: float = 0
    limit: float = 0


class Lstm(torch.autograd.Function):
    """The hidden and cell states. As in Paddle, no gradient comes back from the cells."""

    @staticmethod
    def forward(
        ctx: Any,
        sizes: list[int],
        how: LstmOptions,
        rows: Tensor,
        first_hidden: Tensor,
        first_cell: Tensor,
        weight: Tensor,
        peepholes: Tensor | None,
        projection: Tensor | None,
    ) -> tuple[Tensor, Tensor]:
        gate, squash, propose, project = (one.apply for one in how[:4])
        gates, hiddens, cells = rows.clone(), _states(first_hidden, rows), _states(first_cell, rows)
        size, peeps = cells.shape[1], () if peepholes is None else peepholes.unbind()
        ready = gates[:, size : (3 if peeps else 4) * size]  # The output's peephole needs the new cell.
        for hidden, new_hidden, cell, new_cell, all_four, early, candidate, admit, forget, emit in _each_step(
            sizes, (hiddens, cells), (gates, ready, *gates.chunk(4, 1))
        ):
            all_four.addmm_(hidden, weight)
            if peeps:
                admit.addcmul_(cell, peeps[0])
                forget.addcmul_(cell, peeps[1])
            gate(early, early)
            torch.mul(forget, cell, out=new_cell).addcmul_(admit, propose(candidate, candidate))
            if how.cell_limit:
                new_cell.clamp_(-how.cell_limit, how.cell_limit)
            if peeps:
                gate(emit.addcmul_(new_cell, peeps[2]), emit)
            if projection is None:
                squash(new_cell, new_hidden).mul_(emit)
            else:
                project(torch.mm(squash(new_cell) * emit, projection), new_hidden)
            if how.limit:
                new_hidden.clamp_(-how.limit, how.limit)
        ctx.sizes, ctx.how = sizes, how
        ctx.save_for_backward(gates, hiddens, cells, weight, peepholes, projection)
        ctx.mark_non_differentiable(cells)
        return hiddens, cells

    @staticmethod
    @first_order("dynamic_lstm")
    def backward(ctx: Any, gradient: Tensor, _: Tensor) -> tuple[Tensor | None, ...]:
        (gates, hiddens, cells, weight, peepholes, projection), sizes, how = ctx.saved_tensors, ctx.sizes, ctx.how
        (candidate, admit, forget, emit), count = gates.chunk(4, 1), len(cells) - len(gates)
        old_cells, new_cells, squashed = before(cells, sizes), cells[count:], how.squash.apply(cells[count:])
        # These start as slopes, of the new cell or else of the output, and each step multiplies in its gradient.
        for_gates = torch.empty_like(gates)
        for_cell_gates, for_emit = for_gates.unflatten(1, (4, -1))[:, :3], for_gates.chunk(4, 1)[3]
        for_cell_gates[:, 0] = how.propose.chain(admit, candidate)
        for_cell_gates[:, 1] = how.gate.chain(candidate, admit)
        for_cell_gates[:, 2] = how.gate.chain(old_cells, forget)
        for_emit.copy_(how.gate.chain(squashed, emit))
        to_cell, carried = how.squash.chain(emit, squashed), forget
        if peepholes is not None:
            to_cell = to_cell.addcmul(for_emit, peepholes[2])
            carried = forget.addcmul(for_cell_gates[:, 1], peepholes[0]).addcmul_(for_cell_gates[:, 2], peepholes[1])
        if how.cell_limit:
            is_free = new_cells.abs() < how.cell_limit
            carried = carried * is_free
            for_cell_gates.mul_(is_free[:, None])
        to_projected = new_hiddens = hiddens[count:]
        if projection is not None:
            is_free = new_hiddens.abs() < (how.limit or torch.inf)
            to_projected = how.project.chain(is_free.to(hiddens.dtype), new_hiddens)

        for_hiddens, for_cells = gradient.clone(), torch.zeros_like(cells)
        slopes = for_gates, for_cell_gates, for_emit, to_cell, carried, to_projected
        steps, back = _each_step(sizes, (for_hiddens, for_cells), slopes), weight.T
        for for_old, for_new, for_old_cell, for_cell, all_four, three, last, inward, onward, outward in [*steps][::-1]:
            if projection is not None:
                for_new = torch.mm(for_new.mul_(outward), projection.T)
            torch.mul(for_cell.addcmul_(for_new, inward), onward, out=for_old_cell)
            three.mul_(for_cell.unsqueeze(1))
            last.mul_(for_new)
            for_old.addmm_(all_four, back)

        for_peepholes = for_projection = None
        if peepholes is not None:
            seen = zip(for_gates.chunk(4, 1)[1:], (old_cells, old_cells, new_cells))
            for_peepholes = torch.stack([(own * cell).sum(0) for own, cell in seen])
        if projection is not None:
            for_projection = (squashed * emit).T @ for_hiddens[count:]
        for_weight = before(hiddens, sizes).T @ for_gates
        return None, None, for_gates, for_hiddens[:count], for_cells[:count], for_weight, for_peepholes, for_projection


class GruOptions(NamedTuple):
    """The activations, and whether the update gate keeps the old state, not the candidate."""

    gate: Activation
    propose: Activation
    origin_mode: bool


class Gru(torch.autograd.Function):
    """The hidden states, and the gates, from which no gradient comes back."""

    @staticmethod
    def forward(
        ctx: Any, sizes: list[int], how: GruOptions, rows: Tensor, first: Tensor, to_gates: Tensor, to_candidate: Tensor
    ) -> tuple[Tensor, Tensor]:
        gate, propose, gates, hiddens = how.gate.apply, how.propose.apply, rows.clone(), _states(first, rows)
        for hidden, new_hidden, both, update, reset, candidate in _each_step(
            sizes, [hiddens], (gates[:, : 2 * len(to_gates)], *gates.chunk(3, 1))
        ):
            gate(both.addmm_(hidden, to_gates), both)
            propose(candidate.addmm_(reset * hidden, to_candidate), candidate)
            start, end = (candidate, hidden) if how.origin_mode else (hidden, candidate)
            torch.lerp(start, end, update, out=new_hidden)
        ctx.sizes, ctx.how = sizes, how
        ctx.save_for_backward(gates, hiddens, to_gates, to_candidate)
        ctx.mark_non_differentiable(gates)
        return hiddens, gates

    @staticmethod
    @first_order("dynamic_gru")
    def backward(ctx: Any, gradient: Tensor, _: Tensor) -> tuple[Tensor | None, ...]:
        (gates, hiddens, to_gates, to_candidate), sizes, how = ctx.saved_tensors, ctx.sizes, ctx.how
        (update, resets, candidate), olds = gates.chunk(3, 1), before(hiddens, sizes)
        taken, kept = (1 - update, update) if how.origin_mode else (update, 1 - update)
        # These start as slopes, and each step multiplies in its gradient.
        for_gates, for_hiddens = torch.empty_like(gates), gradient.clone()
        (for_updates, for_resets, for_candidates), for_both = for_gates.chunk(3, 1), for_gates[:, : 2 * len(to_gates)]
        for_updates.copy_(how.gate.chain(olds - candidate if how.origin_mode else candidate - olds, update))
        for_resets.copy_(how.gate.chain(olds, resets))
        for_candidates.copy_(how.propose.chain(taken, candidate))

        steps = _each_step(sizes, [for_hiddens], (for_both, for_updates, for_resets, for_candidates, kept, resets))
        from_gates, from_candidate = to_gates.T, to_candidate.T
        for for_old, for_new, both, for_update, for_reset, for_candidate, keep, reset in [*steps][::-1]:
            through_reset = for_candidate.mul_(for_new).mm(from_candidate)
            for_update.mul_(for_new)
            for_reset.mul_(through_reset)
            for_old.addcmul_(for_new, keep).addcmul_(through_reset, reset).addmm_(both, from_gates)
        for_first = for_hiddens[: len(hiddens) - len(gates)]
        return None, None, for_gates, for_first, olds.T @ for_both, (olds * resets).T @ for_candidates
