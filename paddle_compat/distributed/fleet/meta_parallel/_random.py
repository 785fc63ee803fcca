"""Named random streams, so that split weights and their dropout differ between workers while the rest agrees."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...._ops.creation import generator
from .._topology import current

MODEL_PARALLEL_RNG = "model_parallel_rng"


class RNGStatesTracker:
    """Random streams by name."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Forget all streams."""
        self.states_: dict[str, Any] = {}
        self.seeds_: set[int] = set()

    def add(self, name: str, seed: int) -> None:
        """Start a stream. Its name and seed must both be new."""
        if seed in self.seeds_:
            raise ValueError(f"seed {seed} already exists")
        if name in self.states_:
            raise ValueError(f"state {name} already exists")
        self.seeds_.add(seed)
        device = generator.Generator()
        outer = device.get_state()
        self.states_[name] = device.manual_seed(seed).get_state()
        device.set_state(outer)

    def get_states_tracker(self) -> dict[str, Any]:
        """The position of each stream."""
        return dict(self.states_)

    def set_states_tracker(self, states: dict[str, Any]) -> None:
        """Go back to what `get_states_tracker` gave."""
        self.states_ = dict(states)

    @contextlib.contextmanager
    def rng_state(self, name: str = MODEL_PARALLEL_RNG) -> Iterator[None]:
        """Draw from the named stream for a while."""
        if name not in self.states_:
            raise ValueError(f"state {name} does not exist")
        device = generator.Generator()
        outer = device.get_state()
        device.set_state(self.states_[name])
        try:
            yield
        finally:
            self.states_[name] = device.get_state()
            device.set_state(outer)


_tracker = RNGStatesTracker()


def get_rng_state_tracker() -> RNGStatesTracker:
    """This process's tracker."""
    return _tracker


def model_parallel_random_seed(seed: int | None = None) -> None:
    """Seed the usual stream, and start one that differs between the workers that share a model."""
    hcg, seed = current(), seed or int(np.random.randint(0, 10000))
    offset = hcg.get_model_parallel_rank() * hcg.get_pipe_parallel_world_size() + hcg.get_stage_id()
    _tracker.reset()
    _tracker.add(MODEL_PARALLEL_RNG, seed + 1 + offset)
    generator.seed(seed)
