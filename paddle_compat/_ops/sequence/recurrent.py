"""Stacked recurrent layers over a whole sequence, as one op."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from ..._core import errors, place, stream
from ..._core.tensor import describe
from ..._core.torch_versions import is_exporting
from ..._dispatch import op
from .. import rules
from . import _exported

_KERNELS: dict[str, Callable[..., tuple[Tensor, ...]]] = {
    "LSTM": torch.lstm,
    "GRU": torch.gru,
    "RNN_TANH": torch.rnn_tanh,
    "RNN_RELU": torch.rnn_relu,
}

# Advice on torch's own modules, which a Paddle script cannot follow.
warnings.filterwarnings("ignore", "RNN module weights are not|LSTM with projections", module=re.escape(__name__))


def _by_cell(weights: Sequence[Tensor], cells: int) -> list[Tensor]:
    """The weights in torch's order, which keeps those of one cell together."""
    matrices, biases, projections = weights[: 2 * cells], weights[2 * cells : 4 * cells], weights[4 * cells :]
    ordered: list[Tensor] = []
    for cell in range(cells):
        ordered += [*matrices[2 * cell : 2 * cell + 2], *biases[2 * cell : 2 * cell + 2]]
        ordered += [projection.T for projection in projections[cell : cell + 1]]
    return ordered


def lay_out_for_cudnn(weights: Sequence[Tensor], mode: str, num_layers: int, is_bidirec: bool) -> None:
    """Move the weights into one block of memory. cuDNN would otherwise copy them into one at every call."""
    ordered = _by_cell(weights, num_layers * (1 + is_bidirec))
    first, recurrent = ordered[:2]
    is_uniform = all((weight.dtype, weight.device) == (first.dtype, first.device) for weight in ordered)
    if not (is_uniform and first.is_cuda and torch.backends.cudnn.is_acceptable(first)):
        return
    # Only cuDNN knows the layout, and torch asks it whenever one of its own modules moves.
    module = getattr(torch.nn, mode.partition("_")[0])(
        first.shape[1], recurrent.shape[1], num_layers, bidirectional=is_bidirec, device="meta", dtype=first.dtype
    )
    slots = [slot.detach() for slot in module.to_empty(device=first.device).parameters()]
    if [slot.shape for slot in slots] == [weight.shape for weight in ordered]:
        for weight, slot in zip(ordered, slots):
            weight.data = slot.copy_(weight.detach())


def _state_shapes(x: Tensor, weights: Sequence[Tensor], mode: str, cells: int, time_major: bool) -> list[list[int]]:
    if x.ndim != 3 or x.shape[2] != weights[0].shape[1]:
        raise errors.invalid_argument(
            f"A recurrent layer takes 3-D inputs with {weights[0].shape[1]} features, but received {describe(x)}."
        )
    gates, outputs = weights[1].shape
    return [[cells, x.shape[time_major], size] for size in ([outputs, gates // 4] if mode == "LSTM" else [outputs])]


def _rnn_shapes(
    x: Tensor,
    weights: Sequence[Tensor],
    states: Sequence[Tensor] | None,
    sequence_length: Tensor | None,
    mode: str,
    num_layers: int = 1,
    is_bidirec: bool = False,
    dropout: float = 0.0,
    time_major: bool = False,
    training: bool = True,
) -> tuple[Tensor, list[Tensor]]:
    shapes = _state_shapes(x, weights, mode, num_layers * (1 + is_bidirec), time_major)
    return x.new_empty(*x.shape[:2], shapes[0][2] * (1 + is_bidirec)), [x.new_empty(shape) for shape in shapes]


@op(method=False, shape=rules.recurrent)
def rnn(
    x: Tensor,
    weights: Sequence[Tensor],
    states: Sequence[Tensor] | None,
    sequence_length: Tensor | None,
    mode: str,
    num_layers: int = 1,
    is_bidirec: bool = False,
    dropout: float = 0.0,
    time_major: bool = False,
    training: bool = True,
) -> tuple[Tensor, list[Tensor]]:
    """The outputs, which are 0 past each sample's length, and the final states.

    `weights` has the input and hidden matrix of each cell, then the two biases of each, then any projections.
    """
    if x.is_meta:  # torch would step through the sequence, however long the stand-in.
        return _rnn_shapes(x, weights, states, sequence_length, mode, num_layers, is_bidirec, dropout, time_major)
    cells = num_layers * (1 + is_bidirec)
    shapes = _state_shapes(x, weights, mode, cells, time_major)
    if states is None:
        states = [x.new_zeros(shape) for shape in shapes]
    elif [list(state.shape) for state in states] != shapes:  # torch's kernels do not check.
        received = " and ".join(map(describe, states))
        raise errors.invalid_argument(f"The initial states must have the shapes {shapes}, but are {received}.")
    if training and dropout and num_layers > 1:
        stream.unmatched("the dropout between recurrent layers", x.device)
    if torch.compiler.is_dynamo_compiling():
        # For an input with no gradient torch traces oneDNN's LSTM, which then has none for the weights either.
        x = x + weights[0][:0].sum()
    # cuDNN has no backward outside training.
    settings = (True, num_layers, dropout if training else 0.0, training or torch.is_grad_enabled(), is_bidirec)

    def run(inputs: Sequence[Tensor], initial: Sequence[Tensor], *layout: Any) -> tuple[Tensor, ...]:
        initial = [state.contiguous() for state in initial]
        return _KERNELS[mode](
            *inputs, initial if mode == "LSTM" else initial[0], _by_cell(weights, cells), *settings, *layout
        )

    if sequence_length is None:
        outputs, *final = run([x], states, not time_major)
        return outputs, final

    if is_exporting():
        if len(weights) > 4 * cells:
            raise errors.unimplemented("An LSTM with both a projection and lengths cannot be exported.")
        ordered, lengths = _by_cell(weights, cells), sequence_length.reshape(-1).long()
        outputs, final = _exported.rnn(mode, x.transpose(0, 1 - time_major), ordered, states, lengths, 1 + is_bidirec)
        return outputs.transpose(0, 1 - time_major), final
    steps, lengths = x.shape[not time_major], sequence_length.reshape(-1).cpu()
    if len(lengths) != shapes[0][1] or lengths.min() < 0 or lengths.max() > steps:
        raise errors.invalid_argument(
            f"sequence_length needs a length from 0 to {steps} for each of the {shapes[0][1]} samples, "
            f"but is {lengths.tolist()}."
        )
    # Sorted here, because torch's own sorting stalls a GPU twice more.
    longest_first, ranking = lengths.clamp(min=1).sort(descending=True)
    order, back = place.send(torch.stack([ranking, ranking.argsort()]), x.device)
    packed = pack_padded_sequence(x.index_select(int(time_major), order), longest_first, batch_first=not time_major)
    data, *final = run([packed.data, packed.batch_sizes], [state.index_select(1, order) for state in states])
    outputs, _ = pad_packed_sequence(packed._replace(data=data), batch_first=not time_major, total_length=steps)
    outputs, final = outputs.index_select(int(time_major), back), [state.index_select(1, back) for state in final]
    if lengths.min() == 0:  # torch packs no empty sample, so these took one step too many.
        is_empty = (sequence_length == 0).reshape(-1, 1)
        outputs = outputs.masked_fill(is_empty if time_major else is_empty.unsqueeze(1), 0)
        final = [torch.where(is_empty, before, after) for before, after in zip(states, final)]
    return outputs, final
