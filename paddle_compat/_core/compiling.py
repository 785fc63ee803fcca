"""Runs a function through `torch.compile`, or eagerly if that fails."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

import torch

from .._alias.activate import COMPILE_VARIABLE
from . import errors, stream, torch_private


def requested_backend() -> str | None:
    """The backend that `run --compile` chose, if any."""
    return os.environ.get(COMPILE_VARIABLE) or None


class Compiled:
    """Compiles the whole function or none of it, so a failure comes before any of its effects."""

    def __init__(self, function: Callable[..., Any], name: str, backend: str) -> None:
        self._function, self._name, self._backend = function, name, backend
        self._compiled: Callable[..., Any] | None = torch.compile(function, backend=backend, fullgraph=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return Compiled, (self._function, self._name, self._backend)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self._compiled is not None and not torch.compiler.is_compiling():
            try:
                if stream.paddles is None:
                    return self._compiled(*args, **kwargs)
                cause = "--rng paddle is on"
            except torch_private.compile_errors() as error:
                cause = str(error).strip().partition("\n")[0]
            self._compiled = None
            errors.warn(f"{self._name} could not be compiled, and runs eagerly: {cause}")
        return self._function(*args, **kwargs)
