"""Paddle 1's modes: static, unless a script asks for "dygraph"."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import torch

from .. import static
from .._core import era, mode
from ..base import dygraph


def has_asked_for_dygraph() -> bool:
    """Whether ops run at once because the script or its release says so, and not only for want of a flag."""
    return mode.in_dynamic_mode() and (mode.current.is_chosen or not era.FLUID_IS_PADDLE_1)


@contextlib.contextmanager
def guard(place: Any = None) -> Iterator[None]:
    """Run ops at once inside the block, on `place`, with Paddle 1's rules for tensors and names counted afresh."""
    previous, mode.current.fluid_dygraph = mode.current.fluid_dygraph, era.FLUID_IS_PADDLE_1
    try:
        with static.program_guard(static.Program(), static.Program()), dygraph.guard(place), torch.enable_grad():
            yield
    finally:
        mode.current.fluid_dygraph = previous


def enable_dygraph(place: Any = None) -> None:
    """Run ops at once from now on, with Paddle 1's rules for tensors."""
    mode.disable_static(place)
    mode.current.fluid_dygraph = era.FLUID_IS_PADDLE_1


def disable_dygraph() -> None:
    """Record ops in the default program from now on."""
    mode.enable_static()
    mode.current.fluid_dygraph = False
    torch.set_grad_enabled(True)


@contextlib.contextmanager
def program_guard(main_program: static.Program, startup_program: static.Program | None = None) -> Iterator[None]:
    """Record in these programs inside the block."""
    with static.program_guard(main_program, startup_program), mode.using(static=not has_asked_for_dygraph()):
        yield
