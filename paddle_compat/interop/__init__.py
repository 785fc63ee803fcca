"""The boundary with torch, for moving a model over one layer at a time."""

from ._conversion import from_torch, to_torch
from ._weights import load_paddle_weights

__all__ = ["from_torch", "load_paddle_weights", "to_torch"]
