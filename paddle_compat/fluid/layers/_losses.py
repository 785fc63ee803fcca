"""Losses. Unless their names say otherwise, they give one value for each sample."""

from __future__ import annotations

from typing import Any

from ...nn import functional as F
from ._adapter import adapter

__all__ = ["cross_entropy", "square_error_cost"]


@adapter
def cross_entropy(input: Any, label: Any, soft_label: bool = False, ignore_index: int = -100) -> Any:
    """The cross entropy of probabilities, not logits, along the last axis."""
    return F.cross_entropy(input, label, None, ignore_index, "none", soft_label, use_softmax=False)


@adapter
def square_error_cost(input: Any, label: Any) -> Any:
    """`(input - label) ** 2`."""
    return F.square_error_cost(input, label)
