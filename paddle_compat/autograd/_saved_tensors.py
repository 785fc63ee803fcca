"""Hooks on the tensors that a forward pass keeps for backward."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable
from typing import Any

import torch

from .._core.tensor import Tensor, wrap


class _Hooks(threading.local):
    depth = 0
    registered: tuple[saved_tensors_hooks, ...] = ()


_hooks = _Hooks()


class saved_tensors_hooks:
    """Inside this block, ops keep `pack_hook(tensor)` for backward, and `unpack_hook` gives the tensor back."""

    def __init__(self, pack_hook: Callable[[Tensor], Any], unpack_hook: Callable[[Any], Tensor]) -> None:
        self.pack_hook, self.unpack_hook = pack_hook, unpack_hook
        self._torch_hooks = torch.autograd.graph.saved_tensors_hooks(self._pack, self._unpack)

    def _pack(self, value: torch.Tensor) -> Any:
        tensor = wrap(value.detach())  # An op's own output would keep its graph alive for ever.
        tensor._claims_gradient = value.requires_grad
        return self.pack_hook(tensor)

    def _unpack(self, packed: Any) -> torch.Tensor:
        tensor = self.unpack_hook(packed)
        if not isinstance(tensor, Tensor):
            raise TypeError(f"unpack_hook must return a Tensor, but returned {type(tensor).__name__}")
        return tensor._t

    def __enter__(self) -> None:
        self._torch_hooks.__enter__()
        _hooks.depth += 1

    def __exit__(self, *args: object) -> None:
        _hooks.depth -= 1
        self._torch_hooks.__exit__(*args)


def register(pack_hook: Callable[[Tensor], Any], unpack_hook: Callable[[Any], Tensor]) -> None:
    """Open a `saved_tensors_hooks` block that lasts until `reset`."""
    _hooks.registered += (saved_tensors_hooks(pack_hook, unpack_hook),)
    _hooks.registered[-1].__enter__()


def reset() -> None:
    """Close the block that `register` opened last, if any."""
    if _hooks.registered:
        _hooks.registered[-1].__exit__()
        _hooks.registered = _hooks.registered[:-1]


def are_hooked() -> bool:
    """Whether a `saved_tensors_hooks` block is open."""
    return _hooks.depth > 0


def unchecked() -> contextlib.AbstractContextManager[Any]:
    """Save tensors so that they may be changed in place before backward. torch checks none that a hook packed."""
    if are_hooked():
        return contextlib.nullcontext()
    return torch.autograd.graph.saved_tensors_hooks(torch.Tensor.detach, lambda value: value)
