"""Switches for gradient recording. The state is torch's own, so it is per thread and shared with torch code."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Callable
from typing import Any

import torch


def is_grad_enabled() -> bool:
    """Whether ops record gradients."""
    return torch.is_grad_enabled()


class _KeepsSignature:
    def __call__(self, func: Any) -> Any:
        decorated = super().__call__(func)  # type: ignore[misc]
        with contextlib.suppress(ValueError):  # A built-in function may have none.
            decorated.__signature__ = inspect.signature(func)  # `getfullargspec` does not follow `__wrapped__`.
        return decorated


class no_grad(_KeepsSignature, torch.no_grad):
    """Record no gradients inside this block, function or generator."""

    def __new__(cls, func: Callable[..., Any] | None = None) -> Any:
        return object.__new__(cls) if func is None else cls()(func)

    def __init__(self, func: None = None) -> None:
        super().__init__()


class enable_grad(_KeepsSignature, torch.enable_grad):
    """Record gradients again inside a `no_grad` block."""


class set_grad_enabled(_KeepsSignature, torch.set_grad_enabled):
    """Turn gradient recording on or off: from now on, or inside a block or function."""
