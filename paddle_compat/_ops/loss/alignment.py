"""Losses that sum over all alignments of a label sequence with a longer input."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from ._shared import check_reduction, reduced

__all__ = ["ctc_loss", "rnnt_loss"]


def _scaled_gradient(x: Tensor, factor: Tensor | float) -> Tensor:
    """`x`, with its gradient multiplied by `factor`."""
    return x.detach() + (x - x.detach()) * factor if x.requires_grad else x


@op(method=False, shape=rules.sample_loss("_ n _, n _ -> n"))
def ctc_loss(
    log_probs: Tensor,
    labels: Tensor,
    input_lengths: Tensor,
    label_lengths: Tensor,
    blank: int = 0,
    reduction: str = "mean",
    norm_by_times: bool = False,
    zero_infinity: bool = False,
) -> Tensor:
    """Connectionist temporal classification of [time, batch, classes]. Unlike torch's, it applies the softmax itself.

    A label that is too long for its input costs 0. `norm_by_times` divides the gradient, not the loss, by the length.
    """
    check_reduction(reduction, error=AssertionError)
    input_lengths, label_lengths = input_lengths.reshape(-1), label_lengths.reshape(-1)
    if log_probs.is_meta:
        return reduced(log_probs.new_empty(log_probs.shape[1]), reduction)
    if log_probs.is_cpu and labels.ndim == 2:  # torch would read outside the logits.
        used = labels[torch.arange(labels.shape[1]) < label_lengths[:, None]]
        if ((used < 0) | (used >= log_probs.shape[-1])).any():
            raise errors.invalid_argument(f"Each label must be one of the classes of {describe(log_probs)}.")
    losses = F.ctc_loss(log_probs.log_softmax(-1), labels.long(), input_lengths, label_lengths, blank, "none", True)
    if norm_by_times:
        losses = _scaled_gradient(losses, 1 / input_lengths.clamp(min=1).to(losses))
    return reduced(losses / label_lengths.to(losses) if reduction == "mean" else losses, reduction)


@op(method=False, shape=rules.transducer_loss)
def rnnt_loss(
    input: Tensor,
    label: Tensor,
    input_lengths: Tensor,
    label_lengths: Tensor,
    blank: int = 0,
    fastemit_lambda: float = 0.001,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The transducer loss of log-probabilities, [batch, time, labels + 1, classes].

    FastEmit multiplies the gradient of emitting a label by `1 + fastemit_lambda`.
    """
    check_reduction(reduction, error=AssertionError)
    if input.ndim != 4 or label.ndim != 2 or len(label) != len(input) or label.shape[1] < input.shape[2] - 1:
        raise errors.invalid_argument(f"The labels {describe(label)} do not fit the input {describe(input)}.")
    if input.is_meta:
        return reduced(input.new_empty(len(input)), reduction)
    logs = input if input.is_cpu else input.log_softmax(-1)  # Only Paddle's GPU kernel normalizes.
    frames, lengths = input_lengths.long(), label_lengths.long()
    times, positions = (torch.arange(size, device=input.device) for size in input.shape[1:3])
    # Padding may hold anything, even nan.
    inside = (times < frames[:, None])[:, :, None] & (positions <= lengths[:, None])[:, None]
    label = torch.where(positions[:-1] < lengths[:, None], label[:, : len(positions) - 1].long(), blank)
    emits = logs[:, :, :-1].gather(3, label[:, None, :, None].expand(-1, len(times), -1, 1)).squeeze(3)
    emits = _scaled_gradient(torch.where(inside[:, :, 1:], emits, 0).double(), 1 + fastemit_lambda)
    blanks = torch.where(inside, logs[..., blank], 0).double()

    # Waiting at one position from frame s to frame t costs waits[t] - waits[s], so each position takes one scan.
    waits = (blanks.cumsum(1) - blanks).unbind(2)
    reached = [waits[0]]
    for wait, emit in zip(waits[1:], emits.unbind(2)):
        reached.append(wait + (reached[-1] + emit - wait).logcumsumexp(1))
    ends = (torch.stack(reached, 2) + blanks)[torch.arange(len(input), device=input.device), frames - 1, lengths]
    return reduced(-ends.to(input.dtype), reduction)
