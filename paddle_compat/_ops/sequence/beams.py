"""Reading sequences out of a beam search."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules

__all__ = ["gather_tree"]


@op(method=False, grad=False, shape=rules.alike)
def gather_tree(ids: Tensor, parents: Tensor) -> Tensor:
    """The whole sequence that ends in each beam, from the [time, batch, beam] tokens and the beams they extended."""
    if ids.ndim != 3 or ids.shape != parents.shape:
        raise ValueError(f"ids and parents must be 3-D and alike, but are {describe(ids)} and {describe(parents)}")
    if ids.is_meta or not ids.numel():
        return torch.empty_like(ids)
    beams = [torch.arange(ids.shape[2], device=ids.device).expand(ids.shape[1:])]
    for step in reversed(parents[1:].long().unbind()):
        beams.append(step.gather(1, beams[-1]))
    return ids.gather(2, torch.stack(beams[::-1]))
