"""The shared random stream: torch's, or under `--rng paddle` that of real Paddle's CPU generator."""

from __future__ import annotations

import contextlib
import copy
import dataclasses
import os
import threading
from collections.abc import Iterator

import torch

from .._alias import rng
from . import errors
from .twister import Twister


@dataclasses.dataclass(eq=False, repr=False)
class Stream:
    """A position in Paddle's stream, and the seed that it began with."""

    seed: int
    engine: Twister


class UnmatchedDrawWarning(UserWarning):
    """Under `--rng paddle`, a draw does not give real Paddle's numbers."""


def _from_seed(seed: int) -> Stream:
    return Stream(seed, Twister.from_sequence(seed))


# None while torch draws. As in Paddle, a script that sets no seed gets other numbers in each run.
paddles: Stream | None = _from_seed(int.from_bytes(os.urandom(4), "little")) if rng.chosen() == "paddle" else None
lock = threading.RLock()
_reported: set[str] = set()


def restart(seed: int) -> None:
    """Seed Paddle's stream, if it is in use."""
    move_to(paddles and _from_seed(seed % 2**64))


def position() -> Stream | None:
    """Where Paddle's stream stands, for `move_to`."""
    return paddles and Stream(paddles.seed, copy.copy(paddles.engine))


def move_to(saved: Stream | None) -> None:
    """Go on from a `position`."""
    if paddles is not None and saved is not None:
        paddles.seed, paddles.engine = saved.seed, copy.copy(saved.engine)


@contextlib.contextmanager
def detour(start: Stream | None = None) -> Iterator[None]:
    """Undo the block's draws from Paddle's stream, as `torch.random.fork_rng` does for torch's."""
    before = position()
    move_to(start)
    try:
        yield
    finally:
        move_to(before)


def unmatched(what: str, device: torch.device | None = None) -> None:
    """Say once, under `--rng paddle`, that `what` draws other numbers than Paddle does."""
    if paddles is not None and what not in _reported and (device is None or device.type != "meta"):
        _reported.add(what)
        errors.warn(
            f"--rng paddle cannot reproduce {what}: its numbers differ from Paddle's, and so may all later ones.",
            UnmatchedDrawWarning,
        )
