"""Switches for gradient recording. The state is torch's own, so it is per thread and shared with torch code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch


def is_grad_enabled() -> bool:
    """Whether ops record gradients."""
    return torch.is_grad_enabled()


class no_grad(torch.no_grad):
    """Record no gradients inside this block, function or generator."""

    def __new__(cls, func: Callable[..., Any] | None = None) -> Any:
        return object.__new__(cls) if func is None else cls()(func)

    def __init__(self, func: None = None) -> None:
        super().__init__()


class enable_grad(torch.enable_grad):
    """Record gradients again inside a `no_grad` block."""


class set_grad_enabled(torch.set_grad_enabled):
    """Turn gradient recording on or off: from now on, or inside a block or function."""
