"""The CPU's random generator."""

from __future__ import annotations

from typing import Any

from .._ops.creation.generator import Generator, GeneratorState


def device_count() -> int:
    """0: as in Paddle, the CPU does not count as a device."""
    return 0


def manual_seed(seed: int) -> None:
    """Seed the CPU's generator."""
    Generator("cpu").manual_seed(seed)


def get_rng_state(device: Any = None) -> GeneratorState:
    """The state of the CPU's generator."""
    return Generator("cpu").get_state()


def set_rng_state(new_state: GeneratorState, device: Any = None) -> None:
    """Go on from a state that `get_rng_state` gave."""
    Generator("cpu").set_state(new_state)
