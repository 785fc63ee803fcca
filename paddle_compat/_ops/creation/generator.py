"""Seeds and saved states of the random generators, which are torch's default ones unless `--rng paddle` is on."""

from __future__ import annotations

import collections
import dataclasses
import zlib
from collections.abc import Sequence
from typing import Any

import torch

from ..._core import errors, place, stream
from ..._core.twister import Twister
from . import draws

__all__ = [
    "Generator", "get_cuda_rng_state", "get_rng_state", "manual_seed", "seed", "set_cuda_rng_state", "set_rng_state",
]  # fmt: skip


@dataclasses.dataclass(frozen=True)
class GeneratorState:
    """A generator's position in its stream. It can be pickled."""

    seed: int
    data: bytes = dataclasses.field(repr=False)

    def current_seed(self) -> int:
        """The seed that the stream began with."""
        return self.seed

    def __getstate__(self) -> tuple[int, int, int, list[int]]:
        return -1, self.seed, 0, list(self.data)  # Paddle's layout: device, seed, offset, engine.

    def __setstate__(self, state: tuple[int, int, int, list[int]]) -> None:
        vars(self).update(seed=state[1], data=bytes(list(state[3])))


@dataclasses.dataclass(eq=False, repr=False)
class _Streams:
    """The numbered states of one generator. The entry of the one in use is stale."""

    states: dict[int, GeneratorState] = dataclasses.field(default_factory=dict)
    index: int = 0


_streams: collections.defaultdict[torch.device, _Streams] = collections.defaultdict(_Streams)


class Generator:
    """The generator of a device. As in Paddle, and unlike in torch, all those of one device are the same."""

    def __init__(self, device: Any = None) -> None:
        self._device = place.default() if device is None else place.to_torch(device)

    def _load(self, state: torch.Tensor) -> None:
        if self._device.type == "cpu":
            torch.set_rng_state(state)
        else:
            torch.get_device_module(self._device).set_rng_state(state, self._device)

    def get_state(self) -> GeneratorState:
        """The current state."""
        if stream.paddles is not None:
            return GeneratorState(stream.paddles.seed, stream.paddles.engine.text())
        device = self._device
        state = torch.get_rng_state() if device.type == "cpu" else torch.get_device_module(device).get_rng_state(device)
        return GeneratorState(torch.Generator(device).set_state(state).initial_seed(), state.numpy().tobytes())

    def set_state(self, state: GeneratorState) -> None:
        """Go on from a state that `get_state` gave."""
        if not isinstance(state, GeneratorState):
            raise TypeError(f"The state must be a GeneratorState, but received {type(state).__name__}")
        is_paddles = state.data.replace(b" ", b"").isdigit()  # Paddle writes its engine as decimal text.
        if is_paddles != (stream.paddles is not None):
            owner, flag = ("real Paddle's", "paddle") if is_paddles else ("torch's", "torch")
            errors.warn(
                f"This random state is {owner}, and needs --rng {flag}. "
                "The stream goes on from a seed that is derived from it."
            )
            self.manual_seed(zlib.crc32(state.data))
        elif is_paddles:
            stream.move_to(stream.Stream(state.seed, Twister.from_text(state.data)))
        else:
            self._load(torch.frombuffer(bytearray(state.data), dtype=torch.uint8))

    def manual_seed(self, seed: int) -> Generator:
        """Restart from a seed."""
        self._load(torch.Generator(self._device).manual_seed(int(seed)).get_state())
        stream.restart(int(seed))
        return self

    def initial_seed(self) -> int:
        """The latest seed."""
        return self.get_state().current_seed()

    def seed(self) -> int:
        """Restart from an unpredictable seed, and return it."""
        return self.manual_seed(torch.Generator().seed()).initial_seed()

    def random(self) -> int:
        """One random non-negative integer."""
        if stream.paddles is not None:
            return int(stream.paddles.engine.take(1)[0])
        return int(draws.integers([], torch.int64, 0, 2**63 - 1, device=self._device))

    def get_state_index(self) -> int:
        """The number of the state in use."""
        return _streams[self._device].index

    def register_state_index(self, state: GeneratorState) -> int:
        """Keep the state in use under its number, switch to `state`, and return the number that it gets."""
        streams = _streams[self._device]
        index = max([streams.index, *streams.states]) + 1
        streams.states[index] = state
        self.set_state_index(index)
        return index

    def set_state_index(self, index: int) -> None:
        """Keep the state in use under its number, and switch to another."""
        streams = _streams[self._device]
        streams.states[streams.index] = self.get_state()
        if index not in streams.states:
            raise ValueError(f"No generator state has the index {index}")
        self.set_state(streams.states[index])
        streams.index = index


def seed(seed: int) -> Generator:
    """Seed the generator of every device, and return the CPU's."""
    torch.manual_seed(int(seed))
    stream.restart(int(seed))
    return Generator(place.CPU)


manual_seed = seed


def _gpu_generators() -> list[Generator]:
    count = 0 if place.accelerator() is None else torch.accelerator.device_count()
    return [Generator(place.CUDAPlace(index)) for index in range(count)]


def _generators(device: Any) -> list[Generator]:
    device = place.default() if device is None else place.to_torch(device)
    return [Generator(device)] if device.type == "cpu" else _gpu_generators()


def _restore(generators: list[Generator], states: Sequence[GeneratorState]) -> None:
    if len(states) != len(generators):
        raise ValueError(f"The list must have one state for each device, {len(generators)}, but has {len(states)}")
    for generator, state in zip(generators, states):
        generator.set_state(state)


def get_rng_state(device: Any = None) -> list[GeneratorState]:
    """The state of each device of this kind, by default the kind in use."""
    return [generator.get_state() for generator in _generators(device)]


def set_rng_state(state_list: Sequence[GeneratorState], device: Any = None) -> None:
    """Go on from the states that `get_rng_state` gave."""
    _restore(_generators(device), state_list)


def get_cuda_rng_state() -> list[GeneratorState]:
    """The state of each GPU."""
    return [generator.get_state() for generator in _gpu_generators()]


def set_cuda_rng_state(state_list: Sequence[GeneratorState]) -> None:
    """Go on from the states that `get_cuda_rng_state` gave. With no GPU it does nothing."""
    if generators := _gpu_generators():
        _restore(generators, state_list)
