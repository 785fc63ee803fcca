"""The best path of tags through a linear-chain CRF."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .._core import errors
from .._dispatch import op
from .._ops import rules
from ..nn import Layer

__all__ = ["ViterbiDecoder", "viterbi_decode"]


@op(method=False, grad=False, shape=rules.signature("n _ k, k k, n -> n, n _"))
def viterbi_decode(
    potentials: Tensor,
    transition_params: Tensor,
    lengths: Tensor,
    include_bos_eos_tag: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """The best score of each sequence in `[batch, steps, tags]`, and its tags, padded with 0 to the longest length.

    With `include_bos_eos_tag`, the last row of the transitions scores the first tag, and the row before it the last.
    """
    if (
        potentials.ndim != 3
        or lengths.shape != potentials.shape[:1]
        or transition_params.shape != potentials.shape[2:] * 2
    ):
        raise errors.invalid_argument(
            "viterbi_decode takes the shapes [batch, steps, tags], [tags, tags] and [batch], but got "
            f"{list(potentials.shape)}, {list(transition_params.shape)} and {list(lengths.shape)}."
        )
    steps, lengths = int(lengths.max()), lengths[:, None]
    if steps > potentials.shape[1]:
        raise errors.invalid_argument(f"A length is {steps}, but there are only {potentials.shape[1]} steps.")
    scores = potentials[:, 0] + (transition_params[-1] if include_bos_eos_tag else 0)
    origins = []
    for step in range(1, steps):
        best, origin = (scores[:, :, None] + transition_params).max(1)
        scores = torch.where(step < lengths, best + potentials[:, step], scores)
        origins.append(origin)
    if include_bos_eos_tag:
        scores = scores + transition_params[-2] * (lengths > 0)
    score, tag = scores.max(1, keepdim=True)
    path = [tag]
    for step in reversed(range(1, steps)):
        path.append(torch.where(step < lengths, origins[step - 1].gather(1, path[-1]), path[-1]))
    return score[:, 0], torch.cat(path[::-1], 1)[:, :steps] * (torch.arange(steps, device=tag.device) < lengths)


class ViterbiDecoder(Layer):
    """`viterbi_decode` with fixed transitions."""

    def __init__(self, transitions: Any, include_bos_eos_tag: bool = True, name: str | None = None) -> None:
        super().__init__()
        self.transitions, self.include_bos_eos_tag, self.name = transitions, include_bos_eos_tag, name

    def forward(self, potentials: Any, lengths: Any) -> Any:
        return viterbi_decode(potentials, self.transitions, lengths, self.include_bos_eos_tag)
