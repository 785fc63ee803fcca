"""The random generator of one device."""

from __future__ import annotations

from typing import Any

from .._ops.creation import generator
from .._ops.creation.generator import Generator, GeneratorState
from ._choice import resolve

__all__ = ["get_rng_state", "manual_seed", "manual_seed_all", "set_rng_state"]


def manual_seed(seed: int) -> None:
    """Seed the generator of the device in use."""
    Generator().manual_seed(seed)


def manual_seed_all(seed: int) -> None:
    """Seed the generator of every device."""
    generator.seed(seed)


def get_rng_state(device: Any = None) -> GeneratorState:
    """The state of a device's generator."""
    return Generator(resolve(device)).get_state()


def set_rng_state(new_state: GeneratorState, device: Any = None) -> None:
    """Go on from a state that `get_rng_state` gave."""
    Generator(resolve(device)).set_state(new_state)
