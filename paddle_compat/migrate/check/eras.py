"""Guesses the releases that code was written for, from the names that it relies on."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

# All that `import paddle` had in 1.8.
_IN_PADDLE_1 = "fluid batch reader dataset distributed incubate compat utils version sysconfig __version__".split()


class Era(NamedTuple):
    """A range of releases, the `--paddle-version` that suits it, and the names that point to it."""

    releases: str
    flag: str | None
    advice: str
    evidence: list[str]


@functools.cache
def _new_in_paddle_3() -> frozenset[str]:
    """The public names of 3.3.1 that 2.6.2 does not have."""
    lines = Path(__file__).with_name("new_in_paddle_3.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(f"{module}.{name}" for module, *names in map(str.split, lines) for name in names)


def guess(names: Iterable[str]) -> Era | None:
    """The era of code that needs all these names. None if they say nothing."""
    parts = {name: name.split(".")[1] for name in names if "." in name}
    fluid = [name for name, part in parts.items() if part == "fluid"][:1]
    base = [name for name, part in parts.items() if part == "base"][:1]
    since_2 = [name for name, part in parts.items() if part not in _IN_PADDLE_1][:1]
    since_3 = [name for name in parts if name in _new_in_paddle_3()]
    # Large projects of the 2.x years have a stray `paddle.cat` in code that was ported from torch and never ran.
    since_3 = since_3[:1] if len(since_3) * 50 >= len(parts) else []
    if fluid and (base or since_3):
        return Era("mixed", None, "no release has all its names, so run it with no flag", fluid + (since_3 or base))
    if since_3:
        return Era("3.x", None, "run it with no flag", since_3)
    if fluid and since_2:
        return Era("2.0 to 2.5", "2.5", "--paddle-version 2.5, or its own release, keeps its results", fluid + since_2)
    if fluid:
        return Era("1.x", "1.8", "--paddle-version 1.8 keeps its results", fluid)
    if since_2:
        advice = "if it was developed on 2.x, --paddle-version 2.6 keeps its results"
        return Era("2.6 or later" if base else "2.0 or later", None, advice, base or since_2)
    return None
