"""Generated names such as `linear_0.w_0`. Checkpoints are keyed by them, so they must count as Paddle's do."""

from __future__ import annotations

import collections
import contextlib
from collections.abc import Iterator

from . import era


class UniqueNameGenerator:
    """Numbers each key from 0."""

    # Whether it counts the ops inside one layer function, which names its result by itself.
    is_of_layer = False

    def __init__(self, prefix: str | None = None) -> None:
        self.ids: collections.defaultdict[str, int] = collections.defaultdict(int)
        self.prefix = prefix or ""
        self._name_set: set[str] = set()  # The names that parameters were given.

    def __call__(self, key: str) -> str:
        self.ids[key] += 1
        return f"{self.prefix}{key}_{self.ids[key] - 1}"


_generator = UniqueNameGenerator()
# While dynamic mode lasts, the generator that static mode goes on with.
_of_static_mode = None if era.STARTS_STATIC else UniqueNameGenerator()


def enter_dynamic_mode() -> None:
    """Each stretch of dynamic mode counts from 0."""
    global _of_static_mode
    _of_static_mode = _of_static_mode or switch()[0]


def leave_dynamic_mode(keeps_count: bool = False) -> None:
    """Static mode goes on from where it was, unless the script was meant to be in it all along."""
    global _of_static_mode
    if _of_static_mode is not None and not keeps_count:
        switch(_of_static_mode)
    _of_static_mode = None


def generate(key: str) -> str:
    """`key_0` on the first call, then `key_1`, and so on."""
    return _generator(key)


def is_in_layer() -> bool:
    """Whether a layer function is being built."""
    return _generator.is_of_layer


def claim(name: str) -> bool:
    """Reserve a parameter's name, and say whether it was free."""
    is_free = name not in _generator._name_set
    _generator._name_set.add(name)
    return is_free


def switch(
    new_generator: UniqueNameGenerator | None = None, new_para_name_checker: object = None
) -> tuple[UniqueNameGenerator, object]:
    """Count with another generator, a fresh one by default. The result can be passed back to undo the switch."""
    global _generator
    previous, _generator = _generator, new_generator or UniqueNameGenerator()
    return previous, new_para_name_checker


@contextlib.contextmanager
def guard(new_generator: UniqueNameGenerator | str | bytes | None = None) -> Iterator[None]:
    """Count afresh inside the block. A string becomes the prefix of every name."""
    if isinstance(new_generator, bytes):
        new_generator = new_generator.decode()
    previous = switch(UniqueNameGenerator(new_generator) if isinstance(new_generator, str) else new_generator)
    try:
        yield
    finally:
        switch(*previous)


@contextlib.contextmanager
def own_program() -> Iterator[None]:
    """Count afresh inside the block, as Paddle does while it traces. Parameters still get names that none has."""

    def of_parameters(generator: UniqueNameGenerator) -> dict[str, int]:
        return {key: count for key, count in generator.ids.items() if key.endswith((".w", ".b"))}

    outer, inner = _generator, UniqueNameGenerator(_generator.prefix)
    inner.ids.update(of_parameters(outer))
    try:
        with guard(inner):
            yield
    finally:
        outer.ids.update(of_parameters(inner))
