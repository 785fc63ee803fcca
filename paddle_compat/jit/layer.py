"""The Python face of Paddle's C++ loader of saved layers."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from .._core import nested
from .._core.tensor import Tensor
from ..autograd import no_grad
from ._loading import load

__all__ = ["Layer"]


def _as_function(method: Callable[..., Any], *inputs: Any) -> list[Tensor]:
    with no_grad():
        return nested.as_list(method(*inputs))


class Layer:
    """A saved model for inference. Each of its methods returns a list."""

    def __init__(self) -> None:
        self.functions: dict[str, Callable[..., list[Tensor]]] = {}

    def load(self, load_path: Any, place: Any) -> None:
        """Take the methods of the model with this prefix, and put its weights on `place`."""
        model = load(load_path).to(place)
        self.functions = {name: functools.partial(_as_function, getattr(model, name)) for name in model._programs}
        vars(self).update(self.functions)
