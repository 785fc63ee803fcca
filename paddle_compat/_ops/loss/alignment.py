"""Losses that sum over all alignments of a label sequence with a longer input."""

from __future__ import annotations

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._first_order import first_order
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


class _Lattice(torch.autograd.Function):
    """The logarithm of the sum over all paths that take step `u` at some frame `t`, for `steps[u, sample, t]`.

    A sample's paths take `lengths` steps in order, up to its frame `lasts`.
    """

    @staticmethod
    def forward(ctx: Any, steps: Tensor, lengths: Tensor, lasts: Tensor) -> Tensor:
        reached = [steps.new_zeros(steps.shape[1:])]
        for step in steps:
            reached.append((reached[-1] + step).logcumsumexp(1))
        table, ends = torch.stack(reached), (lengths, torch.arange(len(lasts), device=lasts.device), lasts)
        ctx.save_for_backward(steps, table, *ends)
        return table[ends]

    @staticmethod
    @first_order("rnnt_loss")
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        steps, table, *ends = ctx.saved_tensors
        # The same scans from the other end, which start at each sample's own.
        remaining = torch.full_like(table, -torch.inf).index_put_(ends, -table[tuple(ends)]).flip(2)
        for step, before, after in zip(*(one.unbind()[::-1] for one in (steps.flip(2), remaining[:-1], remaining[1:]))):
            torch.maximum(before, after.copy_(after.logcumsumexp(1)) + step, out=before)
        return (remaining[1:].flip(2) + table[:-1] + steps).exp_().mul_(gradient[:, None]), None, None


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
    label = torch.where(positions < lengths[:, None], F.pad(label[:, : len(positions) - 1].long(), (0, 1)), blank)
    # One `gather` for both, because each makes a gradient of the whole input.
    classes = torch.stack([torch.full_like(label, blank), label], 2)[:, None].expand(-1, len(times), -1, -1)
    blanks, emits = torch.where(inside[..., None], logs.gather(3, classes), 0).double().unbind(3)
    emits = _scaled_gradient(emits[:, :, :-1], 1 + fastemit_lambda)

    # Waiting at one position from frame s to frame t costs waits[t] - waits[s], so each position takes one scan.
    waited = blanks.cumsum(1)
    steps = (emits - (waited - blanks).diff(dim=2)).permute(2, 0, 1).contiguous()
    ends = waited[torch.arange(len(input), device=input.device), frames - 1, lengths]
    return reduced(-(_Lattice.apply(steps, lengths, frames - 1) + ends).to(input.dtype), reduction)
