"""Tensors with no elements, which many ops of older releases refuse."""

from __future__ import annotations

from torch import Tensor

from .._core import era, errors
from .._core.tensor import describe


def refuse_empty(name: str, x: Tensor) -> None:
    """Raise as the op did, for a script that asks for exactly such a release."""
    if not era.EVERY_OP_TAKES_EMPTY and not x.numel():
        raise errors.invalid_argument(f"In Paddle {era.VERSION}, {name} refuses the empty tensor {describe(x)}.")
