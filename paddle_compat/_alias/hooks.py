"""What lower layers need from higher ones. `paddle_compat._providers` registers a function for each."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


class Hook:
    """A function that one layer calls and a higher one supplies."""

    _function: Callable[..., Any]

    def register(self, function: Callable[..., Any]) -> None:
        """Supply the function."""
        self._function = function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)


append_op = Hook()
descriptions = Hook()  # Gives the package `_formats.descriptions`.
layer_helper = Hook()
load_kernels = Hook()
reader = Hook()  # Gives the module `base.reader`.
