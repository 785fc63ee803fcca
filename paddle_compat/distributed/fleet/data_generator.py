"""The programs that a dataset's pipe command runs, to turn lines of data into lines of slots."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from ..._alias.namespaces import resolver as _resolver

__all__ = ["DataGenerator", "MultiSlotDataGenerator", "MultiSlotStringDataGenerator"]

Slots: TypeAlias = Iterable[tuple[str, Sequence[Any]]]


class DataGenerator:
    """A subclass defines `generate_sample`, and may define `generate_batch`."""

    batch_size_ = 32

    def set_batch(self, batch_size: int) -> None:
        """Choose how many samples `generate_batch` gets at once."""
        self.batch_size_ = batch_size

    def generate_sample(self, line: str | None) -> Callable[[], Iterable[Slots | None]]:
        """A function that yields the line's samples, each a list of (name, numbers)."""
        raise NotImplementedError("A data generator must define generate_sample.")

    def generate_batch(self, samples: list[Slots]) -> Callable[[], Iterable[Slots]]:
        """A function that yields these samples, after any work on them together."""
        return lambda: iter(samples)

    def run_from_stdin(self) -> None:
        """Write the slots for each line of standard input to standard output."""
        self._write(sys.stdin)

    def run_from_memory(self) -> None:
        """Write the slots of `generate_sample(None)` to standard output."""
        self._write([None])

    def _write(self, lines: Iterable[str | None]) -> None:
        samples = (sample for line in lines for sample in self.generate_sample(line)() if sample is not None)
        while batch := list(itertools.islice(samples, self.batch_size_)):
            sys.stdout.writelines(map(self._gen_str, self.generate_batch(batch)()))

    def _gen_str(self, line: Slots) -> str:
        raise NotImplementedError("Derive from MultiSlotDataGenerator or MultiSlotStringDataGenerator.")


class MultiSlotStringDataGenerator(DataGenerator):
    """For samples whose numbers are already text."""

    def _gen_str(self, line: Slots) -> str:
        return " ".join(" ".join(map(str, [len(numbers), *numbers])) for _, numbers in line) + "\n"


class MultiSlotDataGenerator(MultiSlotStringDataGenerator):
    """For samples of ints and floats. Every sample must have the slots of the first, and none may be empty."""

    _names: list[str] | None = None

    def _gen_str(self, line: Slots) -> str:
        slots = list(line)
        names = [name for name, _ in slots]
        self._names = self._names or names
        if names != self._names:
            raise ValueError(f"A sample has the slots {names}, but the first had {self._names}.")
        for name, numbers in slots:
            if not (isinstance(numbers, list) and numbers and all(isinstance(one, (int, float)) for one in numbers)):
                raise ValueError(f"The slot {name!r} must be a list of at least one int or float, but is {numbers!r}.")
        return super()._gen_str(slots)


__getattr__ = _resolver(__name__)
