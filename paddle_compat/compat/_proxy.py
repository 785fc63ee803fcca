"""Paddle's switch that makes `import torch` give Paddle. Here `torch` is the real one, which everything runs on."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from typing import NoReturn

from .._core import errors

__all__ = ["disable_compat", "disable_torch_proxy", "enable_compat", "enable_torch_proxy", "use_torch_proxy_guard"]


def enable_compat(
    *,
    scope: str | Iterable[str] | None = None,
    blocked_modules: str | Iterable[str] | None = None,
    backend: str = "torch",
    silent: bool = False,
) -> NoReturn:
    """Refuses: replacing `torch` would replace the library that paddle_compat computes with."""
    raise errors.unimplemented(
        "paddle_compat runs on the real torch, so it cannot make `import torch` give Paddle.",
        "Remove this call. Code for torch then runs on torch: convert the tensors that cross over with DLPack, "
        "or write `import paddle as torch` in it.",
    )


def disable_compat() -> None:
    """Leave `import torch` giving the real torch, as it always does here."""


@contextlib.contextmanager
def use_torch_proxy_guard(
    *, enable: bool = True, scope: str | Iterable[str] | None = None, silent: bool = False
) -> Iterator[None]:
    """With `enable=False`, a block that uses the real torch. Otherwise refuses, like `enable_compat`."""
    if enable:
        enable_compat()
    yield


enable_torch_proxy, disable_torch_proxy = enable_compat, disable_compat
