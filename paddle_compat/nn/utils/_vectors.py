"""All of a model's parameters as one flat vector."""

from __future__ import annotations

from collections.abc import Iterable

import torch

from ..._core import errors
from ..._core.tensor import Tensor, describe, wrap

__all__ = ["parameters_to_vector", "vector_to_parameters"]


def parameters_to_vector(parameters: Iterable[Tensor], name: str | None = None) -> Tensor:
    """A flat copy of the values. It is a new trainable leaf: no gradient flows back to the parameters."""
    vector = wrap(torch.cat([parameter._t.detach().reshape(-1) for parameter in parameters]))
    vector.stop_gradient = False
    return vector


def vector_to_parameters(vec: Tensor, parameters: Iterable[Tensor], name: str | None = None) -> None:
    """Give each parameter new memory that holds the next piece of a flat vector."""
    targets = list(parameters)
    counts = [parameter._t.numel() for parameter in targets]
    if list(vec._t.shape) != [sum(counts)]:
        raise errors.invalid_argument(f"The parameters hold {sum(counts)} values, but vec is {describe(vec._t)}.")
    for parameter, piece in zip(targets, vec._t.split(counts)):
        parameter._take_memory(wrap(piece.detach().reshape(parameter._t.shape).to(parameter._t, copy=True)))
